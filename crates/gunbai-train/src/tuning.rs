//! Tunes all of the search's [`Parameters`] together, by simultaneous perturbation (SPSA).
//!
//! A trial moves every parameter a step up or down at random, and plays that engine against its mirror image.
//! The estimate then moves a little towards the winner. So each game tells something of every parameter.

use std::fmt;
use std::sync::Mutex;

use gunbai_core::{Position, Side, hash_key};
use gunbai_engine::{Engine, Evaluation, Limits, Network, Options, Parameters};
use gunbai_games::Variant;
use rayon::prelude::*;

use crate::playout::play_out;
use crate::starts::{middle_game, random_start};
use crate::{Folder, TrainError, pool};

const HEADER: &str = "gunbai-tuning 1";
/// Games begin in the middle and end early: the plies in between tell searches apart best.
const APPROACH_PLIES: std::ops::Range<u32> = 20..70;
const WINNING_SCORE: i32 = 1_200;
/// Over a whole run, chance alone moves a parameter by about this many of its steps.
const DRIFT: f64 = 0.45;

/// What the trials so far say that the parameters should be.
#[derive(Clone, Debug, PartialEq)]
pub struct Estimate {
    /// The trials that it rests on.
    pub trials: u64,
    /// In the order of [`Parameters::ALL`].
    values: Vec<f64>,
}

/// The step that the trial of `seed` adds to each parameter.
fn steps(seed: u64) -> impl Iterator<Item = f64> {
    let mut random = fastrand::Rng::with_seed(hash_key(seed));
    Parameters::ALL
        .iter()
        .map(move |parameter| f64::from(if random.bool() { parameter.step } else { -parameter.step }))
}

impl Estimate {
    /// The values with which `variant` is played at full strength.
    #[must_use]
    pub fn built_in(variant: Variant) -> Estimate {
        let guided = Network::built_in(variant.spec()).and_then(Network::policy).is_some();
        Estimate {
            trials: 0,
            values: Parameters::built_in(guided).values().into_iter().map(f64::from).collect(),
        }
    }

    /// Reads what [`Display`](fmt::Display) writes. A parameter that the text lacks has its built-in value, and
    /// one that the search no longer has is dropped.
    #[must_use]
    pub fn parse(text: &str, variant: Variant) -> Option<Estimate> {
        let mut lines = text.lines();
        lines.next().filter(|&header| header == HEADER)?;
        let trials = lines.next()?.strip_prefix("trials ")?.parse().ok()?;
        let mut estimate = Estimate { trials, ..Estimate::built_in(variant) };
        for line in lines.filter(|line| !line.trim().is_empty()) {
            let (name, value) = line.split_once(' ')?;
            let value = value.trim().parse().ok().filter(|value: &f64| value.is_finite())?;
            if let Some(index) = Parameters::ALL.iter().position(|parameter| parameter.name == name) {
                estimate.values[index] = value;
            }
        }
        Some(estimate)
    }

    /// The nearest parameters.
    #[must_use]
    pub fn parameters(&self) -> Parameters {
        Parameters::from_values(self.values.iter().map(|value| value.round() as i32))
    }

    /// The two sides of the trial of `seed`.
    fn rivals(&self, seed: u64) -> [Parameters; 2] {
        [1.0, -1.0].map(|sign| {
            Parameters::from_values(
                self.values.iter().zip(steps(seed)).map(|(value, step)| (value + sign * step).round() as i32),
            )
        })
    }

    /// Learns that the trial of `seed`, one of `planned`, ended with this `lead`.
    pub fn learn(&mut self, seed: u64, lead: i32, planned: u64) {
        let rate = DRIFT / (2.0 * planned.max(1) as f64).sqrt();
        for ((value, step), parameter) in self.values.iter_mut().zip(steps(seed)).zip(Parameters::ALL) {
            *value =
                (*value + rate * f64::from(lead) * step).clamp(parameter.least.into(), parameter.most.into());
        }
        self.trials += 1;
    }
}

impl fmt::Display for Estimate {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(formatter, "{HEADER}\ntrials {}", self.trials)?;
        (Parameters::ALL.iter().zip(&self.values))
            .try_for_each(|(parameter, value)| writeln!(formatter, "{} {value:.4}", parameter.name))
    }
}

