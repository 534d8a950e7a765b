//! JSON as a flat list of values.
//!
//! JKF nests three levels deeper with each variation, and `serde_json` recurses, so it must refuse
//! a record some forty variations deep. This reader has no such limit, and knows each value's line.

use std::borrow::Cow;

use crate::ReadError;

/// One value or key. Those inside it follow it.
struct Item {
    start: u32,
    /// For a scalar, where its text ends; for an array or object, the place of the item after it.
    end: u32,
    line: u32,
}

pub(super) struct Json<'a> {
    text: &'a str,
    items: Vec<Item>,
}

/// What the grammar allows next.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Next {
    Value,
    Key,
    Colon,
    Comma,
}

impl<'a> Json<'a> {
    /// Reads the value at the start of `text`, which begins on `line`, and tells its length in bytes.
    pub(super) fn parse(text: &'a str, mut line: u32) -> Result<(Json<'a>, usize), ReadError> {
        let bytes = text.as_bytes();
        let (mut items, mut open) = (Vec::<Item>::new(), Vec::<usize>::new());
        let (mut at, mut next) = (0, Next::Value);
        while next != Next::Comma || !open.is_empty() {
            let invalid = |problem| ReadError::at(line as usize, format!("the JSON is broken: {problem}"));
            let byte = *bytes.get(at).ok_or_else(|| invalid("it ends too soon"))?;
            let in_object = open.last().is_some_and(|&item| bytes[items[item].start as usize] == b'{');
            let mut end = at + 1;
            match (byte, next) {
                (b'\r', _) if bytes.get(end) == Some(&b'\n') => {}
                (b'\n' | b'\r', _) => line += 1,
                (b' ' | b'\t', _) => {}
                (b':', Next::Colon) => next = Next::Value,
                (b',', Next::Comma) => next = if in_object { Next::Key } else { Next::Value },
                (b'{' | b'[', Next::Value) => {
                    open.push(items.len());
                    items.push(Item { start: at as u32, end: 0, line });
                    next = if byte == b'{' { Next::Key } else { Next::Value };
                }
                (b'}', Next::Key | Next::Comma) | (b']', Next::Value | Next::Comma)
                    if in_object == (byte == b'}') =>
                {
                    let item = open.pop().ok_or_else(|| invalid("a bracket closes nothing"))?;
                    (items[item].end, next) = (items.len() as u32, Next::Comma);
                }
                (b'"', Next::Key | Next::Value) | (b'-' | b'0'..=b'9' | b't' | b'f' | b'n', Next::Value) => {
                    end = at + scalar_length(&bytes[at..]).ok_or_else(|| invalid("a value is malformed"))?;
                    items.push(Item { start: at as u32, end: end as u32, line });
                    next = if next == Next::Key { Next::Colon } else { Next::Comma };
                }
                _ => {
                    return Err(invalid(&format!(
                        "`{}` is not expected here",
                        gunbai_core::excerpt(text[at..].lines().next().unwrap_or(""))
                    )));
                }
            }
            at = end;
        }
        Ok((Json { text, items }, at))
    }

    pub(super) fn root(&self) -> Value<'_> {
        Value { json: self, place: 0 }
    }
}

fn scalar_length(bytes: &[u8]) -> Option<usize> {
    if bytes[0] != b'"' {
        let length =
            bytes.iter().take_while(|byte| byte.is_ascii_alphanumeric() || b"+-.".contains(byte)).count();
        let is_word = matches!(&bytes[..length], b"true" | b"false" | b"null");
        return (is_word || !bytes[0].is_ascii_alphabetic()).then_some(length);
    }
    let mut at = 1;
    loop {
        at += memchr::memchr2(b'"', b'\\', bytes.get(at..)?)?;
        if bytes[at] == b'"' {
            return Some(at + 1);
        }
        at += 2;
    }
}

#[derive(Clone, Copy)]
pub(super) struct Value<'a> {
    json: &'a Json<'a>,
    place: usize,
}

impl<'a> Value<'a> {
    pub(super) fn line(self) -> usize {
        self.item().line as usize
    }

    /// The text of a scalar, or the opening bracket of anything else.
    pub(super) fn raw(self) -> &'a str {
        let Item { start, end, .. } = *self.item();
        &self.json.text[start as usize..if self.is_container() { start + 1 } else { end } as usize]
    }

    /// The elements of an array; of an object, its keys and values in turn.
    pub(super) fn elements(self) -> impl Iterator<Item = Value<'a>> {
        let (mut place, end) = (self.place + 1, self.after());
        std::iter::from_fn(move || {
            let element = (place < end).then_some(Value { place, ..self })?;
            place = element.after();
            Some(element)
        })
    }

    pub(super) fn members(self) -> impl Iterator<Item = (Value<'a>, Value<'a>)> {
        let mut elements = self.elements().take_while(move |_| self.raw() == "{");
        std::iter::from_fn(move || Some((elements.next()?, elements.next()?)))
    }

    /// The member called `key`, unless it is null.
    pub(super) fn get(self, key: &str) -> Option<Value<'a>> {
        let (_, value) = self.members().find(|(name, _)| name.raw().trim_matches('"') == key)?;
        (value.raw() != "null").then_some(value)
    }

    /// A string's text, or a number's.
    pub(super) fn text(self) -> Result<Cow<'a, str>, ReadError> {
        let raw = self.raw();
        if self.is_container() {
            Err(ReadError::at(self.line(), "expected a string"))
        } else if raw.contains('\\') {
            let text = serde_json::from_str(raw)
                .map_err(|_| ReadError::at(self.line(), "a string has a malformed escape"))?;
            Ok(Cow::Owned(text))
        } else {
            Ok(raw.trim_matches('"').into())
        }
    }

    pub(super) fn number(self) -> Option<u32> {
        self.raw().parse().ok()
    }

    pub(super) fn flag(self) -> Option<bool> {
        self.raw().parse().ok()
    }

    fn item(self) -> &'a Item {
        &self.json.items[self.place]
    }

    fn is_container(self) -> bool {
        matches!(self.json.text.as_bytes()[self.item().start as usize], b'{' | b'[')
    }

    fn after(self) -> usize {
        if self.is_container() { self.item().end as usize } else { self.place + 1 }
    }
}
