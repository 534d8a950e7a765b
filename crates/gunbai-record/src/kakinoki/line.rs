//! What kind of line a line is, apart from the moves.

use gunbai_core::Side;

use super::collapsed::is_collapsed;
use super::endings::EXACT_ENDING;
use super::moves::{begins_like_move, mentions_move, take_pass, unnumbered};
use crate::Field;
use crate::evidence::Evidence;
use crate::notation::japanese::take_mark;
use crate::text::{digit, take_char, take_number, trim, trim_start};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum KifLine<'a> {
    /// A remark of the program that wrote the file, or a diagram's frame.
    Ignored,
    Comment(&'a str),
    Bookmark(&'a str),
    /// `手数----指手----`, above the moves.
    Ruler,
    Row(&'a str),
    /// Whose hand, its pieces, and whether it is a mate problem's attacker, who leaves the rest.
    Hand(Side, &'a str, bool),
    Turn(Side),
    Handicap(&'a str),
    /// `手数＝50 ▲７六歩 まで`: the plies before a diagram, and the last move.
    Plies(u32, &'a str),
    /// `変化：3手`
    Variation(u32),
    /// What follows まで.
    Summary(&'a str),
    /// Our own line, which says in a summary's words what the next one cannot.
    ExactEnding(&'a str),
    Header(&'a str, &'a str),
    Unknown,
}

/// The kind of `line`, which is trimmed, not empty, and not a line of moves.
pub(super) fn classify(line: &str) -> KifLine<'_> {
    let Some((first, rest)) = take_char(line) else { return KifLine::Ignored };
    match first {
        '#' if line.starts_with(EXACT_ENDING) => return KifLine::ExactEnding(&line[EXACT_ENDING.len()..]),
        '#' if rest.starts_with("手数＝") => return classify(rest),
        '#' | '＃' => return KifLine::Ignored,
        '*' | '＊' => return KifLine::Comment(rest),
        '&' | '＆' => return KifLine::Bookmark(rest),
        '|' | '｜'
            if rest.contains(['・', '･'])
                || rest.ends_with(['一', '二', '三', '四', '五', '六', '七', '八', '九', '十']) =>
        {
            return KifLine::Row(rest);
        }
        _ => {}
    }
    if let Some(rest) = line.strip_prefix("まで") {
        return KifLine::Summary(rest);
    }
    if let Some(rest) = line.strip_prefix("手数").map(trim_start) {
        if rest.starts_with(['-', '－', '―', '─', 'ー', '−']) || rest.starts_with("指") {
            return KifLine::Ruler;
        }
        if let Some((plies, last)) =
            rest.strip_prefix(['＝', '=']).and_then(|rest| take_number(trim_start(rest)))
        {
            return KifLine::Plies(plies, trim_start(last));
        }
    }
    let heading = line.strip_prefix("変化").map(|rest| trim_start(rest).trim_start_matches(['：', ':']));
    if let Some((number, rest)) = heading.and_then(|rest| take_number(trim_start(rest)))
        && (rest.is_empty() || trim_start(rest).starts_with('手'))
    {
        return KifLine::Variation(number);
    }
    if let Some(side) = line.strip_suffix('番').and_then(side_named) {
        return KifLine::Turn(side);
    }
    if line
        .chars()
        .all(|letter| digit(letter).is_some() || letter.is_whitespace() || matches!(letter, '+' | '-'))
    {
        return KifLine::Ignored;
    }
    let spaced_hand = || line.split_once(char::is_whitespace).filter(|(key, _)| hand_owner(key).is_some());
    line.split_once(['：', ':'])
        .or_else(spaced_hand)
        .map_or(KifLine::Unknown, |(key, value)| keyed(trim(key), value))
}

fn keyed<'a>(key: &'a str, value: &'a str) -> KifLine<'a> {
    let (key, value) = (take_mark(key).map_or(key, |(_, rest)| rest), trim(value));
    if let Some((side, is_attacker)) = hand_owner(key) {
        return KifLine::Hand(side, value, is_attacker);
    }
    match key {
        "手合割" | "手合" | "手合い" | "手合割り" => KifLine::Handicap(value),
        "変化" => KifLine::Unknown,
        "手番" if side_named(value).is_some() => side_named(value).map_or(KifLine::Unknown, KifLine::Turn),
        _ if key.is_empty()
            || (key.contains("http") && value.starts_with("//"))
            || begins_like_move(unnumbered(key)) =>
        {
            KifLine::Unknown
        }
        // The colon of a time, on a line whose move is broken.
        _ if unnumbered(key) != key && (key.contains(['(', '（']) || mentions_move(key)) => KifLine::Unknown,
        _ => KifLine::Header(key, value),
    }
}

fn side_named(name: &str) -> Option<Side> {
    match name {
        "先手" | "下手" | "攻方" | "攻め方" | "詰方" => Some(Side::First),
        "後手" | "上手" | "玉方" | "受方" | "受け方" => Some(Side::Second),
        _ => None,
    }
}

fn hand_owner(key: &str) -> Option<(Side, bool)> {
    let owner = key.strip_suffix("持駒").or_else(|| key.strip_suffix("持ち駒"))?;
    let owner = trim(owner.strip_suffix('の').unwrap_or(owner));
    let side = if owner.is_empty() { Side::First } else { side_named(owner)? };
    Some((side, side == Side::First && !owner.ends_with('手')))
}

/// Whether a header called `name` reads back as itself, here and in other programs.
pub(super) fn is_safe_name(name: &str) -> bool {
    let first_is_plain =
        name.starts_with(|letter: char| letter.is_alphabetic() && letter != '同' && letter != '仝');
    let line = format!("{name}：1");
    first_is_plain
        && !["先手番", "後手番", "下手番", "上手番", "手番"].iter().any(|turn| name.starts_with(turn))
        && !name.contains("http")
        && classify(&line) == KifLine::Header(name, "1")
}

/// What `line` says for these formats.
pub(crate) fn evidence(line: &str) -> Evidence {
    let unnumbered = unnumbered(line);
    let is_pass = take_mark(unnumbered).is_some_and(|(_, rest)| take_pass(rest).is_some());
    if begins_like_move(unnumbered) || unnumbered.starts_with("一歩目") || is_pass || is_collapsed(line) {
        return Evidence::Strong;
    }
    match classify(line) {
        KifLine::Ignored if line.starts_with("#KIF version") || line.starts_with("#KI2 version") => {
            Evidence::Strong
        }
        KifLine::Ruler | KifLine::Row(_) | KifLine::Handicap(_) => Evidence::Strong,
        KifLine::Hand(..) => Evidence::Weak,
        KifLine::Header(key, _) if !key.is_ascii() && !matches!(Field::named(key), Field::Other(_)) => {
            Evidence::Weak
        }
        _ => Evidence::None,
    }
}
