//! The entries of the table: open addressing by board, so that one scan meets every hand of a board.

use crate::hand::Hand;
use crate::value::{Counting, ENDLESS, Numbers, Plies, Question, Reliance, Spot, Verdict};

const FIRST_SLOTS: usize = 1 << 11;
/// Up to so many times its first size the table grows by copying. Then it reserves its whole allowance
/// and grows in place.
const GROWTH_BY_COPYING: usize = 64;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum State {
    Empty,
    /// Made redundant by a verdict; a scan goes on past it.
    Vacated,
    Open,
    /// Open, but disproved on some path by repetition.
    Cyclic,
    Mate,
    Escape,
}

#[derive(Clone, Copy, Debug)]
struct Entry {
    key: u64,
    hand: Hand,
    numbers: Numbers,
    /// A verdict's length, or the bound of the open question.
    plies: Plies,
    /// The least depth at which the open question was met.
    depth: u16,
    /// The nodes spent below it, which decide what a clean-up keeps.
    work: u16,
    state: State,
    only: Option<Counting>,
}

const _: () = assert!(size_of::<Entry>() == 32);

impl Entry {
    const EMPTY: Entry = Entry {
        key: 0,
        hand: Hand::EMPTY,
        numbers: Numbers { proof: 0, disproof: 0 },
        plies: 0,
        depth: 0,
        work: 0,
        state: State::Empty,
        only: None,
    };

    #[inline(always)]
    fn verdict(&self) -> Verdict {
        let mate = self.state == State::Mate;
        Verdict { mate, hand: self.hand, plies: self.plies, only: self.only, reliance: Reliance::NONE }
    }

    #[inline(always)]
    fn holds_for(&self, counting: Counting) -> bool {
        self.only.is_none_or(|only| only == counting)
    }

    #[inline(always)]
    fn asks(&self, question: Question) -> bool {
        self.plies == question.bound && self.only == Some(question.counting)
    }

    /// Whether `verdict`, on the same board, says all that this entry does.
    #[inline(always)]
    fn follows_from(&self, verdict: &Verdict) -> bool {
        (verdict.only.is_none() || verdict.only == self.only)
            && if verdict.mate {
                self.state != State::Escape && self.hand.covers(verdict.hand) && self.plies >= verdict.plies
            } else {
                self.state != State::Mate && verdict.hand.covers(self.hand) && self.plies <= verdict.plies
            }
    }

    /// How much it would hurt to lose the entry, on a scale of powers of two.
    fn worth(&self) -> usize {
        let bonus = if self.state == State::Mate { 2 } else { 0 };
        (u16::BITS - self.work.leading_zeros()) as usize + bonus
    }
}

/// What the table knows of a question that is still open.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Open {
    pub numbers: Numbers,
    /// The least depth at which it was searched, if it was.
    pub depth: Option<u16>,
    pub cyclic: bool,
}

#[inline(always)]
fn home(key: u64, slots: usize) -> usize {
    ((u128::from(key) * slots as u128) >> 64) as usize
}

/// Where the entries lie in memory. It serves only hints, so it may be out of date.
#[derive(Clone, Copy)]
pub(super) struct Extent {
    pub address: usize,
    pub slots: usize,
}

impl Extent {
    /// Starts to load the entries of a board.
    #[inline(always)]
    pub fn prefetch(self, key: u64) {
        let first = self.address.wrapping_add(home(key, self.slots) * size_of::<Entry>());
        prefetch(first);
        prefetch(first.wrapping_add(2 * size_of::<Entry>()));
    }
}

#[inline(always)]
#[allow(unsafe_code)]
pub(super) fn prefetch(address: usize) {
    #[cfg(target_arch = "x86_64")]
    // SAFETY: a prefetch is a hint that reads nothing, and every x86-64 processor has it.
    unsafe {
        use std::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
        _mm_prefetch::<_MM_HINT_T0>(std::ptr::without_provenance(address));
    }
    #[cfg(not(target_arch = "x86_64"))]
    let _ = address;
}

/// Large pages save a page walk at nearly every look-up. The table works without them.
#[allow(unsafe_code)]
fn ask_for_large_pages<T>(memory: &mut [T]) {
    #[cfg(target_os = "linux")]
    {
        const LARGE_PAGE: usize = 2 << 20;
        let start = memory.as_mut_ptr().cast::<u8>();
        let skipped = start.align_offset(LARGE_PAGE);
        let bytes = size_of_val(memory).saturating_sub(skipped) / LARGE_PAGE * LARGE_PAGE;
        // SAFETY: the range lies within `memory` or is empty, and this advice changes no content.
        unsafe { libc::madvise(start.wrapping_add(skipped).cast(), bytes, libc::MADV_HUGEPAGE) };
    }
    #[cfg(not(target_os = "linux"))]
    let _ = memory;
}

