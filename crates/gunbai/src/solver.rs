//! Mate problems.

use std::time::Duration;

use gunbai_solver::{Answer, Goal, Options};

use crate::{Game, Move, Stop};

/// Finds out whether the side to move mates by checks alone.
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct Solver {
    options: Options,
    stop: Stop,
}

/// The answer to a problem.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Solution {
    /// There is a mate.
    Mate(Mate),
    /// It is proven that there is none.
    NoMate,
    /// A limit came first.
    Unknown,
}

/// A proven mate.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Mate {
    /// A line that ends in checkmate, in which every legal defence counts.
    pub moves: Vec<Move>,
    /// Whether it is proven that no mate is shorter.
    pub shortest: bool,
    /// The line that a problem book prints, without futile interpositions, if it was looked for.
    pub book: Option<Vec<Move>>,
}

impl Solver {
    /// A solver that looks for the shortest mate and the book's line, within 60 seconds and 1,024 MB.
    pub fn new() -> Solver {
        Solver::default()
    }

    /// The same solver with this much time; `None` for no limit.
    pub fn with_time(mut self, time: impl Into<Option<Duration>>) -> Solver {
        self.options.time = time.into();
        self
    }

    /// The same solver, expanding at most this many positions. Without a time, every run gives the same answer.
    pub fn with_nodes(mut self, nodes: u64) -> Solver {
        self.options.nodes = Some(nodes);
        self
    }

    /// The same solver with a table that may grow to this size.
    pub fn with_memory_mb(mut self, megabytes: usize) -> Solver {
        self.options.memory_mb = megabytes;
        self
    }

    /// The same solver, content with the first mate that it proves.
    pub fn first_mate(mut self) -> Solver {
        self.options.goal = Goal::First;
        self
    }

    /// The same solver, ending when `stop` is raised.
    pub fn until(self, stop: &Stop) -> Solver {
        Solver { stop: stop.clone(), ..self }
    }

    /// Solves the present position of `game`.
    #[must_use]
    pub fn solve(&self, game: &Game) -> Solution {
        let is_stopped = &|| self.stop.0.is_stopped();
        match gunbai_solver::solve(game.0.position(), &self.options, is_stopped, &mut |_| {}).answer {
            Answer::Mate(mate) => Solution::Mate(Mate {
                moves: Move::wrap_all(game.variant(), &mate.moves),
                shortest: mate.shortest,
                book: mate.book.map(|book| Move::wrap_all(game.variant(), &book.moves)),
            }),
            Answer::NoMate => Solution::NoMate,
            Answer::Unknown => Solution::Unknown,
        }
    }
}
