//! Writing the PGN-style text.

use gunbai_core::Position;

use super::lexer::{escape, seems_unclosed};
use super::{OWN_TAGS, VERSION, score};
use crate::notation::{self, Style};
use crate::output::Output;
use crate::text::{clock_parts, fraction_text, put};
use crate::tree::Nested;
use crate::{Eval, NodeId, Record, Step, Visit, starts};

const LINE_WIDTH: usize = 80;

pub(crate) fn write(record: &Record, output: &mut Output) {
    let text = &mut output.text;
    if !text.is_empty() {
        text.push('\n');
    }
    tags(record, text);
    text.push('\n');
    let mut writer = Writer { record, text, column: 0, opens: false, needs_number: true, nesting: 0 };
    writer.notes(NodeId::ROOT, true);
    record.walk_nested(|event| match event {
        Nested::Node(visit) => writer.node(&visit),
        Nested::Open => {
            (writer.opens, writer.needs_number, writer.nesting) = (true, true, writer.nesting + 1)
        }
        Nested::Close { .. } => {
            writer.text.push(')');
            (writer.column, writer.needs_number, writer.nesting) =
                (writer.column + 1, true, writer.nesting - 1);
        }
    });
    writer.word(score(record.ending()));
    text.push('\n');
}

fn tags(record: &Record, text: &mut String) {
    let mut tag = |name: &str, value: &str| put!(text, "[{name} \"{}\"]\n", escape(value, &['"']));
    tag("Gunbai", &VERSION.to_string());
    tag("Variant", record.variant().name());
    if let Some(definition) = record.variant().definition() {
        tag("Definition", definition);
    }
    for (field, value) in record.headers.iter() {
        let name = field.name();
        let is_plain =
            !name.is_empty() && name.chars().all(|letter| letter.is_alphanumeric() || letter == '_');
        if is_plain && !OWN_TAGS.contains(&name) {
            tag(name, value)
        } else {
            tag(&format!("\"{}\"", escape(name, &['"'])), value)
        }
    }
    if !starts::is_usual(record.start()) {
        tag("Position", &record.start().text());
    }
    tag("Result", score(record.ending()));
    if let Some(ending) = record.ending() {
        tag("Termination", ending.as_str());
    }
}

struct Writer<'a> {
    record: &'a Record,
    text: &'a mut String,
    column: usize,
    /// Whether the next word begins a variation.
    opens: bool,
    /// Whether the second player's move must state its number, because something came between.
    needs_number: bool,
    nesting: usize,
}

impl Writer<'_> {
    fn word(&mut self, word: &str) {
        let bracket = if std::mem::take(&mut self.opens) { "(" } else { "" };
        let width = bracket.len() + word.chars().count();
        if self.column > 0 {
            let fits = self.column + 1 + width < LINE_WIDTH;
            self.text.push(if fits { ' ' } else { '\n' });
            self.column = if fits { self.column + 1 } else { 0 };
        }
        put!(self.text, "{bracket}{word}");
        self.column += width;
    }

    fn node(&mut self, visit: &Visit<'_>) {
        let (record, node) = (self.record, visit.node);
        match visit.step {
            Step::Move(mv) | Step::Foul(mv) => {
                let number = notation::number(visit.before);
                let number =
                    if self.needs_number || !number.ends_with("...") { number + " " } else { String::new() };
                let mark = record.notes(node).mark.map_or("", |mark| mark.symbol());
                self.word(&(number + &notation::write(visit.before, mv, None, Style::Western) + mark));
                self.needs_number = false;
                self.notes(node, false);
            }
            Step::End(ending) => {
                // The tags say as much of an ordinary game.
                let is_plain = record.notes(node).is_empty()
                    && record.time(node).is_none()
                    && record.next_variation(node).is_none();
                if self.nesting > 0 || !is_plain {
                    let score =
                        ending.outcome().map_or(String::new(), |_| format!(" {}", score(Some(ending))));
                    self.word(&format!("<{}{score}>", ending.as_str()));
                    self.notes(node, true);
                }
            }
            Step::Start => {}
        }
    }

    fn notes(&mut self, node: NodeId, with_mark: bool) {
        let notes = self.record.notes(node);
        if let Some(mark) = notes.mark.filter(|_| with_mark) {
            self.word(&format!("${}", mark as usize + 1));
        }
        let time = self.record.time(node).map(|time| {
            let [hours, minutes, seconds] = clock_parts(time.as_secs());
            format!("[%emt {hours}:{minutes:02}:{seconds:02}{}]", fraction_text(time))
        });
        let evaluation = notes.evaluation.map(|evaluation| match evaluation {
            Eval::Centipawns(value) => format!("[%eval {:.2}]", f64::from(value) / 100.0),
            Eval::Mate(plies) => format!("[%eval #{plies}]"),
        });
        let quoted = |name, text: &str| {
            (!text.is_empty()).then(|| format!("[%{name} \"{}\"]", escape(text, &['"', '}'])))
        };
        let (bookmark, review) = (quoted("bookmark", &notes.bookmark), quoted("review", &notes.review));
        let commands: Vec<String> = [time, evaluation, bookmark, review].into_iter().flatten().collect();
        // A line break is escaped like the rest, so that no line of a comment can pass for a tag.
        for mut comment in [commands.join(" "), escape(&notes.comment, &['}', '['])] {
            if seems_unclosed(&comment) {
                comment = comment.replace('{', "\\u007b");
            }
            if !comment.is_empty() {
                self.word(&format!("{{{comment}}}"));
                self.needs_number = true;
            }
        }
    }
}
