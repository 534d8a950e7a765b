//! The rules as the search sees them.

mod rules;

use gunbai_core::{Move, with_best_isa};
use gunbai_games::{AnyPosition, with_position};

use crate::hand::Hand;
use crate::step::Step;
use crate::value::{Counting, Question, Spot, Verdict};

/// What a look at a position shows.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Survey {
    /// The side to move has won, or lost, whatever the steps.
    Settled(Verdict),
    /// It depends on the steps. If they all fail, the side to move has lost by this verdict and theirs.
    Open(Verdict),
}

/// A line of play from the problem's position, whose last position is the present one.
pub(crate) trait Board {
    fn spot(&self) -> Spot;
    fn attacking(&self) -> bool;
    fn position(&self) -> AnyPosition;
    fn unpack(&self, step: &Step) -> Move;
    fn push(&mut self, step: &Step, counting: Counting);
    fn pop(&mut self);
    /// Appends every check of the attacker, or every move of the defender.
    fn steps(&mut self, counting: Counting, steps: &mut Vec<Step>);
    /// Appends the steps that `question` depends on.
    fn survey(&mut self, question: Question, steps: &mut Vec<Step>) -> Survey;
    /// The greatest attacker's hand that leaves the defender the piece that `step` drops.
    fn hand_sparing(&self, step: &Step) -> Hand;
}

/// A board at `position`, whose side to move attacks.
pub(crate) fn open(position: &AnyPosition) -> Box<dyn Board> {
    with_position!(position, |position| with_best_isa!(
        |isa| Box::new(rules::Rules::new(position, isa)) as Box<dyn Board>
    ))
}
