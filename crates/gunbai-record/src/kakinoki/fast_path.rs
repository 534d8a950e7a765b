//! A short cut for the line that makes up nearly all of a KIF: `12 ７六歩(77)   ( 0:16/00:00:16)`.
//!
//! It works on bytes, and leaves any line that differs to the general reader.

use std::time::Duration;

use gunbai_core::Square;

use super::moves::{Entry, Token};
use crate::notation::description::{Description, Target};
use crate::notation::japanese::square_at;
use crate::notation::names::Names;

/// The move of `line`, if the whole of it has the usual form.
#[inline]
pub(super) fn token<'a>(names: &Names, line: &'a str) -> Option<Token<'a>> {
    let (number, rest) = number(line.as_bytes())?;
    let start = &line[line.len() - skip_spaces(rest.strip_prefix(b" ")?).len()..];
    let (to, rest) = match start.strip_prefix("同　") {
        Some(rest) => (Target::Same, rest),
        None => (Target::At(target(names, start.as_bytes())?), &start["７六".len()..]),
    };
    let (kinds, rest) = names.take(rest)?;
    let mut description = Description::new(kinds, to);
    let rest = if let Some(rest) = rest.strip_prefix("打") {
        description.drops = Some(true);
        rest.as_bytes()
    } else {
        let rest = rest.strip_prefix("成").inspect(|_| description.promotes = Some(true)).unwrap_or(rest);
        let [b'(', file @ b'1'..=b'9', rank @ b'1'..=b'9', b')', rest @ ..] = rest.as_bytes() else {
            return None;
        };
        description.from = Some(square_at(names.spec, file - b'0', rank - b'0')?);
        rest
    };
    let time = match skip_spaces(rest.strip_suffix(b"+").unwrap_or(rest)) {
        [] => None,
        text => Some(time(text)?),
    };
    let text = &start[..start.len() - rest.len()];
    Some(Token { number: Some(number), entry: Entry::Move(description), text, time })
}

/// A full-width digit and a kanji numeral, in UTF-8.
#[inline]
fn target(names: &Names, text: &[u8]) -> Option<Square> {
    const RANKS: &[[u8; 3]] = "一二三四五六七八九".as_bytes().as_chunks().0;
    let &[0xef, 0xbc, file @ 0x91..=0x99, first, second, third, ..] = text else { return None };
    let rank = RANKS.iter().position(|&rank| rank == [first, second, third])?;
    square_at(names.spec, file - 0x90, rank as u8 + 1)
}

#[inline]
fn time(text: &[u8]) -> Option<Duration> {
    let (minutes, rest) = number(skip_spaces(text.strip_prefix(b"(")?))?;
    let (seconds, rest) = number(rest.strip_prefix(b":")?)?;
    let total = skip_spaces(rest).strip_prefix(b"/")?.strip_suffix(b")")?;
    let is_total = total.iter().all(|byte| matches!(byte, b'0'..=b':' | b' '));
    is_total.then(|| Duration::from_secs(u64::from(minutes) * 60 + u64::from(seconds)))
}

#[inline]
fn number(mut text: &[u8]) -> Option<(u32, &[u8])> {
    let mut number = None;
    while let [digit @ b'0'..=b'9', rest @ ..] = text {
        number = Some(number.unwrap_or(0u32).checked_mul(10)?.checked_add((digit - b'0').into())?);
        text = rest;
    }
    Some((number?, text))
}

#[inline]
fn skip_spaces(mut text: &[u8]) -> &[u8] {
    while let [b' ', rest @ ..] = text {
        text = rest;
    }
    text
}
