//! The network in floating point, with its gradient.

use gunbai_engine::nnue::{ACTIVATION_UNIT, LANES, MAX_OUTPUT_WEIGHT, MAX_WIDTH, OUTPUT_UNIT, Weights};

use crate::samples::Sample;

/// The largest output weight that survives quantisation.
pub const OUTPUT_LIMIT: f32 = MAX_OUTPUT_WEIGHT as f32 / OUTPUT_UNIT as f32;

/// Numbers in the shape of a network: its weights, or their gradient.
#[derive(Clone)]
pub struct Model {
    /// A row for each feature.
    pub features: Vec<f32>,
    /// The row of biases, two rows of output weights, and the output bias.
    pub head: Vec<f32>,
    pub width: usize,
}

/// The clipped accumulators of one sample: the mover's, then the other side's.
pub type Activations = [[f32; MAX_WIDTH]; 2];

impl Model {
    pub fn zeros(feature_count: usize, width: usize) -> Model {
        Model { features: vec![0.0; feature_count * width], head: vec![0.0; 3 * width + 1], width }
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

    pub fn dequantised(weights: &Weights) -> Model {
        let scaled = |numbers: &[i16], unit: i32| {
            numbers.iter().map(|&number| f32::from(number) / unit as f32).collect::<Vec<_>>()
        };
        let output_bias = weights.output_bias as f32 / (ACTIVATION_UNIT * OUTPUT_UNIT) as f32;
        Model {
            features: scaled(&weights.features, ACTIVATION_UNIT),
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
        let width = self.width;
        let mut totals = [0.0; LANES];
        for (side, (features, activations)) in sample.features.iter().zip(activations).enumerate() {
            for first in (0..width).step_by(LANES) {
                let mut sums = *lanes(&self.head, first);
                for &feature in *features {
                    add(&mut sums, lanes(&self.features, feature as usize * width + first));
                }
                let (weights, activations) =
                    (lanes(&self.head, (1 + side) * width + first), lanes_mut(activations, first));
                for lane in 0..LANES {
                    activations[lane] = sums[lane].clamp(0.0, 1.0);
                    totals[lane] += activations[lane] * activations[lane] * weights[lane];
                }
            }
        }
        self.head[3 * width] + totals.iter().sum::<f32>()
    }

    /// Adds to `gradient` that of a loss whose slope in the output of [`Model::forward`] is `slope`.
    #[inline(always)]
    pub fn backward(&self, sample: &Sample, activations: &Activations, slope: f32, gradient: &mut Model) {
        let width = self.width;
        gradient.head[3 * width] += slope;
        for (side, (features, activations)) in sample.features.iter().zip(activations).enumerate() {
            for first in (0..width).step_by(LANES) {
                let output = (1 + side) * width + first;
                let (weights, activations) = (lanes(&self.head, output), lanes(activations, first));
                let (mut of_output, mut of_sums) = ([0.0; LANES], [0.0; LANES]);
                for lane in 0..LANES {
                    let activation = activations[lane];
                    of_output[lane] = slope * activation * activation;
                    of_sums[lane] =
                        if activation < 1.0 { 2.0 * slope * activation * weights[lane] } else { 0.0 };
                }
                add(lanes_mut(&mut gradient.head, output), &of_output);
                add(lanes_mut(&mut gradient.head, first), &of_sums);
                for &feature in *features {
                    add(lanes_mut(&mut gradient.features, feature as usize * width + first), &of_sums);
                }
            }
        }
    }
}

/// Arrays of a fixed length let the compiler keep a run of numbers in vector registers.
#[inline(always)]
fn lanes(numbers: &[f32], first: usize) -> &[f32; LANES] {
    &numbers[first..first + LANES].as_chunks().0[0]
}

#[inline(always)]
fn lanes_mut(numbers: &mut [f32], first: usize) -> &mut [f32; LANES] {
    &mut numbers[first..first + LANES].as_chunks_mut().0[0]
}

#[inline(always)]
fn add(sums: &mut [f32; LANES], terms: &[f32; LANES]) {
    let mut result = *sums;
    for lane in 0..LANES {
        result[lane] += terms[lane];
    }
    *sums = result;
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_gradient_matches_a_finite_difference() {
        let model = Model::random(4, LANES, &mut fastrand::Rng::with_seed(1));
        let sample = Sample { features: [&[0, 1, 3], &[1, 2]], target: 0.0 };
        let mut activations = [[0.0; MAX_WIDTH]; 2];
        let output = model.forward(&sample, &mut activations);
        let mut gradient = Model::zeros(4, LANES);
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
