//! The `go` command, read and written.

use std::time::Duration;

use gunbai_core::{Position, Side, TimeLeft, excerpt};
use gunbai_engine::Limits;
use gunbai_games::{AnyPosition, parse_legal_move};

use crate::Request;

/// Longer times are cut to this, a year, so that no sum of them overflows.
const LONGEST_MILLISECONDS: u64 = 365 * 24 * 3600 * 1000;

const KEYWORDS: [&str; 13] = [
    "binc",
    "btime",
    "byoyomi",
    "depth",
    "infinite",
    "mate",
    "movestogo",
    "movetime",
    "nodes",
    "ponder",
    "searchmoves",
    "winc",
    "wtime",
];

/// What a `go` asks for.
#[derive(Clone, Debug, Default)]
pub(super) struct Go {
    pub limits: Limits,
    /// The search lasts until `stop`.
    pub infinite: bool,
    /// The clock starts at `ponderhit`.
    pub ponder: bool,
    /// The solver is wanted, for `limits.move_time`.
    pub mate: bool,
}

impl Go {
    /// Reads the words after `go`, and lists their faults. What can be understood is obeyed, because a
    /// GUI waits for an answer; but a mistyped limit does not start a search without end.
    pub fn parse(text: &str, position: &AnyPosition) -> (Option<Go>, Vec<String>) {
        let (mut go, mut faults) = (Go::default(), Vec::new());
        let mut words = text.split_whitespace().peekable();
        while let Some(word) = words.next() {
            let mut argument = || words.next_if(|word| !KEYWORDS.contains(word));
            match word {
                "infinite" => go.infinite = true,
                "ponder" => go.ponder = true,
                "searchmoves" => {
                    while let Some(text) = argument() {
                        match parse_legal_move(position, text) {
                            Ok(mv) => go.limits.only_moves.push(mv),
                            Err(error) => faults.push(format!("searchmoves: {error}")),
                        }
                    }
                }
                _ if KEYWORDS.contains(&word) => {
                    go.mate |= word == "mate";
                    match argument().map(|text| parse_count(text).ok_or(text)) {
                        Some(Ok(count)) => go.set(word, count, position.turn()),
                        Some(Err(text)) => {
                            faults.push(format!("{word} takes a number, not `{}`", excerpt(text)))
                        }
                        None if word == "mate" => {}
                        None => faults.push(format!("{word} takes a number")),
                    }
                }
                _ => faults.push(format!("go does not know `{}`", excerpt(word))),
            }
        }
        if !faults.is_empty() && !go.infinite && !go.ponder && is_unlimited(&go.limits) {
            return (None, faults);
        }
        if go.infinite {
            (go.limits.clock, go.limits.move_time) = (None, None);
        }
        go.infinite |= is_unlimited(&go.limits);
        go.limits.clock = go.limits.clock.map(with_increment);
        (Some(go), faults)
    }

    fn set(&mut self, word: &str, count: u64, turn: Side) {
        let time = Duration::from_millis(count.min(LONGEST_MILLISECONDS));
        let limits = &mut self.limits;
        match word {
            "depth" => limits.depth = Some(u32::try_from(count).unwrap_or(u32::MAX).max(1)),
            "nodes" => limits.nodes = Some(count.max(1)),
            "movetime" | "mate" => limits.move_time = Some(time),
            "movestogo" => {}
            _ => {
                let clock = limits.clock.get_or_insert_default();
                match (word, turn) {
                    ("byoyomi", _) => clock.byoyomi = time,
                    ("btime", Side::First) | ("wtime", Side::Second) => clock.main = time,
                    ("binc", Side::First) | ("winc", Side::Second) => clock.increment = time,
                    _ => {}
                }
            }
        }
    }
}

/// The clock that the words after `ponderhit` give to `turn`, if any.
pub(super) fn parse_clock(text: &str, turn: Side) -> Option<TimeLeft> {
    let (mut go, words) = (Go::default(), Vec::from_iter(text.split_whitespace()));
    for pair in words.windows(2).filter(|pair| KEYWORDS.contains(&pair[0])) {
        if let Some(count) = parse_count(pair[1]) {
            go.set(pair[0], count, turn);
        }
    }
    go.limits.clock.map(with_increment)
}

/// Shogi GUIs let a move use `btime` plus `binc`. Those from chess have added the increment to `btime`
/// already, which is then never the smaller. So the larger of the two is safe with either.
fn with_increment(clock: TimeLeft) -> TimeLeft {
    TimeLeft { main: clock.main.max(clock.increment), ..clock }
}

fn is_unlimited(limits: &Limits) -> bool {
    limits.depth.is_none() && limits.nodes.is_none() && limits.move_time.is_none() && limits.clock.is_none()
}

/// A whole number. A GUI whose clock has run over sends a negative one, which counts as 0.
fn parse_count(text: &str) -> Option<u64> {
    let digits = text.strip_prefix('-').unwrap_or(text);
    let is_number = !digits.is_empty() && digits.bytes().all(|byte| byte.is_ascii_digit());
    is_number.then(|| if text.starts_with('-') { 0 } else { digits.parse().unwrap_or(u64::MAX) })
}

