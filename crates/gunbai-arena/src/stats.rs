//! What the results of a match say about strength.
//!
//! The two games of a pair share an opening, so they are not independent. Pairs are, and each scores
//! one of five totals (the pentanomial model). The interval and the test both come from the
//! likelihood of those five counts, so they hold for few games and for one-sided scores too.

use std::fmt;

/// The mean score of a game in a pair that made 0, ½, 1, 1½ or 2 points.
const PAIR_SCORES: [f64; 5] = [0.0, 0.25, 0.5, 0.75, 1.0];
/// The count given to a total that has not occurred, so that every mean score has some likelihood.
const UNSEEN: f64 = 1e-3;
/// The fall in log-likelihood at the ends of a 95% interval: half of 1.96².
const FALL_AT_95: f64 = 1.920_729;

/// The results of a match, as its first entrant sees them.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Tally {
    /// Games won.
    pub wins: u64,
    /// Games drawn.
    pub draws: u64,
    /// Games lost.
    pub losses: u64,
    /// How many finished pairs made 0, ½, 1, 1½ and 2 points.
    pub pairs: [u64; 5],
}

/// A difference in strength with its 95% interval. A score of 0% or 100% makes it infinite.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Elo {
    /// The difference that the score suggests.
    pub estimate: f64,
    /// The low end of the interval.
    pub low: f64,
    /// The high end.
    pub high: f64,
}

/// A sequential test of whether the first entrant is `elo1` stronger rather than `elo0`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Sprt {
    /// The difference under the null hypothesis, in logistic Elo.
    pub elo0: f64,
    /// The difference under the alternative.
    pub elo1: f64,
    /// The chance of passing when `elo0` is true.
    pub alpha: f64,
    /// The chance of failing when `elo1` is true.
    pub beta: f64,
}

impl Tally {
    /// A tally with these counts.
    #[must_use]
    pub fn from_counts(wins: u64, draws: u64, losses: u64, pairs: [u64; 5]) -> Tally {
        Tally { wins, draws, losses, pairs }
    }

    /// Adds the results of another slice of the match.
    pub fn merge(&mut self, other: &Tally) {
        self.wins += other.wins;
        self.draws += other.draws;
        self.losses += other.losses;
        self.pairs.iter_mut().zip(other.pairs).for_each(|(count, more)| *count += more);
    }

    /// The number of games.
    #[must_use]
    pub fn games(&self) -> u64 {
        self.wins + self.draws + self.losses
    }

    /// The share of the points, from 0 to 1; a half before the first game.
    #[must_use]
    pub fn score(&self) -> f64 {
        if self.games() == 0 {
            0.5
        } else {
            (self.wins as f64 + self.draws as f64 / 2.0) / self.games() as f64
        }
    }

    /// The difference in strength, from the finished pairs.
    #[must_use]
    pub fn elo(&self) -> Elo {
        let count = self.pairs.iter().sum::<u64>() as f64;
        if count == 0.0 {
            return Elo { estimate: 0.0, low: f64::NEG_INFINITY, high: f64::INFINITY };
        }
        let mean =
            self.pairs.iter().zip(PAIR_SCORES).map(|(&n, score)| n as f64 * score).sum::<f64>() / count;
        let end = |far: f64| {
            let is_inside = |score| self.log_likelihood(score) > -FALL_AT_95;
            if mean == far { far } else { bisect(mean, far, is_inside) }
        };
        Elo { estimate: elo_of(mean), low: elo_of(end(0.0)), high: elo_of(end(1.0)) }
    }

    /// The log-likelihood of the best distribution with mean `mean`, less that of the best of all.
    ///
    /// That distribution weighs each count by `1 / (1 + tilt * (score - mean))`, with the one `tilt`
    /// that gives it the right mean.
    fn log_likelihood(&self, mean: f64) -> f64 {
        let mean = mean.clamp(1e-9, 1.0 - 1e-9);
        let terms: [(f64, f64); 5] =
            std::array::from_fn(|index| ((self.pairs[index] as f64).max(UNSEEN), PAIR_SCORES[index] - mean));
        let too_little =
            |tilt: f64| terms.iter().map(|(n, gap)| n * gap / (1.0 + tilt * gap)).sum::<f64>() > 0.0;
        let tilt = bisect(-1.0 / (1.0 - mean), 1.0 / mean, too_little);
        -terms.iter().map(|(n, gap)| n * (tilt * gap).ln_1p()).sum::<f64>()
    }
}

