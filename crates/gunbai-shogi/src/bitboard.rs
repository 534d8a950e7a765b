//! Cells and sets of cells.
//!
//! A cell is `9 * column + row`, so a step forward is a shift by one. Nothing in this file makes a cell
//! above 80 or a set that holds one, and that spares every table look-up its bounds check.

use std::fmt;
use std::ops::{BitAnd, BitAndAssign, BitOr, BitOrAssign, BitXor, BitXorAssign, Not, Sub, SubAssign};

use gunbai_core::{Side, Square};

use crate::lanes::Lanes;
use crate::table;

/// The number of cells.
pub const CELLS: usize = 81;

/// One of the 81 squares.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Cell(u8);

impl Cell {
    /// The cell numbered `index`, or the last one if there is none.
    #[inline(always)]
    pub const fn clamped(index: usize) -> Cell {
        Cell(if index < CELLS { index as u8 } else { CELLS as u8 - 1 })
    }

    pub const fn at(column: i32, row: i32) -> Option<Cell> {
        if column >= 0 && column < 9 && row >= 0 && row < 9 {
            Some(Cell((9 * column + row) as u8))
        } else {
            None
        }
    }

    #[inline(always)]
    pub const fn of(square: Square) -> Option<Cell> {
        Cell::at(square.column() as i32, square.row() as i32)
    }

    #[inline(always)]
    pub const fn square(self) -> Square {
        Square::new(self.0 / 9, self.0 % 9)
    }

    #[inline(always)]
    #[allow(unsafe_code)]
    pub const fn index(self) -> usize {
        // SAFETY: every constructor checks the range, or takes a member of a `Bitboard`.
        unsafe { std::hint::assert_unchecked((self.0 as usize) < CELLS) };
        self.0 as usize
    }

    #[inline(always)]
    pub const fn column(self) -> i32 {
        (self.0 / 9) as i32
    }

    #[inline(always)]
    pub const fn row(self) -> i32 {
        (self.0 % 9) as i32
    }

    /// The set of this cell alone.
    #[inline(always)]
    pub fn bit(self) -> Bitboard {
        // A load is cheaper than a 128-bit shift.
        static BITS: [Bitboard; CELLS] = table!(Bitboard::EMPTY; CELLS; |cell| Bitboard::new(1 << cell));
        BITS[self.index()]
    }
}

/// A set of cells. `a - b` is the set difference.
#[derive(Clone, Copy)]
pub struct Bitboard(Lanes);

const BOARD: u128 = (1 << CELLS) - 1;
const TOP_ROW: u128 = BOARD / 0x1FF;
const ALL_BUT_BOTTOM_ROW: u128 = TOP_ROW * 0xFF;

impl Bitboard {
    pub const EMPTY: Bitboard = Bitboard::new(0);
    pub const ALL: Bitboard = Bitboard::new(BOARD);

    #[inline(always)]
    pub const fn new(bits: u128) -> Bitboard {
        Bitboard(Lanes::new(bits & BOARD))
    }

    #[inline(always)]
    pub const fn bits(self) -> u128 {
        self.0.bits()
    }

    /// The rows whose bits are set in `rows`.
    #[inline(always)]
    pub const fn rows(rows: u32) -> Bitboard {
        Bitboard::new(TOP_ROW * (rows & 0x1FF) as u128)
    }

    /// The `count` ranks farthest from `side`.
    #[inline(always)]
    pub const fn far_ranks(side: Side, count: u32) -> Bitboard {
        match side {
            Side::First => Bitboard::rows((1 << count) - 1),
            Side::Second => Bitboard::rows(0x1FF << (9 - count)),
        }
    }

    /// Where `side` promotes.
    #[inline(always)]
    pub const fn zone(side: Side) -> Bitboard {
        const ZONES: &[Bitboard; 2] =
            &[Bitboard::far_ranks(Side::First, 3), Bitboard::far_ranks(Side::Second, 3)];
        ZONES[side.index()]
    }

    #[inline(always)]
    pub fn is_empty(self) -> bool {
        self.bits() == 0
    }

    #[inline(always)]
    pub fn meets(self, other: Bitboard) -> bool {
        !(self & other).is_empty()
    }

    #[inline(always)]
    pub fn has(self, cell: Cell) -> bool {
        self.meets(cell.bit())
    }

