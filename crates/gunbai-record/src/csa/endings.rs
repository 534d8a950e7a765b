//! How a game ends: by the standard's words, by what servers add, and by a comment of our own.

use gunbai_core::{Outcome, Reason, Side};

use crate::Ending;
use crate::ending::Meaning::{self, Fixed, MoverLoses, MoverWins};
use crate::ending::nearest_word;
use crate::notation::csa::{side_of, sign};

const fn foul_by(side: Side) -> Meaning {
    Fixed(Ending::Over(Outcome::win(side.opponent(), Reason::IllegalMove)))
}

/// What follows `%`. JKF uses the same words.
const WORDS: [(&str, Meaning); 15] = [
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

/// The reasons in shogi-server's `'summary:` line.
const SUMMARY_REASONS: [(&str, Reason); 12] = [
    ("toryo", Reason::Resignation),
    // A player left. The log says `%TORYO`, whoever is to move.
    ("abnormal", Reason::Forfeit),
    ("time up", Reason::Timeout),
    ("kachi", Reason::Declaration),
    ("illegal kachi", Reason::FalseDeclaration),
    ("illegal move", Reason::IllegalMove),
    ("uchifuzume", Reason::IllegalMove),
    ("oute_kaihimore", Reason::IllegalMove),
    ("outori", Reason::IllegalMove),
    ("oute_sennichite", Reason::PerpetualCheck),
    ("sennichite", Reason::Repetition),
    ("max_moves", Reason::MoveLimit),
];

/// Who won, nobody in a draw, and why if that is told.
#[derive(Clone, Copy)]
pub(super) struct Verdict {
    pub winner: Option<Side>,
    pub reason: Option<Reason>,
}

/// Reads what follows `'summary:`, as `time up:aoi win:ren lose`. Sente is named first, unless the
/// first name is that of `gote`.
pub(super) fn summary(text: &str, [sente, gote]: [Option<&str>; 2]) -> Option<Verdict> {
    let (word, players) = text.split_once(':')?;
    let (name, score) = players.split_once(':')?.0.rsplit_once(' ')?;
    let side = if Some(name) == gote && sente != gote { Side::Second } else { Side::First };
    let winner = match score {
        "win" => Some(side),
        "lose" => Some(!side),
        "draw" => None,
        _ => return None,
    };
    let word = word.replace('_', " ");
    let reason = SUMMARY_REASONS.iter().find(|(known, _)| known.replace('_', " ") == word);
    Some(Verdict { winner, reason: reason.map(|&(_, reason)| reason) })
}

/// What a server announces after `#`. 81Dojo's records keep these lines.
#[derive(Clone, Copy)]
pub(super) enum Announcement {
    Why(Meaning),
    /// A reason that does not tell who lost.
    OnlyWhy(Reason),
    Winner(Option<Side>),
}

pub(super) fn announcement(word: &str) -> Option<Announcement> {
    use Announcement::{OnlyWhy, Why, Winner};
    Some(match word {
        "SENTE_WIN" | "GOTE_LOSE" => Winner(Some(Side::First)),
        "GOTE_WIN" | "SENTE_LOSE" => Winner(Some(Side::Second)),
        "DRAW" => Winner(None),
        "RESIGN" => Why(MoverLoses(Reason::Resignation)),
        "TRY" => Why(MoverLoses(Reason::Try)),
        "CATCH" => Why(MoverLoses(Reason::KingCaptured)),
        "SUSPEND" | "CENSORED" => Why(Fixed(Ending::Interrupted)),
        "DISCONNECT" | "ABNORMAL" => OnlyWhy(Reason::Forfeit),
        _ => Why(meaning(word)?),
    })
}

/// The comment that tells an ending exactly where the word before it cannot: `ending:checkmate:+`.
pub(super) fn exact_comment(ending: Ending) -> String {
    let winner = ending.winner().map(|side| format!(":{}", sign(side)));
    format!("ending:{}{}", ending.as_str(), winner.unwrap_or_default())
}

/// The ending that [`exact_comment`] writes as `comment`.
pub(super) fn exact_ending(comment: &str) -> Option<Ending> {
    let text = comment.strip_prefix("ending:")?;
    match text.split_once(':') {
        Some((name, sign)) if sign.len() == 1 => Ending::from_name(name, Some(side_of(sign.as_bytes()[0])?)),
        Some(_) => None,
        None => Ending::from_name(text, None),
    }
}

/// The word nearest to `ending`, and whether it is exact. Only a foul can be lost by the side that is
/// not to move, so its word stands in for any such loss.
pub(crate) fn nearest_with_winner(ending: Ending, turn: Side) -> (&'static str, bool) {
    match (nearest_word(&WORDS, ending, turn), ending.winner()) {
        (("CHUDAN", _), Some(Side::First)) => ("-ILLEGAL_ACTION", false),
        (("CHUDAN", _), Some(Side::Second)) => ("+ILLEGAL_ACTION", false),
        (found, _) => found,
    }
}
