//! What to look for, within which limits, and how far it has got.

use std::fmt;
use std::time::Duration;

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
    /// The positions that may be expanded. Without a time, the result is the same on every run.
    pub nodes: Option<u64>,
    /// The size to which the table may grow; 1,024 MB by default.
    pub memory_mb: usize,
}

impl Default for Options {
    fn default() -> Options {
        Options { goal: Goal::default(), time: Some(Duration::from_secs(60)), nodes: None, memory_mb: 1024 }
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
}

impl fmt::Display for Phase {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(match self {
            Phase::Proving => "looking for a mate",
            Phase::Shortening => "looking for a shorter mate",
            Phase::Book => "looking for the book line",
            Phase::Alternatives => "looking for other mates",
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
