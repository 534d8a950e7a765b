//! A finished game between engines.

use std::time::Duration;

use gunbai_core::{Outcome, Side};
use gunbai_engine::{Report, Score};
use gunbai_games::AnyGame;

/// A game of a match.
#[derive(Clone, Debug)]
pub struct PlayedGame {
    /// Its place in the whole match, from 1.
    pub number: u64,
    /// The opening and the moves that followed.
    pub game: AnyGame,
    /// How it ended.
    pub outcome: Outcome,
    /// The players, by side.
    pub names: [String; 2],
    /// The side of each entrant.
    pub sides: [Side; 2],
    /// One for each move after the opening.
    pub thoughts: Vec<Thought>,
    /// What the loser did wrong, if it lost by a fault.
    pub remark: Option<String>,
}

/// What went into one move.
#[derive(Clone, Copy, Debug)]
pub struct Thought {
    /// Who moved.
    pub side: Side,
    /// The real time, as the referee measured it.
    pub time: Duration,
    /// The depth that the engine reported, or 0.
    pub depth: u32,
    /// The nodes that it reported, or 0.
    pub nodes: u64,
    /// Its view of the position, for itself.
    pub score: Option<Score>,
}

impl Thought {
    pub(crate) fn new(side: Side, time: Duration, report: &Report) -> Thought {
        let score = report.lines.first().map(|line| line.score);
        Thought { side, time, depth: report.depth, nodes: report.nodes, score }
    }
}

impl PlayedGame {
    /// The half points that the first entrant made: 0, 1 or 2.
    #[must_use]
    pub fn half_points(&self) -> usize {
        self.outcome.winner.map_or(1, |winner| if winner == self.sides[0] { 2 } else { 0 })
    }
}