/// How trials are played.
#[derive(Clone, Debug)]
pub struct Tuning {
    /// The game.
    pub variant: Variant,
    /// The evaluation of both sides.
    pub evaluation: Evaluation,
    /// The nodes searched for each move.
    pub nodes: u64,
}

impl Tuning {
    /// Margins that are tuned on much shorter searches do not hold on longer ones.
    pub const USUAL_NODES: u64 = 20_000;

    /// Plays the trial of `seed`, a pair of games, and returns the wins less the losses of the side that added the steps.
    #[must_use]
    pub fn trial(&self, estimate: &Estimate, seed: u64) -> i32 {
        let engine = |parameters| {
            Engine::new(Options {
                hash_mb: 8,
                evaluation: self.evaluation.clone(),
                parameters,
                ..Options::default()
            })
        };
        let mut random = fastrand::Rng::with_seed(seed);
        let start = random_start(self.variant.start(), 4, &mut random);
        let start = middle_game(start, random.u32(APPROACH_PLIES), &mut engine(None));
        let mut engines = estimate.rivals(seed).map(Some).map(engine);
        let lead = |side: Side| {
            engines.iter_mut().for_each(Engine::new_game);
            let game = play_out(start.clone(), WINNING_SCORE, |game| {
                engines[usize::from(game.position().turn() != side)].think(game, &Limits::nodes(self.nodes))
            });
            let first_leads = i32::from(game.half_points) - 1;
            if side == Side::First { first_leads } else { -first_leads }
        };
        Side::BOTH.map(lead).into_iter().sum()
    }

    /// Plays until the folder's estimate rests on `trials`, saving it and showing it to `on_trial` after each.
    ///
    /// # Errors
    /// If the folder cannot be used.
    pub fn run(
        &self,
        folder: &Folder,
        trials: u64,
        threads: usize,
        on_trial: &(dyn Fn(&Estimate) + Sync),
    ) -> Result<Estimate, TrainError> {
        let estimate = folder.estimate()?;
        let numbers = estimate.trials..trials;
        let estimate = Mutex::new(estimate);
        let shared = || estimate.lock().unwrap_or_else(std::sync::PoisonError::into_inner);
        let play = |_| {
            let (seed, before) = (fastrand::u64(..), shared().clone());
            let lead = self.trial(&before, seed);
            let mut estimate = shared();
            estimate.learn(seed, lead, trials);
            on_trial(&estimate);
            folder.save_estimate(&estimate)
        };
        pool(threads)?.install(|| numbers.par_bridge().try_for_each(play))?;
        Ok(shared().clone())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_estimate_moves_towards_the_winners() {
        // The side with more of the first parameter wins, whatever the others are.
        let first = Estimate::built_in(Variant::SHOGI);
        let mut estimate = first.clone();
        for seed in 0..400 {
            let [one, other] = estimate.rivals(seed).map(|parameters| parameters.values()[0]);
            estimate.learn(seed, (one - other).signum(), 400);
        }
        let moved = |index: usize| {
            (estimate.values[index] - first.values[index]) / f64::from(Parameters::ALL[index].step)
        };
        assert!(moved(0) > 5.0, "{}", moved(0));
        assert!((1..Parameters::ALL.len()).all(|index| moved(index).abs() < 1.5), "{estimate}");
    }

    #[test]
    fn a_file_outlives_a_change_of_the_parameters() {
        let first = Parameters::ALL[0];
        let parse = |text: &str| Estimate::parse(text, Variant::SHOGI);
        let mut values = Parameters::built_in(true).values();
        values[0] = first.most;
        let text = format!("gunbai-tuning 1\ntrials 7\nretired 3\n{} {}\n", first.name, first.most);
        let estimate = parse(&text).unwrap();
        assert_eq!((estimate.trials, estimate.parameters()), (7, Parameters::from_values(values)));
        assert_eq!(parse(&estimate.to_string()), Some(estimate));
        assert_eq!(parse(&text.replace("tuning 1", "tuning 2")), None);
        assert_eq!(parse(&text.replace("retired 3", "retired NaN")), None);
    }
}
