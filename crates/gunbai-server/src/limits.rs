//! The server's own limits, which `docs/programmers/server.md` states.

use std::sync::Arc;
use std::time::{Duration, Instant};

use gunbai_app::{Code, Error, Load, Result, Visitor};
use tokio::sync::{OwnedSemaphorePermit, Semaphore};

pub const BODY_BYTES: usize = 1 << 20;
const RECORD_BYTES: usize = 64 << 20;
const BACKUP_BYTES: usize = 512 << 20;
/// What a link can hold, once it is unpacked.
const GUEST_RECORD_BYTES: usize = 256 << 10;
/// All the bodies that are in memory at once: the owner's, and the guests'.
const HELD_BYTES: [usize; 2] = [BACKUP_BYTES + 4 * RECORD_BYTES, 64 << 20];
pub const GAME_MESSAGE_BYTES: usize = 1 << 10;
pub const MESSAGES_A_SECOND: u32 = 50;
pub const MESSAGE_BURST: u32 = 200;
pub const OPEN_GAMES: usize = 1000;
const SEARCHES: usize = 8;
const ANALYSIS_SOCKETS: usize = 32;
const RECORD_JOBS: usize = 4;
const GUEST_JOBS: usize = 2;
const GUEST_WAIT: Duration = Duration::from_secs(10);
/// The longest wait for a request's head, or for more of its body.
pub const SLOWEST_REQUEST: Duration = Duration::from_secs(30);
pub const SLOWEST_BODY: Duration = Duration::from_secs(1800);

pub fn largest_body(load: Load, visitor: Visitor) -> usize {
    match (load, visitor) {
        (Load::File, Visitor::Guest) => GUEST_RECORD_BYTES,
        (Load::Tree | Load::File, Visitor::Owner) => RECORD_BYTES,
        (Load::Backup, Visitor::Owner) => BACKUP_BYTES,
        _ => BODY_BYTES,
    }
}

pub fn too_large(what: &str, limit: usize) -> Error {
    let (amount, unit) = if limit >= 1 << 20 { (limit >> 20, "MB") } else { (limit >> 10, "KB") };
    Code::TooLarge.because(format_args!("the {what} is larger than {amount} {unit}"))
}

/// What may be in use at once. Guests have their own share, so they never hold up the owner.
pub struct Allowances {
    pub searches: Quota,
    pub analysis_sockets: Quota,
    record_jobs: Quota,
    guest_jobs: Quota,
    held_bytes: [Arc<Semaphore>; 2],
}

impl Allowances {
    pub fn new() -> Allowances {
        Allowances {
            searches: Quota::new(SEARCHES, "searches"),
            analysis_sockets: Quota::new(ANALYSIS_SOCKETS, "analysis boards"),
            record_jobs: Quota::new(RECORD_JOBS, "imports and exports"),
            guest_jobs: Quota::new(GUEST_JOBS, "requests of guests"),
            held_bytes: HELD_BYTES.map(|bytes| Arc::new(Semaphore::new(bytes))),
        }
    }

    /// The memory for bodies, one permit a byte.
    pub fn held_bytes(&self, visitor: Visitor) -> &Arc<Semaphore> {
        &self.held_bytes[usize::from(visitor == Visitor::Guest)]
    }

    /// The place that work of this kind needs, if any. It is asked for once the request has come whole.
    pub async fn place(&self, load: Load, visitor: Visitor) -> Result<Option<OwnedSemaphorePermit>> {
        match (load, visitor) {
            (Load::Lookup, _) | (Load::Board | Load::NewTable, Visitor::Owner) => Ok(None),
            (_, Visitor::Guest) => self.guest_jobs.wait(GUEST_WAIT).await.map(Some),
            (Load::Search, _) => self.searches.take().map(Some),
            (Load::Tree | Load::File | Load::Backup, _) => self.record_jobs.take().map(Some),
        }
    }
}

/// How many jobs of one kind may run at once.
pub struct Quota {
    free: Arc<Semaphore>,
    size: usize,
    jobs: &'static str,
}

impl Quota {
    fn new(size: usize, jobs: &'static str) -> Quota {
        Quota { free: Arc::new(Semaphore::new(size)), size, jobs }
    }

    /// A place for one more job, held until it is dropped.
    pub fn take(&self) -> Result<OwnedSemaphorePermit> {
        self.free.clone().try_acquire_owned().map_err(|_| self.busy())
    }

    async fn wait(&self, patience: Duration) -> Result<OwnedSemaphorePermit> {
        let place = tokio::time::timeout(patience, self.free.clone().acquire_owned()).await;
        place.ok().and_then(Result::ok).ok_or_else(|| self.busy())
    }

    fn busy(&self) -> Error {
        Code::Busy.because(format_args!("{} {} are running, which is the limit", self.size, self.jobs))
    }
}

/// The pace of the messages on one socket: a bucket that each message fills and time drains.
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
