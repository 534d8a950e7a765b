//! Cells and sets of cells.

use gunbai_core::{Side, Square};

/// A set of cells, one bit each.
pub(crate) type Cells = u128;

/// Every cell.
pub(crate) const ALL: Cells = !0;

/// Files, and ranks, of the rectangle.
pub(crate) const SIZE: i8 = 12;

/// One of the 128 squares, counted along the ranks from c1 to j12. A half turn maps `n` to `127 - n`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Cell(u8);

/// The file and rank of each cell, from 0.
static COORDINATES: [(i8, i8); 128] = {
    let mut table = [(0, 0); 128];
    let mut place = 0;
    while place < 144 {
        let (file, rank) = ((place % 12) as i8, (place / 12) as i8);
        if let Some(cell) = Cell::at(file, rank) {
            table[cell.index()] = (file, rank);
        }
        place += 1;
    }
    table
};

/// A load is cheaper than a 128-bit shift.
static BITS: [Cells; 128] = {
    let mut table = [0; 128];
    let mut index = 0;
    while index < 128 {
        table[index] = 1 << index;
        index += 1;
    }
    table
};

impl Cell {
    /// The cell numbered by the low seven bits of `index`.
    #[inline(always)]
    pub(crate) const fn new(index: usize) -> Cell {
        Cell(index as u8 & 127)
    }

    /// The cell on `file` and `rank`, both from 0, if the board has it.
    pub(crate) const fn at(file: i8, rank: i8) -> Option<Cell> {
        let index = match (rank, file) {
            (0..=1, 2..=9) => 8 * rank + (file - 2),
            (2..=9, 0..=11) => 16 + 12 * (rank - 2) + file,
            (10..=11, 2..=9) => 112 + 8 * (rank - 10) + (file - 2),
            _ => return None,
        };
        Some(Cell(index as u8))
    }

    pub(crate) const fn of(square: Square) -> Option<Cell> {
        Cell::at(square.column() as i8, SIZE - 1 - square.row() as i8)
    }

    /// The lowest of `cells`, which is not empty.
    #[inline(always)]
    pub(crate) const fn first(cells: Cells) -> Cell {
        Cell::new(cells.trailing_zeros() as usize)
    }

    /// The mask spares every table its bounds check.
    #[inline(always)]
    pub(crate) const fn index(self) -> usize {
        self.0 as usize & 127
    }

    #[inline(always)]
    pub(crate) const fn bit(self) -> Cells {
        BITS[self.index()]
    }

    #[inline(always)]
    pub(crate) const fn is_in(self, cells: Cells) -> bool {
        cells & self.bit() != 0
    }

    #[inline(always)]
    pub(crate) const fn file(self) -> i8 {
        COORDINATES[self.index()].0
    }

    #[inline(always)]
    pub(crate) const fn rank(self) -> i8 {
        COORDINATES[self.index()].1
    }

    pub(crate) const fn square(self) -> Square {
        Square::new(self.file() as u8, (SIZE - 1 - self.rank()) as u8)
    }

    /// The cell so many files and ranks away, if the board has it.
    pub(crate) const fn offset(self, (files, ranks): (i8, i8)) -> Option<Cell> {
        Cell::at(self.file() + files, self.rank() + ranks)
    }

    /// The cell as Red would see it from the seat of `side`.
    #[inline(always)]
    pub(crate) const fn seen_by(self, side: Side) -> Cell {
        Cell(self.0 ^ (127 * side as u8))
    }

    /// Steps of a headquarters to `other`.
    #[inline(always)]
    pub(crate) fn distance(self, other: Cell) -> i32 {
        i32::from((self.file() - other.file()).abs().max((self.rank() - other.rank()).abs()))
    }
}

/// The light squares, from which a soldier may step twice.
pub(crate) const LIGHT: Cells = {
    let (mut light, mut index) = (0, 0);
    while index < 128 {
        let cell = Cell::new(index);
        if (cell.file() + cell.rank()) % 2 == 1 {
            light |= cell.bit();
        }
        index += 1;
    }
    light
};

/// The rank on which the soldiers of `side` break through.
#[inline(always)]
pub(crate) const fn far_rank(side: Side) -> Cells {
    [0xFF << 120, 0xFF][side.index()]
}

/// The far rank of `side` and the two ranks before it, from which a soldier may reach it.
#[inline(always)]
pub(crate) const fn last_three_ranks(side: Side) -> Cells {
    [ALL << 100, ALL >> 100][side.index()]
}

/// The five ranks at the far end for `side`.
#[inline(always)]
pub(crate) const fn last_five_ranks(side: Side) -> Cells {
    [ALL << 76, ALL >> 76][side.index()]
}

/// The members of `cells`, lowest first.
#[inline(always)]
pub(crate) fn each(cells: Cells) -> Members {
    Members(cells)
}

/// See [`each`].
pub(crate) struct Members(Cells);

impl Iterator for Members {
    type Item = Cell;

    #[inline(always)]
    fn next(&mut self) -> Option<Cell> {
        if self.0 == 0 {
            return None;
        }
        let cell = Cell::first(self.0);
        self.0 &= self.0 - 1;
        Some(cell)
    }
}

/// The squares of `cells`.
pub(crate) fn squares(cells: Cells) -> Vec<Square> {
    each(cells).map(Cell::square).collect()
}
