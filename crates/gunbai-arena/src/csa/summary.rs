//! The terms of a game that the server offers, and the game as its lines move it on.

use std::time::Duration;

use gunbai_core::{EnteringKingRule, Position, Settings, Side, TimeControl, TimeLeft, TimedGame, excerpt};
use gunbai_games::{AnyGame, AnyPosition, Variant};
use gunbai_record::csa;

use crate::lines::printable;

/// Longer times are cut to this, a year, so that no sum of them overflows.
const LONGEST: Duration = Duration::from_secs(365 * 24 * 3600);

/// One side's time control as the server gives it. Times are counts of the unit.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct ServerTerms {
    unit: Duration,
    total: u64,
    byoyomi: u64,
    increment: u64,
    /// Time at the start of each move that is not charged.
    delay: u64,
}

impl ServerTerms {
    const UNLIMITED: ServerTerms =
        ServerTerms { unit: Duration::from_secs(1), total: 0, byoyomi: 0, increment: 0, delay: 0 };

    fn time(&self, count: u64) -> Duration {
        self.unit.saturating_mul(u32::try_from(count).unwrap_or(u32::MAX)).min(LONGEST)
    }

    fn control(&self) -> Option<TimeControl> {
        let [main, byoyomi, increment] =
            [self.total, self.byoyomi, self.increment].map(|count| self.time(count));
        Some(TimeControl { main, byoyomi, increment }).filter(|&control| control != TimeControl::default())
    }

    fn set(&mut self, key: &str, value: &str) -> Option<()> {
        match key {
            "Time_Unit" => self.unit = parse_unit(value)?,
            "Total_Time" => self.total = value.parse().ok()?,
            "Byoyomi" => self.byoyomi = value.parse().ok()?,
            "Increment" => self.increment = value.parse().ok()?,
            "Delay" => self.delay = value.parse().ok()?,
            // Rounding and the least time of a move show in the times that the server reports.
            _ => {}
        }
        Some(())
    }
}

#[derive(Clone, Debug)]
pub(super) struct Summary {
    pub id: String,
    pub names: [String; 2],
    /// Our side.
    pub side: Side,
    /// The game, with the times that the server has charged. Its own clock never runs.
    pub timed: TimedGame<AnyPosition>,
    clocks: [ServerTerms; 2],
}

impl Summary {
    /// Reads the lines inside `Game_Summary`, or says why we cannot play that game.
    pub fn parse(lines: &[String]) -> Result<Summary, String> {
        let field = |key: &str| fields(lines).find(|field| field.0 == key).map(|(_, value)| value);
        if let Some(format) = field("Format").filter(|format| !format.starts_with("Shogi")) {
            return Err(format!("its format is `{}`, not Shogi", excerpt(format)));
        }
        let side = match field("Your_Turn") {
            Some("+") => Side::First,
            Some("-") => Side::Second,
            _ => return Err("it does not say which side is ours".to_owned()),
        };
        let (moves, diagram): (Vec<&str>, Vec<&str>) =
            block(lines, "Position").iter().map(String::as_str).partition(|line| is_move(line));
        let start = read_start(&diagram)?;
        let most_moves =
            field("Max_Moves").and_then(|count| count.parse::<u32>().ok()).filter(|&count| count > 0);
        let settings = Settings {
            // Servers count the pieces that they see, and know nothing of a handicap.
            entering_king: field("Declaration")
                .map_or(EnteringKingRule::None, |_| EnteringKingRule::Uncredited27),
            move_limit: most_moves.map(|count| count.saturating_add(start.position().ply())),
        };
        let text = |key| printable(field(key).unwrap_or_default());
        let clocks = [read_clock(lines, "Time+")?, read_clock(lines, "Time-")?];
        let mut summary = Summary {
            id: text("Game_ID"),
            names: ["Name+", "Name-"].map(text),
            side,
            timed: TimedGame::new(start.with_settings(settings), clocks.map(|clock| clock.control())),
            clocks,
        };
        moves.into_iter().try_for_each(|line| summary.play(line))?;
        Ok(summary)
    }

    /// Plays a move as the server reports it, `+7776FU,T12`, and charges its time.
    pub fn play(&mut self, line: &str) -> Result<(), String> {
        let mut parts = line.trim().split(',');
        let (text, side) = (parts.next().unwrap_or_default(), self.timed.turn());
        let refused = |cause: String| format!("cannot follow the move {}: {cause}", excerpt(text));
        let mv = csa::parse_move(self.timed.game().position(), text)
            .map_err(|error| refused(error.to_string()))?;
        let used = parts.find_map(|part| part.strip_prefix('T')?.parse().ok()).unwrap_or(0);
        self.timed
            .replay(mv, self.clocks[side.index()].time(used))
            .map_err(|error| refused(error.to_string()))
    }

