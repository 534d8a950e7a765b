//! The engine's games against itself.

use gunbai_core::{Position, Settings, Side, hash_key};
use gunbai_engine::{Choice, Engine, Evaluation, Limits, Options, random_opening};
use gunbai_games::{AnyGame, Variant};

use crate::{Shard, ShardGame};

/// A game is given to the side that both players put this many centipawns ahead,
const WINNING_SCORE: i32 = 3_500;
/// for this many plies in a row.
const WINNING_PLIES: usize = 4;
const MOVE_LIMIT: u32 = 400;
/// A game so short that no opening of the wanted length survives starts from ever shorter ones.
const OPENING_ATTEMPTS: u32 = 10;

/// How the games of a shard are played.
#[derive(Clone, Debug)]
pub struct SelfPlay {
    /// The game.
    pub variant: Variant,
    /// The evaluation that plays both sides.
    pub evaluation: Evaluation,
    /// The nodes searched for each move.
    pub nodes: u64,
    /// The games in a shard.
    pub games: u32,
    /// A game begins with this many random moves, or one more.
    pub opening_plies: u32,
}

impl SelfPlay {
    /// With few cores, more games teach more than deeper searches do.
    pub const USUAL_NODES: u64 = 500;

    /// The usual settings for `variant`.
    #[must_use]
    pub fn new(variant: Variant) -> SelfPlay {
        SelfPlay {
            variant,
            evaluation: Evaluation::BuiltIn,
            nodes: SelfPlay::USUAL_NODES,
            games: 100,
            opening_plies: 7,
        }
    }

    /// The shard of `seed`, which is the same on every machine. `on_game` hears of each game, and
    /// returns whether to go on; a shard that is cut short is not returned.
    pub fn play(&self, seed: u64, on_game: &mut dyn FnMut(&ShardGame) -> bool) -> Option<Shard> {
        let mut random = fastrand::Rng::with_seed(hash_key(seed));
        // Never cleared: so short a search orders its moves by what earlier games taught it.
        let mut engine =
            Engine::new(Options { hash_mb: 2, evaluation: self.evaluation.clone(), ..Options::default() });
        let mut games = Vec::new();
        for _ in 0..self.games {
            let game = self.play_game(&mut engine, self.opening(&mut random));
            on_game(&game).then(|| games.push(game))?;
        }
        Some(Shard { variant: self.variant.name().to_owned(), games })
    }

    fn opening(&self, random: &mut fastrand::Rng) -> AnyGame {
        let start = AnyGame::new(self.variant.start());
        let plies = self.opening_plies.min(MOVE_LIMIT) + random.u32(..2);
        let opening = (0..plies * OPENING_ATTEMPTS)
            .find_map(|attempt| random_opening(&start, plies - attempt / OPENING_ATTEMPTS, random));
        let position = opening.as_ref().unwrap_or(&start).position().clone();
        AnyGame::new(position).with_settings(Settings { move_limit: Some(MOVE_LIMIT), ..Settings::default() })
    }

    fn play_game(&self, engine: &mut Engine, mut game: AnyGame) -> ShardGame {
        let mut plies: Vec<(_, i16)> = Vec::new();
        let winner = loop {
            let turn = game.position().turn();
            if let Some(outcome) = game.outcome() {
                break outcome.winner;
            }
            let verdict = engine.think(&game, &Limits::nodes(self.nodes));
            let (Choice::Play { mv, .. }, Some(line)) = (verdict.choice, verdict.report.lines.first()) else {
                break Some(if verdict.choice == Choice::Declare { turn } else { !turn });
            };
            if game.replay(mv).is_err() {
                break Some(!turn);
            }
            plies.push((mv, line.score.value() as i16));
            // Each score as the last mover sees it.
            let recent = || {
                plies.iter().rev().zip([1, -1].into_iter().cycle()).map(|(ply, sign)| sign * i32::from(ply.1))
            };
            if recent().take_while(|&score| score >= WINNING_SCORE).nth(WINNING_PLIES - 1).is_some() {
                break Some(turn);
            }
        };
        let half_points = winner.map_or(1, |winner| 2 * u8::from(winner == Side::First));
        ShardGame { start: game.start().text(), half_points, plies }
    }
}

/// The file of the shard of `seed`.
#[must_use]
pub fn play_shard(self_play: &SelfPlay, seed: u64) -> Vec<u8> {
    self_play.play(seed, &mut |_| true).map(|shard| shard.to_bytes()).unwrap_or_default()
}
