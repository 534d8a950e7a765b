//! Many games between two engines.

mod entrant;
mod openings;
mod referee;

use std::ops::Range;
use std::sync::Mutex;
use std::sync::mpsc::{self, Sender};
use std::thread;

use gunbai_core::Settings;
use gunbai_engine::Control;
use gunbai_games::Variant;

pub use self::entrant::{Entrant, Pace};
pub use self::openings::{OpeningError, Openings};
use self::referee::{Seat, play_game};
use crate::{Fault, PlayedGame, SEARCH_STACK, Sprt, Tally};

/// The terms of a match.
#[derive(Clone, Debug)]
pub struct Match {
    /// The game.
    pub variant: Variant,
    /// The referee's settings.
    pub settings: Settings,
    /// The engines. Results are as the first sees them.
    pub entrants: [Entrant; 2],
    /// Where the games start.
    pub openings: Openings,
    /// Seeds the openings, and the play of our engine in this process.
    pub seed: u64,
    /// The pairs of games to play. A pair depends only on the seed and its number, so ranges can be shared out.
    pub pairs: Range<u64>,
    /// How many games are played at once.
    pub concurrency: usize,
    /// A test whose verdict ends the match early.
    pub sprt: Option<Sprt>,
}

/// Why a match did not begin.
#[derive(Debug, thiserror::Error)]
pub enum MatchError {
    /// An engine does not work.
    #[error("the {} engine: {fault}", ["first", "second"][*.entrant])]
    Engine {
        /// Which, from 0.
        entrant: usize,
        /// Why.
        fault: Fault,
    },
    /// An engine would think for ever.
    #[error("an engine has no limit of time, nodes or depth")]
    NoLimit,
    /// The system has no room for so many games at once.
    #[error("cannot start a thread: {0}")]
    Thread(#[from] std::io::Error),
}

/// What the boards of a match share.
struct Progress {
    /// The pairs that no board has taken.
    pairs: Range<u64>,
    tally: Tally,
}

impl Match {
    /// The length at which a game is drawn unless another is asked for.
    pub const DEFAULT_MOVE_LIMIT: u32 = 512;

    /// A match of `pair_count` pairs from random openings, one game at a time.
    #[must_use]
    pub fn new(variant: Variant, entrants: [Entrant; 2], pair_count: u64) -> Match {
        Match {
            variant,
            settings: Settings { move_limit: Some(Match::DEFAULT_MOVE_LIMIT), ..Settings::default() },
            entrants,
            openings: Openings::Random { plies: Openings::DEFAULT_PLIES },
            seed: 1,
            pairs: 0..pair_count,
            concurrency: 1,
            sprt: None,
        }
    }

    /// Plays the match, showing each game to `on_game` as it ends. Stopping `control` abandons the games under way.
    ///
    /// Once the test has a verdict, the pairs under way are finished, so that long games count as short ones do.
    ///
    /// # Errors
    /// If an engine cannot be started at the outset. Later, an engine that fails only loses that game.
    pub fn run(
        &self,
        control: &Control,
        on_game: &mut dyn FnMut(&PlayedGame, &Tally),
    ) -> Result<Tally, MatchError> {
        if self.entrants.iter().any(|entrant| entrant.pace == Pace::default()) {
            return Err(MatchError::NoLimit);
        }
        let boards = self.pairs.end.saturating_sub(self.pairs.start).min(self.concurrency.max(1) as u64);
        let boards = (0..boards).map(|_| self.seat_engines()).collect::<Result<Vec<_>, _>>()?;
        let progress = Mutex::new(Progress { pairs: self.pairs.clone(), tally: Tally::default() });
        thread::scope(|scope| {
            let (sender, games) = mpsc::channel();
            for seats in boards {
                let (sender, progress) = (sender.clone(), &progress);
                let play = move || self.play_pairs(seats, progress, control, &sender);
                thread::Builder::new().stack_size(SEARCH_STACK).spawn_scoped(scope, play)?;
            }
            drop(sender);
            let mut last = Tally::default();
            for (game, tally) in games {
                on_game(&game, &tally);
                last = tally;
            }
            Ok(last)
        })
    }

    fn seat_engines(&self) -> Result<[Seat<'_>; 2], MatchError> {
        let seat = |entrant: usize| {
            Seat::take(&self.entrants[entrant], self.variant)
                .map_err(|fault| MatchError::Engine { entrant, fault })
        };
        let mut seats = [seat(0)?, seat(1)?];
        if seats[0].name == seats[1].name {
            seats[0].name.push_str(" A");
            seats[1].name.push_str(" B");
        }
        Ok(seats)
    }

    /// The next pair to play. A board that undoes the test's verdict with its last pair plays on.
    fn take_pair(&self, progress: &mut Progress) -> Option<u64> {
        if self.sprt.is_some_and(|sprt| sprt.verdict(&progress.tally).is_some()) {
            None
        } else {
            progress.pairs.next()
        }
    }

    fn play_pairs(
        &self,
        mut seats: [Seat<'_>; 2],
        progress: &Mutex<Progress>,
        control: &Control,
        games: &Sender<(PlayedGame, Tally)>,
    ) -> Option<()> {
        while !control.is_stopped() {
            let pair = self.take_pair(&mut *progress.lock().ok()?)?;
            let opening = self.openings.pick(self.variant, self.seed, pair).with_settings(self.settings);
            let mut points = 0;
            for leg in 1..=2 {
                let number = pair.wrapping_mul(2).wrapping_add(leg);
                let seed = openings::mix(!self.seed, number);
                let game = play_game(&mut seats, &opening, number, seed, control)?;
                points += game.half_points();
                let tally = &mut progress.lock().ok()?.tally;
                *[&mut tally.losses, &mut tally.draws, &mut tally.wins][game.half_points()] += 1;
                tally.pairs[points] += u64::from(leg == 2);
                games.send((game, *tally)).ok()?;
            }
        }
        None
    }
}
