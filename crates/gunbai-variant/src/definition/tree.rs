//! A TOML document as a tree that remembers where each value was written.

use std::fmt::Write;
use std::ops::RangeInclusive;
use std::rc::Rc;

use gunbai_core::excerpt;
use toml::de::{DeTable, DeValue};

use crate::DefinitionError;
use crate::error::hint;

type Result<T> = std::result::Result<T, DefinitionError>;

/// A value with its key. An item of a list has the key of the list.
#[derive(Clone, Debug)]
pub(crate) struct Node {
    pub key: String,
    value: Value,
    file: Rc<str>,
    line: Option<usize>,
}

#[derive(Clone, Debug)]
pub(crate) enum Value {
    Text(String),
    Number(i64),
    Flag(bool),
    List(Vec<Node>),
    /// In the order of the file, which becomes the order of the pieces.
    Table(Vec<Node>),
    /// A fraction, a date or a huge number, which no key takes.
    Other,
}

struct Source {
    file: Rc<str>,
    line_ends: Vec<usize>,
}

impl Source {
    fn line(&self, offset: usize) -> usize {
        self.line_ends.partition_point(|&end| end < offset) + 1
    }

    fn table(&self, table: &DeTable) -> Value {
        let mut entries: Vec<_> = table.iter().collect();
        entries.sort_by_key(|(key, _)| key.span().start);
        let nodes =
            entries.iter().map(|(key, value)| self.node(key.get_ref(), key.span().start, value.get_ref()));
        Value::Table(nodes.collect())
    }

    fn node(&self, key: &str, offset: usize, value: &DeValue) -> Node {
        let value = match value {
            DeValue::String(text) => Value::Text(text.to_string()),
            DeValue::Integer(number) => {
                i64::from_str_radix(number.as_str(), number.radix()).map_or(Value::Other, Value::Number)
            }
            DeValue::Boolean(flag) => Value::Flag(*flag),
            DeValue::Array(items) => Value::List(
                items.iter().map(|item| self.node(key, item.span().start, item.get_ref())).collect(),
            ),
            DeValue::Table(table) => self.table(table),
            DeValue::Float(_) | DeValue::Datetime(_) => Value::Other,
        };
        Node { key: excerpt(key), value, file: self.file.clone(), line: Some(self.line(offset)) }
    }
}

impl Node {
    pub fn parse(file: &str, text: &str) -> Result<Node> {
        let line_ends = text.match_indices('\n').map(|(offset, _)| offset).collect();
        let source = Source { file: file.into(), line_ends };
        let table = DeTable::parse(text).map_err(|error| {
            let line = error.span().map(|span| source.line(span.start));
            let written = line.and_then(|line| text.lines().nth(line - 1)).unwrap_or_default();
            let cause = format!("not TOML: {}, in `{}`", error.message(), excerpt(written.trim()));
            DefinitionError { file: file.to_owned(), line, cause }
        })?;
        Ok(Node { key: String::new(), value: source.table(table.get_ref()), file: source.file, line: None })
    }

    pub fn error(&self, cause: impl Into<String>) -> DefinitionError {
        DefinitionError { file: self.file.to_string(), line: self.line, cause: cause.into() }
    }

    fn must_be(&self, expected: &str) -> DefinitionError {
        self.error(format!("`{}` must be {expected}", self.key))
    }

    /// Lays `top` over this: tables merge key by key, and any other value replaces.
    pub fn overlay(&mut self, top: Node) {
        (self.file, self.line) = (top.file, top.line);
        match (&mut self.value, top.value) {
            (Value::Table(entries), Value::Table(changes)) => {
                for change in changes {
                    match entries.iter_mut().find(|entry| entry.key == change.key) {
                        Some(entry) => entry.overlay(change),
                        None => entries.push(change),
                    }
                }
            }
            (value, replacement) => *value = replacement,
        }
    }

    pub fn get(&self, key: &str) -> Option<&Node> {
        self.entries().ok()?.iter().find(|entry| entry.key == key)
    }

    pub fn remove(&mut self, key: &str) -> Option<Node> {
        let Value::Table(entries) = &mut self.value else { return None };
        Some(entries.remove(entries.iter().position(|entry| entry.key == key)?))
    }

    /// Makes `key` the table's first entry, with `value`.
    pub fn set(&mut self, key: &str, value: Value) {
        let line = self.remove(key).and_then(|old| old.line);
        if let Value::Table(entries) = &mut self.value {
            entries.insert(0, Node { key: key.to_owned(), value, file: self.file.clone(), line });
        }
    }

    pub fn require(&self, key: &str) -> Result<&Node> {
        self.get(key).ok_or_else(|| self.error(format!("`{key}` is missing{}", self.within("from"))))
    }

    fn within(&self, preposition: &str) -> String {
        if self.key.is_empty() { String::new() } else { format!(" {preposition} `{}`", self.key) }
    }

    /// Whether this is `false`, which switches an inherited table or value off.
    pub fn is_off(&self) -> bool {
        matches!(self.value, Value::Flag(false))
    }

