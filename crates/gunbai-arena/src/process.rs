//! Another program, talked to in lines.

use std::collections::VecDeque;
use std::io::{BufReader, Read, Write};
use std::process::{Child, ChildStdin, ExitStatus, Stdio};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::thread;
use std::time::{Duration, Instant};

use gunbai_engine::Control;

use crate::lines::{first_word, printable, read_line};
use crate::{Fault, Program};

/// How long a program may take to introduce itself or to get ready; some load gigabytes first.
pub(crate) const LOADING_TIME: Duration = Duration::from_secs(120);
/// How long it may take to answer once told to stop.
const STOPPING_TIME: Duration = Duration::from_secs(10);
/// How long it may take to leave before it is killed.
const LEAVING_TIME: Duration = Duration::from_millis(300);
/// How often a waiting search looks at its [`Control`].
const POLL: Duration = Duration::from_millis(5);
/// How many of its last remarks are kept, to tell why it died.
const REMARKS: usize = 2;

/// A running program. Dropping it ends the process.
pub(crate) struct Process {
    child: Child,
    input: ChildStdin,
    lines: Receiver<String>,
    /// The last line of its standard error, once that has closed.
    last_words: Receiver<String>,
    /// What it has said outside the protocol since its last answer. Many engines give their errors so.
    remarks: VecDeque<String>,
}

impl Process {
    pub fn start(program: &Program) -> Result<Process, Fault> {
        let failed = |cause: std::io::Error| Fault::Start {
            program: program.path.display().to_string(),
            cause: cause.to_string(),
        };
        let mut command = program.command().map_err(failed)?;
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        let mut child = command.spawn().map_err(failed)?;
        let (Some(input), Some(output), Some(errors)) =
            (child.stdin.take(), child.stdout.take(), child.stderr.take())
        else {
            unreachable!("all three pipes were asked for")
        };
        // Bounded, so that a program that never stops talking cannot fill our memory.
        let (sender, lines) = mpsc::sync_channel(4096);
        let (last_sender, last_words) = mpsc::channel();
        let process = Process { child, input, lines, last_words, remarks: VecDeque::new() };
        // XBoard engines print their debugging after `#`, some of them thousands of lines a second.
        let listen = move || {
            lines_of(output).filter(|line| !line.starts_with('#')).all(|line| sender.send(line).is_ok())
        };
        let overhear = move || lines_of(errors).last().map(|line| last_sender.send(line));
        thread::Builder::new().spawn(listen).map_err(failed)?;
        thread::Builder::new().spawn(overhear).map_err(failed)?;
        Ok(process)
    }

    pub fn send(&mut self, line: &str) -> Result<(), Fault> {
        self.input.write_all((printable(line) + "\n").as_bytes()).map_err(|_| self.died())
    }

    /// The next line, or `None` if there is none by `deadline`.
    pub fn receive(&mut self, deadline: Instant) -> Result<Option<String>, Fault> {
        let Some(time) = deadline.checked_duration_since(Instant::now()) else { return Ok(None) };
        match self.lines.recv_timeout(time) {
            Ok(line) => {
                self.note(&line);
                Ok(Some(line))
            }
            Err(RecvTimeoutError::Timeout) => Ok(None),
            Err(RecvTimeoutError::Disconnected) => Err(self.died()),
        }
    }

    fn note(&mut self, line: &str) {
        let remark = match first_word(line) {
            ("usiok" | "readyok" | "bestmove" | "move" | "pong", _) => return self.remarks.clear(),
            ("info", rest) if first_word(rest).0 == "string" => first_word(rest).1,
            ("info" | "id" | "option" | "feature", _) => return,
            // XBoard's lines of thinking.
            (word, _) if word.parse::<u32>().is_ok() => return,
            _ => line.trim(),
        };
        if self.remarks.len() == REMARKS {
            self.remarks.pop_front();
        }
        self.remarks.push_back(format!("{:.200}", printable(remark)));
    }

