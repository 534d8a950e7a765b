//! Small marks round a piece's rim that show how it moves.

use std::collections::BTreeMap;

use gunbai_core::Pattern;

use crate::marks::{Mark, arrowhead, bearing, stride};
use crate::svg::Point;

/// One mark for each direction of `patterns`. `rim` places the eight straight directions, clockwise from forward.
pub(super) fn marks(patterns: &[Pattern], rim: &[Point; 8], colour: &str) -> String {
    let mut by_direction: BTreeMap<u16, &Pattern> = BTreeMap::new();
    let weight = |pattern: &Pattern| (pattern.range, Mark::of(pattern));
    for pattern in patterns.iter().filter(|pattern| stride(pattern) > 0) {
        // Leaps between two straight directions share the place midway.
        let eighths = bearing(pattern) / 45.0;
        let straight = (eighths - eighths.round()).abs() < 0.01;
        let sixteenth = if straight { 2 * eighths.round() as u16 } else { 2 * eighths as u16 + 1 };
        let shown = by_direction.entry(sixteenth % 16).or_insert(pattern);
        if weight(pattern) > weight(shown) {
            *shown = pattern;
        }
    }
    let draw = |(sixteenth, pattern): (u16, &Pattern)| {
        let (before, after) = (rim[usize::from(sixteenth / 2)], rim[usize::from(sixteenth.div_ceil(2) % 8)]);
        let point = ((before.0 + after.0) / 2.0, (before.1 + after.1) / 2.0);
        match Mark::of(pattern) {
            mark @ (Mark::Shoot | Mark::DoubleMove) => mark.draw(point, 3.2, colour),
            _ if pattern.range > 1 => arrowhead(point, bearing(pattern), 4.4, colour),
            mark => mark.draw(point, 3.8, colour),
        }
    };
    by_direction.into_iter().map(draw).collect()
}
