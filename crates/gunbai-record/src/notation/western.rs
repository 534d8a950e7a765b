//! Western notation: the piece's letter, its square if need be, a sign and the target.

use gunbai_core::{Effects, Kind, Move, Notation, Position, Spec, Square};
use gunbai_games::AnyPosition;

use super::description::{Description, Target, declines_promotion, is_legal, origins};
use super::japanese::square_at;
use super::names::Kinds;

pub(crate) fn write(position: &AnyPosition, kind: Kind, mv: Move) -> String {
    let spec = position.spec();
    let Move::Board { from, via, to, promotes, victim } = mv else {
        return spec.move_text(mv);
    };
    let mut text = spec.piece(kind).letters.clone();
    // Chess-Battle's soldiers stand so close that the origin is nearly always needed.
    let is_short = spec.notation == Notation::Sfen && via.is_none() && is_legal(position, mv);
    if !is_short || origins(position, Kinds::only(kind), to) != [from] {
        text += &spec.square_name(from);
    }
    let mut after = position.clone();
    let is_shot = after.play(mv).is_ok() && Effects::between(position, mv, &after).shot;
    for square in via.into_iter().chain([to]) {
        let takes = position.piece_at(square).is_some_and(|piece| piece.side != position.turn());
        text.push(if is_shot {
            '>'
        } else if takes {
            'x'
        } else {
            '-'
        });
        text += &spec.square_name(square);
    }
    text += if promotes {
        "+"
    } else if declines_promotion(position, mv) {
        "="
    } else {
        ""
    };
    if let Some(victim) = victim {
        text.push(':');
        text += &spec.square_name(victim);
    }
    text
}

/// The description that the whole of `text`, which is ASCII, gives.
pub(crate) fn scan(spec: &Spec, text: &str) -> Option<Description> {
    let text = text.trim_end_matches(['!', '?', '#']);
    let letters = if text.starts_with('+') { 2 } else { 1 };
    let named = text.split_at_checked(letters).and_then(|(letters, rest)| {
        // In `c3-c4` the first letter is a file, and no cavalry.
        scan_squares(spec, Kinds::only(spec.kind_of(letters)?), rest)
    });
    named.or_else(|| scan_squares(spec, Kinds::ANY, text).filter(|description| description.from.is_some()))
}

fn scan_squares(spec: &Spec, kinds: Kinds, text: &str) -> Option<Description> {
    if let Some(rest) = text.strip_prefix(['*', '\'', '@']) {
        let (to, _) = take_square(spec, rest).filter(|(_, rest)| rest.is_empty())?;
        return Some(Description { drops: Some(true), ..Description::new(kinds, Target::At(to)) });
    }
    let (first, mut rest) =
        take_square(spec, text).map_or((None, text), |(square, rest)| (Some(square), rest));
    let mut take_step = || {
        let (square, after) = take_square(spec, rest.strip_prefix(['-', 'x', '>']).unwrap_or(rest))?;
        rest = after;
        Some(square)
    };
    let mut description = match (take_step(), take_step()) {
        (None, _) => Description::new(kinds, Target::At(first?)),
        (Some(step), second) => Description {
            from: first,
            via: second.map(|_| Target::At(step)),
            drops: Some(false),
            ..Description::new(kinds, Target::At(second.unwrap_or(step)))
        },
    };
    if let Some(after) = rest.strip_prefix(['+', '=']) {
        (description.promotes, rest) = (Some(rest.starts_with('+')), after);
    }
    if !rest.is_empty() {
        description.victim = Some(spec.parse_square(rest.strip_prefix(':')?)?);
    }
    Some(description)
}

/// A square in the machine form, or as two digits (`76`) on a small shogi board.
fn take_square<'a>(spec: &Spec, text: &'a str) -> Option<(Square, &'a str)> {
    spec.take_square(text).or_else(|| match *text.as_bytes() {
        [file @ b'1'..=b'9', rank @ b'1'..=b'9', ..]
            if spec.notation == Notation::Sfen && spec.width <= 9 =>
        {
            Some((square_at(spec, file - b'0', rank - b'0')?, &text[2..]))
        }
        _ => None,
    })
}
