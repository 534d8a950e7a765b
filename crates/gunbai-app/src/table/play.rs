//! A timed game, and the sheet that is stored of it.

use std::time::Duration;

use gunbai_core::{Outcome, Position, Side, TimedGame};
use gunbai_games::{AnyGame, AnyPosition, Variant};
use gunbai_record::Record;

use super::sheet::{PlayerKind, Sheet};
use super::stake::Unrated;
use crate::error::{Code, Error, Result};
use crate::shapes::{GameResult, milliseconds};

/// Every change to the game goes through here, so that the sheet follows it.
#[derive(Clone)]
pub struct Play {
    pub sheet: Sheet,
    timed: TimedGame<AnyPosition>,
}

impl Play {
    pub fn resume(variant: Variant, mut sheet: Sheet) -> Result<Play> {
        // A backup can bring a game by link to a host where one person plays both sides.
        sheet.offer = sheet.offer.filter(|_| sheet.is_by_link());
        let game = variant.parse_game(&format!("{} moves {}", sheet.start, sheet.moves.join(" ")));
        let game = game.map_err(|error| Code::Storage.because(format_args!("a damaged game: {error}")))?;
        let mut game = game.with_settings(sheet.entering_king.settings(sheet.move_limit));
        if let Some(outcome) = sheet.result.as_ref().and_then(GameResult::outcome) {
            game.conclude(outcome);
        }
        let times = sheet.times.iter().copied().map(Duration::from_millis).collect();
        let controls = [sheet.clock.map(Into::into); 2];
        Ok(Play {
            timed: TimedGame::resume(game, controls, times, Duration::from_millis(sheet.spent)),
            sheet,
        })
    }

    pub fn timed(&self) -> &TimedGame<AnyPosition> {
        &self.timed
    }

    pub fn game(&self) -> &AnyGame {
        self.timed.game()
    }

    pub fn variant(&self) -> Variant {
        Variant::of(self.game().start())
    }

    pub fn turn(&self) -> Side {
        self.timed.turn()
    }

    pub fn kind(&self, side: Side) -> PlayerKind {
        self.sheet.players[side.index()].kind
    }

    pub fn is_over(&self) -> bool {
        self.timed.outcome().is_some()
    }

    pub fn run_clock(&mut self, running: bool, now: Duration) {
        self.timed.run_clock(running, now);
        self.sheet.spent = milliseconds(self.timed.elapsed(now));
    }

    pub fn discount_wait(&mut self, now: Duration) {
        self.timed.discount_wait(now);
    }

    /// Ends the game if time is up, and tells whether it did.
    pub fn call_time(&mut self, now: Duration) -> bool {
        let late = self.timed.call_time(now);
        if late {
            self.note(now);
        }
        late
    }

    /// Plays the move with this machine form, or ends the game if it is late.
    pub fn play(&mut self, text: &str, now: Duration) -> Result<()> {
        let spec = self.game().spec();
        self.timed.play(spec.parse_move(text)?, now).map_err(|refusal| Error::refused(spec, refusal))?;
        self.note(now);
        Ok(())
    }

    pub fn conclude(&mut self, outcome: Outcome, now: Duration) {
        self.timed.conclude(outcome, now);
        self.note(now);
    }

    pub fn declare(&mut self, now: Duration) {
        self.timed.declare(now);
        self.note(now);
    }

    /// The number of moves left if the last one played here by one of `sides` is taken back.
    pub fn before_last_move_of(&self, sides: &[Side]) -> Option<usize> {
        let mut played = self.timed.given()..self.game().moves().len();
        played.rfind(|&index| sides.contains(&self.game().positions()[index].turn()))
    }

    /// Goes back to when `kept` moves had been made.
    pub fn rewind(&mut self, kept: usize, now: Duration) {
        self.timed.rewind(kept, now);
        self.note(now);
    }

    /// Starts again. The players change sides, unless the start was chosen to favour one of them.
    pub fn rematch(&mut self, date: String, now: Duration) {
        self.rewind(self.timed.given(), now);
        if self.sheet.moves.is_empty() && self.sheet.start == self.variant().start().text() {
            self.sheet.players.reverse();
        }
        (self.sheet.date, self.sheet.unfiled, self.sheet.paused) = (date, false, false);
    }

    /// Writes a change of the moves or the result on the sheet.
    fn note(&mut self, now: Duration) {
        let (sheet, game) = (&mut self.sheet, self.timed.game());
        sheet.moves.truncate(game.moves().len());
        sheet.moves.extend(game.moves()[sheet.moves.len()..].iter().map(|&mv| game.spec().move_text(mv)));
        sheet.times = self.timed.times().iter().copied().map(milliseconds).collect();
        sheet.spent = milliseconds(self.timed.elapsed(now));
        sheet.result = self.timed.outcome().map(GameResult::from);
        (sheet.unfiled, sheet.hold) = (true, None);
        if sheet.was_given_up_at_once() {
            sheet.unrate(Unrated::Short);
        }
    }

    pub fn record(&self) -> Record {
        let names = self.sheet.players.each_ref().map(|player| player.name.as_deref().unwrap_or_default());
        Record::from_timed_game(&self.timed, names, &self.sheet.date)
    }
}

#[cfg(test)]
mod tests {
    use gunbai_core::Reason;

    use super::*;

    fn at(seconds: u64) -> Duration {
        Duration::from_secs(seconds)
    }

    fn running() -> Play {
        let sheet = r#"{"variant": "shogi", "start": "startpos", "moves": ["7g7f"], "times": [], "spent": 0,
            "players": [{"kind": "human"}, {"kind": "human"}], "clock": {"main": 10000, "byoyomi": 5000},
            "enteringKing": "27", "begun": true, "date": "", "unfiled": false}"#;
        let mut play = Play::resume(Variant::SHOGI, Sheet::from_json(sheet).unwrap()).unwrap();
        play.run_clock(true, at(0));
        play
    }

    #[test]
    fn the_sheet_resumes_a_paused_clock_and_follows_a_take_back() {
        let mut play = running();
        play.run_clock(false, at(3));
        let mut play = Play::resume(Variant::SHOGI, play.sheet).unwrap();
        play.run_clock(true, at(100));
        assert_eq!(play.timed.deadline(), Some(at(112)));
        play.play("3c3d", at(104)).unwrap();
        assert_eq!((play.sheet.moves.len(), &play.sheet.times[..], play.sheet.spent), (2, &[7000][..], 0));
        assert_eq!(play.before_last_move_of(&[Side::First]), None, "that move came with the position");
        play.rewind(1, at(105));
        assert_eq!((play.sheet.moves.len(), play.sheet.times.len()), (1, 0));
        assert_eq!(play.timed.deadline(), Some(at(120)));
    }

    #[test]
    fn a_late_move_loses_and_a_rematch_forgets_it() {
        let mut play = running();
        play.play("3c3d", at(15)).unwrap();
        assert_eq!(play.sheet.result, Some(Outcome::win(Side::First, Reason::Timeout).into()));
        play.rematch(String::new(), at(16));
        assert_eq!((play.sheet.result, play.sheet.moves.len()), (None, 1));
    }
}
