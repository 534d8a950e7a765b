//! The network in floating point, with its gradient.

use gunbai_engine::nnue::{ACTIVATION_UNIT, LANES, MAX_OUTPUT_WEIGHT, MAX_WIDTH, OUTPUT_UNIT, Weights};

use crate::aligned::Aligned;
use crate::samples::Sample;

/// The largest output weight that survives quantisation.
pub const OUTPUT_LIMIT: f32 = MAX_OUTPUT_WEIGHT as f32 / OUTPUT_UNIT as f32;

/// Numbers in the shape of a network: its weights, or their gradient.
#[derive(Clone)]
pub struct Model {
    /// A row for each feature.
    pub features: Aligned,
    /// The row of biases, two rows of output weights, and the output bias.
    pub head: Vec<f32>,
    pub width: usize,
}

/// The clipped accumulators of one sample: the mover's, then the other side's.
pub type Activations = [[f32; MAX_WIDTH]; 2];

impl Model {
    pub fn zeros(feature_count: usize, width: usize) -> Model {
        Model { features: Aligned::zeros(feature_count * width), head: vec![0.0; 3 * width + 1], width }
    }

    pub fn random(feature_count: usize, width: usize, random: &mut fastrand::Rng) -> Model {
        let mut model = Model::zeros(feature_count, width);
        model.features.fill_with(|| (random.f32() - 0.5) * 0.03);
        // Units start inside the range in which they learn, and the two sides start as opposites.
        model.head[..width].fill(0.4);
        for unit in 0..width {
            let weight = (random.f32() - 0.5) * 4.0 / (width as f32).sqrt();
            (model.head[width + unit], model.head[2 * width + unit]) = (weight, -weight);
        }
        model
    }

    pub fn feature_count(&self) -> usize {
        self.features.len() / self.width
    }

    /// The same function with more features and units, which count for nothing yet.
    pub fn grown(&self, feature_count: usize, width: usize, random: &mut fastrand::Rng) -> Model {
        let mut wide = Model::random(feature_count, width, random);
        wide.features[self.feature_count().min(feature_count) * width..].fill(0.0);
        wide.head[width..].fill(0.0);
        for (wide_rows, rows) in [(&mut *wide.features, &*self.features), (&mut wide.head, &self.head)] {
            for (wide_row, row) in wide_rows.chunks_mut(width).zip(rows.chunks(self.width)) {
                wide_row[..row.len()].copy_from_slice(row);
            }
        }
        wide
    }

    pub fn dequantised(weights: &Weights) -> Model {
        let scaled = |numbers: &[i16], unit: i32| {
            numbers.iter().map(|&number| f32::from(number) / unit as f32).collect::<Vec<_>>()
        };
        let output_bias = weights.output_bias as f32 / (ACTIVATION_UNIT * OUTPUT_UNIT) as f32;
        Model {
            features: Aligned::from(&scaled(&weights.features, ACTIVATION_UNIT)[..]),
            head: [
                scaled(&weights.biases, ACTIVATION_UNIT),
                scaled(&weights.output, OUTPUT_UNIT),
                vec![output_bias],
            ]
            .concat(),
            width: weights.biases.len(),
        }
    }

    pub fn quantised(&self) -> Weights {
        let rounded = |numbers: &[f32], unit: i32| {
            numbers.iter().map(|number| (number * unit as f32).round() as i16).collect()
        };
        let width = self.width;
        Weights {
            features: rounded(&self.features, ACTIVATION_UNIT),
            biases: rounded(&self.head[..width], ACTIVATION_UNIT),
            output: rounded(&self.head[width..3 * width], OUTPUT_UNIT),
            output_bias: (self.head[3 * width] * (ACTIVATION_UNIT * OUTPUT_UNIT) as f32).round() as i32,
        }
    }

    /// The log odds of winning for the mover of `sample`.
    #[inline(always)]
    pub fn forward(&self, sample: &Sample, activations: &mut Activations) -> f32 {
        if self.width.is_multiple_of(2 * LANES) {
            self.forward_by::<{ 2 * LANES }>(sample, activations)
        } else {
            self.forward_by::<LANES>(sample, activations)
        }
    }

    /// Adds to `gradient` that of a loss whose slope in the output of [`Model::forward`] is `slope`.
    #[inline(always)]
    pub fn backward(&self, sample: &Sample, activations: &Activations, slope: f32, gradient: &mut Model) {
        if self.width.is_multiple_of(2 * LANES) {
            self.backward_by::<{ 2 * LANES }>(sample, activations, slope, gradient);
        } else {
            self.backward_by::<LANES>(sample, activations, slope, gradient);
        }
    }

