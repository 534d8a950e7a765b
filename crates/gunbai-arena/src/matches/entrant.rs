//! One side of a match: an engine and how long it may think.

use std::fmt;
use std::time::Duration;

use gunbai_core::TimeControl;

use crate::Source;

/// The limits on each of an engine's moves. All that are given apply.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Pace {
    /// Plies to search.
    pub depth: Option<u32>,
    /// Nodes to search.
    pub nodes: Option<u64>,
    /// Time to spend.
    pub move_time: Option<Duration>,
    /// A clock, on which the engine budgets for itself. The increment comes before each move.
    pub clock: Option<TimeControl>,
}

/// An engine in a match.
#[derive(Clone, Debug)]
pub struct Entrant {
    /// What to call it, if not what it calls itself.
    pub name: Option<String>,
    /// The engine.
    pub source: Source,
    /// Its limits.
    pub pace: Pace,
    /// How long past its time a move may come before the game is lost; by default [`Pace::usual_margin`].
    pub margin: Option<Duration>,
}

impl Entrant {
    /// An entrant under its own name, with the usual margin.
    #[must_use]
    pub fn new(source: Source, pace: Pace) -> Entrant {
        Entrant { name: None, source, pace, margin: None }
    }
}

impl Pace {
    /// Whether the engine plays by time.
    #[must_use]
    pub fn is_timed(&self) -> bool {
        self.clock.is_some() || self.move_time.is_some()
    }

    /// A clock is enforced. A time to spend is a request, which engines overrun a little, and a count
    /// has no time at all: for those the margin only tells a slow engine from a hung one.
    #[must_use]
    pub fn usual_margin(&self) -> Duration {
        match (self.clock, self.move_time) {
            (Some(_), _) => Duration::from_millis(100),
            (None, Some(_)) => Duration::from_secs(5),
            (None, None) => Duration::from_secs(60),
        }
    }
}

impl fmt::Display for Pace {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let TimeControl { main, byoyomi, increment } = self.clock.unwrap_or_default();
        let times = [
            ("time", main),
            ("byoyomi", byoyomi),
            ("increment", increment),
            ("movetime", self.move_time.unwrap_or_default()),
        ];
        let words: Vec<String> = (times.iter().filter(|(_, time)| !time.is_zero()))
            .map(|(name, time)| format!("{name} {time:?}"))
            .chain(self.nodes.map(|nodes| format!("nodes {nodes}")))
            .chain(self.depth.map(|depth| format!("depth {depth}")))
            .collect();
        formatter.write_str(&words.join(", "))
    }
}
