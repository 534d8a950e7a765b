//! Writing JKF, with a move on each line. Indenting would make deep variations grow quadratically.

use gunbai_core::{Move, Position, Side, Square};
use gunbai_games::AnyPosition;
use serde_json::{Map, Value, json};

use crate::csa::nearest_with_winner;
use crate::notation::csa::code_of;
use crate::notation::description::{declines_promotion, is_legal, moving_kind, origins};
use crate::notation::japanese::{coordinates, distinction};
use crate::notation::names::Kinds;
use crate::output::{Output, Totals};
use crate::text::{clock_parts, put};
use crate::tree::Nested;
use crate::{Ending, NodeId, Record, Step, Visit, remarks, starts};

pub(crate) fn write(record: &Record, output: &mut Output) {
    let handicap = starts::handicap_name(record.start());
    let mut header = Map::new();
    for (field, value) in record.headers.iter() {
        let name = field.japanese(handicap.is_some());
        if name == "手合割" || header.contains_key(name) {
            output.lose("a header whose name is already in use");
        } else {
            header.insert(name.to_owned(), value.into());
        }
    }
    output.check_start_number(record);
    let root = Value::from(comments(record, NodeId::ROOT, output));
    put!(
        output.text,
        "{{\n\"header\": {},\n\"initial\": {},\n\"moves\": [\n{root}",
        Value::from(header),
        initial(record.start(), handicap)
    );
    let mut totals = Totals::default();
    let mut starts_line = false;
    record.walk_nested(|event| match event {
        Nested::Open => starts_line = true,
        Nested::Node(visit) => {
            let mut entry = Value::from(entry(record, &visit, &mut totals, output)).to_string();
            // The entry of a line's move stays open for the forks that replace it.
            if !visit.starts_variation && record.next_variation(visit.node).is_some() {
                entry.pop();
                entry += ",\"forks\":[";
            }
            put!(output.text, "{}\n{entry}", if std::mem::take(&mut starts_line) { "[" } else { "," });
        }
        Nested::Close { is_last } => output.text += if is_last { "]]}" } else { "]," },
    });
    output.text += "\n]\n}\n";
}

fn initial(start: &AnyPosition, handicap: Option<&str>) -> Value {
    let preset =
        starts::COMMON_HANDICAPS.iter().find(|&&(name, _)| Some(name) == handicap).map(|&(_, code)| code);
    if let Some(preset) = preset.or(starts::is_usual(start).then_some("HIRATE")) {
        return json!({ "preset": preset });
    }
    let cell = |square| match start.piece_at(square) {
        Some(piece) => json!({ "color": piece.side.index(), "kind": code_of(piece.kind) }),
        None => json!({}),
    };
    let board: Value = (0..9)
        .rev()
        .map(|column| Value::from_iter((0..9).map(|row| cell(Square::new(column, row)))))
        .collect();
    let hand = |side| {
        Value::from_iter(
            start.spec().hand_order.iter().rev().map(|&kind| (code_of(kind), start.in_hand(side, kind))),
        )
    };
    json!({ "preset": "OTHER", "data": { "color": start.turn().index(), "board": board, "hands": Side::BOTH.map(hand) } })
}

fn comments(record: &Record, node: NodeId, output: &mut Output) -> Map<String, Value> {
    output.check_lines(record.notes(node));
    let lines = remarks::lines(record.notes(node), output.format);
    Map::from_iter((!lines.is_empty()).then(|| ("comments".to_owned(), lines.into())))
}

fn entry(record: &Record, visit: &Visit<'_>, totals: &mut Totals, output: &mut Output) -> Map<String, Value> {
    let mut entry = Map::new();
    match visit.step {
        Step::Move(mv) | Step::Foul(mv) => entry.insert("move".to_owned(), move_object(visit, mv)),
        Step::End(ending) => entry.insert("special".to_owned(), ending_word(ending, visit, output).into()),
        Step::Start => None,
    };
    if let Some([seconds, total]) = totals.seconds(record, visit, output) {
        let [h, m, s] = clock_parts(total);
        entry.insert(
            "time".to_owned(),
            json!({ "now": { "m": seconds / 60, "s": seconds % 60 }, "total": { "h": h, "m": m, "s": s } }),
        );
    }
    entry.append(&mut comments(record, visit.node, output));
    entry
}

fn ending_word(ending: Ending, visit: &Visit<'_>, output: &mut Output) -> &'static str {
    let (word, is_exact) = nearest_with_winner(ending, visit.side);
    if !is_exact {
        output.lose(&format!("the ending `{}`; it became {word}", ending.describe(visit.before.spec())));
    }
    word
}

fn move_object(visit: &Visit<'_>, mv: Move) -> Value {
    let position = visit.before;
    let place = |square| {
        let (x, y) = coordinates(position.spec(), square);
        json!({ "x": x, "y": y })
    };
    let kind = moving_kind(position, mv);
    let kinds = kind.map_or(Kinds::ANY, Kinds::only);
    let relative: String = match mv.from() {
        Some(from) => {
            let (flank, motion) = distinction(position, kinds, from, mv.to()).unwrap_or_default();
            let flank = flank.map(|flank| ['L', 'C', 'R'][flank as usize]);
            flank.into_iter().chain(motion.map(|motion| ['U', 'M', 'D'][motion as usize])).collect()
        }
        None if is_legal(position, mv) && origins(position, kinds, mv.to()).is_empty() => String::new(),
        None => "H".to_owned(),
    };
    let members = [
        ("color", Some(visit.side.index().into())),
        ("from", mv.from().map(place)),
        ("to", Some(place(mv.to()))),
        ("piece", kind.map(|kind| code_of(kind).into())),
        ("same", (visit.previous.map(Move::to) == Some(mv.to())).then_some(true.into())),
        ("promote", (mv.promotes() || declines_promotion(position, mv)).then(|| mv.promotes().into())),
        ("capture", position.piece_at(mv.to()).map(|piece| code_of(piece.kind).into())),
        ("relative", (!relative.is_empty()).then(|| relative.into())),
    ];
    members.into_iter().filter_map(|(key, value): (_, Option<Value>)| Some((key, value?))).collect()
}
