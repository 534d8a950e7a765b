//! What the table keeps of a position, and which entries it gives up first.

use crate::hand::Hand;
use crate::value::{Counting, Numbers, Plies, Question, Reliance, Verdict};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum State {
    Empty,
    /// Made redundant by a verdict; a scan goes on past it.
    Vacated,
    Open,
    /// Open, but disproved on some path by repetition.
    Cyclic,
    Mate,
    Escape,
}

/// Aligned, so that none lies across two cache lines.
#[derive(Clone, Copy, Debug)]
#[repr(align(32))]
pub(super) struct Entry {
    pub key: u64,
    pub hand: Hand,
    pub numbers: Numbers,
    /// A verdict's length, or the bound of the open question.
    pub plies: Plies,
    /// The least depth at which the open question was met.
    pub depth: u16,
    /// The nodes spent below it, which decide what a clean-up keeps.
    pub work: u16,
    pub state: State,
    pub only: Option<Counting>,
}

const _: () = assert!(size_of::<Entry>() == 32);

impl Entry {
    pub const EMPTY: Entry = Entry {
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
    pub fn verdict(&self) -> Verdict {
        let mate = self.state == State::Mate;
        Verdict { mate, hand: self.hand, plies: self.plies, only: self.only, reliance: Reliance::NONE }
    }

    #[inline(always)]
    pub fn holds_for(&self, counting: Counting) -> bool {
        self.only.is_none_or(|only| only == counting)
    }

    #[inline(always)]
    pub fn asks(&self, question: Question) -> bool {
        self.plies == question.bound && self.only == Some(question.counting)
    }

    /// Whether `verdict`, on the same board, says all that this entry does.
    #[inline(always)]
    pub fn follows_from(&self, verdict: &Verdict) -> bool {
        (verdict.only.is_none() || verdict.only == self.only)
            && if verdict.mate {
                self.state != State::Escape && self.hand.covers(verdict.hand) && self.plies >= verdict.plies
            } else {
                self.state != State::Mate && verdict.hand.covers(self.hand) && self.plies <= verdict.plies
            }
    }

    #[inline(always)]
    pub fn is_live(&self) -> bool {
        !matches!(self.state, State::Empty | State::Vacated)
    }

    /// How much it would hurt to lose the entry, on a scale of powers of two.
    fn worth(&self) -> usize {
        let bonus = if self.state == State::Mate { 2 } else { 0 };
        (u16::BITS - self.work.leading_zeros()) as usize + bonus
    }
}

/// Picks the live entries with the largest subtrees, in one pass over them.
pub(super) struct Sieve {
    /// The worth above which all stay, how many have just that, and how many of those go.
    border: usize,
    on_border: usize,
    surplus: usize,
    owed: usize,
}

impl Sieve {
    /// A sieve that keeps at most `most` of `entries`.
    pub fn new(entries: impl Iterator<Item = Entry>, most: usize) -> Sieve {
        let mut counts = [0; 20];
        entries.filter(Entry::is_live).for_each(|entry| counts[entry.worth()] += 1);
        let (mut surplus, mut border) = (counts.iter().sum::<usize>().saturating_sub(most), 0);
        while counts[border] < surplus {
            surplus -= counts[border];
            border += 1;
        }
        Sieve { border, on_border: counts[border].max(1), surplus, owed: 0 }
    }

    pub fn keeps(&mut self, entry: &Entry) -> bool {
        if entry.worth() != self.border {
            return entry.worth() > self.border;
        }
        // Those on the border go evenly, lest one end of the table stay crowded.
        self.owed += self.surplus;
        let goes = self.owed >= self.on_border;
        self.owed -= if goes { self.on_border } else { 0 };
        !goes
    }
}
