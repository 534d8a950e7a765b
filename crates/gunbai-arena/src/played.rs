//! A finished game between engines.

use std::time::Duration;

use gunbai_core::{Outcome, Side};
use gunbai_engine::{Report, Score};
use gunbai_games::AnyGame;
use gunbai_record::{Eval, Field, NodeId, Record};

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

    fn evaluation(&self) -> Option<Eval> {
        let sign = if self.side == Side::First { 1 } else { -1 };
        self.score.map(|score| match score {
            Score::Centipawns(value) => Eval::Centipawns(sign * value),
            Score::Mate(plies) => Eval::Mate(sign * plies),
        })
    }
}

impl PlayedGame {
    /// The half points that the first entrant made: 0, 1 or 2.
    #[must_use]
    pub fn half_points(&self) -> usize {
        self.outcome.winner.map_or(1, |winner| if winner == self.sides[0] { 2 } else { 0 })
    }

    /// The game as a record, with names, times and scores.
    #[must_use]
    pub fn record(&self) -> Record {
        let mut record = record_of(&self.game, &self.names, &self.thoughts, self.remark.as_deref());
        record.headers.set(Field::Event, format!("Engine match, game {}", self.number));
        record
    }
}

/// `game` as a record. The `thoughts` belong to its last moves, and the `remark` to its end.
pub(crate) fn record_of(
    game: &AnyGame,
    names: &[String; 2],
    thoughts: &[Thought],
    remark: Option<&str>,
) -> Record {
    let mut record = Record::from_game(game);
    for side in Side::BOTH {
        record.headers.set(Field::player(side), names[side.index()].clone());
    }
    let nodes: Vec<NodeId> = record.main_line().collect();
    for (&node, thought) in nodes.iter().skip(game.moves().len() - thoughts.len()).zip(thoughts) {
        record.set_time(node, Some(thought.time));
        record.notes_mut(node).evaluation = thought.evaluation();
    }
    if let Some(remark) = remark {
        record.notes_mut(nodes.last().copied().unwrap_or(NodeId::ROOT)).comment = remark.to_owned();
    }
    record
}
