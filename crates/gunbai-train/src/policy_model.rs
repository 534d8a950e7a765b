//! The [policy](gunbai_engine::policy) in floating point, with its gradient.

use std::ops::Range;

use gunbai_core::{MoveBatch, MoveObserver};
use gunbai_engine::policy::{BIT, Policy, SIGNS, WIDTH};

use crate::aligned::Aligned;

/// The largest weight that survives quantisation. Weights count in bits.
pub const WEIGHT_LIMIT: f32 = i8::MAX as f32 / BIT as f32;

type Row = [f32; WIDTH];

pub fn random_weights(cues: usize, random: &mut fastrand::Rng) -> Aligned {
    let mut weights = Aligned::zeros(cues * WIDTH);
    weights.fill_with(|| (random.f32() - 0.5) * 0.06);
    weights
}

pub fn dequantised(policy: &Policy) -> Aligned {
    let mut weights = Aligned::zeros(policy.rows().len() * WIDTH);
    weights.iter_mut().zip(policy.rows().flatten()).for_each(|(to, from)| *to = f32::from(from) / BIT as f32);
    weights
}

pub fn quantised(weights: &[f32]) -> Option<Policy> {
    let rounded = |row: &Row| row.map(|weight| (weight * BIT as f32).round() as i8);
    Policy::new(&weights.as_chunks().0.iter().map(rounded).collect::<Vec<_>>())
}

struct Group {
    number: u8,
    cues: Range<usize>,
}

struct Choice {
    groups: [u8; 3],
    cues: Range<usize>,
    sum: Row,
    /// The logarithm of its odds, and after [`Trace::finish`] its chance.
    chance: f32,
}

/// Hears the moves of one position, and keeps what their gradient needs.
pub struct Trace<'a> {
    weights: &'a [Row],
    cues: Vec<u16>,
    groups: Vec<Group>,
    /// By number, each group's sum, and later its slopes.
    sums: Box<[Row; 256]>,
    moves: Vec<Choice>,
}

impl<'a> Trace<'a> {
    pub fn new(weights: &'a [f32]) -> Trace<'a> {
        let sums = Box::new([[0.0; WIDTH]; 256]);
        Trace {
            weights: weights.as_chunks().0,
            cues: Vec::new(),
            groups: Vec::new(),
            sums,
            moves: Vec::new(),
        }
    }

    pub fn clear(&mut self) {
        self.cues.clear();
        self.groups.clear();
        self.moves.clear();
    }

    /// Works out the moves' chances. Returns the surprise of the move numbered `best` in bits, and whether it is the likeliest.
    #[inline(always)]
    pub fn finish(&mut self, best: usize) -> (f32, bool) {
        let most = self.moves.iter().fold(f32::MIN, |most, choice| most.max(choice.chance));
        let (behind, mut total) = (most - self.moves[best].chance, 0.0);
        for choice in &mut self.moves {
            // The floor keeps the gradient clear of subnormal numbers.
            choice.chance = (choice.chance - most).max(-30.0).exp2();
            total += choice.chance;
        }
        self.moves.iter_mut().for_each(|choice| choice.chance /= total);
        (behind + total.log2(), behind == 0.0)
    }

    /// Adds to `gradient` that of the surprise of the move numbered `best`, times `weight`.
    #[inline(always)]
    pub fn backward(&mut self, best: usize, weight: f32, gradient: &mut [f32]) {
        let gradient = gradient.as_chunks_mut().0;
        for group in &self.groups {
            self.sums[usize::from(group.number)] = [0.0; WIDTH];
        }
        for (number, choice) in self.moves.iter().enumerate() {
            let slope = weight * (choice.chance - f32::from(number == best));
            let mut slopes = [0.0; WIDTH];
            for lane in 0..WIDTH {
                slopes[lane] = if choice.sum[lane] > 0.0 { slope * f32::from(SIGNS[lane]) } else { 0.0 };
            }
            for group in choice.groups {
                add(&mut self.sums[usize::from(group)], &slopes);
            }
            for &cue in &self.cues[choice.cues.clone()] {
                add(&mut gradient[usize::from(cue)], &slopes);
            }
        }
        for group in &self.groups {
            let slopes = self.sums[usize::from(group.number)];
            for &cue in &self.cues[group.cues.clone()] {
                add(&mut gradient[usize::from(cue)], &slopes);
            }
        }
    }

    #[inline(always)]
    fn next_move<const N: usize>(&mut self, groups: [u8; 3], cues: [u16; N]) {
        let (mut sum, mut totals) = ([0.0; WIDTH], [0.0; 8]);
        for group in groups {
            add(&mut sum, &self.sums[usize::from(group)]);
        }
        let cues = self.hear(cues, &mut sum);
        for lane in 0..WIDTH {
            totals[lane % 8] += if sum[lane] > 0.0 { sum[lane] * f32::from(SIGNS[lane]) } else { 0.0 };
        }
        self.moves.push(Choice { groups, cues, sum, chance: totals.iter().sum() });
    }

    /// Adds the rows of `cues` to `sum`, and returns where it keeps them.
    #[inline(always)]
    fn hear<const N: usize>(&mut self, cues: [u16; N], sum: &mut Row) -> Range<usize> {
        for cue in cues {
            add(sum, &self.weights[usize::from(cue)]);
        }
        self.cues.extend(cues);
        self.cues.len() - N..self.cues.len()
    }
}

impl MoveObserver for Trace<'_> {
    #[inline(always)]
    fn group<const N: usize>(&mut self, number: u8, cues: [u16; N]) {
        let mut sum = [0.0; WIDTH];
        let cues = self.hear(cues, &mut sum);
        self.sums[usize::from(number)] = sum;
        self.groups.push(Group { number, cues });
    }

    #[inline(always)]
    fn next_moves<const N: usize>(&mut self, batch: &MoveBatch<N>) {
        for (groups, cues) in batch.moves() {
            self.next_move(groups, cues);
        }
    }
}

#[inline(always)]
fn add(sums: &mut Row, terms: &Row) {
    for lane in 0..WIDTH {
        sums[lane] += terms[lane];
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_gradient_matches_a_finite_difference() {
        let mut weights = random_weights(6, &mut fastrand::Rng::with_seed(1));
        weights.iter_mut().for_each(|weight| *weight *= 10.0);
        let surprise = |weights: &[f32], gradient: &mut [f32]| {
            let mut trace = Trace::new(weights);
            (0..3).for_each(|group| trace.group(group, [u16::from(group)]));
            trace.next_move([0, 1, 2], [3, 4]);
            trace.next_move([0, 1, 1], [5]);
            trace.next_move([0, 2, 2], [4]);
            let (surprise, _) = trace.finish(1);
            trace.backward(1, 1.0, gradient);
            surprise
        };
        let mut gradient = vec![0.0; weights.len()];
        let before = surprise(&weights, &mut gradient);
        for (index, slope) in gradient.iter().enumerate() {
            let mut nudged = weights.to_vec();
            nudged[index] += 5e-4;
            let measured = (surprise(&nudged, &mut vec![0.0; weights.len()]) - before) / 5e-4;
            assert!((measured - slope).abs() < 1e-2, "weight {index}: {measured} is not {slope}");
        }
    }
}
