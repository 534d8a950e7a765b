//! What a piece attacks. Every table is built at compile time.
//!
//! A slide takes one multiplication, which gathers the seven inner cells of a line into an index. The
//! entry is the whole files (or ranks) that the slide reaches, so all lines share two small tables.

use gunbai_core::Side;

use crate::bitboard::{Bitboard, CELLS, Cell};
use crate::piece::{BISHOP, DRAGON, Direction, HORSE, KING, LANCE, ROOK, Token, movement};
use crate::table;

type ByCell = [Bitboard; CELLS];
const NOTHING: ByCell = [Bitboard::EMPTY; CELLS];

/// The cells reached from `cell` by up to `range` steps of `columns` and `rows`.
const fn walk(cell: usize, columns: i32, rows: i32, range: i32) -> u128 {
    let (mut column, mut row) = (cell as i32 / 9 + columns, cell as i32 % 9 + rows);
    let (mut bits, mut left) = (0, range);
    while left > 0 && column >= 0 && column < 9 && row >= 0 && row < 9 {
        bits |= 1 << (9 * column + row);
        (column, row, left) = (column + columns, row + rows, left - 1);
    }
    bits
}

const fn walk_all(side: Side, cell: usize, steps: &[Direction], range: i32) -> u128 {
    let sign = if matches!(side, Side::First) { 1 } else { -1 };
    let (mut bits, mut index) = (0, 0);
    while index < steps.len() {
        bits |= walk(cell, sign * steps[index].0 as i32, -sign * steps[index].1 as i32, range);
        index += 1;
    }
    bits
}

static STEPS: [ByCell; Token::COUNT] = table!(NOTHING; Token::COUNT; |index| {
    let token = Token::from_index(index);
    table!(Bitboard::EMPTY; CELLS; |cell| Bitboard::new(walk_all(token.side(), cell, movement(token.kind()).0, 1)))
});

static OPEN_BOARD: [ByCell; Token::COUNT] = table!(NOTHING; Token::COUNT; |index| {
    let token = Token::from_index(index);
    table!(Bitboard::EMPTY; CELLS; |cell| {
        Bitboard::new(STEPS[index][cell].bits() | walk_all(token.side(), cell, movement(token.kind()).1, 8))
    })
});

/// The attacks of `token` other than slides.
#[inline(always)]
pub const fn steps(token: Token, cell: Cell) -> Bitboard {
    STEPS[token.index()][cell.index()]
}

/// The attacks of `token` on an empty board.
#[inline(always)]
pub fn on_open_board(token: Token, cell: Cell) -> Bitboard {
    OPEN_BOARD[token.index()][cell.index()]
}

/// The cells next to `cell`.
#[inline(always)]
pub fn ring(cell: Cell) -> Bitboard {
    steps(Token::new(Side::First, KING), cell)
}

/// The direction from one cell to another as `3 * (column step + 1) + row step + 1`; 4 if no line joins them.
static DIRECTIONS: [[u8; CELLS]; CELLS] = table!([0; CELLS]; CELLS; |from| {
    table!(0; CELLS; |to| {
        let (columns, rows) = (to as i32 / 9 - from as i32 / 9, to as i32 % 9 - from as i32 % 9);
        let aligned = columns == 0 || rows == 0 || columns == rows || columns == -rows;
        if aligned { (3 * columns.signum() + rows.signum() + 4) as u8 } else { 4 }
    })
});

static RAYS: [[Bitboard; 16]; CELLS] = table!([Bitboard::EMPTY; 16]; CELLS; |cell| {
    table!(Bitboard::EMPTY; 16; |direction| {
        let range = if direction == 4 || direction > 8 { 0 } else { 8 };
        Bitboard::new(walk(cell, direction as i32 / 3 - 1, direction as i32 % 3 - 1, range))
    })
});

static BETWEEN: [ByCell; CELLS] = table!(NOTHING; CELLS; |from| {
    table!(Bitboard::EMPTY; CELLS; |to| {
        let direction = DIRECTIONS[from][to] as usize;
        Bitboard::new(RAYS[from][direction].bits() & RAYS[to][8 - direction].bits())
    })
});

