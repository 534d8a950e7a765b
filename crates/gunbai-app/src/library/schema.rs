//! The library's checks, its schema and the migrations between versions.

use rusqlite::config::DbConfig::SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE;
use rusqlite::{Connection, TransactionBehavior};

use super::names;
use crate::error::{Code, Result};

/// "Gunb", which marks the file as ours.
const APPLICATION_ID: i32 = 0x4775_6E62;

/// The step at index `n` leads from version `n` to the next. A released step never changes.
const MIGRATIONS: &[&str] =
    &[include_str!("migrations/1.sql"), include_str!("migrations/2.sql"), include_str!("migrations/3.sql")];

/// A library from before this version has its games named anew. Raise it, with a step, when definitions change.
const NAMED_SINCE: u32 = 2;

/// Makes the library or brings it up to date, if need be. Nothing is written to one that fails a check.
pub fn prepare(connection: &mut Connection, pragmas: &str) -> Result<()> {
    connection.set_db_config(SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, true)?;
    check(connection)
        .map_err(|cause| Code::Storage.because(format_args!("{cause}. The file is left as it was")))?;
    connection.set_db_config(SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, false)?;
    connection.execute_batch(pragmas)?;
    connection.execute_batch("PRAGMA foreign_keys = ON")?;
    let rename =
        |connection: &Connection, from| if from < NAMED_SINCE { names::add_all(connection) } else { Ok(()) };
    Ok(migrate(connection, MIGRATIONS, rename)?)
}

fn check(connection: &Connection) -> Result<(), String> {
    let unreadable = |error: rusqlite::Error| match error.sqlite_error_code() {
        Some(rusqlite::ErrorCode::NotADatabase | rusqlite::ErrorCode::DatabaseCorrupt) => {
            format!("it is damaged ({error})")
        }
        _ => error.to_string(),
    };
    let number = |query| connection.query_row(query, [], |row| row.get::<_, i64>(0)).map_err(unreadable);
    let (owner, version) = (number("PRAGMA application_id")?, number("PRAGMA user_version")?);
    let blank = owner == 0 && version == 0 && number("SELECT count(*) FROM sqlite_schema")? == 0;
    if !blank && (owner != i64::from(APPLICATION_ID) || version < 1) {
        return Err("it is another program's database".to_owned());
    }
    if version > MIGRATIONS.len() as i64 {
        let known = MIGRATIONS.len();
        return Err(format!(
            "a newer Gunbai wrote it (version {version}; this one reads up to version {known})"
        ));
    }
    let verdict: String =
        connection.query_row("PRAGMA quick_check(1)", [], |row| row.get(0)).map_err(unreadable)?;
    if verdict == "ok" { Ok(()) } else { Err(format!("it is damaged ({})", verdict.replace('\n', " "))) }
}

/// Takes every missing step and then `finish`, which is told the version that it found, or does none of it.
fn migrate(
    connection: &mut Connection,
    steps: &[&str],
    finish: impl Fn(&Connection, u32) -> rusqlite::Result<()>,
) -> rusqlite::Result<()> {
    let version = |connection: &Connection| -> rusqlite::Result<u32> {
        connection.pragma_query_value(None, "user_version", |row| row.get(0))
    };
    // A library that is up to date is not written to, so that it opens on a full disk.
    if version(connection)? as usize >= steps.len() {
        return Ok(());
    }
    let transaction = connection.transaction_with_behavior(TransactionBehavior::Immediate)?;
    let found = version(&transaction)?;
    for (reached, step) in (1..).zip(steps).skip(found as usize) {
        transaction.execute_batch(step)?;
        transaction.pragma_update(None, "application_id", APPLICATION_ID)?;
        transaction.pragma_update(None, "user_version", reached)?;
    }
    finish(&transaction, found)?;
    transaction.commit()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn version(connection: &Connection) -> i32 {
        connection.pragma_query_value(None, "user_version", |row| row.get(0)).unwrap()
    }

    #[test]
    fn migration_takes_the_missing_steps_or_none() {
        let mut connection = Connection::open_in_memory().unwrap();
        let (first, second) =
            ("CREATE TABLE t (a); INSERT INTO t VALUES (7)", "ALTER TABLE t ADD b DEFAULT 8");
        migrate(&mut connection, &[first], |_, _| Ok(())).unwrap();
        migrate(&mut connection, &[first, second, "nonsense"], |_, _| Ok(())).unwrap_err();
        migrate(&mut connection, &[first, second], |_, _| Err(rusqlite::Error::InvalidQuery)).unwrap_err();
        assert_eq!(version(&connection), 1);
        migrate(&mut connection, &[first, second], |_, _| Ok(())).unwrap();
        assert_eq!(version(&connection), 2);
        assert_eq!(connection.query_row("SELECT a + b FROM t", [], |row| row.get(0)), Ok(15));
    }
}
