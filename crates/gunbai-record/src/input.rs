//! Reading a file of any format and encoding.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use gunbai_games::{Link, Variant};

use crate::detect::{Family, detect};
use crate::findings::Findings;
use crate::pgn::Define;
use crate::text::numbered_lines;
use crate::{Encoding, Format, ReadError, Record, Warning, csa, encoding, jkf, kakinoki, pgn, starts, usi};

/// The most bytes that a file may have.
pub const LARGEST_FILE: usize = 64 << 20;

const ALREADY_LOST: &str = "the file holds U+FFFD (\u{fffd}) in place of text: another program saved it in the wrong \
                            encoding, and only the original has what was lost";

/// All that a file holds.
#[derive(Clone, Debug)]
pub struct Document {
    /// Its games, of which there is at least one.
    pub records: Vec<Record>,
    /// The format that it proved to have.
    pub format: Format,
    /// What a person should be told about it.
    pub warnings: Vec<Warning>,
    /// Whether something in it was skipped or may be misread, so that the games do not stand for the file.
    pub is_partial: bool,
}

/// What is known about records before they are read.
#[derive(Clone, Debug, Default)]
pub struct Reader {
    /// Games to know besides the built-in ones. A bare position does not name its game, and is tried
    /// with these first.
    pub variants: Vec<Variant>,
    /// The encoding, where it is not to be told from the content.
    pub encoding: Option<Encoding>,
}

/// What a caller allows a text that may come from anyone, or that it stored itself.
pub struct Allowance<'a> {
    /// The most bytes; by default [`LARGEST_FILE`].
    pub bytes: usize,
    /// The most moves in one game, with its variations; by default any number.
    pub moves: usize,
    /// Makes the game of a record that carries its rules, or says why not; by default
    /// [`Variant::from_definition`].
    pub define: Option<&'a mut Define<'a>>,
}

impl Default for Allowance<'_> {
    fn default() -> Self {
        Allowance { bytes: LARGEST_FILE, moves: usize::MAX, define: None }
    }
}

impl Reader {
    /// Reads the games in `bytes`, whose format it tells from the content.
    ///
    /// # Errors
    /// If the bytes are too many or not a record, or hold an illegal move that is not a final foul.
    pub fn read(&self, bytes: &[u8]) -> Result<Document, ReadError> {
        self.read_within(bytes, Allowance::default())
    }

    /// Like [`Reader::read`], within an `allowance`.
    ///
    /// # Errors
    /// If it is exceeded, or [`Reader::read`] fails.
    pub fn read_within(&self, bytes: &[u8], allowance: Allowance<'_>) -> Result<Document, ReadError> {
        read_bytes(bytes, &self.variants, self.encoding, allowance)
    }

    /// Like [`Reader::read`], for a file; `-` is standard input. Errors and warnings name the file.
    ///
    /// # Errors
    /// If the file cannot be read, or [`Reader::read`] fails.
    pub fn read_file(&self, path: &Path) -> Result<Document, ReadError> {
        let is_stdin = path == Path::new("-");
        let name = if is_stdin { "<stdin>".to_owned() } else { path.display().to_string() };
        let named = |error| ReadError { file: Some(name.clone()), ..error };
        let bytes = if is_stdin { read_limited(io::stdin().lock(), 0) } else { file_bytes(path) };
        let document = bytes.and_then(|bytes| self.read(&bytes)).map_err(named)?;
        Ok(Document { warnings: document.warnings.into_iter().map(named).collect(), ..document })
    }
}

/// [`Reader::read`] with these `variants`, in whatever encoding.
///
/// # Errors
/// As there.
pub fn read(bytes: &[u8], variants: &[Variant]) -> Result<Document, ReadError> {
    read_bytes(bytes, variants, None, Allowance::default())
}

/// [`Reader::read_file`] with these `variants`, in whatever encoding.
///
/// # Errors
/// As there.
pub fn read_file(path: &Path, variants: &[Variant]) -> Result<Document, ReadError> {
    Reader { variants: variants.to_vec(), encoding: None }.read_file(path)
}

