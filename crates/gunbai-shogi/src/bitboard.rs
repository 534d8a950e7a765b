//! Cells and sets of cells.
//!
//! A cell is `9 * column + row`, so a step forward is a shift by one. Nothing in this file makes a cell
//! above 80 or a set that holds one, and that spares every table look-up its bounds check.

use std::ops::{BitAnd, BitAndAssign, BitOr, BitOrAssign, BitXor, BitXorAssign, Not, Sub};

use gunbai_core::{Side, Square};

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
        static BITS: [Bitboard; CELLS] = table!(Bitboard::EMPTY; CELLS; |cell| Bitboard(1 << cell));
        BITS[self.index()]
    }
}

/// A set of cells. `a - b` is the set difference.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Bitboard(u128);

const TOP_ROW: u128 = Bitboard::ALL.0 / 0x1FF;

impl Bitboard {
    pub const EMPTY: Bitboard = Bitboard(0);
    pub const ALL: Bitboard = Bitboard((1 << CELLS) - 1);

    #[inline(always)]
    pub const fn new(bits: u128) -> Bitboard {
        Bitboard(bits & Bitboard::ALL.0)
    }

    #[inline(always)]
    pub const fn bits(self) -> u128 {
        self.0
    }

    /// The rows whose bits are set in `rows`.
    pub const fn rows(rows: u32) -> Bitboard {
        Bitboard(TOP_ROW * (rows & 0x1FF) as u128)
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
        Bitboard::far_ranks(side, 3)
    }

    #[inline(always)]
    pub const fn is_empty(self) -> bool {
        self.0 == 0
    }

    #[inline(always)]
    pub const fn meets(self, other: Bitboard) -> bool {
        self.0 & other.0 != 0
    }

    #[inline(always)]
    pub fn has(self, cell: Cell) -> bool {
        self.meets(cell.bit())
    }

    #[inline(always)]
    pub const fn has_several(self) -> bool {
        self.0 & self.0.wrapping_sub(1) != 0
    }

    #[inline(always)]
    pub const fn len(self) -> u32 {
        self.0.count_ones()
    }

    #[inline(always)]
    pub const fn first(self) -> Option<Cell> {
        if self.0 == 0 { None } else { Some(Cell(self.0.trailing_zeros() as u8)) }
    }

    /// This set if `condition` holds, or else the empty one.
    #[inline(always)]
    pub const fn when(self, condition: bool) -> Bitboard {
        if condition { self } else { Bitboard::EMPTY }
    }

    /// Every cell moved one step forward for `side`.
    #[inline(always)]
    pub const fn forward(self, side: Side) -> Bitboard {
        match side {
            Side::First => Bitboard((self.0 & !TOP_ROW) >> 1),
            Side::Second => Bitboard((self.0 & Bitboard::rows(0xFF).0) << 1),
        }
    }

    /// The whole of each file that holds a member.
    #[inline(always)]
    pub const fn files(self) -> Bitboard {
        const UPPER: u128 = Bitboard::rows(0xFF).0;
        // The sum carries into a file's last cell if any of its other cells is set.
        let marks = (((self.0 & UPPER) + UPPER) | self.0) & (TOP_ROW << 8);
        Bitboard(marks | (marks - (marks >> 8)))
    }
}

/// The members of a set, in rising order.
pub struct Cells(Bitboard);

impl Iterator for Cells {
    type Item = Cell;

    #[inline(always)]
    fn next(&mut self) -> Option<Cell> {
        let cell = self.0.first()?;
        self.0.0 &= self.0.0 - 1;
        Some(cell)
    }
}

impl IntoIterator for Bitboard {
    type Item = Cell;
    type IntoIter = Cells;

    #[inline(always)]
    fn into_iter(self) -> Cells {
        Cells(self)
    }
}

macro_rules! operators {
    ($($trait:ident $method:ident $assign_trait:ident $assign_method:ident $symbol:tt;)*) => {$(
        impl $trait for Bitboard {
            type Output = Bitboard;

            #[inline(always)]
            fn $method(self, other: Bitboard) -> Bitboard {
                Bitboard(self.0 $symbol other.0)
            }
        }

        impl $assign_trait for Bitboard {
            #[inline(always)]
            fn $assign_method(&mut self, other: Bitboard) {
                *self = *self $symbol other;
            }
        }
    )*};
}

operators! {
    BitAnd bitand BitAndAssign bitand_assign &;
    BitOr bitor BitOrAssign bitor_assign |;
    BitXor bitxor BitXorAssign bitxor_assign ^;
}

impl Sub for Bitboard {
    type Output = Bitboard;

    #[inline(always)]
    fn sub(self, other: Bitboard) -> Bitboard {
        Bitboard(self.0 & !other.0)
    }
}

impl Not for Bitboard {
    type Output = Bitboard;

    #[inline(always)]
    fn not(self) -> Bitboard {
        Bitboard(self.0 ^ Bitboard::ALL.0)
    }
}
