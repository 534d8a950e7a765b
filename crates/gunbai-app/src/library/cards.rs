//! The drills: the player's mistakes that a deeper search confirmed, and when each comes back.

use gunbai_coach::drills::Schedule;
use gunbai_games::AnyGame;
use rusqlite::{Connection, OptionalExtension};
use serde::{Deserialize, Serialize};

use super::positions;
use crate::error::Result;
use crate::shapes::to_json;

/// So many cards are shown for the first time on one day, so that a large import does not bury the player.
const NEW_A_DAY: u32 = 20;

/// The player's mistakes with their cards, where `?1` is the player's names as JSON.
const OWN: &str =
    "FROM mistakes LEFT JOIN cards ON id = card WHERE name IN (SELECT value FROM json_each(?1))";

/// A card as a backup carries it.
#[derive(Serialize, Deserialize)]
pub struct Card {
    pub id: i64,
    /// The deeper search's review of the mistake, if it is one.
    pub review: Option<String>,
    pub schedule: Option<Schedule>,
}

/// A move of a stored game.
#[derive(Clone, Copy, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct StoredMove {
    pub game: i64,
    /// From 1.
    pub ply: u32,
}

/// How the player's drills stand.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct DrillCounts {
    /// The mistakes that wait for their deeper search.
    unchecked: u32,
    cards: u32,
    pub due: u32,
    /// Where none is due, the days until one is.
    wait: Option<u32>,
}

/// The id of the card for the move at `index` of `game`. Backups carry it, so it never changes.
pub fn id(variant: &str, game: &AnyGame, index: usize) -> i64 {
    let [before, after] = [index, index + 1].map(|ply| positions::key(variant, &game.positions()[ply]));
    before ^ after.rotate_left(32)
}

fn card(row: &rusqlite::Row<'_>) -> rusqlite::Result<Card> {
    let schedule = row.get::<_, Option<String>>(2)?.and_then(|json| serde_json::from_str(&json).ok());
    Ok(Card { id: row.get(0)?, review: row.get(1)?, schedule })
}

pub fn all(connection: &Connection) -> Result<Vec<Card>> {
    let mut statement = connection.prepare("SELECT id, review, schedule FROM cards")?;
    Ok(statement.query_map([], card)?.collect::<rusqlite::Result<_>>()?)
}

/// The card of a mistake, once that has been checked.
pub fn of(connection: &Connection, at: StoredMove) -> Result<Option<Card>> {
    let query =
        "SELECT id, review, schedule FROM mistakes JOIN cards ON id = card WHERE game = ? AND ply = ?";
    Ok(connection.query_row(query, (at.game, at.ply), card).optional()?)
}

/// Stores `card`, unless the library has it with an answer as late.
pub fn put(connection: &Connection, card: &Card) -> Result<()> {
    let mut statement = connection.prepare_cached(
        "INSERT INTO cards (id, review, schedule) VALUES (?1, ?2, ?3) ON CONFLICT DO UPDATE
         SET review = ?2, schedule = ?3 WHERE ?3 ->> 'last' > coalesce(schedule ->> 'last', -1)",
    )?;
    statement.execute((card.id, &card.review, card.schedule.as_ref().map(to_json)))?;
    Ok(())
}

pub fn remove(connection: &Connection, id: i64) -> Result<()> {
    connection.execute("DELETE FROM cards WHERE id = ?", [id])?;
    Ok(())
}

fn first(connection: &Connection, query: &str, values: impl rusqlite::Params) -> Result<Option<StoredMove>> {
    let mut statement = connection.prepare_cached(&format!("SELECT game, ply {OWN} {query} LIMIT 1"))?;
    Ok(statement
        .query_row(values, |row| Ok(StoredMove { game: row.get(0)?, ply: row.get(1)? }))
        .optional()?)
}

/// The player's newest mistake that has had no deeper search, outside the games `skipped`.
pub fn next_unchecked(
    connection: &Connection,
    names: &[String],
    skipped: &[i64],
) -> Result<Option<StoredMove>> {
    let query = "AND id IS NULL AND game NOT IN (SELECT value FROM json_each(?2)) ORDER BY game DESC";
    first(connection, query, [to_json(&names), to_json(&skipped)])
}

/// The longest overdue card, or else a new one from the newest game. Ask [`count`] whether any is due.
pub fn next_due(connection: &Connection, names: &[String], today: u16) -> Result<Option<StoredMove>> {
    let query = "AND review IS NOT NULL AND coalesce(due, ?2) <= ?2 ORDER BY due NULLS LAST, game DESC, ply";
    first(connection, query, (to_json(&names), today))
}

pub fn count(connection: &Connection, names: &[String], today: u16) -> Result<DrillCounts> {
    let mut statement = connection.prepare_cached(&format!(
        "SELECT count(*) FILTER (WHERE id IS NULL), count(review), count(review) - count(due),
            count(*) FILTER (WHERE first = ?2), count(*) FILTER (WHERE due <= ?2), min(due) - ?2
         FROM (SELECT id, review, first, due {OWN} GROUP BY card)"
    ))?;
    let (unchecked, cards, new, begun, overdue, wait): (u32, u32, u32, u32, u32, Option<i64>) =
        statement.query_row((to_json(&names), today), |row| row.try_into())?;
    let due = overdue + new.min(NEW_A_DAY.saturating_sub(begun));
    let wait = if new > 0 { Some(1) } else { wait.and_then(|days| days.try_into().ok()) };
    Ok(DrillCounts { unchecked, cards, due, wait: wait.filter(|_| due == 0) })
}
