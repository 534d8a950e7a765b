//! Correction history: how far the evaluation has been from the search's value in like positions.

use gunbai_core::Searchable;

use super::history::{Context, Scores};

const SIZE_BITS: u32 = 14;
/// An entry counts for this fraction of a centipawn.
const PARTS: i32 = 96;
/// A mate that the search finds counts as no larger an error than this.
const LARGEST_ERROR: i32 = 1_000;
/// One node moves an entry by no more than this.
const LARGEST_STEP: i32 = 4_096;

/// A position's entries: one for each of its structures, and one for the last two moves.
#[derive(Clone, Copy)]
pub struct Likeness([usize; 4]);

impl Likeness {
    #[inline(always)]
    pub fn of<P: Searchable>(position: &P, context: Context) -> Likeness {
        let [first, second, third] = position.structures();
        let index = |table: usize, key: u64| {
            let mixed = (key.wrapping_mul(0xBF58_476D_1CE4_E5B9) >> (64 - SIZE_BITS)) as usize;
            (table << SIZE_BITS | mixed) << 1 | position.turn().index()
        };
        Likeness([index(0, first), index(1, second), index(2, third), index(3, context.key())])
    }
}

pub struct Corrections(Scores<{ 8 << SIZE_BITS }>);

impl Corrections {
    pub fn new() -> Corrections {
        Corrections(Scores::new())
    }

    pub fn clear(&mut self) {
        self.0.clear();
    }

    #[inline(always)]
    pub fn prefetch(&self, likeness: Likeness) {
        likeness.0.into_iter().for_each(|index| self.0.prefetch(index));
    }

    /// What to add to the evaluation.
    #[inline(always)]
    pub fn of(&self, likeness: Likeness) -> i32 {
        likeness.0.iter().map(|&index| self.0.get(index)).sum::<i32>() / PARTS
    }

    /// Learns that a search of `depth` found `error` more than the corrected evaluation.
    #[inline(always)]
    pub fn learn(&mut self, likeness: Likeness, error: i32, depth: i32) {
        let step = (error.clamp(-LARGEST_ERROR, LARGEST_ERROR) * depth).clamp(-LARGEST_STEP, LARGEST_STEP);
        likeness.0.into_iter().for_each(|index| self.0.nudge(index, step));
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_steady_error_is_learned_for_like_positions_alone() {
        let (mut corrections, here) = (Corrections::new(), Likeness([0, 1, 2, 3]));
        for _ in 0..200 {
            corrections.learn(here, 150 - corrections.of(here), 4);
        }
        assert!((145..=150).contains(&corrections.of(here)), "{}", corrections.of(here));
        assert_eq!(corrections.of(Likeness([0, 1, 6, 7])), corrections.of(here) / 2);
        assert_eq!(corrections.of(Likeness([4, 5, 6, 7])), 0);
    }
}
