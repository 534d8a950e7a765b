//! A game in progress with its clock. No I/O; the caller says what time it is.

use std::time::{Duration, Instant};

use gunbai_core::{Clock, Move, Outcome, Position, Reason, Side};
use gunbai_games::{AnyGame, Variant};
use gunbai_record::{Field, NodeId, Record};

use super::sheet::{PlayerKind, Sheet};
use crate::error::{Code, Error, Result};
use crate::shapes::{GameResult, milliseconds};

pub struct Play {
    pub sheet: Sheet,
    pub game: AnyGame,
    /// When the clock last started, while it runs.
    running_since: Option<Instant>,
}

impl Play {
    pub fn resume(variant: Variant, sheet: Sheet) -> Result<Play> {
        let game = variant.parse_game(&format!("{} moves {}", sheet.start, sheet.moves.join(" ")));
        let game = game.map_err(|error| Code::Storage.because(format_args!("a damaged game: {error}")))?;
        let mut game = game.with_settings(sheet.settings());
        if let Some(outcome) = sheet.result.as_ref().and_then(GameResult::outcome) {
            game.conclude(outcome);
        }
        Ok(Play { sheet, game, running_since: None })
    }

    pub fn turn(&self) -> Side {
        self.game.position().turn()
    }

    pub fn kind(&self, side: Side) -> PlayerKind {
        self.sheet.players[side.index()].kind
    }

    pub fn is_over(&self) -> bool {
        self.sheet.result.is_some()
    }

    pub fn is_running(&self) -> bool {
        self.running_since.is_some()
    }

    /// How long the present turn has taken.
    pub fn elapsed(&self, now: Instant) -> Duration {
        Duration::from_millis(self.sheet.spent)
            + self.running_since.map_or(Duration::ZERO, |since| now - since)
    }

    pub fn run_clock(&mut self, running: bool, now: Instant) {
        if running != self.is_running() {
            self.sheet.spent = milliseconds(self.elapsed(now));
            self.running_since = running.then_some(now);
        }
    }

    /// Starts the turn's time now, so that nobody pays for the wait for the disk.
    pub fn discount_wait(&mut self, now: Instant) {
        self.running_since = self.running_since.map(|_| now);
    }

    /// The clock at the start of this turn. It follows from the moves' times, so a take-back restores it.
    pub fn clock(&self) -> Option<Clock> {
        let mut clock = Clock::new(self.sheet.clock?.into());
        for (position, &time) in self.game.positions()[self.sheet.given()..].iter().zip(&self.sheet.times) {
            let _in_time = clock.charge(position.turn(), Duration::from_millis(time));
        }
        Some(clock)
    }

    /// When the side to move loses on time.
    pub fn deadline(&self) -> Option<Instant> {
        let since = self.running_since?;
        let allowance = self.clock()?.allowance(self.turn());
        since.checked_add(allowance.saturating_sub(Duration::from_millis(self.sheet.spent)))
    }

    /// Ends the game if time is up, and tells whether it did.
    pub fn call_time(&mut self, now: Instant) -> bool {
        let late = self.deadline().is_some_and(|deadline| now >= deadline);
        if late {
            self.conclude(Outcome::win(!self.turn(), Reason::Timeout), now);
        }
        late
    }

    pub fn play(&mut self, mv: Move, now: Instant) -> Result<()> {
        let spec = self.game.spec();
        self.game.play(mv).map_err(|refusal| Error::refused(spec, refusal))?;
        self.sheet.moves.push(spec.move_text(mv));
        self.sheet.times.push(milliseconds(self.elapsed(now)));
        self.begin_turn(now);
        Ok(())
    }

    pub fn conclude(&mut self, outcome: Outcome, now: Instant) {
        self.sheet.result = Some(self.game.conclude(outcome).into());
        self.sheet.unfiled = true;
        self.run_clock(false, now);
    }

    pub fn declare(&mut self, now: Instant) {
        let outcome = self.game.declare();
        self.conclude(outcome, now);
    }

    /// The number of moves left if the last one played here by one of `sides` is taken back.
    pub fn before_last_move_of(&self, sides: &[Side]) -> Option<usize> {
        let mut played = self.sheet.given()..self.game.moves().len();
        played.rfind(|&index| sides.contains(&self.game.positions()[index].turn()))
    }

