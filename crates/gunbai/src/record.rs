//! Game records.

use std::fmt;
use std::path::Path;
use std::time::Duration;

use gunbai_record::{Document, Field, NodeId, ReadError};

use crate::{Error, ErrorKind, Game, Move, Outcome, Result, Variant};

macro_rules! formats {
    ($($(#[$doc:meta])* $name:ident,)*) => {
        /// A format of game records.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        #[non_exhaustive]
        pub enum Format {
            $($(#[$doc])* $name,)*
        }

        impl Format {
            /// Every format.
            pub const ALL: &'static [Format] = &[$(Format::$name,)*];

            /// The format with the name or extension, such as `kif`, in either case.
            #[must_use]
            pub fn named(name: &str) -> Option<Format> {
                Format::ALL.iter().copied().find(|format| format.name().eq_ignore_ascii_case(name))
            }

            fn inner(self) -> gunbai_record::Format {
                match self {
                    $(Format::$name => gunbai_record::Format::$name,)*
                }
            }
        }
    };
}

formats! {
    /// Kakinoki's format with a move on each line, in Shift_JIS.
    Kif,
    /// The same in UTF-8.
    Kifu,
    /// Kakinoki's format with moves as newspapers print them, in Shift_JIS.
    Ki2,
    /// The same in UTF-8.
    Ki2u,
    /// The Computer Shogi Association's format.
    Csa,
    /// JSON Kifu Format.
    Jkf,
    /// Kakinoki's diagram of one position.
    Bod,
    /// A PGN-style text, which holds all of a record of any game.
    Pgn,
    /// The main line as USI's `position` command.
    Usi,
    /// The final position's text.
    Sfen,
}

impl Format {
    /// The name in lower case, which is a file's extension too.
    #[must_use]
    pub fn name(self) -> &'static str {
        self.inner().name()
    }

    /// Whether one file can hold several games.
    #[must_use]
    pub fn holds_several(self) -> bool {
        self.inner().holds_several()
    }
}

/// Reads records where more must be said than [`Record::open`] takes.
///
/// ```
/// use gunbai::{Reader, Variant};
///
/// let reader = Reader::new().variant(Variant::SHAKHBOI).encoding("windows-1251")?;
/// let records = reader.parse(b"[First \"\xc0\xed\xff\"]\n1. Sd3-d5 *")?;
/// assert_eq!(records[0].header("First"), Some("Аня"));
/// # Ok::<(), gunbai::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Reader(gunbai_record::Reader);

impl Reader {
    /// A reader that knows the built-in games, and tells the encoding from the content.
    #[must_use]
    pub fn new() -> Reader {
        Reader::default()
    }

    /// Knows `variant` too, and tries it first for a record that does not name its game.
    #[must_use]
    pub fn variant(mut self, variant: Variant) -> Reader {
        self.0.variants.push(variant.0);
        self
    }

    /// Takes the bytes to be in the encoding with this name, such as `shift_jis` or `windows-1251`.
    ///
    /// # Errors
    /// If no encoding has the name.
    pub fn encoding(mut self, name: &str) -> Result<Reader> {
        self.0.encoding = Some(name.parse().map_err(|error| Error::new(ErrorKind::Record, error))?);
        Ok(self)
    }

    /// Every game in the contents of a file; at least one.
    ///
    /// # Errors
    /// As for [`Record::parse`].
    pub fn parse(&self, contents: impl AsRef<[u8]>) -> Result<Vec<Record>> {
        Record::wrap_all(self.0.read(contents.as_ref()))
    }

    /// Every game in the file at `path`; at least one. `-` is standard input.
    ///
    /// # Errors
    /// As for [`Record::open`].
    pub fn open(&self, path: impl AsRef<Path>) -> Result<Vec<Record>> {
        Record::wrap_all(self.0.read_file(path.as_ref()))
    }
}

/// A game with its headers, variations and comments. Reading detects the format and the encoding.
///
/// ```
/// use gunbai::{Format, Game, Record, Variant};
///
/// let mut record = Record::from_game(&Game::parse(Variant::SHOGI, "startpos moves 7g7f 3c3d")?);
/// record.set_header("Event", "Club night");
/// let file = record.write(Format::Kif)?.bytes();
///
/// let read = Record::parse(file)?;
/// assert_eq!(read.header("Event"), Some("Club night"));
/// let first = read.root().children().next().and_then(|node| node.mv());
/// assert_eq!(first.map(|mv| mv.to_string()).as_deref(), Some("7g7f"));
/// # Ok::<(), gunbai::Error>(())
/// ```
#[derive(Clone)]
pub struct Record {
    pub(crate) inner: gunbai_record::Record,
    warnings: Vec<String>,
}

impl Record {
    /// The record of `game`, with its result if it is over.
    #[must_use]
    pub fn from_game(game: &Game) -> Record {
        Record { inner: gunbai_record::Record::from_game(&game.0), warnings: Vec::new() }
    }

    /// The first game in the contents of a file.
    ///
    /// # Errors
    /// If they are not a record, or hold an illegal move that is not a final foul.
    pub fn parse(contents: impl AsRef<[u8]>) -> Result<Record> {
        Ok(Record::parse_all(contents, &[])?.swap_remove(0))
    }

    /// Every game in the contents of a file; at least one. They may be games of `variants` as well as
    /// of the built-in ones.
    ///
    /// # Errors
    /// As for [`Record::parse`].
    pub fn parse_all(contents: impl AsRef<[u8]>, variants: &[Variant]) -> Result<Vec<Record>> {
        let variants: Vec<_> = variants.iter().map(|variant| variant.0).collect();
        Record::wrap_all(gunbai_record::read(contents.as_ref(), &variants))
    }

    /// The first game in the file at `path`; `-` is standard input.
    ///
    /// # Errors
    /// If the file is unreadable, or [`Record::parse`] fails. The message names the file and the line.
    pub fn open(path: impl AsRef<Path>) -> Result<Record> {
        Ok(Record::wrap_all(gunbai_record::read_file(path.as_ref(), &[]))?.swap_remove(0))
    }

    /// What was doubtful in the file. Its first game carries the warnings of all.
    #[must_use]
    pub fn warnings(&self) -> &[String] {
        &self.warnings
    }

    /// The main line, with the record's result. It stops before a final foul.
    #[must_use]
    pub fn game(&self) -> Game {
        Game(self.inner.game())
    }

    /// The result that the record states.
    #[must_use]
    pub fn outcome(&self) -> Option<Outcome> {
        self.inner.outcome().map(Outcome::wrap)
    }

    /// The illegal move that ended the main line, if one did.
    #[must_use]
    pub fn foul(&self) -> Option<Move> {
        self.inner.foul().map(|inner| Move { variant: Variant(self.inner.variant()), inner })
    }

    /// Takes out all that follows the first `plies` moves of the main line, the result too.
    ///
    /// # Errors
    /// If the main line is shorter.
    pub fn truncate(&mut self, plies: usize) -> Result<()> {
        let length = self.inner.main_moves().count();
        if plies > length {
            let message = format!("there is no ply {plies}: the main line ends at {length}");
            return Err(Error::new(ErrorKind::Record, message));
        }
        self.inner.cut_after(self.inner.main_line().take(plies).last().unwrap_or(NodeId::ROOT));
        Ok(())
    }

    /// The start position, from which the moves and their variations branch.
    #[must_use]
    pub fn root(&self) -> Node<'_> {
        Node { record: self, id: NodeId::ROOT }
    }

    /// The header that any format calls `name`: `First`, `Second`, `Event`, `棋戦` and so on.
    #[must_use]
    pub fn header(&self, name: &str) -> Option<&str> {
        self.inner.headers.get(&Field::named(name))
    }

    /// Each header's name and value, in order. Those that all formats share have English names.
    pub fn headers(&self) -> impl Iterator<Item = (&str, &str)> {
        self.inner.headers.iter().map(|(field, value)| (field.name(), value))
    }

    /// Sets a header. An empty value removes it.
    pub fn set_header(&mut self, name: &str, value: &str) {
        self.inner.headers.set(Field::named(name), value);
    }

    /// The record in `format`.
    ///
    /// # Errors
    /// If the format is not for this variant.
    pub fn write(&self, format: Format) -> Result<Written> {
        Record::write_all(std::slice::from_ref(self), format)
    }

    /// Several records as one file. A format that holds one game gets the first, and says so in
    /// [`Written::losses`].
    ///
    /// # Errors
    /// If there is no record, or the format is not for a record's variant.
    pub fn write_all(records: &[Record], format: Format) -> Result<Written> {
        let records: Vec<_> = records.iter().map(|record| &record.inner).collect();
        let written = gunbai_record::write_all(&records, format.inner());
        written.map(Written).map_err(|error| Error::new(ErrorKind::Record, error))
    }

    fn wrap_all(document: Result<Document, ReadError>) -> Result<Vec<Record>> {
        let document = document.map_err(Error::of_record)?;
        let mut warnings = document.warnings.iter().map(ToString::to_string).collect();
        let wrap = |inner| Record { inner, warnings: std::mem::take(&mut warnings) };
        Ok(document.records.into_iter().map(wrap).collect())
    }
}

impl fmt::Debug for Record {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let headers: Vec<_> = self.headers().collect();
        formatter.debug_struct("Record").field("headers", &headers).field("game", &self.game()).finish()
    }
}

/// A place in a [`Record`]: its start, or a legal move.
#[derive(Clone, Copy)]
pub struct Node<'a> {
    record: &'a Record,
    id: NodeId,
}

