//! The limits that `docs/server.md` states.

use std::sync::Arc;
use std::time::{Duration, Instant};

use tokio::sync::{OwnedSemaphorePermit, Semaphore};

use crate::error::{Code, Error, Result};

pub const RECORD_BYTES: usize = 64 << 20;
pub const BODY_BYTES: usize = 1 << 20;
pub const TREE_NODES: usize = 200_000;
pub const GAME_MESSAGE_BYTES: usize = 1 << 10;
pub const MESSAGES_A_SECOND: u32 = 50;
pub const MESSAGE_BURST: u32 = 200;
pub const OPEN_GAMES: usize = 1000;
pub const LINES_A_SEAT: usize = 8;
pub const SPECTATORS: usize = 64;
pub const SEARCHES: usize = 8;
pub const ANALYSIS_LINES: usize = 32;
pub const RECORD_JOBS: usize = 4;
pub const NAME_CHARACTERS: usize = 60;
pub const SLOWEST_REQUEST: Duration = Duration::from_secs(30);
pub const LONGEST_SEARCH: Duration = Duration::from_secs(600);
pub const LONGEST_CLOCK: Duration = Duration::from_secs(100 * 3600);

pub fn too_large(what: &str, limit: usize) -> Error {
    let (amount, unit) = if limit >= 1 << 20 { (limit >> 20, "MB") } else { (limit >> 10, "KB") };
    Code::TooLarge.because(format_args!("the {what} is larger than {amount} {unit}"))
}

/// How many jobs of one kind may run at once.
#[derive(Clone)]
pub struct Quota {
    free: Arc<Semaphore>,
    size: usize,
    jobs: &'static str,
}

impl Quota {
    pub fn new(size: usize, jobs: &'static str) -> Quota {
        Quota { free: Arc::new(Semaphore::new(size)), size, jobs }
    }

    /// A place for one more job, held until it is dropped.
    pub fn take(&self) -> Result<OwnedSemaphorePermit> {
        self.free.clone().try_acquire_owned().map_err(|_| {
            Code::Busy.because(format_args!("{} {} are running, which is the limit", self.size, self.jobs))
        })
    }
}

/// The pace of the messages on one line: a bucket that each message fills and time drains.
pub struct Pace {
    empty_at: Instant,
}

impl Pace {
    pub fn new(now: Instant) -> Pace {
        Pace { empty_at: now }
    }

    pub fn admit(&mut self, now: Instant) -> Result<()> {
        let cost = Duration::from_secs(1) / MESSAGES_A_SECOND;
        self.empty_at = self.empty_at.max(now) + cost;
        if self.empty_at - now > cost * MESSAGE_BURST {
            return Err(
                Code::TooFast.because(format_args!("more than {MESSAGES_A_SECOND} messages a second"))
            );
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_stated_pace_lasts_for_ever_and_a_burst_is_bounded() {
        let mut now = Instant::now();
        let mut pace = Pace::new(now);
        for _ in 0..10_000 {
            pace.admit(now).unwrap();
            now += Duration::from_millis(20);
        }
        now += Duration::from_secs(3600);
        assert_eq!((0..1000).take_while(|_| pace.admit(now).is_ok()).count(), 200);
    }
}
