//! Another program that speaks USI.

use std::path::Path;
use std::time::Instant;

use gunbai_core::{Move, Outcome, Position, Side, excerpt};
use gunbai_engine::{Choice, Control, Report, Verdict};
use gunbai_games::{AnyGame, AnyPosition, Variant, parse_legal_move};

use super::declared::Declared;
use super::go::go_line;
use super::options::rule_name;
use super::{ERROR_PREFIX, info};
use crate::lines::{first_word, printable};
use crate::process::{Following, LOADING_TIME, Process};
use crate::{Fault, Player, Program, Request};

/// Options that go by several names. The first is USI's own, which an engine need not declare.
const SYNONYMS: [&[&str]; 3] = [&["USI_Hash", "Hash"], PONDER_OPTIONS, &["USI_MultiPV", "MultiPV"]];
const PONDER_OPTIONS: &[&str] = &["USI_Ponder", "Ponder"];
const RULE_OPTION: &str = "EnteringKingRule";
const VARIANT_OPTIONS: [&str; 2] = ["USI_Variant", "UCI_Variant"];
/// Parts of the names of the engines that take `go movetime`. Fairy-Stockfish ignores byoyomi, and the
/// others keep some of it back.
const TAKE_MOVETIME: [&str; 3] = ["gunbai", "stockfish", "yaneuraou"];

/// A running USI engine. Dropping it ends the process.
pub struct UsiEngine {
    process: Process,
    name: String,
    declared: Vec<Declared>,
    /// The options that the user chose, which a game's settings do not override.
    chosen: Vec<String>,
    in_game: bool,
}

impl UsiEngine {
    /// Starts `program`, sets it to `variant`, sets its options and waits until it is ready.
    ///
    /// # Errors
    /// If it does not start or answer, or lacks the game or one of the options.
    pub fn start(program: &Program, variant: Variant) -> Result<UsiEngine, Fault> {
        let (process, name) = (Process::start(program)?, program.file_name());
        let mut engine =
            UsiEngine { process, name, declared: Vec::new(), chosen: Vec::new(), in_game: false };
        engine.greet()?;
        if !program.options.iter().any(|(name, _)| is_among(name, &VARIANT_OPTIONS)) {
            engine.choose_variant(variant)?;
        }
        // Left untold, some engines ponder by themselves, and others never name the reply to ponder on.
        if !program.options.iter().any(|(name, _)| is_among(name, PONDER_OPTIONS)) {
            engine.set_option(PONDER_OPTIONS[0], "false")?;
        }
        for (name, value) in &program.options {
            let is_path = engine.find(name).is_some_and(|option| option.is_text)
                || (is_among(name, &VARIANT_OPTIONS) && Path::new(value).is_file());
            let moved = program.path_from_its_folder(value).filter(|_| is_path);
            engine.set_option(name, moved.as_deref().unwrap_or(value))?;
        }
        engine.wait_until_ready()?;
        Ok(engine)
    }

    /// Whether the engine offers `variant`. One that names no variants plays shogi.
    #[must_use]
    pub fn plays(&self, variant: Variant) -> bool {
        self.find(VARIANT_OPTIONS[0])
            .map_or(variant == Variant::SHOGI, |option| option.check(variant.name()).is_ok())
    }

    /// Whether the engine declares an option, under `name` or a usual synonym.
    #[must_use]
    pub fn has_option(&self, name: &str) -> bool {
        self.find(name).is_some()
    }

    /// Sets an option.
    ///
    /// # Errors
    /// If the engine declares no such option, or not with that value.
    pub fn set_option(&mut self, name: &str, value: &str) -> Result<(), Fault> {
        let name = match self.find(name) {
            // A variant may be a file, which no list of values names.
            Some(option) if is_among(name, &VARIANT_OPTIONS) => option.name.clone(),
            Some(option) => {
                option.check(value).map_err(|allowed| {
                    let (name, value) = (&option.name, excerpt(value));
                    Fault::Unsupported(printable(&format!(
                        "{name} of {} takes {allowed}, not `{value}`",
                        self.name
                    )))
                })?;
                option.name.clone()
            }
            None if is_among(name, &SYNONYMS.map(|names| names[0])) => name.to_owned(),
            None => {
                let known: Vec<&str> = self.declared.iter().map(|option| option.name.as_str()).collect();
                let (name, known) = (excerpt(name), printable(&known.join(", ")));
                return Err(Fault::Unsupported(format!(
                    "{} has no option `{name}`; it has {known}",
                    self.name
                )));
            }
        };
        self.send_option(&name, value)?;
        self.chosen.push(name);
        Ok(())
    }

    fn send_option(&mut self, name: &str, value: &str) -> Result<(), Fault> {
        self.process.send(&format!("setoption name {name} value {value}"))
    }

    fn find(&self, name: &str) -> Option<&Declared> {
        let named = |names: &[&str]| self.declared.iter().find(|option| is_among(&option.name, names));
        let mut groups = SYNONYMS.into_iter().chain([&VARIANT_OPTIONS[..]]);
        named(&[name]).or_else(|| named(groups.find(|names| is_among(name, names))?))
    }

    fn greet(&mut self) -> Result<(), Fault> {
        self.process.send("usi")?;
        let deadline = Instant::now() + LOADING_TIME;
        loop {
            match first_word(&self.process.expect("`usiok`", deadline)?) {
                ("usiok", _) => return Ok(()),
                ("id", rest) if first_word(rest).0 == "name" => self.name = printable(first_word(rest).1),
                ("option", rest) => self.declared.extend(Declared::parse(rest)),
                ("Error" | "Error:" | "Unknown", rest) if rest.contains("command") => {
                    return Err(Fault::Unsupported(format!("{} does not speak USI", self.name)));
                }
                _ => {}
            }
        }
    }

