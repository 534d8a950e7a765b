//! What a search tells.

use std::fmt;
use std::time::Duration;

use gunbai_core::Move;

use crate::value::{FORCED_WIN, MATE};

/// How good a position is for the side to move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Score {
    /// An estimate, where a pawn or soldier is worth about 100.
    Centipawns(i32),
    /// A forced win in this many plies; a forced loss if it is negative or 0.
    Mate(i32),
}

impl Score {
    /// The centipawns that multiply the odds of winning by e. Networks are trained to this scale.
    pub const SCALE: i32 = 600;

    pub(crate) fn from_value(value: i32) -> Score {
        if value.abs() >= FORCED_WIN {
            Score::Mate(value.signum() * (MATE - value.abs()))
        } else {
            Score::Centipawns(value)
        }
    }

    /// The score as one number, with forced results near ±32,000.
    #[must_use]
    pub fn value(self) -> i32 {
        match self {
            Score::Centipawns(value) => value,
            Score::Mate(plies) if plies > 0 => MATE - plies,
            Score::Mate(plies) => -MATE - plies,
        }
    }

    /// The expected result, from 0 for a loss to 1 for a win.
    #[must_use]
    pub fn winning_chances(self) -> f64 {
        match self {
            Score::Centipawns(value) => 1.0 / (1.0 + (-f64::from(value) / f64::from(Score::SCALE)).exp()),
            Score::Mate(plies) => f64::from(plies > 0),
        }
    }
}

impl fmt::Display for Score {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.pad(&match *self {
            Score::Centipawns(value) => format!("{value:+}"),
            Score::Mate(plies) if plies > 0 => format!("mate in {plies}"),
            Score::Mate(plies) => format!("mated in {}", -plies),
        })
    }
}

/// A way for the game to go on.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Line {
    /// Its worth to the side to move.
    pub score: Score,
    /// Its moves; at least one.
    pub moves: Vec<Move>,
}

/// The state of a search after an iteration.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Report {
    /// The iteration.
    pub depth: u32,
    /// The deepest ply reached.
    pub selective_depth: u32,
    /// The positions visited by all threads.
    pub nodes: u64,
    /// The time since the search began.
    pub time: Duration,
    /// How full the table is, in thousandths.
    pub hash_permille: u32,
    /// The best lines, best first. Empty if the choice is not a move.
    pub lines: Vec<Line>,
}

impl Report {
    /// The speed of the search.
    #[must_use]
    pub fn nodes_per_second(&self) -> u64 {
        (self.nodes as f64 / self.time.as_secs_f64().max(1e-6)) as u64
    }
}

/// What the engine would do.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Choice {
    /// Play a move.
    Play {
        /// The move.
        mv: Move,
        /// The reply that it expects.
        ponder: Option<Move>,
    },
    /// Give up, having no move.
    Resign,
    /// Declare an entering king, which wins.
    Declare,
}

/// The end of a search.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Verdict {
    /// What to do.
    pub choice: Choice,
    /// The last state of the search.
    pub report: Report,
}
