//! Where a game's present position stood before, found without a look at the rest of its history.

use std::collections::HashMap;
use std::iter::successors;

/// The positions of a game, each linked to the last one before it that has the same key.
#[derive(Clone, Debug)]
pub(crate) struct Occurrences {
    latest: HashMap<u64, usize>,
    earlier: Vec<Option<usize>>,
}

impl Occurrences {
    pub(crate) fn new(start: u64) -> Occurrences {
        Occurrences { latest: HashMap::from([(start, 0)]), earlier: vec![None] }
    }

    pub(crate) fn push(&mut self, key: u64) {
        self.earlier.push(self.latest.insert(key, self.earlier.len()));
    }

    /// Forgets the last position, whose key this is.
    pub(crate) fn pop(&mut self, key: u64) {
        match self.earlier.pop().flatten() {
            Some(earlier) => self.latest.insert(key, earlier),
            None => self.latest.remove(&key),
        };
    }

    /// The places of the last position in the game, from the present one back.
    pub(crate) fn of_last(&self) -> impl Iterator<Item = usize> + '_ {
        successors(self.earlier.len().checked_sub(1), |&place| self.earlier[place])
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_position_that_is_taken_back_is_forgotten() {
        let mut occurrences = Occurrences::new(7);
        [8, 7, 9, 7].into_iter().for_each(|key| occurrences.push(key));
        assert!(occurrences.of_last().eq([4, 2, 0]));
        [7, 9].into_iter().for_each(|key| occurrences.pop(key));
        occurrences.push(7);
        assert!(occurrences.of_last().eq([3, 2, 0]));
        occurrences.push(9);
        assert!(occurrences.of_last().eq([4]));
    }
}
