//! Clocks with byoyomi or an increment. The caller measures the time.

use std::time::Duration;

use crate::Side;

/// The time that each player gets.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct TimeControl {
    /// Time for the whole game.
    pub main: Duration,
    /// Time for each move once the main time is gone. It does not carry over.
    pub byoyomi: Duration,
    /// Time added before each move, the first too, as on shogi servers.
    pub increment: Duration,
}

/// One player's clock.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct TimeLeft {
    /// The main time that remains, with the increment for the next move.
    pub main: Duration,
    /// The time for each move after that.
    pub byoyomi: Duration,
    /// The time that each later move adds.
    pub increment: Duration,
}

impl From<TimeControl> for TimeLeft {
    /// The clock before the first move.
    fn from(TimeControl { main, byoyomi, increment }: TimeControl) -> TimeLeft {
        TimeLeft { main: main.saturating_add(increment), byoyomi, increment }
    }
}

impl TimeLeft {
    /// The longest that the next move may take.
    #[must_use]
    pub fn allowance(self) -> Duration {
        self.main.saturating_add(self.byoyomi)
    }

    /// What is left for this move once `time` has gone, from the main time first.
    #[must_use]
    pub fn less(self, time: Duration) -> TimeLeft {
        let byoyomi = self.byoyomi.saturating_sub(time.saturating_sub(self.main));
        TimeLeft { main: self.main.saturating_sub(time), byoyomi, ..self }
    }

    /// The clock for the move after one that took `time`.
    pub(crate) fn after_move(self, time: Duration) -> TimeLeft {
        TimeLeft { main: self.main.saturating_sub(time).saturating_add(self.increment), ..self }
    }

    /// What `clock` shows for `side`.
    #[must_use]
    pub fn of(clock: &Clock, side: Side) -> TimeLeft {
        let main = clock.remaining[side.index()];
        TimeLeft { main, byoyomi: clock.control.byoyomi, increment: clock.control.increment }
    }
}

/// Both players' main time.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Clock {
    /// The terms.
    pub control: TimeControl,
    /// The main time that each side has left.
    pub remaining: [Duration; 2],
}

impl Clock {
    /// The clock before the first move.
    #[must_use]
    pub fn new(control: TimeControl) -> Clock {
        Clock { control, remaining: [control.main; 2] }
    }

    /// The longest that `side` may take over its next move.
    #[must_use]
    pub fn allowance(&self, side: Side) -> Duration {
        self.remaining[side.index()].saturating_add(self.control.byoyomi)
    }

    /// Charges a move of `side` that took `elapsed`, and tells whether it came in time.
    #[must_use]
    pub fn charge(&mut self, side: Side, elapsed: Duration) -> bool {
        let in_time = elapsed <= self.allowance(side);
        let increment = if in_time { self.control.increment } else { Duration::ZERO };
        let remaining = &mut self.remaining[side.index()];
        *remaining = remaining.saturating_sub(elapsed).saturating_add(increment);
        in_time
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn clock(main: u64, byoyomi: u64, increment: u64) -> Clock {
        let [main, byoyomi, increment] = [main, byoyomi, increment].map(Duration::from_secs);
        Clock::new(TimeControl { main, byoyomi, increment })
    }

    #[test]
    fn a_move_that_runs_from_main_time_into_byoyomi_is_in_time() {
        let mut clock = clock(5, 10, 0);
        assert!(clock.charge(Side::First, Duration::from_secs(15)));
        assert_eq!(clock.allowance(Side::First), Duration::from_secs(10));
        assert_eq!(clock.allowance(Side::Second), Duration::from_secs(15));
        assert!(!clock.charge(Side::First, Duration::from_millis(10_001)));
    }

    #[test]
    fn the_increment_follows_a_move_in_time() {
        let mut clock = clock(5, 0, 2);
        assert!(clock.charge(Side::Second, Duration::from_secs(4)));
        assert_eq!(clock.remaining[1], Duration::from_secs(3));
        assert!(!clock.charge(Side::Second, Duration::from_secs(4)));
        assert_eq!(clock.remaining[1], Duration::ZERO);
    }
}