pub(crate) struct Slots {
    entries: Vec<Entry>,
    used: usize,
    most_slots: usize,
    copied_slots: usize,
    /// Whether so little time is left that a pause to grow would not pay.
    pub hurried: bool,
}

impl Slots {
    /// One of the `parts` of a table that may grow to `bytes`.
    pub fn new(bytes: usize, parts: usize) -> Slots {
        let first_slots = (FIRST_SLOTS / parts).max(64);
        // Rehashing needs a bit for each slot.
        let most_slots = ((bytes - bytes / 256) / parts / size_of::<Entry>()).max(first_slots);
        let copied_slots = first_slots * GROWTH_BY_COPYING;
        Slots { entries: vec![Entry::EMPTY; first_slots], used: 0, most_slots, copied_slots, hurried: false }
    }

    /// How near the table is to its next clean-up, in thousandths.
    pub fn permille(&self) -> u32 {
        (self.used as u64 * 1500 / self.most_slots as u64).min(1000) as u32
    }

    #[inline(always)]
    fn home(&self, key: u64) -> usize {
        home(key, self.entries.len())
    }

    #[inline(always)]
    fn next(&self, index: usize) -> usize {
        if index + 1 == self.entries.len() { 0 } else { index + 1 }
    }

    #[inline(always)]
    pub(super) fn extent(&self) -> Extent {
        Extent { address: self.entries.as_ptr().addr(), slots: self.entries.len() }
    }

    #[inline(always)]
    fn board(&self, key: u64) -> impl Iterator<Item = &Entry> {
        let mut index = self.home(key);
        std::iter::from_fn(move || {
            let entry = &self.entries[index];
            index = self.next(index);
            (entry.state != State::Empty).then_some(entry)
        })
        .filter(move |entry| entry.key == key)
    }

    /// The answer to `question`, or else the best numbers, starting from `estimate`.
    #[inline(always)]
    pub fn look_up(&self, spot: Spot, question: Question, estimate: Numbers) -> Result<Verdict, Open> {
        let mut open = Open { numbers: estimate, depth: None, cyclic: false };
        let mut floor = Numbers::default();
        let (mut mates_later, mut escaped_so_far) = (false, false);
        for entry in self.board(spot.key) {
            match entry.state {
                State::Mate if spot.hand.covers(entry.hand) => {
                    if entry.plies <= question.bound && entry.holds_for(question.counting) {
                        return Ok(entry.verdict());
                    }
                    mates_later = true;
                }
                State::Escape if entry.hand.covers(spot.hand) => {
                    if entry.plies >= question.bound && entry.holds_for(question.counting) {
                        return Ok(entry.verdict());
                    }
                    escaped_so_far = true;
                }
                State::Open | State::Cyclic if entry.asks(question) => {
                    if entry.hand == spot.hand {
                        let cyclic = entry.state == State::Cyclic;
                        open = Open { numbers: entry.numbers, depth: Some(entry.depth), cyclic };
                    } else if entry.hand.covers(spot.hand) {
                        floor.proof = floor.proof.max(entry.numbers.proof);
                    } else if spot.hand.covers(entry.hand) {
                        floor.disproof = floor.disproof.max(entry.numbers.disproof);
                    }
                }
                _ => {}
            }
        }
        if open.depth.is_none() && question.bound != ENDLESS {
            // What another bound showed is a good guess for this one.
            if mates_later {
                open.numbers = Numbers { proof: 1, disproof: open.numbers.disproof * 2 };
            } else if escaped_so_far {
                open.numbers = Numbers { proof: open.numbers.proof * 2, disproof: 1 };
            }
        }
        // A richer hand is no harder to mate with, and a poorer one no harder to escape.
        open.numbers.proof = open.numbers.proof.max(floor.proof);
        open.numbers.disproof = open.numbers.disproof.max(floor.disproof);
        Err(open)
    }

    /// The length of the shortest mate that is known.
    pub fn shortest_mate(&self, spot: Spot, counting: Counting) -> Option<Plies> {
        self.board(spot.key)
            .filter(|entry| {
                entry.state == State::Mate && spot.hand.covers(entry.hand) && entry.holds_for(counting)
            })
            .map(|entry| entry.plies)
            .min()
    }

