//! The server behind `gunbai serve`: a host of `gunbai-app` with sockets, access, limits and outside engines.
//! `docs/programmers/server.md` describes its routes and limits.
//!
//! Internal to Gunbai: any release may change it. Programs use the `gunbai` crate.

mod access;
mod analysis;
mod engines;
mod error;
mod hall;
mod host;
mod limits;
mod listen;
mod routes;
mod socket;
mod state;
mod storage;

use std::io;
use std::net::TcpListener;
use std::path::PathBuf;
use std::sync::Arc;
use std::time::{Duration, Instant};

use gunbai_app::App;

use crate::access::Door;
use crate::engines::Engines;
use crate::hall::Hall;
use crate::host::ServerHost;
use crate::limits::Allowances;
use crate::state::{ServerState, Shared};
use crate::storage::Scribe;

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
    state: ServerState,
}

impl Server {
    /// Takes the port, opens the library and tries each registered engine.
    ///
    /// # Errors
    /// If one of those fails.
    pub fn bind(config: &Config) -> Result<Server, StartError> {
        let (listener, local) = listen::bind(config.host.as_deref(), config.port)?;
        let engines = Arc::new(Engines::register(&config.engines)?);
        let (origin, started) = (listen::origin(config.host.as_deref(), local), Instant::now());
        let host = ServerHost {
            started,
            origin: origin.clone(),
            shared: !local.ip().is_loopback(),
            data: config.data.clone(),
            engines: engines.listed(),
        };
        let path = config.data.join("library.sqlite");
        let opened = storage::open(&path).and_then(|library| {
            let key = storage::owners_key(&library, &host, config.new_key)?;
            let app = Arc::new(App::new(library, Box::new(host))?);
            Ok((key, Scribe::start(app.clone())?, app))
        });
        let (key, scribe, app) =
            opened.map_err(|error| StartError::Library { path, cause: error.to_string() })?;
        let (address, door) = match config.host {
            None => (format!("{origin}/"), Door::Loopback),
            Some(_) => (format!("{origin}/#key={key}"), Door::Key(key)),
        };
        let (hall, allowances) = (Hall::default(), Allowances::new());
        let state = Arc::new(Shared { app, started, door, scribe, engines, hall, allowances });
        Ok(Server { listener, address, state })
    }

    /// The address that opens the page as its owner.
    #[must_use]
    pub fn address(&self) -> &str {
        &self.address
    }

    /// Serves until Ctrl-C or a request to terminate, and leaves the library as one file.
    ///
    /// # Errors
    /// If the system refuses threads or the port, or the library cannot be closed.
    pub fn run(self) -> io::Result<()> {
        // Each socket is a file to the system, whose usual allowance is below the stated limits.
        let _ = rlimit::increase_nofile_limit(16_384);
        let runtime = tokio::runtime::Runtime::new()?;
        self.listener.set_nonblocking(true)?;
        let served = runtime.block_on(async {
            let listener = tokio::net::TcpListener::from_std(self.listener)?;
            tokio::select! {
                never = listen::serve(listener, routes::router(self.state.clone()), limits::SLOWEST_REQUEST) => match never {},
                interrupted = tokio::signal::ctrl_c() => interrupted,
                terminated = termination() => terminated,
            }
        });
        // Dropping the tasks stops their searches, and with those the engines' processes.
        runtime.shutdown_timeout(Duration::from_secs(2));
        served.and(self.state.app.library().close().map_err(io::Error::other))
    }
}

/// How a service manager, a system that shuts down, or on Windows the closing of its window asks a program to end.
async fn termination() -> io::Result<()> {
    #[cfg(unix)]
    tokio::signal::unix::signal(tokio::signal::unix::SignalKind::terminate())?.recv().await;
    #[cfg(windows)]
    tokio::signal::windows::ctrl_close()?.recv().await;
    Ok(())
}
