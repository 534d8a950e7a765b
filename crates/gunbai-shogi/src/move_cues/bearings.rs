//! What pieces attack and guard, worked out for a batch of them side by side.

use gunbai_core::BATCH;

use crate::bitboard::Bitboard;

/// A set of cells in three words, which vector instructions take for many sets at once.
#[derive(Clone, Copy)]
pub struct Words([u32; 3]);

impl Words {
    #[inline(always)]
    pub fn of(cells: Bitboard) -> Words {
        let bits = cells.bits();
        Words([bits as u32, (bits >> 32) as u32, (bits >> 64) as u32])
    }

    #[inline(always)]
    fn and(self, other: Words) -> [u32; 3] {
        [self.0[0] & other.0[0], self.0[1] & other.0[1], self.0[2] & other.0[2]]
    }

    /// The shared cells, folded into a word. Those of a ring lie so close that they keep a bit each.
    #[inline(always)]
    fn shared(self, other: Words) -> u32 {
        let [low, middle, high] = self.and(other);
        low | middle | high
    }

    #[inline(always)]
    fn meets(self, other: Words) -> u32 {
        u32::from(self.shared(other) != 0)
    }

    #[inline(always)]
    fn shares_several(self, other: Words) -> u32 {
        let [low, middle, high] = self.and(other);
        u32::from(but_first(low | middle | high) | (low & middle) | ((low | middle) & high) != 0)
    }
}

#[inline(always)]
fn but_first(bits: u32) -> u32 {
    bits & bits.wrapping_sub(1)
}

/// How many bits are set, up to `most`.
#[inline(always)]
fn count_up_to(most: u32, mut bits: u32) -> u32 {
    let mut count = 0;
    for _ in 0..most {
        count += u32::from(bits != 0);
        bits = but_first(bits);
    }
    count
}

/// What some pieces attack, with a column for each.
#[derive(Default)]
pub struct Reaches([[u32; BATCH]; 3]);

impl Reaches {
    #[inline(always)]
    pub fn set(&mut self, column: usize, attacked: Bitboard) {
        [self.0[0][column], self.0[1][column], self.0[2][column]] = Words::of(attacked).0;
    }
}

/// For each column of [`Reaches`]: its sorts of prey, its duties, and whether it has a weak cell of the enemy's camp.
pub struct Bearings {
    pub prey: [u16; BATCH],
    pub duties: [u16; BATCH],
    pub invades: [u16; BATCH],
}

/// The cells that are worth bearing on.
pub struct Marks {
    /// The enemy's king, its major pieces, generals, light pieces and pawns, and all that it leaves undefended.
    pub prey: [Words; 6],
    /// The first four of those.
    pub forkable: Words,
    pub enemy_ring: Words,
    /// The attacked cells next to the mover's king.
    pub besieged: Words,
    pub threatened: Words,
    /// The cells of the enemy's camp that it does not attack.
    pub weak_camp: Words,
}

impl Marks {
    /// A piece's duties are how it bears on the two kings, whether it guards a threatened piece, and whether it forks.
    #[inline(always)]
    pub fn bearings(&self, reaches: &Reaches) -> Bearings {
        let mut bearings = Bearings { prey: [0; BATCH], duties: [0; BATCH], invades: [0; BATCH] };
        for column in 0..BATCH {
            let attacked = Words([reaches.0[0][column], reaches.0[1][column], reaches.0[2][column]]);
            let mut sorts = 0;
            for prey in self.prey {
                sorts = 2 * sorts + attacked.meets(prey);
            }
            let duties = 12 * count_up_to(3, attacked.shared(self.enemy_ring))
                + 4 * count_up_to(2, attacked.shared(self.besieged))
                + 2 * attacked.meets(self.threatened)
                + attacked.shares_several(self.forkable);
            (bearings.prey[column], bearings.duties[column]) = (sorts as u16, duties as u16);
            bearings.invades[column] = attacked.meets(self.weak_camp) as u16;
        }
        bearings
    }
}
