//! Games being played. A table is a game with its seats; each open one is a task of its own.

mod actions;
mod host;
mod order;
mod play;
mod sheet;
mod state;
mod thinking;

use std::collections::HashMap;
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Mutex, MutexGuard, PoisonError};

use tokio::sync::mpsc;

use crate::access::Visitor;
use crate::app::App;
use crate::error::{Code, Error, Result};
use crate::library::tables;
use crate::limits::{MESSAGE_BURST, OPEN_GAMES};
use crate::line::{Ended, Line, error_message};
use actions::Request;
pub use order::Order;
pub use sheet::Sheet;

/// What a token opens.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Role {
    /// Every seat of someone at the owner's screen.
    Owner,
    Friend,
    Spectator,
}

/// What a table has for one line: a message, or the reason to close it.
type Outgoing = Result<String>;
type Inbox = mpsc::UnboundedSender<Event>;

enum Event {
    Join { line: u64, role: Role, outbox: mpsc::Sender<Outgoing> },
    Leave { line: u64 },
    Request { line: u64, request: Request },
    Thought(thinking::Thought),
    Close(Error),
}

/// The tables that someone is connected to.
#[derive(Default)]
pub struct Hall {
    open: Mutex<HashMap<i64, Inbox>>,
    lines: AtomicU64,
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

    fn require_room(&self) -> Result<()> {
        require_room(&self.open())
    }

    /// Opens the table if need be. The lock makes sure that it cannot close without seeing `event`.
    fn enter(&self, app: &App, table: i64, event: Event) -> Result<Inbox> {
        let mut open = self.open();
        let inbox = match open.get(&table).filter(|inbox| !inbox.is_closed()) {
            Some(inbox) => inbox.clone(),
            None => {
                require_room(&open)?;
                let (inbox, events) = mpsc::unbounded_channel();
                tokio::spawn(host::run(app.clone(), table, inbox.clone(), events));
                open.insert(table, inbox.clone());
                inbox
            }
        };
        let _ = inbox.send(event);
        Ok(inbox)
    }

    /// Sends everyone away from a table that has been removed.
    pub fn close(&self, table: i64) {
        if let Some(inbox) = self.open().get(&table) {
            let _ = inbox.send(Event::Close(Code::NotFound.because("this game has been removed")));
        }
    }
}

/// Connects a line to the seat or the view that `token` opens.
pub async fn serve(app: App, visitor: Visitor, token: String, mut line: Line) {
    let number = app.hall.lines.fetch_add(1, Ordering::Relaxed);
    let (outbox, mut outgoing) = mpsc::channel(2 * MESSAGE_BURST as usize);
    let entered = async {
        let (table, role) = app.library.read(move |connection| tables::find(connection, &token)).await?;
        if role == Role::Owner {
            // The owner's token shows in the address bar, from where it is easily passed on by mistake.
            visitor.require_owner()?;
        }
        app.hall.enter(&app, table, Event::Join { line: number, role, outbox })
    };
    let inbox = match entered.await {
        Ok(inbox) => inbox,
        Err(error) => return line.close(Ended(Some(error))).await,
    };
    let ended = loop {
        let text = tokio::select! {
            biased;
            message = outgoing.recv() => match message {
                Some(Ok(text)) => text,
                refusal => break Ended(refusal.and_then(Result::err)),
            },
            request = line.receive() => match request {
                Ok(Ok(request)) => {
                    let _ = inbox.send(Event::Request { line: number, request });
                    continue;
                }
                Ok(Err(error)) => error_message(&error),
                Err(ended) => break ended,
            },
        };
        if let Err(ended) = line.send(text).await {
            break ended;
        }
    };
    let _ = inbox.send(Event::Leave { line: number });
    line.close(ended).await;
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Config, Server};

    /// Real lines to so many games would need more open files than a test may count on.
    #[tokio::test]
    async fn a_full_hall_refuses_new_games_but_not_those_that_are_open() {
        let folder = tempfile::tempdir().unwrap();
        let config =
            Config { host: None, port: Some(0), data: folder.path().into(), engines: vec![], new_key: false };
        let app = Server::bind(&config).unwrap().app;
        let (inbox, _events) = mpsc::unbounded_channel();
        let order = r#"{"variant": "shogi", "players": [{"kind": "human"}, {"kind": "friend"}]}"#;
        let place = || serde_json::from_str::<Order>(order).unwrap().place(app.clone());
        app.hall.open().extend((1001..2000).map(|table| (table, inbox.clone())));
        place().await.unwrap();
        app.hall.open().insert(2000, inbox);
        assert_eq!(place().await.unwrap_err().code, Code::TooManyGames);
        assert_eq!(app.hall.enter(&app, 1, Event::Leave { line: 0 }).unwrap_err().code, Code::TooManyGames);
        assert!(app.hall.enter(&app, 2000, Event::Leave { line: 0 }).is_ok());
    }
}
