//! A client for servers that speak the CSA protocol, version 1.2.1.

mod connection;
mod game;
mod summary;

use std::fmt;
use std::thread;
use std::time::{Duration, Instant};

use gunbai_core::{Outcome, Side};
use gunbai_engine::Control;
use gunbai_games::Variant;
use gunbai_record::Record;

use self::connection::{Connection, Dropped};
use self::summary::Summary;
use crate::lines::printable;
use crate::player::renew;
use crate::{Fault, Player, Source};

/// The environment variable that holds the password. Engines that we start do not inherit it.
pub const PASSWORD_VARIABLE: &str = "GUNBAI_CSA_PASSWORD";

/// The wait before logging in again doubles up to this.
const LONGEST_WAIT: Duration = Duration::from_secs(60);
/// After a result or a rejection, shogi-server ends the login without a word, and may leave the line
/// open. A server that keeps the login has this long to show it with another offer.
const NEXT_OFFER_TIME: Duration = Duration::from_millis(300);
/// What a refusal means once the same name and password have been taken.
const NAME_IN_USE: &str = "the server refuses the name, as it may until a game that was broken off has ended";
/// How often a wait looks whether we have been stopped.
const POLL: Duration = Duration::from_millis(50);

/// A password, which no formatting shows.
#[derive(Clone)]
pub struct Password(pub String);

impl fmt::Debug for Password {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str("****")
    }
}

/// Where and how to play.
#[derive(Clone, Debug)]
pub struct Client {
    /// The server's name or address.
    pub host: String,
    /// Its port.
    pub port: u16,
    /// The name to log in under.
    pub user: String,
    /// Its password.
    pub password: Password,
    /// The engine.
    pub source: Source,
    /// How many games to finish; `None` to play on for ever.
    pub games: Option<u64>,
    /// Whether to think on the opponent's time.
    pub ponder: bool,
    /// Whether each move carries its score and line, as floodgate takes them.
    pub send_scores: bool,
    /// Time kept back on each move for the network.
    pub latency: Duration,
    /// After how long a silence of ours to send an empty line.
    pub keep_alive: Duration,
    /// The first wait before logging in again.
    pub retry: Duration,
}

/// Something for the user to know.
#[derive(Debug)]
pub enum Event<'a> {
    /// A step of the session, in a sentence.
    Notice(String),
    /// A line that was sent (`> `) or received (`< `), without the password.
    Traffic(String),
    /// A game has ended, or was cut off.
    Game(&'a ServerGame),
}

/// A game played on the server.
#[derive(Debug)]
pub struct ServerGame {
    /// The server's name for it.
    pub id: String,
    /// Our side.
    pub side: Side,
    /// The server's result; `None` if the game was broken off.
    pub outcome: Option<Outcome>,
    /// The moves, with the server's times.
    pub record: Record,
}

