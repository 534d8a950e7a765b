//! Searches, as values that can be sent to wherever an engine runs.

mod answers;
mod problems;
mod reviews;
mod slot;

use std::time::Duration;

use gunbai_core::TimeLeft;
use gunbai_games::{AnyGame, Variant};
use serde::{Deserialize, Serialize};

use crate::app::App;
use crate::catalogue::parse_game;
use crate::error::{Code, Result};
use crate::shapes::{from_json, milliseconds};
use crate::table::EnteringKing;
pub use answers::{Chosen, Decision, JobAnswer};
pub use reviews::Reviewed;
pub use slot::{EngineSlot, OutsideEngines, SearchTerms, Searcher};

/// What the page asks of its engine, which does one job at a time. A new job stops the last.
#[derive(Deserialize)]
#[serde(tag = "type", rename_all = "lowercase")]
#[cfg_attr(test, derive(ts_rs::TS))]
pub enum EngineRequest {
    /// Is answered by `lines`.
    Analyse(Question),
    /// Is answered by `solved`.
    Solve(Question),
    /// The whole solution with its variations. Is answered by `unfolded`.
    Unfold(Question),
    /// Judges the position's moves as the solution of its start. Is answered by `checked`.
    Check(Question),
    /// Is answered by `reviewed` for each move of the position in order, again for the turning point, and then
    /// by `summary`.
    Review(Question),
    /// Judges the position's last move alone. Is answered by `judged`.
    Judge(Question),
    /// Stops the job.
    Stop,
}

#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(optional_fields = nullable))]
pub struct Question {
    /// Comes back with every answer.
    id: Option<u32>,
    variant: String,
    position: String,
    /// In a review, for each position.
    time: Option<u64>,
    /// For an analysis: 1 to 5.
    lines: Option<usize>,
    /// For an analysis: the id of an outside engine.
    engine: Option<String>,
    /// For a review: the `kept` of each move that has been reviewed before, and is not to be again.
    kept: Option<Vec<Option<String>>>,
    /// For judging: a move that is known to be good.
    answer: Option<String>,
    /// For judging: a move that is known to be bad.
    mistake: Option<String>,
}

impl EngineRequest {
    /// Reads a message of the page.
    ///
    /// # Errors
    /// If it is malformed.
    pub fn parse(text: &[u8]) -> Result<EngineRequest> {
        from_json(text)
    }

    /// What its answers carry.
    #[must_use]
    pub fn id(&self) -> Option<u32> {
        match self {
            EngineRequest::Analyse(question)
            | EngineRequest::Solve(question)
            | EngineRequest::Unfold(question)
            | EngineRequest::Check(question)
            | EngineRequest::Judge(question)
            | EngineRequest::Review(question) => question.id,
            EngineRequest::Stop => None,
        }
    }
}

/// A search with all that it needs.
#[derive(Clone, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Job {
    id: Option<u32>,
    /// The game's name.
    variant: String,
    /// Its rules, unless it is built in.
    definition: Option<String>,
    position: String,
    #[cfg_attr(test, ts(type = "unknown"))]
    work: Work,
}

#[derive(Clone, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Work {
    Analyse { time: Option<u64>, lines: Option<usize>, engine: Option<String> },
    Solve { time: Option<u64> },
    Unfold { time: Option<u64> },
    Check { time: Option<u64> },
    Review { time: Option<u64>, kept: Vec<Option<String>> },
    Judge { time: Option<u64>, answer: Option<String>, mistake: Option<String> },
    Move(MoveTask),
}

/// Choosing a move at a table.
#[derive(Clone, Serialize, Deserialize)]
pub struct MoveTask {
    /// The id of an outside engine.
    pub engine: Option<String>,
    pub level: Option<u8>,
    /// In place of `level`: any strength on the levels' scale.
    pub rating: Option<u16>,
    pub style: Option<String>,
    pub seed: u32,
    pub entering_king: EnteringKing,
    pub move_limit: Option<u32>,
    pub pace: Pace,
}

#[derive(Clone, Copy, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Pace {
    /// So many milliseconds.
    Fixed(u64),
    /// The mover's clock and the opponent's.
    Clocks(ClockReading, ClockReading),
}

/// Main time, byoyomi and increment, in milliseconds.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct ClockReading([u64; 3]);

impl From<TimeLeft> for ClockReading {
    fn from(left: TimeLeft) -> ClockReading {
        ClockReading([left.main, left.byoyomi, left.increment].map(milliseconds))
    }
}

impl From<ClockReading> for TimeLeft {
    fn from(ClockReading(times): ClockReading) -> TimeLeft {
        let [main, byoyomi, increment] = times.map(Duration::from_millis);
        TimeLeft { main, byoyomi, increment }
    }
}

impl Job {
    pub(crate) fn new(id: Option<u32>, variant: Variant, position: String, work: Work) -> Job {
        let definition = variant.definition().map(str::to_owned);
        Job { id, variant: variant.name().to_owned(), definition, position, work }
    }

    /// What its answers carry.
    #[must_use]
    pub fn id(&self) -> Option<u32> {
        self.id
    }

    /// The name of its game.
    #[must_use]
    pub fn variant(&self) -> &str {
        &self.variant
    }

    /// Takes the time that the job has waited for its engine off the mover's clock.
    pub fn charge(&mut self, waited: Duration) {
        if let Work::Move(MoveTask { pace: Pace::Clocks(own, _), .. }) = &mut self.work {
            *own = TimeLeft::from(*own).less(waited).into();
        }
    }

    fn game(&self) -> Result<AnyGame> {
        let variant = match &self.definition {
            Some(definition) => Variant::from_definition(definition),
            None => Variant::named(&self.variant),
        };
        parse_game(variant.map_err(|error| Code::NotFound.because(error))?, &self.position)
    }
}

impl App {
    /// The job that the page asks for.
    ///
    /// # Errors
    /// If its game is unknown, or it only asks to stop.
    pub fn job(&self, request: EngineRequest) -> Result<Job> {
        let (work, question) = match request {
            EngineRequest::Analyse(mut question) => {
                let engine = question.engine.take();
                (Work::Analyse { time: question.time, lines: question.lines, engine }, question)
            }
            EngineRequest::Solve(question) => (Work::Solve { time: question.time }, question),
            EngineRequest::Unfold(question) => (Work::Unfold { time: question.time }, question),
            EngineRequest::Check(question) => (Work::Check { time: question.time }, question),
            EngineRequest::Review(mut question) => (
                Work::Review { time: question.time, kept: question.kept.take().unwrap_or_default() },
                question,
            ),
            EngineRequest::Judge(mut question) => {
                let (answer, mistake) = (question.answer.take(), question.mistake.take());
                (Work::Judge { time: question.time, answer, mistake }, question)
            }
            EngineRequest::Stop => return Err(Code::BadRequest.because("`stop` is not a job")),
        };
        Ok(Job::new(question.id, self.catalogue.find(&question.variant)?, question.position, work))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_wait_comes_off_the_movers_clock_alone() {
        let job = |own: [u64; 3]| {
            let pace = serde_json::json!({ "clocks": [own, [1000, 6000, 0]] });
            let task = serde_json::json!({ "seed": 1, "entering_king": "27", "pace": pace });
            let work = Work::Move(serde_json::from_value(task).unwrap());
            Job::new(None, Variant::SHOGI, "startpos".to_owned(), work)
        };
        let mut late = job([1000, 6000, 0]);
        late.charge(Duration::from_secs(3));
        assert_eq!(serde_json::to_value(late).unwrap(), serde_json::to_value(job([0, 4000, 0])).unwrap());
    }
}