    /// The value of `key`, unless it is absent or switched off.
    pub fn active(&self, key: &str) -> Option<&Node> {
        self.get(key).filter(|node| !node.is_off())
    }

    /// The table called `key`, if it is there, which may hold only `keys`.
    pub fn section(&self, key: &str, keys: &[&str]) -> Result<Option<&Node>> {
        self.active(key).map(|table| table.with_keys(keys)).transpose()
    }

    pub fn with_keys(&self, keys: &[&str]) -> Result<&Node> {
        match self.entries()?.iter().find(|entry| !keys.contains(&entry.key.as_str())) {
            Some(entry) => {
                let (key, within) = (&entry.key, self.within("in"));
                Err(entry.error(format!("unknown key `{key}`{within}; {}", hint(key, keys))))
            }
            None => Ok(self),
        }
    }

    pub fn entries(&self) -> Result<&[Node]> {
        if let Value::Table(entries) = &self.value { Ok(entries) } else { Err(self.must_be("a table")) }
    }

    /// The items of a list; a single value counts as a list of one.
    pub fn items(&self) -> &[Node] {
        if let Value::List(items) = &self.value { items } else { std::slice::from_ref(self) }
    }

    pub fn text(&self) -> Result<&str> {
        if let Value::Text(text) = &self.value { Ok(text) } else { Err(self.must_be("text in quotes")) }
    }

    /// Text on one line, of at most `longest` characters.
    pub fn label(&self, longest: usize) -> Result<String> {
        let text = self.text()?;
        if text.chars().count() > longest || text.contains(char::is_control) {
            return Err(self.must_be(&format!("one line of at most {longest} characters")));
        }
        Ok(text.to_owned())
    }

    pub fn label_or(&self, key: &str, longest: usize, default: &str) -> Result<String> {
        self.get(key).map_or(Ok(default.to_owned()), |node| node.label(longest))
    }

    pub fn number<T>(&self, range: RangeInclusive<T>) -> Result<T>
    where
        T: TryFrom<i64> + PartialOrd + std::fmt::Display,
    {
        let number = if let Value::Number(number) = self.value { T::try_from(number).ok() } else { None };
        number
            .filter(|number| range.contains(number))
            .ok_or_else(|| self.must_be(&format!("a whole number from {} to {}", range.start(), range.end())))
    }

    /// The flag called `key`, which is off unless it is written.
    pub fn flag(&self, key: &str) -> Result<bool> {
        self.get(key).map_or(Ok(false), |node| match node.value {
            Value::Flag(flag) => Ok(flag),
            _ => Err(node.must_be("true or false")),
        })
    }

    pub fn choice<T: Copy>(&self, choices: &[(&str, T)]) -> Result<T> {
        let word = self.text()?;
        choices.iter().find(|(name, _)| *name == word).map(|&(_, value)| value).ok_or_else(|| {
            let names: Vec<&str> = choices.iter().map(|&(name, _)| name).collect();
            self.error(format!("`{}` cannot be `{}`; {}", self.key, excerpt(word), hint(word, &names)))
        })
    }

    /// The choice that `key` makes, or the first of `choices` if it is absent.
    pub fn choice_of<T: Copy>(&self, key: &str, choices: &[(&str, T)]) -> Result<T> {
        self.get(key).map_or(Ok(choices[0].1), |node| node.choice(choices))
    }

    /// The table as a document that parses to the same tree.
    pub fn to_toml(&self) -> String {
        let mut text = String::new();
        self.write_table("", &mut text);
        text
    }

    fn write_table(&self, path: &str, text: &mut String) {
        let (tables, values): (Vec<&Node>, Vec<&Node>) =
            self.entries().unwrap_or_default().iter().partition(|entry| entry.entries().is_ok());
        for entry in values {
            let _ = writeln!(text, "{} = {}", entry.quoted_key(), entry.inline());
        }
        for table in tables {
            let path = format!("{path}{}", table.quoted_key());
            let _ = writeln!(text, "\n[{path}]");
            table.write_table(&format!("{path}."), text);
        }
    }

    fn quoted_key(&self) -> String {
        let bare = self.key.chars().all(|c| c.is_ascii_alphanumeric() || c == '_' || c == '-');
        if bare && !self.key.is_empty() { self.key.clone() } else { quoted(&self.key) }
    }

    fn inline(&self) -> String {
        let joined =
            |nodes: &[Node], each: fn(&Node) -> String| nodes.iter().map(each).collect::<Vec<_>>().join(", ");
        match &self.value {
            Value::Text(text) => quoted(text),
            Value::Number(number) => number.to_string(),
            Value::Flag(flag) => flag.to_string(),
            Value::List(items) => format!("[{}]", joined(items, Node::inline)),
            Value::Table(entries) => {
                format!(
                    "{{ {} }}",
                    joined(entries, |entry| format!("{} = {}", entry.quoted_key(), entry.inline()))
                )
            }
            Value::Other => "nan".to_owned(),
        }
    }
}

fn quoted(text: &str) -> String {
    toml::Value::from(text).to_string()
}
