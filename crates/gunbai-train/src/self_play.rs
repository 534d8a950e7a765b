//! The engine's games against itself.

use gunbai_core::hash_key;
use gunbai_engine::{Control, Engine, Evaluation, Limits, Options, Verdict};
use gunbai_games::{AnyGame, Variant};

use crate::playout::play_out;
use crate::starts::varied_start;
use crate::{Shard, ShardGame};

/// A game is given to the side that is this many centipawns ahead.
const WINNING_SCORE: i32 = 3_500;

/// How the games of a shard are played.
#[derive(Clone, Debug)]
pub struct SelfPlay {
    /// The game.
    pub variant: Variant,
    /// The evaluation that plays both sides.
    pub evaluation: Evaluation,
    /// About how many nodes are searched for each move.
    pub nodes: u64,
    /// The games in a shard.
    pub games: u32,
    /// A random opening has this many moves, or one more.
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
            let start = varied_start(self.variant, self.opening_plies, &mut engine, &mut random);
            let game = play_out(start, WINNING_SCORE, |game| self.think(&mut engine, game));
            on_game(&game).then(|| games.push(game))?;
        }
        Some(Shard { variant: self.variant.name().to_owned(), games })
    }

    /// An unfinished iteration gives no better score, so the search ends with the one that brings it near its nodes.
    fn think(&self, engine: &mut Engine, game: &AnyGame) -> Verdict {
        let control = Control::new();
        engine.search(game, &Limits::nodes(self.nodes.saturating_mul(3)), &control, &mut |report| {
            if report.nodes >= self.nodes / 3 * 2 {
                control.stop();
            }
        })
    }
}

/// The file of the shard of `seed`.
#[must_use]
pub fn play_shard(self_play: &SelfPlay, seed: u64) -> Vec<u8> {
    self_play.play(seed, &mut |_| true).map(|shard| shard.to_bytes()).unwrap_or_default()
}
