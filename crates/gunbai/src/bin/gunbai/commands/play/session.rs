//! The dialogue: whose turn it is, and what each request does.

use std::io::{self, Write};
use std::path::Path;
use std::time::Duration;

use anyhow::{Context, bail, ensure};
use gunbai_coach::{Names, Planner};
use gunbai_core::{EnteringKingRule, Move, Outcome, Position, Reason, Side, TimeLeft, excerpt};
use gunbai_engine::{Choice, Control, Engine, Limits};
use gunbai_record::notation;

use super::board::{self, Look, clock_text};
use super::console::{Console, Input};
use super::request::{HELP, Request};
use super::sheet::Sheet;
use crate::interrupt;

/// The width to which lists are wrapped.
const LINE_WIDTH: usize = 78;

pub struct Opponent {
    pub side: Side,
    pub engine: Engine,
    pub planner: Planner,
}

pub struct Session {
    sheet: Sheet,
    look: Look,
    /// `None` between friends.
    opponent: Option<Opponent>,
    /// Gives hints at full strength, whatever the opponent's level.
    adviser: Engine,
    thinking_time: Duration,
    /// Stopped by Ctrl-C.
    control: Control,
}

impl Session {
    pub fn new(
        sheet: Sheet,
        look: Look,
        opponent: Option<Opponent>,
        adviser: Engine,
        thinking_time: Duration,
    ) -> Session {
        Session { sheet, look, opponent, adviser, thinking_time, control: Control::new() }
    }

    /// Plays until the player quits or the input ends. A finished game can still be saved or taken back.
    pub fn run(mut self) -> anyhow::Result<()> {
        let console = Console::open(self.control.clone());
        if let Some(opponent) = &mut self.opponent {
            opponent.engine.prepare();
        }
        say(&self.introduction())?;
        say(&self.begin_turn())?;
        while !self.control.is_stopped() {
            let answer = if self.is_engines_turn() {
                Ok(self.engine_moves()?)
            } else {
                match console.ask(&self.prompt(), self.time_left())? {
                    Input::Line(line) => match Request::parse(&line) {
                        Request::Quit => break,
                        request => self.answer(request),
                    },
                    Input::TimeUp => Ok(self.lose(Reason::Timeout)),
                    Input::Ended => break,
                }
            };
            match answer {
                Ok(text) => say(&text)?,
                Err(error) => writeln!(io::stderr(), "{error:#}")?,
            }
        }
        self.take_leave()?;
        if interrupt::happened() {
            interrupt::exit();
        }
        Ok(())
    }

    fn introduction(&self) -> String {
        let spec = self.sheet.game().spec();
        let mut lines = vec![match &self.opponent {
            Some(opponent) => format!("{}: you play {}.", spec.title, spec.side_name(!opponent.side)),
            None => format!("{} between friends.", spec.title),
        }];
        if !self.look.kanji {
            lines.push(format!("Capitals are {}'s pieces:", spec.side_name(Side::First)));
            lines.push(wrapped(&board::legend(spec)));
        }
        if spec.checkered && !self.look.colour {
            lines.push("A light square is `.` and a dark one `:`.".to_owned());
        }
        let promotes = spec.pieces.iter().any(|piece| piece.promotes_to.is_some());
        lines.push(format!(
            "Type a move as two squares{}{}.",
            if promotes { ", with + to promote" } else { "" },
            spec.hand_order
                .last()
                .map_or(String::new(), |&kind| format!(", or {}*square to drop", spec.piece(kind).letters)),
        ));
        lines.push("`moves` lists the legal moves, and `help` the other commands.".to_owned());
        lines.join("\n")
    }

    fn take_leave(&self) -> anyhow::Result<()> {
        self.sheet.save()?;
        if let Some(path) = self.sheet.file() {
            writeln!(io::stderr(), "The record is in {}.", path.display())?;
        } else if self.sheet.outcome().is_none() && !self.sheet.game().moves().is_empty() {
            writeln!(io::stderr(), "To go on later, use: --position \"{}\"", self.sheet.game().text())?;
        }
        Ok(())
    }

    fn is_engines_turn(&self) -> bool {
        self.engine_plays(self.sheet.turn()) && self.sheet.outcome().is_none()
    }

