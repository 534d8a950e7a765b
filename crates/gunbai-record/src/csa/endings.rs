//! The words that end a game.

use gunbai_core::{Reason, Side};

use crate::Ending;
use crate::ending::Meaning::{self, Fixed, MoverLoses, MoverWins};

const fn foul_by(side: Side) -> Meaning {
    Fixed(Ending::Over(gunbai_core::Outcome::win(side.opponent(), Reason::IllegalMove)))
}

/// What follows `%`. JKF uses the same words.
pub(crate) const WORDS: [(&str, Meaning); 15] = [
    ("CHUDAN", Fixed(Ending::Interrupted)),
    ("TORYO", MoverLoses(Reason::Resignation)),
    ("SENNICHITE", Meaning::draw(Reason::Repetition)),
    ("TIME_UP", MoverLoses(Reason::Timeout)),
    ("ILLEGAL_MOVE", MoverLoses(Reason::IllegalMove)),
    ("+ILLEGAL_ACTION", foul_by(Side::First)),
    ("-ILLEGAL_ACTION", foul_by(Side::Second)),
    ("JISHOGI", Meaning::draw(Reason::Impasse)),
    ("KACHI", MoverWins(Reason::Declaration)),
    ("HIKIWAKE", Meaning::draw(Reason::Declaration)),
    ("MAX_MOVES", Meaning::draw(Reason::MoveLimit)),
    ("TSUMI", MoverLoses(Reason::Checkmate)),
    ("FUZUMI", Fixed(Ending::NoMate)),
    ("MATTA", Fixed(Ending::Takeback)),
    ("ERROR", Fixed(Ending::Error)),
];

/// What the word after `%` means.
pub(crate) fn meaning(word: &str) -> Option<Meaning> {
    let known = WORDS.iter().find(|(known, _)| *known == word).map(|&(_, meaning)| meaning);
    // Floodgate's word, which the standard lacks.
    known.or((word == "OUTE_SENNICHITE").then_some(MoverWins(Reason::PerpetualCheck)))
}
