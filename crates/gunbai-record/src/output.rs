//! Writing records, and saying what a format leaves out.

use std::collections::BTreeSet;
use std::time::Duration;

use gunbai_core::{Position, excerpt};

use crate::text::{is_control, one_line};
use crate::{
    Field, Format, NodeId, Notes, Record, Visit, WriteError, csa, encoding, jkf, kakinoki, pgn, usi,
};

/// Records in one format.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Written {
    /// The text, with LF between lines. A file holds [`Written::bytes`].
    pub text: String,
    /// What the format could not hold, a sentence for each kind of thing.
    pub losses: Vec<String>,
    format: Format,
}

impl Written {
    /// The contents of a file: Shift_JIS with CR LF where the format asks for that, else UTF-8.
    #[must_use]
    pub fn bytes(&self) -> Vec<u8> {
        if self.format.is_shift_jis() {
            encoding_rs::SHIFT_JIS.encode(&self.text.replace('\n', "\r\n")).0.into_owned()
        } else {
            self.text.clone().into_bytes()
        }
    }
}

/// A text in the making.
pub(crate) struct Output {
    pub text: String,
    pub format: Format,
    losses: BTreeSet<String>,
}

impl Output {
    /// Notes that the format cannot hold `what`.
    pub(crate) fn lose(&mut self, what: &str) {
        self.losses.insert(format!("{} cannot hold {what}", self.format));
    }

    /// A header as a format of `name: value` lines can hold it. One whose name `is_safe` refuses,
    /// because it would read as something else, becomes a note.
    pub(crate) fn line_header(
        &mut self,
        field: &Field,
        value: &str,
        is_safe: impl Fn(&str) -> bool,
    ) -> (Field, String) {
        if value.contains(is_control) {
            self.lose("line breaks in a header; they became spaces");
        }
        match field {
            Field::Other(name) if name.contains(is_control) || !is_safe(name) => {
                self.lose(&format!("a header named `{}`; it became a note", excerpt(name)));
                (Field::Note, one_line(&format!("{name} {value}")).into_owned())
            }
            _ => (field.clone(), one_line(value).into_owned()),
        }
    }

    /// Notes what is lost where comments and bookmarks are lines.
    pub(crate) fn check_lines(&mut self, notes: &Notes) {
        let is_odd = |letter| is_control(letter) && !matches!(letter, '\n' | '\r');
        if notes.comment.contains(is_odd) || notes.bookmark.contains(is_control) {
            self.lose("control characters; they became spaces");
        }
    }

    /// Notes what is lost where every game starts at move 1.
    pub(crate) fn check_start_number(&mut self, record: &Record) {
        if record.start().ply() > 0 {
            self.lose("the start position's move number");
        }
    }

    /// Notes what is lost where only the legal moves of the main line are written.
    pub(crate) fn check_bare_line(&mut self, record: &Record, keeps_headers: bool) {
        if let Some(foul) = record.foul() {
            let (ply, text) = (record.main_moves().count() + 1, record.start().spec().move_text(foul));
            self.lose(&format!(
                "the foul that ended the game; it stops before the illegal move {text} at ply {ply}"
            ));
        }
        let kinds = [
            (record.has_variations(), "variations"),
            (record.nodes().any(|node| !record.notes(node).is_empty()), "comments"),
            (record.nodes().any(|node| record.time(node).is_some()), "times"),
            (!keeps_headers && !record.headers.is_empty(), "headers"),
            (record.ending().is_some(), "the result"),
        ];
        let lost: Vec<&str> =
            kinds.into_iter().filter_map(|(present, kind)| present.then_some(kind)).collect();
        match lost.split_last() {
            Some((last, [])) => self.lose(last),
            Some((last, others)) => self.lose(&format!("{} or {last}", others.join(", "))),
            None => {}
        }
    }
}

/// Each side's time so far, along whichever line is being written.
#[derive(Default)]
pub(crate) struct Totals(Vec<[u64; 2]>);

impl Totals {
    /// The whole seconds of the visited node and its side's total, if it has a time.
    pub(crate) fn seconds(
        &mut self,
        record: &Record,
        visit: &Visit<'_>,
        output: &mut Output,
    ) -> Option<[u64; 2]> {
        let index = visit.node.index();
        if self.0.len() <= index {
            self.0.resize(index + 1, [0; 2]);
        }
        let time = record.time(visit.node);
        if time.is_some_and(|time| time.subsec_millis() > 0) {
            output.lose("fractions of a second");
        }
        let parent = record.parent(visit.node).unwrap_or(NodeId::ROOT);
        self.0[index] = self.0[parent.index()];
        let total = &mut self.0[index][visit.side.index()];
        *total = total.saturating_add(time.as_ref().map_or(0, Duration::as_secs));
        Some([time?.as_secs(), *total])
    }
}

/// Writes one record.
///
/// # Errors
/// If the format is not for the record's game.
pub fn write(record: &Record, format: Format) -> Result<Written, WriteError> {
    write_all(std::slice::from_ref(record), format)
}

/// Writes several records as one file. A format that holds one game gets the first.
///
/// # Errors
/// If there is no record, or the format is not for a record's game.
pub fn write_all(records: &[Record], format: Format) -> Result<Written, WriteError> {
    let mut output = Output { text: String::new(), format, losses: BTreeSet::new() };
    let kept = if format.holds_several() { records.len() } else { 1 };
    if records.is_empty() {
        return Err(WriteError::Empty);
    } else if kept < records.len() {
        output.lose(&format!("several games; only the first of {} is written", records.len()));
    }
    for record in &records[..kept] {
        if !format.holds(record.variant()) {
            return Err(WriteError::Variant { format, title: record.start().spec().title.clone() });
        }
        match format {
            Format::Kif | Format::Kifu | Format::Ki2 | Format::Ki2u | Format::Bod => {
                kakinoki::write(record, &mut output)
            }
            Format::Csa => csa::write(record, &mut output),
            Format::Jkf => jkf::write(record, &mut output),
            Format::Pgn => pgn::write(record, &mut output),
            Format::Usi | Format::Sfen => usi::write(record, &mut output),
        }
    }
    if format.is_shift_jis() {
        let (text, changed) = encoding::fit_shift_jis(&output.text);
        output.text = text;
        if !changed.is_empty() {
            let letters = excerpt(&String::from_iter(changed));
            output.lose(&format!("the characters `{letters}`, which Shift_JIS lacks; {format}u keeps them"));
        }
    }
    Ok(Written { text: output.text, losses: output.losses.into_iter().collect(), format })
}
