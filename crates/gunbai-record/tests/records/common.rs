use std::time::Duration;

use gunbai_core::Position;
use gunbai_record::{Document, Ending, Field, Format, NodeId, Notes, Record, Step, read, write};

pub fn document(text: &str) -> Document {
    read(text.as_bytes(), &[]).unwrap_or_else(|error| panic!("{error} in\n{text}"))
}

/// The one game of `text`, which must give no warning.
pub fn record(text: &str) -> Record {
    let mut document = document(text);
    assert_eq!((document.records.len(), &document.warnings[..]), (1, &[][..]), "{text}");
    document.records.remove(0)
}

pub fn error(text: &str) -> String {
    read(text.as_bytes(), &[]).expect_err(text).to_string()
}

pub fn main_line(record: &Record) -> String {
    record.start().spec().moves_text(&record.main_moves().collect::<Vec<_>>())
}

/// Writes `record` in `format`, and checks that it reads back with all that the format can hold.
pub fn assert_survives(record: &Record, format: Format, context: &str) {
    let written = write(record, format).unwrap();
    let context = format!("{context} as {format}, losing {:?}:\n{}", written.losses, written.text);
    let back =
        read(&written.bytes(), &[record.variant()]).unwrap_or_else(|error| panic!("{error} in {context}"));
    assert_eq!((back.records.len(), &back.warnings[..]), (1, &[][..]), "{context}");
    let back = &back.records[0];
    let loses = |what: &str| written.losses.iter().any(|loss| loss.contains(what));
    match format {
        Format::Pgn => assert!(back == record && written.losses.is_empty(), "{context}"),
        Format::Usi => assert_eq!(back.game().text(), record.game().text(), "{context}"),
        Format::Sfen => assert_eq!(back.start().text(), record.game().position().text(), "{context}"),
        Format::Bod if loses("counter-strike") => {}
        Format::Bod => assert_eq!(back.start().text(), record.game().position().text(), "{context}"),
        _ => {
            assert_eq!(back.start().key(), record.start().key(), "{context}");
            assert!(back.start().ply() == record.start().ply() || loses("move number"), "{context}");
            assert_eq!(loses("variations"), format == Format::Csa && record.has_variations(), "{context}");
            let (expected, found) = (outline(record, format, &loses), outline(back, format, &loses));
            let difference = expected.iter().zip(&found).find(|(expected, found)| expected != found);
            assert!(expected == found, "{difference:?} in {context}");
            if !loses("header") && !loses("characters") {
                assert_eq!(headers(back, format), headers(record, format), "{context}");
            }
        }
    }
}

type Entry = (Step, usize, Option<Duration>, Notes);

/// Each node, without what the format is known to drop or has said that it drops.
fn outline(record: &Record, format: Format, loses: &dyn Fn(&str) -> bool) -> Vec<Entry> {
    let nodes: Vec<NodeId> = match format {
        Format::Csa => [NodeId::ROOT].into_iter().chain(record.main_line()).collect(),
        _ => record.nodes().collect(),
    };
    let entry = |node| {
        let step = match record.step(node) {
            Step::End(_) if loses("the ending") => Step::End(Ending::Error),
            step => step,
        };
        let time = record.time(node).filter(|_| !loses("times"));
        let time =
            time.map(|time| if loses("fractions") { Duration::from_secs(time.as_secs()) } else { time });
        let mut notes = record.notes(node).clone();
        let lines: Vec<&str> = notes.comment.split('\n').map(str::trim_end).collect();
        notes.comment = lines.join("\n");
        if loses("characters") {
            (notes.comment, notes.bookmark) = Default::default();
        }
        (step, if format == Format::Csa { 0 } else { record.children(node).count() }, time, notes)
    };
    nodes.into_iter().map(entry).collect()
}

fn headers(record: &Record, format: Format) -> Vec<(&Field, &str)> {
    let mut headers: Vec<_> = record.headers.iter().map(|(field, value)| (field, value.trim())).collect();
    if format == Format::Csa {
        headers.sort_by_key(|(field, _)| (**field != Field::First, **field != Field::Second));
    }
    headers
}
