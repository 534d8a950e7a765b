//! A client for servers that speak the CSA protocol, version 1.2.1.

mod connection;
mod game;
mod summary;

use std::fmt;
use std::thread;
use std::time::Duration;

use gunbai_core::{Outcome, Side};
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
/// A server may think for a while that a dropped client is still there, so a login that worked is tried this often.
const LOGINS_AFTER_A_DROP: u32 = 8;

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
    /// The server said no.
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
    /// `None` from a fault until the next game.
    player: Option<Box<dyn Player>>,
    finished: u64,
    /// The failures since the last login; `None` before the first.
    failures: Option<u32>,
}

impl Client {
    /// Plays until the games are finished, logging in again whenever the line drops.
    ///
    /// # Errors
    /// If the engine does not start, the first login fails, or later ones are refused again and again.
    pub fn run(&self, on_event: &mut dyn FnMut(Event<'_>)) -> Result<(), ClientError> {
        for (what, text) in [("name", &self.user), ("password", &self.password.0)] {
            if text.is_empty() || !text.bytes().all(|byte| byte.is_ascii_graphic()) {
                return Err(ClientError::Unsendable(what));
            }
        }
        let player = Some(self.source.start(Variant::SHOGI)?);
        let mut session = Session { client: self, player, finished: 0, failures: None };
        loop {
            let cause = match (session.visit(on_event), session.failures) {
                (Ok(()), _) => return Ok(()),
                (Err(Break::Dropped(Dropped(cause))), Some(_)) => cause,
                (Err(Break::Dropped(Dropped(cause))), None) => {
                    return Err(ClientError::Unreachable {
                        server: format!("{}:{}", self.host, self.port),
                        cause,
                    });
                }
                (Err(Break::Fatal(error @ ClientError::Refused)), Some(..LOGINS_AFTER_A_DROP)) => {
                    error.to_string()
                }
                (Err(Break::Fatal(error)), _) => return Err(error),
            };
            let failures = session.failures.unwrap_or(0);
            let wait = self.retry.saturating_mul(1 << failures.min(16)).min(LONGEST_WAIT.max(self.retry));
            session.failures = Some(failures.saturating_add(1));
            on_event(Event::Notice(format!("{cause}; logging in again in {wait:?}")));
            thread::sleep(wait);
        }
    }
}

impl Session<'_> {
    /// One connection, from login to logout.
    fn visit(&mut self, on_event: &mut dyn FnMut(Event<'_>)) -> Result<(), Break> {
        let mut connection = Connection::open(self.client, on_event)?;
        if !connection.log_in()? {
            return Err(Break::Fatal(ClientError::Refused));
        }
        self.failures = Some(0);
        while self.client.games.is_none_or(|games| self.finished < games) {
            connection.notice(format!("logged in as {}, and waiting for a game", self.client.user));
            let Some(summary) = self.negotiate(&mut connection)? else { continue };
            let (game, dropped) = game::play(summary, self.client, &mut self.player, &mut connection);
            self.finished += u64::from(game.outcome.is_some());
            connection.tell(Event::Game(&game));
            dropped?;
        }
        connection.log_out();
        Ok(())
    }

    /// Waits for an offer and answers it. Gives its terms if the game starts.
    fn negotiate(&mut self, connection: &mut Connection<'_>) -> Result<Option<Summary>, Break> {
        let offer = Summary::parse(&connection.read_summary()?);
        match &offer {
            Ok(summary) => {
                if let Err(fault) =
                    renew(&mut self.player, &self.client.source, &summary.game, fastrand::u64(..))
                {
                    connection.send("REJECT")?;
                    return Err(Break::Fatal(fault.into()));
                }
                connection.send(format!("AGREE {}", summary.id).trim_end())?;
            }
            Err(cause) => {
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