/// The `go` that puts `request` to another engine. `movetime` is no part of USI, and some engines die
/// of it, so one that is not known to take it gets that time as byoyomi.
pub(super) fn go_line(
    request: &Request,
    position: &AnyPosition,
    ponder: bool,
    takes_movetime: bool,
) -> String {
    let limits = &request.limits;
    let mut words = vec![if ponder { "go ponder" } else { "go" }.to_owned()];
    if let Some(own) = limits.clock {
        let mut clocks = [own, request.opponent.unwrap_or(own)];
        clocks.rotate_left(position.turn().index());
        words.push(clock_words(clocks, own));
    }
    match limits.move_time.map(|time| time.as_millis().max(1)) {
        Some(time) if takes_movetime => words.push(format!("movetime {time}")),
        Some(time) if limits.clock.is_none() => words.push(format!("btime 0 wtime 0 byoyomi {time}")),
        _ => {}
    }
    words.extend(limits.nodes.map(|nodes| format!("nodes {nodes}")));
    words.extend(limits.depth.map(|depth| format!("depth {depth}")));
    words.extend(is_unlimited(limits).then(|| "infinite".to_owned()));
    if !limits.only_moves.is_empty() {
        words.push(format!("searchmoves {}", position.spec().moves_text(&limits.only_moves)));
    }
    words.join(" ")
}

/// USI has byoyomi or an increment, never both. With both, this move's increment counts as main time.
fn clock_words(clocks: [TimeLeft; 2], own: TimeLeft) -> String {
    if own.increment.is_zero() || !own.byoyomi.is_zero() {
        let [btime, wtime] = clocks.map(|clock| clock.main.as_millis());
        return format!("btime {btime} wtime {wtime} byoyomi {}", own.byoyomi.as_millis());
    }
    // Shogi engines take a move's time to be `btime` plus `binc`.
    let [btime, wtime] = clocks.map(|clock| clock.main.saturating_sub(clock.increment).as_millis());
    let [binc, winc] = clocks.map(|clock| clock.increment.min(clock.main).as_millis());
    format!("btime {btime} wtime {wtime} binc {binc} winc {winc}")
}

#[cfg(test)]
mod tests {
    use gunbai_games::Variant;

    use super::*;

    fn gote_to_move() -> AnyPosition {
        Variant::SHOGI.parse_game("startpos moves 7g7f").unwrap().position().clone()
    }

    fn clock(text: &str) -> [u128; 3] {
        let clock = Go::parse(text, &gote_to_move()).0.unwrap().limits.clock.unwrap();
        [clock.main, clock.byoyomi, clock.increment].map(|time| time.as_millis())
    }

    #[test]
    fn the_clock_is_the_movers() {
        assert_eq!(clock("btime 10 wtime 20 binc 3 winc 4"), [20, 0, 4]);
        assert_eq!(clock("btime 1 wtime 1 binc 1000 winc 1000"), [1000, 0, 1000]);
        assert_eq!(clock("btime 1 wtime -20 byoyomi 30"), [0, 30, 0]);
        assert_eq!(clock("btime 0 wtime 0 binc 3 winc 4"), [4, 0, 4]);
        assert_eq!(clock("wtime 99999999999999999999999")[0], LONGEST_MILLISECONDS.into());
    }

    #[test]
    fn a_mistyped_limit_starts_no_endless_search() {
        for text in ["depth", "depth five", "dpeth 5", "mate soon"] {
            let (go, faults) = Go::parse(text, &gote_to_move());
            assert!(go.is_none() && !faults.is_empty(), "{text}");
        }
        let (go, faults) = Go::parse("byoyomi 100 rtime", &gote_to_move());
        assert!(!go.unwrap().infinite && faults.len() == 1);
    }

    fn left(main: u64, byoyomi: u64, increment: u64) -> Option<TimeLeft> {
        let [main, byoyomi, increment] = [main, byoyomi, increment].map(Duration::from_millis);
        Some(TimeLeft { main, byoyomi, increment })
    }

    fn told(clock: Option<TimeLeft>, opponent: Option<TimeLeft>) -> String {
        let request = Request { opponent, ..Limits { clock, ..Limits::default() }.into() };
        go_line(&request, &gote_to_move(), false, false)
    }

    #[test]
    fn another_engine_is_told_its_time_without_the_increment() {
        assert_eq!(
            told(left(5000, 0, 1000), left(900, 0, 200)),
            "go btime 700 wtime 4000 binc 200 winc 1000"
        );
        assert_eq!(told(None, None), "go infinite");
        // What is kept back for the network may leave less than the increment.
        assert_eq!(told(left(500, 0, 1000), None), "go btime 0 wtime 0 binc 500 winc 500");
    }

    #[test]
    fn byoyomi_never_goes_with_an_increment() {
        assert_eq!(told(left(5000, 300, 1000), left(900, 300, 200)), "go btime 900 wtime 5000 byoyomi 300");
    }

    #[test]
    fn movetime_goes_only_to_an_engine_that_takes_it() {
        let request = Limits::move_time(Duration::from_millis(1500)).into();
        let lines = [true, false].map(|takes| go_line(&request, &gote_to_move(), false, takes));
        assert_eq!(lines, ["go movetime 1500", "go btime 0 wtime 0 byoyomi 1500"]);
    }

    #[test]
    fn a_ponder_hit_may_bring_a_clock() {
        assert_eq!(parse_clock("btime 9 wtime 7 byoyomi 5", Side::Second), left(7, 5, 0));
        assert_eq!(parse_clock("btime 1 wtime 1 binc 30 winc 40", Side::First), left(30, 0, 30));
        assert_eq!(parse_clock("now 5", Side::First), None);
    }
}
