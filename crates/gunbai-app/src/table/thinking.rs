//! The engines at a table: their moves, their consent and the hints that they give.

use std::time::Duration;

use gunbai_coach::review::MoveReport;
use gunbai_core::{Outcome, Reason, Side};
use serde::Deserialize;

use super::messages::{Offer, TableMessage};
use super::sheet::PlayerKind;
use super::stake::Unrated;
use super::{Change, Output, SocketId, Table};
use crate::app::Host;
use crate::error::{Code, Error, Result};
use crate::jobs::{Chosen, Decision, Job, MoveTask, Pace, Work};
use crate::secrets;
use crate::shapes::{MoveShape, from_json, milliseconds};

const UNTIMED_MOVE: Duration = Duration::from_millis(1500);
const HINT_TIME: Duration = Duration::from_millis(500);
/// A reply that came at once would hide the move that it answers.
const SHORTEST_MOVE: Duration = Duration::from_millis(350);
/// What is kept back from the clock for the way between the search and the table.
const MARGIN: Duration = Duration::from_millis(150);
const RETRY: Duration = Duration::from_millis(500);
/// An engine takes a draw when its winning chances are below the first, or in a long game the second.
const DRAW_CHANCES: [f64; 2] = [0.35, 0.55];
const LONG_GAME: usize = 200;

pub struct Engines {
    /// Stays the same through a game, by which an engine knows to keep what it has learned.
    seed: u32,
    /// The one search under way.
    search: Option<Search>,
    /// How each side's engine last rated its chances.
    chances: [Option<f64>; 2],
    /// Why an engine gave no move. The game then waits until the owner resumes it, or comes again.
    pub failure: Option<Error>,
}

struct Search {
    number: u32,
    purpose: Purpose,
    not_before: Duration,
    answer: Option<Heard>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Purpose {
    Move,
    /// For the page that asked.
    Hint(SocketId),
    /// For the coach.
    Judging,
}

/// A job's answer, as far as a table cares.
#[derive(Deserialize)]
#[serde(tag = "type", rename_all = "lowercase")]
enum Heard {
    Chosen(Chosen),
    Judged {
        review: Box<MoveReport>,
    },
    Done,
    Error {
        error: Error,
    },
    #[serde(other)]
    Other,
}

impl Heard {
    fn chosen(self) -> Result<Chosen> {
        if let Heard::Chosen(chosen) = self { Ok(chosen) } else { Err(self.failure()) }
    }

    fn review(self) -> Result<Box<MoveReport>> {
        if let Heard::Judged { review } = self { Ok(review) } else { Err(self.failure()) }
    }

    fn failure(self) -> Error {
        if let Heard::Error { error } = self { error } else { Code::Engine.because("the search failed") }
    }

    fn is_busy(&self) -> bool {
        matches!(self, Heard::Error { error } if error.code == Code::Busy)
    }
}

impl Engines {
    /// Engines that remember nothing of another game, and so play another opening.
    pub fn new(host: &dyn Host) -> Result<Engines> {
        Ok(Engines { seed: secrets::seed(host)?, search: None, chances: [None; 2], failure: None })
    }

    /// When an answer that has come is to be acted on.
    pub fn due_at(&self) -> Option<Duration> {
        self.search.as_ref().filter(|search| search.answer.is_some()).map(|search| search.not_before)
    }
}

impl Table {
    pub(super) fn interrupt(&mut self) {
        if let Some(Search { number, answer: None, .. }) = self.engines.search.take() {
            self.outputs.push(Output::Stop { search: number });
        }
    }

    /// Sets an engine thinking if it is its move, and stops all thinking while nobody waits for it.
    pub(super) fn think(&mut self) {
        let (timed, side, now) = (self.play.timed(), self.play.turn(), self.now());
        if self.is_judging() && self.has_met {
            if self.engines.search.is_none() {
                self.judge();
            }
        } else if !timed.is_running() {
            self.interrupt();
        } else if self.play.kind(side) == PlayerKind::Engine && self.engines.search.is_none() {
            let pace = match timed.time_left(side, now).zip(timed.clock(!side)) {
                Some((own, other)) => Pace::Clocks(own.less(MARGIN).into(), other.into()),
                None => Pace::Fixed(milliseconds(UNTIMED_MOVE)),
            };
            let left = timed.deadline().map(|deadline| deadline.saturating_sub(now));
            let pause = left.map_or(SHORTEST_MOVE, |left| SHORTEST_MOVE.min(left / 40));
            let player = &self.play.sheet.players[side.index()];
            let (engine, style) = (player.engine.clone(), player.style.clone());
            let task =
                MoveTask { engine, level: player.level, rating: player.rating, style, ..self.task(pace) };
            self.ask(Work::Move(task), Purpose::Move, now + pause);
        }
    }

