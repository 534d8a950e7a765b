//! The moves on one line: a numbered one with its time, or a run of them as newspapers print it.

use std::time::Duration;

use gunbai_core::Side;
use gunbai_games::Variant;

use super::endings::take_word;
use crate::ending::Meaning;
use crate::notation::description::Description;
use crate::notation::japanese::{PASS, scan, take_mark, take_numeral};
use crate::notation::names::Names;
use crate::text::{digit, take_char, take_number, trim, trim_start};

/// What stands in the place of a move.
#[derive(Clone, Copy)]
pub(super) enum Entry {
    Move(Description),
    /// The first step of a lion's double move, whose second is on the next line.
    FirstStep(Description),
    SecondStep(Description),
    /// With the side that its mark names.
    Pass(Option<Side>),
    End(Meaning),
}

impl Entry {
    pub(super) fn description(&self) -> Option<&Description> {
        match self {
            Entry::Move(description) | Entry::FirstStep(description) | Entry::SecondStep(description) => {
                Some(description)
            }
            Entry::Pass(_) | Entry::End(_) => None,
        }
    }
}

#[derive(Clone, Copy)]
pub(super) struct Token<'a> {
    pub number: Option<u32>,
    pub entry: Entry,
    pub text: &'a str,
    pub time: Option<Duration>,
}

/// The move at the start of `text`, and what follows it and its time.
#[inline]
pub(super) fn take_token<'a>(names: &Names, text: &'a str) -> Option<(Token<'a>, &'a str)> {
    let (number, mut start) =
        take_move_number(text).map_or((None, text), |(number, rest)| (Some(number), rest));
    let mut entry: fn(Description) -> Entry = Entry::Move;
    if let Some(rest) = start.strip_prefix("一歩目") {
        (entry, start) = (Entry::FirstStep, trim_start(rest));
    } else if let Some(rest) = start.strip_prefix("二歩目") {
        (entry, start) = (Entry::SecondStep, trim_start(rest));
    }
    let (side, unmarked) = take_mark(start).map_or((None, start), |(side, rest)| (Some(side), rest));
    let (entry, rest) = match scan(names, unmarked) {
        Some((description, rest)) => (entry(Description { side, ..description }), rest),
        None if number.is_some() || side.is_some() => match take_pass(unmarked) {
            Some(rest) => (Entry::Pass(side), rest),
            None => take_word(unmarked).map(|(meaning, rest)| (Entry::End(meaning), rest))?,
        },
        None => return None,
    };
    let text = &start[..start.len() - rest.len()];
    let (time, rest) = take_time(trim_start(rest)).map_or((None, rest), |(time, rest)| (Some(time), rest));
    Some((Token { number, entry, text, time }, rest))
}

/// What follows the word for a pass at the start of `text`.
pub(super) fn take_pass(text: &str) -> Option<&str> {
    let rest = [PASS, "ﾊﾟｽ", "pass"].into_iter().find_map(|word| text.strip_prefix(word))?;
    (!rest.starts_with(char::is_alphanumeric)).then_some(rest)
}

/// Whether the first character of `text` can be that of a move or of its number.
#[inline]
pub(super) fn may_begin_move(text: &str) -> bool {
    let is_figure = text.starts_with(|first| digit(first).is_some() || first == '同' || first == '仝');
    is_figure || take_mark(text).is_some() || take_numeral(text).is_some()
}

/// The number before a move. `76歩` has none.
#[inline]
pub(super) fn take_move_number(text: &str) -> Option<(u32, &str)> {
    let (number, rest) = take_number(text)?;
    let (next, after) = take_char(rest)?;
    let is_wide_file = text.starts_with(|first: char| first.is_ascii()) && digit(next).is_some();
    let rest = match next {
        ' ' | '\t' | '.' | '．' | ':' | '：' | ')' | '）' => after,
        '手' => after.strip_prefix('目')?.trim_start_matches([':', '：']),
        _ if next.is_whitespace() || is_wide_file || take_mark(rest).is_some() => rest,
        _ => return None,
    };
    Some((number, trim_start(rest)))
}

/// `text` without the number before a move.
pub(super) fn unnumbered(text: &str) -> &str {
    take_move_number(text).map_or(text, |(_, rest)| rest)
}

