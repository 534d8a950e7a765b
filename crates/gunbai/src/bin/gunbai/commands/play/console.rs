//! Reading what the player types, while a clock may run out.

use std::io::{self, BufRead, IsTerminal, Read, Write};
use std::sync::mpsc::{Receiver, RecvTimeoutError, sync_channel};
use std::time::Duration;

use gunbai_engine::Control;

use crate::interrupt;

/// No move or command is longer; the rest of such a line is dropped.
const LONGEST_LINE: u64 = 4096;

pub enum Input {
    Line(String),
    TimeUp,
    Ended,
}

pub struct Console {
    inputs: Receiver<Input>,
    interactive: bool,
}

impl Console {
    /// Ctrl-C ends the input, and stops `control`.
    pub fn open(control: Control) -> Console {
        let (sender, inputs) = sync_channel(0);
        let interrupter = sender.clone();
        interrupt::on_first(move || {
            control.stop();
            let _ = interrupter.send(Input::Ended);
        });
        std::thread::spawn(move || {
            let mut input = io::stdin().lock();
            while next_line(&mut input).is_some_and(|line| sender.send(Input::Line(line)).is_ok()) {}
            let _ = sender.send(Input::Ended);
        });
        Console { inputs, interactive: io::stdin().is_terminal() }
    }

    /// Waits for a line, for at most `patience`. Only a person at a terminal is prompted.
    pub fn ask(&self, prompt: &str, patience: Option<Duration>) -> io::Result<Input> {
        if self.interactive {
            write!(io::stderr(), "{prompt}> ")?;
        }
        let input = match self.inputs.recv_timeout(patience.unwrap_or(Duration::MAX)) {
            Ok(line @ Input::Line(_)) => return Ok(line),
            Err(RecvTimeoutError::Timeout) => Input::TimeUp,
            _ => Input::Ended,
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
