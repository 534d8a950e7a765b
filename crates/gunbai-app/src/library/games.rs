//! Storing, replacing and removing records.

use std::fmt::Display;

use gunbai_coach::Names;
use gunbai_coach::review::without_reviews;
use gunbai_core::{Outcome, Side};
use gunbai_games::Variant;
use gunbai_record::{Allowance, Format, NodeId, Reader, Record, Step};
use rusqlite::{Connection, OptionalExtension};

use super::positions::{self, Visit};
use super::reviews::{self, Digest};
use super::{names, variants};
use crate::catalogue::id_of;
use crate::error::{Code, Error, Result};
use crate::limits::{self, GAME_BYTES};
use crate::secrets::fingerprint;
use crate::shapes::{Caption, Kept};

/// Whether so many games with so much text are enough to handle at once. Many games are written in parts,
/// so that they take little memory, and a move being played waits for one part at most.
pub fn is_whole_part(games: usize, bytes: usize) -> bool {
    games >= 2048 || bytes >= 4 << 20
}

/// A record with all that the library derives from it, which is worked out before the writer is asked.
pub struct Entry {
    variant: Variant,
    players: [String; 2],
    caption: Caption,
    date: Option<String>,
    plies: u32,
    outcome: Option<Outcome>,
    pgn: String,
    visits: Vec<Visit>,
    names: Names,
    /// Of the text without reviews, which make no other game of it.
    fingerprint: i64,
    digest: Option<Digest>,
}

/// A record as the library stores it.
pub fn text(record: &Record) -> Result<String> {
    Ok(gunbai_record::write(record, Format::Pgn).map_err(|error| Code::BadRecord.because(error))?.text)
}

/// The text of a record that comes from outside, unless it is too large to be opened again.
pub fn checked_text(record: &Record) -> Result<String> {
    let is_move = |&node: &NodeId| matches!(record.step(node), Step::Move(_));
    limits::check_plies(record.main_line().filter(is_move).count())?;
    let (mut nodes, mut unseen) = (0, vec![NodeId::ROOT]);
    while let Some(node) = unseen.pop() {
        nodes += 1;
        unseen.extend(record.children(node).filter(is_move));
    }
    limits::check_nodes(nodes)?;
    let text = text(record)?;
    if text.len() > GAME_BYTES {
        let message = format!("a game with its comments has at most {} MB", GAME_BYTES >> 20);
        return Err(Code::TooLarge.because(message));
    }
    Ok(text)
}

impl Entry {
    pub fn new(record: &Record, pgn: String) -> Entry {
        let (variant, game) = (record.variant(), record.game());
        let (names, bare) = (Names::of(&game), without_reviews(record).and_then(|bare| text(&bare).ok()));
        Entry {
            variant,
            players: record.headers.player_names(),
            caption: Caption::of(record),
            date: record.headers.date(),
            plies: u32::try_from(game.moves().len()).unwrap_or(u32::MAX),
            outcome: record.outcome(),
            fingerprint: fingerprint(bare.as_ref().unwrap_or(&pgn)).cast_signed(),
            pgn,
            visits: positions::visits(&id_of(variant), &game),
            digest: Digest::of(record, &game, &names),
            names,
        }
    }

    /// The same, as read from the file with this name.
    pub fn with_file(mut self, name: &str) -> Entry {
        self.caption.set_file(name);
        self
    }

    /// What it is once it is stored as game `id`.
    pub fn kept_as(&self, id: i64) -> Kept {
        kept(id, self.fingerprint)
    }
}

/// A record as the library holds it.
pub struct Stored {
    pgn: String,
    variant: String,
    definition: Option<String>,
}

fn unreadable(cause: impl Display) -> Error {
    Code::Storage.because(format_args!("the stored game is unreadable: {cause}"))
}

/// The record that a library stored as `text`, which an earlier release may have let grow past our limits.
pub fn read_text(text: &str, variant: Variant) -> Result<Record> {
    let reader = Reader { variants: vec![variant], encoding: "utf-8".parse().ok() };
    let allowance =
        Allowance { bytes: usize::MAX, define: Some(&mut |_| Ok(variant)), ..Allowance::default() };
    let mut document = reader.read_within(text.as_bytes(), allowance).map_err(unreadable)?;
    document.records.pop().ok_or_else(|| unreadable("it is empty"))
}

impl Stored {
    pub fn record(&self) -> Result<Record> {
        let variant = match &self.definition {
            Some(definition) => Variant::from_definition(definition),
            None => Variant::named(&self.variant),
        };
        read_text(&self.pgn, variant.map_err(unreadable)?)
    }
}

fn missing(id: i64) -> Error {
    Code::NotFound.because(format_args!("the library has no game {id}"))
}

