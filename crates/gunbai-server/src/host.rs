//! What the app is given of this computer.

use std::path::PathBuf;
use std::time::{Duration, Instant};

use gunbai_app::{Ability, Code, Host, OutsideEngine, Result};
use gunbai_games::VariantFile;
use rusqlite::Connection;

pub struct ServerHost {
    pub started: Instant,
    pub origin: String,
    pub shared: bool,
    pub data: PathBuf,
    pub engines: Vec<OutsideEngine>,
}

impl Host for ServerHost {
    fn now(&self) -> Duration {
        self.started.elapsed()
    }

    /// The standard library knows no time zone, and SQLite does.
    fn date(&self) -> String {
        let query = "SELECT strftime('%Y/%m/%d %H:%M:%S', 'now', 'localtime')";
        let date =
            Connection::open_in_memory().and_then(|sqlite| sqlite.query_row(query, [], |row| row.get(0)));
        date.unwrap_or_default()
    }

    fn random(&self, bytes: &mut [u8]) -> Result<()> {
        getrandom::fill(bytes).map_err(|error| {
            Code::Storage.because(format_args!("the system gave no random numbers: {error}"))
        })
    }

    fn abilities(&self) -> &[Ability] {
        &[Ability::Library, Ability::Engine, Ability::Links, Ability::OutsideEngines, Ability::VariantFolder]
    }

    fn origin(&self) -> &str {
        &self.origin
    }

    fn is_shared(&self) -> bool {
        self.shared
    }

    fn variant_files(&self) -> Vec<VariantFile> {
        gunbai_games::variant_files(&self.data)
    }

    fn outside_engines(&self) -> Vec<OutsideEngine> {
        self.engines.clone()
    }
}
