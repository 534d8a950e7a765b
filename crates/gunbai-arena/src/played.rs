//! A finished game between engines.

use std::time::Duration;

use gunbai_core::{Outcome, Position, Side, TimedGame};
use gunbai_engine::{Report, Score};
use gunbai_games::{AnyGame, AnyPosition};
use gunbai_record::{Eval, Field, NodeId, Record};

/// A game of a match.
#[derive(Clone, Debug)]
pub struct PlayedGame {
    /// Its place in the whole match, from 1.
    pub number: u64,
    /// The opening and the moves that followed, with their times.
    pub timed: TimedGame<AnyPosition>,
    /// When it began, as [`local_time`] gives it.
    pub started: String,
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
    /// Its moves and positions.
    #[must_use]
    pub fn game(&self) -> &AnyGame {
        self.timed.game()
    }

    /// The half points that the first entrant made: 0, 1 or 2.
    #[must_use]
    pub fn half_points(&self) -> usize {
        self.outcome.winner.map_or(1, |winner| if winner == self.sides[0] { 2 } else { 0 })
    }

    /// The game as a record, with names, times and scores.
    #[must_use]
    pub fn record(&self) -> Record {
        let scores = (self.timed.given()..)
            .zip(&self.thoughts)
            .filter_map(|(index, thought)| Some((index, thought.score?)));
        let mut record = record_of(&self.timed, &self.names, &self.started, scores, self.remark.as_deref());
        record.headers.set(Field::Event, format!("Engine match, game {}", self.number));
        record
    }
}

/// The date and the time of day here, as records write them.
#[must_use]
pub fn local_time() -> String {
    chrono::Local::now().format("%Y/%m/%d %H:%M:%S").to_string()
}

/// The record of a game between engines. Each score is the mover's, for the move at that index, and
/// the `remark` belongs to the end.
pub(crate) fn record_of(
    timed: &TimedGame<AnyPosition>,
    names: &[String; 2],
    started: &str,
    scores: impl IntoIterator<Item = (usize, Score)>,
    remark: Option<&str>,
) -> Record {
    let mut record = Record::from_timed_game(timed, names.each_ref().map(String::as_str), started);
    let (nodes, game) = (Vec::from_iter(record.main_line()), timed.game());
    for (index, score) in scores.into_iter().filter(|&(index, _)| index < game.moves().len()) {
        let sign = if game.positions()[index].turn() == Side::First { 1 } else { -1 };
        record.notes_mut(nodes[index]).evaluation = Some(match score {
            Score::Centipawns(value) => Eval::Centipawns(sign * value),
            Score::Mate(plies) => Eval::Mate(sign * plies),
        });
    }
    if let Some(remark) = remark {
        record.notes_mut(nodes.last().copied().unwrap_or(NodeId::ROOT)).comment = remark.to_owned();
    }
    record
}
