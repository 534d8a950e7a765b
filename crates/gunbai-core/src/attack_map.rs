//! Who bears on each cell, which tells the search what kind of move one to it or from it is.

/// A small number for each cell. What it means is the game's choice.
#[derive(Clone, Debug, Default)]
pub struct AttackMap([[u8; 8]; 32]);

/// Each bit of a byte in a byte of its own.
static SPREAD: [u64; 256] = {
    let mut table = [0; 256];
    let mut bits = 1;
    while bits < 256 {
        table[bits] = table[bits >> 1] << 8 | bits as u64 & 1;
        bits += 1;
    }
    table
};

impl AttackMap {
    /// Gives each of the first `cells` a bit from each of `sets`.
    #[inline(always)]
    pub fn fill(&mut self, cells: usize, sets: [u128; 4]) {
        let sets = sets.map(u128::to_le_bytes);
        for (index, run) in self.0.iter_mut().enumerate().take(cells.div_ceil(8)) {
            let spread = |set: usize| SPREAD[usize::from(sets[set][index])] << set;
            *run = (spread(0) | spread(1) | spread(2) | spread(3)).to_le_bytes();
        }
    }

    /// Adds to each of the first `cells` the weights of the `sets` that hold it. No number may pass 255.
    #[inline(always)]
    pub fn add<const N: usize>(&mut self, cells: usize, sets: [(u128, u64); N]) {
        for (index, run) in self.0.iter_mut().enumerate().take(cells.div_ceil(8)) {
            let mut sums = u64::from_le_bytes(*run);
            for (set, weight) in sets {
                sums += SPREAD[usize::from(set.to_le_bytes()[index])] * weight;
            }
            *run = sums.to_le_bytes();
        }
    }

    /// The number of `cell`.
    #[inline(always)]
    #[must_use]
    pub fn of(&self, cell: usize) -> usize {
        usize::from(self.0.as_flattened()[cell % 256])
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_cell_has_its_bit_of_each_set() {
        let mut map = AttackMap::default();
        map.fill(128, [1 | 1 << 127, 1 << 80, 1 | 1 << 80, 1 << 9]);
        assert_eq!([0, 1, 9, 80, 127].map(|cell| map.of(cell)), [0b0101, 0, 0b1000, 0b0110, 0b0001]);
        map.add(128, [(1 | 1 << 9, 100), (1, 50)]);
        assert_eq!([0, 1, 9].map(|cell| map.of(cell)), [155, 0, 108]);
    }
}
