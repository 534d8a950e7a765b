//! Fitting a policy to the moves that the search chose.

use gunbai_core::{Isa, Move, RecentTargets, Searchable, Stage, with_best_isa};
use gunbai_engine::policy::{Policy, is_ranked, recent_targets};
use gunbai_games::{AnyPosition, Variant, with_position};
use rayon::prelude::*;

use crate::aligned::Aligned;
use crate::fit::{cosine, groups, positions};
use crate::optimiser::Adam;
use crate::policy_model::{Trace, WEIGHT_LIMIT, dequantised, quantised, random_weights};
use crate::samples::{Part, visit_plies};
use crate::{Fitting, ShardFile, TrainError};

const BATCH: usize = 1024;
/// The policy's weights are larger than the evaluation's, and move this many times as fast.
const RATE_FACTOR: f32 = 3.0;
const WEIGHT_DECAY: f32 = 0.05;
/// Shards are read until about this many positions are in memory, and those are shuffled together.
const SHUFFLED_POSITIONS: u64 = 150_000;
/// The held-out games come from no more shards than hold this many positions.
const HELD_OUT_SOURCE: u64 = 1_000_000;
/// The moves of a side that is this far behind teach nothing: all of them lose.
const HOPELESS: i16 = -3_000;
/// One sample in this many forgets the last move, which the search lacks after a null move.
const FORGETTING: u32 = 24;

/// How well a policy foresees the moves of the held-out games.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct PolicyEpoch {
    /// The passes done.
    pub number: u32,
    /// The mean surprise of the move played, in bits.
    pub surprise: f64,
    /// The share of moves that it ranks first.
    pub hits: f64,
}

struct Sample {
    position: AnyPosition,
    recent: RecentTargets,
    best: Move,
}

/// Fits a policy to `shards`, from `parent` or else from random weights. A game without move cues gets none.
///
/// # Errors
/// If a shard cannot be read.
pub fn fit_policy(
    variant: Variant,
    shards: &[ShardFile],
    parent: Option<&Policy>,
    fitting: &Fitting,
    on_epoch: &mut dyn FnMut(PolicyEpoch),
) -> Result<Option<Policy>, TrainError> {
    let cues = with_position!(&variant.start(), |start| move_cues(start));
    if cues == 0 {
        return Ok(None);
    }
    let mut random = fastrand::Rng::with_seed(fitting.seed);
    let parent = parent.filter(|parent| parent.rows().len() == cues);
    let first_rate = RATE_FACTOR * fitting.first_rate(parent.is_some());
    let weights = parent.map_or_else(|| random_weights(cues, &mut random), dequantised);
    let held_out = load(groups(shards, HELD_OUT_SOURCE).next().unwrap_or_default(), variant, Part::HeldOut)?;
    let mut gradients = vec![Aligned::zeros(weights.len()); rayon::current_num_threads().min(BATCH / 64)];
    let (mut adam, mut steps) = (Adam::new(&weights), 0);
    let (mut shards, mut done) = (shards.to_vec(), 0.0);
    let total = positions(&shards) as f64 * f64::from(fitting.epochs);
    for epoch in 1..=fitting.epochs {
        random.shuffle(&mut shards);
        for group in groups(&shards, SHUFFLED_POSITIONS) {
            let mut loaded = load(group, variant, Part::Training)?;
            for sample in loaded.iter_mut().flatten().filter(|_| random.u32(..FORGETTING) == 0) {
                sample.recent[0] = None;
            }
            let mut samples: Vec<&Sample> = loaded.iter().flatten().collect();
            random.shuffle(&mut samples);
            for batch in samples.chunks(BATCH) {
                steps += 1;
                let rate = first_rate * cosine(done) * Adam::warmth(steps);
                step(&mut adam, batch, &mut gradients, rate);
                done += positions(group) as f64 / total / samples.len().div_ceil(BATCH) as f64;
            }
        }
        let samples: Vec<&Sample> = held_out.iter().flatten().collect();
        let [surprise, hits] = with_best_isa!(|isa| accumulate(isa, &adam.weights, &samples, None))
            .map(|sum| sum / samples.len().max(1) as f64);
        on_epoch(PolicyEpoch { number: epoch, surprise, hits });
    }
    Ok(quantised(&adam.weights))
}

