//! Lines from a peer that may send anything.

use std::io::{self, BufRead, Read};

/// The most bytes in a line: room for a game of 100,000 plies.
const LONGEST: u64 = 1 << 20;

/// One line of input.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct InputLine {
    /// The text without its line ending. Bytes that are not UTF-8 become U+FFFD.
    pub text: String,
    /// Whether the line was too long, so that `text` is only its start.
    pub cut: bool,
    /// Whether a line feed ended it, rather than the end of input.
    pub terminated: bool,
}

/// The next line, or `None` at the end of input.
pub(crate) fn read_line(input: &mut impl BufRead) -> io::Result<Option<InputLine>> {
    let mut bytes = Vec::new();
    let length = input.by_ref().take(LONGEST).read_until(b'\n', &mut bytes)?;
    if length == 0 {
        return Ok(None);
    }
    let terminated = bytes.ends_with(b"\n");
    let cut = !terminated && length as u64 == LONGEST;
    if cut {
        input.skip_until(b'\n')?;
    }
    let text = String::from_utf8_lossy(&bytes);
    let text = text.trim_start_matches('\u{feff}').trim_end_matches(['\r', '\n']).to_owned();
    Ok(Some(InputLine { text, cut, terminated: terminated || cut }))
}

/// The first word of `text`, and what follows it without the spaces round it.
pub(crate) fn first_word(text: &str) -> (&str, &str) {
    let text = text.trim();
    text.split_once(char::is_whitespace).map_or((text, ""), |(word, rest)| (word, rest.trim_start()))
}

/// `text` with a space for each control character, so that it stays one line and cannot steer a terminal.
pub(crate) fn printable(text: &str) -> String {
    text.replace(char::is_control, " ")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn odd_bytes_and_an_endless_line_do_not_hide_the_next_line() {
        let bytes = [b"\xEF\xBB\xBFusi\r\n\xFF\n", &vec![b'x'; 3 << 20][..], b"\nquit"].concat();
        let mut input = &bytes[..];
        let lines: Vec<InputLine> = std::iter::from_fn(|| read_line(&mut input).unwrap()).collect();
        let starts: Vec<String> = lines.iter().map(|line| line.text.chars().take(4).collect()).collect();
        assert_eq!(starts, ["usi", "\u{fffd}", "xxxx", "quit"]);
        assert_eq!(lines.iter().map(|line| line.cut).collect::<Vec<_>>(), [false, false, true, false]);
        assert!(!lines[3].terminated);
    }
}
