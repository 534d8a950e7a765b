//! The tables that someone is connected to. Each is a task of its own, between its sockets and the library.

use std::collections::HashMap;
use std::sync::atomic::{AtomicU32, Ordering};
use std::sync::{Mutex, MutexGuard, PoisonError};

use gunbai_app::{Code, Error, Event, Output, Result, Seat, SocketId, Table, Visitor};
use tokio::sync::mpsc;
use tokio::time::timeout_at;

use crate::engines::JobRunner;
use crate::error::blocking;
use crate::limits::{MESSAGE_BURST, OPEN_GAMES};
use crate::socket::{Ended, Socket};
use crate::state::ServerState;

/// Takes a table's messages for one socket, and at last the reason to close it.
type Outbox = mpsc::Sender<Result<String, Ended>>;
type Inbox = mpsc::UnboundedSender<Mail>;

enum Mail {
    Join(SocketId, Seat, Outbox),
    Event(Event),
    Close(Error),
}

#[derive(Default)]
pub struct Hall {
    open: Mutex<HashMap<i64, Inbox>>,
    sockets: AtomicU32,
}

fn require_room(open: &HashMap<i64, Inbox>) -> Result<()> {
    if open.len() >= OPEN_GAMES {
        return Err(
            Code::TooManyGames.because(format_args!("{OPEN_GAMES} games are open, which is the limit"))
        );
    }
    Ok(())
}

impl Hall {
    fn open(&self) -> MutexGuard<'_, HashMap<i64, Inbox>> {
        self.open.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn require_room(&self) -> Result<()> {
        require_room(&self.open())
    }

    /// Opens the table if need be. The lock makes sure that it cannot close without seeing `mail`.
    fn enter(&self, state: &ServerState, table: i64, mail: Mail) -> Result<Inbox> {
        let mut open = self.open();
        let inbox = match open.get(&table).filter(|inbox| !inbox.is_closed()) {
            Some(inbox) => inbox.clone(),
            None => {
                require_room(&open)?;
                let (inbox, received) = mpsc::unbounded_channel();
                let (runner, outboxes) = (JobRunner::new(state.clone()), HashMap::new());
                let task = TableTask {
                    state: state.clone(),
                    id: table,
                    inbox: inbox.clone(),
                    received,
                    outboxes,
                    runner,
                };
                tokio::spawn(task.run());
                open.insert(table, inbox.clone());
                inbox
            }
        };
        let _ = inbox.send(mail);
        Ok(inbox)
    }

    /// Sends everyone away from a table that has been removed.
    pub fn close(&self, table: i64) {
        if let Some(inbox) = self.open().get(&table) {
            let _ = inbox.send(Mail::Close(gunbai_app::removed()));
        }
    }
}

/// Connects a socket to the seat or the view that `token` opens.
pub async fn serve(state: ServerState, visitor: Visitor, token: String, mut socket: Socket) {
    let (id, app) = (state.hall.sockets.fetch_add(1, Ordering::Relaxed), state.app.clone());
    let (outbox, mut outgoing) = mpsc::channel(2 * MESSAGE_BURST as usize);
    let seat = blocking(move || app.seat(&token, visitor)).await;
    let inbox = match seat.and_then(|seat| state.hall.enter(&state, seat.table, Mail::Join(id, seat, outbox)))
    {
        Ok(inbox) => inbox,
        Err(error) => return socket.close(Ended::Refused(error)).await,
    };
    let ended = loop {
        let passed = tokio::select! {
            biased;
            message = outgoing.recv() => match message.unwrap_or(Err(Ended::Gone)) {
                Ok(text) => socket.send(text).await,
                Err(ended) => Err(ended),
            },
            text = socket.receive() => text.map(|text| _ = inbox.send(Mail::Event(Event::Message(id, text.into())))),
        };
        if let Err(ended) = passed {
            break ended;
        }
    };
    let _ = inbox.send(Mail::Event(Event::Leave(id)));
    // The answers to its last messages go before the refusal. The table drops the outbox after them.
    while matches!(ended, Ended::Refused(_))
        && let Some(Ok(text)) = outgoing.recv().await
        && socket.send(text).await.is_ok()
    {}
    socket.close(ended).await;
}