    pub(super) fn hint(&mut self, socket: SocketId) -> Change {
        let task = self.task(Pace::Fixed(milliseconds(HINT_TIME)));
        self.ask(Work::Move(task), Purpose::Hint(socket), self.now());
        Change::Nothing
    }

    fn task(&self, pace: Pace) -> MoveTask {
        MoveTask {
            engine: None,
            level: None,
            rating: None,
            style: None,
            seed: self.engines.seed ^ u32::from(self.play.turn() == Side::Second),
            entering_king: self.play.sheet.entering_king,
            move_limit: self.play.sheet.move_limit,
            pace,
        }
    }

    pub(super) fn ask(&mut self, work: Work, purpose: Purpose, not_before: Duration) {
        self.interrupt();
        let (number, game) = (self.app.next_search(), self.play.game());
        let job = Job::new(Some(number), self.play.variant(), game.text(), work);
        self.engines.search = Some(Search { number, purpose, not_before, answer: None });
        self.outputs.push(Output::Search { search: number, job: Box::new(job) });
    }

    /// Keeps the answer of the present search until it is due.
    pub(super) fn hear(&mut self, number: u32, text: &str) -> Change {
        let now = self.now();
        let awaited = |search: &&mut Search| search.number == number && search.answer.is_none();
        let heard = from_json(text.as_bytes()).unwrap_or_else(|error| Heard::Error { error });
        if let Some(search) = self.engines.search.as_mut().filter(awaited)
            && !matches!(heard, Heard::Other)
        {
            if heard.is_busy() && !matches!(search.purpose, Purpose::Hint(_)) {
                search.not_before = now + RETRY;
            }
            search.answer = Some(heard);
        }
        Change::Nothing
    }

    pub(super) fn heed_if_due(&mut self) -> Option<Change> {
        let now = self.now();
        let search =
            self.engines.search.take_if(|search| search.answer.is_some() && search.not_before <= now)?;
        let heard = search.answer?;
        Some(match search.purpose {
            Purpose::Hint(socket) => self.give_hint(socket, heard.chosen()),
            // The table asks again until there is room for its search.
            _ if heard.is_busy() => Change::Nothing,
            Purpose::Judging => self.hear_coach(heard.review()),
            Purpose::Move => {
                self.engines.failure = heard.chosen().and_then(|chosen| self.obey(chosen, now)).err();
                if self.engines.failure.is_some() { Change::Shown } else { Change::Game }
            }
        })
    }

    fn give_hint(&mut self, socket: SocketId, chosen: Result<Chosen>) -> Change {
        let game = self.play.game();
        let shape = chosen.and_then(|chosen| {
            let shape = match chosen.decision {
                Decision::Play(text) => MoveShape::next(game, game.spec().parse_move(&text)?),
                Decision::Resign | Decision::Declare => None,
            };
            shape.ok_or_else(|| Code::NotNow.because("the engine would declare here, not move"))
        });
        match shape {
            Ok(shape) => self.tell(socket, &TableMessage::Hint { mv: &shape }),
            Err(error) => return self.refuse(socket, &error),
        }
        if self.play.sheet.unrate(Unrated::Hint) { Change::Sheet } else { Change::Nothing }
    }

    fn obey(&mut self, chosen: Chosen, now: Duration) -> Result<()> {
        let side = self.play.turn();
        self.engines.chances[side.index()] = chosen.chances;
        match chosen.decision {
            Decision::Play(text) => self.play.play(&text, now)?,
            Decision::Resign => self.play.conclude(Outcome::win(!side, Reason::Resignation), now),
            Decision::Declare => self.play.declare(now),
        }
        Ok(())
    }

    pub(super) fn engine_agrees(&self, offer: Offer, engine: Side) -> bool {
        let enough = DRAW_CHANCES[usize::from(self.play.game().moves().len() >= LONG_GAME)];
        let content = self.engines.chances[engine.index()].is_some_and(|chances| chances < enough);
        match offer {
            Offer::Draw => content,
            Offer::Impasse => {
                self.play.game().impasse().is_some_and(|count| count.winner != Some(!engine) || content)
            }
            Offer::Takeback | Offer::Rematch => true,
        }
    }
}
