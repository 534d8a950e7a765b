//! Chess-Battle's army.

use gunbai_core::{PieceSpec, Side};

use super::{Facing, rim};
use crate::lettering::lettering;
use crate::svg::{BLACK, INK, Point, WHITE, circle, outlined, stroked};

/// How a part is painted.
#[derive(Clone, Copy)]
enum Paint {
    Body,
    Shade,
    Bright,
    /// A line of detail.
    Line,
}
use Paint::{Body, Bright, Line, Shade};

/// Parts in the order of painting.
type Figure = &'static [(Paint, &'static str)];

const SOLDIER: Figure = &[
    (Line, "M72.5 33L74 15"),
    (Shade, "M65 80L70 32H75L73 80z"),
    (Body, "M26 86C26 69 33 63 43 60H57C67 63 74 69 74 86z"),
    (Shade, "M36 63L42 60.5L65 86H56z"),
    (Bright, "M39 42H61V49A11 12.5 0 0 1 39 49z"),
    (Body, "M30 45Q35.5 42 35.5 34A14.5 14.5 0 0 1 64.5 34Q64.5 42 70 45Q50 41 30 45z"),
];

const MACHINE_GUN: Figure = &[
    (Shade, "M38 54L15 86H24L42 62L66 86H76L47 54z"),
    (Shade, "M82 36H94V44H82zM7 31H13V51H7z"),
    (Body, "M13 33H44V50H13z"),
    (Body, "M48 30H80Q84 30 84 34V46Q84 50 80 50H48z"),
    (Line, "M56 36.5H78M56 43.5H78"),
    (Bright, "M21 41H32V52Q32 62 26 70L17 64Q21 58 21 52z"),
    (Line, "M21 48H32M21 55L31 57M19 60L29 64"),
    (Shade, "M44 14H50L48 62H40z"),
];

const CAVALRY: Figure = &[
    (Shade, "M53 21C42 15 34 20 32 25C24 27 21 34 22 39C16 44 16 51 18 55C13 61 14 68 17 72L16 80H34z"),
    (
        Body,
        "M26 80C24 60 28 32 51 22L55 9L63 22C68 25 71 30 73 35L87 54C89 59 85 65 80 65C77 65 75 63 73 61\
         C67 58 60 57 56 51C55 62 69 68 71 80z",
    ),
    (Line, "M63 34.5l2 1.5M81 55l1 1.5M77 45L69 58M72 53C60 50 53 42 52 31"),
    (Shade, "M17 79H74Q78 79 78 83V88H13V83Q13 79 17 79z"),
];

const GUN: Figure = &[
    (Shade, "M48 57L6 80V87H15L54 69z"),
    (Body, "M21 53L83 13L89 22L30 68Q24 70 21 65Q17 58 21 53z"),
    (Shade, "M79 13L85 9L93 22L87 26z"),
    (Shade, "M30 66a22 22 0 1 0 44 0a22 22 0 1 0-44 0z"),
    (Bright, "M36.5 66a15.5 15.5 0 1 0 31 0a15.5 15.5 0 1 0-31 0z"),
    (Line, "M37 66H67M52 51V81M41.5 55.5L62.5 76.5M62.5 55.5L41.5 76.5"),
    (Body, "M47 66a5 5 0 1 0 10 0a5 5 0 1 0-10 0z"),
];

const TANK: Figure = &[
    (Shade, "M62 32H94V39H62zM36 19H52V28H36z"),
    (Body, "M24 48L28 30Q29 26 34 26H57Q62 26 64 31L69 48z"),
    (Shade, "M19 60H81A12.5 12.5 0 0 1 79 85H21A12.5 12.5 0 0 1 19 60z"),
    (Body, "M6 62L14 47H78L94 62z"),
    (
        Bright,
        "M15.5 73a6.5 6.5 0 1 0 13 0a6.5 6.5 0 1 0-13 0zM34.2 73a6.5 6.5 0 1 0 13 0a6.5 6.5 0 1 0-13 0z\
         M52.8 73a6.5 6.5 0 1 0 13 0a6.5 6.5 0 1 0-13 0zM71.5 73a6.5 6.5 0 1 0 13 0a6.5 6.5 0 1 0-13 0z",
    ),
    (Line, "M49 35.5H56"),
];

