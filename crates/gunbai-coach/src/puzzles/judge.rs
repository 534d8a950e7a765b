//! What a solver's move achieves in a puzzle.

use gunbai_core::{Move, Position, Refusal};
use gunbai_engine::{Control, Limits};
use gunbai_games::AnyPosition;
use gunbai_solver::{Attempt, BrinkmateTry, Counting, attempt, try_brinkmate};
use serde::Serialize;

use super::{Puzzle, Task};
use crate::findings::{Ply, Prover};

/// About a tenth of a second, to find what is wrong with a try for a brinkmate.
const REFUTING_NODES: u64 = 100_000;

/// What a move achieves.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Judgement {
    /// It ends the puzzle.
    Solved,
    /// It is right, and this is the reply.
    Right(Move),
    /// It would be right if it promoted.
    Unpromoted,
    /// It is wrong. A reply may show why.
    Wrong(Failing, Option<Move>),
    /// The position is too hard to judge quickly.
    Unknown,
}

/// What is wrong with a move.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
pub enum Failing {
    /// It gives no check, where each move must.
    NoCheck,
    /// The king gets away.
    Escapes,
    /// It threatens no mate.
    NoThreat,
    /// The threat can be met.
    ThreatMet,
    /// The opponent mates.
    Mated,
    /// Another move is clearly better.
    Weaker,
}

/// Whether two moves lead to the same position, as breakthroughs by different squares do.
pub fn is_alike(position: &AnyPosition, one: Move, other: Move) -> bool {
    let key = |mv| Ply::new(position, mv).map(|ply| ply.after.key());
    key(one) == key(other)
}

impl Puzzle {
    /// Judges `mv` in `position`, which is `ply` plies into the puzzle. Mates are counted by `counting`.
    ///
    /// # Errors
    /// If the move is illegal.
    pub fn judge(
        &self,
        position: &AnyPosition,
        ply: usize,
        mv: Move,
        counting: Counting,
    ) -> Result<Judgement, Refusal> {
        let mut after = position.clone();
        after.play(mv)?;
        let rest = self.solution.get(ply..).unwrap_or_default();
        let Some(&wanted) = rest.first() else { return Ok(Judgement::Unknown) };
        let is_unpromoted = wanted.promotes() && (mv.from(), mv.target()) == (wanted.from(), wanted.target());
        Ok(match self.task() {
            // Any move that mates in time will do, so the solver decides.
            Task::Mate => match attempt(position, mv, rest.len(), counting)? {
                Attempt::Mated => Judgement::Solved,
                Attempt::Continues { defence } => Judgement::Right(defence),
                Attempt::Escapes { defence } => Judgement::Wrong(Failing::Escapes, defence),
                Attempt::NotCheck => Judgement::Wrong(Failing::NoCheck, None),
                Attempt::Unknown => Judgement::Unknown,
            },
            _ if is_alike(position, mv, wanted) => {
                rest.get(1).map_or(Judgement::Solved, |&it| Judgement::Right(it))
            }
            _ if is_unpromoted => Judgement::Unpromoted,
            Task::Brinkmate => match try_brinkmate(position, mv, rest.len(), REFUTING_NODES) {
                BrinkmateTry::NoThreat => Judgement::Wrong(Failing::NoThreat, None),
                BrinkmateTry::Met(defence) => Judgement::Wrong(Failing::ThreatMet, Some(defence)),
                BrinkmateTry::Forced | BrinkmateTry::Unknown => Judgement::Wrong(Failing::Weaker, None),
            },
            Task::Defence | Task::Gain => {
                match Prover::new(&Limits::default(), &Control::new()).quick_mate(&after) {
                    Some(mate) => Judgement::Wrong(Failing::Mated, mate.first().copied()),
                    None => Judgement::Wrong(Failing::Weaker, None),
                }
            }
        })
    }
}