    /// Takes `RUN` units at a time, which stay in vector registers.
    #[inline(always)]
    fn forward_by<const RUN: usize>(&self, sample: &Sample, activations: &mut Activations) -> f32 {
        let (width, rows) = (self.width, &*self.features);
        let mut totals = [0.0; 8];
        for (side, (features, activations)) in sample.features.iter().zip(activations).enumerate() {
            for first in (0..width).step_by(RUN) {
                let mut sums = *run::<RUN>(&self.head, first);
                for &feature in *features {
                    add(&mut sums, run(rows, feature as usize * width + first));
                }
                *run_mut(activations, first) = sums;
            }
            let weights = self.head[(1 + side) * width..][..width].as_chunks::<8>().0;
            for (activations, weights) in activations.as_chunks_mut::<8>().0.iter_mut().zip(weights) {
                for lane in 0..8 {
                    activations[lane] = activations[lane].clamp(0.0, 1.0);
                    totals[lane] += activations[lane] * activations[lane] * weights[lane];
                }
            }
        }
        self.head[3 * width] + totals.iter().sum::<f32>()
    }

    #[inline(always)]
    fn backward_by<const RUN: usize>(
        &self,
        sample: &Sample,
        activations: &Activations,
        slope: f32,
        gradient: &mut Model,
    ) {
        let (width, rows) = (self.width, &mut *gradient.features);
        gradient.head[3 * width] += slope;
        for (side, (features, activations)) in sample.features.iter().zip(activations).enumerate() {
            for first in (0..width).step_by(RUN) {
                let output = (1 + side) * width + first;
                let (weights, activations) = (run::<RUN>(&self.head, output), run::<RUN>(activations, first));
                let (mut of_output, mut of_sums) = ([0.0; RUN], [0.0; RUN]);
                for lane in 0..RUN {
                    let activation = activations[lane];
                    of_output[lane] = slope * activation * activation;
                    of_sums[lane] =
                        if activation < 1.0 { 2.0 * slope * activation * weights[lane] } else { 0.0 };
                }
                add(run_mut(&mut gradient.head, output), &of_output);
                add(run_mut(&mut gradient.head, first), &of_sums);
                for &feature in *features {
                    add(run_mut(rows, feature as usize * width + first), &of_sums);
                }
            }
        }
    }
}

/// Arrays of a fixed length let the compiler keep a run of numbers in vector registers.
#[inline(always)]
fn run<const RUN: usize>(numbers: &[f32], first: usize) -> &[f32; RUN] {
    &numbers[first..first + RUN].as_chunks().0[0]
}

#[inline(always)]
fn run_mut<const RUN: usize>(numbers: &mut [f32], first: usize) -> &mut [f32; RUN] {
    &mut numbers[first..first + RUN].as_chunks_mut().0[0]
}

#[inline(always)]
fn add<const RUN: usize>(sums: &mut [f32; RUN], terms: &[f32; RUN]) {
    for lane in 0..RUN {
        sums[lane] += terms[lane];
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_gradient_matches_a_finite_difference() {
        // Each width takes a branch of its own.
        [LANES, 2 * LANES].into_iter().for_each(check_gradient);
    }

    #[test]
    fn growing_keeps_the_scores() {
        let mut random = fastrand::Rng::with_seed(1);
        let mut model = Model::random(4, LANES, &mut random);
        model.head[3 * LANES] = 0.25;
        let score = |model: &Model, seen| {
            model.forward(&Sample { features: [seen, &[1, 2]], target: 0.0 }, &mut [[0.0; MAX_WIDTH]; 2])
        };
        assert_eq!(score(&model.grown(6, 3 * LANES, &mut random), &[0, 1, 3, 5]), score(&model, &[0, 1, 3]));
    }

    fn check_gradient(width: usize) {
        let model = Model::random(4, width, &mut fastrand::Rng::with_seed(1));
        let sample = Sample { features: [&[0, 1, 3], &[1, 2]], target: 0.0 };
        let mut activations = [[0.0; MAX_WIDTH]; 2];
        let output = model.forward(&sample, &mut activations);
        let mut gradient = Model::zeros(4, width);
        model.backward(&sample, &activations, 1.0, &mut gradient);
        let slopes = gradient.features.iter().chain(&gradient.head);
        for (index, slope) in slopes.enumerate() {
            let mut nudged = model.clone();
            *nudged.features.iter_mut().chain(&mut nudged.head).nth(index).unwrap() += 1e-3;
            let measured = (nudged.forward(&sample, &mut activations) - output) / 1e-3;
            assert!((measured - slope).abs() < 2e-3, "weight {index}: {measured} is not {slope}");
        }
    }
}
