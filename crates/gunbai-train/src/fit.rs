//! Fitting a network to shards, which are streamed so that they need not fit in memory.

use gunbai_core::isa::Portable;
use gunbai_core::{Isa, with_best_isa};
use gunbai_engine::nnue::{Evaluator, Features, MAX_WIDTH};
use gunbai_engine::{Network, Score};
use gunbai_games::{Variant, with_position};
use rayon::prelude::*;

use crate::model::Model;
use crate::optimiser::Optimiser;
use crate::samples::{Part, Sample, Samples, visit_positions};
use crate::{Checkpoint, ShardFile, TrainError};

const BATCH: usize = 2048;
/// The width of a network without a parent.
const FIRST_WIDTH: usize = 64;
/// Shards are read until about this many positions are in memory, and those are shuffled together.
const SHUFFLED_POSITIONS: u64 = 600_000;
/// The held-out games come from no more shards than hold this many positions.
const HELD_OUT_SOURCE: u64 = 3_000_000;

/// How a network is fitted.
#[derive(Clone, Debug)]
pub struct Fitting {
    /// The width of an accumulator, a multiple of 32, in place of the parent's.
    pub width: Option<usize>,
    /// The passes over the shards.
    pub epochs: u32,
    /// The first learning rate, in place of the usual one. It falls to nearly nothing along a cosine.
    pub learning_rate: Option<f32>,
    /// How strongly each feature is pulled towards the rest of its family, and each cue towards nothing.
    pub weight_decay: f32,
    /// A position's target is its own score blended with the next position's target, in about this share, and
    /// the last target is the result. That sees further than the search, with less noise than the result alone.
    pub foresight: f32,
    /// Decides the first weights and the order of the positions.
    pub seed: u64,
}

impl Default for Fitting {
    fn default() -> Fitting {
        Fitting { width: None, epochs: 4, learning_rate: None, weight_decay: 1.5, foresight: 0.5, seed: 0 }
    }
}

impl Fitting {
    /// The first learning rate. One that suits random weights would undo what a parent has learned.
    pub(crate) fn first_rate(&self, has_parent: bool) -> f32 {
        self.learning_rate.unwrap_or(if has_parent { 0.0005 } else { 0.003 })
    }
}

/// The mean squared errors of the expected result after one pass.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Epoch {
    /// The passes done; 0 before the first.
    pub number: u32,
    /// On the positions of that pass, as each was met.
    pub training_loss: Option<f64>,
    /// On the games that are never trained on.
    pub held_out_loss: f64,
}

/// A network that has been fitted.
#[derive(Clone)]
pub struct Fitted {
    /// The network, quantised.
    pub network: Network,
    /// The same before that.
    pub checkpoint: Checkpoint,
    /// The mean distance, in centipawns, of its scores from the floating-point network's.
    pub quantisation_error: f64,
}

/// Fits a network to `shards`, on the threads of the present rayon pool. It starts from `parent` unless
/// that is wider than wanted, and else from random weights.
///
/// # Errors
/// If a shard cannot be read, the shards are too few, or the width is not allowed.
pub fn fit(
    variant: Variant,
    shards: &[ShardFile],
    parent: Option<Checkpoint>,
    fitting: &Fitting,
    on_epoch: &mut dyn FnMut(Epoch),
) -> Result<Fitted, TrainError> {
    let features = Features::of(variant.spec());
    let mut random = fastrand::Rng::with_seed(fitting.seed);
    let width = fitting.width.or(parent.as_ref().map(|parent| parent.0.width)).unwrap_or(FIRST_WIDTH);
    let parent = parent.filter(|parent| parent.0.width <= width);
    let first_rate = fitting.first_rate(parent.is_some());
    let inherited = parent.as_ref().map_or(features.count(), |parent| parent.0.feature_count());
    let model = match parent {
        Some(parent) => parent.0.grown(features.count(), width, &mut random),
        None => Model::random(features.count(), width, &mut random),
    };
    Network::new(variant.name(), &model.quantised())?;

    let held_out_shards = groups(shards, HELD_OUT_SOURCE).next().unwrap_or_default();
    let held_out = load(held_out_shards, variant, Part::HeldOut, fitting.foresight)?;
    if held_out.iter().all(|samples| samples.len() == 0) {
        return Err(TrainError::TooFewPositions);
    }
    on_epoch(Epoch { number: 0, training_loss: None, held_out_loss: mean_loss(&model, &held_out) });

    let mut trainer = Trainer {
        optimiser: Optimiser::new(&model, features, inherited, fitting.weight_decay),
        gradients: vec![Model::zeros(features.count(), width); rayon::current_num_threads().min(BATCH / 64)],
        model,
        random,
    };
    let mut shards = shards.to_vec();
    for number in 1..=fitting.epochs {
        trainer.random.shuffle(&mut shards);
        let rate = |share: f64| {
            let done = (f64::from(number - 1) + share) / f64::from(fitting.epochs);
            first_rate * cosine(done)
        };
        let training_loss = Some(trainer.epoch(variant, &shards, fitting.foresight, rate)?);
        on_epoch(Epoch { number, training_loss, held_out_loss: mean_loss(&trainer.model, &held_out) });
    }

    let network = Network::new(variant.name(), &trainer.model.quantised())?;
    let quantisation_error =
        quantisation_error(&trainer.model, &network, variant, &held_out_shards[0], &held_out[0])?;
    Ok(Fitted { network, checkpoint: Checkpoint(trainer.model), quantisation_error })
}

struct Trainer {
    model: Model,
    optimiser: Optimiser,
    /// One for each thread.
    gradients: Vec<Model>,
    random: fastrand::Rng,
}

