//! Squares, the same for every board.

/// A square of a board of up to 16×16, counted from the top left of a diagram.
///
/// Shogi's 9a and Chess-Battle's a12 are both column 0, row 0. A [`Spec`](crate::Spec) names squares.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Square(u8);

impl Square {
    /// The most columns, and the most rows, that a board can have.
    pub const SPAN: u8 = 16;

    /// The square at `column` and `row`, each taken modulo 16.
    #[inline(always)]
    #[must_use]
    pub const fn new(column: u8, row: u8) -> Square {
        Square((row & 15) << 4 | column & 15)
    }

    /// The square whose [`Square::index`] this is.
    #[inline(always)]
    #[must_use]
    pub const fn from_index(index: u8) -> Square {
        Square(index)
    }

    /// `16 * row + column`.
    #[inline(always)]
    #[must_use]
    pub const fn index(self) -> usize {
        self.0 as usize
    }

    /// Columns from the first player's left.
    #[inline(always)]
    #[must_use]
    pub const fn column(self) -> u8 {
        self.0 & 15
    }

    /// Rows from the second player's edge.
    #[inline(always)]
    #[must_use]
    pub const fn row(self) -> u8 {
        self.0 >> 4
    }
}
