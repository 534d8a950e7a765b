//! The library's file, and the thread that stores the tables' moves in it.

use std::path::Path;
use std::sync::{Arc, mpsc};
use std::time::Duration;
use std::{fs, io, iter, thread};

use gunbai_app::{App, Code, Host, Library, Result, Update};
use rusqlite::{Connection, OpenFlags};
use tokio::sync::oneshot;

/// A plain flush on macOS leaves the data in the drive's cache; elsewhere `fullfsync` changes nothing.
const WRITING: &str = "PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; PRAGMA fullfsync = ON;
    PRAGMA cache_size = -32768; PRAGMA journal_size_limit = 33554432;";
const READING: &str = "PRAGMA query_only = ON; PRAGMA cache_size = -32768;";

pub fn open(path: &Path) -> Result<Library> {
    create_private(path).map_err(|error| Code::Storage.because(error))?;
    let library = Library::open(connect(path)?, WRITING).map_err(|error| {
        error
            .code
            .because(format_args!("{error}; to start a new library, move it away or give another --data"))
    })?;
    let reader = connect(path)?;
    reader.execute_batch(READING)?;
    Ok(library.with_reader(reader))
}

fn connect(path: &Path) -> Result<Connection> {
    let flags = OpenFlags::default().difference(OpenFlags::SQLITE_OPEN_URI);
    let connection = Connection::open_with_flags(path, flags)?;
    // Another `gunbai` may have the same library open.
    connection.busy_timeout(Duration::from_secs(10))?;
    Ok(connection)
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

/// The key that the library keeps, which is made if it has none or a `new` one is wanted.
pub fn owners_key(library: &Library, host: &dyn Host, new: bool) -> Result<String> {
    let (conflict, fresh) = (if new { "REPLACE" } else { "IGNORE" }, gunbai_app::token(host)?);
    library.write(|connection| {
        connection.execute(&format!("INSERT OR {conflict} INTO settings VALUES ('key', ?)"), [&fresh])?;
        Ok(connection.query_row("SELECT value FROM settings WHERE name = 'key'", [], |row| row.get(0))?)
    })
}

type Receipt = oneshot::Sender<Result<Option<i64>>>;

/// Commits all the updates that wait for it together, so that hundreds of games share one flush to disk.
pub struct Scribe(mpsc::Sender<(Update, Receipt)>);

impl Scribe {
    pub fn start(app: Arc<App>) -> Result<Scribe> {
        let (sender, queue) = mpsc::channel::<(Update, Receipt)>();
        let write_all = move || {
            while let Ok(first) = queue.recv() {
                let (updates, receipts): (Vec<_>, Vec<_>) = iter::once(first).chain(queue.try_iter()).unzip();
                for (receipt, stored) in iter::zip(receipts, app.library().store_all(&updates)) {
                    let _ = receipt.send(stored);
                }
            }
        };
        let started = thread::Builder::new().name("library".to_owned()).spawn(write_all);
        started.map(|_| Scribe(sender)).map_err(|error| Code::Storage.because(error))
    }

    /// Returns once the update is on disk.
    pub async fn store(&self, update: Update) -> Result<Option<i64>> {
        let (receipt, stored) = oneshot::channel();
        let _ = self.0.send((update, receipt));
        stored.await.map_err(|_| Code::Storage.because("the library has stopped"))?
    }
}
