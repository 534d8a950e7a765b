//! The pieces in one player's hand.

use gunbai_core::Kind;

/// A byte of count for each kind from pawn to gold. No count exceeds 18.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Hand(u64);

const HIGH_BITS: u64 = 0x8080_8080_8080_8080;

impl Hand {
    #[inline(always)]
    const fn shift(kind: Kind) -> u32 {
        8 * (kind.0 as u32 % 8)
    }

    #[inline(always)]
    pub const fn count(self, kind: Kind) -> u8 {
        (self.0 >> Hand::shift(kind)) as u8
    }

    #[inline(always)]
    pub const fn has(self, kind: Kind) -> bool {
        self.count(kind) != 0
    }

    #[inline(always)]
    pub const fn is_empty(self) -> bool {
        self.0 == 0
    }

    #[inline(always)]
    pub const fn add(&mut self, kind: Kind) {
        self.0 += 1 << Hand::shift(kind);
    }

    #[inline(always)]
    pub const fn remove(&mut self, kind: Kind) {
        self.0 -= 1 << Hand::shift(kind);
    }

    /// How many different kinds it holds of silver, bishop, rook and gold, which may be dropped anywhere.
    #[inline(always)]
    pub const fn unrestricted_kinds(self) -> u32 {
        (((self.0 >> 24) + !HIGH_BITS) & HIGH_BITS).count_ones()
    }

    /// The sum of each count times the weight of its kind. Every partial sum must stay below 256.
    #[inline(always)]
    pub const fn weighed(self, weights: [u8; 8]) -> u32 {
        (self.0.wrapping_mul(u64::from_be_bytes(weights)) >> 56) as u32
    }
}
