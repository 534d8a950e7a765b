//! The sequential test that a new network, or a new set of parameters, must pass.

use std::time::Duration;

use gunbai_arena::{Entrant, Match, Pace, Source, Sprt, Tally};
use gunbai_engine::{Control, Options};
use gunbai_games::Variant;

use crate::TrainError;

/// Passes an equal candidate once in twenty times, and fails one that is 30 Elo better as seldom.
const TEST: Sprt = Sprt { elo0: 0.0, elo1: 30.0, alpha: 0.05, beta: 0.05 };

/// A match on time, so that a slower candidate pays for it.
#[derive(Clone, Copy, Debug)]
pub struct Gate {
    /// The time for each move.
    pub move_time: Duration,
    /// The pairs of games after which the test gives up.
    pub most_pairs: u64,
}

/// How a candidate fared.
#[derive(Clone, Copy, Debug)]
pub struct Judgement {
    /// Its results.
    pub tally: Tally,
    /// Whether it passed; `None` if the games ran out first.
    pub passed: Option<bool>,
}

impl Gate {
    /// Plays the first of `players`, the candidate, against the second.
    ///
    /// # Errors
    /// If the threads cannot be started.
    pub fn judge(
        &self,
        variant: Variant,
        players: [Options; 2],
        threads: usize,
        on_game: &dyn Fn(),
    ) -> Result<Judgement, TrainError> {
        let pace = Pace { move_time: Some(self.move_time), ..Pace::default() };
        let entrants =
            players.map(|options| Entrant::new(Source::InProcess(Options { hash_mb: 8, ..options }), pace));
        let terms = Match {
            concurrency: threads,
            seed: fastrand::u64(..),
            sprt: Some(TEST),
            ..Match::new(variant, entrants, self.most_pairs)
        };
        // The pairs that are still under way at the verdict may move the tally back over the bound.
        let mut passed = None;
        let tally = terms.run(&Control::new(), &mut |_, tally| {
            passed = passed.or(TEST.verdict(tally));
            on_game();
        })?;
        Ok(Judgement { tally, passed })
    }
}
