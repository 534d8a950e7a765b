//! Writing CSA.

use gunbai_core::{Position, Side, Square};
use gunbai_games::AnyPosition;

use super::endings::WORDS;
use crate::ending::nearest_word;
use crate::notation::csa::{code_of, move_text, sign};
use crate::output::Output;
use crate::text::{fraction_text, put, split_lines, trim};
use crate::{Ending, Field, NodeId, Record, Step, Visit, remarks, starts};

pub(crate) fn write(record: &Record, output: &mut Output) {
    output.text += if output.text.is_empty() { "'CSA encoding=UTF-8\nV3.0\n" } else { "/\n" };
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
        match visit.step {
            Step::Move(mv) | Step::Foul(mv) => put!(output.text, "{}\n", move_text(visit.before, mv)),
            Step::End(ending) => {
                let word = ending_word(ending, &visit, output);
                put!(output.text, "%{word}\n");
            }
            Step::Start => {}
        }
        if let Some(time) = record.time(visit.node) {
            put!(output.text, "T{}{}\n", time.as_secs(), fraction_text(time));
        }
        comments(record, visit.node, output);
    });
    if record.has_variations() {
        output.lose("variations");
    }
}

/// The word for `ending` here and in JKF.
pub(crate) fn ending_word(ending: Ending, visit: &Visit<'_>, output: &mut Output) -> &'static str {
    let (word, is_exact) = nearest_word(&WORDS, ending, visit.side);
    if !is_exact {
        output.lose(&format!("the ending `{}`; it became {word}", ending.describe(visit.before.spec())));
    }
    word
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
    for line in remarks::lines(record.notes(node), output.format) {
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
