//! The rules of games that are not built in, and which of them the user has put on the menu.

use std::collections::HashMap;

use gunbai_games::Variant;
use rusqlite::Connection;

use crate::catalogue::id_of;
use crate::error::Result;

/// A game on the menu is a row of `settings` with this before its id.
const ON_MENU: &str = "menu:";

/// Every definition, by id.
pub fn definitions(connection: &Connection) -> Result<HashMap<String, String>> {
    let mut statement = connection.prepare("SELECT id, definition FROM variants")?;
    Ok(statement.query_map([], |row| row.try_into())?.collect::<rusqlite::Result<_>>()?)
}

/// Keeps the rules of `variant` unless it is built in.
pub fn keep(connection: &Connection, variant: Variant) -> Result<()> {
    if let Some(definition) = variant.definition() {
        keep_definition(connection, &id_of(variant), definition)?;
    }
    Ok(())
}

/// Tells whether the definition is new.
pub fn keep_definition(connection: &Connection, id: &str, definition: &str) -> Result<bool> {
    let mut statement = connection.prepare_cached("INSERT OR IGNORE INTO variants VALUES (?, ?)")?;
    Ok(statement.execute((id, definition))? > 0)
}

/// The ids of the games that the user has put on the menu, in order.
pub fn on_menu(connection: &Connection) -> Result<Vec<String>> {
    let mut statement =
        connection.prepare_cached("SELECT value FROM settings WHERE name = ? || value ORDER BY name")?;
    Ok(statement.query_map([ON_MENU], |row| row.get(0))?.collect::<rusqlite::Result<_>>()?)
}

pub fn put_on_menu(connection: &Connection, id: &str) -> Result<()> {
    connection.execute("INSERT OR IGNORE INTO settings VALUES (?1 || ?2, ?2)", [ON_MENU, id])?;
    Ok(())
}

pub fn take_off_menu(connection: &Connection, id: &str) -> Result<()> {
    connection.execute("DELETE FROM settings WHERE name = ? || ?", [ON_MENU, id])?;
    Ok(())
}
