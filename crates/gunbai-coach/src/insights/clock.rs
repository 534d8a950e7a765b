//! The time that a player had left for each move.

use std::time::Duration;

use gunbai_core::{Position, Side};
use gunbai_games::AnyGame;
use gunbai_record::Record;

pub const KEYS: [&str; 4] = ["over-3-minutes", "under-3-minutes", "under-1-minute", "under-15-seconds"];
const SECONDS: [u64; 3] = [180, 60, 15];

/// The group of each move of `side`, where `record` tells its time control and the time of the move.
pub fn of(record: &Record, game: &AnyGame, side: Side) -> Vec<Option<&'static str>> {
    let mut control = record.time_control(side);
    // Some programs write a time of 0 for every move where they have none.
    control.take_if(|_| record.main_line().all(|node| record.time(node).is_none_or(|time| time.is_zero())));
    let each = record.main_line().zip(game.positions()).map(|(node, position)| {
        let control = control.as_mut().filter(|_| position.turn() == side)?;
        let (taken, left) = (record.time(node)?, control.main.saturating_add(control.increment));
        control.main = left.saturating_sub(taken);
        let left = left.saturating_add(control.byoyomi);
        Some(KEYS[SECONDS.iter().filter(|&&limit| left < Duration::from_secs(limit)).count()])
    });
    each.collect()
}
