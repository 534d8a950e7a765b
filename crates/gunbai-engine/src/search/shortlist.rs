//! The few moves of a position that the policy finds likeliest, remembered for the next visit.
//!
//! Most nodes search no others, and each iteration returns to the nodes of the last.

use gunbai_core::memory::prefetch;
use gunbai_core::{PackedMove, RecentTargets};

use crate::policy::BIT;

/// As many moves as fit two cache lines.
const CAPACITY: usize = 19;
/// Of a longer list, no move is kept that is this surprising.
const CUT: i32 = 9 * BIT;
const SLOTS: usize = 1 << 15;

#[derive(Clone, Copy)]
#[repr(C, align(128))]
pub struct Shortlist {
    key: u64,
    moves: [u32; CAPACITY],
    surprises: [u16; CAPACITY],
    length: u16,
    /// Each move that is left out is at least this surprising.
    cut: Option<u16>,
}

const _: () = assert!(size_of::<Shortlist>() == 128);

impl Shortlist {
    const EMPTY: Shortlist =
        Shortlist { key: 0, moves: [0; CAPACITY], surprises: [0; CAPACITY], length: 0, cut: None };

    /// The likeliest of `moves`, which have these `surprises`.
    #[inline(always)]
    fn fill<M: PackedMove>(&mut self, moves: &[M], surprises: &[i32]) {
        let below = |cut: i32| surprises.iter().map(|&surprise| u32::from(surprise < cut)).sum::<u32>();
        let mut cut = if moves.len() <= CAPACITY { i32::MAX } else { CUT };
        while moves.len() > CAPACITY && below(cut) as usize >= CAPACITY {
            cut -= BIT / 2;
        }
        // Every move is written, and only a likely one is counted: that needs no branch.
        let mut length = 0;
        for (mv, &surprise) in moves.iter().zip(surprises) {
            (self.moves[length], self.surprises[length]) = (mv.to_bits(), surprise as u16);
            length += usize::from(surprise < cut);
        }
        (self.length, self.cut) = (length as u16, u16::try_from(cut).ok());
    }

    /// The least surprise of the moves that it leaves out, if it leaves any.
    #[inline(always)]
    pub fn cut(&self) -> Option<i32> {
        self.cut.map(i32::from)
    }

    /// Appends its moves and their surprises.
    #[inline(always)]
    pub fn list<M: PackedMove>(&self, moves: &mut Vec<M>, surprises: &mut Vec<i32>) {
        let length = usize::from(self.length);
        moves.extend(
            self.moves[..length].iter().map(|&bits| M::from_bits(bits).expect("`fill` had it from a move")),
        );
        surprises.extend(self.surprises[..length].iter().map(|&surprise| i32::from(surprise)));
    }
}

/// All that a shortlist depends on.
#[derive(Clone, Copy)]
pub struct Question(u64);

impl Question {
    /// For the position of `key`, and for all of its moves or its `checks_only`.
    #[inline(always)]
    pub fn new(key: u64, recent: RecentTargets, checks_only: bool) -> Question {
        let [last, before] = recent.map(|target| target.map_or(256, u64::from));
        Question(
            key ^ (last << 10 | before << 1 | u64::from(checks_only)).wrapping_mul(0x9E37_79B9_7F4A_7C15),
        )
    }

    #[inline(always)]
    fn slot(self) -> usize {
        (self.0 >> 32) as usize % SLOTS
    }
}

/// One thread's shortlists. They take no memory in a search without a policy.
#[derive(Default)]
pub struct Shortlists(Vec<Shortlist>);

impl Shortlists {
    pub fn clear(&mut self) {
        self.0.iter_mut().for_each(|shortlist| shortlist.key = 0);
    }

    #[inline(always)]
    pub fn prefetch(&self, question: Question) {
        if let Some(shortlist) = self.0.get(question.slot()) {
            prefetch(std::ptr::from_ref(shortlist).addr());
            prefetch(std::ptr::from_ref(&shortlist.length).addr());
        }
    }

    #[inline(always)]
    pub fn get(&self, question: Question) -> Option<&Shortlist> {
        self.0.get(question.slot()).filter(|shortlist| shortlist.key == question.0)
    }

    /// Keeps the likeliest of `moves`, which have these `surprises`.
    #[inline(always)]
    pub fn put<M: PackedMove>(&mut self, question: Question, moves: &[M], surprises: &[i32]) -> &Shortlist {
        if self.0.is_empty() {
            self.0 = vec![Shortlist::EMPTY; SLOTS];
        }
        let shortlist = &mut self.0[question.slot()];
        shortlist.key = question.0;
        shortlist.fill(moves, surprises);
        shortlist
    }
}

#[cfg(test)]
mod tests {
    use gunbai_core::isa::Portable;
    use gunbai_core::{Searchable, Stage};
    use gunbai_games::{Variant, with_position};

    use super::*;

    /// The surprises that are kept of the first moves of a game, and the cut.
    fn kept(surprises: &[i32]) -> (Vec<i32>, Option<i32>) {
        with_position!(&Variant::SHOGI.start(), |start| {
            let (mut all, mut moves, mut kept) = (Vec::new(), Vec::new(), Vec::new());
            start.generate(Portable, Stage::All, &mut all);
            let (mut shortlists, question) =
                (Shortlists::default(), Question::new(7, [Some(1), None], false));
            shortlists.put(question, &all[..surprises.len()], surprises);
            for other in [Question::new(7, [Some(1), None], true), Question::new(7, [None, Some(1)], false)] {
                assert!(shortlists.get(other).is_none());
            }
            let shortlist = *shortlists.get(question).unwrap();
            shortlist.list(&mut moves, &mut kept);
            let surprise = |mv| surprises[all.iter().position(|other| other == mv).unwrap()];
            assert_eq!(Vec::from_iter(moves.iter().map(surprise)), kept);
            shortlists.clear();
            assert!(shortlists.get(question).is_none());
            (kept, shortlist.cut())
        })
    }

    #[test]
    fn a_short_list_is_kept_whole() {
        assert_eq!(kept(&[20 * BIT; CAPACITY]), (vec![20 * BIT; CAPACITY], None));
    }

    #[test]
    fn a_long_list_keeps_every_move_below_its_cut() {
        let falling = |step: i32| Vec::from_iter((0..30).rev().map(|rank| rank * step));
        assert_eq!(kept(&falling(BIT)), (falling(BIT)[21..].to_vec(), Some(CUT)));
        assert_eq!(kept(&falling(BIT / 4)), (falling(BIT / 4)[12..].to_vec(), Some(18 * BIT / 4)));
        assert_eq!(kept(&[5 * BIT; 30]), (Vec::new(), Some(5 * BIT)));
    }
}