    /// What `side` has for its next move, with `reserve` kept back, though never more than half of it.
    pub fn time_left(&self, side: Side, reserve: Duration) -> Option<TimeLeft> {
        let (TimeLeft { main, byoyomi, increment }, clock) =
            (self.timed.clock(side)?, self.clocks[side.index()]);
        let byoyomi = byoyomi + clock.time(clock.delay);
        let from_byoyomi = reserve.min(byoyomi / 2);
        let from_main = (reserve - from_byoyomi).min(main / 2);
        Some(TimeLeft { main: main - from_main, byoyomi: byoyomi - from_byoyomi, increment })
    }
}

/// Whether `line` is a move, rather than the lone sign that gives the turn.
pub(super) fn is_move(line: &str) -> bool {
    line.starts_with(['+', '-']) && line.trim_end().len() > 1
}

fn fields(lines: &[String]) -> impl Iterator<Item = (&str, &str)> {
    lines.iter().filter_map(|line| line.split_once(':')).map(|(key, value)| (key.trim(), value.trim()))
}

/// The lines between `BEGIN name` and its `END`.
fn block<'a>(lines: &'a [String], name: &str) -> &'a [String] {
    let place = |word: &str| lines.iter().position(|line| line.split_whitespace().eq([word, name]));
    place("BEGIN").zip(place("END")).and_then(|(begin, end)| lines.get(begin + 1..end)).unwrap_or_default()
}

fn read_start(diagram: &[&str]) -> Result<AnyGame, String> {
    if diagram.is_empty() {
        return Err("it has no position".to_owned());
    }
    let text = format!("V2.2\n{}\n", diagram.join("\n"));
    let document =
        gunbai_record::read(text.as_bytes(), &[]).map_err(|error| printable(&error.to_string()))?;
    let start = document.records[0].start().clone();
    if Variant::of(&start) == Variant::SHOGI {
        Ok(AnyGame::new(start))
    } else {
        Err("it is not shogi".to_owned())
    }
}

/// The clock of the side whose own block is called `own`.
fn read_clock(lines: &[String], own: &str) -> Result<ServerTerms, String> {
    let mut clock = ServerTerms::UNLIMITED;
    for (key, value) in fields(block(lines, "Time")).chain(fields(block(lines, own))) {
        clock.set(key, value).ok_or_else(|| format!("cannot read `{}` as its {key}", excerpt(value)))?;
    }
    Ok(clock)
}

fn parse_unit(text: &str) -> Option<Duration> {
    let (number, unit) = text.split_at(text.find(char::is_alphabetic)?);
    let (_, seconds) =
        [("msec", 0.001), ("sec", 1.0), ("min", 60.0)].into_iter().find(|known| known.0 == unit)?;
    Duration::try_from_secs_f64(number.parse::<f64>().ok()? * seconds).ok().filter(|unit| !unit.is_zero())
}

#[cfg(test)]
mod tests {
    use super::*;

    fn summary(time: &str) -> Result<Summary, String> {
        let position = "BEGIN Position|PI|+|+2726FU,T12|-3334FU,T6|END Position";
        let text = format!("Format:Shogi 1.0|Your_Turn:-|Max_Moves:256|{time}|{position}");
        Summary::parse(&text.split('|').map(str::to_owned).collect::<Vec<_>>())
    }

    fn milliseconds(summary: &Summary, side: Side) -> [u128; 3] {
        let left = summary.time_left(side, Duration::from_millis(500)).unwrap();
        [left.main, left.byoyomi, left.increment].map(|time| time.as_millis())
    }

    #[test]
    fn the_moves_of_a_resumed_game_are_played_and_charged() {
        let summary = summary("BEGIN Time|Time_Unit:1sec|Total_Time:300|Increment:10|END Time").unwrap();
        assert_eq!(summary.timed.game().moves().len(), 2);
        assert_eq!(summary.timed.game().settings().move_limit, Some(256));
        assert_eq!(milliseconds(&summary, Side::First), [307_500, 0, 10_000]);
        assert_eq!(milliseconds(&summary, Side::Second), [313_500, 0, 10_000]);
    }

    #[test]
    fn each_side_may_have_its_own_clock_and_unit() {
        let first = "BEGIN Time+|Time_Unit:1min|Total_Time:10|Byoyomi:1|END Time+";
        let second = "BEGIN Time-|Time_Unit:100msec|Byoyomi:4|Delay: 2|END Time-";
        let summary = summary(&format!("{first}|{second}")).unwrap();
        assert_eq!(milliseconds(&summary, Side::First), [0, 59_500, 0]);
        assert_eq!(milliseconds(&summary, Side::Second), [0, 300, 0]);
    }

    #[test]
    fn no_clock_means_no_limit_and_a_bad_one_is_named() {
        assert_eq!(summary("").unwrap().time_left(Side::First, Duration::ZERO), None);
        let error = summary("BEGIN Time|Time_Unit:1fortnight|END Time").unwrap_err();
        assert_eq!(error, "cannot read `1fortnight` as its Time_Unit");
    }
}
