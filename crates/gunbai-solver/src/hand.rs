//! The attacker's hand as a vector of counts, for dominance and for proof and disproof pieces.

use std::array;

/// A count for each kind that a hand can hold, in the game's hand order. Counts stay below 128.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Hand(pub [u8; Hand::KINDS]);

impl Hand {
    pub const KINDS: usize = 8;
    pub const EMPTY: Hand = Hand([0; Hand::KINDS]);
    /// More than any real hand.
    pub const ANY: Hand = Hand([127; Hand::KINDS]);

    #[inline(always)]
    pub fn bits(self) -> u64 {
        u64::from_le_bytes(self.0)
    }

    /// How many pieces there are, counting at most three of a kind.
    #[inline(always)]
    pub fn weight(self) -> u32 {
        let ones = u64::from_le_bytes([1; Hand::KINDS]);
        (self.intersection(Hand([3; Hand::KINDS])).bits().wrapping_mul(ones) >> 56) as u32
    }

    /// Whether this hand holds all that `other` does.
    #[inline(always)]
    pub fn covers(self, other: Hand) -> bool {
        const GUARDS: u64 = u64::from_le_bytes([128; Hand::KINDS]);
        ((self.bits() | GUARDS) - other.bits()) & GUARDS == GUARDS
    }

    #[inline(always)]
    fn zip(self, other: Hand, combine: impl Fn(u8, u8) -> u8) -> Hand {
        Hand(array::from_fn(|slot| combine(self.0[slot], other.0[slot])))
    }

    #[inline(always)]
    pub fn union(self, other: Hand) -> Hand {
        self.zip(other, u8::max)
    }

    #[inline(always)]
    pub fn intersection(self, other: Hand) -> Hand {
        self.zip(other, u8::min)
    }

    /// This hand without the kinds that `other` lacks.
    #[inline(always)]
    pub fn kinds_in(self, other: Hand) -> Hand {
        self.zip(other, |count, held| if held == 0 { 0 } else { count })
    }

    /// This hand without the kinds that `other` holds.
    #[inline(always)]
    pub fn kinds_not_in(self, other: Hand) -> Hand {
        self.zip(other, |count, held| if held == 0 { count } else { 0 })
    }

    /// What this hand was before a move that turned the hand `before` into `after`.
    #[inline(always)]
    pub fn undone(self, before: Hand, after: Hand) -> Hand {
        self.zip(before, u8::saturating_add).zip(after, u8::saturating_sub).intersection(Hand::ANY)
    }

    #[inline(always)]
    pub fn plus(self, slot: u8) -> Hand {
        Hand((self.bits() + (1 << (8 * slot))).to_le_bytes())
    }

    /// This hand with one piece fewer in `slot`, which is not empty.
    #[inline(always)]
    pub fn minus(self, slot: u8) -> Hand {
        Hand((self.bits() - (1 << (8 * slot))).to_le_bytes())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn covering_needs_every_kind() {
        let (more, fewer) = (Hand([2, 1, 0, 0, 0, 0, 18, 0]), Hand([1, 1, 0, 0, 0, 0, 3, 0]));
        assert!(more.covers(fewer) && more.covers(more) && Hand::ANY.covers(more));
        assert!(!fewer.covers(more) && !more.covers(fewer.plus(2)));
    }

    #[test]
    fn a_drop_is_needed_beforehand_and_a_capture_is_not() {
        let before = Hand([1, 1, 0, 0, 0, 0, 0, 0]);
        assert_eq!(Hand::EMPTY.undone(before, before.minus(0)), Hand::EMPTY.plus(0));
        assert_eq!(Hand::EMPTY.plus(2).undone(before, before.plus(2)), Hand::EMPTY);
        assert_eq!(Hand::EMPTY.undone(before, before.plus(2)), Hand::EMPTY);
    }
}