pub fn load(connection: &Connection, id: i64) -> Result<Stored> {
    let mut statement = connection.prepare_cached(
        "SELECT pgn, variant, definition FROM games JOIN records ON game = games.id
         LEFT JOIN variants ON variants.id = variant WHERE games.id = ?",
    )?;
    let stored = statement.query_row([id], |row| {
        Ok(Stored { pgn: row.get(0)?, variant: row.get(1)?, definition: row.get(2)? })
    });
    stored.optional()?.ok_or_else(|| missing(id))
}

fn kept(id: i64, fingerprint: i64) -> Kept {
    Kept { id, revision: format!("{fingerprint:016x}") }
}

/// Game `id` as it is now, unless it is gone.
pub fn current(connection: &Connection, id: i64) -> Result<Option<Kept>> {
    let mut statement = connection.prepare_cached("SELECT fingerprint FROM games WHERE id = ?")?;
    Ok(statement.query_row([id], |row| row.get(0)).optional()?.map(|fingerprint| kept(id, fingerprint)))
}

/// The stored game that is the same as `entry`, but perhaps for reviews.
pub fn twin(connection: &Connection, entry: &Entry) -> Result<Option<Kept>> {
    let mut statement = connection.prepare_cached(
        "SELECT id FROM games JOIN records ON game = id WHERE fingerprint = ?1 AND variant = ?2
         AND (pgn = ?3 OR instr(pgn, '[%review ') OR instr(?3, '[%review '))",
    )?;
    let id = statement.query_row((entry.fingerprint, id_of(entry.variant), &entry.pgn), |row| row.get(0));
    Ok(id.optional()?.map(|id| entry.kept_as(id)))
}

/// The same, which takes over the review of `entry` if it has none.
pub fn meet_twin(connection: &Connection, entry: &Entry) -> Result<Option<Kept>> {
    let Some(twin) = twin(connection, entry)? else { return Ok(None) };
    reviews::adopt(connection, twin.id, &entry.pgn, &entry.digest)?;
    Ok(Some(twin))
}

/// Writes the rows of a game but for its positions, under `id` or else a new one.
fn insert(connection: &Connection, id: Option<i64>, entry: &Entry) -> Result<i64> {
    variants::keep(connection, entry.variant)?;
    let [first, second] = &entry.players;
    let Caption { title, composer, event, file } = &entry.caption;
    let id = connection
        .prepare_cached("INSERT INTO games VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)")?
        .insert((
            id,
            id_of(entry.variant),
            first,
            second,
            format!("{first}\n{second}").to_lowercase(),
            &entry.date,
            entry.plies,
            entry.outcome.and_then(|outcome| outcome.winner).map(|side| side == Side::Second),
            entry.outcome.map(|outcome| outcome.reason.as_str()),
            entry.fingerprint,
            title,
            composer,
            event,
            file,
        ))?;
    connection.prepare_cached("INSERT INTO records VALUES (?, ?)")?.execute((id, &entry.pgn))?;
    names::add(connection, id, &entry.names)?;
    reviews::add(connection, id, &entry.digest)?;
    Ok(id)
}

/// Stores a game as a new one, or in place of game `id`, whose file's name it takes over.
pub fn put(connection: &Connection, id: Option<i64>, entry: &Entry) -> Result<i64> {
    let mut file = connection.prepare_cached("SELECT file FROM games WHERE id = ? AND file <> ''")?;
    let file: Option<String> = file.query_row([id], |row| row.get(0)).optional()?;
    id.map_or(Ok(()), |id| remove(connection, id))?;
    let id = insert(connection, id, entry)?;
    if let Some(file) = file {
        connection.execute("UPDATE games SET file = ? WHERE id = ?", (file, id))?;
    }
    positions::add(connection, &[(id, &entry.visits, entry.outcome)])?;
    Ok(id)
}

/// Stores those of `entries` that the library does not hold already. Each gets its id, or else `None`.
pub fn import(connection: &Connection, entries: &[Entry]) -> Result<Vec<Option<i64>>> {
    let (mut ids, mut added) = (Vec::new(), Vec::new());
    for entry in entries {
        let is_held = meet_twin(connection, entry)?.is_some();
        let id = (!is_held).then(|| insert(connection, None, entry)).transpose()?;
        added.extend(id.map(|id| (id, entry.visits.as_slice(), entry.outcome)));
        ids.push(id);
    }
    positions::add(connection, &added)?;
    Ok(ids)
}

/// Removes a game. A table that it came from forgets it, and so never overwrites what takes its place.
pub fn remove(connection: &Connection, id: i64) -> Result<()> {
    let stored = load(connection, id)?;
    let record = stored.record()?;
    positions::remove(connection, id, &positions::visits(&stored.variant, &record.game()), record.outcome())?;
    connection.execute("DELETE FROM games WHERE id = ?", [id])?;
    Ok(())
}
