//! The table of one thread, which grows and cleans up in place.

use super::entry::{Entry, Sieve, State};
use super::pages::ask_for_large_pages;
use super::slots::{Slots, is_crowded, permille};

const FIRST_SLOTS: usize = 1 << 11;
/// Up to this size the table grows by copying. Then it reserves its whole allowance.
const COPIED_SLOTS: usize = FIRST_SLOTS * 64;

pub(crate) struct OwnTable {
    entries: Vec<Entry>,
    used: usize,
    most_slots: usize,
}

impl Slots for OwnTable {
    #[inline(always)]
    fn count(&self) -> usize {
        self.entries.len()
    }

    #[inline(always)]
    fn address(&self) -> usize {
        self.entries.as_ptr().addr()
    }

    #[inline(always)]
    fn get(&self, index: usize) -> Entry {
        self.entries[index]
    }

    #[inline(always)]
    fn set(&mut self, index: usize, entry: Entry) {
        self.entries[index] = entry;
    }

    #[inline(always)]
    fn count_in(&mut self, was_empty: bool) {
        self.used += usize::from(was_empty);
    }
}

impl OwnTable {
    /// A table that may grow to `bytes`.
    pub(super) fn new(bytes: usize) -> OwnTable {
        // Rehashing needs a bit for each slot.
        let most_slots = ((bytes - bytes / 256) / size_of::<Entry>()).max(FIRST_SLOTS);
        OwnTable { entries: vec![Entry::EMPTY; FIRST_SLOTS], used: 0, most_slots }
    }

    pub(super) fn permille(&self) -> u32 {
        permille(self.used, self.most_slots)
    }

    #[inline(always)]
    pub(super) fn keep_room(&mut self, hurried: bool) {
        if is_crowded(self.used, self.count(), self.count() < self.most_slots && !hurried) {
            self.make_room();
        }
    }

    #[cold]
    fn make_room(&mut self) {
        let slots = self.entries.len();
        let wanted = slots * if slots < 16 * COPIED_SLOTS { 4 } else { 2 };
        // A system that refuses the allowance sets a lower one.
        while wanted > COPIED_SLOTS && self.entries.try_reserve_exact(self.most_slots - slots).is_err() {
            self.most_slots = (self.most_slots / 2).max(slots);
        }
        if slots < self.most_slots {
            if wanted > COPIED_SLOTS {
                ask_for_large_pages(self.entries.spare_capacity_mut());
            }
            self.entries.resize(wanted.min(self.most_slots), Entry::EMPTY);
        } else {
            self.vacate_cheaper_half();
        }
        self.rehash(slots);
    }

    fn vacate_cheaper_half(&mut self) {
        let mut sieve = Sieve::new(self.entries.iter().copied(), self.used / 2);
        for entry in self.entries.iter_mut().filter(|entry| entry.is_live() && !sieve.keeps(entry)) {
            entry.state = State::Vacated;
        }
    }

    /// Moves every entry of the first `old_slots` to where a scan now finds it, without a second table.
    fn rehash(&mut self, old_slots: usize) {
        let mut placed = vec![0u64; self.entries.len().div_ceil(64)];
        let is_placed = |placed: &[u64], index: usize| placed[index / 64] >> (index % 64) & 1 == 1;
        self.used = 0;
        for start in (0..old_slots).rev() {
            if is_placed(&placed, start) {
                continue;
            }
            let mut moving = std::mem::replace(&mut self.entries[start], Entry::EMPTY);
            while moving.is_live() {
                let mut index = self.home(moving.key);
                while is_placed(&placed, index) {
                    index = self.next(index);
                }
                placed[index / 64] |= 1 << (index % 64);
                self.used += 1;
                moving = std::mem::replace(&mut self.entries[index], moving);
            }
        }
    }
}
