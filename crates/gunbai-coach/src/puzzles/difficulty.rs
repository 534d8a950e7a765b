//! How hard a puzzle is, by the weakest level that solves it.

use gunbai_core::Move;
use gunbai_engine::{Choice, Engine, Level, Limits, Options};
use gunbai_games::AnyGame;

use super::Puzzle;
use super::judge::is_alike;

/// The rating of a puzzle of one move that level 1 always solves.
const EASIEST: u16 = 600;
/// What each level that fails adds, and each further move to find.
const LEVEL_STEP: u16 = 200;
const MOVE_STEP: u16 = 100;
/// The lower levels misjudge at random, so each has several tries.
const TRIES: u16 = 4;
/// What level 10 may search.
const MOST_NODES: u64 = 40_000;

/// The rating of `puzzle`. Each level below the first that never fails counts by its share of failed tries.
pub fn estimate(puzzle: &Puzzle) -> u16 {
    let mut engine = Engine::new(Options { hash_mb: 1, ..Options::default() });
    let mut failures = |level| {
        let fails = |&seed: &u16| {
            engine.set_options(Options { hash_mb: 1, level, seed: Some(seed.into()), ..Options::default() });
            engine.new_game();
            !solves(&mut engine, puzzle)
        };
        (0..TRIES).filter(fails).count() as u16
    };
    let failed: u16 = (1..).map_while(Level::new).map(&mut failures).take_while(|&count| count > 0).sum();
    EASIEST + failed * LEVEL_STEP / TRIES + puzzle.solution.len() as u16 / 2 * MOVE_STEP
}

fn solves(engine: &mut Engine, puzzle: &Puzzle) -> bool {
    let mut game = AnyGame::new(puzzle.position.clone());
    puzzle.solution.chunks(2).all(|moves: &[Move]| {
        let Choice::Play { mv, .. } = engine.think(&game, &Limits::nodes(MOST_NODES)).choice else {
            return false;
        };
        is_alike(game.position(), mv, moves[0]) && moves.iter().all(|&mv| game.play(mv).is_ok())
    })
}