impl Trainer {
    /// One pass, at the learning rate that `rate` gives for the share of it that is done. Returns the mean loss.
    fn epoch(
        &mut self,
        variant: Variant,
        shards: &[ShardFile],
        foresight: f32,
        rate: impl Fn(f64) -> f32,
    ) -> Result<f64, TrainError> {
        let total = positions(shards) as f64;
        let (mut done, mut loss, mut count) = (0.0, 0.0, 0);
        for group in groups(shards, SHUFFLED_POSITIONS) {
            let loaded = load(group, variant, Part::Training, foresight)?;
            let mut samples: Vec<Sample> = each_sample(&loaded).collect();
            self.random.shuffle(&mut samples);
            let share_of_batch = positions(group) as f64 / total / samples.len().div_ceil(BATCH) as f64;
            for batch in samples.chunks(BATCH) {
                loss += self.batch(batch, rate(done));
                done += share_of_batch;
            }
            count += samples.len();
        }
        if count == 0 { Err(TrainError::TooFewPositions) } else { Ok(loss / count as f64) }
    }

    /// One step. Returns the summed loss.
    fn batch(&mut self, batch: &[Sample], rate: f32) -> f64 {
        let part_size = batch.len().div_ceil(self.gradients.len());
        let gradients = &mut self.gradients[..batch.len().div_ceil(part_size)];
        let loss = (batch.par_chunks(part_size).zip(&mut *gradients))
            .map(|(part, gradient)| with_best_isa!(|isa| accumulate(isa, &self.model, part, gradient)))
            .sum();
        let (total, others) = gradients.split_at_mut(1);
        let total = &mut total[0];
        with_best_isa!(|isa| isa.run(
            #[inline(always)]
            || {
                for other in &*others {
                    total.features.iter_mut().zip(&*other.features).for_each(|(sum, term)| *sum += term);
                    total.head.iter_mut().zip(&other.head).for_each(|(sum, term)| *sum += term);
                }
                self.optimiser.step(&mut self.model, total, rate);
            }
        ));
        loss
    }
}

/// Sets `gradient` to that of the cross-entropy of `samples`, and returns their summed squared error.
fn accumulate(isa: impl Isa, model: &Model, samples: &[Sample], gradient: &mut Model) -> f64 {
    gradient.features.fill(0.0);
    gradient.head.fill(0.0);
    let mut activations = [[0.0; MAX_WIDTH]; 2];
    isa.run(
        #[inline(always)]
        || {
            let mut loss = 0.0;
            for sample in samples {
                let error = sigmoid(model.forward(sample, &mut activations)) - sample.target;
                model.backward(sample, &activations, error / BATCH as f32, gradient);
                loss += f64::from(error * error);
            }
            loss
        },
    )
}

/// The share of the first learning rate that is left when this share of a fit is `done`.
pub(crate) fn cosine(done: f64) -> f32 {
    (0.505 + 0.495 * (done * std::f64::consts::PI).cos()) as f32
}

pub(crate) fn sigmoid(log_odds: f32) -> f32 {
    1.0 / (1.0 + (-log_odds).exp())
}

fn mean_loss(model: &Model, held_out: &[Samples]) -> f64 {
    let mut activations = [[0.0; MAX_WIDTH]; 2];
    let errors =
        each_sample(held_out).map(|sample| sigmoid(model.forward(&sample, &mut activations)) - sample.target);
    errors.map(|error| f64::from(error * error)).sum::<f64>()
        / held_out.iter().map(Samples::len).sum::<usize>() as f64
}

/// Compares `model` with the engine's own use of `network`, on `samples`: the held-out part of `shard`.
fn quantisation_error(
    model: &Model,
    network: &Network,
    variant: Variant,
    shard: &ShardFile,
    samples: &Samples,
) -> Result<f64, TrainError> {
    let mut scores = Vec::new();
    visit_positions(shard, variant, Part::HeldOut, 0.0, |position, _| {
        scores.push(with_position!(position, |position| Evaluator::new(network, position)
            .evaluate(Portable, position)));
    })?;
    let mut activations = [[0.0; MAX_WIDTH]; 2];
    let exact = (0..samples.len())
        .map(|index| model.forward(&samples.get(index), &mut activations) * Score::SCALE as f32);
    let distance: f64 =
        exact.zip(&scores).map(|(exact, &score)| f64::from((exact - score as f32).abs())).sum();
    Ok(distance / scores.len().max(1) as f64)
}

fn load(
    shards: &[ShardFile],
    variant: Variant,
    part: Part,
    foresight: f32,
) -> Result<Vec<Samples>, TrainError> {
    shards.par_iter().map(|shard| Samples::of_shard(shard, variant, part, foresight)).collect()
}

fn each_sample(loaded: &[Samples]) -> impl Iterator<Item = Sample<'_>> {
    loaded.iter().flat_map(|samples| (0..samples.len()).map(|index| samples.get(index)))
}

pub(crate) fn positions(shards: &[ShardFile]) -> u64 {
    shards.iter().map(|shard| shard.positions).sum()
}

/// Parts `shards` into runs that each just reach `size` positions, but for the last.
pub(crate) fn groups(mut shards: &[ShardFile], size: u64) -> impl Iterator<Item = &[ShardFile]> {
    std::iter::from_fn(move || {
        let mut held = 0;
        let full = shards.iter().position(|shard| {
            held += shard.positions;
            held >= size
        });
        shards.split_off(..full.map_or(shards.len(), |last| last + 1)).filter(|group| !group.is_empty())
    })
}
