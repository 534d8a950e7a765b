//! The engines at a table: their moves, their consent and the hints that they give.

use std::time::{Duration, Instant};

use gunbai_arena::Request;
use gunbai_core::{Outcome, Reason, Side};
use gunbai_engine::{Choice, Level, Limits, TimeLeft, Verdict};
use serde_json::json;

use super::actions::Offer;
use super::host::{Change, Table};
use super::sheet::PlayerKind;
use super::{Event, Role};
use crate::engines::{Desk, EngineChoice, Leash, Question};
use crate::error::{Code, Error, Result, blocking};
use crate::shapes::MoveShape;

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

#[derive(Default)]
pub struct Minds {
    desks: [Desk; 2],
    /// The one search under way.
    leash: Option<Leash>,
    /// Counts the searches, so that the answer of one that was stopped is known.
    searches: u64,
    /// How each side's engine last rated its chances.
    chances: [Option<f64>; 2],
    /// Whether an engine has failed. The game then waits until the page is loaded again.
    pub failed: bool,
}

impl Minds {
    pub fn interrupt(&mut self) {
        self.leash = None;
    }

    /// Engines that remember nothing of the last game, and so play another opening.
    pub fn afresh(&self) -> Minds {
        Minds { searches: self.searches, ..Minds::default() }
    }
}

pub struct Thought {
    search: u64,
    /// The line that asked for a hint; `None` for a move to play.
    hint_for: Option<u64>,
    verdict: Result<Verdict>,
}

fn shortened(time: TimeLeft, by: Duration) -> TimeLeft {
    let beyond_main = by.saturating_sub(time.main);
    TimeLeft { main: time.main.saturating_sub(by), byoyomi: time.byoyomi.saturating_sub(beyond_main), ..time }
}

impl Table {
    /// Sets an engine thinking if it is its move, and stops all thinking while nobody waits for it.
    pub fn think(&mut self) {
        let (side, now) = (self.play.turn(), Instant::now());
        if !self.play.is_running() {
            self.minds.interrupt();
        } else if self.play.kind(side) == PlayerKind::Engine && self.minds.leash.is_none() {
            let player = &self.play.sheet.players[side.index()];
            let level = player.level.and_then(Level::new).unwrap_or_default();
            let engine = EngineChoice { registered: player.engine.clone(), level, ..EngineChoice::default() };
            let left = self.play.deadline().map(|deadline| deadline.saturating_duration_since(now));
            let mut request = Request::from(Limits::move_time(UNTIMED_MOVE));
            request.patience = Some(left.unwrap_or(UNTIMED_MOVE) + Duration::from_secs(10));
            if let Some(clock) = self.play.clock() {
                let time = shortened(TimeLeft::of(&clock, side), self.play.elapsed(now) + MARGIN);
                request.limits = Limits { clock: Some(time), ..Limits::default() };
                request.opponent = Some(TimeLeft::of(&clock, !side));
            }
            let pause = left.map_or(SHORTEST_MOVE, |left| SHORTEST_MOVE.min(left / 40));
            self.ask(engine, request, None, now + pause);
        }
    }

    pub fn hint(&mut self, line: u64) -> Change {
        self.ask(EngineChoice::default(), Limits::move_time(HINT_TIME).into(), Some(line), Instant::now());
        Change::Nothing
    }

    fn ask(&mut self, engine: EngineChoice, request: Request, hint_for: Option<u64>, not_before: Instant) {
        self.minds.searches += 1;
        let control = self.minds.leash.insert(Leash::default()).0.clone();
        let (search, desk) = (self.minds.searches, self.minds.desks[self.play.turn().index()].clone());
        let (app, inbox) = (self.app.clone(), self.inbox.clone());
        let question = Question { engine, game: self.play.game.clone(), request };
        tokio::spawn(async move {
            let verdict = blocking(move || {
                desk.run(&app, &control, |occupant| occupant.search(&app, &question, &control, &mut |_| {}))
            });
            let verdict = verdict.await;
            let wait = if verdict.is_err() && hint_for.is_none() { RETRY } else { Duration::ZERO };
            tokio::time::sleep_until((not_before + wait).into()).await;
            let _ = inbox.send(Event::Thought(Thought { search, hint_for, verdict }));
        });
    }

    pub fn heed(&mut self, thought: Thought) -> Change {
        if thought.search != self.minds.searches || self.minds.leash.take().is_none() {
            return Change::Nothing;
        }
        let heeded = match (thought.hint_for, thought.verdict) {
            (Some(line), verdict) => return self.give_hint(line, verdict),
            (None, verdict) => verdict.and_then(|verdict| self.obey(&verdict)),
        };
        match heeded {
            Ok(()) => Change::Game,
            // The engine asks again until there is room for its search.
            Err(error) if error.code == Code::Busy => Change::Nothing,
            Err(error) => self.suspend(&error),
        }
    }

    fn give_hint(&mut self, line: u64, verdict: Result<Verdict>) -> Change {
        let shape = verdict.and_then(|verdict| {
            let mv = match verdict.choice {
                Choice::Play { mv, .. } => MoveShape::next(&self.play.game, mv),
                _ => None,
            };
            mv.ok_or_else(|| Code::NotNow.because("the engine would declare here, not move"))
        });
        match shape {
            Ok(shape) => self.tell(line, json!({ "type": "hint", "move": shape }).to_string()),
            Err(error) => return self.refuse(line, &error),
        }
        Change::Nothing
    }

    fn obey(&mut self, verdict: &Verdict) -> Result<()> {
        let (side, now) = (self.play.turn(), Instant::now());
        self.minds.chances[side.index()] =
            verdict.report.lines.first().map(|line| line.score.winning_chances());
        match verdict.choice {
            Choice::Play { mv, .. } => self.play.play(mv, now)?,
            Choice::Resign => self.play.conclude(Outcome::win(!side, Reason::Resignation), now),
            Choice::Declare => self.play.declare(now),
        }
        Ok(())
    }

    fn suspend(&mut self, error: &Error) -> Change {
        self.minds.failed = true;
        for line in self.lines_of(|role| role == Role::Owner) {
            self.refuse(line, error);
        }
        Change::Shown
    }

    pub fn engine_agrees(&self, offer: Offer, engine: Side) -> bool {
        let enough = DRAW_CHANCES[usize::from(self.play.game.moves().len() >= LONG_GAME)];
        let content = self.minds.chances[engine.index()].is_some_and(|chances| chances < enough);
        match offer {
            Offer::Draw => content,
            Offer::Impasse => {
                self.play.game.impasse().is_some_and(|count| count.winner != Some(!engine) || content)
            }
            Offer::Takeback | Offer::Rematch => true,
        }
    }
}
