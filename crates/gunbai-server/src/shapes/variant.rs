//! A game's board and pieces.

use std::collections::BTreeSet;

use gunbai_core::{Action, Kind, Notation, Path, Pattern, Spec, Square};
use gunbai_games::Variant;
use gunbai_record::Format;
use serde_json::{Value, json};

use crate::catalogue::id_of;

/// The signs that the game's cards use, for their legend.
fn marks(spec: &Spec) -> BTreeSet<&'static str> {
    let signs = |pattern: &Pattern| {
        let stride = pattern.right.unsigned_abs().max(pattern.forward.unsigned_abs());
        let sign = match pattern.action {
            Action::MoveOrCapture if stride > 1 || pattern.path == Path::Leap && pattern.range > 1 => "leap",
            Action::MoveOrCapture => "both",
            Action::Move => "move",
            Action::Capture => "capture",
            Action::Shoot => "shoot",
            Action::DoubleMove => "double",
        };
        [Some(sign), (pattern.range == Pattern::UNLIMITED).then_some("slide")]
    };
    spec.pieces.iter().flat_map(|piece| &piece.patterns).flat_map(signs).flatten().collect()
}

pub fn describe(variant: Variant) -> Value {
    let spec = variant.spec();
    let letters = |kind: Kind| &spec.piece(kind).letters;
    let row = |row| -> Vec<_> {
        let squares = (0..spec.width).map(|column| Square::new(column, row));
        squares.map(|square| spec.contains(square).then(|| spec.square_name(square))).collect()
    };
    let handicaps = spec.handicaps.iter().map(
        |handicap| json!({ "name": handicap.name, "japanese": handicap.japanese, "position": handicap.position }),
    );
    let pieces = spec.pieces.iter().map(|piece| {
        json!({
            "kind": piece.letters,
            "name": piece.name,
            "kanji": piece.kanji,
            "promotesTo": piece.promotes_to.map(letters),
            "promotedFrom": piece.promoted_from.map(letters),
            "royal": piece.royal,
        })
    });
    let formats = Format::ALL.iter().filter(|format| format.holds(variant)).map(|format| format.name());
    json!({
        "id": id_of(variant),
        "title": spec.title,
        "description": variant.description(),
        "width": spec.width,
        "height": spec.height,
        "checkered": spec.checkered,
        "promotionRanks": spec.promotion_ranks,
        "notation": if spec.notation == Notation::Sfen { "sfen" } else { "fen" },
        "squares": Value::from_iter((0..spec.height).map(|index| json!(row(index)))),
        "columns": Value::from_iter((0..spec.width).map(|column| spec.column_name(column))),
        "rows": Value::from_iter((0..spec.height).map(|row| spec.row_name(row))),
        "sideNames": spec.side_names,
        "start": spec.start,
        "handOrder": Value::from_iter(spec.hand_order.iter().map(|&kind| letters(kind).as_str())),
        "handicaps": Value::from_iter(handicaps),
        "enteringKing": spec.endings.entering_king,
        "pieces": Value::from_iter(pieces),
        "marks": marks(spec),
        "formats": Value::from_iter(formats),
    })
}
