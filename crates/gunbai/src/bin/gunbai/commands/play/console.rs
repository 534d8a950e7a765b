//! Reading what the player types, while a clock may run out.

use std::io::{self, BufRead, IsTerminal, Read, Write};
use std::sync::mpsc::{Receiver, RecvTimeoutError, sync_channel};
use std::time::Duration;

/// No move or command is longer; the rest of such a line is dropped.
const LONGEST_LINE: u64 = 4096;

pub enum Input {
    Line(String),
    TimeUp,
    Ended,
}

pub struct Console {
    lines: Receiver<String>,
    interactive: bool,
}

impl Console {
    pub fn open() -> Console {
        let (sender, lines) = sync_channel(0);
        std::thread::spawn(move || {
            let mut input = io::stdin().lock();
            while next_line(&mut input).is_some_and(|line| sender.send(line).is_ok()) {}
        });
        Console { lines, interactive: io::stdin().is_terminal() }
    }

    /// Waits for a line, for at most `patience`. Only a person at a terminal is prompted.
    pub fn ask(&self, prompt: &str, patience: Option<Duration>) -> io::Result<Input> {
        if self.interactive {
            write!(io::stderr(), "{prompt}> ")?;
        }
        let input = match self.lines.recv_timeout(patience.unwrap_or(Duration::MAX)) {
            Ok(line) => return Ok(Input::Line(line)),
            Err(RecvTimeoutError::Timeout) => Input::TimeUp,
            Err(RecvTimeoutError::Disconnected) => Input::Ended,
        };
        if self.interactive {
            writeln!(io::stderr())?;
        }
        Ok(input)
    }
}

fn next_line(input: &mut impl BufRead) -> Option<String> {
    let mut bytes = Vec::new();
    input.take(LONGEST_LINE).read_until(b'\n', &mut bytes).ok().filter(|&length| length > 0)?;
    if bytes.len() as u64 == LONGEST_LINE && !bytes.ends_with(b"\n") {
        input.skip_until(b'\n').ok()?;
    }
    Some(String::from_utf8_lossy(&bytes).trim_start_matches('\u{feff}').trim().to_owned())
}
