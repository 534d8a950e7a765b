//! How far a solver has got.

use std::fmt;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use gunbai_solver::{Phase, Progress};

/// Shows another thread how far a [`Solver`](crate::Solver) has got, and afterwards what the answer cost.
/// Clones are the same monitor. It displays as a line for people.
#[derive(Clone, Debug)]
pub struct Monitor(Arc<Mutex<Progress>>);

impl Monitor {
    /// A monitor that has seen no work.
    #[must_use]
    pub fn new() -> Monitor {
        let start = Progress {
            phase: Phase::Proving,
            nodes: 0,
            time: Duration::ZERO,
            hash_permille: 0,
            length: None,
        };
        Monitor(Arc::new(Mutex::new(start)))
    }

    /// The positions expanded.
    #[must_use]
    pub fn nodes(&self) -> u64 {
        self.progress().nodes
    }

    /// The time used.
    #[must_use]
    pub fn time(&self) -> Duration {
        self.progress().time
    }

    pub(super) fn tell(&self, progress: &Progress) {
        *self.progress() = *progress;
    }

    pub(super) fn finish(&self, nodes: u64, time: Duration) {
        let mut progress = self.progress();
        (progress.nodes, progress.time) = (nodes, time);
    }

    fn progress(&self) -> MutexGuard<'_, Progress> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Default for Monitor {
    fn default() -> Monitor {
        Monitor::new()
    }
}

impl fmt::Display for Monitor {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Progress { phase, nodes, time, hash_permille, length } = *self.progress();
        if let Some(plies) = length {
            write!(formatter, "found one in {plies}, ")?;
        }
        write!(formatter, "{phase}: {} s, {nodes} nodes, table {}%", time.as_secs(), hash_permille / 10)
    }
}
