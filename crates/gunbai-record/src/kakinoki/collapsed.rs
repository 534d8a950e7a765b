//! A record whose line breaks were lost, as when it is pasted into a one-line field.

use super::endings::take_word;
use super::moves::{begins_like_move, take_move_number, take_pass};
use crate::notation::japanese::take_mark;
use crate::text::trim;

pub(super) const LOST_BREAKS: &str = "the record has lost its line breaks";

const RULER: &str = "手数--";

/// The headers that are found again. Any other becomes part of the one before it.
const KEYS: [&str; 16] = [
    "開始日時：",
    "終了日時：",
    "対局日：",
    "棋戦：",
    "戦型：",
    "場所：",
    "表題：",
    "持ち時間：",
    "消費時間：",
    "秒読み：",
    "備考：",
    "手合割：",
    "先手：",
    "後手：",
    "下手：",
    "上手：",
];

/// Whether `line`, which does not begin with a move, has moves after its header, ruler or remark.
pub(super) fn is_collapsed(line: &str) -> bool {
    // Shorter than a header and a move, as most lines are.
    if line.len() < "先手：a ▲７六歩".len()
        || line.is_ascii()
        || line.starts_with(['*', '＊', '&', '|', '\'', '$'])
    {
        return false;
    }
    let mut moves = starts(line)
        .filter(|&at| at > 0 && (numbered_move(line, at).is_some() || is_marked_move(&line[at..])));
    let Some(first) = moves.next() else { return false };
    let before = &line[..first];
    let keys = KEYS.iter().filter(|key| before.contains(*key)).count();
    // An opening's name or a note may quote moves.
    let may_quote = line.starts_with("戦型") || line.starts_with("備考");
    let is_known = line.starts_with("#KI") || KEYS.iter().any(|key| line.starts_with(key));
    let mut is_line_of_moves = || {
        moves.next().is_some_and(|second| match (numbered_move(line, first), numbered_move(line, second)) {
            (Some(one), Some(next)) => next == one.saturating_add(1),
            _ => {
                take_mark(&line[first..]).map(|(side, _)| !side)
                    == take_mark(&line[second..]).map(|(side, _)| side)
            }
        })
    };
    before.contains(RULER)
        || !may_quote && (before.contains("手合割：") || keys > 1 || (is_known && is_line_of_moves()))
}

/// A header's `line` in a form that [`is_collapsed`] lets pass.
pub(super) fn as_note(line: &str) -> String {
    format!("備考：{}", line.trim_start_matches("備考：").replace(RULER, "手数 --"))
}

/// Whether the comment at the end of a line of moves has swallowed the move with the number `next`.
pub(super) fn hides_move(comment: &str, next: i64) -> bool {
    starts(comment).any(|at| numbered_move(comment, at).is_some_and(|number| i64::from(number) == next))
}

/// The lines that `text` had; `None` if they cannot be told again.
pub(super) fn unfold(text: &str) -> Option<Vec<&str>> {
    if text.contains("持駒") && text.contains('|') {
        return None;
    }
    let (mut breaks, has_ruler) = (vec![0], text.contains(RULER));
    let (mut has_numbers, mut has_marks, mut is_comment) = (false, false, text.starts_with('*'));
    for at in starts(text).filter(|&at| at > 0) {
        let (rest, follows_space) = (&text[at..], text[..at].ends_with(char::is_whitespace));
        let is_ending = || take_move_number(rest).is_some_and(|(_, rest)| take_word(rest).is_some());
        let begins_line =
            if numbered_move(text, at).is_some() || (has_numbers && follows_space && is_ending()) {
                has_numbers = true;
                true
            } else if is_marked_move(rest) && !has_numbers && !has_ruler {
                // Without numbers, nothing tells a move in a comment from the next of the game.
                if is_comment {
                    return None;
                }
                !std::mem::replace(&mut has_marks, true)
            } else {
                let is_summary = rest
                    .strip_prefix("まで")
                    .is_some_and(|rest| rest.starts_with(|letter: char| letter.is_numeric()));
                is_summary
                    || rest.starts_with("変化：")
                    || rest.starts_with(RULER)
                    || (follows_space && rest.starts_with(['*', '&']))
                    || (!is_comment && KEYS.iter().any(|key| rest.starts_with(key)))
            };
        if begins_line {
            is_comment = rest.starts_with('*');
            breaks.push(at);
        }
    }
    breaks.push(text.len());
    Some(
        breaks.windows(2).map(|ends| trim(&text[ends[0]..ends[1]])).filter(|line| !line.is_empty()).collect(),
    )
}

fn starts(text: &str) -> impl Iterator<Item = usize> {
    text.char_indices().map(|(at, _)| at)
}

/// The number of the move that begins at the byte `at`, as in `12 ７六歩(77)`.
fn numbered_move(text: &str, at: usize) -> Option<u32> {
    let is_gap = |letter: char| letter.is_whitespace() || (letter.is_ascii() && !letter.is_ascii_digit());
    if !text.as_bytes()[at].is_ascii_digit() || (at > 0 && !text[..at].ends_with(is_gap)) {
        return None;
    }
    let (number, rest) = take_move_number(&text[at..])?;
    (begins_like_move(rest) || take_pass(rest).is_some()).then_some(number)
}

fn is_marked_move(text: &str) -> bool {
    take_mark(text).is_some() && begins_like_move(text)
}
