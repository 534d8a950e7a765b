//! Games being played. A table is a game with its seats.
//!
//! It handles one event at a time, has its host store what changed, and only then tells anyone.

mod actions;
mod coaching;
mod messages;
mod offers;
mod order;
mod play;
mod sheet;
mod stake;
mod state;
mod thinking;

use std::collections::{BTreeMap, VecDeque};
use std::sync::Arc;
use std::time::Duration;

use gunbai_core::Side;
use serde::Serialize;

use crate::app::{App, Visitor};
use crate::error::{Code, Error, Result};
use crate::jobs::Job;
use crate::library::games::{self, Entry};
use crate::library::tables::{self, Tokens, Update};
use crate::limits::{SOCKETS_A_SEAT, SPECTATORS};
use crate::shapes::{from_json, to_json};
pub use messages::TableMessage;
#[cfg(test)]
pub use messages::TableRequest;
pub use order::Order;
use play::Play;
pub use sheet::{EnteringKing, HandicapName, Player, PlayerKind, Sheet};
use thinking::Engines;

/// A host's number for one page's connection to a table.
pub type SocketId = u32;

/// Whose token it is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    /// Every seat of someone at the owner's screen.
    Owner,
    Friend,
    Spectator,
}

/// What a token opens.
#[derive(Clone, Copy, Debug)]
pub struct Seat {
    /// The table's id.
    pub table: i64,
    role: Role,
}

/// What happens to a table.
#[derive(Debug)]
pub enum Event {
    /// A page has connected.
    Join(SocketId, Seat),
    /// It has gone.
    Leave(SocketId),
    /// It has sent this message.
    Message(SocketId, Vec<u8>),
    /// The search with this number has given an answer, here as JSON.
    Answer(u32, String),
}

/// What a table asks of its host.
#[derive(Serialize)]
#[serde(tag = "type", rename_all = "lowercase", rename_all_fields = "camelCase")]
#[cfg_attr(test, derive(ts_rs::TS))]
pub enum Output {
    /// Send a message.
    Send {
        /// To whom.
        socket: SocketId,
        /// A `TableMessage`.
        text: String,
    },
    /// Close a socket, which the table has forgotten.
    Close {
        /// Which.
        socket: SocketId,
        /// Whether connecting again would not help.
        for_good: bool,
    },
    /// Run a job, and hand its answers to the table.
    Search {
        /// The number to give with each answer.
        search: u32,
        /// The job.
        job: Box<Job>,
    },
    /// Stop a search, whose answers are no longer wanted.
    Stop {
        /// Which.
        search: u32,
    },
}

impl Output {
    /// Tells a page why it is sent away, and closes its socket.
    #[must_use]
    pub fn dismissal(socket: SocketId, error: &Error) -> [Output; 2] {
        [
            Output::Send { socket, text: error.to_message() },
            Output::Close { socket, for_good: !error.is_passing() },
        ]
    }
}

/// An open table. After each [`Table::push`], and at [`Table::wake_at`], its host calls [`Table::advance`]
/// until that gives nothing more to store, and carries out the [`Table::outputs`].
pub struct Table {
    app: Arc<App>,
    id: i64,
    tokens: Tokens,
    revision: i64,
    /// The game's id in the library.
    filed_as: Option<i64>,
    play: Play,
    sitters: BTreeMap<SocketId, Sitter>,
    engines: Engines,
    /// Whether the owner and the friend were there when the state was last sent.
    shown_present: [bool; 2],
    /// Whether all the players have been here together since the table last had none.
    has_met: bool,
    events: VecDeque<Event>,
    /// A change that nobody has been told of.
    unannounced: Option<Change>,
    outputs: Vec<Output>,
}

/// One page at the table.
struct Sitter {
    role: Role,
    /// How many of the game's moves it has; `None` if it does not know this game at all.
    known: Option<usize>,
}

/// How much an event changed. Each includes those before it.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Change {
    Nothing,
    /// Something that is shown but not stored.
    Shown,
    Sheet,
    /// The position or the result, so that offers and searches are out of date.
    Game,
    /// The table has another game now; the last one stays in the library.
    NewGame,
}

