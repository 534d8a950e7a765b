//! Writing records in any format.

use std::borrow::{Borrow, Cow};

use gunbai_core::{Move, Position, excerpt};

use crate::output::Output;
use crate::{Format, Record, Step, WriteError, csa, encoding, jkf, kakinoki, pgn, usi};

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
pub fn write_all(records: &[impl Borrow<Record>], format: Format) -> Result<Written, WriteError> {
    let mut output = Output::new(format);
    let kept = if format.holds_several() { records.len() } else { 1 };
    if records.is_empty() {
        return Err(WriteError::Empty);
    } else if kept < records.len() {
        output.lose(&format!("several games; only the first of {} is written", records.len()));
    }
    for record in records[..kept].iter().map(Borrow::borrow) {
        if !format.holds(record.variant()) {
            return Err(WriteError::Variant { format, title: record.start().spec().title.clone() });
        }
        match format {
            Format::Kif | Format::Kifu | Format::Ki2 | Format::Ki2u | Format::Bod => {
                kakinoki::write(record, &mut output)
            }
            Format::Csa => csa::write(&without_passes(record, &mut output), &mut output),
            Format::Jkf => jkf::write(&without_passes(record, &mut output), &mut output),
            Format::Pgn => pgn::write(record, &mut output),
            Format::Usi | Format::Sfen => usi::write(record, &mut output),
        }
    }
    if format == Format::Csa {
        csa::prepend_version(&mut output);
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

/// `record` with each line cut short before its first pass.
fn without_passes<'a>(record: &'a Record, output: &mut Output) -> Cow<'a, Record> {
    let mut kept = Cow::Borrowed(record);
    for pass in record.nodes().filter(|&node| record.step(node) == Step::Move(Move::Pass)) {
        output.lose("a pass; a line stops before it");
        match record.parent(pass) {
            // Its variations would otherwise take its place in the line.
            Some(parent) if record.children(parent).next() == Some(pass) => kept.to_mut().cut_after(parent),
            _ => kept.to_mut().remove(pass),
        }
    }
    kept
}
