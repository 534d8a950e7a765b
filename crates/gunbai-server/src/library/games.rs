//! Storing, replacing and removing records.

use gunbai_core::{Outcome, Side};
use gunbai_games::Variant;
use gunbai_record::{Field, Format, Record};
use rusqlite::{Connection, OptionalExtension};

use super::positions::{self, Visit};
use super::search::iso_date;
use crate::catalogue::id_of;
use crate::error::{Code, Error, Result};
use crate::secrets::fingerprint;

/// A record with all that the library derives from it, which is worked out before the writer is asked.
pub struct Entry {
    variant: Variant,
    players: [String; 2],
    date: Option<String>,
    plies: u32,
    outcome: Option<Outcome>,
    pgn: String,
    visits: Vec<Visit>,
}

impl Entry {
    pub fn new(record: &Record) -> Result<Entry> {
        let (variant, game) = (record.variant(), record.game());
        let written =
            gunbai_record::write(record, Format::Pgn).map_err(|error| Code::BadRecord.because(error))?;
        Ok(Entry {
            variant,
            players: Side::BOTH
                .map(|side| record.headers.get(&Field::player(side)).unwrap_or_default().to_owned()),
            date: [Field::Start, Field::End].iter().find_map(|field| iso_date(record.headers.get(field)?)),
            plies: u32::try_from(game.moves().len()).unwrap_or(u32::MAX),
            outcome: record.outcome(),
            pgn: written.text,
            visits: positions::visits(&id_of(variant), &game),
        })
    }
}

/// A record as the library holds it.
pub struct Stored {
    pgn: String,
    variant: String,
    definition: Option<String>,
}

impl Stored {
    pub fn record(&self) -> Result<Record> {
        let unreadable =
            |cause: String| Code::Storage.because(format_args!("the stored game is unreadable: {cause}"));
        let variant = match &self.definition {
            Some(definition) => Variant::from_definition(definition),
            None => Variant::named(&self.variant),
        };
        let variant = variant.map_err(|error| unreadable(error.to_string()))?;
        let mut document = gunbai_record::read(self.pgn.as_bytes(), &[variant])
            .map_err(|error| unreadable(error.to_string()))?;
        document.records.pop().ok_or_else(|| unreadable("it is empty".to_owned()))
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

/// Keeps the rules of `variant` unless it is built in.
pub fn keep_variant(connection: &Connection, variant: Variant) -> Result<()> {
    if let Some(definition) = variant.definition() {
        (connection.prepare_cached("INSERT OR IGNORE INTO variants VALUES (?, ?)")?)
            .execute((id_of(variant), definition))?;
    }
    Ok(())
}

/// Writes the rows of a game but for its positions, under `id` or else a new one.
fn insert(connection: &Connection, id: Option<i64>, entry: &Entry) -> Result<i64> {
    keep_variant(connection, entry.variant)?;
    let [first, second] = &entry.players;
    let id =
        connection.prepare_cached("INSERT INTO games VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?)")?.insert((
            id,
            id_of(entry.variant),
            first,
            second,
            format!("{first}\n{second}").to_lowercase(),
            &entry.date,
            entry.plies,
            entry.outcome.and_then(|outcome| outcome.winner).map(|side| side == Side::Second),
            entry.outcome.map(|outcome| outcome.reason.as_str()),
            fingerprint(&entry.pgn).cast_signed(),
        ))?;
    connection.prepare_cached("INSERT INTO records VALUES (?, ?)")?.execute((id, &entry.pgn))?;
    Ok(id)
}

/// Stores a game in place of game `id`, or as a new one.
pub fn put(connection: &Connection, id: Option<i64>, entry: &Entry) -> Result<i64> {
    id.map_or(Ok(()), |id| remove(connection, id))?;
    let id = insert(connection, id, entry)?;
    positions::add(connection, &[(id, &entry.visits, entry.outcome)])?;
    Ok(id)
}

/// Stores those of `entries` that the library does not hold already, and returns their ids.
pub fn import(connection: &Connection, entries: &[Entry]) -> Result<Vec<i64>> {
    let mut twin = connection.prepare_cached(
        "SELECT 1 FROM games JOIN records ON game = id WHERE fingerprint = ? AND variant = ? AND pgn = ?",
    )?;
    let mut added = Vec::new();
    for entry in entries {
        if !twin.exists((fingerprint(&entry.pgn).cast_signed(), id_of(entry.variant), &entry.pgn))? {
            added.push((insert(connection, None, entry)?, entry.visits.as_slice(), entry.outcome));
        }
    }
    positions::add(connection, &added)?;
    Ok(added.into_iter().map(|(id, ..)| id).collect())
}

/// Removes a game. A table that it came from forgets it, and so never overwrites what takes its place.
pub fn remove(connection: &Connection, id: i64) -> Result<()> {
    let stored = load(connection, id)?;
    let record = stored.record()?;
    positions::remove(connection, id, &positions::visits(&stored.variant, &record.game()), record.outcome())?;
    connection.execute("DELETE FROM games WHERE id = ?", [id])?;
    Ok(())
}
