//! Sets of cells. Code is compiled for one, two and four words, so a small board pays for one.

use std::ops::{BitAnd, BitAndAssign, BitOr, BitOrAssign, Sub, SubAssign};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Set<const W: usize>(pub [u64; W]);

/// A set that fits any board.
pub(crate) type Wide = Set<4>;

impl<const W: usize> Set<W> {
    pub const EMPTY: Self = Set([0; W]);
    pub const FULL: Self = Set([!0; W]);

    #[inline(always)]
    pub fn of(cell: u8) -> Self {
        let mut words = [0; W];
        for (index, word) in words.iter_mut().enumerate() {
            *word = u64::from(W == 1 || index == usize::from(cell >> 6)) << (cell & 63);
        }
        Set(words)
    }

    #[inline(always)]
    pub fn has(&self, cell: u8) -> bool {
        self.0[usize::from(cell >> 6) % W] >> (cell & 63) & 1 == 1
    }

    #[inline(always)]
    pub fn toggle(&mut self, cell: u8) {
        self.0[usize::from(cell >> 6) % W] ^= 1 << (cell & 63);
    }

    #[inline(always)]
    pub fn any(self) -> bool {
        let mut all = 0;
        for word in self.0 {
            all |= word;
        }
        all != 0
    }

    #[inline(always)]
    pub fn len(self) -> i32 {
        let mut count = 0;
        for word in self.0 {
            count += word.count_ones() as i32;
        }
        count
    }

    #[inline(always)]
    pub fn first(self) -> Option<u8> {
        self.into_iter().next()
    }

    /// The only member, if there is exactly one.
    #[inline(always)]
    pub fn single(self) -> Option<u8> {
        let mut cells = self.into_iter();
        cells.next().filter(|_| cells.next().is_none())
    }

    /// The members for which `keep` holds.
    #[inline(always)]
    pub fn filtered(mut self, mut keep: impl FnMut(u8) -> bool) -> Self {
        for cell in self {
            if !keep(cell) {
                self.toggle(cell);
            }
        }
        self
    }

    /// This ray as far as its first blocker, which it includes. Cells run in one order along a ray.
    #[inline(always)]
    pub fn until(mut self, blockers: Self, ascending: bool) -> Self {
        let mut open = !0;
        for step in 0..W {
            let index = if ascending { step } else { W - 1 - step };
            let met = self.0[index] & blockers.0[index];
            let reached = if ascending { met ^ met.wrapping_sub(1) } else { !0 << (met | 1).ilog2() };
            self.0[index] &= reached & open;
            open = if met == 0 { open } else { 0 };
        }
        self
    }
}

impl Wide {
    #[inline(always)]
    pub fn narrow<const W: usize>(&self) -> Set<W> {
        let mut words = [0; W];
        words.copy_from_slice(&self.0[..W]);
        Set(words)
    }
}

impl<const W: usize> Default for Set<W> {
    fn default() -> Self {
        Set::EMPTY
    }
}

impl<const W: usize> FromIterator<u8> for Set<W> {
    fn from_iter<I: IntoIterator<Item = u8>>(cells: I) -> Self {
        cells.into_iter().fold(Set::EMPTY, |set, cell| set | Set::of(cell))
    }
}

/// The members of a set, from the lowest.
pub(crate) struct Cells<const W: usize> {
    words: [u64; W],
    index: usize,
    rest: u64,
}

impl<const W: usize> IntoIterator for Set<W> {
    type Item = u8;
    type IntoIter = Cells<W>;

    #[inline(always)]
    fn into_iter(self) -> Cells<W> {
        Cells { words: self.0, index: 0, rest: self.0[0] }
    }
}

impl<const W: usize> Iterator for Cells<W> {
    type Item = u8;

    #[inline(always)]
    fn next(&mut self) -> Option<u8> {
        while self.rest == 0 {
            if self.index + 1 >= W {
                return None;
            }
            self.index += 1;
            self.rest = self.words[self.index];
        }
        let cell = self.index * 64 + self.rest.trailing_zeros() as usize;
        self.rest &= self.rest - 1;
        Some(cell as u8)
    }
}

macro_rules! operator {
    ($trait:ident $name:ident, $assign_trait:ident $assign:ident, |$a:ident, $b:ident| $word:expr) => {
        impl<const W: usize> $trait for Set<W> {
            type Output = Self;

            #[inline(always)]
            fn $name(mut self, other: Self) -> Self {
                self.$assign(other);
                self
            }
        }

        impl<const W: usize> $assign_trait for Set<W> {
            #[inline(always)]
            fn $assign(&mut self, other: Self) {
                for index in 0..W {
                    let ($a, $b) = (self.0[index], other.0[index]);
                    self.0[index] = $word;
                }
            }
        }
    };
}

operator!(BitAnd bitand, BitAndAssign bitand_assign, |a, b| a & b);
operator!(BitOr bitor, BitOrAssign bitor_assign, |a, b| a | b);
operator!(Sub sub, SubAssign sub_assign, |a, b| a & !b);
