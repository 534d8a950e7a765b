//! The table of several threads. It takes no locks, whose cache lines would travel between cores at every look-up.
//!
//! Two threads may write one slot at once, and a part may be written to while it is copied. That loses an entry
//! now and then, which costs its search again. It never gives a wrong one.

use std::alloc::{Layout, handle_alloc_error};
use std::sync::atomic::{AtomicU64, AtomicUsize, Ordering::Relaxed};
use std::sync::{Arc, OnceLock};

use gunbai_core::memory::{CacheLine, Memory};

use super::entry::{Entry, Sieve, State};
use super::slots::{Slots, is_crowded, permille};
use crate::hand::Hand;
use crate::value::{Counting, Numbers, Plies};

/// A part makes room by copying, so with many of them little memory is held twice. With few, they soon fill
/// large pages.
const PARTS_FOR_A_THREAD: usize = 8;
const MOST_PARTS: usize = 256;
const PAGE_SLOTS: usize = 4096 / size_of::<Entry>();
const FIRST_SLOTS: usize = 1 << 10;
/// Up to this size a part grows fourfold, and then twofold.
const SMALL_SLOTS: usize = 1 << 16;

/// The first word is the key with a hash of the others in it, so a torn entry has a key that no board has.
struct Slot<'a>(&'a [AtomicU64; 4]);

#[inline(always)]
fn seal(hand: u64, numbers: u64, rest: u64) -> u64 {
    let fold = |word: u64, factor: u64| {
        let product = u128::from(word) * u128::from(factor);
        product as u64 ^ (product >> 64) as u64
    };
    fold(hand, 0x9e37_79b9_7f4a_7c15)
        ^ fold(numbers, 0xbf58_476d_1ce4_e5b9)
        ^ fold(rest, 0x94d0_49bb_1331_11eb)
}

impl Slot<'_> {
    #[inline(always)]
    fn load(&self) -> Entry {
        const STATES: [State; 6] =
            [State::Empty, State::Vacated, State::Open, State::Cyclic, State::Mate, State::Escape];
        const COUNTINGS: [Option<Counting>; 3] = [None, Some(Counting::Plain), Some(Counting::Book)];
        let word = |index: usize| self.0[index].load(Relaxed);
        let rest = word(3);
        if rest as u8 == State::Empty as u8 {
            return Entry::EMPTY;
        }
        let (sealed, hand, numbers) = (word(0), word(1), word(2));
        Entry {
            key: sealed ^ seal(hand, numbers, rest),
            hand: Hand(hand.to_le_bytes()),
            numbers: Numbers { proof: numbers as u32, disproof: (numbers >> 32) as u32 },
            plies: (rest >> 16) as Plies,
            depth: (rest >> 32) as u16,
            work: (rest >> 48) as u16,
            state: STATES[usize::from(rest as u8).min(STATES.len() - 1)],
            only: COUNTINGS[usize::from((rest >> 8) as u8).min(COUNTINGS.len() - 1)],
        }
    }

    #[inline(always)]
    fn store(&self, entry: Entry) {
        let numbers = u64::from(entry.numbers.proof) | u64::from(entry.numbers.disproof) << 32;
        let only = entry.only.map_or(0, |counting| if counting == Counting::Plain { 1 } else { 2 });
        let rest = entry.state as u64
            | only << 8
            | u64::from(entry.plies.cast_unsigned()) << 16
            | u64::from(entry.depth) << 32
            | u64::from(entry.work) << 48;
        let words = [entry.key ^ seal(entry.hand.bits(), numbers, rest), entry.hand.bits(), numbers, rest];
        self.0.iter().zip(words).for_each(|(place, word)| place.store(word, Relaxed));
    }
}

/// On cache lines of its own.
#[repr(align(128))]
struct Tally(AtomicUsize);

struct Part {
    memory: Memory,
    most_slots: usize,
    /// The roomier copy to which threads move on.
    successor: OnceLock<Arc<Part>>,
    used: Tally,
}

/// A thread's hold on a part.
struct Share {
    part: Arc<Part>,
    /// The slots that this thread has taken and has yet to add to the part's tally.
    unreported: usize,
}

/// A part's slots, for the time of one scan.
pub(super) struct Row<'a> {
    lines: &'a [CacheLine],
    /// How many empty slots it has filled.
    taken: usize,
}

impl Row<'_> {
    #[inline(always)]
    fn slot(&self, index: usize) -> Slot<'_> {
        Slot(&self.lines[index / 2].0.as_chunks().0[index % 2])
    }
}

impl Slots for Row<'_> {
    #[inline(always)]
    fn count(&self) -> usize {
        self.lines.len() * 2
    }

    #[inline(always)]
    fn address(&self) -> usize {
        self.lines.as_ptr().addr()
    }

    #[inline(always)]
    fn get(&self, index: usize) -> Entry {
        self.slot(index).load()
    }

    #[inline(always)]
    fn set(&mut self, index: usize, entry: Entry) {
        self.slot(index).store(entry);
    }

    #[inline(always)]
    fn count_in(&mut self, was_empty: bool) {
        self.taken += usize::from(was_empty);
    }
}

impl Part {
    /// An empty part of `count` slots. A system that refuses them sets a lower allowance.
    fn new(mut count: usize, mut most_slots: usize, least: usize) -> Part {
        let memory = loop {
            match Memory::zeroed(count / 2) {
                Some(memory) => break memory,
                None if count == least => handle_alloc_error(Layout::new::<[Entry; FIRST_SLOTS]>()),
                None => count = (count / 4 * 2).max(least),
            }
            most_slots = count;
        };
        Part { memory, most_slots, successor: OnceLock::new(), used: Tally(AtomicUsize::new(0)) }
    }