/// Why the client gave up.
#[derive(Debug, thiserror::Error)]
pub enum ClientError {
    /// The protocol cannot carry the name or the password.
    #[error("the {0} must be one or more ASCII letters, digits or signs, without spaces")]
    Unsendable(&'static str),
    /// The first attempt to log in got no answer.
    #[error("cannot log in to {server}: {cause}")]
    Unreachable {
        /// The host and port.
        server: String,
        /// What went wrong.
        cause: String,
    },
    /// The server said no to the first login.
    #[error("the server refused the name or the password")]
    Refused,
    /// The engine does not start.
    #[error(transparent)]
    Engine(#[from] Fault),
}

/// Why a connection ended early.
enum Break {
    Dropped(Dropped),
    Fatal(ClientError),
}

impl From<Dropped> for Break {
    fn from(dropped: Dropped) -> Break {
        Break::Dropped(dropped)
    }
}

/// What outlasts a connection.
struct Session<'a> {
    client: &'a Client,
    control: &'a Control,
    source: Source,
    /// `None` from a fault until the next game.
    player: Option<Box<dyn Player>>,
    finished: u64,
    /// The failures since the last login; `None` before the first.
    failures: Option<u32>,
    /// How many offers in a row we could not play.
    unplayable: u32,
}

impl Client {
    /// Plays until the games are finished or `control` is stopped, which breaks off the game under way.
    /// Once a login has worked, it logs in again as often as it takes.
    ///
    /// # Errors
    /// If the engine does not start, or the first login fails.
    pub fn run(&self, control: &Control, on_event: &mut dyn FnMut(Event<'_>)) -> Result<(), ClientError> {
        for (what, text) in [("name", &self.user), ("password", &self.password.0)] {
            if text.is_empty() || !text.bytes().all(|byte| byte.is_ascii_graphic()) {
                return Err(ClientError::Unsendable(what));
            }
        }
        let mut source = self.source.clone();
        if let (Source::Usi(program), true) = (&mut source, self.ponder) {
            program.options.insert(0, ("USI_Ponder".to_owned(), "true".to_owned()));
        }
        let player = Some(source.start(Variant::SHOGI)?);
        let mut session =
            Session { client: self, control, source, player, finished: 0, failures: None, unplayable: 0 };
        while !session.is_done() {
            let (cause, failures) = match (session.visit(on_event), session.failures) {
                _ if session.is_done() => break,
                // The server may well offer the same game again as soon as we are back.
                (Ok(()), _) if session.unplayable > 1 => {
                    ("the offers cannot be played".to_owned(), session.unplayable - 2)
                }
                (Ok(()), _) => continue,
                (Err(Break::Dropped(Dropped(cause))), Some(failures)) => (cause, failures),
                (Err(Break::Dropped(Dropped(cause))), None) => {
                    return Err(ClientError::Unreachable {
                        server: format!("{}:{}", self.host, self.port),
                        cause,
                    });
                }
                (Err(Break::Fatal(ClientError::Refused)), Some(failures)) => {
                    (NAME_IN_USE.to_owned(), failures)
                }
                (Err(Break::Fatal(error)), _) => return Err(error),
            };
            let wait = self.retry.saturating_mul(1 << failures.min(16)).min(LONGEST_WAIT.max(self.retry));
            session.failures = Some(failures.saturating_add(1));
            on_event(Event::Notice(format!("{cause}; logging in again in {wait:?}")));
            let began = Instant::now();
            while let Some(left) = wait.checked_sub(began.elapsed()).filter(|_| !control.is_stopped()) {
                thread::sleep(left.min(POLL));
            }
        }
        Ok(())
    }
}

impl Session<'_> {
    fn is_done(&self) -> bool {
        self.control.is_stopped() || self.client.games.is_some_and(|games| self.finished >= games)
    }

    /// One connection, from login to logout.
    fn visit(&mut self, on_event: &mut dyn FnMut(Event<'_>)) -> Result<(), Break> {
        let mut connection = Connection::open(self.client, self.control, on_event)?;
        if !connection.log_in()? {
            return Err(Break::Fatal(ClientError::Refused));
        }
        self.failures = Some(0);
        connection.notice(format!("logged in as {}, and waiting for a game", self.client.user));
        connection.await_offer()?;
        loop {
            if let Some(summary) = self.negotiate(&mut connection)? {
                self.finished +=
                    u64::from(game::play(summary, self.client, &mut self.player, &mut connection)?);
            }
            if self.is_done() || !connection.is_offered_within(NEXT_OFFER_TIME) {
                connection.log_out();
                return Ok(());
            }
        }
    }

    /// Reads the offer that has begun, and answers it. Gives its terms if the game starts.
    fn negotiate(&mut self, connection: &mut Connection<'_>) -> Result<Option<Summary>, Break> {
        let offer = Summary::parse(&connection.read_summary()?);
        match &offer {
            Ok(summary) => {
                self.unplayable = 0;
                if let Err(fault) =
                    renew(&mut self.player, &self.source, summary.timed.game(), fastrand::u64(..))
                {
                    connection.send("REJECT")?;
                    return Err(Break::Fatal(fault.into()));
                }
                connection.send(format!("AGREE {}", summary.id).trim_end())?;
            }
            Err(cause) => {
                self.unplayable = self.unplayable.saturating_add(1);
                connection.notice(format!("rejecting a game: {cause}"));
                connection.send("REJECT")?;
            }
        }
        loop {
            let line = connection.read_line()?;
            if line.starts_with("START") {
                return Ok(offer.ok());
            }
            if let Some(rest) = line.strip_prefix("REJECT") {
                connection.notice(format!("rejected: {}", printable(rest.trim_start_matches(':'))));
                return Ok(None);
            }
        }
    }
}
