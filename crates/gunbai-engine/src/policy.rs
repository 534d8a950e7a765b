//! The policy: how likely each of a position's moves is to be the best, before any is searched.
//!
//! A move's sum has one row of weights for each of its [cues](gunbai_core::MoveObserver). The positive numbers of the
//! sum's first half count for the move, and those of its second half against it. That gives the logarithm of its odds.

use gunbai_core::{Isa, Move, MoveObserver, RecentTargets, Searchable};

/// The weights in a row.
pub const WIDTH: usize = 32;
/// The weight, and the surprise, that halves a move's chance.
pub const BIT: i32 = 64;
/// No move is more surprising than this.
pub const MOST_SURPRISE: i32 = 20 * BIT;
/// No game has more move cues. Room for all spares each look-up its bounds check.
const MOST_CUES: usize = 1 << 15;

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
    groups: Box<[Sum; 256]>,
}

impl<'a> Guide<'a> {
    /// For positions of the game that `policy` was trained for.
    #[must_use]
    pub fn new(policy: &'a Policy) -> Guide<'a> {
        Guide { policy, groups: Box::new([Sum([0; WIDTH]); 256]) }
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
                let mut summer =
                    Summer { rows: &self.policy.rows, groups: &mut self.groups, odds: surprises.iter_mut() };
                position.move_cues(recent, moves, &mut summer);
                normalise(surprises);
            },
        );
    }
}

struct Summer<'a> {
    rows: &'a [Row; MOST_CUES],
    groups: &'a mut [Sum; 256],
    odds: std::slice::IterMut<'a, i32>,
}

impl Summer<'_> {
    #[inline(always)]
    fn add<const N: usize>(&self, mut sum: Sum, cues: [u16; N]) -> Sum {
        for cue in cues {
            for (lane, &weight) in sum.0.iter_mut().zip(&self.rows[usize::from(cue) % MOST_CUES].0) {
                *lane = lane.wrapping_add(weight.into());
            }
        }
        sum
    }
}

impl MoveObserver for Summer<'_> {
    #[inline(always)]
    fn group<const N: usize>(&mut self, number: u8, cues: [u16; N]) {
        self.groups[usize::from(number)] = self.add(Sum([0; WIDTH]), cues);
    }

    #[inline(always)]
    fn next_move<const N: usize>(&mut self, groups: [u8; 3], cues: [u16; N]) {
        let mut sum = Sum([0; WIDTH]);
        for group in groups {
            for lane in 0..WIDTH {
                sum.0[lane] = sum.0[lane].wrapping_add(self.groups[usize::from(group)].0[lane]);
            }
        }
        let (sum, mut total) = (self.add(sum, cues).0, 0_i16);
        for lane in 0..WIDTH / 2 {
            // This never saturates, but a plain difference is compiled into two sums across the lanes.
            total = total.wrapping_add(sum[lane].max(0).saturating_sub(sum[WIDTH / 2 + lane].max(0)));
        }
        if let Some(odds) = self.odds.next() {
            *odds = total.into();
        }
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