    /// Records the progress of `work` more nodes on an open question.
    pub fn store_open(&mut self, spot: Spot, question: Question, open: Open, work: u64) {
        let mut new = Entry {
            key: spot.key,
            hand: spot.hand,
            numbers: open.numbers,
            plies: question.bound,
            depth: open.depth.unwrap_or(u16::MAX),
            work: u16::try_from(work).unwrap_or(u16::MAX),
            state: if open.cyclic { State::Cyclic } else { State::Open },
            only: Some(question.counting),
        };
        let (mut index, mut vacancy) = (self.home(spot.key), None);
        loop {
            let old = &mut self.entries[index];
            match old.state {
                State::Empty => break,
                State::Vacated => vacancy = vacancy.or(Some(index)),
                State::Open | State::Cyclic
                    if old.key == spot.key && old.hand == spot.hand && old.asks(question) =>
                {
                    new.depth = new.depth.min(old.depth);
                    new.work = new.work.saturating_add(old.work);
                    new.state = if old.state == State::Cyclic { old.state } else { new.state };
                    *old = new;
                    return;
                }
                _ => {}
            }
            index = self.next(index);
        }
        self.fill(vacancy.unwrap_or(index), new);
    }

    /// Records a verdict that relies on no repetition, in place of all that follows from it.
    pub fn store_verdict(&mut self, key: u64, verdict: &Verdict, work: u64) {
        debug_assert_eq!(verdict.reliance, Reliance::NONE);
        let mut work = u16::try_from(work).unwrap_or(u16::MAX);
        let (mut index, mut vacancy) = (self.home(key), None);
        while self.entries[index].state != State::Empty {
            let old = &mut self.entries[index];
            if old.key == key && old.state != State::Vacated && old.follows_from(verdict) {
                work = work.saturating_add(old.work);
                old.state = State::Vacated;
            }
            if old.state == State::Vacated {
                vacancy = vacancy.or(Some(index));
            }
            index = self.next(index);
        }
        let state = if verdict.mate { State::Mate } else { State::Escape };
        let Verdict { hand, plies, only, .. } = *verdict;
        self.fill(vacancy.unwrap_or(index), Entry { key, hand, plies, work, state, only, ..Entry::EMPTY });
    }

    #[inline(always)]
    fn fill(&mut self, index: usize, entry: Entry) {
        self.used += usize::from(self.entries[index].state == State::Empty);
        self.entries[index] = entry;
    }

    /// Three times the entries that it takes before it needs room.
    #[inline(always)]
    fn allowance(&self) -> usize {
        let slots = self.entries.len();
        if slots < self.most_slots && !self.hurried { slots } else { slots * 2 }
    }

    /// Whether room must be [made](Slots::make_room) before the next entry is stored.
    #[inline(always)]
    pub fn is_full(&self) -> bool {
        self.used * 3 > self.allowance()
    }

    pub fn is_nearly_full(&self) -> bool {
        self.used * 3 > self.allowance() - self.allowance() / 16
    }

    #[cold]
    pub fn make_room(&mut self) {
        let slots = self.entries.len();
        let wanted = slots * if slots < 16 * self.copied_slots { 4 } else { 2 };
        // A system that refuses the allowance sets a lower one.
        while wanted > self.copied_slots && self.entries.try_reserve_exact(self.most_slots - slots).is_err() {
            self.most_slots = (self.most_slots / 2).max(slots);
        }
        if slots < self.most_slots {
            if wanted > self.copied_slots {
                ask_for_large_pages(self.entries.spare_capacity_mut());
            }
            self.entries.resize(wanted.min(self.most_slots), Entry::EMPTY);
        } else {
            self.vacate_cheaper_half();
        }
        self.rehash(slots);
    }

    /// Gives up the half of the entries that have the smallest subtrees.
    fn vacate_cheaper_half(&mut self) {
        let live = |entry: &&mut Entry| !matches!(entry.state, State::Empty | State::Vacated);
        let mut counts = [0; 20];
        self.entries.iter_mut().filter(live).for_each(|entry| counts[entry.worth()] += 1);
        let mut surplus = counts.iter().sum::<usize>().saturating_sub(self.used / 2);
        let mut border = 0;
        while counts[border] < surplus {
            surplus -= counts[border];
            border += 1;
        }
        // Those on the border go evenly, lest one end of the table stay crowded.
        let mut owed = 0;
        for entry in self.entries.iter_mut().filter(live) {
            let worth = entry.worth();
            owed += if worth == border { surplus } else { 0 };
            if worth < border {
                entry.state = State::Vacated;
            } else if worth == border && owed >= counts[border] {
                owed -= counts[border];
                entry.state = State::Vacated;
            }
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
            while !matches!(moving.state, State::Empty | State::Vacated) {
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
