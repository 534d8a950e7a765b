//! The coach at a table: it looks at each of the user's moves before the engine may answer, and doubts a blunder.
//!
//! The move is played and stored like any other, so the coach's offer is an ordinary take-back.

use std::time::Duration;

use gunbai_coach::findings::FindingKind;
use gunbai_coach::review::{Judgement, MoveReport};
use gunbai_games::AnyGame;
use serde::{Deserialize, Serialize};

use super::sheet::PlayerKind;
use super::thinking::Purpose;
use super::{Change, Role, Table};
use crate::error::Result;
use crate::jobs::Work;
use crate::shapes::{MoveShape, milliseconds};

/// For each of the two or three searches that judge a move.
const JUDGING_TIME: Duration = Duration::from_millis(200);

/// Why the coach holds the game after the user's move. No clock runs meanwhile.
#[derive(Clone, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Hold {
    Judging,
    Doubting(Box<MoveReport>),
}

/// What the coach has against the last move.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Doubt {
    #[serde(flatten)]
    report: MoveReport,
    /// The better play, to be drawn.
    line: Vec<MoveShape>,
    /// Each finding's `moves`, to be drawn.
    evidence: Vec<Vec<MoveShape>>,
}

impl Doubt {
    fn new(game: &AnyGame, report: &MoveReport) -> Option<Doubt> {
        let before = game.moves().len().checked_sub(1)?;
        let shown = |texts: &[String]| {
            let moves = Vec::from_iter(texts.iter().map_while(|text| game.spec().parse_move(text).ok()));
            MoveShape::line(game, before, &moves)
        };
        let evidence = report.findings.iter().map(|finding| shown(&finding.moves)).collect();
        Some(Doubt { report: report.clone(), line: shown(&report.best_line), evidence })
    }
}

/// A blunder, or a short mate missed or allowed, which may cost a side that is far ahead or behind few chances.
fn deserves_doubt(report: &MoveReport) -> bool {
    let is_mate = |kind| matches!(kind, FindingKind::MissedMate | FindingKind::AllowedMate);
    let least = if report.findings.iter().any(|finding| is_mate(finding.kind)) {
        Judgement::Mistake
    } else {
        Judgement::Blunder
    };
    report.mark >= Some(least)
}

impl Table {
    /// Holds the game after the user's move, if it has a coach.
    pub(super) fn call_coach(&mut self) {
        let play = &mut self.play;
        if play.sheet.coached && !play.is_over() && play.kind(play.turn()) == PlayerKind::Engine {
            play.sheet.hold = Some(Hold::Judging);
        }
    }

    pub(super) fn is_judging(&self) -> bool {
        matches!(self.play.sheet.hold, Some(Hold::Judging))
    }

    pub(super) fn judge(&mut self) {
        let work = Work::Judge { time: Some(milliseconds(JUDGING_TIME)), answer: None, mistake: None };
        self.ask(work, Purpose::Judging, self.now());
    }

    /// A move that could not be judged stands, and the user is told so.
    pub(super) fn hear_coach(&mut self, report: Result<Box<MoveReport>>) -> Change {
        if let Err(error) = &report {
            for socket in self.sockets_of(|role| role == Role::Owner) {
                self.refuse(socket, error);
            }
        }
        self.play.sheet.hold = report.ok().filter(|report| deserves_doubt(report)).map(Hold::Doubting);
        Change::Sheet
    }

    pub(super) fn doubt(&self) -> Option<Doubt> {
        match &self.play.sheet.hold {
            Some(Hold::Doubting(report)) => Doubt::new(self.play.game(), report),
            _ => None,
        }
    }
}
