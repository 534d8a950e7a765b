//! The transposition table.

mod entry;
mod own;
mod pages;
mod shared;
mod slots;

use own::OwnTable;
use shared::SharedTable;
pub(crate) use slots::Open;
use slots::Slots;

use crate::value::{Counting, Numbers, Plies, Question, Spot, Verdict};

pub(crate) enum ProofTable {
    Own(OwnTable),
    Shared(SharedTable),
}

impl ProofTable {
    pub fn new(bytes: usize, threads: usize) -> ProofTable {
        if threads > 1 {
            ProofTable::Shared(SharedTable::new(bytes, threads))
        } else {
            ProofTable::Own(OwnTable::new(bytes))
        }
    }

    /// The same table for another thread, if it is shared.
    pub fn share(&self) -> Option<ProofTable> {
        match self {
            ProofTable::Own(_) => None,
            ProofTable::Shared(table) => Some(ProofTable::Shared(table.clone())),
        }
    }

    /// Makes sure that this thread sees what the others have stored.
    pub fn catch_up(&mut self) {
        if let ProofTable::Shared(table) = self {
            table.catch_up();
        }
    }

    /// How near the table is to its next clean-up, in thousandths.
    pub fn permille(&self) -> u32 {
        match self {
            ProofTable::Own(table) => table.permille(),
            ProofTable::Shared(table) => table.permille(),
        }
    }

    /// Starts to load the entries of a board.
    #[inline(always)]
    pub fn prefetch(&self, key: u64) {
        match self {
            ProofTable::Own(table) => table.prefetch(key),
            ProofTable::Shared(table) => table.row(key).prefetch(key),
        }
    }

    /// The answer to `question`, or else the best numbers, starting from `estimate`.
    #[inline(always)]
    pub fn look_up(&self, spot: Spot, question: Question, estimate: Numbers) -> Result<Verdict, Open> {
        match self {
            ProofTable::Own(table) => table.look_up(spot, question, estimate),
            ProofTable::Shared(table) => table.row(spot.key).look_up(spot, question, estimate),
        }
    }

    /// The length of the shortest mate that is known.
    pub fn shortest_mate(&self, spot: Spot, counting: Counting) -> Option<Plies> {
        match self {
            ProofTable::Own(table) => table.shortest_mate(spot, counting),
            ProofTable::Shared(table) => table.row(spot.key).shortest_mate(spot, counting),
        }
    }

    /// Records the progress of `work` more nodes on an open question. If `hurried`, too little time is left
    /// for a pause to grow.
    #[inline(always)]
    pub fn store_open(&mut self, spot: Spot, question: Question, open: Open, work: u64, hurried: bool) {
        match self {
            ProofTable::Own(table) => {
                table.store_open(spot, question, open, work);
                table.keep_room(hurried);
            }
            ProofTable::Shared(table) => {
                table.add(spot.key, hurried, |row| row.store_open(spot, question, open, work));
            }
        }
    }

    /// The same for a verdict that relies on no repetition.
    #[inline(always)]
    pub fn store_verdict(&mut self, key: u64, verdict: &Verdict, work: u64, hurried: bool) {
        match self {
            ProofTable::Own(table) => {
                table.store_verdict(key, verdict, work);
                table.keep_room(hurried);
            }
            ProofTable::Shared(table) => table.add(key, hurried, |row| row.store_verdict(key, verdict, work)),
        }
    }
}

#[cfg(test)]
mod tests {
    use gunbai_core::hash_key;

    use super::*;
    use crate::hand::Hand;

    fn pawns(count: u8) -> Hand {
        Hand([count, 0, 0, 0, 0, 0, 0, 0])
    }

    fn store(table: &mut ProofTable, key: u64, verdict: Verdict, work: u64) {
        table.store_verdict(key, &verdict, work, false);
    }

    fn answer(table: &ProofTable, key: u64, hand: Hand, bound: Plies) -> Option<bool> {
        let question = Question { bound, counting: Counting::Plain };
        table.look_up(Spot { key, hand }, question, Numbers::default()).ok().map(|verdict| verdict.mate)
    }

    #[test]
    fn verdicts_carry_over_to_other_hands_and_bounds() {
        let mut table = ProofTable::new(0, 1);
        store(&mut table, 7, Verdict::mate(pawns(3), 9), 1);
        store(&mut table, 7, Verdict::escape(pawns(4), 5), 1);
        assert_eq!(answer(&table, 7, pawns(4), 11), Some(true));
        assert_eq!(answer(&table, 7, pawns(2), 3), Some(false));
        assert_eq!(answer(&table, 7, pawns(3), 7), None);
        assert_eq!(answer(&table, 7, pawns(2), 9), None);
        assert_eq!(answer(&table, 7, pawns(5), 5), None);
    }

    #[test]
    fn growing_loses_nothing_on_one_thread_and_little_on_several() {
        for (threads, most_lost) in [(1, 0), (3, 4_500)] {
            let mut table = ProofTable::new(16 << 20, threads);
            let fill = |table: &mut ProofTable, first: u64| {
                for index in (first..90_000).step_by(threads) {
                    store(table, hash_key(index), Verdict::mate(pawns(0), 1), 1);
                }
            };
            std::thread::scope(|scope| {
                for first in 1..threads as u64 {
                    let mut shared = table.share().unwrap();
                    scope.spawn(move || fill(&mut shared, first));
                }
                fill(&mut table, 0);
            });
            table.catch_up();
            let is_lost = |&index: &u64| answer(&table, hash_key(index), pawns(0), 1) != Some(true);
            assert!((0..90_000).filter(is_lost).count() <= most_lost);
        }
    }

    #[test]
    fn a_full_table_keeps_its_size_and_its_costly_entries() {
        for threads in [1, 2] {
            let mut table = ProofTable::new(1 << 20, threads);
            for index in 0..100_000 {
                let work = if index % 100 == 0 { 1000 } else { 1 };
                store(&mut table, hash_key(index), Verdict::mate(pawns(0), 1), work);
            }
            let is_kept = |&index: &u64| answer(&table, hash_key(index), pawns(0), 1) == Some(true);
            assert!((0..100_000).filter(is_kept).count() * size_of::<entry::Entry>() <= 1 << 20);
            assert!((0..100_000).step_by(100).all(|index| is_kept(&index)));
        }
    }
}
