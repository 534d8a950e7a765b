//! Reviewing a game: each move's worth, the better move, and marks by the winning chances lost.
//!
//! [`review`] makes a [`Review`]. It leaves the program as a [`ReviewReport`] for other programs and
//! the page, as a [`table`] for people, or in its record through [`annotate`], from which
//! [`Review::kept_in`] reads it back.

mod annotation;
mod explanation;
mod kept;
mod released;
mod report;
mod reviewer;
mod table;

use gunbai_core::{Move, Side};
use gunbai_engine::Score;
use serde::{Deserialize, Serialize};

pub use annotation::{annotate, spell_out};
pub use kept::{kept_reviews, without_reviews};
pub use report::{FindingReport, MoveReport, PlayerReport, Players, ResultReport, ReviewReport, ScoreReport};
pub use reviewer::{review, review_last, review_rest};
pub use table::table;

use crate::findings::Finding;

/// How bad a move is. A mate missed or allowed is marked even where it changes the chances little.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[cfg_attr(feature = "ts", derive(ts_rs::TS), ts(rename = "Mark"))]
pub enum Judgement {
    /// It loses 5 points of winning chances out of 100, or more.
    Inaccuracy,
    /// It loses 10 or more.
    Mistake,
    /// It loses 20 or more.
    Blunder,
}

impl Judgement {
    /// The verdict on a move that loses `loss` of the winning chances, from 0 to 1.
    #[must_use]
    pub fn of(loss: f64) -> Option<Judgement> {
        [(0.20, Judgement::Blunder), (0.10, Judgement::Mistake), (0.05, Judgement::Inaccuracy)]
            .into_iter()
            .find_map(|(least, judgement)| (loss >= least).then_some(judgement))
    }

    fn named(name: &str) -> Option<Judgement> {
        [Judgement::Inaccuracy, Judgement::Mistake, Judgement::Blunder]
            .into_iter()
            .find(|it| it.as_str() == name)
    }

    /// The verdict in lower case.
    #[must_use]
    pub const fn as_str(self) -> &'static str {
        ["inaccuracy", "mistake", "blunder"][self as usize]
    }
}

/// What the engine makes of one move. Both scores are the mover's, and count a mate from before the move.
#[derive(Clone, Debug, PartialEq)]
pub struct MoveReview {
    /// The move's place in the game, from 0.
    pub index: usize,
    /// Who made it.
    pub side: Side,
    /// The move.
    pub played: Move,
    /// What the best move is worth.
    pub before: Score,
    /// What the move that was played is worth.
    pub after: Score,
    /// The best play instead. It is empty where the best was to declare an entering king.
    pub best_line: Vec<Move>,
    /// The winning chances lost, from 0 to 1.
    pub loss: f64,
    /// The verdict, if the move is bad.
    pub judgement: Option<Judgement>,
    /// What is proved about it.
    pub findings: Vec<Finding>,
}

impl MoveReview {
    /// From 0 to 100: `100·e^(−5·loss)`.
    #[must_use]
    pub fn accuracy(&self) -> f64 {
        100.0 * (-5.0 * self.loss).exp()
    }

    /// Judges the move by its scores, and at `least` so.
    fn judge(&mut self, least: Option<Judgement>) {
        self.loss = (self.before.winning_chances() - self.after.winning_chances()).max(0.0);
        self.judgement = Judgement::of(self.loss).max(least);
    }
}

/// How well one side played.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Summary {
    /// From 0 to 100: the mean of `100·e^(−5·loss)` over the side's moves, and 100 without a move.
    pub accuracy: f64,
    /// The number of inaccuracies.
    pub inaccuracies: usize,
    /// The number of mistakes.
    pub mistakes: usize,
    /// The number of blunders.
    pub blunders: usize,
}

/// The review of a game.
#[derive(Clone, Debug, PartialEq)]
pub struct Review {
    /// The moves in order.
    pub moves: Vec<MoveReview>,
    /// Whether every move is there, as it is unless the review was stopped.
    pub complete: bool,
}

impl Review {
    /// How well `side` played.
    #[must_use]
    pub fn summary(&self, side: Side) -> Summary {
        let own = || self.moves.iter().filter(move |mv| mv.side == side && mv.played != Move::Pass);
        let count = |judgement| own().filter(|mv| mv.judgement == Some(judgement)).count();
        let shortfall: f64 = own().map(|mv| 1.0 - mv.accuracy() / 100.0).sum();
        Summary {
            accuracy: 100.0 * (1.0 - shortfall / own().count().max(1) as f64),
            inaccuracies: count(Judgement::Inaccuracy),
            mistakes: count(Judgement::Mistake),
            blunders: count(Judgement::Blunder),
        }
    }
}
