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
pub fn attempt(position: &AnyPosition, mv: Move, plies_left: usize) -> Result<Attempt, Refusal> {
    position.clone().play(mv)?;
    Ok(quietly(position, MOST_NODES, |search| {
        let checks = search.list_edges(Counting::Plain);
        match checks.iter().find(|edge| search.board.unpack(edge) == mv) {
            Some(check) => judge(search, check, within(plies_left.max(1))).unwrap_or(Attempt::Unknown),
            None => Attempt::NotCheck,
        }
    }))
}

/// The first move of a shortest mate within `plies_left`.
#[must_use]
pub fn hint(position: &AnyPosition, plies_left: usize) -> Option<Move> {
    quietly(position, MOST_NODES, |search| {
        let bound = search.distance(within(plies_left).bound).ok()??;
        Some(search.trace(Question::plain(bound), None).ok()?.moves.first()?.mv)
    })
}

/// The attacker's question, whose bound is always odd.
fn within(plies: usize) -> Question {
    let plies = Plies::try_from(plies).unwrap_or(ENDLESS).min(ENDLESS - 1);
    Question::plain(if plies % 2 == 0 { plies - 1 } else { plies })
}

fn judge(search: &mut Search, check: &Edge, question: Question) -> Result<Attempt, Halt> {
    search.board.push(check, Counting::Plain);
    let rest = question.after(1);
    Ok(match search.distance(rest.bound)? {
        Some(0) => Attempt::Mated,
        Some(plies) => {
            let longest = search.longest_defences(plies)?;
            Attempt::Continues { defence: search.board.unpack(longest.first().ok_or(Halt)?) }
        }
        None => {
            let for_good =
                search.ask(Question::ANY_MATE, EFFORT_FOR_REFUTATION)?.is_some_and(|verdict| !verdict.mate);
            let defence = search.winning_edge(if for_good { Question::ANY_MATE } else { rest })?;
            Attempt::Escapes { defence: defence.map(|edge| search.board.unpack(&edge)) }
        }
    })
}

impl Search<'_> {
    /// The exact length of the mate from the present position, if it is at most `most`.
    pub(super) fn distance(&mut self, most: Plies) -> Result<Option<Plies>, Halt> {
        let mut bound = Plies::from(self.board.attacking());
        while bound <= most {
            match self.ask(Question::plain(bound), UNSTINTED)?.ok_or(Halt)? {
                proof if proof.mate => return Ok(Some(bound)),
                disproof => bound = disproof.plies.saturating_add(2),
            }
        }
        Ok(None)
    }

    /// The defences that make the mate take all its `plies`, in an order that depends on the position alone.
    pub(super) fn longest_defences(&mut self, plies: Plies) -> Result<Vec<Edge>, Halt> {
        let mut longest = Vec::new();
        for edge in self.list_edges(Counting::Plain) {
            if !self.ask_after(&edge, Question::plain(plies - 2), UNSTINTED)?.ok_or(Halt)?.mate {
                longest.push(edge);
            }
        }
        Ok(longest)
    }
}
