//! `gunbai` without a command, as a double click starts it. A second start opens the board of the first.

use std::fs::{self, File, TryLockError};
use std::path::Path;
use std::thread;
use std::time::{Duration, Instant};

use anyhow::ensure;
use gunbai_server::{Config, Server};

use super::serve;
use crate::console;

/// Locked by the program that serves the board. The system unlocks it however that ends.
const LOCK_FILE: &str = "board.lock";
/// A file of its own, since on Windows a locked one cannot be read.
const ADDRESS_FILE: &str = "board.address";
/// The first start may be migrating a large library.
const PATIENCE: Duration = Duration::from_secs(120);

enum Start {
    /// With the lock, unless the folder cannot hold one.
    First(Option<File>),
    Second {
        address: String,
    },
}

pub fn run() -> anyhow::Result<()> {
    let data = serve::data_folder(None)?;
    match find_place(&data)? {
        Start::Second { address } => {
            serve::print_address(&address)?;
            eprintln!("Gunbai is running already.");
            if !serve::open_browser(&address) {
                console::hold();
            }
            Ok(())
        }
        Start::First(lock) => {
            let config = Config { host: None, port: None, data, engines: Vec::new(), new_key: false };
            let server = Server::bind(&config)?;
            if lock.is_some() {
                // The board works without it, and a second start then says that it cannot be found.
                let _ = fs::write(config.data.join(ADDRESS_FILE), server.address());
            }
            serve::announce_and_run(server, &config, true)
        }
    }
}

fn find_place(data: &Path) -> anyhow::Result<Start> {
    let mut options = File::options();
    options.write(true).create(true).truncate(false);
    // The server names what is wrong with a folder.
    let Ok(lock) = fs::create_dir_all(data).and_then(|()| options.open(data.join(LOCK_FILE))) else {
        return Ok(Start::First(None));
    };
    let (address_file, started) = (data.join(ADDRESS_FILE), Instant::now());
    loop {
        match lock.try_lock() {
            Ok(()) => {
                let _ = fs::remove_file(&address_file);
                return Ok(Start::First(Some(lock)));
            }
            Err(TryLockError::Error(_)) => return Ok(Start::First(None)),
            // Which also gives a start in the same instant the time to remove an old address.
            Err(TryLockError::WouldBlock) => thread::sleep(Duration::from_millis(100)),
        }
        if let Some(address) = fs::read_to_string(&address_file).ok().filter(|text| is_local_address(text)) {
            return Ok(Start::Second { address });
        }
        ensure!(
            started.elapsed() < PATIENCE,
            "Gunbai is running already, but has opened no board; close its window and start it again"
        );
    }
}

/// Nothing else is handed to the system to open.
fn is_local_address(text: &str) -> bool {
    let port = text.strip_prefix("http://127.0.0.1:").and_then(|rest| rest.strip_suffix('/'));
    port.is_some_and(|port| port.parse::<u16>().is_ok())
}