/// The cells from beside `from`, through `through`, to the edge; none if no line joins the two.
#[inline(always)]
pub fn ray(from: Cell, through: Cell) -> Bitboard {
    RAYS[from.index()][usize::from(DIRECTIONS[from.index()][through.index()] % 16)]
}

/// The cells strictly between two cells of a line; none if no line joins them.
#[inline(always)]
pub fn between(from: Cell, to: Cell) -> Bitboard {
    BETWEEN[from.index()][to.index()]
}

/// For each place on a line of nine, and each filling of its seven inner places, the places reached.
const fn slides(unit: u128, stride: usize) -> [[Bitboard; 128]; 9] {
    table!([Bitboard::EMPTY; 128]; 9; |place| table!(Bitboard::EMPTY; 128; |inner| {
        let stops = inner << 1 | 0x101;
        let (mut bits, mut low, mut high) = (0, place, place);
        while low > 0 && (low == place || stops >> low & 1 == 0) {
            low -= 1;
            bits |= unit << (stride * low);
        }
        while high < 8 && (high == place || stops >> high & 1 == 0) {
            high += 1;
            bits |= unit << (stride * high);
        }
        Bitboard::new(bits)
    }))
}

static FILES_REACHED: [[Bitboard; 128]; 9] = slides(0x1FF, 9);
static RANKS_REACHED: [[Bitboard; 128]; 9] = slides(Bitboard::rows(1).bits(), 1);

/// A rank or diagonal through a cell. It has at most one cell on each file.
#[derive(Clone, Copy)]
struct Crossing {
    cells: Bitboard,
    /// Its cells on the seven inner files, which fit one word.
    inner: u64,
    gather: u64,
}

impl Crossing {
    const fn new(cell: usize, slope: i32) -> Crossing {
        let cells = walk(cell, 1, slope, 8) | walk(cell, -1, -slope, 8);
        let inner = (cells >> 9) as u64 & (u64::MAX >> 1);
        let (mut gather, mut rest) = (0, inner);
        while rest != 0 {
            let bit = rest.trailing_zeros();
            gather |= 1 << (57 + bit / 9 - bit);
            rest &= rest - 1;
        }
        Crossing { cells: Bitboard::new(cells), inner, gather }
    }

    #[inline(always)]
    fn slide(&self, reached: &[Bitboard; 128], occupied: Bitboard) -> Bitboard {
        let inner = (occupied.bits() >> 9) as u64 & self.inner;
        reached[(inner.wrapping_mul(self.gather) >> 57) as usize] & self.cells
    }
}

/// The four lines through a cell.
#[derive(Clone, Copy)]
struct Lines {
    diagonals: [Crossing; 2],
    rank: Crossing,
    file: Bitboard,
    files_reached: &'static [Bitboard; 128],
    ranks_reached: &'static [Bitboard; 128],
    file_shift: u32,
}

const fn lines(cell: usize) -> Lines {
    Lines {
        diagonals: [Crossing::new(cell, 1), Crossing::new(cell, -1)],
        rank: Crossing::new(cell, 0),
        file: Bitboard::new(0x1FF << (cell / 9 * 9)),
        files_reached: &FILES_REACHED[cell / 9],
        ranks_reached: &RANKS_REACHED[cell % 9],
        file_shift: (cell / 9 * 9 + 1) as u32,
    }
}

static LINES: [Lines; CELLS] = table!(lines(0); CELLS; |cell| lines(cell));

impl Lines {
    /// The whole ranks that a slide along the file reaches.
    #[inline(always)]
    fn ranks(&self, occupied: Bitboard) -> Bitboard {
        // No file's inner cells straddle the two words.
        let word = if self.file_shift < 64 { occupied.bits() as u64 } else { (occupied.bits() >> 64) as u64 };
        self.ranks_reached[word.wrapping_shr(self.file_shift) as usize % 128]
    }
}

