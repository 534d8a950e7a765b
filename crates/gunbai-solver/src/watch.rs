//! Counts nodes, keeps the limits and reports progress.

use std::time::Duration;

use web_time::Instant;

use crate::{Options, Phase, Progress};

const NODES_BETWEEN_LOOKS: u64 = 256;
/// In a game whose nodes are slow, looks at the clock come sooner, to be about this far apart.
const MICROS_BETWEEN_LOOKS: u64 = 1000;
const FEWEST_NODES_BETWEEN_LOOKS: u64 = 8;
const TIME_BETWEEN_REPORTS: Duration = Duration::from_millis(100);

/// A limit was reached, or the caller asked to stop.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Halt;

pub(crate) struct Watch<'a> {
    pub nodes: u64,
    pub phase: Phase,
    pub length: Option<usize>,
    /// Whether the limits are nearly used up.
    pub late: bool,
    next_look: u64,
    /// Without a time limit the search must not depend on the clock, so until this node a look only asks whether to stop.
    next_reckoning: u64,
    started: Instant,
    last_report: Duration,
    time_limit: Option<Duration>,
    node_limit: Option<u64>,
    /// How much of the limits the present phase may reach, from 0 to 1.
    ceiling: f64,
    stopped: bool,
    stop: &'a dyn Fn() -> bool,
    progress: &'a mut dyn FnMut(&Progress),
}

impl<'a> Watch<'a> {
    pub fn new(
        options: &Options,
        stop: &'a dyn Fn() -> bool,
        progress: &'a mut dyn FnMut(&Progress),
    ) -> Watch<'a> {
        Watch {
            nodes: 0,
            phase: Phase::Proving,
            length: None,
            late: false,
            next_look: 0,
            next_reckoning: 0,
            started: Instant::now(),
            last_report: Duration::ZERO,
            time_limit: options.time,
            node_limit: options.nodes,
            ceiling: 1.0,
            stopped: false,
            stop,
            progress,
        }
    }

    pub fn elapsed(&self) -> Duration {
        self.started.elapsed()
    }

    /// How much of the tighter limit is used, from 0 to 1 and beyond.
    fn used(&self) -> f64 {
        let share = |used: f64, limit: f64| if used >= limit { f64::INFINITY } else { used / limit };
        let time = self.time_limit.map(|limit| share(self.elapsed().as_secs_f64(), limit.as_secs_f64()));
        let nodes = self.node_limit.map(|limit| share(self.nodes as f64, limit as f64));
        time.unwrap_or(0.0).max(nodes.unwrap_or(0.0))
    }

    /// Lets what follows use `share` of what is left of the limits, less the part `held_back` of that.
    /// Returns what to [release](Watch::release) to get that part too.
    pub fn allow(&mut self, share: f64, held_back: f64) -> f64 {
        let used = self.used().min(1.0);
        let allowed = (1.0 - used) * share;
        self.ceiling = used + allowed * (1.0 - held_back);
        allowed * held_back
    }

    pub fn release(&mut self, reserve: f64) {
        self.ceiling = (self.ceiling + reserve).min(1.0);
    }

    /// Counts a node.
    #[inline(always)]
    pub fn count(&mut self, hash_permille: impl FnOnce() -> u32) -> Result<(), Halt> {
        if self.nodes >= self.next_look {
            self.look(hash_permille())?;
        }
        self.nodes += 1;
        Ok(())
    }

    #[cold]
    fn look(&mut self, hash_permille: u32) -> Result<(), Halt> {
        self.stopped = self.stopped || (self.stop)();
        if self.time_limit.is_some() || self.nodes >= self.next_reckoning {
            let used = self.used();
            self.late = used > 0.75;
            if used >= self.ceiling {
                return Err(Halt);
            }
            self.next_reckoning = (self.nodes + NODES_BETWEEN_LOOKS).min(self.node_limit.unwrap_or(u64::MAX));
        }
        if self.stopped {
            return Err(Halt);
        }
        let time = self.elapsed();
        let pace = self.nodes.saturating_mul(MICROS_BETWEEN_LOOKS) / (time.as_micros() as u64).max(1);
        self.next_look = (self.nodes + pace.max(FEWEST_NODES_BETWEEN_LOOKS)).min(self.next_reckoning);
        if time >= self.last_report + TIME_BETWEEN_REPORTS {
            self.last_report = time;
            let (phase, nodes, length) = (self.phase, self.nodes, self.length);
            (self.progress)(&Progress { phase, nodes, time, hash_permille, length });
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use std::cell::Cell;

    use super::*;

    /// The nodes counted before a halt, under half of a limit of 2,000, when each takes `pause` and the caller stops at `stop_at`.
    fn counted(pause: Duration, stop_at: u64) -> u64 {
        let (options, nodes) =
            (Options { time: None, nodes: Some(2000), ..Options::default() }, Cell::new(0));
        let (stop, mut progress) = (|| nodes.get() >= stop_at, |_: &Progress| ());
        let mut watch = Watch::new(&options, &stop, &mut progress);
        watch.allow(0.5, 0.0);
        while watch.count(|| 0).is_ok() {
            nodes.set(watch.nodes);
            watch.started -= pause;
        }
        watch.nodes
    }

    #[test]
    fn slow_nodes_heed_a_stop_sooner_and_keep_the_same_node_limit() {
        let slow = Duration::from_millis(1);
        assert_eq!(counted(slow, 20), 24);
        assert_eq!([Duration::ZERO, slow].map(|pause| counted(pause, u64::MAX)), [1024; 2]);
    }
}
