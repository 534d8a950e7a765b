//! What Portable Shogi Notation has and PGN lacks: words for endings, a closing verdict, and handicaps by name.

use gunbai_core::{Reason, Side, Spec};

use crate::Ending;
use crate::ending::Meaning::{self, Fixed, MoverLoses, MoverWins};

/// What may stand in place of a move, as Shogidokoro and MyShogi write it.
const WORDS: [(&str, Meaning); 16] = [
    ("resigns", MoverLoses(Reason::Resignation)),
    ("resign", MoverLoses(Reason::Resignation)),
    ("resigned", MoverLoses(Reason::Resignation)),
    ("mate", MoverLoses(Reason::Checkmate)),
    ("checkmate", MoverLoses(Reason::Checkmate)),
    ("timeup", MoverLoses(Reason::Timeout)),
    ("time-up", MoverLoses(Reason::Timeout)),
    ("illegal", MoverWins(Reason::IllegalMove)),
    ("interrupt", Fixed(Ending::Interrupted)),
    ("interrupted", Fixed(Ending::Interrupted)),
    ("sennichite", Meaning::draw(Reason::Repetition)),
    ("jishogi", Meaning::draw(Reason::Impasse)),
    ("maxmovesdraw", Meaning::draw(Reason::MoveLimit)),
    ("declarationwin", MoverWins(Reason::Declaration)),
    ("repetitiondraw", Meaning::draw(Reason::Repetition)),
    ("repetitionwin", MoverWins(Reason::PerpetualCheck)),
];

pub(super) fn meaning(word: &str) -> Option<Meaning> {
    let word = word.trim_end_matches('.');
    WORDS.iter().find(|(known, _)| known.eq_ignore_ascii_case(word)).map(|&(_, meaning)| meaning)
}

/// The score that a verdict such as `Black Won` gives. In shogi Black moves first.
pub(super) fn score(verdict: &str, white: Side) -> Option<&'static str> {
    let verdict = verdict.to_ascii_lowercase();
    let names = [("black", !white), ("sente", Side::First), ("white", white), ("gote", Side::Second)];
    let named = names.into_iter().find(|(name, _)| verdict.starts_with(name)).map(|(_, side)| side);
    let says = |words: &[&str]| words.iter().any(|word| verdict.contains(word));
    match named {
        Some(side) if says(&["won", "win"]) => Some(["1-0", "0-1"][side.index()]),
        Some(side) if says(&["lost", "lose", "resign"]) => Some(["0-1", "1-0"][side.index()]),
        _ => says(&["draw", "sennichite", "jishogi"]).then_some("1/2-1/2"),
    }
}

/// The start position that a `Handicap` tag names, such as `Rook and Lance` or `2 piece`.
pub(super) fn handicap(spec: &'static Spec, name: &str) -> Option<&'static str> {
    const NUMBERS: [&str; 11] =
        ["no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"];
    let plain = |name: &str| -> String {
        let name = name.to_ascii_lowercase();
        let words = name.split(|letter: char| !letter.is_alphanumeric());
        let words =
            words.filter(|word| !matches!(*word, "and" | "handicap" | "piece" | "pieces" | "drop" | "odds"));
        words
            .map(|word| {
                word.parse().ok().and_then(|count: usize| NUMBERS.get(count).copied()).unwrap_or(word)
            })
            .collect()
    };
    let wanted = plain(name);
    if matches!(wanted.as_str(), "" | "no" | "none" | "even" | "hirate" | "平手") {
        return Some(&spec.start);
    }
    let found =
        spec.handicaps.iter().find(|handicap| plain(&handicap.name) == wanted || handicap.japanese == name);
    found.map(|handicap| handicap.position.as_str())
}