    fn choose_variant(&mut self, variant: Variant) -> Result<(), Fault> {
        if !self.plays(variant) {
            return Err(Fault::Unsupported(format!("{} does not play {}", self.name, variant.name())));
        }
        self.suggest(VARIANT_OPTIONS[0], variant.name())
    }

    /// Sets an option if the engine has it, it takes the value and the user has not chosen another.
    fn suggest(&mut self, name: &str, value: &str) -> Result<(), Fault> {
        let open = self.find(name).filter(|option| !self.chosen.contains(&option.name));
        match open.filter(|option| option.check(value).is_ok()).map(|option| option.name.clone()) {
            Some(name) => self.send_option(&name, value),
            None => Ok(()),
        }
    }

    fn wait_until_ready(&mut self) -> Result<(), Fault> {
        self.process.send("isready")?;
        let deadline = Instant::now() + LOADING_TIME;
        loop {
            let line = self.process.expect("`readyok`", deadline)?;
            // A match with the wrong network must not go ahead as if all were well.
            if let Some(cause) = line.strip_prefix(ERROR_PREFIX) {
                return Err(Fault::Objected(printable(cause)));
            }
            if line.trim() == "readyok" {
                return Ok(());
            }
        }
    }
}

impl Player for UsiEngine {
    fn name(&self) -> &str {
        &self.name
    }

    fn new_game(&mut self, game: &AnyGame, _seed: u64) -> Result<(), Fault> {
        let settings = game.settings();
        // The name without the H serves an even game, and an engine that has no other: it then declares
        // later than it could, but never falsely.
        let rule = rule_name(settings.entering_king);
        let offered = self.find(RULE_OPTION).is_some_and(|option| option.check(rule).is_ok());
        let is_plain = !offered || game.handicap_points() == [0; 2];
        self.suggest(RULE_OPTION, if is_plain { rule.trim_end_matches('H') } else { rule })?;
        self.suggest("MaxMovesToDraw", &settings.move_limit.unwrap_or(0).to_string())?;
        self.wait_until_ready()?;
        self.in_game = true;
        self.process.send("usinewgame")
    }

    fn search(
        &mut self,
        game: &AnyGame,
        request: &Request,
        control: &Control,
        on_report: &mut dyn FnMut(&Report),
    ) -> Result<Verdict, Fault> {
        if !self.in_game {
            self.new_game(game, 0)?;
        }
        let (position, pondering) = (game.position(), control.is_pondering());
        self.process.send(&position_line(game))?;
        let takes_movetime = TAKE_MOVETIME.iter().any(|name| self.name.to_lowercase().contains(name));
        self.process.send(&go_line(request, position, pondering, takes_movetime))?;
        let mut following = Following::new(control, "stop", request.patience, pondering)
            .stopping_after(request.limits.move_time.filter(|_| !takes_movetime));
        let mut report = Report::default();
        loop {
            match first_word(&self.process.follow(&mut following)?) {
                ("info", rest) if info::absorb(&mut report, rest, position) => on_report(&report),
                ("bestmove", rest) => return Ok(Verdict { choice: parse_choice(rest, position)?, report }),
                _ => {}
            }
        }
    }

    fn game_over(&mut self, outcome: Outcome, side: Side) {
        let result = outcome.winner.map_or("draw", |winner| if winner == side { "win" } else { "lose" });
        self.in_game = false;
        // If the engine has died, the next game finds that out.
        let _ = self.process.send(&format!("gameover {result}"));
    }
}

fn is_among(name: &str, names: &[&str]) -> bool {
    names.iter().any(|known| known.eq_ignore_ascii_case(name))
}

/// Says `startpos` where it can: opening books need it, and engines spell a variant's pieces in their own ways.
/// Few engines know a pass, so the game starts after the last one.
fn position_line(game: &AnyGame) -> String {
    if let Some(pass) = game.moves().iter().rposition(|&mv| mv == Move::Pass) {
        let (start, moves) = (game.positions()[pass + 1].text(), &game.moves()[pass + 1..]);
        let moves = if moves.is_empty() {
            String::new()
        } else {
            format!(" moves {}", game.spec().moves_text(moves))
        };
        return format!("position sfen {start}{moves}");
    }
    let text = game.text();
    let usual_start = format!("sfen {}", Variant::of(game.start()).start().text());
    match text.strip_prefix(&usual_start).filter(|rest| rest.is_empty() || rest.starts_with(" moves")) {
        Some(moves) => format!("position startpos{moves}"),
        None => format!("position {text}"),
    }
}

/// Reads the words after `bestmove`.
fn parse_choice(text: &str, position: &AnyPosition) -> Result<Choice, Fault> {
    let (best, rest) = first_word(text);
    let mv = match best {
        "resign" | "(none)" => return Ok(Choice::Resign),
        "win" => return Ok(Choice::Declare),
        _ => parse_legal_move(position, best)?,
    };
    let mut next = position.clone();
    let ponder = match (first_word(rest), next.play(mv)) {
        (("ponder", reply), Ok(())) => parse_legal_move(&next, first_word(reply).0).ok(),
        _ => None,
    };
    Ok(Choice::Play { mv, ponder })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn another_engine_gets_the_position_after_a_pass() {
        let line = |text| position_line(&Variant::SHOGI.parse_game(text).unwrap());
        assert_eq!(line("startpos moves 7g7f"), "position startpos moves 7g7f");
        assert_eq!(
            line("startpos moves 7g7f pass 2g2f"),
            "position sfen lnsgkgsnl/1r5b1/ppppppppp/9/9/2P6/PP1PPPPPP/1B5R1/LNSGKGSNL b - 3 moves 2g2f"
        );
    }
}
