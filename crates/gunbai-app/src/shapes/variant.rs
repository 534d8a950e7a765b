//! A game's board and pieces.

use std::collections::BTreeSet;

use gunbai_coach::Style;
use gunbai_core::{Action, Kind, Notation, Path, Pattern, Spec, Square};
use gunbai_games::Variant;
use gunbai_record::Format;
use serde::Serialize;

use super::StyleShape;
use crate::catalogue::id_of;

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "Variant"))]
pub struct VariantShape {
    id: String,
    title: &'static str,
    description: &'static str,
    width: u8,
    height: u8,
    checkered: bool,
    promotion_ranks: u8,
    notation: NotationName,
    /// Rows from the top; `null` where the board has no square.
    squares: Vec<Vec<Option<String>>>,
    columns: Vec<String>,
    rows: Vec<String>,
    side_names: [&'static str; 2],
    start: &'static str,
    hand_order: Vec<&'static str>,
    handicaps: Vec<Handicap>,
    entering_king: bool,
    pieces: Vec<PieceKind>,
    /// The signs on its cards.
    marks: BTreeSet<&'static str>,
    /// The record formats that can hold this game.
    formats: Vec<&'static str>,
    /// The engine's styles beside `none` and `varied`. Without any, it has no repertoire.
    styles: Vec<StyleShape>,
}

#[derive(Serialize)]
#[serde(rename_all = "lowercase")]
#[cfg_attr(test, derive(ts_rs::TS))]
enum NotationName {
    Sfen,
    Fen,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct Handicap {
    name: &'static str,
    japanese: &'static str,
    position: &'static str,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
#[cfg_attr(test, derive(ts_rs::TS))]
struct PieceKind {
    kind: &'static str,
    name: &'static str,
    kanji: &'static str,
    promotes_to: Option<&'static str>,
    promoted_from: Option<&'static str>,
    royal: bool,
    /// Whether it moves otherwise from a dark square, and so has a second card.
    minds_colour: bool,
    passing: BTreeSet<Passing>,
    cannot_take: Vec<&'static str>,
    /// The kinds that cannot take it.
    safe_from: Vec<&'static str>,
}

/// What may stand in a piece's way, where the picture of its moves cannot show that.
#[derive(PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct Passing {
    way: Way,
    /// How many pieces of its own side it may pass; `null` for any number. It passes no enemy.
    friends: Option<u8>,
}

#[derive(PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "lowercase")]
#[cfg_attr(test, derive(ts_rs::TS))]
enum Way {
    Slide,
    Shot,
    /// A leap that is made of single steps.
    Route,
}

impl Passing {
    fn of(pattern: &Pattern) -> Option<Passing> {
        let way = match pattern.path {
            Path::Leap => return None,
            _ if stride(pattern) > 1 => Way::Route,
            _ if pattern.range == 1 => return None,
            _ if pattern.action == Action::Shoot => Way::Shot,
            Path::OverFriends => Way::Slide,
            Path::Clear => return None,
        };
        let unlimited = if way == Way::Route { Pattern::UNLIMITED } else { pattern.range - 1 };
        Some(Passing { way, friends: Some(pattern.friends).filter(|&friends| friends < unlimited) })
    }
}

fn stride(pattern: &Pattern) -> u8 {
    pattern.right.unsigned_abs().max(pattern.forward.unsigned_abs())
}

/// The signs that the game's cards use, for their legend.
fn marks(spec: &Spec) -> BTreeSet<&'static str> {
    let signs = |pattern: &Pattern| {
        let leaps = stride(pattern) > 1 || pattern.path == Path::Leap && pattern.range > 1;
        let sign = match pattern.action {
            Action::MoveOrCapture if leaps => "leap",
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

impl VariantShape {
    pub fn of(variant: Variant) -> VariantShape {
        let spec = variant.spec();
        let letters = |kind: Kind| spec.piece(kind).letters.as_str();
        let spares = |taker: Kind, prey: Kind| spec.piece(taker).cannot_take.contains(&prey);
        let row = |row| {
            let squares = (0..spec.width).map(|column| Square::new(column, row));
            squares.map(|square| spec.contains(square).then(|| spec.square_name(square))).collect()
        };
        let handicaps = spec.handicaps.iter().map(|handicap| Handicap {
            name: &handicap.name,
            japanese: &handicap.japanese,
            position: &handicap.position,
        });
        let pieces = spec.kinds().zip(&spec.pieces).map(|(kind, piece)| PieceKind {
            kind: &piece.letters,
            name: &piece.name,
            kanji: &piece.kanji,
            promotes_to: piece.promotes_to.map(letters),
            promoted_from: piece.promoted_from.map(letters),
            royal: piece.royal,
            minds_colour: piece.minds_colour(),
            passing: piece.patterns.iter().filter_map(Passing::of).collect(),
            cannot_take: piece.cannot_take.iter().copied().map(letters).collect(),
            safe_from: spec.kinds().filter(|&taker| spares(taker, kind)).map(letters).collect(),
        });
        let formats = Format::ALL.iter().filter(|format| format.holds(variant)).map(|format| format.name());
        VariantShape {
            id: id_of(variant),
            title: &spec.title,
            description: variant.description(),
            width: spec.width,
            height: spec.height,
            checkered: spec.checkered,
            promotion_ranks: spec.promotion_ranks,
            notation: if spec.notation == Notation::Sfen { NotationName::Sfen } else { NotationName::Fen },
            squares: (0..spec.height).map(row).collect(),
            columns: (0..spec.width).map(|column| spec.column_name(column)).collect(),
            rows: (0..spec.height).map(|row| spec.row_name(row)).collect(),
            side_names: spec.side_names.each_ref().map(String::as_str),
            start: &spec.start,
            hand_order: spec.hand_order.iter().map(|&kind| letters(kind)).collect(),
            handicaps: handicaps.collect(),
            entering_king: spec.endings.entering_king,
            pieces: pieces.collect(),
            marks: marks(spec),
            formats: formats.collect(),
            styles: Style::all(variant).into_iter().filter_map(StyleShape::of).collect(),
        }
    }
}