    fn engine_plays(&self, side: Side) -> bool {
        self.opponent.as_ref().is_some_and(|opponent| opponent.side == side)
    }

    fn time_left(&self) -> Option<Duration> {
        self.sheet.time_left().map(TimeLeft::allowance)
    }

    fn prompt(&self) -> String {
        let side = self.sheet.game().spec().side_name(self.sheet.turn());
        match self.time_left() {
            Some(time) => format!("{side} {}", clock_text(time)),
            None if self.sheet.outcome().is_some() => "undo, save or quit".to_owned(),
            None => side.to_owned(),
        }
    }

    /// The board, and under it check or the result.
    fn scene(&self) -> String {
        let (game, board) = (self.sheet.game(), board::render(&self.sheet, self.look));
        match self.sheet.outcome() {
            Some(outcome) => format!("{board}\nResult: {}.", outcome.describe(game.spec())),
            None if game.position().in_check() => format!("{board}\nCheck!"),
            None if game.declaration().is_some() => {
                format!("{board}\nThe king has entered: you may `declare`.")
            }
            None => board,
        }
    }

    /// Follows every change to the game. Returns what to show: the board waits for the engine's answer.
    fn begin_turn(&mut self) -> String {
        if let Err(error) = self.sheet.save() {
            // The game goes on, and can be saved elsewhere.
            writeln!(io::stderr(), "{error:#}").ok();
        }
        self.sheet.start_clock();
        if self.is_engines_turn() { String::new() } else { self.scene() }
    }

    fn lose(&mut self, reason: Reason) -> String {
        self.conclude(Outcome::win(!self.sheet.turn(), reason))
    }

    fn conclude(&mut self, outcome: Outcome) -> String {
        self.sheet.conclude(outcome);
        self.begin_turn()
    }

    fn play(&mut self, mv: Move) -> anyhow::Result<String> {
        let (index, side) = (self.sheet.game().moves().len(), self.sheet.turn());
        self.sheet.play(mv)?;
        if self.sheet.is_concluded() {
            return Ok(self.begin_turn());
        }
        let mut announcement =
            format!("{} plays {}", self.sheet.game().spec().side_name(side), self.sheet.numbered(index));
        let names = Names::of(self.sheet.game());
        let new = names.earned(side).iter().filter(|earned| earned.ply as usize == index + 1);
        let new: Vec<_> =
            new.map(|it| if self.look.kanji { &*it.name.japanese } else { &it.name.english }).collect();
        if !new.is_empty() {
            announcement += &format!(" ({})", new.join(", "));
        }
        let scene = self.begin_turn();
        Ok(if scene.is_empty() { announcement } else { format!("{announcement}\n{scene}") })
    }

    fn engine_moves(&mut self) -> anyhow::Result<String> {
        let limits = match self.sheet.time_left() {
            clock @ Some(_) => Limits { clock, ..Limits::default() },
            None => Limits::move_time(self.thinking_time),
        };
        let Opponent { engine, planner, .. } = self.opponent.as_mut().context("no engine is playing")?;
        let verdict = planner.search(engine, self.sheet.game(), &limits, &self.control, &mut |_| {});
        match (verdict.choice, self.sheet.game().declaration()) {
            _ if self.control.is_stopped() => Ok(String::new()),
            (Choice::Play { mv, .. }, _) => self.play(mv),
            (Choice::Declare, Some(outcome)) => Ok(self.conclude(outcome)),
            _ => Ok(self.lose(Reason::Resignation)),
        }
    }

