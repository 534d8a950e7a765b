//! Japanese notation, by the Japan Shogi Association's rules for telling like pieces apart.

use gunbai_core::{Kind, Move, Position, Side, Spec, Square};
use gunbai_games::AnyPosition;

use super::description::{Description, Flank, Motion, Target, declines_promotion, origins, ranges};
use super::names::{Kinds, Names};
use crate::text::{digit, take_char, take_number, trim_start};

pub(crate) const PASS: &str = "パス";

const NUMERALS: [char; 10] = ['〇', '一', '二', '三', '四', '五', '六', '七', '八', '九'];

/// `number`, from 1 to 99, in kanji.
pub(crate) fn numeral(number: u8) -> String {
    let (tens, units) = (usize::from(number / 10 % 10), usize::from(number % 10));
    let parts = [(tens > 1, NUMERALS[tens]), (tens > 0, '十'), (units > 0, NUMERALS[units])];
    parts.into_iter().filter_map(|(shown, letter)| shown.then_some(letter)).collect()
}

#[inline]
fn numeral_value(letter: char) -> Option<u8> {
    NUMERALS.iter().position(|&numeral| numeral == letter).map(|value| value as u8)
}

/// The number from 1 to 19 in kanji at the start of `text`, and the rest.
pub(crate) fn take_numeral(text: &str) -> Option<(u8, &str)> {
    let unit = |text| take_char(text).and_then(|(letter, rest)| Some((numeral_value(letter)?, rest)));
    match text.strip_prefix('十') {
        Some(rest) => Some(unit(rest).map_or((10, rest), |(units, rest)| (10 + units, rest))),
        None => unit(text),
    }
}

pub(crate) fn full_width(number: u8) -> String {
    let widen = |letter: char| char::from_u32(letter as u32 - '0' as u32 + '０' as u32);
    number.to_string().chars().filter_map(widen).collect()
}

/// The file and the rank of `square`, each from 1.
pub(crate) fn coordinates(spec: &Spec, square: Square) -> (u8, u8) {
    (spec.width.saturating_sub(square.column()), square.row() + 1)
}

#[inline]
pub(crate) fn square_at(spec: &Spec, file: u8, rank: u8) -> Option<Square> {
    let on_board = (1..=spec.width).contains(&file) && (1..=spec.height).contains(&rank);
    on_board.then(|| Square::new(spec.width - file, rank - 1))
}

pub(crate) fn square_text(spec: &Spec, square: Square) -> String {
    let (file, rank) = coordinates(spec, square);
    full_width(file) + &numeral(rank)
}

/// Where a piece comes from: `(77)`, or on a large board ` （←7十）`.
pub(crate) fn origin_text(spec: &Spec, square: Square) -> String {
    let (file, rank) = coordinates(spec, square);
    if is_large(spec) { format!(" （←{file}{}）", numeral(rank)) } else { format!("({file}{rank})") }
}

fn is_large(spec: &Spec) -> bool {
    spec.width > 9 || spec.height > 9
}

/// The player's mark at the start of `text`, and the rest.
#[inline]
pub(crate) fn take_mark(text: &str) -> Option<(Side, &str)> {
    match take_char(text)? {
        ('▲' | '▼' | '☗' | '⛊', rest) => Some((Side::First, trim_start(rest))),
        ('△' | '▽' | '☖' | '⛉', rest) => Some((Side::Second, trim_start(rest))),
        _ => None,
    }
}

#[inline]
pub(crate) fn take_square<'a>(spec: &Spec, text: &'a str) -> Option<(Square, &'a str)> {
    let one = |text| {
        take_char(text)
            .and_then(|(letter, rest)| Some((digit(letter).or_else(|| numeral_value(letter))?, rest)))
    };
    let (file, rank, rest) = if is_large(spec) {
        let (file, rest) = take_number(text)?;
        let (rank, rest) = take_numeral(rest)?;
        (file.try_into().ok()?, rank, rest)
    } else {
        let (file, rest) = one(text)?;
        let (rank, rest) = one(rest)?;
        (file, rank, rest)
    };
    Some((square_at(spec, file, rank)?, rest))
}

/// A square, 同, or both in either order.
#[inline]
fn take_target<'a>(spec: &Spec, text: &'a str) -> Option<(Target, &'a str)> {
    let same = |text: &'a str| {
        text.strip_prefix(['同', '仝']).map(|rest| trim_start(rest.strip_prefix("じく").unwrap_or(rest)))
    };
    let after_same = same(text);
    match take_square(spec, after_same.unwrap_or(text)) {
        Some((square, rest)) => Some((Target::At(square), same(rest).unwrap_or(rest))),
        None => Some((Target::Same, after_same?)),
    }
}

/// The description of the move at the start of `text`, which has no mark, and the rest.
#[inline]
pub(crate) fn scan<'a>(names: &Names, text: &'a str) -> Option<(Description, &'a str)> {
    let (mut to, mut rest) = take_target(names.spec, text)?;
    let mut via = None;
    if let Some((second, after)) = rest.strip_prefix('・').and_then(|rest| take_target(names.spec, rest)) {
        (via, to, rest) = (Some(to), second, after);
    }
    let (kinds, mut rest) = names.take(rest).or_else(|| names.take(trim_start(rest)))?;
    let mut description = Description { via, ..Description::new(kinds, to) };
    while let Some(after) = take_detail(names.spec, rest, &mut description) {
        rest = after;
        if description.from.is_some() && !rest.starts_with(['成', '不']) {
            break;
        }
    }
    let is_contradictory =
        description.drops == Some(true) && (description.from.is_some() || description.promotes == Some(true));
    (!is_contradictory).then_some((description, rest))
}