    #[inline(always)]
    pub fn has_several(self) -> bool {
        self.bits() & self.bits().wrapping_sub(1) != 0
    }

    #[inline(always)]
    pub fn len(self) -> u32 {
        self.bits().count_ones()
    }

    #[inline(always)]
    pub fn first(self) -> Option<Cell> {
        self.into_iter().next()
    }

    /// This set if `condition` holds, or else the empty one.
    #[inline(always)]
    pub const fn when(self, condition: bool) -> Bitboard {
        if condition { self } else { Bitboard::EMPTY }
    }

    /// Every cell moved one step forward for `side`.
    #[inline(always)]
    pub fn forward(self, side: Side) -> Bitboard {
        Bitboard(Lanes::new(match side {
            Side::First => (self.bits() & !TOP_ROW) >> 1,
            Side::Second => (self.bits() & ALL_BUT_BOTTOM_ROW) << 1,
        }))
    }

    /// Every cell moved one file to the left, and to the right.
    #[inline(always)]
    pub fn sideways(self) -> [Bitboard; 2] {
        [Bitboard::new(self.bits() >> 9), Bitboard::new(self.bits() << 9)]
    }

    /// The members, and the cells next to them.
    #[inline(always)]
    pub fn widened(self) -> Bitboard {
        let bits = self.bits();
        let tall = bits | (bits & !TOP_ROW) >> 1 | (bits & ALL_BUT_BOTTOM_ROW) << 1;
        Bitboard::new(tall | tall >> 9 | tall << 9)
    }

    /// The whole of each file that holds a member.
    #[inline(always)]
    pub fn files(self) -> Bitboard {
        // The sum carries into a file's last cell if any of its other cells is set.
        let marks =
            (((self.bits() & ALL_BUT_BOTTOM_ROW) + ALL_BUT_BOTTOM_ROW) | self.bits()) & (TOP_ROW << 8);
        Bitboard(Lanes::new(marks | (marks - (marks >> 8))))
    }

    /// The members among cells `FIRST..FIRST + COUNT`, which fit one word and so are walked faster.
    #[inline(always)]
    pub fn stretch<const FIRST: u8, const COUNT: u8>(self) -> impl Iterator<Item = Cell> {
        let mut word = (self.bits() >> FIRST) as u64 & ((1 << COUNT) - 1);
        std::iter::from_fn(
            #[inline(always)]
            move || {
                let cell = (word != 0).then_some(Cell(FIRST + word.trailing_zeros() as u8))?;
                word &= word - 1;
                Some(cell)
            },
        )
    }
}

impl PartialEq for Bitboard {
    fn eq(&self, other: &Bitboard) -> bool {
        self.bits() == other.bits()
    }
}

impl Eq for Bitboard {}

impl fmt::Debug for Bitboard {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_set().entries(*self).finish()
    }
}

/// The members of a set, in rising order.
pub struct Cells(u128);

impl Iterator for Cells {
    type Item = Cell;

    #[inline(always)]
    fn next(&mut self) -> Option<Cell> {
        if self.0 == 0 {
            return None;
        }
        let cell = Cell(self.0.trailing_zeros() as u8);
        self.0 &= self.0 - 1;
        Some(cell)
    }
}

impl IntoIterator for Bitboard {
    type Item = Cell;
    type IntoIter = Cells;

    #[inline(always)]
    fn into_iter(self) -> Cells {
        Cells(self.bits())
    }
}

macro_rules! operators {
    ($($trait:ident $method:ident $assign_trait:ident $assign_method:ident = $operation:ident;)*) => {$(
        impl $trait for Bitboard {
            type Output = Bitboard;

            #[inline(always)]
            fn $method(self, other: Bitboard) -> Bitboard {
                Bitboard(self.0.$operation(other.0))
            }
        }

        impl $assign_trait for Bitboard {
            #[inline(always)]
            fn $assign_method(&mut self, other: Bitboard) {
                self.0 = self.0.$operation(other.0);
            }
        }
    )*};
}

operators! {
    BitAnd bitand BitAndAssign bitand_assign = and;
    BitOr bitor BitOrAssign bitor_assign = or;
    BitXor bitxor BitXorAssign bitxor_assign = xor;
    Sub sub SubAssign sub_assign = without;
}

impl Not for Bitboard {
    type Output = Bitboard;

    #[inline(always)]
    fn not(self) -> Bitboard {
        self ^ Bitboard::ALL
    }
}