fn read_bytes(
    bytes: &[u8],
    variants: &[Variant],
    stated: Option<Encoding>,
    allowance: Allowance<'_>,
) -> Result<Document, ReadError> {
    if bytes.len() > allowance.bytes {
        return Err(too_large(allowance.bytes));
    }
    let decoded = stated.map_or_else(|| encoding::decode(bytes), |encoding| encoding.decode(bytes));
    let text = &*decoded.text;
    let mut findings = Findings::new(allowance.moves);
    let lost_at = memchr::memmem::find(text.as_bytes(), "\u{fffd}".as_bytes()).map(|_| {
        numbered_lines(text)
            .find(|(_, line)| line.contains(char::REPLACEMENT_CHARACTER))
            .map_or(1, |(line, _)| line)
    });
    let name = decoded.encoding.name();
    if decoded.is_unsure {
        let cause = format!(
            "the text was taken for {name}, but is too short to be sure; if it is garbled, name its encoding (--encoding)"
        );
        findings.doubt(|| Warning::new(cause));
    }
    match lost_at {
        Some(line) if decoded.damaged => {
            findings.doubt(|| Warning::at(line, format!("some bytes are not {name} text, and were replaced")))
        }
        Some(line) => findings.warn(|| Warning::at(line, ALREADY_LOST)),
        None => {}
    }
    let is_shift_jis = decoded.encoding == encoding_rs::SHIFT_JIS;
    let format = read_text(text, is_shift_jis, variants, allowance, &mut findings);
    let Some(line) = lost_at else { return format.map(|format| document(findings, format)) };
    let cause = if decoded.damaged {
        format!("some bytes are not {name} text; name the file's encoding (--encoding)")
    } else {
        ALREADY_LOST.to_owned()
    };
    match format {
        // Without its Japanese, a KIF is left with no move.
        Ok(Format::Kif | Format::Kifu) if is_emptied(text, &findings) => Err(ReadError::at(line, cause)),
        Ok(format) => Ok(document(findings, format)),
        Err(error) if error.line.is_none() && !decoded.damaged => Err(ReadError::at(line, cause)),
        Err(error) if error.line.is_none() => Err(error),
        Err(error) => Err(ReadError { cause: format!("{}; also, {cause}", error.cause), ..error }),
    }
}

fn is_emptied(text: &str, findings: &Findings) -> bool {
    // Every KIF has this letter, in 先手, 手合割 or 手数.
    (findings.has_skipped || !text.contains('手'))
        && findings
            .records
            .iter()
            .all(|record| record.main_line().next().is_none() && starts::is_usual(record.start()))
}

fn document(mut findings: Findings, format: Format) -> Document {
    let warnings = findings.take_warnings();
    Document { records: findings.records, format, warnings, is_partial: findings.is_partial }
}

fn read_text(
    text: &str,
    is_shift_jis: bool,
    variants: &[Variant],
    allowance: Allowance<'_>,
    findings: &mut Findings,
) -> Result<Format, ReadError> {
    let format = match detect(text).ok_or_else(|| not_a_record(text))? {
        Family::Kakinoki => kakinoki::read(text, is_shift_jis, findings)?,
        Family::Csa => csa::read(text, findings).map(|()| Format::Csa)?,
        Family::Jkf(start) => jkf::read(text, start, findings).map(|()| Format::Jkf)?,
        Family::Pgn => pgn::read(text, variants, allowance.define, findings).map(|()| Format::Pgn)?,
        Family::Usi => usi::read(text, variants, findings)?,
    };
    if findings.records.is_empty() { Err(not_a_record(text)) } else { Ok(format) }
}

fn file_bytes(path: &Path) -> Result<Vec<u8>, ReadError> {
    let file = File::open(path).map_err(ReadError::new)?;
    match usize::try_from(file.metadata().map_err(ReadError::new)?.len()) {
        Ok(length) if length <= LARGEST_FILE => read_limited(file, length),
        _ => Err(too_large(LARGEST_FILE)),
    }
}

/// Reads one byte more than a file may have at most, since a pipe does not tell its length.
fn read_limited(source: impl Read, expected: usize) -> Result<Vec<u8>, ReadError> {
    let mut bytes = Vec::with_capacity(expected + 1);
    source.take(LARGEST_FILE as u64 + 1).read_to_end(&mut bytes).map_err(ReadError::new)?;
    Ok(bytes)
}

fn too_large(limit: usize) -> ReadError {
    ReadError::new(format!("the file is larger than {} MB, the limit for a record", limit >> 20))
}

fn not_a_record(text: &str) -> ReadError {
    match numbered_lines(text).next() {
        Some((_, line)) => match Link::begins(line).then(|| Link::parse(line)) {
            Some(Err(error)) => ReadError::new(error),
            _ => ReadError::new(
                "this is not a game record: no KIF, KI2, CSA, JKF, BOD, PGN, PSN, SFEN or USI was found in it",
            ),
        },
        None => ReadError::new("the file is empty"),
    }
}