    #[inline(always)]
    fn row(&self) -> Row<'_> {
        Row { lines: self.memory.lines(), taken: 0 }
    }

    /// A larger part with all entries, or if there can be none, one with the costlier half.
    fn roomier_copy(&self, least: usize) -> Part {
        let (old, count) = (self.row(), self.row().count());
        let wanted = (count * if count < SMALL_SLOTS { 4 } else { 2 }).min(self.most_slots);
        let copy = Part::new(wanted, self.most_slots, least);
        let mut new = copy.row();
        // Were a fresh page first read, the system would have to map it twice, and to stop the other threads.
        (0..new.count()).step_by(PAGE_SLOTS).for_each(|index| new.set(index, Entry::EMPTY));
        let entries = || (0..count).map(|index| old.get(index)).filter(Entry::is_live);
        let mut sieve = (new.count() <= count).then(|| Sieve::new(entries(), new.count() / 3));
        let kept = entries().filter(|entry| sieve.as_mut().is_none_or(|sieve| sieve.keeps(entry)));
        for entry in kept.take(new.count() * 2 / 3) {
            let mut index = new.home(entry.key);
            while new.get(index).state != State::Empty {
                index = new.next(index);
            }
            new.set(index, entry);
            new.count_in(true);
        }
        copy.used.0.store(new.taken, Relaxed);
        copy
    }
}

impl Share {
    #[inline(always)]
    fn move_on(&mut self) {
        while let Some(successor) = self.part.successor.get() {
            (self.part, self.unreported) = (Arc::clone(successor), 0);
        }
    }

    /// Returns how many of the part's slots are known to be used.
    fn report(&mut self) -> usize {
        let taken = std::mem::take(&mut self.unreported);
        self.part.used.0.fetch_add(taken, Relaxed) + taken
    }
}

impl Clone for Share {
    fn clone(&self) -> Share {
        Share { part: Arc::clone(&self.part), unreported: 0 }
    }
}

impl Drop for Share {
    fn drop(&mut self) {
        self.report();
    }
}

/// A thread's handle on the table. A clone is another's.
#[derive(Clone)]
pub(crate) struct SharedTable {
    shares: Box<[Share]>,
    /// The size of a new part. No thread keeps more than one slot in so many unreported.
    least: usize,
}

impl SharedTable {
    /// A table that may grow to `bytes`, copies included.
    pub(super) fn new(bytes: usize, threads: usize) -> SharedTable {
        // So all threads together overfill a part by at most an eighth, and a scan finds an empty slot.
        let least = FIRST_SLOTS.max(8 * threads);
        let parts = (PARTS_FOR_A_THREAD * threads).next_power_of_two().min(MOST_PARTS);
        let most_slots = (bytes / (parts + threads) / size_of::<Entry>() / 2 * 2).max(least);
        let share = |_| Share { part: Arc::new(Part::new(least, most_slots, least)), unreported: 0 };
        SharedTable { shares: (0..parts).map(share).collect(), least }
    }

    pub(super) fn permille(&self) -> u32 {
        let part = &self.shares[0].part;
        permille(part.used.0.load(Relaxed), part.most_slots)
    }

    /// A slot is chosen by the key's high bits, so the low ones are free.
    #[inline(always)]
    fn part_of(&self, key: u64) -> usize {
        key as usize & (self.shares.len() - 1)
    }

    #[inline(always)]
    pub(super) fn row(&self, key: u64) -> Row<'_> {
        self.shares[self.part_of(key)].part.row()
    }

    /// Lets `store` add one entry for the board `key`.
    #[inline(always)]
    pub(super) fn add(&mut self, key: u64, hurried: bool, store: impl FnOnce(&mut Row)) {
        let (part, least) = (self.part_of(key), self.least);
        let share = &mut self.shares[part];
        share.move_on();
        let mut row = share.part.row();
        store(&mut row);
        let count = row.count();
        share.unreported += row.taken;
        if share.unreported * least >= count
            && is_crowded(share.report(), count, count < share.part.most_slots && !hurried)
        {
            // If another thread is making it, this one waits.
            share.part.successor.get_or_init(|| Arc::new(share.part.roomier_copy(least)));
            self.catch_up();
        }
    }

    /// Moves on to the newest parts, which frees the old.
    #[cold]
    pub(super) fn catch_up(&mut self) {
        self.shares.iter_mut().for_each(Share::move_on);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_entry_reads_back_and_a_mixture_of_two_is_of_no_board() {
        let numbers = Numbers { proof: 3, disproof: u32::MAX };
        let (only, state) = (Some(Counting::Book), State::Escape);
        let one =
            Entry { key: 7, hand: Hand::ANY, numbers, plies: -1, depth: 9, work: u16::MAX, state, only };
        let other = Entry { key: 7, state: State::Mate, only: Some(Counting::Plain), ..Entry::EMPTY };
        let slots = [one, other].map(|entry| {
            let words = Default::default();
            Slot(&words).store(entry);
            assert_eq!(format!("{:?}", Slot(&words).load()), format!("{entry:?}"));
            words
        });
        for mixture in 1..15 {
            let words = [0, 1, 2, 3].map(|word| slots[mixture >> word & 1][word].load(Relaxed).into());
            assert_ne!(Slot(&words).load().key, 7);
        }
    }
}
