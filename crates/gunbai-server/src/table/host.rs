//! The task of one open table. It handles one event at a time, stores what changed, and only then tells anyone.

use std::collections::BTreeMap;
use std::time::Instant;

use gunbai_core::Side;
use tokio::sync::mpsc;
use tokio::time::timeout_at;

use super::actions::Offer;
use super::play::Play;
use super::thinking::Minds;
use super::{Event, Inbox, Outgoing, Role};
use crate::app::App;
use crate::error::{Code, Error, Result};
use crate::library::games::Entry;
use crate::library::tables::{self, Tokens, Update};
use crate::limits::{LINES_A_SEAT, SPECTATORS};
use crate::line::error_message;

pub(super) struct Table {
    pub app: App,
    id: i64,
    pub inbox: Inbox,
    pub tokens: Tokens,
    revision: i64,
    /// The game's id in the library.
    pub filed_as: Option<i64>,
    pub play: Play,
    pub offer: Option<(Offer, Side)>,
    pub guests: BTreeMap<u64, Guest>,
    pub minds: Minds,
    /// Whether the owner and the friend were there when the state was last sent.
    pub shown_present: [bool; 2],
}

/// One line to the table.
pub struct Guest {
    pub role: Role,
    outbox: mpsc::Sender<Outgoing>,
    /// How many of the game's moves it has; `None` if it does not know this game at all.
    pub known: Option<usize>,
}

/// How much an event changed. Each includes those before it.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Change {
    Nothing,
    /// Something that is shown but not stored.
    Shown,
    Sheet,
    /// The position or the result, so that offers and searches are out of date.
    Game,
    /// The table has another game now; the last one stays in the library.
    NewGame,
}

pub(super) async fn run(app: App, id: i64, inbox: Inbox, mut events: mpsc::UnboundedReceiver<Event>) {
    let (error, guests) = match Table::load(app.clone(), id, inbox).await {
        Ok(mut table) => match table.host(&mut events).await {
            Ok(()) => return,
            Err(error) => (error, table.guests),
        },
        Err(error) => (error, BTreeMap::new()),
    };
    // Whoever connects again gets the game as it is on disk.
    app.hall.open().remove(&id);
    events.close();
    let arriving = std::iter::from_fn(|| events.try_recv().ok()).filter_map(|event| match event {
        Event::Join { outbox, .. } => Some(outbox),
        _ => None,
    });
    for outbox in guests.into_values().map(|guest| guest.outbox).chain(arriving) {
        let _ = outbox.try_send(Err(error.clone()));
    }
}

impl Table {
    async fn load(app: App, id: i64, inbox: Inbox) -> Result<Table> {
        let row = app.library.read(move |connection| tables::load(connection, id)).await?;
        let play = Play::resume(app.catalogue.find(&row.sheet.variant)?, row.sheet)?;
        let (tokens, revision, filed_as) = (row.tokens, row.revision, row.game);
        let (offer, guests, minds, shown_present) = Default::default();
        Ok(Table { app, id, inbox, tokens, revision, filed_as, play, offer, guests, minds, shown_present })
    }

    /// Runs until everyone has left.
    async fn host(&mut self, events: &mut mpsc::UnboundedReceiver<Event>) -> Result<()> {
        loop {
            let event = match self.play.deadline() {
                Some(deadline) => timeout_at(deadline.into(), events.recv()).await.ok().flatten(),
                None => events.recv().await,
            };
            if self.play.call_time(Instant::now()) {
                self.settle(Change::Game).await?;
            }
            if let Some(event) = event {
                let change = self.handle(event).await?;
                self.settle(change).await?;
            }
            if self.guests.is_empty() {
                if self.play.sheet.unfiled {
                    self.store(false, true).await?;
                }
                let mut open = self.app.hall.open();
                if events.is_empty() {
                    open.remove(&self.id);
                    return Ok(());
                }
            }
        }
    }

