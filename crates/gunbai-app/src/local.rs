//! The whole app on one thread, for one user, as a browser's worker has it.

use std::collections::{BTreeMap, HashMap};
use std::sync::Arc;
use std::time::Duration;

use rusqlite::Connection;

use crate::app::{App, Host, Visitor};
use crate::calls::{Answer, Call};
use crate::error::{Error, Result};
use crate::jobs::{EngineRequest, Job};
use crate::library::{Fallback, Library, tables};
use crate::table::{Event, Output, SocketId, Table, removed};

/// An app with its open tables. After each method, its host carries out the [`Local::outputs`], and
/// sets its timer by [`Local::wake_in`].
pub struct Local {
    app: Arc<App>,
    tables: BTreeMap<i64, Table>,
    /// The table of each socket.
    sockets: HashMap<SocketId, i64>,
    outputs: Vec<Output>,
}

impl Local {
    /// The app of the library behind `connection`, which is made or brought up to date if need be.
    ///
    /// # Errors
    /// If the library is damaged or newer, and then nothing is written to it.
    pub fn new(connection: Connection, host: Box<dyn Host>) -> Result<Local> {
        let app = Arc::new(App::new(Library::open(connection, "")?, host)?);
        Ok(Local { app, tables: BTreeMap::new(), sockets: HashMap::new(), outputs: Vec::new() })
    }

    /// Has `fallback` asked for another connection whenever a write fails, which is then tried once more.
    /// Only the first one given counts.
    pub fn on_storage_failure(&mut self, fallback: Fallback) {
        let _ = self.app.library.fallback.set(fallback);
    }

    /// Answers the call `name`, whose arguments are `json`.
    ///
    /// # Errors
    /// If it is refused.
    pub fn call(&mut self, name: &str, json: &[u8], file: &[u8]) -> Result<Answer> {
        let (answer, gone) = Call::named(name)?.run(&self.app, Visitor::Owner, json, file)?;
        if let Some(table) = gone {
            self.close(table, &removed());
        }
        Ok(answer)
    }

    /// The job that a message for the engine asks for.
    ///
    /// # Errors
    /// If it is malformed, or its game is unknown.
    pub fn job(&self, text: &str) -> Result<Job> {
        self.app.job(EngineRequest::parse(text.as_bytes())?)
    }

    /// Connects `socket` to the seat that `token` opens.
    pub fn join(&mut self, socket: SocketId, token: &str) {
        let seated = self.app.seat(token, Visitor::Owner).and_then(|seat| {
            if !self.tables.contains_key(&seat.table) {
                self.tables.insert(seat.table, Table::open(self.app.clone(), seat.table)?);
            }
            Ok(seat)
        });
        match seated {
            Ok(seat) => {
                self.sockets.insert(socket, seat.table);
                self.push(socket, Event::Join(socket, seat));
            }
            Err(error) => self.outputs.extend(Output::dismissal(socket, &error)),
        }
    }

    /// Takes a page's message for its table.
    pub fn receive(&mut self, socket: SocketId, text: &str) {
        self.push(socket, Event::Message(socket, text.into()));
    }

    /// The page has left its table.
    pub fn leave(&mut self, socket: SocketId) {
        self.push(socket, Event::Leave(socket));
        self.sockets.remove(&socket);
    }

    /// Takes an answer of a table's search.
    pub fn heed(&mut self, search: u32, text: &str) {
        // No two searches share a number, so the other tables pass it over.
        self.tables.values_mut().for_each(|table| table.push(Event::Answer(search, text.to_owned())));
        self.wake();
    }

    /// Does whatever is due.
    pub fn wake(&mut self) {
        for id in Vec::from_iter(self.tables.keys().copied()) {
            if let Err(error) = self.advance(id) {
                self.close(id, &error);
            }
        }
    }

    /// How long until [`Local::wake`] has something to do.
    #[must_use]
    pub fn wake_in(&self) -> Option<Duration> {
        let soonest = self.tables.values().filter_map(Table::wake_at).min()?;
        Some(soonest.saturating_sub(self.app.host.now()))
    }

    /// What the host is to do, in order.
    pub fn outputs(&mut self) -> Vec<Output> {
        for output in &self.outputs {
            if let Output::Close { socket, .. } = output {
                self.sockets.remove(socket);
            }
        }
        std::mem::take(&mut self.outputs)
    }

    fn push(&mut self, socket: SocketId, event: Event) {
        if let Some(table) = self.sockets.get(&socket).and_then(|table| self.tables.get_mut(table)) {
            table.push(event);
        }
        self.wake();
    }

    fn advance(&mut self, id: i64) -> Result<()> {
        let Some(table) = self.tables.get_mut(&id) else { return Ok(()) };
        while let Some(update) = table.advance()? {
            table.stored(self.app.library.write(|connection| tables::update(connection, &update))?);
        }
        self.outputs.append(&mut table.outputs());
        if table.is_empty() {
            self.tables.remove(&id);
        }
        Ok(())
    }

    fn close(&mut self, id: i64, error: &Error) {
        self.outputs.extend(self.tables.remove(&id).into_iter().flat_map(|table| table.close(error)));
    }
}
