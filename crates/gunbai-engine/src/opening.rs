//! Random openings for matches and self-play.

use gunbai_core::Position;
use gunbai_games::{AnyGame, Variant};

use crate::{Engine, Evaluation, Limits, Options};

/// The largest score, in centipawns, that counts as level.
const LEVEL_MARGIN: i32 = 120;
const ATTEMPTS: usize = 50;
const JUDGING_NODES: u64 = 2_000;

/// A game after `plies` random moves that a short search finds level, or as near to it as fifty
/// tries come. The hand-made evaluation judges, so a seed's opening does not change with the network.
#[must_use]
pub fn level_opening(variant: Variant, seed: u64, plies: u32) -> AnyGame {
    let mut random = fastrand::Rng::with_seed(gunbai_core::hash_key(seed));
    let mut judge =
        Engine::new(Options { hash_mb: 1, evaluation: Evaluation::HandMade, ..Options::default() });
    let start = AnyGame::new(variant.start());
    let mut nearest = (i32::MAX, start.clone());
    for _ in 0..ATTEMPTS {
        let Some(game) = random_opening(&start, plies, &mut random) else { continue };
        let report = judge.think(&game, &Limits::nodes(JUDGING_NODES)).report;
        let imbalance = report.lines.first().map_or(i32::MAX, |line| line.score.value().abs());
        if imbalance <= LEVEL_MARGIN {
            return game;
        }
        if imbalance < nearest.0 {
            nearest = (imbalance, game);
        }
    }
    nearest.1
}

/// The game after `plies` random moves from `start`, unless they end it.
#[must_use]
pub fn random_opening(start: &AnyGame, plies: u32, random: &mut fastrand::Rng) -> Option<AnyGame> {
    let mut game = start.clone();
    for _ in 0..plies {
        let mut moves = game.position().legal_moves();
        // The order of generation may change between releases; the choice should not.
        moves.sort_unstable();
        let index = random.u32(..moves.len().max(1) as u32);
        game.play(*moves.get(index as usize)?).ok()?;
    }
    game.outcome().is_none().then_some(game)
}
