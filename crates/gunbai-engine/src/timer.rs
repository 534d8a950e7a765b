//! Time management.

use std::time::Duration;

use web_time::Instant;

use crate::{Control, Limits, TimeLeft};

/// Longer times are cut to this, so that arithmetic on them cannot overflow.
const FOREVER: Duration = Duration::from_secs(366 * 24 * 3600);

/// The time that one move may take.
#[derive(Clone, Copy, Debug)]
pub struct Timer {
    started: Instant,
    budget: Budget,
    clock: Option<TimeLeft>,
    overhead: Duration,
    /// The most to spend, whatever the clock.
    longest: Duration,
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
        let longest = limits.move_time.unwrap_or(FOREVER);
        let mut timer = Timer { started, budget: Budget::fixed(FOREVER), clock: None, overhead, longest };
        timer.plan(limits.clock);
        timer
    }

    fn plan(&mut self, clock: Option<TimeLeft>) {
        let budget = clock.map_or(Budget::fixed(FOREVER), |clock| Budget::of(clock, self.overhead));
        (self.budget, self.clock) = (Budget { hard: budget.hard.min(self.longest), ..budget }, clock);
    }

    /// Counts no time while it is the opponent's, and then takes any clock that came with the ponder hit.
    pub fn follow(&mut self, control: &Control) {
        if control.is_pondering() {
            self.started = Instant::now();
        } else if let Some(clock) = control.clock().filter(|&clock| self.clock != Some(clock)) {
            self.plan(Some(clock));
        }
    }

    /// Whether time saved now can be used later.
    pub fn on_clock(&self) -> bool {
        self.clock.is_some()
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
    fn a_clock_may_come_with_the_ponder_hit() {
        let control = Control::pondering();
        let mut timer = Timer::new(&Limits::default(), Duration::ZERO, Instant::now());
        timer.follow(&control);
        assert!(!timer.on_clock() && !timer.is_up());
        control.ponder_hit_with(TimeLeft::default());
        timer.follow(&control);
        assert!(timer.on_clock() && timer.is_up());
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