/// Why everyone is sent away from a table that has been removed.
#[must_use]
pub fn removed() -> Error {
    Code::NotFound.because("this game has been removed")
}

impl App {
    /// The seat or the view that `token` opens.
    ///
    /// # Errors
    /// If there is none, or it is the owner's and a guest asks.
    pub fn seat(&self, token: &str, visitor: Visitor) -> Result<Seat> {
        let (table, role) = self.library.read(|connection| tables::find(connection, token))?;
        if role == Role::Owner {
            // The owner's token shows in the address bar, from where it is easily passed on by mistake.
            visitor.require_owner()?;
        }
        Ok(Seat { table, role })
    }
}

impl Table {
    /// The table as it is stored, with nobody at it.
    ///
    /// # Errors
    /// If it is gone or cannot be read.
    pub fn open(app: Arc<App>, id: i64) -> Result<Table> {
        let row = app.library.read(|connection| tables::load(connection, id))?;
        Ok(Table {
            id,
            play: Play::resume(app.catalogue.find(&row.sheet.variant)?, row.sheet)?,
            tokens: row.tokens,
            revision: row.revision,
            filed_as: row.game,
            sitters: BTreeMap::new(),
            engines: Engines::new(&*app.host)?,
            shown_present: [false; 2],
            has_met: false,
            events: VecDeque::new(),
            unannounced: None,
            outputs: Vec::new(),
            app,
        })
    }

    /// Queues an event for [`Table::advance`].
    pub fn push(&mut self, event: Event) {
        self.events.push_back(event);
    }

    /// Goes on until something must be stored. The host then stores it, and calls [`Table::stored`].
    ///
    /// # Errors
    /// If the game cannot be stored. The host then sends everyone away and drops the table, as it does if its
    /// own storing fails, so that whoever connects again gets the game as it is on disk.
    pub fn advance(&mut self) -> Result<Option<Update>> {
        loop {
            if let Some(change) = self.unannounced.take() {
                self.announce(change);
            }
            let change = if self.play.call_time(self.now()) {
                Change::Game
            } else if let Some(event) = self.events.pop_front() {
                self.handle(event)
            } else if let Some(change) = self.heed_if_due() {
                change
            } else if self.is_empty() && self.play.sheet.unfiled {
                return self.update(false, true).map(Some);
            } else {
                return Ok(None);
            };
            let change = self.settle(change);
            self.unannounced = Some(change);
            if change >= Change::Sheet {
                let file = self.play.is_over() && self.play.sheet.unfiled;
                return self.update(change == Change::NewGame, file).map(Some);
            }
        }
    }

    /// The last update is on disk, and the game has this id in the library.
    pub fn stored(&mut self, filed_as: Option<i64>) {
        (self.filed_as, self.revision) = (filed_as, self.revision + 1);
    }

    /// What the host is to do, in order.
    pub fn outputs(&mut self) -> Vec<Output> {
        std::mem::take(&mut self.outputs)
    }

    /// When to advance even without an event, by the host's [`now`](crate::Host::now).
    #[must_use]
    pub fn wake_at(&self) -> Option<Duration> {
        self.play.timed().deadline().into_iter().chain(self.engines.due_at()).min()
    }

    /// Whether everyone has left, so that the host may drop the table once it has advanced.
    #[must_use]
    pub fn is_empty(&self) -> bool {
        self.sitters.is_empty()
    }

    /// The last outputs of a table that cannot go on: everyone is told why and sent away.
    #[must_use]
    pub fn close(mut self, error: &Error) -> Vec<Output> {
        self.interrupt();
        let arriving = self.events.iter().filter_map(|event| match event {
            Event::Join(socket, _) => Some(socket),
            _ => None,
        });
        let sockets = self.sitters.keys().chain(arriving);
        self.outputs.extend(sockets.flat_map(|&socket| Output::dismissal(socket, error)));
        self.outputs
    }

    fn now(&self) -> Duration {
        self.app.host.now()
    }

    fn handle(&mut self, event: Event) -> Change {
        match event {
            Event::Join(socket, seat) => self.admit(socket, seat.role),
            Event::Leave(socket) => {
                self.sitters.remove(&socket);
                Change::Nothing
            }
            Event::Message(socket, text) => {
                let answered = from_json(&text).and_then(|request| self.answer(socket, request));
                answered.unwrap_or_else(|error| self.refuse(socket, &error))
            }
            Event::Answer(search, text) => self.hear(search, &text),
        }
    }

