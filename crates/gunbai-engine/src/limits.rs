//! When a search ends.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, OnceLock};
use std::time::Duration;

use gunbai_core::Move;
pub use gunbai_core::TimeLeft;

/// The bounds of one search; the first one reached ends it. With none, it runs until it is stopped
/// or has nothing left to find.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Limits {
    /// The last iteration.
    pub depth: Option<u32>,
    /// The positions to visit. The first iteration always finishes.
    pub nodes: Option<u64>,
    /// The time to spend.
    pub move_time: Option<Duration>,
    /// The mover's clock, from which the engine chooses its time.
    pub clock: Option<TimeLeft>,
    /// The moves to choose from; all of them if none of these is legal.
    pub only_moves: Vec<Move>,
    /// Moves that another must beat by so many centipawns, which the reported scores leave out. The search ends
    /// early once it is sure of one. Of two entries for a move, the first counts.
    pub favoured: Vec<(Move, i32)>,
}

impl Limits {
    /// A search to `depth`.
    #[must_use]
    pub fn depth(depth: u32) -> Limits {
        Limits { depth: Some(depth), ..Limits::default() }
    }

    /// A search of `nodes` positions.
    #[must_use]
    pub fn nodes(nodes: u64) -> Limits {
        Limits { nodes: Some(nodes), ..Limits::default() }
    }

    /// A search that takes `time`.
    #[must_use]
    pub fn move_time(time: Duration) -> Limits {
        Limits { move_time: Some(time), ..Limits::default() }
    }

    pub(crate) fn favour(&self, mv: Move) -> i32 {
        self.favoured.iter().find(|(favoured, _)| *favoured == mv).map_or(0, |&(_, bonus)| bonus)
    }
}

/// Steers a search from another thread. Clones steer the same search.
#[derive(Clone, Debug, Default)]
pub struct Control(Arc<Flags>);

#[derive(Debug, Default)]
struct Flags {
    stopped: AtomicBool,
    pondering: AtomicBool,
    clock: OnceLock<TimeLeft>,
    should_stop: Option<fn() -> bool>,
}

impl Control {
    /// For an ordinary search.
    #[must_use]
    pub fn new() -> Control {
        Control::default()
    }

    /// For a search that no other thread can reach, as in a browser. It asks `should_stop` every few hundred
    /// nodes, which must keep saying yes once it has.
    #[must_use]
    pub fn polling(should_stop: fn() -> bool) -> Control {
        Control(Arc::new(Flags { should_stop: Some(should_stop), ..Flags::default() }))
    }

    /// For a search on the opponent's time. It returns only after [`Control::ponder_hit`] or [`Control::stop`].
    #[must_use]
    pub fn pondering() -> Control {
        let control = Control::new();
        control.0.pondering.store(true, Relaxed);
        control
    }

    /// Ends the search as soon as possible.
    pub fn stop(&self) {
        self.0.stopped.store(true, Relaxed);
    }

    /// The opponent played the expected move: our clock starts now.
    pub fn ponder_hit(&self) {
        self.0.pondering.store(false, Relaxed);
    }

    /// [`Control::ponder_hit`] with the clock as it stands now, which replaces any in the search's limits.
    pub fn ponder_hit_with(&self, clock: TimeLeft) {
        self.0.clock.get_or_init(|| clock);
        self.ponder_hit();
    }

    /// The clock that came with [`Control::ponder_hit_with`].
    pub(crate) fn clock(&self) -> Option<TimeLeft> {
        self.0.clock.get().copied()
    }

    /// Whether the search is to stop.
    #[must_use]
    pub fn is_stopped(&self) -> bool {
        self.0.stopped.load(Relaxed) || self.0.should_stop.is_some_and(|should_stop| should_stop())
    }

    /// Whether the search still runs on the opponent's time.
    #[must_use]
    pub fn is_pondering(&self) -> bool {
        self.0.pondering.load(Relaxed)
    }
}
