//! All that the page asks for, and the library that keeps it. See `docs/programmers/server.md`.
//!
//! Nothing here opens a socket or a file, starts a thread or reads a clock: a [`Host`] gives the time
//! and chance, and carries the messages, which are JSON. There are three kinds.
//!
//! - A [`Call`] is a request with one answer.
//! - A [`Table`] is a game being played: [`Event`]s go in and [`Output`]s come out.
//! - A [`Job`] is a search. It holds all that it needs, so an [`EngineSlot`] can run it anywhere.
//!
//! The server gives each table a task of its own. [`Local`] drives everything on one thread.
//!
//! Internal to Gunbai: any release may change it. Programs use the `gunbai` crate.

mod app;
mod calls;
mod catalogue;
mod error;
mod jobs;
mod library;
mod limits;
mod local;
mod secrets;
mod shapes;
mod table;
#[cfg(test)]
mod typescript;

pub use app::{Ability, App, Host, OutsideEngine, Visitor};
pub use calls::{Answer, Call, File, GameList, GameQuery, Imported, Load};
pub use error::{Code, Error, Result};
pub use gunbai_engine::Control;
pub use jobs::{EngineRequest, EngineSlot, Job, JobAnswer, OutsideEngines, SearchTerms, Searcher};
pub use library::tables::Update;
pub use library::{Fallback, Library};
pub use local::Local;
pub use secrets::token;
pub use table::{Event, Output, Seat, SocketId, Table, removed};
