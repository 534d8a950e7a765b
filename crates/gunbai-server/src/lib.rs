//! The server behind `gunbai serve`: HTTP, WebSockets, the game library, and the page's files.
//! `docs/server.md` describes its routes and limits.
//!
//! Internal to Gunbai: any release may change it. Programs use the `gunbai` crate.

mod access;
mod analysis;
mod app;
mod catalogue;
mod engines;
mod error;
mod library;
mod limits;
mod line;
mod listen;
mod routes;
mod secrets;
mod shapes;
mod table;

use std::io;
use std::net::TcpListener;
use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use crate::access::Door;
use crate::app::{App, Shared};
use crate::catalogue::Catalogue;
use crate::engines::Engines;
use crate::library::Library;
use crate::limits::Quota;
use crate::table::Hall;

/// How to serve.
#[derive(Clone, Debug)]
pub struct Config {
    /// The address to listen on, which makes the owner show a key. `None` is loopback without a key.
    pub host: Option<String>,
    /// The port. `None` is the usual one, or a free one if that is taken.
    pub port: Option<u16>,
    /// The folder of the library and the user's variant files.
    pub data: PathBuf,
    /// The commands that start the USI engines to offer.
    pub engines: Vec<String>,
    /// Whether to replace the owner's key, which otherwise stays the same from run to run.
    pub new_key: bool,
}

/// Why the server cannot start.
#[derive(Debug, thiserror::Error)]
pub enum StartError {
    /// The address cannot be had.
    #[error("cannot listen on {address}: {cause}")]
    Listen {
        /// The host and port.
        address: String,
        /// Why.
        cause: io::Error,
    },
    /// The library is damaged, too new, or out of reach.
    #[error("cannot open the library {}: {cause}", path.display())]
    Library {
        /// Its file.
        path: PathBuf,
        /// Why.
        cause: String,
    },
    /// A registered engine does not answer.
    #[error("cannot use the engine `{command}`: {cause}")]
    Engine {
        /// What should start it.
        command: String,
        /// Why.
        cause: String,
    },
}

/// A server that has its port and its library, and is ready to run.
pub struct Server {
    listener: TcpListener,
    address: String,
    app: App,
}

impl Server {
    /// Takes the port, opens the library and tries each registered engine.
    ///
    /// # Errors
    /// If one of those fails.
    pub fn bind(config: &Config) -> Result<Server, StartError> {
        let (listener, local) = listen::bind(config.host.as_deref(), config.port)?;
        let engines = Engines::register(&config.engines)?;
        let path = config.data.join("library.sqlite");
        let (library, kept) = Library::open(&path, config.new_key)
            .map_err(|error| StartError::Library { path, cause: error.to_string() })?;
        let origin = listen::origin(config.host.as_deref(), local);
        let (door, address) = match config.host {
            None => (Door::Loopback, format!("{origin}/")),
            Some(_) => (Door::Key(kept.key.clone()), format!("{origin}/#key={}", kept.key)),
        };
        let app = Arc::new(Shared {
            door,
            origin,
            reachable: !local.ip().is_loopback(),
            library,
            catalogue: Catalogue::new(config.data.clone(), kept.definitions),
            engines,
            hall: Hall::default(),
            searches: Quota::new(limits::SEARCHES, "searches"),
            analysis_lines: Quota::new(limits::ANALYSIS_LINES, "analysis boards"),
            record_jobs: Quota::new(limits::RECORD_JOBS, "imports and exports"),
        });
        Ok(Server { listener, address, app })
    }

    /// The address that opens the page as its owner.
    #[must_use]
    pub fn address(&self) -> &str {
        &self.address
    }

    /// Serves until Ctrl-C.
    ///
    /// # Errors
    /// If the system refuses threads or the port.
    pub fn run(self) -> io::Result<()> {
        // Each line is a file to the system, whose usual allowance is below the stated limits.
        let _ = rlimit::increase_nofile_limit(16_384);
        let runtime = tokio::runtime::Runtime::new()?;
        self.listener.set_nonblocking(true)?;
        let served = runtime.block_on(async {
            let listener = tokio::net::TcpListener::from_std(self.listener)?;
            tokio::select! {
                never = listen::serve(listener, routes::router(self.app), limits::SLOWEST_REQUEST) => match never {},
                interrupted = tokio::signal::ctrl_c() => interrupted,
            }
        });
        // Dropping the tasks stops their searches, and with those the engines' processes.
        runtime.shutdown_timeout(Duration::from_secs(2));
        served
    }
}