    async fn handle(&mut self, event: Event) -> Result<Change> {
        Ok(match event {
            Event::Join { line, role, outbox } => self.admit(line, Guest { role, outbox, known: None }),
            Event::Leave { line } => {
                self.guests.remove(&line);
                Change::Nothing
            }
            Event::Request { line, request } => match self.answer(line, request).await {
                Ok(change) => change,
                Err(error) => self.refuse(line, &error),
            },
            Event::Thought(thought) => self.heed(thought),
            Event::Close(error) => return Err(error),
        })
    }

    fn admit(&mut self, line: u64, guest: Guest) -> Change {
        let most = if guest.role == Role::Spectator { SPECTATORS } else { LINES_A_SEAT };
        if self.lines_of(|role| role == guest.role).len() >= most {
            let error =
                Code::Busy.because(format_args!("this link is open in {most} places, which is the limit"));
            let _ = guest.outbox.try_send(Err(error));
            return Change::Nothing;
        }
        if guest.role == Role::Owner {
            self.minds.failed = false;
        }
        self.guests.insert(line, guest);
        if !self.play.sheet.begun && self.is_present(Role::Owner) && self.is_present(Role::Friend) {
            self.play.sheet.begun = true;
            return Change::Sheet;
        }
        Change::Nothing
    }

    pub fn is_present(&self, role: Role) -> bool {
        self.guests.values().any(|guest| guest.role == role)
    }

    pub fn lines_of(&self, wanted: impl Fn(Role) -> bool) -> Vec<u64> {
        self.guests.iter().filter(|(_, guest)| wanted(guest.role)).map(|(&line, _)| line).collect()
    }

    /// Brings the clock, the disk, the pages and the engines up to date, in that order.
    async fn settle(&mut self, mut change: Change) -> Result<()> {
        if change >= Change::Game {
            // An offer of a draw outlasts its maker's own move.
            let stands =
                |&(offer, by): &_| offer == Offer::Draw && self.play.turn() != by && !self.play.is_over();
            self.offer = self.offer.filter(stands);
            self.minds.interrupt();
        }
        let attended = self.is_present(Role::Owner) || self.is_present(Role::Friend);
        let running = attended && self.play.sheet.begun && !self.play.is_over() && !self.minds.failed;
        if running != self.play.is_running() {
            self.play.run_clock(running, Instant::now());
            // The time spent is stored when the clock stops, or a reload would give it back.
            change = change.max(if running { Change::Shown } else { Change::Sheet });
        }
        if change >= Change::Sheet {
            self.store(change == Change::NewGame, self.play.is_over() && self.play.sheet.unfiled).await?;
        }
        if change >= Change::Game {
            self.play.discount_wait(Instant::now());
        }
        self.show(change >= Change::Shown);
        self.think();
        Ok(())
    }

    /// Stores the sheet, and with `file` also the game in the library, unless nothing was played.
    async fn store(&mut self, new_game: bool, file: bool) -> Result<()> {
        let worth_filing = file && (!self.play.sheet.times.is_empty() || self.filed_as.is_some());
        let entry = worth_filing.then(|| Entry::new(&self.play.record())).transpose()?;
        self.play.sheet.unfiled &= !file;
        let (sheet, finished) = (self.play.sheet.to_json()?, self.play.is_over());
        let update = Update { id: self.id, revision: self.revision, sheet, finished, new_game, entry };
        self.filed_as = self.app.library.write(move |connection| tables::update(connection, &update)).await?;
        self.revision += 1;
        Ok(())
    }

    /// Sends a message, and drops a line that has stopped reading.
    pub fn tell(&mut self, line: u64, message: String) {
        if self.guests.get(&line).is_some_and(|guest| guest.outbox.try_send(Ok(message)).is_err()) {
            self.guests.remove(&line);
            let _ = self.inbox.send(Event::Leave { line });
        }
    }

    pub fn refuse(&mut self, line: u64, error: &Error) -> Change {
        self.tell(line, error_message(error));
        Change::Nothing
    }
}