impl Sprt {
    /// The log-likelihood ratio of `elo1` against `elo0`.
    #[must_use]
    pub fn llr(&self, tally: &Tally) -> f64 {
        let at = |elo: f64| tally.log_likelihood(1.0 / (1.0 + 10_f64.powf(-elo / 400.0)));
        at(self.elo1) - at(self.elo0)
    }

    /// The ratios at which the test fails and passes.
    #[must_use]
    pub fn bounds(&self) -> (f64, f64) {
        ((self.beta / (1.0 - self.alpha)).ln(), ((1.0 - self.beta) / self.alpha).ln())
    }

    /// Whether the test has passed or failed; `None` while it needs more games.
    #[must_use]
    pub fn verdict(&self, tally: &Tally) -> Option<bool> {
        let (llr, (fails, passes)) = (self.llr(tally), self.bounds());
        (llr <= fails || llr >= passes).then_some(llr >= passes)
    }
}

impl fmt::Display for Elo {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{:+.0} (95%: {:+.0} to {:+.0})", self.estimate, self.low, self.high)
    }
}

fn elo_of(score: f64) -> f64 {
    400.0 * (score / (1.0 - score)).log10()
}

/// The point between `inside` and `outside` at which `is_inside` stops holding.
fn bisect(mut inside: f64, mut outside: f64, is_inside: impl Fn(f64) -> bool) -> f64 {
    for _ in 0..64 {
        let middle = f64::midpoint(inside, outside);
        if is_inside(middle) { inside = middle } else { outside = middle }
    }
    f64::midpoint(inside, outside)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn of_pairs(pairs: [u64; 5]) -> Tally {
        Tally { pairs, ..Tally::default() }
    }

    /// A pair of games without draws, each won with the chance that `elo` gives.
    fn add_random_pair(tally: &mut Tally, elo: f64, random: &mut fastrand::Rng) {
        let chance = 1.0 / (1.0 + 10_f64.powf(-elo / 400.0));
        tally.pairs[2 * (0..2).filter(|_| random.f64() < chance).count()] += 1;
    }

    #[test]
    fn many_pairs_give_the_normal_interval() {
        // The mean is 0.55 and its standard error sqrt(0.0725 / 1000).
        let elo = of_pairs([60, 190, 380, 230, 140]).elo();
        let error = 1.96 * (0.0725_f64 / 1000.0).sqrt();
        assert!((elo.estimate - 34.86).abs() < 0.01, "{elo}");
        assert!((elo.low - elo_of(0.55 - error)).abs() < 0.2, "{elo}");
        assert!((elo.high - elo_of(0.55 + error)).abs() < 0.2, "{elo}");
    }

    #[test]
    fn results_without_variance_still_leave_doubt() {
        let sweep = of_pairs([0, 0, 0, 0, 10]).elo();
        assert!(sweep.estimate == f64::INFINITY && (200.0..350.0).contains(&sweep.low), "{sweep}");
        let level = of_pairs([0, 0, 10, 0, 0]).elo();
        assert!(
            level.estimate == 0.0 && level.high > 30.0 && (level.low + level.high).abs() < 1e-6,
            "{level}"
        );
        let test = Sprt { elo0: 0.0, elo1: 10.0, alpha: 0.05, beta: 0.05 };
        assert_eq!(test.verdict(&of_pairs([0, 0, 0, 0, 3])), None);
        assert_eq!(test.verdict(&Tally::default()), None);
    }

    #[test]
    fn the_interval_holds_the_truth_about_95_times_in_100() {
        let mut random = fastrand::Rng::with_seed(1);
        let holds = |_: &u32| {
            let mut tally = Tally::default();
            (0..50).for_each(|_| add_random_pair(&mut tally, 100.0, &mut random));
            (tally.elo().low..tally.elo().high).contains(&100.0)
        };
        let held = (0..200).filter(holds).count();
        assert!((180..=198).contains(&held), "{held}");
    }

    #[test]
    fn the_test_errs_about_as_often_as_it_promises() {
        let test = Sprt { elo0: 0.0, elo1: 100.0, alpha: 0.05, beta: 0.05 };
        let mut random = fastrand::Rng::with_seed(2);
        let mut passes = |elo| {
            let mut tally = Tally::default();
            loop {
                add_random_pair(&mut tally, elo, &mut random);
                if let Some(passed) = test.verdict(&tally) {
                    return passed;
                }
            }
        };
        assert!((0..100).filter(|_| passes(0.0)).count() <= 10);
        assert!((0..100).filter(|_| passes(100.0)).count() >= 90);
    }
}