    fn admit(&mut self, socket: SocketId, role: Role) -> Change {
        let most = if role == Role::Spectator { SPECTATORS } else { SOCKETS_A_SEAT };
        if self.sockets_of(|other| other == role).len() >= most {
            let error =
                Code::Busy.because(format_args!("this link is open in {most} places, which is the limit"));
            self.outputs.extend(Output::dismissal(socket, &error));
            return Change::Nothing;
        }
        if role == Role::Owner {
            self.engines.failure = None;
        }
        self.sitters.insert(socket, Sitter { role, known: None });
        Change::Nothing
    }

    /// Whether `role` has a seat. Whoever opens the friend's link only looks on, until someone joins.
    fn is_seated(&self, role: Role) -> bool {
        role == Role::Owner || role == Role::Friend && self.play.sheet.begun
    }

    fn is_present(&self, role: Role) -> bool {
        self.is_seated(role) && self.sitters.values().any(|sitter| sitter.role == role)
    }

    fn sockets_of(&self, wanted: impl Fn(Role) -> bool) -> Vec<SocketId> {
        self.sitters.iter().filter(|(_, sitter)| wanted(sitter.role)).map(|(&socket, _)| socket).collect()
    }

    /// Brings the offer and the clock up to date, which may be a change of its own.
    fn settle(&mut self, change: Change) -> Change {
        if change >= Change::Game {
            self.let_offer_lapse();
            self.engines.failure = None;
            self.interrupt();
        }
        // Whoever leaves a game is still on the clock, but once both have left it waits for both.
        let (owner, friend) = (self.is_present(Role::Owner), self.is_present(Role::Friend));
        let all_present = owner && (friend || !self.play.sheet.is_by_link());
        self.has_met = all_present || self.has_met && (owner || friend);
        let running = self.has_met && !self.play.is_over() && !self.is_halted();
        if running == self.play.timed().is_running() {
            return change;
        }
        self.play.run_clock(running, self.now());
        // The time spent is stored when the clock stops, or a reload would give it back.
        change.max(if running { Change::Shown } else { Change::Sheet })
    }

    /// Whether the game waits for the owner or the coach to let it go on.
    fn is_halted(&self) -> bool {
        self.play.sheet.paused || self.play.sheet.hold.is_some() || self.engines.failure.is_some()
    }

    /// Tells the pages and the engines of a change that is stored.
    fn announce(&mut self, change: Change) {
        if change >= Change::Game {
            self.play.discount_wait(self.now());
        }
        self.show(change >= Change::Shown);
        self.think();
    }

    /// The sheet, and with `file` also the game for the library, unless nothing was played.
    fn update(&mut self, new_game: bool, file: bool) -> Result<Update> {
        let worth_filing = file && (!self.play.sheet.times.is_empty() || self.filed_as.is_some());
        let record = worth_filing.then(|| self.play.record());
        let entry =
            record.map(|record| games::text(&record).map(|text| Entry::new(&record, text))).transpose()?;
        self.play.sheet.unfiled &= !file;
        let (sheet, finished) = (self.play.sheet.to_json()?, self.play.is_over());
        let rated = (file && finished).then(|| self.play.sheet.rated_game(|| self.app.host.date())).flatten();
        let rated = rated.map(|game| (self.play.sheet.variant.clone(), game));
        Ok(Update { id: self.id, revision: self.revision, sheet, finished, new_game, entry, rated })
    }

    fn tell(&mut self, socket: SocketId, message: &TableMessage<'_>) {
        if self.sitters.contains_key(&socket) {
            self.outputs.push(Output::Send { socket, text: to_json(message) });
        }
    }

    fn tell_side(&mut self, side: Side, message: &TableMessage<'_>) {
        for socket in self.sockets_of(|role| self.sides(role).contains(&side)) {
            self.tell(socket, message);
        }
    }

    fn refuse(&mut self, socket: SocketId, error: &Error) -> Change {
        self.tell(socket, &TableMessage::Error { error });
        Change::Nothing
    }
}