    /// What to print for `request`. An error is the player's, and the game goes on.
    fn answer(&mut self, request: Request<'_>) -> anyhow::Result<String> {
        let game = self.sheet.game();
        match (request, self.sheet.outcome()) {
            (Request::Nothing | Request::Quit, _) => Ok(String::new()),
            (Request::Help, _) => Ok(HELP.to_owned()),
            (Request::Board, _) => Ok(self.scene()),
            (Request::Flip, _) => {
                self.look.bottom = !self.look.bottom;
                Ok(self.scene())
            }
            (Request::History, _) => {
                ensure!(!game.moves().is_empty(), "no move has been played");
                Ok(wrapped(
                    &(0..game.moves().len()).map(|index| self.sheet.numbered(index)).collect::<Vec<_>>(),
                ))
            }
            (Request::Position, _) => Ok(game.text()),
            (Request::Save { path, replace }, _) => self.save(path, replace),
            (Request::Undo, _) => self.undo(),
            (_, Some(outcome)) => bail!("the game is over: {}", outcome.describe(game.spec())),
            (Request::Move(text), None) => {
                self.play(notation::parse(game.position(), text, game.moves().last().copied())?)
            }
            (Request::Moves { square }, None) => self.list_moves(square),
            (Request::Hint, None) => Ok(self.hint()),
            (Request::Resign, None) => Ok(self.lose(Reason::Resignation)),
            (Request::Draw, None) => {
                let agreed = self.opponent.is_none().then_some(Outcome::draw(Reason::Agreement));
                let outcome = game.impasse().or(agreed).context("the engine plays on")?;
                Ok(self.conclude(outcome))
            }
            (Request::Declare, None) => self.declare(),
        }
    }

    /// A declaration that would fail is refused, where a tournament's referee would call it a loss.
    fn declare(&mut self) -> anyhow::Result<String> {
        let points = match self.sheet.game().entering_king_rule() {
            EnteringKingRule::Points27 => [28, 27][self.sheet.turn().index()],
            EnteringKingRule::Points24 => 24,
            _ => bail!("this game has no declaration"),
        };
        let outcome = self.sheet.game().declaration().with_context(|| {
            format!(
                "a declaration needs your king in the far three ranks and out of check, ten more of your pieces \
                 there, and {points} points in those pieces and your hand"
            )
        })?;
        Ok(self.conclude(outcome))
    }

    fn save(&mut self, path: &str, replace: bool) -> anyhow::Result<String> {
        let named = Some(Path::new(path)).filter(|_| !path.is_empty());
        let path = named.or(self.sheet.file()).context("name a file, as in `save game.pgn`")?.to_owned();
        self.sheet.save_as(&path, replace)?;
        Ok(format!("Saved to {}.", path.display()))
    }

    /// Goes back to a person's last decision: a resignation or the like, or else a move.
    fn undo(&mut self) -> anyhow::Result<String> {
        let positions = self.sheet.game().positions();
        let decided = &positions[..positions.len() - usize::from(!self.sheet.is_concluded())];
        let index = decided.iter().rposition(|position| !self.engine_plays(position.turn()));
        self.sheet.rewind(index.context("there is no move of yours to take back")?);
        Ok(self.begin_turn())
    }

    fn list_moves(&self, square: &str) -> anyhow::Result<String> {
        let game = self.sheet.game();
        let mut moves = game.position().legal_moves();
        if !square.is_empty() {
            let from = game
                .spec()
                .parse_square(square)
                .with_context(|| format!("`{}` is not a square", excerpt(square)))?;
            moves.retain(|mv| mv.from() == Some(from));
            ensure!(!moves.is_empty(), "you have no move from {square}");
        }
        moves.sort();
        Ok(wrapped(&moves.into_iter().map(|mv| self.sheet.text(mv)).collect::<Vec<_>>()))
    }

    fn hint(&mut self) -> String {
        let game = self.sheet.game();
        let time = self.time_left().map_or(self.thinking_time, |left| self.thinking_time.min(left / 4));
        match self.adviser.think(game, &Limits::move_time(time)).choice {
            Choice::Play { mv, .. } => {
                let mut forms = vec![self.sheet.text(mv), game.spec().move_text(mv)];
                forms.dedup();
                format!("Hint: {}", forms.join(", also typed "))
            }
            Choice::Declare => "Hint: declare".to_owned(),
            Choice::Resign => "Hint: resign".to_owned(),
        }
    }
}

fn say(text: &str) -> io::Result<()> {
    if text.is_empty() { Ok(()) } else { writeln!(io::stdout(), "{text}") }
}

/// `items` in indented lines, each item whole.
fn wrapped(items: &[String]) -> String {
    let (mut text, mut used) = (String::new(), 0);
    for item in items {
        let width = board::width(item) + 2;
        if used > 0 && used + width > LINE_WIDTH {
            text.push('\n');
            used = 0;
        }
        text += "  ";
        text += item;
        used += width;
    }
    text
}
