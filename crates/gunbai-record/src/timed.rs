//! The record of a game that was played on the clock.

use std::time::Duration;

use gunbai_core::{Side, TimeControl, TimedGame};
use gunbai_games::AnyPosition;

use crate::dates::narrow_digits;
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

    /// The time that `side` had, where the headers tell it in a way that is understood.
    #[must_use]
    pub fn time_control(&self, side: Side) -> Option<TimeControl> {
        let own = if side == Side::First { Field::FirstTime } else { Field::SecondTime };
        read_control(self.headers.get(&own).or(self.headers.get(&Field::TimeControl))?)
    }
}

/// Seconds as `main+byoyomi+increment`.
fn control_text(TimeControl { main, byoyomi, increment }: TimeControl) -> String {
    [main, byoyomi, increment].map(|time| (time.as_millis() as f64 / 1e3).to_string()).join("+")
}

/// A time control as we write it, as CSA's `00:25+60` of hours, minutes and byoyomi, or in Japanese words
/// such as `各15分+秒読み60秒`.
fn read_control(text: &str) -> Option<TimeControl> {
    let text = narrow_digits(text);
    let seconds =
        |number: &str, unit: f64| Duration::try_from_secs_f64(number.trim().parse::<f64>().ok()? * unit).ok();
    let mut control =
        TimeControl { main: Duration::ZERO, byoyomi: Duration::ZERO, increment: Duration::ZERO };
    match Vec::from_iter(text.split(['+', ':']))[..] {
        _ if !text.is_ascii() => {
            let is_added = ["フィッシャー", "加算", "追加"].iter().any(|word| text.contains(word));
            let mut is_main = true;
            for (at, unit) in text.match_indices(['時', '分', '秒']) {
                let before = text[..at].trim_end_matches(|letter: char| letter.is_ascii_digit());
                let scale = if unit == "時" {
                    3600.0
                } else if unit == "分" {
                    60.0
                } else {
                    1.0
                };
                is_main &= unit != "秒" && !before.contains(['+', '＋', '手']);
                let Some(time) = seconds(&text[before.len()..at], scale) else { continue };
                match (is_main, is_added) {
                    (true, _) => control.main = control.main.saturating_add(time),
                    (false, true) => control.increment = time,
                    (false, false) => control.byoyomi = time,
                }
            }
        }
        [hours, minutes, byoyomi] if text.contains(':') => {
            control.main = seconds(hours, 3600.0)?.saturating_add(seconds(minutes, 60.0)?);
            control.byoyomi = seconds(byoyomi, 1.0)?;
        }
        [main, byoyomi, increment] => {
            control = TimeControl {
                main: seconds(main, 1.0)?,
                byoyomi: seconds(byoyomi, 1.0)?,
                increment: seconds(increment, 1.0)?,
            };
        }
        _ => return None,
    }
    [control.main, control.byoyomi, control.increment].iter().any(|time| !time.is_zero()).then_some(control)
}

#[cfg(test)]
mod tests {
    #[test]
    fn time_controls_are_read_as_records_write_them() {
        for (text, expected) in [
            ("600+30+0", Some([600, 30, 0])),
            ("00:25+60", Some([1500, 60, 0])),
            ("１０分切れ負け", Some([600, 0, 0])),
            ("各1時間30分+秒読み60秒", Some([5400, 60, 0])),
            ("5分 フィッシャー10秒", Some([300, 0, 10])),
            ("1手1分", Some([0, 60, 0])),
            ("なし", None),
            ("1e400+-1+0", None),
        ] {
            let read = super::read_control(text)
                .map(|it| [it.main, it.byoyomi, it.increment].map(|time| time.as_secs()));
            assert_eq!(read, expected, "{text}");
        }
    }
}
