//! The words that end a line, and the summary that begins with まで.

use gunbai_core::{Outcome, Reason, Side};

use crate::Ending;
use crate::ending::Meaning::{self, Fixed, MoverLoses, MoverWins};
use crate::text::{take_number, trim_start};

/// Begins the line that tells an ending exactly where the summary cannot. Other programs skip it.
pub(super) const EXACT_ENDING: &str = "#終局 ";

/// The words that may stand in place of a move, which every program knows.
pub(super) const WORDS: [(&str, Meaning); 12] = [
    ("中断", Fixed(Ending::Interrupted)),
    ("投了", MoverLoses(Reason::Resignation)),
    ("持将棋", Meaning::draw(Reason::Impasse)),
    ("千日手", Meaning::draw(Reason::Repetition)),
    ("切れ負け", MoverLoses(Reason::Timeout)),
    ("反則勝ち", MoverWins(Reason::IllegalMove)),
    ("反則負け", MoverLoses(Reason::IllegalMove)),
    ("入玉勝ち", MoverWins(Reason::Declaration)),
    ("不戦勝", MoverWins(Reason::Forfeit)),
    ("不戦敗", MoverLoses(Reason::Forfeit)),
    ("詰み", MoverLoses(Reason::Checkmate)),
    ("不詰", Fixed(Ending::NoMate)),
];

/// The words by which a summary gives the reasons that the list above lacks or ties to a side.
const REASONS: [(&str, Meaning); 19] = [
    ("封じ手", Fixed(Ending::Sealed)),
    ("待った", Fixed(Ending::Takeback)),
    ("エラー", Fixed(Ending::Error)),
    ("時間切れ", MoverLoses(Reason::Timeout)),
    ("連続王手の千日手", MoverWins(Reason::PerpetualCheck)),
    ("入玉宣言の誤り", MoverLoses(Reason::FalseDeclaration)),
    ("入玉宣言", MoverWins(Reason::Declaration)),
    ("指し手なし", MoverLoses(Reason::NoMoves)),
    ("ステイルメイト", Meaning::draw(Reason::Stalemate)),
    ("最大手数", Meaning::draw(Reason::MoveLimit)),
    ("進展なし", Meaning::draw(Reason::NoProgress)),
    ("双方駒枯れ", Meaning::draw(Reason::BareKings)),
    ("駒枯れ", MoverLoses(Reason::BareKing)),
    ("玉取り", MoverLoses(Reason::KingCaptured)),
    ("兵の全滅", MoverLoses(Reason::NoSoldiers)),
    ("トライ", MoverLoses(Reason::Try)),
    ("合意", Meaning::draw(Reason::Agreement)),
    ("棄権", MoverLoses(Reason::Forfeit)),
    ("反則", MoverLoses(Reason::IllegalMove)),
];

/// What else servers and people write.
const OTHER_WORDS: [(&str, Meaning); 18] = [
    ("接続切れ", MoverLoses(Reason::Forfeit)),
    ("切断", MoverLoses(Reason::Forfeit)),
    ("時間切", MoverLoses(Reason::Timeout)),
    ("宣言勝ち", MoverWins(Reason::Declaration)),
    ("勝ち宣言", MoverWins(Reason::Declaration)),
    ("引き分け", Meaning::draw(Reason::Agreement)),
    ("引分", Meaning::draw(Reason::Agreement)),
    ("指し掛け", Fixed(Ending::Interrupted)),
    ("中止", Fixed(Ending::Interrupted)),
    ("詰", MoverLoses(Reason::Checkmate)),
    ("time-up", MoverLoses(Reason::Timeout)),
    ("timeup", MoverLoses(Reason::Timeout)),
    ("time up", MoverLoses(Reason::Timeout)),
    ("timeout", MoverLoses(Reason::Timeout)),
    ("resigns", MoverLoses(Reason::Resignation)),
    ("resign", MoverLoses(Reason::Resignation)),
    ("illegal", MoverLoses(Reason::IllegalMove)),
    ("disconnect", MoverLoses(Reason::Forfeit)),
];

fn all_words() -> impl Iterator<Item = &'static (&'static str, Meaning)> {
    WORDS.iter().chain(&REASONS).chain(&OTHER_WORDS)
}

