//! Another program that speaks version 2 of the XBoard protocol.
//!
//! Such an engine keeps the game itself. We hold it in force mode, tell it the moves that it has not
//! seen, and say `go` for each move of its own.

mod features;
mod notation;

use std::time::{Duration, Instant};

use gunbai_core::{Move, Outcome, Position, Side, excerpt};
use gunbai_engine::{Choice, Control, Line, Report, Score, Verdict};
use gunbai_games::{AnyGame, AnyPosition, Variant};

use self::features::Features;
use crate::lines::{first_word, printable};
use crate::process::{Following, LOADING_TIME, Process};
use crate::{Fault, Player, Program, Request};

/// Some engines have no table at all until they are given a size.
const DEFAULT_MEMORY_MB: &str = "64";
/// The time for a move that has no limit of time.
const UNTIMED: Duration = Duration::from_secs(36_000);
/// XBoard has no byoyomi. With main time too, each move gets the byoyomi and this share of what is left.
const SHARES_OF_MAIN_TIME: u32 = 30;

/// A running XBoard engine. Dropping it ends the process.
pub struct XBoardEngine {
    process: Process,
    name: String,
    features: Features,
    /// The engine's name for the game.
    variant: String,
    /// The key of the start, and the moves, of the game on the engine's board.
    known: Option<(u64, Vec<Move>)>,
    /// The time control that it was last told.
    level: Option<String>,
    pings: u64,
}

impl XBoardEngine {
    /// Starts `program` for `variant` and sets its options. Besides its own, it takes `USI_Hash`,
    /// `Threads`, and `variant` for its name of the game.
    ///
    /// # Errors
    /// If it does not start or answer, or lacks the game or one of the options.
    pub fn start(program: &Program, variant: Variant) -> Result<XBoardEngine, Fault> {
        let mut process = Process::start(program)?;
        let features = greet(&mut process)?;
        let name = features.get("myname").map_or_else(|| program.file_name(), printable);
        let chosen =
            program.options.iter().rfind(|(name, _)| name == "variant").map(|(_, value)| value.as_str());
        let Some(variant) = chosen.or(features.variant(variant.name())).map(str::to_owned) else {
            return Err(Fault::Unsupported(format!("{name} does not play {}", variant.name())));
        };
        let mut engine =
            XBoardEngine { process, name, features, variant, known: None, level: None, pings: 0 };
        if engine.features.has("memory") {
            engine.set_option("USI_Hash", DEFAULT_MEMORY_MB)?;
        }
        for (name, value) in program.options.iter().filter(|(name, _)| name != "variant") {
            engine.set_option(name, value)?;
        }
        Ok(engine)
    }

    fn set_option(&mut self, name: &str, value: &str) -> Result<(), Fault> {
        let own = self.features.options().find(|known| known.eq_ignore_ascii_case(name));
        let command = match (own, name, value) {
            (Some(name), _, "true") => format!("option {name}=1"),
            (Some(name), _, "false") => format!("option {name}=0"),
            (Some(name), _, _) => format!("option {name}={value}"),
            (None, "USI_Hash" | "Hash", _) if self.features.has("memory") => format!("memory {value}"),
            (None, "Threads", _) if self.features.has("smp") => format!("cores {value}"),
            (None, "Threads", "1") | (None, "USI_Variant", _) => return Ok(()),
            _ => {
                let known = printable(&self.features.options().collect::<Vec<_>>().join(", "));
                let message = format!("{} has no option `{}`; it has {known}", self.name, excerpt(name));
                return Err(Fault::Unsupported(message));
            }
        };
        self.process.send(&command)
    }

    /// Clears the engine's board and puts `position` on it.
    fn set_up(&mut self, position: &AnyPosition) -> Result<(), Fault> {
        self.level = None;
        for command in ["new", &format!("variant {}", self.variant), "force", "easy", "post"] {
            self.process.send(command)?;
        }
        if position.key() == Variant::of(position).start().key() {
            Ok(())
        } else if self.features.has("setboard") {
            self.process.send(&format!("setboard {}", notation::position_text(position)))
        } else {
            Err(Fault::Unsupported(format!("{} cannot be given a position", self.name)))
        }
    }

