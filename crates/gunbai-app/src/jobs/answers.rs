//! What a job tells.

use gunbai_coach::review::Players;
use gunbai_core::{Move, Position};
use gunbai_engine::{Choice, Report, Verdict};
use gunbai_games::AnyGame;
use serde::{Deserialize, Serialize};

use super::problems::{Checked, Solved, Unfolded};
use super::reviews::{Reviewed, TryVerdict};
use crate::error::{Error, Result};
use crate::shapes::{MoveShape, ScoreShape, milliseconds, to_json};

pub(super) const LONGEST_VARIATION: usize = 24;

/// One of a job's answers. The last is `done` or `error`.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct JobAnswer {
    pub(super) id: Option<u32>,
    #[serde(flatten)]
    pub(super) news: News,
}

#[derive(Serialize)]
#[serde(tag = "type", rename_all = "lowercase")]
#[cfg_attr(test, derive(ts_rs::TS))]
pub enum News {
    Lines(Analysis),
    Solved(Solved),
    Unfolded(Unfolded),
    Checked(Checked),
    Reviewed(Reviewed),
    Judged(TryVerdict),
    Summary { players: Players },
    Chosen(Chosen),
    Done,
    Error { error: Error },
}

impl JobAnswer {
    /// The last answer of the job with this id.
    #[must_use]
    pub fn last(id: Option<u32>, end: Result<()>) -> JobAnswer {
        JobAnswer { id, news: end.map_or_else(|error| News::Error { error }, |()| News::Done) }
    }

    /// Whether the next of its kind makes it worthless, so that a host may drop it to spare the page.
    #[must_use]
    pub fn is_progress(&self) -> bool {
        matches!(self.news, News::Lines(_))
    }

    /// The answer as a message.
    #[must_use]
    pub fn to_json(&self) -> String {
        to_json(self)
    }
}

fn shown(game: &AnyGame, ply: usize, moves: &[Move]) -> Vec<MoveShape> {
    MoveShape::line(game, ply, &moves[..moves.len().min(LONGEST_VARIATION)])
}

/// The state of an analysis after an iteration.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Analysis {
    depth: u32,
    nodes: u64,
    time: u64,
    /// The best first.
    lines: Vec<ScoredLine>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct ScoredLine {
    score: ScoreShape,
    moves: Vec<MoveShape>,
}

impl Analysis {
    pub fn new(game: &AnyGame, report: &Report) -> Analysis {
        let lines = report.lines.iter().map(|line| ScoredLine {
            score: ScoreShape::new(line.score, game.position().turn()),
            moves: shown(game, game.moves().len(), &line.moves),
        });
        let (depth, nodes, time) = (report.depth, report.nodes, milliseconds(report.time));
        Analysis { depth, nodes, time, lines: lines.collect() }
    }
}

/// What an engine at a table would do.
#[derive(Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Chosen {
    pub decision: Decision,
    /// How it rates its own chances, from 0 to 1.
    pub chances: Option<f64>,
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[cfg_attr(test, derive(ts_rs::TS))]
pub enum Decision {
    Play(String),
    Resign,
    Declare,
}

impl Chosen {
    pub fn new(game: &AnyGame, verdict: &Verdict) -> Chosen {
        let decision = match verdict.choice {
            Choice::Play { mv, .. } => Decision::Play(game.spec().move_text(mv)),
            Choice::Resign => Decision::Resign,
            Choice::Declare => Decision::Declare,
        };
        Chosen { decision, chances: verdict.report.lines.first().map(|line| line.score.winning_chances()) }
    }
}
