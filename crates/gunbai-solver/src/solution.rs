//! What the solver found.

use std::time::Duration;

use gunbai_core::{Kind, Move};

/// The answer to a problem, and what it cost.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Solution {
    /// The answer.
    pub answer: Answer,
    /// The positions expanded.
    pub nodes: u64,
    /// The time used.
    pub time: Duration,
}

/// Whether the side to move mates by checks alone.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Answer {
    /// It does.
    Mate(Mate),
    /// It is proven that it does not.
    NoMate,
    /// A limit came first.
    Unknown,
}

/// A proven mate.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Mate {
    /// A line that ends in checkmate, in which every legal defence counts.
    pub moves: Vec<Move>,
    /// Whether it is proven that no mate is shorter.
    pub shortest: bool,
    /// The book's answer, from [`Goal::Book`](crate::Goal::Book) on.
    pub book: Option<Book>,
    /// For [`Goal::All`](crate::Goal::All), the other checks along the book line that mate.
    pub alternatives: Vec<Alternative>,
    /// The other checks that the limits left undecided, each after the number of book moves before it.
    pub undecided: Vec<(usize, Move)>,
}

/// The answer that a problem book prints.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Book {
    /// The line without futile interpositions, so some may still be legal at its end.
    pub moves: Vec<Move>,
    /// Whether it is proven that no such line is shorter.
    pub shortest: bool,
    /// The kinds that the attacker still holds at the end, and how many of each.
    pub left_over: Vec<(Kind, u8)>,
}

/// A mate that leaves the book line.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Alternative {
    /// How many of the book's moves come before it.
    pub ply: usize,
    /// The other check, and a line from there.
    pub moves: Vec<Move>,
    /// How much it matters.
    pub flaw: Flaw,
}

/// What a second mate means for a problem. All but a cook are minor duals.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Flaw {
    /// A second solution, which makes the problem unsound.
    Cook,
    /// Another way to mate in place of the last move.
    LastMove,
    /// The same move, with or without promotion.
    Promotion,
    /// The same drop, nearer to the king or further off.
    DropDistance,
    /// A longer way to a position of the book line.
    Detour,
}

impl Flaw {
    /// The name in lower case with hyphens, as the output spells it.
    #[must_use]
    pub const fn as_str(self) -> &'static str {
        match self {
            Flaw::Cook => "cook",
            Flaw::LastMove => "last-move",
            Flaw::Promotion => "promotion",
            Flaw::DropDistance => "drop-distance",
            Flaw::Detour => "detour",
        }
    }
}
