//! What the solver found.

use std::time::Duration;

use gunbai_core::{Kind, Move};

use crate::{Doubt, Finding, Tree};

/// The answer to a problem, and what it cost.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Solution<A = Answer> {
    /// The answer.
    pub answer: A,
    /// The positions expanded.
    pub nodes: u64,
    /// The time used.
    pub time: Duration,
    /// What went wrong inside the solver, if anything did. What is unknown is then not for want of time.
    pub failure: Option<&'static str>,
}

/// Whether the attacker mates by checks alone.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Answer {
    /// It does.
    Mate(Mate),
    /// It is proven that it does not.
    NoMate,
    /// A limit or a [failure](Solution::failure) came first.
    Unknown,
}

/// A proven mate.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Mate {
    /// A line that ends in checkmate, in which every legal defence counts. If the king can be
    /// taken at once, it is that capture.
    pub moves: Vec<Move>,
    /// Whether it is proven that no mate is shorter.
    pub shortest: bool,
    /// The book's answer, from [`Goal::Book`](crate::Goal::Book) on.
    pub book: Option<Book>,
    /// For [`Goal::All`](crate::Goal::All), the other checks along the book line that mate.
    pub alternatives: Vec<Finding>,
    /// The other checks that the limits left undecided.
    pub undecided: Vec<Doubt>,
    /// The variations of the book line, if they were [asked for](crate::Options::tree_moves).
    pub tree: Option<Tree>,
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
