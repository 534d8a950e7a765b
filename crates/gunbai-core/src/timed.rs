//! A game on the clock.

use std::time::Duration;

use crate::{Game, Move, Outcome, Position, Reason, Refusal, Side, TimeControl, TimeLeft};

/// A game with both clocks and the time that each move took.
///
/// It never looks at a clock itself: `now` is the time since any moment that the caller keeps to.
/// The clocks follow from the moves' times, so a take-back restores them, and [`TimedGame::times`]
/// and [`TimedGame::elapsed`] are all that must be stored to [resume](TimedGame::resume) the game.
#[derive(Clone, Debug)]
pub struct TimedGame<P> {
    game: Game<P>,
    controls: [Option<TimeControl>; 2],
    /// What the last moves took. Those before them came with the position.
    times: Vec<Duration>,
    /// The clocks as the present turn began.
    clocks: [Option<TimeLeft>; 2],
    outcome: Option<Outcome>,
    /// What the present turn had taken when the clock last stopped.
    spent: Duration,
    running_since: Option<Duration>,
}

impl<P: Position> TimedGame<P> {
    /// Plays on from `game`, with each side's time control, if it has one. The clock is stopped.
    #[must_use]
    pub fn new(game: Game<P>, controls: [Option<TimeControl>; 2]) -> TimedGame<P> {
        TimedGame::resume(game, controls, Vec::new(), Duration::ZERO)
    }

    /// A stored game, whose last moves took `times` and whose present turn has taken `elapsed`.
    /// The clock is stopped.
    #[must_use]
    pub fn resume(
        game: Game<P>,
        controls: [Option<TimeControl>; 2],
        mut times: Vec<Duration>,
        elapsed: Duration,
    ) -> TimedGame<P> {
        times.truncate(game.moves().len());
        let (outcome, clocks) = (game.outcome(), [None; 2]);
        let mut timed =
            TimedGame { game, controls, times, clocks, outcome, spent: elapsed, running_since: None };
        timed.recount();
        timed
    }

    /// The moves and the positions.
    #[must_use]
    pub fn game(&self) -> &Game<P> {
        &self.game
    }

    /// The side to move.
    #[must_use]
    pub fn turn(&self) -> Side {
        self.game.position().turn()
    }

    /// The result, if the game is over.
    #[must_use]
    pub fn outcome(&self) -> Option<Outcome> {
        self.outcome
    }

    /// Each side's time control.
    #[must_use]
    pub fn controls(&self) -> [Option<TimeControl>; 2] {
        self.controls
    }

    /// How many moves came with the position, and so took no time.
    #[must_use]
    pub fn given(&self) -> usize {
        self.game.moves().len() - self.times.len()
    }

    /// What each later move took.
    #[must_use]
    pub fn times(&self) -> &[Duration] {
        &self.times
    }

    /// The clock of `side` as the present turn began; `None` if it has no time control.
    #[must_use]
    pub fn clock(&self, side: Side) -> Option<TimeLeft> {
        self.clocks[side.index()]
    }

    /// What `side` has left at `now`.
    #[must_use]
    pub fn time_left(&self, side: Side, now: Duration) -> Option<TimeLeft> {
        let used = if side == self.turn() { self.elapsed(now) } else { Duration::ZERO };
        self.clock(side).map(|clock| clock.less(used))
    }

    /// How long the present turn has taken.
    #[must_use]
    pub fn elapsed(&self, now: Duration) -> Duration {
        self.spent.saturating_add(now.saturating_sub(self.running_since.unwrap_or(now)))
    }

    /// Whether the time of the side to move is running.
    #[must_use]
    pub fn is_running(&self) -> bool {
        self.running_since.is_some()
    }

    /// Starts or stops the clock. It does not run in a game that is over.
    pub fn run_clock(&mut self, running: bool, now: Duration) {
        self.spent = self.elapsed(now);
        self.running_since = (running && self.outcome.is_none()).then_some(now);
    }

    /// Forgives the time since the clock last started, so that nobody pays for a wait such as the disk's.
    pub fn discount_wait(&mut self, now: Duration) {
        self.running_since = self.running_since.map(|_| now);
    }

    /// When the side to move loses on time, if its clock is running.
    #[must_use]
    pub fn deadline(&self) -> Option<Duration> {
        self.running_since?.checked_add(self.clock(self.turn())?.less(self.spent).allowance())
    }

    /// Ends the game if time is up, and tells whether it did.
    pub fn call_time(&mut self, now: Duration) -> bool {
        let late = self.deadline().is_some_and(|deadline| now >= deadline);
        if late {
            self.conclude(Outcome::win(!self.turn(), Reason::Timeout), now);
        }
        late
    }

    /// Plays `mv` at `now`, and tells whether it came in time. A late move is not played, and loses.
    ///
    /// # Errors
    /// If the game is over or the move is illegal. Nothing changes then.
    pub fn play(&mut self, mv: Move, now: Duration) -> Result<bool, Refusal> {
        if self.call_time(now) {
            return Ok(false);
        }
        let side = self.turn();
        self.game.play(mv)?;
        self.charge(side, self.elapsed(now));
        self.begin_turn(now);
        Ok(true)
    }

    /// Plays a move that another referee has timed and accepted, even if it is late or the game is
    /// over by our rules. The clock stops.
    ///
    /// # Errors
    /// If the move is illegal.
    pub fn replay(&mut self, mv: Move, time: Duration) -> Result<(), Refusal> {
        let side = self.turn();
        self.game.replay(mv)?;
        self.charge(side, time);
        self.running_since = None;
        self.begin_turn(Duration::ZERO);
        Ok(())
    }

    /// Ends the game for a reason that the board does not show. A game that is over keeps its result.
    pub fn conclude(&mut self, outcome: Outcome, now: Duration) -> Outcome {
        self.outcome = Some(self.game.conclude(outcome));
        self.run_clock(false, now);
        self.outcome.unwrap_or(outcome)
    }

    /// The side to move declares an entering king, and loses if a condition fails.
    pub fn declare(&mut self, now: Duration) -> Outcome {
        let outcome = self.game.declare();
        self.conclude(outcome, now)
    }

    /// Takes the result of another referee, whatever ours would be.
    pub fn overrule(&mut self, outcome: Outcome) {
        self.game.set_conclusion(Some(outcome));
        (self.outcome, self.running_since) = (Some(outcome), None);
    }

    /// Goes back to when `kept` moves had been made, and forgets a resignation or the like. The moves'
    /// times are given back. A clock that has stopped, as at the end, must be started again.
    pub fn rewind(&mut self, kept: usize, now: Duration) {
        self.game.set_conclusion(None);
        while self.game.moves().len() > kept {
            self.game.undo();
            self.times.pop();
        }
        self.recount();
        self.begin_turn(now);
    }

    fn charge(&mut self, side: Side, time: Duration) {
        self.times.push(time);
        self.clocks[side.index()] = self.clock(side).map(|clock| clock.after_move(time));
    }

    fn recount(&mut self) {
        self.clocks = self.controls.map(|control| control.map(TimeLeft::from));
        let given = self.given();
        for (index, time) in std::mem::take(&mut self.times).into_iter().enumerate() {
            self.charge(self.game.positions()[given + index].turn(), time);
        }
    }

    fn begin_turn(&mut self, now: Duration) {
        (self.outcome, self.spent) = (self.game.outcome(), Duration::ZERO);
        self.running_since = self.running_since.filter(|_| self.outcome.is_none()).map(|_| now);
    }
}
