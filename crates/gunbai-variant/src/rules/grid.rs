//! The board's cells: its squares numbered without gaps, row by row.

use gunbai_core::{Side, Spec, Square};

use crate::definition::Vector;
use crate::set::Wide;

pub(crate) struct Grid {
    pub cells: usize,
    pub all: Wide,
    pub width: u8,
    pub height: u8,
    squares: [Square; 256],
    cell_of: [Option<u8>; 256],
    pub files: [Wide; 16],
    pub light: Wide,
}

impl Grid {
    pub fn new(spec: &Spec) -> Grid {
        let mut grid = Grid {
            cells: 0,
            all: Wide::EMPTY,
            width: spec.width,
            height: spec.height,
            squares: [Square::new(0, 0); 256],
            cell_of: [None; 256],
            files: [Wide::EMPTY; 16],
            light: Wide::EMPTY,
        };
        for (cell, square) in (0..=u8::MAX).zip(spec.squares()) {
            grid.cells += 1;
            grid.all.toggle(cell);
            grid.squares[usize::from(cell)] = square;
            grid.cell_of[square.index()] = Some(cell);
            grid.files[usize::from(square.column())].toggle(cell);
            if spec.is_light(square) {
                grid.light.toggle(cell);
            }
        }
        grid
    }

    #[inline(always)]
    pub fn square(&self, cell: u8) -> Square {
        self.squares[usize::from(cell)]
    }

    #[inline(always)]
    pub fn cell(&self, square: Square) -> Option<u8> {
        self.cell_of[square.index()]
    }

    /// The cell that lies `vector` from `cell`, as `side` sees it.
    #[inline]
    pub fn offset(&self, cell: u8, side: Side, (right, forward): Vector) -> Option<u8> {
        let (square, sign) = (self.square(cell), if side == Side::First { 1 } else { -1 });
        let column =
            square.column().checked_add_signed(sign * right).filter(|&column| column < self.width)?;
        let row = square.row().checked_add_signed(-sign * forward).filter(|&row| row < self.height)?;
        self.cell(Square::new(column, row))
    }

    /// The cells met by repeating `vector` up to `range` times, as far as the board goes unbroken.
    pub fn ray(&self, cell: u8, side: Side, vector: Vector, range: u8) -> impl Iterator<Item = u8> {
        let step = move |&cell: &u8| self.offset(cell, side, vector);
        std::iter::successors(step(&cell), step).take(range.into())
    }

    /// How many ranks `cell` lies from the home rank of `side`.
    #[inline(always)]
    pub fn advance(&self, cell: u8, side: Side) -> u8 {
        let row = self.square(cell).row();
        if side == Side::First { self.height - 1 - row } else { row }
    }

    /// The last `ranks` ranks, as each side sees them.
    pub fn far_ranks(&self, ranks: u8) -> [Wide; 2] {
        Side::BOTH.map(|side| self.all.filtered(|cell| self.advance(cell, side) + ranks >= self.height))
    }

    /// The number of king's steps between two cells.
    #[inline(always)]
    pub fn distance(&self, a: u8, b: u8) -> u8 {
        let (a, b) = (self.square(a), self.square(b));
        a.column().abs_diff(b.column()).max(a.row().abs_diff(b.row()))
    }
}