    /// The next line on the way to `awaited`, which is due by `deadline`.
    pub fn expect(&mut self, awaited: &'static str, deadline: Instant) -> Result<String, Fault> {
        self.receive(deadline)?.ok_or(Fault::Hung { awaited })
    }

    /// The next line of a search. Meanwhile it passes on what happens to the search's [`Control`].
    pub fn follow(&mut self, search: &mut Following<'_>) -> Result<String, Fault> {
        loop {
            let now = Instant::now();
            if !search.stopped && search.control.is_stopped() {
                self.send(search.stop_command)?;
                search.stopped = true;
                search.deadline = Some(now + STOPPING_TIME);
            } else if !search.stopped && search.pondering && !search.control.is_pondering() {
                self.send("ponderhit")?;
                search.pondering = false;
                search.began = now;
                search.deadline = search.patience.and_then(|patience| now.checked_add(patience));
            } else if !search.stopped
                && !search.pondering
                && search.longest.is_some_and(|time| now - search.began >= time)
            {
                self.send(search.stop_command)?;
                search.stopped = true;
                search.deadline = search.deadline.or(Some(now + STOPPING_TIME));
            }
            if search.deadline.is_some_and(|deadline| now > deadline) {
                return Err(Fault::Hung { awaited: "a move" });
            }
            if let Some(line) = self.receive(now + POLL)? {
                return Ok(line);
            }
        }
    }

    fn wait_briefly(&mut self) -> Option<ExitStatus> {
        let deadline = Instant::now() + LEAVING_TIME;
        loop {
            match self.child.try_wait() {
                Ok(None) if Instant::now() < deadline => thread::sleep(POLL),
                status => return status.ok().flatten(),
            }
        }
    }

    fn died(&mut self) -> Fault {
        let status = self.wait_briefly().map(|status| format!(" ({status})"));
        let deadline = Instant::now() + LEAVING_TIME;
        while let Some(time) = deadline.checked_duration_since(Instant::now())
            && let Ok(line) = self.lines.recv_timeout(time)
        {
            self.note(&line);
        }
        let last_words =
            self.last_words.recv_timeout(LEAVING_TIME).map(|line| format!("{:.200}", printable(&line)));
        let said = Vec::from_iter(self.remarks.drain(..).chain(last_words)).join("; ");
        let saying = if said.is_empty() { said } else { format!(", saying: {said}") };
        Fault::Died(status.unwrap_or_default() + &saying)
    }
}

/// The lines of `pipe` that say something.
fn lines_of(pipe: impl Read) -> impl Iterator<Item = String> {
    let mut pipe = BufReader::new(pipe);
    std::iter::from_fn(move || read_line(&mut pipe).ok()?)
        .map(|line| line.text)
        .filter(|text| !text.is_empty())
}

impl Drop for Process {
    fn drop(&mut self) {
        // Both protocols have this word. A program that ignores it, or has gone, needs nothing but the kill.
        let _ = self.input.write_all(b"quit\n");
        if self.wait_briefly().is_none() && self.child.kill().is_ok() {
            let _ = self.child.wait();
        }
    }
}

/// What [`Process::follow`] remembers of a search that has been started.
pub(crate) struct Following<'a> {
    control: &'a Control,
    stop_command: &'static str,
    patience: Option<Duration>,
    deadline: Option<Instant>,
    /// When its own time began, and after how much of it we stop it.
    began: Instant,
    longest: Option<Duration>,
    pondering: bool,
    stopped: bool,
}

impl<'a> Following<'a> {
    pub fn new(
        control: &'a Control,
        stop_command: &'static str,
        patience: Option<Duration>,
        pondering: bool,
    ) -> Following<'a> {
        let began = Instant::now();
        let deadline = patience.filter(|_| !pondering).and_then(|patience| began.checked_add(patience));
        Following {
            control,
            stop_command,
            patience,
            deadline,
            began,
            longest: None,
            pondering,
            stopped: false,
        }
    }

    /// Holds an engine to a time that it could not be told exactly.
    pub fn stopping_after(self, longest: Option<Duration>) -> Following<'a> {
        Following { longest, ..self }
    }
}
