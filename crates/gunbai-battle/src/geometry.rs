//! What each cell bears on when the board is empty. The compiler works all of it out.

use crate::board::{Cell, Cells, each};

/// The eight directions as files and ranks, anticlockwise from the right. The first four lead to higher cells.
pub(crate) const DIRECTIONS: [(i8, i8); 8] =
    [(1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1), (0, -1), (1, -1)];

/// How far a gun fires.
pub(crate) const GUN_RANGE: u8 = 5;

/// How far a machine-gun fires.
pub(crate) const MACHINE_GUN_RANGE: u8 = 3;

/// The surroundings of one cell.
#[derive(Clone, Copy)]
pub(crate) struct Around {
    /// One step away.
    pub(crate) steps: Cells,
    /// Exactly two steps away in a straight line.
    pub(crate) double_steps: Cells,
    /// On any of the eight rays.
    pub(crate) lines: Cells,
    /// Within a machine-gun's range.
    pub(crate) machine_gun: Cells,
    /// Within the range of each side's gun.
    pub(crate) gun: [Cells; 2],
    /// Where each side's soldier captures.
    pub(crate) soldier: [Cells; 2],
    /// Where cavalry lands by some route.
    pub(crate) leaps: Cells,
    /// Within the field of any piece but a bomber.
    pub(crate) near: Cells,
    /// The cells that the cavalry's routes pass.
    pub(crate) passed: Cells,
    /// In each direction, as far as the edge or a missing square.
    pub(crate) rays: [Cells; 8],
    /// The cavalry's routes that stay on the board; see [`ROUTES`].
    routes: u64,
    /// Where each leap lands, if it has a route.
    landings: [Cell; 24],
}

/// One of the cavalry's routes: the two squares passed and the landing, as offsets.
type Route = [(i8, i8); 3];

/// All 64 routes, so that a set of them is a `u64`. Routes `n` and `n + 32` take the same steps in
/// opposite order. Route `n < 24` stands for its leap; 24 to 31 are more ways to make leaps 16 to 23.
const ROUTES: [Route; 64] = {
    let mut routes = [[(0, 0); 3]; 64];
    let mut index = 0;
    while index < 32 {
        let straight = index % 4 * 2;
        let turn = if index % 8 < 4 { 1 } else { 7 };
        let (twice, once) = match index / 8 {
            0 => (straight, straight + 2 * turn),
            1 => (straight + turn, straight),
            2 => (straight, straight + turn),
            _ => (straight + turn, straight + 7 * turn),
        };
        let (twice, once) = (DIRECTIONS[twice % 8], DIRECTIONS[once % 8]);
        let landing = (2 * twice.0 + once.0, 2 * twice.1 + once.1);
        routes[index] = [twice, (2 * twice.0, 2 * twice.1), landing];
        routes[index + 32] = [once, (once.0 + twice.0, once.1 + twice.1), landing];
        index += 1;
    }
    routes
};

/// The place of an offset of up to three squares in a table of 64.
#[inline(always)]
const fn offset_index((files, ranks): (i8, i8)) -> usize {
    ((ranks & 7) << 3 | files & 7) as usize
}

/// By offset: the routes that pass it, and those that land on it.
static ROUTES_BY_OFFSET: [(u64, u64); 64] = {
    let mut table = [(0, 0); 64];
    let mut index = 0;
    while index < 64 {
        let [first, second, landing] = ROUTES[index];
        table[offset_index(first)].0 |= 1 << index;
        table[offset_index(second)].0 |= 1 << index;
        table[offset_index(landing)].1 |= 1 << index;
        index += 1;
    }
    table
};

const fn with_lines(mut around: Around, from: Cell) -> Around {
    let mut direction = 0;
    while direction < 8 {
        let (mut cell, mut distance) = (from, 1);
        while let Some(next) = cell.offset(DIRECTIONS[direction]) {
            let bit = next.bit();
            around.rays[direction] |= bit;
            around.lines |= bit;
            around.steps |= if distance == 1 { bit } else { 0 };
            around.double_steps |= if distance == 2 { bit } else { 0 };
            around.machine_gun |= if distance <= MACHINE_GUN_RANGE { bit } else { 0 };
            if distance <= GUN_RANGE {
                around.gun[0] |= if DIRECTIONS[direction].1 >= 0 { bit } else { 0 };
                around.gun[1] |= if DIRECTIONS[direction].1 <= 0 { bit } else { 0 };
            }
            (cell, distance) = (next, distance + 1);
        }
        direction += 1;
    }
    around.soldier = [around.gun[0] & around.steps, around.gun[1] & around.steps];
    around
}

