//! The rules as the search sees them.

mod rules;

use gunbai_core::{Move, Side, with_best_isa};
use gunbai_games::{AnyPosition, with_position};

use crate::edge::Edge;
use crate::hand::Hand;
use crate::table::ProofTable;
use crate::value::{Counting, Question, Spot, Verdict};

/// What a look at a position shows.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Survey {
    /// The side to move has won, or lost, whatever the edges.
    Settled(Verdict),
    /// It depends on the edges. If they all fail, the side to move has lost by this verdict and theirs.
    Open(Verdict),
}

/// A line of play from the problem's position, whose last position is the present one.
pub(crate) trait Board: Send {
    fn spot(&self) -> Spot;
    fn attacking(&self) -> bool;
    fn position(&self) -> AnyPosition;
    fn unpack(&self, edge: &Edge) -> Move;
    fn push(&mut self, edge: &Edge, counting: Counting);
    fn pop(&mut self);
    /// Appends every check of the attacker, or every move of the defender.
    fn edges(&mut self, counting: Counting, edges: &mut Vec<Edge>, table: &ProofTable);
    /// Appends the edges that `question` depends on. Their entries in `table` load while they are estimated.
    fn survey(&mut self, question: Question, edges: &mut Vec<Edge>, table: &ProofTable) -> Survey;
    /// The greatest attacker's hand that leaves the defender the piece that `edge` drops.
    fn hand_sparing(&self, edge: &Edge) -> Hand;
    /// A board of its own at the present position.
    fn fork(&self) -> Box<dyn Board>;
    /// The move that wins by taking the king, in a game that allows one.
    fn king_capture(&self) -> Option<Move>;
    fn in_check(&self) -> bool;
    /// Every legal move, the nearest to the defender's king first; none if the game is decided.
    fn all_moves(&mut self) -> Vec<Edge>;
    /// Hands the turn over, as [`Board::push`] plays a move. The side to move is not in check.
    fn pass(&mut self);
}

pub(crate) fn open(position: &AnyPosition, attacker: Side) -> Box<dyn Board> {
    with_position!(position, |position| with_best_isa!(|isa| Box::new(rules::Rules::new(
        position, attacker, isa
    )) as Box<dyn Board>))
}
