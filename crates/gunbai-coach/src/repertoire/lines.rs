//! Opening lines in which both sides follow plans, to start training games and matches from.

use gunbai_core::{Position, hash_key};
use gunbai_engine::{Choice, Control, Engine, Evaluation, Limits, Options, Verdict};
use gunbai_games::{AnyGame, Variant};

use super::Style;
use super::planner::{Ruling, rule};
use super::progress::Agenda;

/// Deep enough to see a piece or a pawn left hanging.
const DEPTH: u32 = 2;

/// A game of up to `plies` plies, in which each side follows a plan that `seed` draws.
///
/// Each move is checked by a search of two plies with the hand-made evaluation, so a line costs little
/// and does not change with the network. In a game without plans, that search plays every move.
#[must_use]
pub fn planned_opening(variant: Variant, seed: u64, plies: u32) -> AnyGame {
    let mut random = fastrand::Rng::with_seed(hash_key(seed));
    let mut seeds = [random.u64(..), random.u64(..)];
    // Some openings arise only if both players want them.
    if random.u32(..8) == 0 {
        seeds[1] = seeds[0];
    }
    let options =
        Options { hash_mb: 1, evaluation: Evaluation::HandMade, seed: Some(seed), ..Options::default() };
    let mut judge = Engine::new(options);
    let limits = Limits::depth(DEPTH);
    let played =
        |verdict: Verdict| if let Choice::Play { mv, .. } = verdict.choice { Some(mv) } else { None };
    let mut game = AnyGame::new(variant.start());
    for _ in 0..plies {
        let choice = match Agenda::of(&game, Style::Varied, seeds[game.position().turn().index()]) {
            Some(mut agenda) => {
                // People do not keep to one order of moves.
                if agenda.moves.len() > 1 && random.u32(..4) == 0 {
                    agenda.moves.swap(0, 1);
                }
                match rule(&mut judge, &game, &agenda, &limits, &Control::new()).0 {
                    Ruling::Approved(verdict) => played(verdict),
                    Ruling::Vetoed(best) => best,
                }
            }
            None => played(judge.think(&game, &limits)),
        };
        if choice.is_none_or(|mv| game.play(mv).is_err()) {
            break;
        }
    }
    game
}
