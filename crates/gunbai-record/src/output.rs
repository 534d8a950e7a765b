//! What all writers share: the text in the making, and saying what a format leaves out.

use std::collections::BTreeSet;
use std::time::Duration;

use gunbai_core::{Position, excerpt};

use crate::text::{is_control, one_line};
use crate::{Field, Format, NodeId, Notes, Record, Visit};

/// A text in the making.
pub(crate) struct Output {
    pub text: String,
    pub format: Format,
    pub losses: BTreeSet<String>,
}

impl Output {
    pub(crate) fn new(format: Format) -> Output {
        Output { text: String::new(), format, losses: BTreeSet::new() }
    }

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
