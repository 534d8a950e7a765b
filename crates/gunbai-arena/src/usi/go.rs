//! The `go` command, read and written.

use std::time::Duration;

use gunbai_core::{Position, Side, excerpt};
use gunbai_engine::{Limits, TimeLeft};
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
        if let Some(clock) = go.limits.clock.as_mut().filter(|clock| clock.main.is_zero()) {
            // GUIs disagree on whether this move may use its increment, but with nothing else it must.
            clock.main = clock.increment;
        }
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

fn is_unlimited(limits: &Limits) -> bool {
    limits.depth.is_none() && limits.nodes.is_none() && limits.move_time.is_none() && limits.clock.is_none()
}

/// A whole number. A GUI whose clock has run over sends a negative one, which counts as 0.
fn parse_count(text: &str) -> Option<u64> {
    let digits = text.strip_prefix('-').unwrap_or(text);
    let is_number = !digits.is_empty() && digits.bytes().all(|byte| byte.is_ascii_digit());
    is_number.then(|| if text.starts_with('-') { 0 } else { digits.parse().unwrap_or(u64::MAX) })
}

/// The `go` that puts `request` to another engine.
pub(super) fn go_line(request: &Request, position: &AnyPosition, ponder: bool) -> String {
    let limits = &request.limits;
    let mut words = vec![if ponder { "go ponder" } else { "go" }.to_owned()];
    if let Some(own) = limits.clock {
        let mut clocks = [own, request.opponent.unwrap_or(own)];
        clocks.rotate_left(position.turn().index());
        words.push(clock_words(clocks, own));
    }
    words.extend(limits.move_time.map(|time| format!("movetime {}", time.as_millis().max(1))));
    words.extend(limits.nodes.map(|nodes| format!("nodes {nodes}")));
    words.extend(limits.depth.map(|depth| format!("depth {depth}")));
    words.extend(is_unlimited(limits).then(|| "infinite".to_owned()));
    if !limits.only_moves.is_empty() {
        words.push(format!("searchmoves {}", position.spec().moves_text(&limits.only_moves)));
    }
    words.join(" ")
}

fn clock_words(clocks: [TimeLeft; 2], own: TimeLeft) -> String {
    // Shogi engines take a move's time to be `btime` plus `binc`.
    let [btime, wtime] = clocks.map(|clock| clock.main.saturating_sub(clock.increment).as_millis());
    let [binc, winc] = clocks.map(|clock| clock.increment.as_millis());
    let (times, byoyomi) = (format!("btime {btime} wtime {wtime}"), own.byoyomi.as_millis());
    match (own.increment.is_zero(), byoyomi) {
        (true, _) => format!("{times} byoyomi {byoyomi}"),
        (false, 0) => format!("{times} binc {binc} winc {winc}"),
        (false, _) => format!("{times} binc {binc} winc {winc} byoyomi {byoyomi}"),
    }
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
        assert_eq!(clock("btime 1 wtime 2 binc 3 winc 4"), [2, 0, 4]);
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

    #[test]
    fn another_engine_is_told_its_time_without_the_increment() {
        let left = |main, increment| {
            let [main, increment] = [main, increment].map(Duration::from_millis);
            Some(TimeLeft { main, increment, byoyomi: Duration::ZERO })
        };
        let limits = Limits { clock: left(5000, 1000), ..Limits::default() };
        let request = Request { limits, opponent: left(900, 200), patience: None };
        assert_eq!(go_line(&request, &gote_to_move(), false), "go btime 700 wtime 4000 binc 200 winc 1000");
        assert_eq!(go_line(&Limits::default().into(), &gote_to_move(), false), "go infinite");
    }
}
