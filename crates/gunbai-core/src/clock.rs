//! Clocks with byoyomi or an increment. The caller measures the time.

use std::time::Duration;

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
}