    /// Goes back to when `kept` moves had been made, which is no fewer than came with the position.
    pub fn rewind(&mut self, kept: usize, now: Instant) {
        self.sheet.times.truncate(kept - self.sheet.given());
        self.sheet.moves.truncate(kept);
        // Undoing forgets a resignation too, even where there is no move to take back.
        let last_kept = self.game.moves()[..kept].last().copied();
        while self.game.undo().is_some() && self.game.moves().len() >= kept {}
        if let Some(mv) = last_kept {
            let _played_before = self.game.replay(mv);
        }
        self.begin_turn(now);
    }

    /// Starts again. The players change sides, unless the start was chosen to favour one of them.
    pub fn rematch(&mut self, date: String, now: Instant) {
        self.rewind(self.sheet.given(), now);
        if self.sheet.moves.is_empty() && self.sheet.start == Variant::of(self.game.start()).start().text() {
            self.sheet.players.reverse();
        }
        (self.sheet.date, self.sheet.unfiled) = (date, false);
    }

    fn begin_turn(&mut self, now: Instant) {
        self.sheet.result = self.game.outcome().map(GameResult::from);
        (self.sheet.spent, self.sheet.unfiled) = (0, true);
        self.running_since = (self.is_running() && !self.is_over()).then_some(now);
    }

    pub fn record(&self) -> Record {
        let mut record = Record::from_game(&self.game);
        for (side, player) in Side::BOTH.into_iter().zip(&self.sheet.players) {
            record.headers.set(Field::player(side), player.name.clone().unwrap_or_default());
        }
        record.headers.set(Field::Start, &self.sheet.date);
        if let Some(terms) = self.sheet.clock {
            let [main, byoyomi, increment] =
                [terms.main, terms.byoyomi, terms.increment].map(|time| time as f64 / 1e3);
            record.headers.set(Field::TimeControl, format!("{main}+{byoyomi}+{increment}"));
        }
        let nodes: Vec<NodeId> = record.main_line().skip(self.sheet.given()).collect();
        for (node, &time) in nodes.into_iter().zip(&self.sheet.times) {
            record.set_time(node, Some(Duration::from_millis(time)));
        }
        record
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn running(now: Instant) -> Play {
        let sheet = r#"{"variant": "shogi", "start": "startpos", "moves": ["7g7f"], "times": [], "spent": 0,
            "players": [{"kind": "human"}, {"kind": "human"}], "clock": {"main": 10000, "byoyomi": 5000},
            "enteringKing": "27", "begun": true, "date": "", "unfiled": false}"#;
        let mut play = Play::resume(Variant::SHOGI, Sheet::from_json(sheet).unwrap()).unwrap();
        play.run_clock(true, now);
        play
    }

    #[test]
    fn a_pause_costs_nothing_and_a_take_back_restores_the_clock() {
        let start = Instant::now();
        let at = |seconds| start + Duration::from_secs(seconds);
        let mut play = running(start);
        play.run_clock(false, at(3));
        assert!(!play.call_time(at(100)));
        play.run_clock(true, at(100));
        assert_eq!(play.deadline(), Some(at(112)));
        play.play(Variant::SHOGI.spec().parse_move("3c3d").unwrap(), at(104)).unwrap();
        assert_eq!(play.clock().unwrap().remaining.map(|time| time.as_secs()), [10, 3]);
        assert_eq!(play.before_last_move_of(&[Side::First]), None, "that move came with the position");
        play.rewind(1, at(105));
        assert_eq!(play.deadline(), Some(at(120)));
    }

    #[test]
    fn time_is_up_after_main_time_and_byoyomi_and_a_rematch_forgets_it() {
        let start = Instant::now();
        let mut play = running(start);
        assert!(!play.call_time(start + Duration::from_millis(14_999)));
        assert!(play.call_time(start + Duration::from_secs(15)));
        assert_eq!(play.game.outcome(), Some(Outcome::win(Side::First, Reason::Timeout)));
        assert_eq!(play.deadline(), None);
        play.rematch(String::new(), start);
        assert_eq!((play.game.outcome(), play.game.moves().len()), (None, 1));
    }
}
