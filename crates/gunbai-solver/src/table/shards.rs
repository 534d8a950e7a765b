//! The table of several threads: parts with a lock each, so that it still grows and cleans up in place.

use std::array;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::{Mutex, MutexGuard, PoisonError};

use super::slots::{Extent, Open, Slots, prefetch};
use crate::value::{Numbers, Question, Spot, Verdict};

const SHARDS: usize = 64;

/// On cache lines of its own.
#[repr(align(128))]
struct Shard(Mutex<Slots>);

pub(crate) struct Shards {
    shards: [Shard; SHARDS],
    /// Each shard's [`Extent`], apart from the locks because it seldom changes.
    extents: [[AtomicUsize; 2]; SHARDS],
    /// How many shards are making room now.
    pausing: AtomicUsize,
}

/// A slot is chosen by the key's high bits, so the low ones are free.
#[inline(always)]
fn shard_of(key: u64) -> usize {
    key as usize % SHARDS
}

impl Shards {
    pub(super) fn new(bytes: usize) -> Shards {
        Shards {
            shards: array::from_fn(|_| Shard(Mutex::new(Slots::new(bytes, SHARDS)))),
            extents: array::from_fn(|_| Default::default()),
            pausing: AtomicUsize::new(0),
        }
    }

    #[inline(always)]
    pub(super) fn prefetch(&self, key: u64) {
        let [address, slots] = &self.extents[shard_of(key)];
        Extent { address: address.load(Relaxed), slots: slots.load(Relaxed) }.prefetch(key);
        prefetch(std::ptr::from_ref(&self.shards[shard_of(key)]).addr());
    }

    #[inline(always)]
    pub(super) fn lock(&self, key: u64) -> MutexGuard<'_, Slots> {
        let Shard(shard) = &self.shards[shard_of(key)];
        shard.try_lock().unwrap_or_else(|_| self.wait_for(shard))
    }

    /// All shards fill at one pace, so a thread that waits for one to make room does that for others.
    #[cold]
    fn wait_for<'a>(&self, wanted: &'a Mutex<Slots>) -> MutexGuard<'a, Slots> {
        if self.pausing.load(Relaxed) > 0 {
            for (index, Shard(shard)) in self.shards.iter().enumerate() {
                if let Ok(mut slots) = shard.try_lock()
                    && slots.is_nearly_full()
                {
                    self.make_room(index, &mut slots);
                }
            }
        }
        wanted.lock().unwrap_or_else(PoisonError::into_inner)
    }

    #[inline(never)]
    pub(super) fn look_up(&self, spot: Spot, question: Question, estimate: Numbers) -> Result<Verdict, Open> {
        self.lock(spot.key).look_up(spot, question, estimate)
    }

    #[inline(never)]
    pub(super) fn add(&self, key: u64, hurried: bool, store: impl FnOnce(&mut Slots)) {
        let mut slots = self.lock(key);
        slots.hurried = hurried;
        store(&mut slots);
        if slots.is_full() {
            self.make_room(shard_of(key), &mut slots);
        }
    }

    #[cold]
    fn make_room(&self, index: usize, slots: &mut Slots) {
        self.pausing.fetch_add(1, Relaxed);
        slots.make_room();
        self.pausing.fetch_sub(1, Relaxed);
        self.extents[index][0].store(slots.extent().address, Relaxed);
        self.extents[index][1].store(slots.extent().slots, Relaxed);
    }
}
