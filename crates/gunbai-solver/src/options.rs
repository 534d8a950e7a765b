//! What to look for, within which limits, and how far it has got.

use std::fmt;
use std::time::Duration;

use gunbai_core::{Position, Side};
use gunbai_games::AnyPosition;

/// How much to find out. Each goal includes those before it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Goal {
    /// Any mate.
    First,
    /// The shortest mate against the longest defence.
    Shortest,
    /// The line that a problem book prints.
    #[default]
    Book,
    /// The other mates along that line.
    All,
}

/// The goal and the limits of a search.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Options {
    /// How much to find out.
    pub goal: Goal,
    /// The time allowed; 60 s by default.
    pub time: Option<Duration>,
    /// The positions that may be expanded. Without a time and on one thread, the result is the same on every run.
    pub nodes: Option<u64>,
    /// The size to which the table may grow; 1,024 MB by default.
    pub memory_mb: usize,
    /// The threads that search, over one table; 1 by default, which starts none.
    pub threads: usize,
    /// Who mates; the side to move by default. The other side can only if it has just given check.
    pub attacker: Option<Side>,
    /// How many moves the [tree](crate::Tree) beside the book line may have; 0, the default, asks for none.
    pub tree_moves: usize,
}

impl Default for Options {
    fn default() -> Options {
        Options {
            goal: Goal::default(),
            time: Some(Duration::from_secs(60)),
            nodes: None,
            memory_mb: 1024,
            threads: 1,
            attacker: None,
            tree_moves: 0,
        }
    }
}

/// Who attacks if `position` is a composed problem: the side to move, unless a side without a king has it in check.
#[must_use]
pub fn problem_attacker(position: &AnyPosition) -> Side {
    let (spec, turn) = (position.spec(), position.turn());
    let mut pieces = spec.squares().filter_map(|square| position.piece_at(square));
    if position.in_check() && !pieces.any(|piece| piece.side != turn && spec.piece(piece.kind).royal) {
        !turn
    } else {
        turn
    }
}

/// What the solver is working on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Phase {
    /// The first proof.
    Proving,
    /// A shorter mate.
    Shortening,
    /// The book line.
    Book,
    /// Other mates.
    Alternatives,
    /// The variations and refutations.
    Tree,
    /// The flaws of a given line.
    Checking,
    /// A brinkmate.
    Brinkmate,
}

impl fmt::Display for Phase {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(match self {
            Phase::Proving => "looking for a mate",
            Phase::Shortening => "looking for a shorter mate",
            Phase::Book => "looking for the book line",
            Phase::Alternatives => "looking for other mates",
            Phase::Tree => "writing out the variations",
            Phase::Checking => "checking the line",
            Phase::Brinkmate => "looking for a brinkmate",
        })
    }
}

/// How far a search has got.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Progress {
    /// What it is working on.
    pub phase: Phase,
    /// The positions expanded.
    pub nodes: u64,
    /// The time used.
    pub time: Duration,
    /// How full the table is, in thousandths.
    pub hash_permille: u32,
    /// The length of the best mate so far.
    pub length: Option<usize>,
}