fn move_cues<P: Searchable>(_: &P) -> usize {
    P::MOVE_CUES
}

fn step(adam: &mut Adam, batch: &[&Sample], gradients: &mut [Aligned], rate: f32) {
    let part_size = batch.len().div_ceil(gradients.len());
    let gradients = &mut gradients[..batch.len().div_ceil(part_size)];
    batch.par_chunks(part_size).zip(&mut *gradients).for_each(|(part, gradient)| {
        gradient.fill(0.0);
        with_best_isa!(|isa| accumulate(isa, &adam.weights, part, Some(gradient)));
    });
    let (total, others) = gradients.split_at_mut(1);
    with_best_isa!(|isa| isa.run(
        #[inline(always)]
        || {
            for other in &*others {
                total[0].iter_mut().zip(&**other).for_each(|(sum, term)| *sum += term);
            }
            adam.step(&total[0], rate, WEIGHT_DECAY);
            adam.weights.iter_mut().for_each(|weight| *weight = weight.clamp(-WEIGHT_LIMIT, WEIGHT_LIMIT));
        }
    ));
}

/// The summed surprises of `samples`, and how many are ranked first. Adds the mean surprise's slopes to `gradient`.
fn accumulate(
    isa: impl Isa,
    weights: &[f32],
    samples: &[&Sample],
    mut gradient: Option<&mut [f32]>,
) -> [f64; 2] {
    let (mut trace, mut sums) = (Trace::new(weights), [0.0; 2]);
    for sample in samples {
        trace.clear();
        let Some(best) = with_position!(&sample.position, |position| tell(isa, position, sample, &mut trace))
        else {
            continue;
        };
        isa.run(
            #[inline(always)]
            || {
                let (surprise, is_hit) = trace.finish(best);
                sums = [sums[0] + f64::from(surprise), sums[1] + f64::from(is_hit)];
                if let Some(gradient) = &mut gradient {
                    trace.backward(best, 1.0 / BATCH as f32, gradient);
                }
            },
        );
    }
    sums
}

/// Tells `trace` of the moves that the search orders by the policy, and returns the number of the best one.
fn tell<P: Searchable>(isa: impl Isa, position: &P, sample: &Sample, trace: &mut Trace) -> Option<usize> {
    let mut moves = Vec::with_capacity(1_200);
    position.generate(isa, Stage::Noisy, &mut moves);
    moves.retain(|&mv| is_ranked(isa, position, mv));
    position.generate(isa, Stage::Quiet, &mut moves);
    isa.run(
        #[inline(always)]
        || position.move_cues(sample.recent, &moves, trace),
    );
    let best = position.pack(sample.best)?;
    moves.iter().position(|&mv| mv == best)
}

fn load(shards: &[ShardFile], variant: Variant, part: Part) -> Result<Vec<Vec<Sample>>, TrainError> {
    let of_shard = |shard| {
        let mut samples = Vec::new();
        visit_plies(shard, variant, part, |position, game, ply| {
            let (best, score) = game.plies[ply];
            let earlier = game.plies[..ply].iter().map(|&(mv, _)| mv);
            with_position!(position, |concrete| {
                let ranked =
                    concrete.pack(best).is_some_and(|mv| with_best_isa!(|isa| is_ranked(isa, concrete, mv)));
                if ranked && score > HOPELESS {
                    samples.push(Sample {
                        position: position.clone(),
                        recent: recent_targets(concrete, earlier),
                        best,
                    });
                }
            });
        })?;
        Ok(samples)
    };
    shards.par_iter().map(of_shard).collect()
}
