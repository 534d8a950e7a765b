//! The line to the server.

use std::io::{self, BufReader, Write};
use std::net::{Shutdown, TcpStream, ToSocketAddrs};
use std::sync::mpsc::{self, Receiver, SyncSender};
use std::thread;
use std::time::{Duration, Instant};

use gunbai_engine::{Control, Verdict};

use super::{Client, Event, POLL};
use crate::Fault;
use crate::lines::{printable, read_line};

/// How long the server may take to accept a connection, a line or a login.
const ANSWER_TIME: Duration = Duration::from_secs(30);
const LOGOUT_TIME: Duration = Duration::from_millis(500);
/// A summary has some forty lines, and one more for each move of a resumed game.
const LONGEST_SUMMARY: usize = 20_000;

/// The line is gone, for this cause.
pub(super) struct Dropped(pub String);

impl From<io::Error> for Dropped {
    fn from(error: io::Error) -> Dropped {
        Dropped(error.to_string())
    }
}

/// What the client waits for. The engine's answers join the server's lines, so that either wakes it.
pub(super) enum Input {
    Line(String),
    /// The answer to the search with this number.
    Answer(u64, Result<Verdict, Fault>),
}

pub(super) struct Connection<'a> {
    client: &'a Client,
    control: &'a Control,
    on_event: &'a mut dyn FnMut(Event<'_>),
    stream: TcpStream,
    inputs: Receiver<Result<Input, Dropped>>,
    pub inbox: mpsc::Sender<Result<Input, Dropped>>,
    /// Takes a token for each line of the server's, which holds back a server that floods us.
    tokens: Receiver<()>,
    last_sent: Instant,
    searches: u64,
}

impl<'a> Connection<'a> {
    pub fn open(
        client: &'a Client,
        control: &'a Control,
        on_event: &'a mut dyn FnMut(Event<'_>),
    ) -> Result<Connection<'a>, Dropped> {
        let mut stream = Err(io::Error::other("the host has no address"));
        for address in (client.host.as_str(), client.port).to_socket_addrs()? {
            stream = stream.or_else(|_| TcpStream::connect_timeout(&address, ANSWER_TIME));
        }
        let stream = stream?;
        stream.set_nodelay(true)?;
        stream.set_write_timeout(Some(ANSWER_TIME))?;
        let ((inbox, inputs), (credit, tokens)) = (mpsc::channel(), mpsc::sync_channel(64));
        let (reader, sender) = (stream.try_clone()?, inbox.clone());
        thread::Builder::new().spawn(move || listen(reader, &sender, &credit))?;
        Ok(Connection {
            client,
            control,
            on_event,
            stream,
            inputs,
            inbox,
            tokens,
            last_sent: Instant::now(),
            searches: 0,
        })
    }

    /// A number for [`Input::Answer`] that no earlier search has had, so that a late answer is known for one.
    pub fn next_search_number(&mut self) -> u64 {
        self.searches += 1;
        self.searches
    }

    pub fn tell(&mut self, event: Event<'_>) {
        (self.on_event)(event);
    }

    pub fn notice(&mut self, text: String) {
        self.tell(Event::Notice(text));
    }

    fn log(&mut self, direction: char, line: &str) {
        let line = printable(&line.replace(&self.client.password.0, "****"));
        self.tell(Event::Traffic(format!("{direction} {line}")));
    }

    pub fn send(&mut self, line: &str) -> Result<(), Dropped> {
        self.stream.write_all(format!("{line}\n").as_bytes())?;
        self.last_sent = Instant::now();
        self.log('>', line);
        Ok(())
    }

    /// The next input, if one comes within `time`. It may give up sooner.
    fn receive(&mut self, time: Duration) -> Result<Option<Input>, Dropped> {
        let input = self.inputs.recv_timeout(time.min(POLL)).ok().transpose()?;
        if self.control.is_stopped() {
            return Err(Dropped("we were stopped".to_owned()));
        }
        if let Some(Input::Line(line)) = &input {
            let _ = self.tokens.try_recv();
            self.log('<', line);
        }
        Ok(input)
    }

    /// The next input, keeping the line alive meanwhile.
    pub fn next(&mut self) -> Result<Input, Dropped> {
        loop {
            match self.client.keep_alive.checked_sub(self.last_sent.elapsed()) {
                None => self.send("")?,
                Some(time) => {
                    if let Some(input) = self.receive(time)? {
                        return Ok(input);
                    }
                }
            }
        }
    }

    pub fn read_line(&mut self) -> Result<String, Dropped> {
        loop {
            if let Input::Line(line) = self.next()? {
                return Ok(line);
            }
        }
    }

    pub fn await_offer(&mut self) -> Result<(), Dropped> {
        while !is_offer(&self.read_line()?) {}
        Ok(())
    }

    /// Whether an offer begins within `time`.
    pub fn is_offered_within(&mut self, time: Duration) -> bool {
        let began = Instant::now();
        while let Some(left) = time.checked_sub(began.elapsed()) {
            match self.receive(left) {
                Ok(Some(Input::Line(line))) if is_offer(&line) => return true,
                Ok(_) => {}
                Err(_) => break,
            }
        }
        false
    }

    /// The lines inside the `Game_Summary` that has begun.
    pub fn read_summary(&mut self) -> Result<Vec<String>, Dropped> {
        let mut lines = Vec::new();
        while lines.len() < LONGEST_SUMMARY {
            match self.read_line()? {
                line if line.trim_end() == "END Game_Summary" => return Ok(lines),
                line => lines.push(line.chars().take(1000).collect()),
            }
        }
        Err(Dropped("the server's offer of a game has no end".to_owned()))
    }

    /// Sends `command`, and gives what follows `prefix` in the answer.
    fn ask(&mut self, command: &str, prefix: &str, time: Duration) -> Result<String, Dropped> {
        self.send(command)?;
        let asked = Instant::now();
        while let Some(left) = time.checked_sub(asked.elapsed()) {
            if let Some(Input::Line(line)) = self.receive(left)?
                && let Some(answer) = line.strip_prefix(prefix)
            {
                return Ok(answer.trim().to_owned());
            }
        }
        Err(Dropped("the server does not answer".to_owned()))
    }

    /// Whether the server takes our name and password.
    pub fn log_in(&mut self) -> Result<bool, Dropped> {
        let command = format!("LOGIN {} {}", self.client.user, self.client.password.0);
        Ok(self.ask(&command, "LOGIN:", ANSWER_TIME)?.ends_with(" OK"))
    }

    pub fn log_out(mut self) {
        // Some servers hang up by themselves after a game.
        let _ = self.ask("LOGOUT", "LOGOUT:", LOGOUT_TIME);
    }
}

impl Drop for Connection<'_> {
    fn drop(&mut self) {
        let _ = self.stream.shutdown(Shutdown::Both);
    }
}

fn is_offer(line: &str) -> bool {
    line.trim_end() == "BEGIN Game_Summary"
}

fn listen(stream: TcpStream, inbox: &mpsc::Sender<Result<Input, Dropped>>, credit: &SyncSender<()>) {
    let mut reader = BufReader::new(stream);
    let dropped = loop {
        match read_line(&mut reader) {
            // Half a line is no line: `+7776FU,T1` may have been `+7776FU,T12`.
            Ok(Some(line)) if line.terminated => {
                if credit.send(()).is_err() || inbox.send(Ok(Input::Line(line.text))).is_err() {
                    return;
                }
            }
            Ok(_) => break Dropped("the server closed the connection".to_owned()),
            Err(error) => break error.into(),
        }
    };
    let _ = inbox.send(Err(dropped));
}
