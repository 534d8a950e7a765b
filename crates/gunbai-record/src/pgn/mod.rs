//! Our PGN-style text, which holds all of a record of any game. `docs/programmers/records.md` describes it.
//! The same reader takes its relatives: PSN, and PGN in chess coordinates.

mod chess;
mod lexer;
mod psn;
mod read;
mod tags;
mod write;

use gunbai_core::Side;

pub(crate) use read::{evidence, read};
pub use tags::Define;
pub(crate) use write::write;

use crate::Ending;

/// The version that we write, and the newest that we read.
const VERSION: u32 = 1;

/// The tags that are not headers. A header of such a name is written with its name in quotes.
const OWN_TAGS: [&str; 9] =
    ["Gunbai", "Variant", "Definition", "Position", "FEN", "SFEN", "SetUp", "Result", "Termination"];

/// The result as PGN scores it.
fn score(ending: Option<Ending>) -> &'static str {
    match ending.and_then(Ending::outcome).map(|outcome| outcome.winner) {
        Some(Some(Side::First)) => "1-0",
        Some(Some(Side::Second)) => "0-1",
        Some(None) => "1/2-1/2",
        None => "*",
    }
}

/// Who wins by the score `text`: nobody in a draw. `None` if it is not a finished game's score.
fn winner(text: &str) -> Option<Option<Side>> {
    match text {
        "1-0" => Some(Some(Side::First)),
        "0-1" => Some(Some(Side::Second)),
        "1/2-1/2" | "½-½" => Some(None),
        _ => None,
    }
}
