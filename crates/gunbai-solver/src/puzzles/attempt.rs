//! Judges a solver's moves.

use gunbai_core::{Move, Position, Refusal};
use gunbai_games::AnyPosition;

use crate::edge::Edge;
use crate::search::{Search, UNSTINTED};
use crate::solve::quietly;
use crate::value::{Counting, ENDLESS, Plies, Question};
use crate::watch::Halt;

/// Far more than any shipped puzzle needs, and about a second's work.
const MOST_NODES: u64 = 1_000_000;
/// What it may cost to look for a defence that escapes for good.
const EFFORT_FOR_REFUTATION: u64 = 20_000;

/// What a move achieves in a puzzle.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Attempt {
    /// It is checkmate.
    Mated,
    /// It still mates in time.
    Continues {
        /// The defence that holds out longest.
        defence: Move,
    },
    /// It gives no check.
    NotCheck,
    /// It gives check, but no mate follows in time.
    Escapes {
        /// A defence that shows it, unless the move ended the game otherwise.
        defence: Option<Move>,
    },
    /// The position is too hard to judge quickly.
    Unknown,
}

/// Whether `mv` mates by checks within `plies_left`, which counts `mv` itself.
///
/// # Errors
/// If the move is illegal.
pub fn attempt(
    position: &AnyPosition,
    mv: Move,
    plies_left: usize,
    counting: Counting,
) -> Result<Attempt, Refusal> {
    position.clone().play(mv)?;
    Ok(quietly(position, MOST_NODES, |search| {
        match search.list_plies().iter().find(|check| check.mv == mv) {
            Some(check) => {
                judge(search, &check.edge, within(plies_left.max(1), counting)).unwrap_or(Attempt::Unknown)
            }
            None => Attempt::NotCheck,
        }
    }))
}

/// The first move of a shortest mate within `plies_left`.
#[must_use]
pub fn hint(position: &AnyPosition, plies_left: usize, counting: Counting) -> Option<Move> {
    quietly(position, MOST_NODES, |search| {
        let bound = search.distance(within(plies_left, counting)).ok()??;
        Some(search.trace(Question { bound, counting }, None).ok()?.moves.first()?.mv)
    })
}

/// The attacker's question, whose bound is always odd.
fn within(plies: usize, counting: Counting) -> Question {
    let plies = Plies::try_from(plies).unwrap_or(ENDLESS).min(ENDLESS - 1);
    Question { bound: if plies % 2 == 0 { plies - 1 } else { plies }, counting }
}

fn judge(search: &mut Search, check: &Edge, question: Question) -> Result<Attempt, Halt> {
    search.board.push(check, question.counting);
    let rest = question.after(1);
    Ok(match search.distance(rest)? {
        Some(0) => Attempt::Mated,
        Some(bound) => {
            let longest = search.longest_defences(Question { bound, ..rest })?;
            Attempt::Continues { defence: search.board.unpack(longest.first().ok_or(Halt)?) }
        }
        None => {
            let for_good = search.mates(Question::ANY_MATE, EFFORT_FOR_REFUTATION)? == Some(false);
            let defence = search.winning_edge(if for_good { Question::ANY_MATE } else { rest })?;
            Attempt::Escapes { defence: defence.map(|edge| search.board.unpack(&edge)) }
        }
    })
}

impl Search<'_> {
    /// The exact length of the mate from the present position, if it answers `question`.
    pub(super) fn distance(&mut self, question: Question) -> Result<Option<Plies>, Halt> {
        let mut bound = Plies::from(self.board.attacking());
        while bound <= question.bound {
            match self.ask(Question { bound, ..question }, UNSTINTED)?.ok_or(Halt)? {
                proof if proof.mate => return Ok(Some(bound)),
                disproof => bound = disproof.plies.saturating_add(2),
            }
        }
        Ok(None)
    }

    /// The defences that make the mate take all the plies of `question`, in an order that depends on the
    /// position alone. Interpositions come last.
    pub(super) fn longest_defences(&mut self, question: Question) -> Result<Vec<Edge>, Halt> {
        let mut longest = Vec::new();
        for edge in self.list_edges(question.counting) {
            if !self.ask_after(&edge, question.after(2), UNSTINTED)?.ok_or(Halt)?.mate {
                longest.push(edge);
            }
        }
        Ok(longest)
    }
}
