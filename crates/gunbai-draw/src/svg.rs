//! Writing SVG.

/// The side of one square, in the units of every picture.
pub(crate) const SQUARE: f32 = 100.0;

/// The colour of characters and outlines.
pub(crate) const INK: &str = "#241a10";

/// The two colours of a book's diagram.
pub(crate) const BLACK: &str = "#000";
pub(crate) const WHITE: &str = "#fff";

/// Japanese typefaces of Linux, macOS and Windows, brush-like ones first.
pub(crate) const JAPANESE_FAMILIES: [&str; 12] = [
    "Noto Serif CJK JP",
    "Noto Serif JP",
    "Source Han Serif JP",
    "Hiragino Mincho ProN",
    "Yu Mincho",
    "IPAexMincho",
    "IPAMincho",
    "MS Mincho",
    "Noto Sans CJK JP",
    "Hiragino Sans",
    "Yu Gothic",
    "IPAGothic",
];

/// A point, in picture units.
pub(crate) type Point = (f32, f32);

/// A whole picture of `size` units, shown at `scale` pixels to the unit.
pub(crate) fn document((width, height): Point, scale: f32, body: &str) -> String {
    format!(
        r#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {width} {height}" width="{:.0}" height="{:.0}" stroke-linecap="round" stroke-linejoin="round" xml:lang="ja">{body}</svg>"#,
        width * scale,
        height * scale,
    )
}

/// `body` under a `transform`.
pub(crate) fn group(transform: &str, body: &str) -> String {
    format!(r#"<g transform="{transform}">{body}</g>"#)
}

/// `body`, which is drawn in one square, scaled and with its middle on a point.
pub(crate) fn placed((x, y): Point, scale: f32, body: &str) -> String {
    let half = SQUARE / 2.0 * scale;
    group(&format!("translate({:.1} {:.1}) scale({scale:.3})", x - half, y - half), body)
}

pub(crate) fn filled(path: &str, colour: &str) -> String {
    format!(r#"<path d="{path}" fill="{colour}" fill-rule="evenodd"/>"#)
}

pub(crate) fn stroked(path: &str, colour: &str, width: f32) -> String {
    outlined(path, "none", colour, width)
}

pub(crate) fn outlined(path: &str, fill: &str, colour: &str, width: f32) -> String {
    format!(r#"<path d="{path}" fill="{fill}" stroke="{colour}" stroke-width="{width:.1}"/>"#)
}

/// The path of a circle.
pub(crate) fn circle((x, y): Point, radius: f32) -> String {
    let (left, across) = (x - radius, 2.0 * radius);
    format!(
        "M{left:.1} {y:.1}a{radius:.1} {radius:.1} 0 1 0 {across:.1} 0a{radius:.1} {radius:.1} 0 1 0 -{across:.1} 0z"
    )
}

/// The path of a square about its middle.
pub(crate) fn square((x, y): Point) -> String {
    format!("M{} {}h{SQUARE}v{SQUARE}h-{SQUARE}z", x - SQUARE / 2.0, y - SQUARE / 2.0)
}

/// Bold characters in the system's Japanese font, centred on a point.
pub(crate) fn kanji(text: &str, (x, y): Point, size: f32, colour: &str) -> String {
    format!(
        r#"<text x="{x}" y="{:.1}" font-size="{size:.1}" font-weight="700" text-anchor="middle" fill="{colour}" font-family="{},serif">{}</text>"#,
        y + 0.38 * size,
        JAPANESE_FAMILIES.join(","),
        escaped(text),
    )
}

/// `text` as XML character data. What XML cannot hold becomes a space.
pub(crate) fn escaped(text: &str) -> String {
    let mut escaped = String::with_capacity(text.len());
    for letter in text.chars() {
        match letter {
            '&' => escaped += "&amp;",
            '<' => escaped += "&lt;",
            '>' => escaped += "&gt;",
            '"' => escaped += "&quot;",
            '\u{fffe}' | '\u{ffff}' => escaped.push(' '),
            _ => escaped.push(if letter.is_control() { ' ' } else { letter }),
        }
    }
    escaped
}