#[inline(always)]
pub fn lance(side: Side, cell: Cell, occupied: Bitboard) -> Bitboard {
    LINES[cell.index()].ranks(occupied) & on_open_board(Token::new(side, LANCE), cell)
}

#[inline(always)]
pub fn bishop(cell: Cell, occupied: Bitboard) -> Bitboard {
    let Lines { diagonals: [falling, rising], files_reached, .. } = &LINES[cell.index()];
    falling.slide(files_reached, occupied) | rising.slide(files_reached, occupied)
}

#[inline(always)]
pub fn rook(cell: Cell, occupied: Bitboard) -> Bitboard {
    let lines = &LINES[cell.index()];
    lines.rank.slide(lines.files_reached, occupied) | (lines.ranks(occupied) & lines.file)
}

/// All that `token` attacks from `cell`.
#[inline(always)]
pub fn of(token: Token, cell: Cell, occupied: Bitboard) -> Bitboard {
    match token.kind() {
        LANCE => lance(token.side(), cell, occupied),
        BISHOP | HORSE => bishop(cell, occupied) | steps(token, cell),
        ROOK | DRAGON => rook(cell, occupied) | steps(token, cell),
        _ => steps(token, cell),
    }
}

/// Whether `token` on `from` attacks `to`.
#[inline(always)]
pub fn reaches(token: Token, from: Cell, to: Cell, occupied: Bitboard) -> bool {
    on_open_board(token, from).has(to) && !between(to, from).meets(occupied)
}

/// The cells from which pieces can attack a king's ring, or reach a cell that checks it.
#[derive(Clone, Copy)]
pub struct Surroundings {
    /// For pieces that only step: two files to each side, and four ranks for the knight.
    pub steppers: Bitboard,
    pub bishops: Bitboard,
    pub rooks: Bitboard,
    pub lances: Bitboard,
    /// The cells at most two steps away.
    pub near: Bitboard,
}

const fn surroundings_of(king: usize) -> Surroundings {
    let (mut steppers, mut bishops, mut rooks, mut lances, mut near) = (0, 0, 0, 0, 0);
    let mut cell = 0;
    while cell < CELLS {
        let (columns, rows) = ((cell / 9).abs_diff(king / 9), (cell % 9).abs_diff(king % 9));
        let is_near = columns <= 2 && rows <= 2;
        near |= (is_near as u128) << cell;
        steppers |= ((columns <= 2 && rows <= 4) as u128) << cell;
        bishops |= ((columns.abs_diff(rows) <= 2) as u128) << cell;
        rooks |= ((is_near || columns <= 1 || rows <= 1) as u128) << cell;
        lances |= ((columns <= 1) as u128) << cell;
        cell += 1;
    }
    Surroundings {
        steppers: Bitboard::new(steppers),
        bishops: Bitboard::new(bishops),
        rooks: Bitboard::new(rooks),
        lances: Bitboard::new(lances),
        near: Bitboard::new(near),
    }
}

#[inline(always)]
pub fn surroundings(king: Cell) -> &'static Surroundings {
    static ALL: [Surroundings; CELLS] = table!(surroundings_of(0); CELLS; |king| surroundings_of(king));
    &ALL[king.index()]
}

#[cfg(test)]
mod tests {
    use gunbai_core::Kind;

    use super::*;
    use crate::piece::KINDS;

    #[test]
    fn slides_stop_at_the_first_piece() {
        let mut random = fastrand::Rng::with_seed(1);
        for _ in 0..40 {
            let occupied = Bitboard::new(random.u128(..) & random.u128(..));
            for token in (0..KINDS).flat_map(|kind| Side::BOTH.map(|side| Token::new(side, Kind(kind)))) {
                for from in Bitboard::ALL {
                    let slow = on_open_board(token, from)
                        .into_iter()
                        .filter(|&to| !between(from, to).meets(occupied))
                        .fold(Bitboard::EMPTY, |set, to| set | to.bit());
                    assert_eq!(of(token, from, occupied), slow, "{token:?} on {from:?}");
                }
            }
        }
    }
}