/// Reads one of the things that may follow the piece's name.
#[inline]
fn take_detail<'a>(spec: &Spec, text: &'a str, description: &mut Description) -> Option<&'a str> {
    let (letter, mut rest) = take_char(text)?;
    match letter {
        '(' | '（' => return take_bracket(spec, rest, description),
        '左' => description.flank = Some(Flank::Left),
        '右' => description.flank = Some(Flank::Right),
        '直' => description.flank = Some(Flank::Straight),
        '上' | '行' | '入' => description.motion = Some(Motion::Forward),
        '寄' => description.motion = Some(Motion::Sideways),
        '引' | '下' => description.motion = Some(Motion::Back),
        '打' => description.drops = Some(true),
        '合' => {}
        '成' if rest.starts_with("らず") => {
            (description.promotes, rest) = (Some(false), &rest["らず".len()..])
        }
        '成' => description.promotes = Some(true),
        '不' => (description.promotes, rest) = (Some(false), rest.strip_prefix('成')?),
        '生' => description.promotes = Some(false),
        ' ' | '　' => {
            rest = trim_start(rest);
            // A space may come before these, but 上手 or 下図 after one is no part of the move.
            return rest
                .starts_with(['(', '（', '成', '打', '不'])
                .then(|| take_detail(spec, rest, description))?;
        }
        _ => return None,
    }
    // Verbs may have their endings: 打つ, 成る, 引く.
    Some(rest.strip_prefix(['つ', 'ち', 'る', 'り', 'く', 'き', 'ぐ']).unwrap_or(rest))
}

/// Reads the origin, or Chu Shogi's word for a lion's return, up to its closing bracket.
#[inline]
fn take_bracket<'a>(spec: &Spec, text: &'a str, description: &mut Description) -> Option<&'a str> {
    let close = |text: &'a str| text.strip_prefix([')', '）']);
    match take_square(spec, text.strip_prefix('←').unwrap_or(text)) {
        Some((from, rest)) => close(rest).inspect(|_| description.from = Some(from)),
        None if text.starts_with("00") => close(&text[2..]).inspect(|_| description.drops = Some(true)),
        None => close(text.strip_prefix("じっと").or_else(|| text.strip_prefix("居食い"))?),
    }
}

/// The words that tell the piece on `from` from others of `kinds`; `None` if no words can.
pub(crate) fn distinction(
    position: &AnyPosition,
    kinds: Kinds,
    from: Square,
    to: Square,
) -> Option<(Option<Flank>, Option<Motion>)> {
    let (side, all) = (position.turn(), origins(position, kinds, to));
    let motion = Motion::of(side, from, to);
    let rival = all.iter().find(|&&other| other != from && Motion::of(side, other, to) == motion);
    let flank = Flank::of(side, from, if ranges(position, from) { *rival.unwrap_or(&to) } else { to });
    // Left and right alone must name the only piece on that side of the target.
    let is_crowded = !ranges(position, from)
        && all.iter().any(|&other| other != from && Flank::of(side, other, to) == flank);
    let with_flank = (Some(flank), (is_crowded && flank != Flank::Straight).then_some(motion));
    [(None, None), (None, Some(motion)), with_flank, (Some(flank), Some(motion))].into_iter().find(
        |&(flank, motion)| {
            Description { flank, motion, ..Description::new(kinds, Target::At(to)) }.narrow(
                position,
                all.clone(),
                to,
            ) == [from]
        },
    )
}

pub(crate) fn write(
    position: &AnyPosition,
    names: &Names,
    kind: Kind,
    mv: Move,
    last_target: Option<Square>,
) -> String {
    let spec = position.spec();
    let mut piece = names.forms(kind).short.to_owned();
    let kinds = names.take(&piece).map_or(Kinds::only(kind), |(kinds, _)| kinds);
    let mut target = square_text(spec, mv.to());
    match mv {
        Move::Drop { to, .. } => {
            let is_obvious =
                origins(position, kinds, to).is_empty() && position.in_hand(position.turn(), kind) > 0;
            piece += if is_obvious { "" } else { "打" };
        }
        Move::Pass => return PASS.to_owned(),
        Move::Board { victim: Some(_), .. } => return super::western::write(position, kind, mv),
        Move::Board { from, via, to, promotes, .. } => {
            let words = match via {
                Some(via) => {
                    target = format!("{}・{target}", square_text(spec, via));
                    let is_alone = |square| {
                        square == from
                            || position.piece_at(square).is_none_or(|piece| {
                                piece.side != position.turn() || !kinds.contains(piece.kind)
                            })
                    };
                    spec.squares().all(is_alone).then_some((None, None))
                }
                // A foul must not be read as the legal drop on the same square.
                None => distinction(position, kinds, from, to)
                    .filter(|_| super::description::is_legal(position, mv)),
            };
            let (flank, motion) = words.unwrap_or_default();
            piece.extend(flank.map(|flank| ['左', '直', '右'][flank as usize]));
            piece.extend(motion.map(|motion| ['上', '寄', '引'][motion as usize]));
            piece += if promotes {
                "成"
            } else if declines_promotion(position, mv) {
                "不成"
            } else {
                ""
            };
            if words.is_none() {
                piece += origin_text(spec, from).trim_start();
            }
        }
    }
    match last_target {
        Some(last) if target == square_text(spec, last) => {
            format!("同{}{piece}", if piece.chars().count() == 1 { "　" } else { "" })
        }
        _ => target + &piece,
    }
}
