//! The library's file, in the origin's private file system.

use rusqlite::Connection;
use rusqlite::backup::{Backup, StepResult};
use sqlite_wasm_rs::WasmOsCallback;
use sqlite_wasm_vfs::sahpool::{self, OpfsSAHPoolCfgBuilder};

const VFS: &str = "private-files";
const FILE: &str = "library.sqlite";

/// A commit is flushed before it returns. No other connection exists, and temporary files would each need a slot.
const PRAGMAS: &str =
    "PRAGMA locking_mode = EXCLUSIVE; PRAGMA synchronous = FULL; PRAGMA temp_store = MEMORY;
    PRAGMA journal_size_limit = 1048576; PRAGMA cache_size = -16384;";

/// Opens the file in `folder`, which no other worker can do from then on.
pub async fn open(folder: &str) -> Result<Connection, String> {
    let pool = OpfsSAHPoolCfgBuilder::new().vfs_name(VFS).directory(folder).build();
    sahpool::install::<WasmOsCallback>(&pool, false).await.map_err(|error| error.to_string())?;
    let connection = Connection::open_with_flags_and_vfs(FILE, rusqlite::OpenFlags::default(), VFS);
    connection
        .and_then(|connection| connection.execute_batch(PRAGMAS).map(|()| connection))
        .map_err(|error| error.to_string())
}

/// All that `stored` holds, in memory.
pub fn copy_to_memory(stored: &Connection) -> Option<Connection> {
    let mut copy = Connection::open_in_memory().ok()?;
    let step = Backup::new(stored, &mut copy).and_then(|backup| backup.step(-1));
    (step == Ok(StepResult::Done)).then_some(copy)
}