impl<'a> Node<'a> {
    /// The move that led here; `None` at the start.
    #[must_use]
    pub fn mv(self) -> Option<Move> {
        let inner = self.record.inner.step(self.id).legal_move()?;
        Some(Move { variant: Variant(self.record.inner.variant()), inner })
    }

    /// The moves that follow: first the one that continues this line, then its variations.
    pub fn children(self) -> impl Iterator<Item = Node<'a>> {
        let children = self.record.inner.children(self.id).map(move |id| Node { id, ..self });
        children.filter(|child| child.mv().is_some())
    }

    /// What the record says about this place; may be empty.
    #[must_use]
    pub fn comment(self) -> &'a str {
        &self.record.inner.notes(self.id).comment
    }

    /// How long the player took over the move, if the record says.
    #[must_use]
    pub fn time(self) -> Option<Duration> {
        self.record.inner.time(self.id)
    }

    /// The game up to here.
    #[must_use]
    pub fn game(self) -> Game {
        Game(self.record.inner.game_at(self.id))
    }
}

impl fmt::Debug for Node<'_> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_tuple("Node").field(&self.mv()).finish()
    }
}

/// A record in one format.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Written(gunbai_record::Written);

impl Written {
    /// The text, with LF between lines.
    #[must_use]
    pub fn text(&self) -> &str {
        &self.0.text
    }

    /// The contents of a file: Shift_JIS with CR LF where the format asks for that, and else UTF-8.
    #[must_use]
    pub fn bytes(&self) -> Vec<u8> {
        self.0.bytes()
    }

    /// What the format could not hold, a sentence for each kind of thing.
    #[must_use]
    pub fn losses(&self) -> &[String] {
        &self.0.losses
    }

    /// Writes [`Written::bytes`] to `path`, so that a failure leaves the old file whole.
    ///
    /// # Errors
    /// If the file is read-only or cannot be written.
    pub fn save(&self, path: impl AsRef<Path>) -> Result<()> {
        let path = path.as_ref();
        gunbai_record::write_atomically(path, &self.bytes())
            .map_err(|error| Error::new(ErrorKind::Record, format!("{}: {error}", path.display())))
    }
}
