//! AdamW, with the features of a family pulled towards what they have in common.
//!
//! A feature's row is the sum of its family's row and a row of its own, and only its own decays. So a
//! dragon on a square where none has ever stood is still worth a dragon.

use std::ops::Range;

use gunbai_engine::nnue::Features;

use crate::aligned::Aligned;
use crate::model::{Model, OUTPUT_LIMIT};

const MOMENTUM_DECAY: f32 = 0.9;
const VARIANCE_DECAY: f32 = 0.999;
/// Keeps a rarely seen weight from taking a full step on one sample, and the sums clear of subnormal numbers.
const EPSILON: f32 = 1e-6;
/// A family's row is added once for each of its features that is present, so it moves more slowly.
const FAMILY_RATE: f32 = 0.3;
/// The rows of cues that the parent lacked start from nothing, and have further to go than the others.
const NEW_CUE_RATE: f32 = 6.0;

/// Some weights, with the running averages of their gradients.
pub struct Adam {
    pub weights: Aligned,
    momenta: Vec<f32>,
    variances: Vec<f32>,
}

impl Adam {
    pub fn new(weights: &[f32]) -> Adam {
        let zeros = vec![0.0; weights.len()];
        Adam { weights: Aligned::from(weights), momenta: zeros.clone(), variances: zeros }
    }

    /// The share of the rate at the step of this number. The variances start at zero; this corrects for that, and so
    /// also warms the rate up.
    pub fn warmth(step: i32) -> f32 {
        (1.0 - VARIANCE_DECAY.powi(step)).sqrt()
    }

    #[inline(always)]
    pub fn step(&mut self, gradient: &[f32], rate: f32, decay: f32) {
        self.step_part(0..gradient.len(), gradient, rate, decay);
    }

    #[inline(always)]
    fn step_part(&mut self, part: Range<usize>, gradient: &[f32], rate: f32, decay: f32) {
        let averages = self.momenta[part.clone()].iter_mut().zip(&mut self.variances[part.clone()]);
        let weights = self.weights[part.clone()].iter_mut();
        for ((weight, (momentum, variance)), &slope) in weights.zip(averages).zip(&gradient[part]) {
            let slope = slope + EPSILON * EPSILON;
            *momentum += (1.0 - MOMENTUM_DECAY) * (slope - *momentum);
            *variance += (1.0 - VARIANCE_DECAY) * (slope * slope - *variance);
            *weight -= rate * (*momentum / (variance.sqrt() + EPSILON) + decay * *weight);
        }
    }
}

pub struct Optimiser {
    /// Each family's place among the numbers of the feature rows.
    families: Vec<Range<usize>>,
    shared: Adam,
    own: Adam,
    head: Adam,
    shared_gradient: Vec<f32>,
    /// Where the rows of new cues begin.
    first_new: usize,
    decay: f32,
    steps: i32,
}

impl Optimiser {
    /// The rows of the first `inherited` features come from a parent.
    pub fn new(model: &Model, features: Features, inherited: usize, decay: f32) -> Optimiser {
        let width = model.width;
        let families: Vec<_> = features.families().map(|run| run.start * width..run.end * width).collect();
        let mut means = vec![0.0; families.len() * width];
        let mut own = model.features.to_vec();
        for (family, mean) in families.iter().zip(means.chunks_mut(width)) {
            sum_rows(&own[family.clone()], mean);
            mean.iter_mut().for_each(|sum| *sum *= width as f32 / family.len() as f32);
            own[family.clone()]
                .iter_mut()
                .zip(mean.iter().cycle())
                .for_each(|(weight, mean)| *weight -= mean);
        }
        let shared_gradient = vec![0.0; means.len()];
        let head = Adam::new(&model.head);
        Optimiser {
            families,
            shared: Adam::new(&means),
            own: Adam::new(&own),
            head,
            shared_gradient,
            first_new: (inherited * width).min(own.len()),
            decay,
            steps: 0,
        }
    }

    /// Moves `model` against `gradient`.
    #[inline(always)]
    pub fn step(&mut self, model: &mut Model, gradient: &Model, rate: f32) {
        let width = model.width;
        self.steps = self.steps.saturating_add(1);
        let rate = rate * Adam::warmth(self.steps);
        for (family, sum) in self.families.iter().zip(self.shared_gradient.chunks_mut(width)) {
            sum_rows(&gradient.features[family.clone()], sum);
        }
        self.shared.step(&self.shared_gradient, rate * FAMILY_RATE, 0.0);
        let (first_new, end) = (self.first_new, gradient.features.len());
        self.own.step_part(0..first_new, &gradient.features, rate, self.decay);
        self.own.step_part(first_new..end, &gradient.features, rate * NEW_CUE_RATE, self.decay);
        self.head.step(&gradient.head, rate, 0.0);
        self.head.weights[width..3 * width]
            .iter_mut()
            .for_each(|weight| *weight = weight.clamp(-OUTPUT_LIMIT, OUTPUT_LIMIT));

        model.head.copy_from_slice(&self.head.weights);
        // Cues come after the last family, and share nothing.
        let first_cue = self.families.last().map_or(0, |family| family.end);
        model.features[first_cue..].copy_from_slice(&self.own.weights[first_cue..]);
        for (family, shared) in self.families.iter().zip(self.shared.weights.chunks(width)) {
            for (row, own) in model.features[family.clone()]
                .chunks_mut(width)
                .zip(self.own.weights[family.clone()].chunks(width))
            {
                row.iter_mut()
                    .zip(own)
                    .zip(shared)
                    .for_each(|((weight, own), shared)| *weight = own + shared);
            }
        }
    }
}

#[inline(always)]
fn sum_rows(rows: &[f32], sum: &mut [f32]) {
    sum.fill(0.0);
    for row in rows.chunks(sum.len()) {
        sum.iter_mut().zip(row).for_each(|(sum, term)| *sum += term);
    }
}
