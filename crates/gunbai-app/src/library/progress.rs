//! Which lessons and puzzles are done, the user's problem sets, and the rated games and puzzles.

use rusqlite::{Connection, OptionalExtension};
use serde_json::{Map, Value};

use crate::error::Result;

pub fn all(connection: &Connection) -> Result<Map<String, Value>> {
    let mut statement = connection.prepare_cached("SELECT key, value FROM progress")?;
    let rows = statement.query_map([], |row| {
        Ok((row.get(0)?, serde_json::from_str(&row.get::<_, String>(1)?).unwrap_or_default()))
    })?;
    Ok(rows.collect::<rusqlite::Result<_>>()?)
}

/// The values of all the keys that start with `prefix`.
pub fn under(connection: &Connection, prefix: &str) -> Result<Vec<String>> {
    let mut statement = connection
        .prepare_cached("SELECT value FROM progress WHERE key >= ?1 AND key < ?1 || char(1114111)")?;
    Ok(statement.query_map([prefix], |row| row.get(0))?.collect::<rusqlite::Result<_>>()?)
}

pub fn count_under(connection: &Connection, prefix: &str) -> Result<u32> {
    let query = "SELECT count(*) FROM progress WHERE key >= ?1 AND key < ?1 || char(1114111)";
    Ok(connection.query_row(query, [prefix], |row| row.get(0))?)
}

/// What follows `prefix` in all the keys that start with it.
pub fn names_under(connection: &Connection, prefix: &str) -> Result<Vec<String>> {
    let mut statement = connection.prepare_cached(
        "SELECT substr(key, length(?1) + 1) FROM progress WHERE key >= ?1 AND key < ?1 || char(1114111)",
    )?;
    Ok(statement.query_map([prefix], |row| row.get(0))?.collect::<rusqlite::Result<_>>()?)
}

pub fn keep(connection: &Connection, key: &str, value: &Value) -> Result<()> {
    connection.execute("INSERT OR REPLACE INTO progress VALUES (?, ?)", (key, value.to_string()))?;
    Ok(())
}

/// Keeps `value` unless `key` has one, and tells whether it did.
pub fn add(connection: &Connection, key: &str, value: &Value) -> Result<bool> {
    Ok(connection.execute("INSERT OR IGNORE INTO progress VALUES (?, ?)", (key, value.to_string()))? > 0)
}

/// The value of `key`, if it has one.
pub fn get(connection: &Connection, key: &str) -> Result<Option<Value>> {
    let query = "SELECT value FROM progress WHERE key = ?";
    let text: Option<String> = connection.query_row(query, [key], |row| row.get(0)).optional()?;
    Ok(text.and_then(|text| serde_json::from_str(&text).ok()))
}

pub fn remove(connection: &Connection, key: &str) -> Result<()> {
    connection.execute("DELETE FROM progress WHERE key = ?", [key])?;
    Ok(())
}
