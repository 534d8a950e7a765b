//! Small tools for lines, digits and times.

use std::borrow::Cow;
use std::time::Duration;

/// Appends formatted text to a `String`, which cannot fail.
macro_rules! put {
    ($text:expr, $($argument:tt)*) => {{
        use std::fmt::Write as _;
        let _ = write!($text, $($argument)*);
    }};
}
pub(crate) use put;

/// The lines of `text`, which may end in LF, CR LF or CR. A final line ending gives an empty line.
pub(crate) fn split_lines(text: &str) -> impl Iterator<Item = &str> {
    let mut rest = Some(text);
    std::iter::from_fn(move || {
        let text = rest?;
        let Some(end) = memchr::memchr2(b'\n', b'\r', text.as_bytes()) else {
            return rest.take();
        };
        rest = Some(&text[end + if text.as_bytes()[end..].starts_with(b"\r\n") { 2 } else { 1 }..]);
        Some(&text[..end])
    })
}

/// The lines of a file that are not blank, trimmed, each with its number.
pub(crate) fn numbered_lines(text: &str) -> impl Iterator<Item = (usize, &str)> {
    (1..).zip(split_lines(text).map(trim)).filter(|(_, line)| !line.is_empty())
}

/// Whether `letter` is white space, or one of the invisible marks that pasting leaves behind.
fn is_blank(letter: char) -> bool {
    letter.is_whitespace() || matches!(letter, '\u{feff}' | '\u{200b}' | '\u{1a}' | '\0')
}

#[inline]
pub(crate) fn trim(text: &str) -> &str {
    let text = trim_start(text).trim_ascii_end();
    if text.as_bytes().last().is_some_and(u8::is_ascii_graphic) {
        text
    } else {
        text.trim_end_matches(is_blank)
    }
}

#[inline]
pub(crate) fn trim_start(text: &str) -> &str {
    let text = text.trim_ascii_start();
    if text.as_bytes().first().is_some_and(u8::is_ascii_graphic) {
        text
    } else {
        text.trim_start_matches(is_blank)
    }
}

/// Whether some program would end a line at `letter`, or stumble over it.
pub(crate) fn is_control(letter: char) -> bool {
    (letter.is_control() && letter != '\t') || matches!(letter, '\u{2028}' | '\u{2029}')
}

/// `text` with spaces for line breaks and other control characters.
pub(crate) fn one_line(text: &str) -> Cow<'_, str> {
    if text.contains(is_control) { text.replace(is_control, " ").into() } else { text.into() }
}

/// The first character of `text`, and the rest.
#[inline]
pub(crate) fn take_char(text: &str) -> Option<(char, &str)> {
    let mut letters = text.chars();
    Some((letters.next()?, letters.as_str()))
}

/// The value of a half- or full-width digit.
#[inline]
pub(crate) fn digit(letter: char) -> Option<u8> {
    match letter {
        '0'..='9' => Some(letter as u8 - b'0'),
        '０'..='９' => Some((letter as u32 - '０' as u32) as u8),
        _ => None,
    }
}

/// The number at the start of `text`, in digits of one width, and the rest. A huge one saturates.
#[inline]
pub(crate) fn take_number(text: &str) -> Option<(u32, &str)> {
    let ascii = text.bytes().take_while(u8::is_ascii_digit).count();
    let append = |number: u32, digit: u8| number.saturating_mul(10).saturating_add(digit.into());
    if ascii > 0 {
        return Some((
            text.as_bytes()[..ascii].iter().map(|byte| byte - b'0').fold(0, append),
            &text[ascii..],
        ));
    }
    let rest = text.trim_start_matches(|letter| ('０'..='９').contains(&letter));
    let digits = &text[..text.len() - rest.len()];
    (!digits.is_empty()).then(|| (digits.chars().filter_map(digit).fold(0, append), rest))
}

/// Seconds with an optional fraction, as in `12` or `0.25`.
#[inline]
pub(crate) fn parse_seconds(text: &str) -> Option<Duration> {
    let (seconds, rest) = take_number(text)?;
    let mut milliseconds = u64::from(seconds) * 1000;
    if !rest.is_empty() {
        let fraction =
            rest.strip_prefix('.').filter(|digits| digits.bytes().all(|byte| byte.is_ascii_digit()))?;
        milliseconds +=
            fraction.bytes().zip([100, 10, 1]).map(|(byte, unit)| u64::from(byte - b'0') * unit).sum::<u64>();
    }
    Some(Duration::from_millis(milliseconds))
}

/// The part of `time` below a second, as `.25`; empty if there is none.
pub(crate) fn fraction_text(time: Duration) -> String {
    format!(".{:03}", time.subsec_millis()).trim_end_matches('0').trim_end_matches('.').to_owned()
}

/// Hours, minutes and seconds.
pub(crate) fn clock_parts(seconds: u64) -> [u64; 3] {
    [seconds / 3600, seconds / 60 % 60, seconds % 60]
}
