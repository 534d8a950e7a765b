//! The five-sided piece of shogi and its relatives.

use gunbai_core::{Piece, PieceSpec, Side, Spec};

use super::emblems::emblem;
use super::{Facing, rim};
use crate::lettering::lettering;
use crate::svg::{BLACK, INK, Point, WHITE, circle, filled, group, kanji, outlined, placed, stroked};

const OUTLINE: &str = "M50 4L80 15L90 94H10L20 15z";
const BEVEL: &str = "M50 7.5L77.2 17.5L86.5 91H13.5L22.8 17.5z";
const GRAIN: &str = "M31 17Q27 55 26 89M43 13Q43 50 40 89M58 13Q57 55 60 89M69 17Q74 50 74 89";
const PROMOTED_INK: &str = "#c0151b";

/// Where the marks of the eight directions go, clockwise from forward.
const RIM: [Point; 8] = [
    (50.0, 16.0),
    (71.0, 24.5),
    (76.5, 54.0),
    (78.5, 84.0),
    (50.0, 85.0),
    (21.5, 84.0),
    (23.5, 54.0),
    (29.0, 24.5),
];

/// The colours of a face and of its bevel.
type Wood = (&'static str, &'static str);
const BOXWOOD: Wood = ("#fbe7b6", "#fff6dc");
const CHERRY: Wood = ("#d5a070", "#e7bf98");

fn ink(face: &PieceSpec) -> &'static str {
    if face.promoted_from.is_some() { PROMOTED_INK } else { INK }
}

/// A bare wedge, whose edge shows below it whichever way it faces.
fn blank((colour, bevel): Wood, facing: Facing) -> String {
    let edge = group("translate(0 3)", &facing.turn(&outlined(OUTLINE, "#8a5e28", "#5b3d18", 1.6)));
    let face = outlined(OUTLINE, colour, "#5b3d18", 1.6) + &stroked(BEVEL, bevel, 2.0);
    edge + &facing.turn(&format!(r#"{face}<g opacity=".12">{}</g>"#, stroked(GRAIN, "#9a6a28", 1.2)))
}

/// As in a real set, a weightier piece is larger.
fn sized(face: &PieceSpec, body: &str) -> String {
    let scale = match face.value {
        _ if face.royal => 0.98,
        ..200 => 0.88,
        200..700 => 0.93,
        _ => 0.96,
    };
    placed((50.0, 49.0), scale, body)
}

pub(super) fn with_kanji(face: &PieceSpec, side: Side, facing: Facing) -> String {
    let mut letters: Vec<String> = face.kanji.chars().take(2).map(String::from).collect();
    if face.royal && matches!(letters[0].as_str(), "玉" | "王") {
        letters[0] = ["玉", "王"][side.index()].to_owned();
    }
    let text = match &letters[..] {
        [upper, lower] => {
            kanji(upper, (50.0, 34.0), 36.0, ink(face)) + &kanji(lower, (50.0, 70.0), 39.0, ink(face))
        }
        _ => kanji(&letters[0], (50.0, 55.0), 57.0, ink(face)),
    };
    sized(face, &(blank(BOXWOOD, facing) + &facing.turn(&text)))
}

/// The emblem of `face` if no other face has it, or else that of `base`, the piece that it came from,
/// if no other unpromoted piece has that.
fn emblem_of(spec: &Spec, face: &PieceSpec, base: &PieceSpec) -> Option<&'static str> {
    let bearers = |path| spec.pieces.iter().filter(move |other| emblem(&other.name) == Some(path));
    let own = emblem(&face.name).filter(|&path| bearers(path).count() == 1);
    own.or(emblem(&base.name)
        .filter(|&path| bearers(path).filter(|other| other.promoted_from.is_none()).count() == 1))
}

/// The emblem of `face`, or else its letter. It is upright for both sides, or an M would be a W.
fn sign(spec: &Spec, face: &PieceSpec, facing: Facing, scale: f32, ink: &str) -> String {
    let base = face.promoted_from.map_or(face, |kind| spec.piece(kind));
    let middle = (50.0, if facing == Facing::Up { 52.0 } else { 48.0 });
    match emblem_of(spec, face, base) {
        Some(path) => placed(middle, 0.48 * scale, &filled(path, ink)),
        None => lettering(&base.letters, middle, 32.0 * scale, ink),
    }
}

/// A promoted face is red. The sides differ in wood, for those who have not yet learnt to read a wedge's
/// point. The first player's is the darker, as its sign ▲ is.
pub(super) fn with_emblem(spec: &Spec, piece: Piece, facing: Facing) -> String {
    let face = spec.piece(piece.kind);
    let wood = [CHERRY, BOXWOOD][piece.side.index()];
    let marks = facing.turn(&rim::marks(&face.patterns, &RIM, ink(face)));
    placed((50.0, 49.0), 0.98, &(blank(wood, facing) + &marks + &sign(spec, face, facing, 1.0, ink(face))))
}

/// A white wedge, or a black one for a promoted face.
pub(super) fn in_outline(spec: &Spec, face: &PieceSpec, facing: Facing) -> String {
    let (paper, ink) = if face.promoted_from.is_some() { (BLACK, WHITE) } else { (WHITE, BLACK) };
    facing.turn(&outlined(OUTLINE, paper, BLACK, 3.5)) + &sign(spec, face, facing, 1.15, ink)
}

/// The characters alone. A ring tells a promoted face from an unpromoted one that is written alike.
pub(super) fn bare_kanji(spec: &Spec, face: &PieceSpec) -> String {
    let name = match face.kanji.as_str() {
        "成香" => "杏",
        "成桂" => "圭",
        "成銀" => "全",
        name => name,
    };
    let letters: Vec<String> = name.chars().take(2).map(String::from).collect();
    let text = match &letters[..] {
        [upper, lower] => kanji(upper, (50.0, 27.0), 46.0, BLACK) + &kanji(lower, (50.0, 73.0), 46.0, BLACK),
        _ => kanji(name, (50.0, 50.0), 86.0, BLACK),
    };
    let is_twin = |other: &PieceSpec| other.promoted_from.is_none() && other.kanji == face.kanji;
    if face.promoted_from.is_some() && spec.pieces.iter().any(is_twin) {
        return stroked(&circle((50.0, 50.0), 47.0), BLACK, 3.0) + &placed((50.0, 50.0), 0.78, &text);
    }
    text
}
