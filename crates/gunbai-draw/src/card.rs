//! A reference card of one piece's moves.

use std::collections::BTreeSet;

use gunbai_core::{Action, Kind, Pattern, Piece, Side, Spec};

use crate::marks::{Mark, arrowhead, bearing, stride};
use crate::piece::{PieceSet, piece_art};
use crate::svg::{Point, SQUARE, document, filled, placed, square, stroked};

/// The most squares shown on each side of the piece. A longer line ends in an arrow.
const WIDEST: i32 = 7;

/// A square picture, without words, of how `kind` moves for the first player.
///
/// A green dot is a move or capture, a green ring a move alone, a red cross a capture alone, an orange
/// sight a shot, a blue diamond a leap, a purple target a double move, and an arrow any distance. On a
/// chequered board the piece stands on a light square.
#[must_use]
pub fn card_svg(spec: &Spec, kind: Kind, set: PieceSet) -> String {
    card(spec, kind, set, true)
}

/// The card of `kind` on a dark square, if it moves otherwise there.
#[must_use]
pub fn dark_card_svg(spec: &Spec, kind: Kind, set: PieceSet) -> Option<String> {
    spec.piece(kind).minds_colour().then(|| card(spec, kind, set, false))
}

fn card(spec: &Spec, kind: Kind, set: PieceSet, on_light: bool) -> String {
    let patterns = spec.piece(kind).patterns.iter().filter(|pattern| stride(pattern) > 0);
    let radius = patterns.clone().map(room_for).max().unwrap_or(0).clamp(2, WIDEST);
    let centre = |(right, forward): (i32, i32)| -> Point {
        (((radius + right) as f32 + 0.5) * SQUARE, ((radius - forward) as f32 + 0.5) * SQUARE)
    };
    let mut body = grid(radius, spec.checkered, on_light, centre);
    let mut signs = BTreeSet::new();
    for pattern in patterns.filter(|pattern| pattern.from_light != Some(!on_light)) {
        let mark = Mark::of(pattern);
        let after = |steps: i32| (steps * i32::from(pattern.right), steps * i32::from(pattern.forward));
        let shown = i32::from(pattern.range).min(radius / i32::from(stride(pattern)));
        if shown < i32::from(pattern.range) && shown > 0 {
            let (start, end) = (centre((0, 0)), centre(after(shown)));
            body += &stroked(&format!("M{} {}L{} {}", start.0, start.1, end.0, end.1), mark.colour(), 11.0);
            body += &arrowhead(end, bearing(pattern), 20.0, mark.colour());
            if mark != Mark::Step {
                signs.extend((1..shown).map(|steps| (after(steps), mark)));
            }
        } else {
            signs.extend((1..=shown).map(|steps| (after(steps), mark)));
        }
    }
    for &(offset, mark) in &signs {
        // A step or a double move says all that a lesser sign on its square would.
        let has = |other| mark < other && signs.contains(&(offset, other));
        if !(has(Mark::DoubleMove) || mark != Mark::Shoot && has(Mark::Step)) {
            body += &mark.draw(centre(offset), 21.0, mark.colour());
        }
    }
    body += &placed(centre((0, 0)), 1.1, &piece_art(spec, Piece { side: Side::First, kind }, set, false));
    let side = (2 * radius + 1) as f32 * SQUARE;
    document((side, side), 220.0 / side, &body)
}

/// The squares on each side of the piece that `pattern` needs.
fn room_for(pattern: &Pattern) -> i32 {
    let endless = pattern.range >= Pattern::UNLIMITED && pattern.action != Action::DoubleMove;
    i32::from(stride(pattern)) * if endless { 2 } else { i32::from(pattern.range) }
}

fn grid(radius: i32, checkered: bool, on_light: bool, centre: impl Fn((i32, i32)) -> Point) -> String {
    let offsets =
        (-radius..=radius).flat_map(|right| (-radius..=radius).map(move |forward| (right, forward)));
    let all: String = offsets.clone().map(|offset| square(centre(offset))).collect();
    let dark: String = offsets
        .filter(|(right, forward)| checkered && ((right + forward) % 2 != 0) == on_light)
        .map(|offset| square(centre(offset)))
        .collect();
    let side = (2 * radius + 1) as f32 * SQUARE;
    let squares = if checkered { filled(&dark, "#e4d8ba") } else { stroked(&all, "#cdbb94", 3.0) };
    filled(&format!("M0 0H{side}V{side}H0z"), "#fbf4e0") + &squares
}