struct TableTask {
    state: ServerState,
    id: i64,
    inbox: Inbox,
    received: mpsc::UnboundedReceiver<Mail>,
    outboxes: HashMap<SocketId, Outbox>,
    runner: JobRunner,
}

impl TableTask {
    async fn run(mut self) {
        let (app, id) = (self.state.app.clone(), self.id);
        let (error, table) = match blocking(move || Table::open(app, id)).await {
            Ok(mut table) => match self.host(&mut table).await {
                Ok(()) => return,
                Err(error) => (error, Some(table)),
            },
            Err(error) => (error, None),
        };
        // Whoever connects again gets the game as it is on disk.
        self.state.hall.open().remove(&id);
        self.received.close();
        table.into_iter().flat_map(|table| table.close(&error)).for_each(|output| self.carry_out(output));
        while let Ok(mail) = self.received.try_recv() {
            if let Mail::Join(.., outbox) = mail {
                let _ = outbox.try_send(Err(Ended::Refused(error.clone())));
            }
        }
    }

    /// Runs until everyone has left.
    async fn host(&mut self, table: &mut Table) -> Result<()> {
        loop {
            let mail = match table.wake_at().and_then(|time| self.state.started.checked_add(time)) {
                Some(moment) => timeout_at(moment.into(), self.received.recv()).await.ok().flatten(),
                None => self.received.recv().await,
            };
            match mail {
                Some(Mail::Join(socket, seat, outbox)) => {
                    self.outboxes.insert(socket, outbox);
                    table.push(Event::Join(socket, seat));
                }
                Some(Mail::Event(event)) => {
                    if let Event::Leave(socket) = event {
                        self.outboxes.remove(&socket);
                    }
                    table.push(event);
                }
                Some(Mail::Close(error)) => return Err(error),
                None => {}
            }
            while let Some(update) = table.advance()? {
                table.stored(self.state.scribe.store(update).await?);
            }
            table.outputs().into_iter().for_each(|output| self.carry_out(output));
            if table.is_empty() {
                let mut open = self.state.hall.open();
                if self.received.is_empty() {
                    open.remove(&self.id);
                    return Ok(());
                }
            }
        }
    }

    fn carry_out(&mut self, output: Output) {
        match output {
            Output::Send { socket, text } => {
                if self.outboxes.get(&socket).is_some_and(|outbox| outbox.try_send(Ok(text)).is_err()) {
                    // It has stopped reading.
                    self.outboxes.remove(&socket);
                    let _ = self.inbox.send(Mail::Event(Event::Leave(socket)));
                }
            }
            Output::Close { socket, for_good } => {
                if let Some(outbox) = self.outboxes.remove(&socket) {
                    let _ = outbox.try_send(Err(Ended::Dismissed { for_good }));
                }
            }
            Output::Search { search, job } => {
                let inbox = self.inbox.clone();
                self.runner.start(*job, move |answer| {
                    let _ = inbox.send(Mail::Event(Event::Answer(search, answer.to_json())));
                });
            }
            Output::Stop { .. } => self.runner.stop(),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Config, Server};

    /// Real sockets to so many games would need more open files than a test may count on.
    #[tokio::test]
    async fn a_full_hall_refuses_new_games_but_not_those_that_are_open() {
        let folder = tempfile::tempdir().unwrap();
        let config =
            Config { host: None, port: Some(0), data: folder.path().into(), engines: vec![], new_key: false };
        let state = Server::bind(&config).unwrap().state;
        let (inbox, _received) = mpsc::unbounded_channel();
        let order = r#"{"variant": "shogi", "players": [{"kind": "human"}, {"kind": "friend"}]}"#;
        let place = async || {
            let request = axum::extract::Request::new(order.into());
            let answer = crate::routes::answer(&state, Visitor::Owner, "newTable", None, request).await;
            answer.map(drop).map_err(|refusal| refusal.0.code)
        };
        state.hall.open().extend((1001..2000).map(|table| (table, inbox.clone())));
        assert_eq!(place().await, Ok(()));
        state.hall.open().insert(2000, inbox);
        assert_eq!(place().await, Err(Code::TooManyGames));
        let enter = |table| state.hall.enter(&state, table, Mail::Event(Event::Leave(0)));
        assert_eq!(enter(1).unwrap_err().code, Code::TooManyGames);
        assert!(enter(2000).is_ok());
    }
}
