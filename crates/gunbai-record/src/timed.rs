//! The record of a game that was played on the clock.

use gunbai_core::{Side, TimeControl, TimedGame};
use gunbai_games::AnyPosition;

use crate::{Field, NodeId, Record};

impl Record {
    /// The record of `timed`, with its result, times and time controls. `players` are the names by
    /// side, and `started` is written as `2026/01/31 14:05:00`; an empty one is left out.
    #[must_use]
    pub fn from_timed_game(timed: &TimedGame<AnyPosition>, players: [&str; 2], started: &str) -> Record {
        let mut record = Record::from_game(timed.game());
        for side in Side::BOTH {
            record.headers.set(Field::player(side), players[side.index()]);
        }
        record.headers.set(Field::Start, started);
        let [first, second] = timed.controls().map(|control| control.map(control_text).unwrap_or_default());
        if first == second {
            record.headers.set(Field::TimeControl, first);
        } else {
            record.headers.set(Field::FirstTime, first);
            record.headers.set(Field::SecondTime, second);
        }
        let nodes: Vec<NodeId> = record.main_line().skip(timed.given()).collect();
        for (node, &time) in nodes.into_iter().zip(timed.times()) {
            record.set_time(node, Some(time));
        }
        record
    }
}

/// Seconds as `main+byoyomi+increment`.
fn control_text(TimeControl { main, byoyomi, increment }: TimeControl) -> String {
    [main, byoyomi, increment].map(|time| (time.as_millis() as f64 / 1e3).to_string()).join("+")
}