    /// Brings the engine's board to the present position of `game`.
    fn catch_up(&mut self, game: &AnyGame, patience: Duration) -> Result<(), Fault> {
        let start = game.start().key();
        let known = self.known.take().filter(|(key, moves)| *key == start && game.moves().starts_with(moves));
        if known.is_none() {
            self.set_up(game.start())?;
        }
        let prefix = if self.features.has("usermove") { "usermove " } else { "" };
        for (position, &mv) in
            game.positions().iter().zip(game.moves()).skip(known.map_or(0, |known| known.1.len()))
        {
            self.process.send(&format!("{prefix}{}", notation::move_text(position, mv)))?;
        }
        // Readings of a game's rules differ. Ours decides, so an engine that refuses a move gets its result.
        if self.objection(patience)?.is_some() {
            self.set_up(game.position())?;
            self.objection(patience)?.map_or(Ok(()), |line| Err(Fault::Objected(line)))?;
        }
        self.known = Some((start, game.moves().to_vec()));
        Ok(())
    }

    /// Waits until the engine has read all that was sent, and gives the complaint that it made, if any.
    fn objection(&mut self, patience: Duration) -> Result<Option<String>, Fault> {
        if !self.features.has("ping") {
            return Ok(None);
        }
        self.pings += 1;
        self.process.send(&format!("ping {}", self.pings))?;
        let (deadline, mut objection) = (Instant::now() + patience.min(LOADING_TIME), None);
        loop {
            let line = self.process.expect("`pong`", deadline)?;
            if first_word(&line) == ("pong", &self.pings.to_string()) {
                return Ok(objection);
            }
            objection = objection.or(is_objection(&line).then(|| printable(&line)));
        }
    }

    fn send_limits(&mut self, request: &Request) -> Result<(), Fault> {
        let limits = &request.limits;
        if limits.nodes.is_some() {
            return Err(Fault::Unsupported("the XBoard protocol has no limit on nodes".to_owned()));
        }
        let (level, time) = match limits.clock {
            Some(clock) if clock.byoyomi.is_zero() => {
                let (seconds, increment) = (clock.main.as_secs().max(1), clock.increment.as_secs_f64());
                let level = || format!("level 0 {}:{:02} {increment}", seconds / 60, seconds % 60);
                (self.level.clone().unwrap_or_else(level), clock.main)
            }
            Some(clock) => level_for_one_move(clock.byoyomi + clock.main / SHARES_OF_MAIN_TIME),
            None => level_for_one_move(limits.move_time.unwrap_or(UNTIMED)),
        };
        if self.level.as_ref() != Some(&level) {
            self.process.send(&level)?;
            self.level = Some(level);
        }
        if let Some(depth) = limits.depth {
            self.process.send(&format!("sd {depth}"))?;
        }
        let other = request.opponent.filter(|clock| clock.byoyomi.is_zero()).map_or(time, |clock| clock.main);
        self.process.send(&format!("time {}", (time.as_millis() / 10).max(1)))?;
        self.process.send(&format!("otim {}", (other.as_millis() / 10).max(1)))
    }

    fn await_choice(
        &mut self,
        position: &AnyPosition,
        following: &mut Following<'_>,
        on_thinking: &mut dyn FnMut(&str),
    ) -> Result<Choice, Fault> {
        let own_loss = result_text(Some(!position.turn()));
        let mut legs = String::new();
        loop {
            let line = self.process.follow(following)?;
            match first_word(&line) {
                ("move", leg) if leg.ends_with(',') && legs.is_empty() => legs.push_str(leg),
                ("move", leg) => {
                    return Ok(Choice::Play {
                        mv: notation::parse_move(position, &(legs + leg))?,
                        ponder: None,
                    });
                }
                (word, _) if word == "resign" || word == own_loss => return Ok(Choice::Resign),
                // The referee sees no such result, or it would not have asked for a move.
                ("1-0" | "0-1" | "1/2-1/2", _) => return Err(Fault::Objected(printable(&line))),
                _ if is_objection(&line) => return Err(Fault::Objected(printable(&line))),
                _ => on_thinking(&line),
            }
        }
    }
}

