//! The side of our engine that listens. It never searches, so it always hears `stop`.

use std::io::{self, BufRead, Write};
use std::sync::Arc;
use std::sync::mpsc::{self, Sender};
use std::thread;
use std::time::Instant;

use gunbai_coach::Style;
use gunbai_core::{Position, excerpt};
use gunbai_engine::Evaluation;
use gunbai_games::AnyGame;

use super::go::{Go, parse_clock};
use super::worker::{self, Job, Output, Task, Ticket};
use super::{Configuration, ENGINE_NAME, options};
use crate::SEARCH_STACK;
use crate::lines::{InputLine, first_word, read_line};

/// Runs our engine until `quit` or the end of `input`, which lets a search with a limit finish.
///
/// # Errors
/// If `input` cannot be read.
pub fn serve(mut input: impl BufRead, output: impl Write + Send + 'static) -> io::Result<()> {
    let output = Output::new(output);
    let (tasks, queue) = mpsc::channel();
    thread::scope(|scope| {
        let output = &output;
        thread::Builder::new()
            .stack_size(SEARCH_STACK)
            .spawn_scoped(scope, move || worker::run(queue, output))?;
        let configuration = Configuration::default();
        let game = Some(AnyGame::new(configuration.variant.start()));
        let mut session = Session { output, tasks, configuration, game, searches: Vec::new() };
        while let Some(line) = read_line(&mut input)? {
            if first_word(&line.text).0 == "quit" || output.is_closed() {
                session.stop_all();
                break;
            }
            session.obey(&line);
        }
        Ok(())
    })
}

struct Session<'a> {
    output: &'a Output,
    tasks: Sender<Task>,
    configuration: Configuration,
    /// `None` after a bad `position`, so that the one before it is not searched in its place.
    game: Option<AnyGame>,
    /// The searches that have not answered yet, oldest first.
    searches: Vec<Arc<Ticket>>,
}

impl Session<'_> {
    fn obey(&mut self, line: &InputLine) {
        self.searches.retain(|search| !search.is_answered());
        let (command, rest) = first_word(&line.text);
        if command == "position" {
            self.game = None;
        }
        if line.cut {
            return self.output.error(format!("the line `{}` is too long", excerpt(&line.text)));
        }
        match command {
            "" => {}
            "usi" => self.introduce(),
            "isready" => self.get_ready(),
            "setoption" => self.set_option(rest),
            "usinewgame" => self.send(Task::Forget),
            "position" => match self.configuration.variant.parse_game(rest) {
                Ok(game) => self.game = Some(game),
                Err(error) => self.output.error(error),
            },
            "go" => self.go(rest),
            "stop" => self.stop_all(),
            "ponderhit" => self.ponder_hit(rest),
            "gameover" => {
                self.stop_all();
                // Now rather than at `usinewgame`, when the clock is about to start.
                self.send(Task::Forget);
            }
            _ => self.output.error(format!("unknown command `{}`", excerpt(command))),
        }
    }

    fn send(&self, task: Task) {
        if self.tasks.send(task).is_err() {
            self.output.error("the search has failed; start the engine again");
        }
    }

    fn introduce(&self) {
        let identity = [format!("id name {ENGINE_NAME}"), "id author the Gunbai project".to_owned()];
        self.output.lines(identity.into_iter().chain(options::declarations()).chain(["usiok".to_owned()]));
    }

    fn get_ready(&self) {
        let Configuration { engine, style, variant, .. } = &self.configuration;
        if matches!(&engine.evaluation, Evaluation::File(network) if !network.fits(variant.spec())) {
            self.output.error(format!(
                "EvalFile is not a network for {}; the built-in evaluation stands in",
                variant.name()
            ));
        }
        if !style.suits(*variant) {
            self.output.error(format!("Style {style} is not one of {}, and is ignored", variant.name()));
        }
        if self.searches.is_empty() {
            let (done, prepared) = mpsc::channel::<()>();
            self.send(Task::Prepare(Box::new(engine.clone()), done));
            // The worker answers by hanging up.
            let _ = prepared.recv();
        }
        self.output.line("readyok");
    }

    fn set_option(&mut self, text: &str) {
        let ("name", rest) = first_word(text) else {
            return self.output.error("expected `setoption name NAME value VALUE`");
        };
        let (name, value) = match first_word(rest) {
            (name, tail) if first_word(tail).0 == "value" => (name, first_word(tail).1),
            _ => (rest.split(" value ").next().unwrap_or(rest), ""),
        };
        let variant = self.configuration.variant;
        if let Err(error) = self.configuration.set(name, value) {
            self.output.error(error);
        }
        if self.configuration.variant != variant {
            self.game = Some(AnyGame::new(self.configuration.variant.start()));
            self.send(Task::Forget);
        }
    }

    fn go(&mut self, text: &str) {
        let received = Instant::now();
        let Configuration { engine, style, variant, settings, .. } = &self.configuration;
        let game = self.game.clone().map(|game| game.with_settings(*settings));
        let position = game.as_ref().map_or_else(|| variant.start(), |game| game.position().clone());
        let (go, faults) = Go::parse(text, &position);
        faults.iter().take(3).for_each(|fault| self.output.error(fault));
        let Some(go) = go else { return };
        // A search with a limit finishes first, as a piped script expects.
        self.stop_endless();
        let ticket = Arc::new(Ticket::new(&go, position.turn()));
        self.searches.push(Arc::clone(&ticket));
        // `go infinite` is how a GUI analyses.
        let style = if go.infinite { Style::None } else { *style };
        self.send(Task::Search(Box::new(Job { game, go, options: engine.clone(), style, ticket, received })));
    }

    /// A GUI that lets an engine ponder early gives the clock only now.
    fn ponder_hit(&self, text: &str) {
        self.searches.iter().for_each(|search| search.ponder_hit(parse_clock(text, search.turn)));
    }

    fn stop_all(&self) {
        self.searches.iter().for_each(|search| search.stop());
    }

    fn stop_endless(&self) {
        self.searches.iter().filter(|search| search.is_endless()).for_each(|search| search.stop());
    }
}

impl Drop for Session<'_> {
    /// Nobody is left to send `stop`.
    fn drop(&mut self) {
        self.stop_endless();
    }
}
