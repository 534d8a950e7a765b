//! The transposition table, shared by all threads without a lock.
//!
//! An entry is two words. The first holds the key mixed with the second, so an entry that two
//! threads tore fails the key check like any other stranger.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use gunbai_core::memory::{CacheLine, Memory, prefetch};

use crate::value::{is_by_repetition, shifted};

/// What a stored value says of the true one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Bound {
    None,
    Upper,
    Lower,
    Exact,
}

impl Bound {
    #[inline(always)]
    pub fn has(self, side: Bound) -> bool {
        self as u8 & side as u8 != 0
    }
}

/// What is known of one position.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Entry {
    /// The best move's bits, or 0.
    pub move_bits: u32,
    pub value: i32,
    pub evaluation: i32,
    pub depth: i32,
    pub bound: Bound,
    /// Whether the position has been on a principal variation.
    pub was_pv: bool,
}

impl Entry {
    /// Whether the stored value tells on which side of `threshold` the true one lies.
    #[inline(always)]
    pub fn settles(&self, threshold: i32) -> bool {
        self.bound.has(if self.value >= threshold { Bound::Lower } else { Bound::Upper })
    }
}

/// The head is the checked key (48 bits), depth (8), age (5), `was_pv` (1) and bound (2).
/// The body is the move (32), value (16) and evaluation (16).
type Slot = [AtomicU64; 2];

/// The slots of one bucket.
#[inline(always)]
fn slots(line: &CacheLine) -> &[Slot] {
    line.0.as_chunks().0
}

const AGES: u64 = 32;
const LINES_PER_MB: usize = (1 << 20) / size_of::<CacheLine>();

/// The bucket is chosen by a key's high bits, so the check uses the low ones.
#[inline(always)]
fn check(key: u64, body: u64) -> u64 {
    (key ^ body ^ body >> 16) << 16
}

pub struct TranspositionTable {
    memory: Memory,
    age: u64,
}

impl TranspositionTable {
    /// A table of `megabytes`, or of the largest half, quarter and so on that the system grants with room to spare.
    pub fn new(megabytes: usize) -> TranspositionTable {
        /// What the rest of a search may need.
        const SPARE_MB: usize = 32;
        let zeroed = |megabytes: usize| Memory::zeroed(megabytes.saturating_mul(LINES_PER_MB));
        let roomy =
            |megabytes| zeroed(megabytes).filter(|_| megabytes <= SPARE_MB || zeroed(SPARE_MB).is_some());
        let mut sizes = std::iter::successors(Some(megabytes.max(1)), |&size| (size > 1).then_some(size / 2));
        let memory = sizes.find_map(roomy).or_else(|| Memory::zeroed(1));
        TranspositionTable { memory: memory.expect("the system grants one page of memory"), age: 0 }
    }

    pub fn clear(&mut self) {
        self.memory.clear();
        self.age = 0;
    }

    pub fn megabytes(&self) -> usize {
        self.memory.lines().len() / LINES_PER_MB
    }

    /// Makes all that is stored one search older.
    pub fn grow_older(&mut self) {
        self.age = (self.age + 1) % AGES;
    }

    #[inline(always)]
    fn bucket(&self, key: u64) -> &[Slot] {
        let lines = self.memory.lines();
        slots(&lines[((u128::from(key) * lines.len() as u128) >> 64) as usize])
    }

    #[inline(always)]
    pub fn prefetch(&self, key: u64) {
        prefetch(self.bucket(key).as_ptr().addr());
    }

    /// What is stored for `key`, with forced results counted from the root, `ply` above.
    #[inline(always)]
    pub fn probe(&self, key: u64, ply: usize) -> Option<Entry> {
        for slot in self.bucket(key) {
            let (head, body) = (slot[0].load(Relaxed), slot[1].load(Relaxed));
            if head & !0xFFFF == check(key, body) {
                return Some(Entry {
                    move_bits: (body >> 32) as u32,
                    value: shifted(i32::from((body >> 16) as i16), -(ply as i32)),
                    evaluation: i32::from(body as i16),
                    depth: i32::from((head >> 8) as u8),
                    bound: [Bound::None, Bound::Upper, Bound::Lower, Bound::Exact][head as usize & 3],
                    was_pv: head & 4 != 0,
                });
            }
        }
        None
    }

    /// Stores `entry` in place of the same position, or else of the shallowest and oldest one.
    #[inline(always)]
    pub fn store(&self, key: u64, ply: usize, mut entry: Entry) {
        // Such a value depends on the way here, and the next search may come another way.
        if is_by_repetition(entry.value) {
            entry.bound = Bound::None;
        }
        let bucket = self.bucket(key);
        let (mut target, mut least_worth) = (&bucket[0], i32::MAX);
        for slot in bucket {
            let (head, body) = (slot[0].load(Relaxed), slot[1].load(Relaxed));
            let (depth, age) = (i32::from((head >> 8) as u8), self.age_of(head));
            if head & !0xFFFF == check(key, body) {
                if entry.bound != Bound::Exact
                    && age == 0
                    && entry.depth + 4 + 2 * i32::from(entry.was_pv) <= depth
                {
                    return;
                }
                if entry.move_bits == 0 {
                    entry.move_bits = (body >> 32) as u32;
                }
                target = slot;
                break;
            }
            let worth = if head == 0 { i32::MIN } else { depth - 4 * age };
            if worth < least_worth {
                (target, least_worth) = (slot, worth);
            }
        }
        let value = shifted(entry.value, ply as i32);
        let body = u64::from(entry.move_bits) << 32
            | u64::from(value as u16) << 16
            | u64::from(entry.evaluation as u16);
        let flags = self.age << 3 | u64::from(entry.was_pv) << 2 | entry.bound as u64;
        target[0].store(check(key, body) | (entry.depth.clamp(0, 255) as u64) << 8 | flags, Relaxed);
        target[1].store(body, Relaxed);
    }

    /// The share of entries, in thousandths, that this search wrote.
    pub fn permille_full(&self) -> u32 {
        let heads = self.memory.lines().iter().take(250).flat_map(slots).map(|[head, _]| head.load(Relaxed));
        heads.filter(|&head| head != 0 && self.age_of(head) == 0).count() as u32
    }

    #[inline(always)]
    fn age_of(&self, head: u64) -> i32 {
        (self.age.wrapping_sub(head >> 3) % AGES) as i32
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::value::loss_in;

    const KEY: u64 = 0x1234_5678_9ABC_DEF1;
    const ENTRY: Entry = Entry {
        move_bits: 0xDEAD_BEEF,
        value: -321,
        evaluation: -45,
        depth: 7,
        bound: Bound::Lower,
        was_pv: true,
    };

    #[test]
    fn an_entry_comes_back_for_its_key_alone() {
        let table = TranspositionTable::new(1);
        table.store(KEY, 3, ENTRY);
        assert_eq!(table.probe(KEY, 9), Some(ENTRY));
        assert_eq!(table.probe(KEY ^ 2, 3), None);
    }

    #[test]
    fn a_mate_keeps_its_distance_from_the_position() {
        let table = TranspositionTable::new(1);
        table.store(KEY, 3, Entry { value: loss_in(7), ..ENTRY });
        assert_eq!(table.probe(KEY, 5).map(|entry| entry.value), Some(loss_in(9)));
    }

    #[test]
    fn a_torn_entry_is_not_found() {
        let table = TranspositionTable::new(1);
        table.store(KEY, 0, ENTRY);
        table.bucket(KEY)[0][1].fetch_xor(1 << 60, Relaxed);
        assert_eq!(table.probe(KEY, 0), None);
    }
}