impl Player for XBoardEngine {
    fn name(&self) -> &str {
        &self.name
    }

    fn new_game(&mut self, game: &AnyGame, _seed: u64) -> Result<(), Fault> {
        self.known = None;
        self.catch_up(game, LOADING_TIME)
    }

    fn search(
        &mut self,
        game: &AnyGame,
        request: &Request,
        control: &Control,
        on_report: &mut dyn FnMut(&Report),
    ) -> Result<Verdict, Fault> {
        self.catch_up(game, request.patience.unwrap_or(LOADING_TIME))?;
        self.send_limits(request)?;
        self.process.send("go")?;
        let mut report = Report::default();
        let mut on_thinking = |line: &str| {
            if let Some(latest) = parse_thinking(line) {
                report = latest;
                on_report(&report);
            }
        };
        let mut following = Following::new(control, "?", request.patience, false);
        let choice = self.await_choice(game.position(), &mut following, &mut on_thinking)?;
        self.process.send("force")?;
        if let (Choice::Play { mv, .. }, Some((_, moves))) = (&choice, &mut self.known) {
            moves.push(*mv);
        }
        Ok(Verdict { choice, report })
    }

    fn game_over(&mut self, outcome: Outcome, _side: Side) {
        // If the engine has died, the next game finds that out.
        let _ = self.process.send(&format!("result {} {{{}}}", result_text(outcome.winner), outcome.reason));
    }
}

fn greet(process: &mut Process) -> Result<Features, Fault> {
    process.send("xboard")?;
    process.send("protover 2")?;
    let (mut features, deadline) = (Features::default(), Instant::now() + LOADING_TIME);
    while !features.has("done") {
        if let ("feature", rest) = first_word(&process.expect("`feature done=1`", deadline)?) {
            for name in features.absorb(rest) {
                let is_refused = name == "san" && features.has("san");
                process.send(&format!("{} {name}", if is_refused { "rejected" } else { "accepted" }))?;
            }
        }
    }
    Ok(features)
}

/// `st` takes only whole seconds. Any other time is a session of one move, whose length `time` then gives.
fn level_for_one_move(time: Duration) -> (String, Duration) {
    let seconds = time.as_secs();
    if time.subsec_nanos() == 0 {
        (format!("st {seconds}"), time)
    } else {
        (format!("level 1 {}:{:02} 0", (seconds + 1) / 60, (seconds + 1) % 60), time)
    }
}

fn result_text(winner: Option<Side>) -> &'static str {
    winner.map_or("1/2-1/2", |winner| if winner == Side::First { "1-0" } else { "0-1" })
}

fn is_objection(line: &str) -> bool {
    line.starts_with("Illegal move") || line.starts_with("tellusererror Illegal")
}

/// Reads `depth score centiseconds nodes ...`. The moves that follow are in no fixed notation.
fn parse_thinking(line: &str) -> Option<Report> {
    const MATE: i32 = 100_000;
    let mut words = line.split_whitespace();
    let depth = words.next()?.parse().ok()?;
    let score = words.next()?.parse::<i32>().ok()?.clamp(-2 * MATE, 2 * MATE);
    let time = Duration::from_millis(words.next()?.parse::<u64>().ok()?.saturating_mul(10));
    let score = match score.abs() - MATE {
        ..=0 => Score::Centipawns(score),
        moves if score > 0 => Score::Mate(2 * moves - 1),
        moves => Score::Mate(-2 * moves),
    };
    let (nodes, lines) = (words.next()?.parse().ok()?, vec![Line { score, moves: Vec::new() }]);
    Some(Report { depth, nodes, time, lines, ..Report::default() })
}
