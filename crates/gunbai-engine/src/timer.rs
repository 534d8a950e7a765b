//! Time management.

use std::time::{Duration, Instant};

use crate::{Limits, TimeLeft};

/// Longer times are cut to this, so that arithmetic on them cannot overflow.
const FOREVER: Duration = Duration::from_secs(366 * 24 * 3600);

/// The time that one move may take.
#[derive(Clone, Copy, Debug)]
pub struct Timer {
    started: Instant,
    budget: Budget,
    /// Whether time saved now can be used later.
    on_clock: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Budget {
    /// Time that is lost if it is not used.
    free: Duration,
    /// Time beyond that which an ordinary move deserves.
    extra: Duration,
    /// When to stop in mid-iteration.
    hard: Duration,
}

impl Budget {
    fn fixed(time: Duration) -> Budget {
        Budget { free: time, extra: Duration::ZERO, hard: time }
    }

    fn of(clock: TimeLeft, overhead: Duration) -> Budget {
        let [main, byoyomi, increment] =
            [clock.main, clock.byoyomi, clock.increment].map(|time| time.min(FOREVER));
        let moves_to_go = if byoyomi.is_zero() && increment.is_zero() { 50 } else { 28 };
        let share = main / moves_to_go + increment * 3 / 4;
        // With byoyomi behind it, the main time may be spent to the end.
        let spendable = if byoyomi.is_zero() { main * 2 / 3 } else { main };
        let hard = (byoyomi + spendable.min(share * 4)).min((main + byoyomi).saturating_sub(overhead));
        // However large the overhead, think a little.
        let hard = hard.max((byoyomi + spendable.min(share)) / 4);
        Budget { free: byoyomi.min(hard), extra: share * 3 / 5, hard }
    }
}

impl Timer {
    pub fn new(limits: &Limits, overhead: Duration, started: Instant) -> Timer {
        let budget = limits.clock.map_or(Budget::fixed(FOREVER), |clock| Budget::of(clock, overhead));
        let hard = budget.hard.min(limits.move_time.unwrap_or(FOREVER));
        Timer { started, budget: Budget { hard, ..budget }, on_clock: limits.clock.is_some() }
    }

    /// Counts the time from now, as it was the opponent's so far.
    pub fn restart(&mut self) {
        self.started = Instant::now();
    }

    pub fn on_clock(&self) -> bool {
        self.on_clock
    }

    pub fn is_up(&self) -> bool {
        self.started.elapsed() >= self.budget.hard
    }

    /// Whether to begin another iteration. `doubt` is 1 for an ordinary move, and more for an unclear one.
    pub fn allows_iteration(&self, doubt: f64) -> bool {
        self.started.elapsed() < (self.budget.free + self.budget.extra.mul_f64(doubt)).min(self.budget.hard)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn budget(main: u64, byoyomi: u64, increment: u64) -> Budget {
        let [main, byoyomi, increment] = [main, byoyomi, increment].map(Duration::from_millis);
        Budget::of(TimeLeft { main, byoyomi, increment }, Duration::from_millis(30))
    }

    #[test]
    fn byoyomi_is_used_up_to_the_overhead() {
        assert_eq!(budget(0, 100, 0), Budget::fixed(Duration::from_millis(70)));
    }

    #[test]
    fn no_budget_outlasts_the_clock() {
        let times = [0, 1, 20, 100, 5_000, 600_000, u64::MAX];
        for main in times {
            for byoyomi in times {
                for increment in times {
                    let allowed = main.saturating_add(byoyomi);
                    let hard = budget(main, byoyomi, increment).hard;
                    assert!(
                        allowed == 0 || hard < Duration::from_millis(allowed),
                        "{main} {byoyomi} {increment}"
                    );
                }
            }
        }
    }
}
