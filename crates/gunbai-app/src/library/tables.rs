//! Storing the games that are being played.

use rusqlite::{Connection, OptionalExtension};

use super::games::{self, Entry};
use super::ratings::{self, Pool, RatedGame};
use crate::app::Host;
use crate::error::{Code, Error, Result};
use crate::secrets::token;
use crate::table::{Role, Sheet};

/// The secrets that open a table.
#[derive(Clone)]
pub struct Tokens {
    pub owner: String,
    pub friend: Option<String>,
    pub spectator: String,
}

impl Tokens {
    pub fn new(host: &dyn Host, sheet: &Sheet) -> Result<Tokens> {
        let friend = sheet.is_by_link().then(|| token(host)).transpose()?;
        Ok(Tokens { owner: token(host)?, friend, spectator: token(host)? })
    }
}

pub struct Row {
    pub tokens: Tokens,
    /// The table's game in the library, once it is there.
    pub game: Option<i64>,
    /// Counts the changes, so that two servers on one library never overwrite each other's moves.
    pub revision: i64,
    pub sheet: Sheet,
}

/// A table's next state, which must be stored before anyone is told of it.
pub struct Update {
    pub(crate) id: i64,
    pub(crate) revision: i64,
    pub(crate) sheet: String,
    pub(crate) finished: bool,
    /// Whether a new game has begun, so that the last one stays in the library as it is.
    pub(crate) new_game: bool,
    /// The game, if the library should have it now.
    pub(crate) entry: Option<Entry>,
    /// The variant and the result, if a rated game has ended.
    pub(crate) rated: Option<(String, RatedGame)>,
}

fn missing() -> Error {
    Code::NotFound.because("this link opens no game")
}

pub fn create(connection: &Connection, tokens: &Tokens, game: Option<i64>, sheet: &Sheet) -> Result<()> {
    (connection.prepare_cached("INSERT INTO tables VALUES (NULL, ?, ?, ?, ?, 0, 0, ?)")?).execute((
        &tokens.owner,
        &tokens.friend,
        &tokens.spectator,
        game,
        sheet.to_json()?,
    ))?;
    Ok(())
}

/// The table that `token` opens, and as whom.
pub fn find(connection: &Connection, token: &str) -> Result<(i64, Role)> {
    let mut statement = connection.prepare_cached(
        "SELECT id, owner_token IS ?1, friend_token IS ?1 FROM tables
         WHERE owner_token = ?1 OR friend_token = ?1 OR spectator_token = ?1",
    )?;
    match statement.query_row([token], |row| row.try_into()).optional()?.ok_or_else(missing)? {
        (id, true, _) => Ok((id, Role::Owner)),
        (id, _, true) => Ok((id, Role::Friend)),
        (id, ..) => Ok((id, Role::Spectator)),
    }
}

const ROWS: &str = "SELECT owner_token, friend_token, spectator_token, game, revision, sheet FROM tables";

fn row(row: &rusqlite::Row<'_>) -> Result<Row> {
    let (owner, friend, spectator, game, revision, sheet): (_, _, _, _, _, String) = row.try_into()?;
    Ok(Row { tokens: Tokens { owner, friend, spectator }, game, revision, sheet: Sheet::from_json(&sheet)? })
}

pub fn load(connection: &Connection, id: i64) -> Result<Row> {
    let mut statement = connection.prepare_cached(&format!("{ROWS} WHERE id = ?"))?;
    statement.query_and_then([id], row)?.next().ok_or_else(missing)?
}

/// The unfinished games, newest first.
pub fn unfinished(connection: &Connection, most: usize) -> Result<Vec<Row>> {
    let mut statement = connection.prepare_cached(&format!("{ROWS} WHERE NOT finished ORDER BY id DESC"))?;
    statement.query_and_then([], row)?.take(most).collect()
}

/// The games that were set up at `date`.
pub fn begun_at(connection: &Connection, date: &str) -> Result<Vec<Row>> {
    let mut statement = connection.prepare_cached(&format!("{ROWS} WHERE sheet ->> 'date' = ?"))?;
    statement.query_and_then([date], row)?.collect()
}

/// Makes the update, and returns the id that the table's game has in the library.
pub fn update(connection: &Connection, update: &Update) -> Result<Option<i64>> {
    let mut current = connection.prepare_cached("SELECT game, revision FROM tables WHERE id = ?")?;
    let (mut game, revision): (Option<i64>, i64) =
        current.query_row([update.id], |row| row.try_into()).optional()?.ok_or_else(missing)?;
    if revision != update.revision {
        return Err(Code::Storage.because("another Gunbai with the same library has changed this game"));
    }
    game = game.filter(|_| !update.new_game);
    if let Some(entry) = &update.entry {
        game = Some(games::put(connection, game, entry)?);
    }
    if let Some((variant, rated)) = &update.rated {
        ratings::add(connection, Pool::Games, variant, rated)?;
    }
    (connection
        .prepare_cached("UPDATE tables SET game = ?, finished = ?, revision = ?, sheet = ? WHERE id = ?")?)
    .execute((game, update.finished, revision + 1, &update.sheet, update.id))?;
    Ok(game)
}

/// Removes a table, and with an unfinished one its copy among the games. A copy that the user has saved
/// anew is no longer the table's, and stays.
pub fn remove(connection: &Connection, host: &dyn Host, id: i64) -> Result<()> {
    let Row { game, sheet, .. } = load(connection, id)?;
    connection.execute("DELETE FROM tables WHERE id = ?", [id])?;
    if sheet.result.is_some() {
        return Ok(());
    }
    if let Some(lost) = sheet.rated_game(|| host.date()) {
        ratings::add(connection, Pool::Games, &sheet.variant, &lost)?;
    }
    game.map_or(Ok(()), |game| games::remove(connection, game))
}