const BOMBER: Figure = &[
    (Shade, "M26 42V28Q30.5 19 35 28V42zM65 42V28Q69.5 19 74 28V42z"),
    (Line, "M22 22.5H39M61 22.5H78"),
    (Body, "M50 31L92 41Q99 48 92 53L50 57L8 53Q1 48 8 41z"),
    (Body, "M50 75L69 82Q72 87 68 90H32Q28 87 31 82z"),
    (Body, "M50 6C57 8 58 22 58 34C58 56 55 76 52 93H48C45 76 42 56 42 34C42 22 43 8 50 6z"),
    (
        Bright,
        "M46 29V23Q50 16 54 23V29zM13 46.5a3.5 3.5 0 1 0 7 0a3.5 3.5 0 1 0-7 0zM80 46.5a3.5 3.5 0 1 0 7 0a3.5 3.5 0 1 0-7 0z",
    ),
];

const HEADQUARTERS: Figure = &[
    (Body, "M35 9C50 2 62 16 88 9L80 25L88 41C62 48 50 34 35 41z"),
    (Bright, "M57 14.5L59.8 22L67.5 22.3L61.4 27.2L63.5 34.7L57 30.4L50.5 34.7L52.6 27.2L46.5 22.3L54.2 22z"),
    (Shade, "M31 5H36V56H31z"),
    (Body, "M16 90V68H84V90z"),
    (Shade, "M8 70L25 52H75L92 70z"),
    (Bright, "M42 90V82A8 7 0 0 1 58 82V90z"),
    (Line, "M24 78H33M67 78H76"),
];

/// Where a token's marks go, clockwise from forward.
const RIM: [Point; 8] = [
    (50.0, 18.0),
    (72.6, 27.4),
    (82.0, 50.0),
    (72.6, 72.6),
    (50.0, 82.0),
    (27.4, 72.6),
    (18.0, 50.0),
    (27.4, 27.4),
];

fn colour(paint: Paint, side: Side) -> &'static str {
    match (paint, side) {
        (Body, Side::First) => "#d23c2e",
        (Shade, Side::First) => "#96231c",
        (Bright, Side::First) => "#f7b49a",
        (Body, Side::Second) => "#fdfbf4",
        (Shade, Side::Second) => "#c3c6c4",
        (Bright, Side::Second) => "#e6e6df",
        (Line, _) => "none",
    }
}

fn figure_of(face: &PieceSpec) -> Option<Figure> {
    Some(match face.name.as_str() {
        _ if face.promoted_from.is_some() => return None,
        "soldier" => SOLDIER,
        "machine-gun" => MACHINE_GUN,
        "cavalry" => CAVALRY,
        "gun" => GUN,
        "tank" => TANK,
        "bomber" => BOMBER,
        "headquarters" => HEADQUARTERS,
        _ => return None,
    })
}

/// The figure of that name, or a round token for a piece of some house rule.
pub(super) fn figure(face: &PieceSpec, side: Side, facing: Facing) -> String {
    let Some(parts) = figure_of(face) else { return token(face, side, facing) };
    parts.iter().map(|&(paint, path)| outlined(path, colour(paint, side), INK, 2.4)).collect()
}

/// The same in black for Red and in white for White.
pub(super) fn silhouette(face: &PieceSpec, side: Side) -> String {
    let (body, detail) = if side == Side::First { (BLACK, WHITE) } else { (WHITE, BLACK) };
    let Some(parts) = figure_of(face) else {
        let letters = lettering(&face.letters, (50.0, 50.0), 32.0, detail);
        return outlined(&circle((50.0, 50.0), 42.0), body, BLACK, 4.0) + &letters;
    };
    let contour = parts.iter().map(|&(_, path)| stroked(path, BLACK, 6.0));
    let fill = |paint| if matches!(paint, Line) { "none" } else { body };
    contour.chain(parts.iter().map(|&(paint, path)| outlined(path, fill(paint), detail, 1.8))).collect()
}

fn token(face: &PieceSpec, side: Side, facing: Facing) -> String {
    let ink = [colour(Body, Side::Second), INK][side.index()];
    let disc = outlined(&circle((50.0, 50.0), 42.0), colour(Body, side), INK, 2.4);
    let ring = stroked(&circle((50.0, 50.0), 24.0), colour(Shade, side), 1.6);
    let height = if face.letters.len() > 1 { 20.0 } else { 27.0 };
    let letters = lettering(&face.letters, (50.0, 50.0), height, ink);
    disc + &ring + &facing.turn(&rim::marks(&face.patterns, &RIM, ink)) + &letters
}
