//! The repertoire as lines: to start training games and matches from, and to show to people.

use gunbai_core::{Move, Position, hash_key};
use gunbai_engine::{Choice, Control, Engine, Evaluation, Limits, Options, Verdict};
use gunbai_games::{AnyGame, Variant};

use super::Style;
use super::planner::{Ruling, rule};
use super::progress::Agenda;
use crate::{Name, NameKind};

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
    let mut judge = judge(Some(seed));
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
                    Ruling::Approved { verdict, .. } => played(verdict),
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

/// The next move of each plan that the side to move has kept to so far, with the openings that it leads to.
/// Each has passed the same short search.
#[must_use]
pub fn planned_moves(game: &AnyGame) -> Vec<(Move, Vec<&'static Name>)> {
    let styles = Style::all(Variant::of(game.start())).into_iter();
    let openings = styles.filter_map(Style::name).filter(|name| name.kind == NameKind::Opening);
    let (mut judge, mut planned) = (judge(None), Vec::<(Move, Vec<_>)>::new());
    for opening in openings {
        let Some(agenda) = agenda_if_kept(game, Style::Only(opening)) else { continue };
        let ruling = rule(&mut judge, game, &agenda, &Limits::depth(DEPTH), &Control::new()).0;
        if let Ruling::Approved { verdict: Verdict { choice: Choice::Play { mv, .. }, .. }, .. } = ruling {
            match planned.iter_mut().find(|(known, _)| *known == mv) {
                Some((_, openings)) => openings.push(opening),
                None => planned.push((mv, vec![opening])),
            }
        }
    }
    planned
}

/// The agenda of the side to move, if each of its moves so far was on the agenda of its time.
fn agenda_if_kept(game: &AnyGame, style: Style) -> Option<Agenda> {
    let mut so_far = AnyGame::new(game.start().clone());
    for &mv in game.moves() {
        let is_own = so_far.position().turn() == game.position().turn();
        if is_own && !Agenda::of(&so_far, style, 0)?.moves.contains(&mv) {
            return None;
        }
        so_far.replay(mv).ok()?;
    }
    Agenda::of(game, style, 0).filter(|agenda| agenda.in_opening)
}

fn judge(seed: Option<u64>) -> Engine {
    Engine::new(Options { hash_mb: 1, evaluation: Evaluation::HandMade, seed, ..Options::default() })
}
