//! Who bears on each cell, which tells the search what kind of move one to it or from it is.

/// Four bits for each cell. What they mean is the game's choice.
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

    /// The bits of `cell`.
    #[inline(always)]
    #[must_use]
    pub fn of(&self, cell: usize) -> usize {
        usize::from(self.0.as_flattened()[cell % 256] % 16)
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
    }
}