/// The ending that stands at the start of `text` in place of a move, and the rest.
pub(super) fn take_word(text: &str) -> Option<(Meaning, &str)> {
    all_words().find_map(|&(word, meaning)| {
        let (start, rest) = text.split_at_checked(word.len())?;
        let rest = rest.trim_start_matches(['負', 'け', '勝', 'ち', 'み']);
        let is_whole = !rest.starts_with(char::is_alphanumeric);
        (start.eq_ignore_ascii_case(word) && is_whole).then_some((meaning, rest))
    })
}

/// What a summary says.
#[derive(Clone, Copy)]
pub(super) struct Summary {
    pub meaning: Meaning,
    /// Whether it says why, and not only who won.
    pub gives_reason: bool,
}

/// Reads what follows まで, such as `64手で時間切れにより後手の勝ち`.
pub(super) fn summary(text: &str) -> Option<Summary> {
    let text = trim_start(text.trim_start_matches(['、', ',']));
    let text = take_number(text).map_or(text, |(_, rest)| rest);
    let longest = all_words()
        .filter(|(word, _)| text.contains(word))
        .max_by_key(|(word, _)| (*word != "引き分け", word.len()));
    let names =
        [("先手", Side::First), ("下手", Side::First), ("後手", Side::Second), ("上手", Side::Second)];
    let named = names.into_iter().filter_map(|(name, side)| Some((text.rfind(name)?, side))).max();
    let winner = named.and_then(|(at, side)| match &text[at..] {
        verdict if verdict.contains('勝') => Some(side),
        verdict if verdict.contains(['負', '敗']) || verdict.contains("投了") => Some(!side),
        _ => None,
    });
    let reason = longest.and_then(|(_, meaning)| meaning.ending(Side::First).reason());
    let meaning = match (winner, reason) {
        (Some(winner), _) => Fixed(Ending::Over(Outcome::win(winner, reason.unwrap_or(Reason::Resignation)))),
        (None, Some(reason)) if text.contains("引き分け") => Meaning::draw(reason),
        // A newspaper names the winner in person.
        (None, None) if longest.is_none() && text.contains('勝') => MoverLoses(Reason::Resignation),
        (None, _) => longest?.1,
    };
    Some(Summary { meaning, gives_reason: longest.is_some() })
}

/// What follows `まで64手で`. It tells every ending exactly.
pub(super) fn summary_text(ending: Ending, turn: Side, side_names: [&str; 2]) -> String {
    let usual = WORDS.iter().find(|(_, meaning)| meaning.ending(turn) == ending).map(|(word, _)| *word);
    let same_reason = |(_, meaning): &&(&str, Meaning)| meaning.ending(turn).as_str() == ending.as_str();
    let reason = REASONS.iter().chain(&WORDS).find(same_reason).map_or("中断", |(word, _)| word);
    let Some(outcome) = ending.outcome() else { return usual.unwrap_or(reason).to_owned() };
    let winner = outcome.winner.map(|side| side_names[side.index()]);
    match (usual, winner) {
        (_, Some(winner)) if outcome.reason == Reason::Resignation => format!("{winner}の勝ち"),
        (Some(word @ ("反則勝ち" | "反則負け" | "入玉勝ち")), _) => {
            format!("{}の{word}", side_names[turn.index()])
        }
        (Some(word), _) if outcome.reason != Reason::Timeout => word.to_owned(),
        (_, Some(winner)) => format!("{reason}により{winner}の勝ち"),
        (_, None) => format!("{reason}により引き分け"),
    }
}

/// What follows `まで64手で` for cshogi and Kifu for JS, which know few summaries, and take no winner
/// from the others or refuse the file. A mate problem keeps its 詰み.
pub(super) fn plain_summary_text(
    ending: Ending,
    turn: Side,
    side_names: [&str; 2],
    is_problem: bool,
) -> String {
    let Some(Outcome { winner, reason }) = ending.outcome() else {
        let is_known = matches!(ending, Ending::Sealed | Ending::NoMate);
        return summary_text(if is_known { ending } else { Ending::Interrupted }, turn, side_names);
    };
    let reason = match (winner, reason) {
        (None, Reason::Repetition) => reason,
        (None, _) => Reason::Impasse,
        (Some(_), Reason::IllegalMove | Reason::PerpetualCheck | Reason::FalseDeclaration) => {
            Reason::IllegalMove
        }
        (Some(side), Reason::Checkmate) if is_problem && side != turn => reason,
        (Some(_), _) => Reason::Resignation,
    };
    summary_text(Ending::Over(Outcome { winner, reason }), turn, side_names)
}
