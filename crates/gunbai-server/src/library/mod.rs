//! The SQLite file that holds games, tables and progress.
//!
//! One thread writes. It commits all the changes that wait for it together, so that hundreds of
//! games share one flush to disk. Reading has a connection of its own and never waits for writing.

pub mod games;
pub mod positions;
pub mod progress;
mod schema;
pub mod search;
pub mod tables;

use std::collections::HashMap;
use std::path::Path;
use std::sync::{Arc, Mutex, PoisonError, mpsc};
use std::{fs, io, thread};

use rusqlite::{Connection, TransactionBehavior};
use tokio::sync::oneshot;

use crate::error::{Code, Error, Result, blocking};
use crate::secrets;

/// A change to make. It is given the open transaction, or the reason why there is none.
type Change = Box<dyn FnOnce(Result<&Connection>) -> Reply + Send>;
/// Reports a change's result, once the commit's is known.
type Reply = Box<dyn FnOnce(Result<()>) + Send>;

pub struct Library {
    changes: mpsc::Sender<Change>,
    reader: Arc<Mutex<Connection>>,
}

/// What the server needs from the library before its first request.
pub struct Kept {
    /// The owner's key.
    pub key: String,
    /// The definitions of stored games' variants, by id.
    pub definitions: HashMap<String, String>,
}

impl Library {
    pub fn open(path: &Path, new_key: bool) -> Result<(Library, Kept)> {
        create_private(path).map_err(|error| Code::Storage.because(error))?;
        let writer = schema::open(path)?;
        let conflict = if new_key { "REPLACE" } else { "IGNORE" };
        writer
            .execute(&format!("INSERT OR {conflict} INTO settings VALUES ('key', ?)"), [secrets::token()?])?;
        let key = writer.query_row("SELECT value FROM settings WHERE name = 'key'", [], |row| row.get(0))?;
        let definitions = (writer.prepare("SELECT id, definition FROM variants")?)
            .query_map([], |row| row.try_into())?
            .collect::<rusqlite::Result<_>>()?;
        let reader = schema::connect(path)?;
        reader.execute_batch("PRAGMA query_only = ON; PRAGMA cache_size = -32768;")?;
        let (changes, queue) = mpsc::channel();
        (thread::Builder::new().name("library".to_owned()))
            .spawn(move || write_all(writer, &queue))
            .map_err(|error| Code::Storage.because(error))?;
        Ok((Library { changes, reader: Arc::new(Mutex::new(reader)) }, Kept { key, definitions }))
    }

    pub async fn read<T: Send + 'static>(
        &self,
        query: impl FnOnce(&Connection) -> Result<T> + Send + 'static,
    ) -> Result<T> {
        let reader = self.reader.clone();
        blocking(move || {
            let mut connection = reader.lock().unwrap_or_else(PoisonError::into_inner);
            let snapshot = connection.transaction()?;
            query(&snapshot)
        })
        .await
    }

    /// Makes all of `change` or none of it, and returns once it is on disk.
    pub async fn write<T: Send + 'static>(
        &self,
        change: impl FnOnce(&Connection) -> Result<T> + Send + 'static,
    ) -> Result<T> {
        let (sender, receiver) = oneshot::channel();
        let _ = self.changes.send(Box::new(move |connection| {
            let result = connection.and_then(|connection| atomically(connection, change));
            Box::new(move |committed| {
                let _ = sender.send(result.and_then(|value| committed.map(|()| value)));
            })
        }));
        receiver.await.map_err(|_| Code::Storage.because("the library has stopped"))?
    }
}

/// The file holds the tokens, so other users of the computer may not read it.
fn create_private(path: &Path) -> io::Result<()> {
    path.parent().map_or(Ok(()), fs::create_dir_all)?;
    let mut options = fs::File::options();
    #[cfg(unix)]
    std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
    match options.write(true).create_new(true).open(path) {
        Err(error) if error.kind() != io::ErrorKind::AlreadyExists => Err(error),
        _ => Ok(()),
    }
}

fn atomically<T>(connection: &Connection, change: impl FnOnce(&Connection) -> Result<T>) -> Result<T> {
    // A full disk makes SQLite abandon the transaction, and the rest of the batch must not go on without it.
    if connection.is_autocommit() {
        return Err(Code::Storage.because("the library could not be written"));
    }
    connection.prepare_cached("SAVEPOINT change")?.execute([])?;
    let result = change(connection);
    if result.is_ok() {
        connection.prepare_cached("RELEASE change")?.execute([])?;
    } else if connection.execute_batch("ROLLBACK TO change; RELEASE change").is_err() {
        let _ = connection.execute_batch("ROLLBACK");
    }
    result
}

fn write_all(mut connection: Connection, queue: &mpsc::Receiver<Change>) {
    while let Ok(first) = queue.recv() {
        let batch: Vec<Change> = std::iter::once(first).chain(queue.try_iter()).collect();
        let transaction =
            connection.transaction_with_behavior(TransactionBehavior::Immediate).map_err(Error::from);
        let replies: Vec<Reply> =
            batch.into_iter().map(|change| change(transaction.as_deref().map_err(Error::clone))).collect();
        let committed = transaction.and_then(|transaction| Ok(transaction.commit()?));
        for reply in replies {
            reply(committed.clone());
        }
    }
}
