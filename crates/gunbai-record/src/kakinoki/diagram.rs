//! The board and the hands, drawn in text.

use gunbai_core::{Piece, Position, Setup, Side, Square, excerpt};
use gunbai_games::AnyPosition;

use crate::dialect::Dialect;
use crate::notation::japanese::{full_width, numeral, take_numeral};
use crate::notation::names::Names;
use crate::starts::add_to_hand;
use crate::text::{put, take_number, trim_start};

/// Reads what follows a row's first bar.
pub(super) fn read_row(names: &Names, text: &str, row: u8, setup: &mut Setup) -> Result<(), String> {
    let mut rest = text.split(['|', '｜']).next().unwrap_or(text);
    let mut count = 0;
    while let Some(text) = Some(trim_start(rest)).filter(|text| !text.is_empty()) {
        let piece;
        (piece, rest) = take_cell(names, text)
            .ok_or_else(|| format!("the diagram has no piece at `{}`", excerpt(text)))?;
        if count < usize::from(names.spec.width) {
            setup.board[Square::new(count as u8, row).index()] = piece;
        }
        count += 1;
    }
    if count == usize::from(names.spec.width) {
        Ok(())
    } else {
        Err(format!("this row of the diagram has {count} squares, not {}", names.spec.width))
    }
}

fn take_cell<'a>(names: &Names, text: &'a str) -> Option<(Option<Piece>, &'a str)> {
    if let Some(rest) = text.strip_prefix(['・', '･', '·', '.', '□', '＊']) {
        return Some((None, rest));
    }
    let (side, text) = match text.strip_prefix(['v', 'V', 'ｖ', 'Ｖ']) {
        Some(rest) => (Side::Second, rest),
        None => (Side::First, text.strip_prefix('^').unwrap_or(text)),
    };
    names.take_from_diagram(text).map(|(kind, rest)| (Some(Piece { side, kind }), rest))
}

/// Whether a hand's text stands for all the pieces that are not in use.
pub(super) fn is_the_rest(text: &str) -> bool {
    text.starts_with('残') || text.ends_with("全部") || text.ends_with("全て")
}

/// Reads a list such as `金二　歩十七`.
pub(super) fn read_hand(names: &Names, text: &str, side: Side, setup: &mut Setup) -> Result<(), String> {
    if matches!(text, "なし" | "無し" | "ナシ" | "無" | "-") || is_the_rest(text) {
        return Ok(());
    }
    let mut rest = text;
    loop {
        rest = rest.trim_start_matches(|letter: char| letter.is_whitespace() || "、，,・枚".contains(letter));
        if rest.is_empty() {
            return Ok(());
        }
        let (kinds, after) =
            names.take(rest).ok_or_else(|| format!("`{}` in the hand is not a piece", excerpt(rest)))?;
        let after = trim_start(after).trim_start_matches(['x', '×']);
        let in_kanji = || take_numeral(after).map(|(count, rest)| (count.into(), rest));
        let count;
        (count, rest) = take_number(after).or_else(in_kanji).unwrap_or((1, after));
        add_to_hand(names.spec, setup, side, kinds.first(), count)?;
    }
}

/// Draws `position` with its hands. `sides` are what the players are called.
pub(super) fn write(position: &AnyPosition, dialect: Dialect, sides: [&str; 2], text: &mut String) {
    let (spec, names) = (position.spec(), Names::of(position.spec()));
    let padding = if dialect == Dialect::Chu { " " } else { "" };
    let border = format!("+{}+\n", "-".repeat(usize::from(spec.width) * (3 + padding.len())));
    write_hand(position, Side::Second, sides[1], text);
    let files: Vec<String> = (1..=spec.width)
        .rev()
        .map(|file| full_width(file) + if (2..10).contains(&file) { padding } else { "" })
        .collect();
    put!(text, "{}{}\n{border}", if dialect == Dialect::Chu { " " } else { "  " }, files.join(" "));
    for row in 0..spec.height {
        text.push('|');
        for piece in (0..spec.width).map(|column| position.piece_at(Square::new(column, row))) {
            let name = piece.map_or("・", |piece| names.forms(piece.kind).in_diagram);
            let owner = if piece.is_some_and(|piece| piece.side == Side::Second) { "v" } else { " " };
            put!(text, "{}{owner}{name}", if name.chars().count() == 1 { padding } else { "" });
        }
        put!(text, "|{}\n", numeral(row + 1));
    }
    *text += &border;
    write_hand(position, Side::First, sides[0], text);
}

fn write_hand(position: &AnyPosition, side: Side, owner: &str, text: &mut String) {
    let (spec, names) = (position.spec(), Names::of(position.spec()));
    let held = spec.hand_order.iter().filter_map(|&kind| match position.in_hand(side, kind) {
        0 => None,
        1 => Some(names.forms(kind).in_diagram.to_owned()),
        count => Some(names.forms(kind).in_diagram.to_owned() + &numeral(count)),
    });
    match held.collect::<Vec<_>>().join("　") {
        _ if !spec.has_hands() => {}
        held if held.is_empty() => put!(text, "{owner}の持駒：なし\n"),
        held => put!(text, "{owner}の持駒：{held}\n"),
    }
}