/// `( 0:16/00:00:16)` and its kin. The total is not read, since it follows from the moves' times.
#[inline]
fn take_time(text: &str) -> Option<(Duration, &str)> {
    let (mut seconds, mut rest) =
        take_number(trim_start(text.strip_prefix(['(', '（'])?)).map(|(n, rest)| (u64::from(n), rest))?;
    let mut fields = 1;
    while let Some((number, after)) =
        rest.strip_prefix([':', '：']).and_then(|rest| take_number(trim_start(rest)))
    {
        (seconds, rest) = (seconds.saturating_mul(60).saturating_add(number.into()), after);
        fields += 1;
    }
    let mut letters = rest.chars();
    let end =
        letters.find(|&letter| !matches!(letter, '0'..=':' | ' ' | '/' | '.' | '０'..='：' | '　' | '／'))?;
    (matches!(fields, 2 | 3) && matches!(end, ')' | '）'))
        .then(|| (Duration::from_secs(seconds), letters.as_str()))
}

/// `text` without what may stand between moves: spaces, punctuation, signs and asides such as
/// （第１図）. An aside that holds a move is left for the caller to report.
#[inline]
pub(super) fn skip_filler(mut text: &str) -> &str {
    loop {
        text = trim_start(text);
        let Some((letter, rest)) = take_char(text) else { return text };
        text = match letter {
            '+' | '＋' | '、' | '，' | ',' | '。' | '…' | '・' | '→' | '～' | '!' | '?' | '！' | '？' => {
                rest
            }
            '(' | '（' | '【' | '［' => match take_aside(rest) {
                Some(rest) => rest,
                None => return text,
            },
            _ => return text,
        };
    }
}

fn take_aside(text: &str) -> Option<&str> {
    const LONGEST: usize = 30;
    let (end, closer) =
        text.char_indices().take(LONGEST).find(|(_, letter)| matches!(letter, ')' | '）' | '】' | '］'))?;
    let aside = trim(&text[..end]);
    // Two digits are an origin that is off the board, or has strayed from its move.
    let is_origin = aside.chars().count() == 2 && aside.chars().all(|letter| letter.is_ascii_digit());
    (!is_origin && !aside.starts_with('←') && !mentions_move(aside)).then(|| &text[end + closer.len_utf8()..])
}

/// What follows the square or the 同 at the start of `text`, on the board or not.
pub(super) fn after_target(text: &str) -> Option<&str> {
    fn figure(text: &str) -> Option<&str> {
        let arabic = take_char(text).filter(|&(letter, _)| digit(letter).is_some());
        arabic.map(|(_, rest)| rest).or_else(|| take_numeral(text).map(|(_, rest)| rest))
    }
    text.strip_prefix(['同', '仝']).or_else(|| figure(figure(text)?))
}

/// Whether `text` begins as a move does, though it may be broken: a square or 同 before something
/// like a piece, or a mark before one or two figures. ▲一二三 and ▲同志社 are players.
pub(super) fn begins_like_move(text: &str) -> bool {
    const PIECES: &str = "歩香桂銀金角飛玉王と成馬龍竜杏圭全獅奔仲反豹銅象醉酔猛盲麒鳳横竪白鯨太";
    let (is_marked, text) = take_mark(text).map_or((false, text), |(_, rest)| (true, rest));
    let is_piece = |rest: &str| trim_start(rest).starts_with(|letter| PIECES.contains(letter));
    let is_file = |(number, rest): (u32, &str)| {
        number < 100 && (rest.is_empty() || is_piece(rest) || take_numeral(rest).is_some())
    };
    after_target(text).is_some_and(is_piece) || (is_marked && take_number(text).is_some_and(is_file))
}

/// Whether something in `text` may be a move, in any notation.
pub(crate) fn mentions_move(text: &str) -> bool {
    let spec = Variant::SHOGI.spec();
    let is_foreign = |word: &str| {
        (4..10).contains(&word.len())
            && word.is_ascii()
            && (crate::notation::csa::is_move(word) || crate::notation::western::scan(spec, word).is_some())
    };
    let is_doubtful = |text: &str| {
        let is_origin = matches!(text.as_bytes(), [b'(', b'1'..=b'9', b'1'..=b'9', b')', ..]);
        is_origin || take_mark(text).is_some_and(|(_, rest)| after_target(rest).is_some())
    };
    text.char_indices().any(|(at, _)| begins_like_move(&text[at..]) || is_doubtful(&text[at..]))
        || text.split_whitespace().any(is_foreign)
}
