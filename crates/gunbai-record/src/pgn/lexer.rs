//! The tokens of the PGN-style text, and its escapes.

use std::time::Duration;

use crate::ReadError;
use crate::text::{is_control, put, split_lines, take_char, take_number, trim_start};

pub(super) enum Token<'a> {
    /// `is_quoted` tells that the name stood in quotes, and so is a header's whatever it is.
    Tag {
        name: String,
        is_quoted: bool,
        value: String,
    },
    /// What stands between braces, with its escapes.
    Comment(&'a str),
    /// What follows a semicolon.
    LineComment(&'a str),
    /// PSN's `(00:03 / 00:00:03)`: the time of the move.
    Time(Duration),
    /// What stands between the dashes of PSN's `--Black Won--`.
    Verdict(&'a str),
    Open,
    Close,
    /// What stands between `<` and `>`.
    Ending(&'a str),
    Word(&'a str),
}

pub(super) struct Lexer<'a> {
    rest: &'a str,
    line: usize,
}

impl<'a> Lexer<'a> {
    pub(super) fn new(text: &'a str) -> Lexer<'a> {
        Lexer { rest: text, line: 1 }
    }

    /// The next token and its line.
    pub(super) fn next(&mut self) -> Result<Option<(usize, Token<'a>)>, ReadError> {
        self.advance(trim_start(self.rest));
        let line = self.line;
        let Some((first, after)) = take_char(self.rest) else { return Ok(None) };
        let unclosed = |what: &str| ReadError::at(line, format!("{what} is never closed"));
        if let Some((text, rest)) = take_verdict(self.rest) {
            self.advance(rest);
            return Ok(Some((line, Token::Verdict(text))));
        }
        let (token, rest) = match first {
            '(' => take_time(after).map_or((Token::Open, after), |(time, rest)| (Token::Time(time), rest)),
            ')' => (Token::Close, after),
            '[' => take_tag(self.rest)
                .ok_or_else(|| ReadError::at(line, "a tag has the form [Name \"value\"]"))?,
            '{' => take_until(after, '}')
                .map(|(text, rest)| (Token::Comment(text), rest))
                .ok_or_else(|| unclosed("a comment"))?,
            '<' => take_until(after, '>')
                .map(|(text, rest)| (Token::Ending(text), rest))
                .ok_or_else(|| unclosed("an ending"))?,
            ';' => {
                let (text, rest) = after.split_at(after.find(['\n', '\r']).unwrap_or(after.len()));
                (Token::LineComment(text.trim()), rest)
            }
            _ => {
                let (word, rest) = self.rest.split_at(first.len_utf8() + word_length(after));
                (Token::Word(word), rest)
            }
        };
        self.advance(rest);
        Ok(Some((line, token)))
    }

    /// What is left of the present line.
    pub(super) fn peek_line(&mut self) -> (usize, &'a str) {
        self.advance(trim_start(self.rest));
        (self.line, split_lines(self.rest).next().unwrap_or(""))
    }

    pub(super) fn skip_line(&mut self) {
        let length = self.peek_line().1.len();
        self.advance(&self.rest[length..]);
    }

    fn advance(&mut self, rest: &'a str) {
        self.line += split_lines(&self.rest[..self.rest.len() - rest.len()]).count() - 1;
        self.rest = rest;
    }
}

/// The time before the slash in what follows an opening bracket, and the rest after the closing one.
fn take_time(text: &str) -> Option<(Duration, &str)> {
    let (inside, rest) =
        text.split_at(text.bytes().take(40).position(|byte| !b"0123456789:/. ".contains(&byte))?);
    let (own, rest) = (inside.split('/').next()?.trim(), rest.strip_prefix(')')?);
    let seconds = own.split(':').try_fold(0u64, |seconds, part| {
        seconds.checked_mul(60)?.checked_add(take_number(part.trim())?.0.into())
    })?;
    own.contains(':').then(|| (Duration::from_secs(seconds), rest))
}

/// The words between the pairs of dashes at the start of `text`, and the rest.
fn take_verdict(text: &str) -> Option<(&str, &str)> {
    let text = text.strip_prefix("--")?.trim_start_matches('-');
    let length = text.bytes().take(40).position(|byte| !byte.is_ascii_alphabetic() && byte != b' ')?;
    let (words, rest) = text.split_at(length);
    // A pass is `--` too.
    let is_verdict = rest.starts_with("--") && words.trim().len() > 3;
    is_verdict.then(|| (words.trim(), rest.trim_start_matches('-')))
}

/// Whether `comment` holds a brace that opens and never closes, as when it has run into the next one.
pub(super) fn seems_unclosed(comment: &str) -> bool {
    comment.rfind('{') > comment.rfind('}')
}

fn word_length(text: &str) -> usize {
    // A full-width space is part of 同　歩.
    text.find(|letter: char| (letter.is_whitespace() && letter != '　') || "(){}[;<$".contains(letter))
        .unwrap_or(text.len())
}

/// The tag at the start of `text`, and the rest.
pub(super) fn take_tag(text: &str) -> Option<(Token<'_>, &str)> {
    let text = text.strip_prefix('[')?.trim_start();
    let (name, rest) = match take_string(text) {
        Some(quoted) => quoted,
        None => text
            .split_at_checked(
                text.find(|letter: char| letter.is_whitespace() || matches!(letter, '"' | ']'))?,
            )
            .map(|(name, rest)| (name.to_owned(), rest))?,
    };
    let (value, rest) = take_string(rest.trim_start())?;
    Some((Token::Tag { name, is_quoted: text.starts_with('"'), value }, rest.trim_start().strip_prefix(']')?))
}

/// The string in quotes at the start of `text`, and the rest.
pub(super) fn take_string(text: &str) -> Option<(String, &str)> {
    take_until(text.strip_prefix('"')?, '"').map(|(inside, rest)| (unescape(inside), rest))
}

/// Splits `text` at the first `closer` that no backslash escapes.
pub(super) fn take_until(text: &str, closer: char) -> Option<(&str, &str)> {
    let mut is_escaped = false;
    let end = text.find(|letter| {
        let closes = letter == closer && !is_escaped;
        is_escaped = letter == '\\' && !is_escaped;
        closes
    })?;
    Some((&text[..end], &text[end + closer.len_utf8()..]))
}

/// `text` with its escapes undone, and LF between its lines. An unknown escape stays as it is.
pub(super) fn unescape(text: &str) -> String {
    let text = split_lines(text).collect::<Vec<_>>().join("\n");
    let (mut plain, mut rest) = (String::new(), text.as_str());
    while let Some((before, after)) = rest.split_once('\\') {
        let coded = || Some((char::from_u32(u32::from_str_radix(after.get(1..5)?, 16).ok()?)?, &after[5..]));
        let (letter, after) = match take_char(after) {
            Some((letter @ ('\\' | '"' | '}' | '[' | ']'), after)) => (letter, after),
            Some(('n', after)) => ('\n', after),
            Some(('u', _)) => coded().unwrap_or(('\\', after)),
            _ => ('\\', after),
        };
        plain += before;
        plain.push(letter);
        rest = after;
    }
    plain + rest
}

/// `text` on one line, with a backslash before each of `special`.
pub(super) fn escape(text: &str, special: &[char]) -> String {
    let mut escaped = String::new();
    for letter in text.chars() {
        match letter {
            '\n' => escaped += "\\n",
            _ if is_control(letter) => put!(escaped, "\\u{:04x}", u32::from(letter)),
            _ if letter == '\\' || special.contains(&letter) => escaped.extend(['\\', letter]),
            _ => escaped.push(letter),
        }
    }
    escaped
}
