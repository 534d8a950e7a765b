//! The transposition table.

mod shards;
mod slots;

use std::sync::Arc;

use shards::Shards;
pub(crate) use slots::Open;
use slots::Slots;

use crate::value::{Counting, Numbers, Plies, Question, Spot, Verdict};

pub(crate) enum ProofTable {
    /// One thread's, which needs no locks.
    Own(Slots),
    Shared(Arc<Shards>),
}

impl ProofTable {
    pub fn new(bytes: usize, threads: usize) -> ProofTable {
        if threads > 1 {
            ProofTable::Shared(Arc::new(Shards::new(bytes)))
        } else {
            ProofTable::Own(Slots::new(bytes, 1))
        }
    }

    /// The same table for another thread, if it is shared.
    pub fn share(&self) -> Option<ProofTable> {
        match self {
            ProofTable::Own(_) => None,
            ProofTable::Shared(shards) => Some(ProofTable::Shared(Arc::clone(shards))),
        }
    }

    /// How near the table is to its next clean-up, in thousandths.
    pub fn permille(&self) -> u32 {
        match self {
            ProofTable::Own(slots) => slots.permille(),
            ProofTable::Shared(shards) => shards.lock(0).permille(),
        }
    }

    /// Starts to load the entries of a board.
    #[inline(always)]
    pub fn prefetch(&self, key: u64) {
        match self {
            ProofTable::Own(slots) => slots.extent().prefetch(key),
            ProofTable::Shared(shards) => shards.prefetch(key),
        }
    }

    /// The answer to `question`, or else the best numbers, starting from `estimate`.
    #[inline(always)]
    pub fn look_up(&self, spot: Spot, question: Question, estimate: Numbers) -> Result<Verdict, Open> {
        match self {
            ProofTable::Own(slots) => slots.look_up(spot, question, estimate),
            ProofTable::Shared(shards) => shards.look_up(spot, question, estimate),
        }
    }

    /// The length of the shortest mate that is known.
    pub fn shortest_mate(&self, spot: Spot, counting: Counting) -> Option<Plies> {
        match self {
            ProofTable::Own(slots) => slots.shortest_mate(spot, counting),
            ProofTable::Shared(shards) => shards.lock(spot.key).shortest_mate(spot, counting),
        }
    }

    /// Lets `store` add one entry for the board `key`. If `hurried`, too little time is left for a pause to grow.
    #[inline(always)]
    pub fn add(&mut self, key: u64, hurried: bool, store: impl FnOnce(&mut Slots)) {
        match self {
            ProofTable::Own(slots) => {
                slots.hurried = hurried;
                store(slots);
                if slots.is_full() {
                    slots.make_room();
                }
            }
            ProofTable::Shared(shards) => shards.add(key, hurried, store),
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
        table.add(key, false, |slots| slots.store_verdict(key, &verdict, work));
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
    fn growing_loses_nothing_on_one_thread_or_several() {
        for threads in [1, 3] {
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
            assert!((0..90_000).all(|index| answer(&table, hash_key(index), pawns(0), 1) == Some(true)));
        }
    }

    #[test]
    fn a_full_table_keeps_its_size_and_its_costly_entries() {
        let mut table = ProofTable::new(1 << 17, 1);
        for index in 0..50_000 {
            let work = if index % 100 == 0 { 1000 } else { 1 };
            store(&mut table, hash_key(index), Verdict::mate(pawns(0), 1), work);
        }
        assert!(matches!(&table, ProofTable::Own(slots) if slots.extent().slots * 32 <= 1 << 17));
        assert!((0..500).all(|index| answer(&table, hash_key(index * 100), pawns(0), 1) == Some(true)));
    }
}
