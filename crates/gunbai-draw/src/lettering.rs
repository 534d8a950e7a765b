//! A small alphabet of pen strokes, so that coordinates and letters need no font.

use crate::svg::{Point, group, stroked};

const HEIGHT: f32 = 14.0;
const ADVANCE: f32 = 12.0;

/// Each glyph is about 8 wide, from x = 1, and stands from y = 0 to the baseline at 14.
fn glyph(letter: char) -> &'static str {
    match letter {
        '0' => "M5 0C-.3 0-.3 14 5 14S10.3 0 5 0",
        '1' => "M2.5 2.5L6 0V14",
        '2' => "M1.2 3C2-1.2 9-1 8.7 3.7C8.5 7 3 10 1 14H9",
        '3' => "M1.4 2C3.5-1.5 9-.2 8.4 3.6Q8 6.4 4.4 6.6C10.5 6.6 10 14 4.8 14Q2 14 1 11.8",
        '4' => "M7.3 14V0L.5 10H9.5",
        '5' => "M8.3 0H2.2L1.6 6.2C11 2 11 14.5 4.5 14Q2 13.9 1 12",
        '6' => "M8 .8C3-1.7 1 3 1 8.5C1 16 9 15.4 9 9.7C9 4.5 2 4.2 1 9",
        '7' => "M1 0H9L3.8 14",
        '8' => "M5 6.5C.3 6.2 .5 0 5 0S9.7 6.2 5 6.5C-.5 6.8-.3 14 5 14S10.5 6.8 5 6.5",
        '9' => "M2 13.2C7 15.7 9 11 9 5.5C9-2 1-1.4 1 4.3C1 9.5 8 9.8 9 5",
        'a' => "M9 4.5V14M9 9.2A4 4.8 0 1 0 9 9.3",
        'b' => "M1 0V14M9 9.2A4 4.8 0 1 0 9 9.3",
        'c' => "M8.5 6A4.3 4.8 0 1 0 8.5 12.5",
        'd' => "M9 0V14M9 9.2A4 4.8 0 1 0 9 9.3",
        'e' => "M1 9H9A4 4.8 0 1 0 8 12.5",
        'f' => "M8 .2Q4.3-.8 4.3 3V14M1.7 5H7.7",
        'g' => "M9 4.5V13.5C9 18.5 3.5 18.3 1.7 16.5M9 9A4 4.5 0 1 0 9 9.1",
        'h' => "M1.3 0V14M1.3 8C2.5 3.3 8.7 3.3 8.7 8V14",
        'i' => "M5 5V14M5 .6V1",
        'j' => "M6 5V15Q6 18 2.5 17.5M6 .6V1",
        'k' => "M1.7 0V14M8 4.7L1.7 10.3M4.2 8.3L8.7 14",
        'l' => "M4.5 0V11.5Q4.5 14 7 14",
        'm' => "M0 4.5V14M0 7C1 3.7 5 3.7 5 7V14M5 7C6 3.7 10 3.7 10 7V14",
        'n' => "M1.3 4.5V14M1.3 8C2.5 3.3 8.7 3.3 8.7 8V14",
        'o' => "M9 9.2A4 4.8 0 1 0 9 9.3",
        'p' => "M1 4.5V18M9 9.2A4 4.8 0 1 0 9 9.3",
        '+' => "M1 7H9M5 3V11",
        _ => capital(letter),
    }
}

fn capital(letter: char) -> &'static str {
    match letter {
        'A' => "M0 14L5 0L10 14M1.7 9.7H8.3",
        'B' => "M1 6.6H5C9.7 6.6 9.7 0 5 0H1V14H5.3C10.7 14 10.7 6.6 5 6.6",
        'C' => "M9.7 2A5.7 7 0 1 0 9.7 12",
        'D' => "M.7 0V14H3.5C12 14 12 0 3.5 0Z",
        'E' => "M9 0H1V14H9M1 6.8H8",
        'F' => "M9 0H1.5V14M1.5 6.8H8",
        'G' => "M9.5 1.8A5.7 7 0 1 0 10 11.8V7.5H6",
        'H' => "M.7 0V14M9.3 0V14M.7 6.8H9.3",
        'I' => "M5 0V14M2 0H8M2 14H8",
        'J' => "M8 0V10C8 15.3 1.3 15.3 1 10.5",
        'K' => "M1 0V14M9 0L1 8.7M3.8 6L9.5 14",
        'L' => "M1.5 0V14H9",
        'M' => "M-.5 14V0L5 10L10.5 0V14",
        'N' => "M.7 14V0L9.3 14V0",
        'O' => "M10.5 6.9A5.5 7 0 1 0 10.5 7.1",
        'P' => "M1.3 14V0H5C10.7 0 10.7 8 5 8H1.3",
        'Q' => "M10.5 6.9A5.5 7 0 1 0 10.5 7.1M6 10L10.5 15",
        'R' => "M1.3 14V0H5C10.5 0 10.5 7.6 5 7.6H1.3M5 7.6L9.3 14",
        'S' => "M8.8 1.7C6-1.3 1 0 1.2 3.6C1.5 7.7 9 6 9 10.4C9 14.7 3 15 .8 12",
        'T' => "M0 0H10M5 0V14",
        'U' => "M.7 0V9.5C.7 15.5 9.3 15.5 9.3 9.5V0",
        'V' => "M0 0L5 14L10 0",
        'W' => "M-1.5 0L1.7 14L5 3L8.3 14L11.5 0",
        'X' => "M.5 0L9.5 14M9.5 0L.5 14",
        'Y' => "M0 0L5 7.5L10 0M5 7.5V14",
        'Z' => "M1 0H9L1 14H9",
        _ => "M1 0H9V14H1Z",
    }
}

/// `text` centred on a point, with capitals of `height`.
pub(crate) fn lettering(text: &str, (x, y): Point, height: f32, colour: &str) -> String {
    let scale = height / HEIGHT;
    let width = text.chars().count() as f32 * ADVANCE - 2.0;
    let glyphs: String = (0u8..=u8::MAX)
        .zip(text.chars())
        .map(|(place, letter)| {
            group(&format!("translate({})", f32::from(place) * ADVANCE), &stroked(glyph(letter), colour, 2.2))
        })
        .collect();
    group(
        &format!("translate({:.1} {:.1}) scale({scale:.2})", x - width * scale / 2.0, y - height / 2.0),
        &glyphs,
    )
}
