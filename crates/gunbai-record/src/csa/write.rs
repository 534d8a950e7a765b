//! Writing CSA.

use gunbai_core::{Position, Side, Square};
use gunbai_games::AnyPosition;

use super::endings::{exact_comment, nearest_with_winner};
use crate::notation::csa::{code_of, move_text, sign};
use crate::output::Output;
use crate::text::{fraction_text, put, split_lines, trim};
use crate::{Ending, Field, Format, NodeId, Record, Step, remarks, starts};

/// Writes one game. [`prepend_version`] completes the file.
pub(crate) fn write(record: &Record, output: &mut Output) {
    if !output.text.is_empty() {
        output.text += "/\n";
    }
    let is_name = |field: &Field| matches!(field, Field::First | Field::Second);
    let names = Side::BOTH.map(Field::player);
    let names =
        names.iter().flat_map(|wanted| record.headers.iter().filter(move |(field, _)| *field == wanted));
    for (field, value) in names.chain(record.headers.iter().filter(|(field, _)| !is_name(field))) {
        header(field, value, output);
    }
    output.check_start_number(record);
    output.text +=
        &if starts::is_usual(record.start()) { "PI\n+\n".to_owned() } else { position_text(record.start()) };
    comments(record, NodeId::ROOT, output);
    record.walk_main_line(|visit| {
        let mut exact = None;
        match visit.step {
            Step::Move(mv) | Step::Foul(mv) => put!(output.text, "{}\n", move_text(visit.before, mv)),
            Step::End(ending) => {
                let (word, is_exact) = word_for(ending, visit.side);
                put!(output.text, "%{word}\n");
                exact = (!is_exact).then(|| exact_comment(ending));
            }
            Step::Start => {}
        }
        if let Some(time) = record.time(visit.node) {
            put!(output.text, "T{}{}\n", time.as_secs(), fraction_text(time));
        }
        if let Some(comment) = exact {
            put!(output.text, "'{comment}\n");
        }
        comments(record, visit.node, output);
    });
    if record.has_variations() {
        output.lose("variations");
    }
}

/// Begins the games in `output` with the oldest version that holds them, since some readers refuse
/// any that they do not know. Only fractions of a second need 3.0.
pub(crate) fn prepend_version(output: &mut Output) {
    let has_fractions = output.text.lines().any(|line| line.starts_with('T') && line.contains('.'));
    let encoding = if has_fractions || !output.text.is_ascii() { "'CSA encoding=UTF-8\n" } else { "" };
    output.text.insert_str(0, &format!("{encoding}{}\n", if has_fractions { "V3.0" } else { "V2.2" }));
}

/// A word of version 2.2 from which other programs get the right winner, and whether it is exact.
fn word_for(ending: Ending, turn: Side) -> (&'static str, bool) {
    match nearest_with_winner(ending, turn) {
        // cshogi takes a mate for a draw.
        ("TSUMI", _) => ("TORYO", false),
        ("MAX_MOVES", _) => ("JISHOGI", false),
        found => found,
    }
}

fn header(field: &Field, value: &str, output: &mut Output) {
    let escaped = (*field == Field::Note)
        .then(|| split_lines(&value.replace('\\', "\\\\")).collect::<Vec<_>>().join("\\n"));
    let is_safe = |name: &str| !name.is_empty() && !name.contains(':') && trim(name) == name;
    let (written, mut value) = output.line_header(field, escaped.as_deref().unwrap_or(value), is_safe);
    if written != *field {
        value = value.replace('\\', "\\\\");
    }
    let shape: String = value.chars().filter(|letter| !letter.is_ascii_digit() && *letter != '.').collect();
    let name = match (&written, shape.as_str()) {
        (Field::First | Field::Second, _) => return put!(output.text, "{}{value}\n", written.csa()),
        (Field::TimeControl, ":+") => "TIME_LIMIT",
        // The standard's keys are for figures, on which other programs rely.
        (Field::TimeControl | Field::FirstTime | Field::SecondTime, shape) if shape != "++" => {
            written.japanese(false)
        }
        _ => written.csa(),
    };
    put!(output.text, "${name}:{value}\n");
}

fn comments(record: &Record, node: NodeId, output: &mut Output) {
    output.check_lines(record.notes(node));
    // cshogi gives `'** 120` to the last move, and crashes where there is none.
    let style = if node == NodeId::ROOT { Format::Jkf } else { output.format };
    for line in remarks::lines(record.notes(node), style) {
        put!(output.text, "'*{line}\n");
    }
}

/// The lines that give a shogi position: the board, the hands and the side to move.
#[must_use]
pub fn position_text(position: &AnyPosition) -> String {
    let mut text = String::new();
    for row in 0..9 {
        put!(text, "P{}", row + 1);
        for column in 0..9 {
            match position.piece_at(Square::new(column, row)) {
                Some(piece) => put!(text, "{}{}", sign(piece.side), code_of(piece.kind)),
                None => text += " * ",
            }
        }
        text.push('\n');
    }
    for side in Side::BOTH {
        let held = |&kind| format!("00{}", code_of(kind)).repeat(position.in_hand(side, kind).into());
        let hand: String = position.spec().hand_order.iter().map(held).collect();
        if !hand.is_empty() {
            put!(text, "P{}{hand}\n", sign(side));
        }
    }
    put!(text, "{}\n", sign(position.turn()));
    text
}