const fn with_leaps(mut around: Around, from: Cell) -> Around {
    let mut index = 0;
    while index < 64 {
        let [first, second, landing] = ROUTES[index];
        if let (Some(first), Some(second), Some(landing)) =
            (from.offset(first), from.offset(second), from.offset(landing))
        {
            around.routes |= 1 << index;
            around.passed |= first.bit() | second.bit();
            around.leaps |= landing.bit();
            around.landings[leaps_of(1 << index).trailing_zeros() as usize] = landing;
        }
        index += 1;
    }
    around.near = around.leaps | around.gun[0] | around.gun[1];
    around
}

static AROUND: [Around; 128] = {
    let nothing = Around {
        steps: 0,
        double_steps: 0,
        lines: 0,
        machine_gun: 0,
        gun: [0; 2],
        soldier: [0; 2],
        leaps: 0,
        near: 0,
        passed: 0,
        rays: [0; 8],
        routes: 0,
        landings: [Cell::new(0); 24],
    };
    let mut table = [nothing; 128];
    let mut index = 0;
    while index < 128 {
        table[index] = with_leaps(with_lines(nothing, Cell::new(index)), Cell::new(index));
        index += 1;
    }
    table
};

/// The leaps, one bit each, that `routes` make.
#[inline(always)]
const fn leaps_of(routes: u64) -> u32 {
    let either_order = routes as u32 | (routes >> 32) as u32;
    either_order & 0xFF_FFFF | either_order >> 8 & 0xFF_0000
}

impl Around {
    /// Where the cavalry lands by `routes`, which are some of this cell's.
    #[inline(always)]
    pub(crate) fn landings(&self, routes: u64) -> Cells {
        if routes == self.routes {
            return self.leaps;
        }
        let mut barred = leaps_of(self.routes) & !leaps_of(routes);
        let mut landings = self.leaps;
        while barred != 0 {
            landings ^= self.landings[barred.trailing_zeros() as usize].bit();
            barred &= barred - 1;
        }
        landings
    }
}

impl Cell {
    #[inline(always)]
    pub(crate) fn around(self) -> &'static Around {
        &AROUND[self.index()]
    }

    /// The cells strictly between here and `other`, which is on one of this cell's lines.
    #[inline(always)]
    pub(crate) fn between(self, other: Cell) -> Cells {
        let direction = self.direction_to(other);
        self.around().rays[direction] & other.around().rays[direction ^ 4]
    }

    #[inline(always)]
    fn direction_to(self, other: Cell) -> usize {
        const BY_SIGNS: [u8; 16] = [5, 6, 7, 0, 4, 0, 0, 0, 3, 2, 1, 0, 0, 0, 0, 0];
        let (files, ranks) = self.offset_to(other);
        usize::from(BY_SIGNS[(4 * ranks.signum() + files.signum() + 5) as usize & 15] & 7)
    }

    /// Files and ranks from here to `other`.
    #[inline(always)]
    pub(crate) fn offset_to(self, other: Cell) -> (i8, i8) {
        (other.file() - self.file(), other.rank() - self.rank())
    }

    /// The cavalry's routes from here that pass none of `enemies`.
    #[inline(always)]
    pub(crate) fn open_routes(self, enemies: Cells) -> u64 {
        let mut routes = self.around().routes;
        for enemy in each(enemies & self.around().passed) {
            routes &= !self.routes_past(enemy);
        }
        routes
    }

    /// The routes from here that pass `other`, which is at most three squares away.
    #[inline(always)]
    pub(crate) fn routes_past(self, other: Cell) -> u64 {
        ROUTES_BY_OFFSET[offset_index(self.offset_to(other))].0
    }

    /// The routes from here that land on `other`, which is at most three squares away.
    #[inline(always)]
    pub(crate) fn routes_to(self, other: Cell) -> u64 {
        ROUTES_BY_OFFSET[offset_index(self.offset_to(other))].1
    }
}
