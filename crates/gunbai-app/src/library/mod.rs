//! The SQLite database that holds games, tables and progress.

pub mod backup;
pub mod cards;
pub mod games;
pub mod names;
pub mod positions;
pub mod progress;
pub mod puzzles;
pub mod ratings;
pub mod reviews;
mod schema;
pub mod search;
pub mod tables;
pub mod variants;

use std::sync::{Mutex, MutexGuard, OnceLock, PoisonError};

use rusqlite::{Connection, TransactionBehavior};

use crate::error::{Code, Error, Result};
use tables::Update;

/// Is shown a connection that could not be written, and why. It may give one to use in its place.
pub type Fallback = Box<dyn Fn(&Connection, &Error) -> Option<Connection> + Send + Sync>;

/// A checked database of the newest version.
pub struct Library {
    writer: Mutex<Connection>,
    reader: Option<Mutex<Connection>>,
    pub(crate) fallback: OnceLock<Fallback>,
}

fn lock(connection: &Mutex<Connection>) -> MutexGuard<'_, Connection> {
    connection.lock().unwrap_or_else(PoisonError::into_inner)
}

impl Library {
    /// Checks the database, runs the host's `pragmas`, and makes or migrates the schema.
    ///
    /// # Errors
    /// If it is damaged, newer or another program's, and then nothing is written to it.
    pub fn open(mut connection: Connection, pragmas: &str) -> Result<Library> {
        schema::prepare(&mut connection, pragmas)?;
        Ok(Library { writer: Mutex::new(connection), reader: None, fallback: OnceLock::new() })
    }

    /// Gives reading a connection of its own, so that it never waits for writing.
    #[must_use]
    pub fn with_reader(self, reader: Connection) -> Library {
        Library { reader: Some(Mutex::new(reader)), ..self }
    }

    /// Runs `query` on one state of the database.
    pub(crate) fn read<T>(&self, query: impl FnOnce(&Connection) -> Result<T>) -> Result<T> {
        let mut connection = lock(self.reader.as_ref().unwrap_or(&self.writer));
        let snapshot = connection.transaction()?;
        query(&snapshot)
    }

    /// Makes all of `change` or none of it, and returns once it is stored.
    ///
    /// # Errors
    /// If the change or the storage fails.
    pub fn write<T>(&self, change: impl Fn(&Connection) -> Result<T>) -> Result<T> {
        let attempt = |connection: &mut Connection| {
            let transaction = connection.transaction_with_behavior(TransactionBehavior::Immediate)?;
            let value = change(&transaction)?;
            transaction.commit()?;
            Ok::<T, Error>(value)
        };
        let mut connection = lock(&self.writer);
        attempt(&mut connection).or_else(|error| {
            let fallback = self.fallback.get().filter(|_| error.code == Code::Storage);
            *connection = fallback.and_then(|fallback| fallback(&connection, &error)).ok_or(error)?;
            connection.execute_batch("PRAGMA foreign_keys = ON")?;
            attempt(&mut connection)
        })
    }

    /// Stores the updates of many tables with one flush to disk. Each succeeds or fails by itself, and gives
    /// what [`Table::stored`](crate::Table::stored) takes.
    pub fn store_all(&self, updates: &[Update]) -> Vec<Result<Option<i64>>> {
        let all =
            self.write(|connection| Ok(updates.iter().map(|one| store_apart(connection, one)).collect()));
        all.unwrap_or_else(|error| vec![Err(error); updates.len()])
    }

    /// Leaves everything in the database's one file. Whatever is asked afterwards fails.
    ///
    /// # Errors
    /// If SQLite cannot finish; what was stored is then still in the files beside it.
    pub fn close(&self) -> Result<()> {
        // The last connection to close moves the write-ahead log into the file, and removes it.
        for connection in self.reader.iter().chain([&self.writer]) {
            let open = std::mem::replace(&mut *lock(connection), Connection::open_in_memory()?);
            open.close().map_err(|(_, error)| error)?;
        }
        Ok(())
    }
}

fn store_apart(connection: &Connection, update: &Update) -> Result<Option<i64>> {
    // A full disk makes SQLite abandon the transaction, and the rest of the batch must not go on without it.
    if connection.is_autocommit() {
        return Err(Code::Storage.because("the library could not be written"));
    }
    connection.prepare_cached("SAVEPOINT change")?.execute([])?;
    let result = tables::update(connection, update);
    if result.is_ok() {
        connection.prepare_cached("RELEASE change")?.execute([])?;
    } else if connection.execute_batch("ROLLBACK TO change; RELEASE change").is_err() {
        let _ = connection.execute_batch("ROLLBACK");
    }
    result
}
