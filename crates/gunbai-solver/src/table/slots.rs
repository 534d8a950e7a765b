//! The entries of the table: open addressing by board, so that one scan meets every hand of a board.

use gunbai_core::memory::prefetch;

use super::entry::{Entry, State};
use crate::value::{Counting, ENDLESS, Numbers, Plies, Question, Reliance, Spot, Verdict};

/// What the table knows of a question that is still open.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Open {
    pub numbers: Numbers,
    /// The least depth at which it was searched, if it was.
    pub depth: Option<u16>,
    pub cyclic: bool,
}

/// Whether `used` of `slots` call for room. A table that `may_grow` is kept emptier, which makes scans short.
#[inline(always)]
pub(super) fn is_crowded(used: usize, slots: usize, may_grow: bool) -> bool {
    used * 3 > if may_grow { slots } else { slots * 2 }
}

/// How near a table with `used` of its `most_slots` is to its next clean-up, in thousandths.
pub(super) fn permille(used: usize, most_slots: usize) -> u32 {
    (used as u64 * 1500 / most_slots as u64).min(1000) as u32
}

/// A row of entries, of which some are always empty.
pub(super) trait Slots {
    fn count(&self) -> usize;
    fn address(&self) -> usize;
    fn get(&self, index: usize) -> Entry;
    fn set(&mut self, index: usize, entry: Entry);
    /// Takes note of a new entry, whose slot was vacated or `was_empty`.
    fn count_in(&mut self, was_empty: bool);

    #[inline(always)]
    fn home(&self, key: u64) -> usize {
        ((u128::from(key) * self.count() as u128) >> 64) as usize
    }

    #[inline(always)]
    fn next(&self, index: usize) -> usize {
        if index + 1 == self.count() { 0 } else { index + 1 }
    }

    /// Starts to load the entries of a board.
    #[inline(always)]
    fn prefetch(&self, key: u64) {
        let first = self.address().wrapping_add(self.home(key) * size_of::<Entry>());
        prefetch(first);
        prefetch(first.wrapping_add(2 * size_of::<Entry>()));
    }

    #[inline(always)]
    fn board(&self, key: u64) -> impl Iterator<Item = Entry> {
        let mut index = self.home(key);
        std::iter::from_fn(move || {
            let entry = self.get(index);
            index = self.next(index);
            (entry.state != State::Empty).then_some(entry)
        })
        .filter(move |entry| entry.key == key)
    }

    /// The answer to `question`, or else the best numbers, starting from `estimate`.
    #[inline(always)]
    fn look_up(&self, spot: Spot, question: Question, estimate: Numbers) -> Result<Verdict, Open> {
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
                    if entry.hand == spot.hand && open.depth.is_none() {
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
    fn shortest_mate(&self, spot: Spot, counting: Counting) -> Option<Plies> {
        self.board(spot.key)
            .filter(|entry| {
                entry.state == State::Mate && spot.hand.covers(entry.hand) && entry.holds_for(counting)
            })
            .map(|entry| entry.plies)
            .min()
    }

    /// Records the progress of `work` more nodes on an open question.
    fn store_open(&mut self, spot: Spot, question: Question, open: Open, work: u64) {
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
            let old = self.get(index);
            match old.state {
                State::Empty => break,
                State::Vacated => vacancy = vacancy.or(Some(index)),
                State::Open | State::Cyclic
                    if old.key == spot.key && old.hand == spot.hand && old.asks(question) =>
                {
                    new.depth = new.depth.min(old.depth);
                    new.work = new.work.saturating_add(old.work);
                    new.state = if old.state == State::Cyclic { old.state } else { new.state };
                    return self.set(index, new);
                }
                _ => {}
            }
            index = self.next(index);
        }
        self.set(vacancy.unwrap_or(index), new);
        self.count_in(vacancy.is_none());
    }

    /// Records a verdict that relies on no repetition, in place of all that follows from it.
    fn store_verdict(&mut self, key: u64, verdict: &Verdict, work: u64) {
        debug_assert_eq!(verdict.reliance, Reliance::NONE);
        let mut work = u16::try_from(work).unwrap_or(u16::MAX);
        let (mut index, mut vacancy) = (self.home(key), None);
        loop {
            let old = self.get(index);
            let is_redundant = old.is_live() && old.key == key && old.follows_from(verdict);
            if is_redundant {
                work = work.saturating_add(old.work);
                self.set(index, Entry { state: State::Vacated, ..old });
            }
            match old.state {
                State::Empty => break,
                _ if is_redundant || old.state == State::Vacated => vacancy = vacancy.or(Some(index)),
                _ => {}
            }
            index = self.next(index);
        }
        let state = if verdict.mate { State::Mate } else { State::Escape };
        let Verdict { hand, plies, only, .. } = *verdict;
        self.set(vacancy.unwrap_or(index), Entry { key, hand, plies, work, state, only, ..Entry::EMPTY });
        self.count_in(vacancy.is_none());
    }
}
