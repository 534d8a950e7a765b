//! The policy: how likely each of a position's moves is to be the best, before any is searched.
//!
//! A move's sum has one row of weights for each of its [cues](gunbai_core::MoveObserver). The positive numbers of the
//! sum's first half count for the move, and those of its second half against it. That gives the logarithm of its odds.

use gunbai_core::{Isa, Move, MoveBatch, MoveObserver, RecentTargets, Searchable};

use crate::nnue::Kernel;

/// The weights in a row.
pub const WIDTH: usize = 32;
/// The weight, and the surprise, that halves a move's chance.
pub const BIT: i32 = 64;
/// No move is more surprising than this.
pub const MOST_SURPRISE: i32 = 20 * BIT;
/// No game has more move cues. Room for all spares each look-up its bounds check.
const MOST_CUES: usize = 1 << 16;
/// Whether each number of a sum counts for its move or against it.
pub const SIGNS: [i16; WIDTH] = {
    let (mut signs, mut lane) = ([-1; WIDTH], 0);
    while lane < WIDTH / 2 {
        signs[lane] = 1;
        lane += 1;
    }
    signs
};

#[derive(Clone, Copy, PartialEq, Eq)]
#[repr(align(32))]
struct Row([i8; WIDTH]);

#[derive(Clone, Copy)]
#[repr(align(64))]
struct Sum([i16; WIDTH]);

/// A row of weights for each move cue of one game.
#[derive(Clone, PartialEq, Eq)]
pub struct Policy {
    rows: Box<[Row; MOST_CUES]>,
    cues: usize,
}

impl Policy {
    /// The policy with these `rows`, unless there are none or too many.
    #[must_use]
    pub fn new(rows: &[[i8; WIDTH]]) -> Option<Policy> {
        let cues = Some(rows.len()).filter(|cues| (1..=MOST_CUES).contains(cues))?;
        let mut rows: Vec<Row> = rows.iter().copied().map(Row).collect();
        rows.resize(MOST_CUES, Row([0; WIDTH]));
        Some(Policy { rows: rows.try_into().ok()?, cues })
    }

    /// Its weights.
    pub fn rows(&self) -> impl ExactSizeIterator<Item = [i8; WIDTH]> {
        self.rows[..self.cues].iter().map(|row| row.0)
    }
}

/// The cells on which the last two of the `moves` that led to `position` ended.
pub fn recent_targets<P: Searchable>(
    position: &P,
    mut moves: impl DoubleEndedIterator<Item = Move>,
) -> RecentTargets {
    [(); 2].map(|()| moves.next_back()?.target().map(|square| position.cell(square) as u8))
}

/// Whether `mv` is among the moves that a policy ranks. A noisy move that loses no material is tried before those.
#[inline(always)]
pub fn is_ranked<P: Searchable>(isa: impl Isa, position: &P, mv: P::Packed) -> bool {
    !position.is_noisy(mv) || !position.exchange_at_least(isa, mv, -60)
}

/// A policy with the room that it works in.
pub struct Guide<'a> {
    policy: &'a Policy,
    kernel: Kernel,
    groups: Box<[Sum; 256]>,
}

impl<'a> Guide<'a> {
    /// For positions of the game that `policy` was trained for.
    #[must_use]
    pub fn new(policy: &'a Policy) -> Guide<'a> {
        Guide { policy, kernel: Kernel::best(), groups: Box::new([Sum::ZERO; 256]) }
    }

    /// Sets `surprises` to how unlikely each of `moves` is to be the best of them: 0 if it is sure, and a [`BIT`] more
    /// for each halving of its chance.
    #[inline(never)]
    pub fn surprises<P: Searchable, I: Isa>(
        &mut self,
        isa: I,
        position: &P,
        recent: RecentTargets,
        moves: &[P::Packed],
        surprises: &mut [i32],
    ) {
        isa.run(
            #[inline(always)]
            || {
                let mut summer = Summer {
                    kernel: self.kernel,
                    rows: &self.policy.rows,
                    groups: &mut self.groups,
                    odds: surprises,
                };
                position.move_cues(recent, moves, &mut summer);
                normalise(surprises);
            },
        );
    }
}

struct Summer<'a> {
    kernel: Kernel,
    rows: &'a [Row; MOST_CUES],
    groups: &'a mut [Sum; 256],
    odds: &'a mut [i32],
}

impl Sum {
    const ZERO: Sum = Sum([0; WIDTH]);

    #[inline(always)]
    fn add(&mut self, terms: &[impl Copy + Into<i16>; WIDTH]) {
        for (lane, &term) in self.0.iter_mut().zip(terms) {
            *lane = lane.wrapping_add(term.into());
        }
    }

    #[inline(always)]
    fn odds(&self, signs: &[i16; WIDTH]) -> i32 {
        let mut total = 0_i16;
        for (&lane, &sign) in self.0.iter().zip(signs) {
            total = total.wrapping_add(lane.max(0).wrapping_mul(sign));
        }
        total.into()
    }
}

impl MoveObserver for Summer<'_> {
    #[inline(always)]
    fn group<const N: usize>(&mut self, number: u8, cues: [u16; N]) {
        let (rows, group, cues) = (self.rows, &mut self.groups[usize::from(number)], &cues);
        self.kernel.run(
            #[inline(always)]
            move || {
                let mut sum = Sum::ZERO;
                for &cue in cues {
                    sum.add(&rows[usize::from(cue)].0);
                }
                *group = sum;
            },
        );
    }

    #[inline(always)]
    fn next_moves<const N: usize>(&mut self, batch: &MoveBatch<N>) {
        let (rows, sums) = (self.rows, &*self.groups);
        let odds = self.odds.split_off_mut(..batch.length).unwrap_or_default();
        self.kernel.run(
            #[inline(always)]
            move || {
                // Told the signs, the compiler splits the row into odd pieces.
                let signs = std::hint::black_box(SIGNS);
                for (odds, (groups, cues)) in odds.iter_mut().zip(batch.moves()) {
                    let mut sum = Sum::ZERO;
                    for group in groups {
                        sum.add(&sums[usize::from(group)].0);
                    }
                    for cue in cues {
                        sum.add(&rows[usize::from(cue)].0);
                    }
                    *odds = sum.odds(&signs);
                }
            },
        );
    }
}

/// Turns logarithms of odds into surprises. Powers and logarithms run straight between whole bits, since integers
/// keep the search the same on every machine.
#[inline(always)]
fn normalise(odds: &mut [i32]) {
    /// The bits that a chance has below that of the likeliest move.
    const RANGE: i32 = 12;
    let (mut best, mut total) = (i32::MIN, 0_u32);
    for &odds in &*odds {
        best = best.max(odds);
    }
    for &odds in &*odds {
        let power = (odds - best + RANGE * BIT).max(0) as u32;
        total = total.wrapping_add((BIT as u32 + power % BIT as u32) << (power / BIT as u32));
    }
    let whole = total.max(BIT as u32).ilog2() - BIT.ilog2();
    let logarithm = BIT * (whole as i32 - 1 - RANGE) + (total >> whole) as i32;
    for odds in odds {
        *odds = (best - *odds + logarithm).clamp(0, MOST_SURPRISE);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn surprises_are_the_bits_of_chances_that_sum_to_one() {
        let mut odds = [3 * BIT, 2 * BIT, BIT, BIT, -100 * BIT];
        normalise(&mut odds);
        assert_eq!(odds, [BIT, 2 * BIT, 3 * BIT, 3 * BIT, MOST_SURPRISE]);
        let mut only = [-7];
        normalise(&mut only);
        assert_eq!(only, [0]);
        normalise(&mut []);
    }
}
