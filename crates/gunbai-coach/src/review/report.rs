//! The one shape in which a review travels: `gunbai analyse --json`, the library and the page.
//!
//! Programs rely on these fields, so they may be added to but never changed.

use gunbai_core::{Move, Position, Side};
use gunbai_engine::Score;
use gunbai_games::{AnyGame, AnyPosition};
use gunbai_record::Record;
use gunbai_record::notation::{self, Style};
use serde::{Deserialize, Serialize};

use super::{Judgement, MoveReview, Review};
use crate::findings::{Finding, FindingKind};

/// The review of a game.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct ReviewReport {
    /// The game's name, as `--variant` takes it.
    pub variant: String,
    /// The first position.
    pub start: String,
    /// The moves in order.
    pub moves: Vec<MoveReport>,
    /// How the game ended, if it did.
    pub result: Option<ResultReport>,
    /// How well each side played.
    pub players: Players,
}

impl ReviewReport {
    /// `review` is that of `game`, and `record` gives the players' names.
    #[must_use]
    pub fn new(record: &Record, game: &AnyGame, review: &Review, style: Style) -> ReviewReport {
        ReviewReport {
            variant: game.spec().name.clone(),
            start: game.start().text(),
            moves: review.moves.iter().map(|reviewed| MoveReport::new(game, reviewed, style)).collect(),
            result: game.outcome().map(|outcome| ResultReport {
                winner: outcome.winner.map(|side| side.as_str().to_owned()),
                reason: outcome.reason.as_str().to_owned(),
            }),
            players: Players::new(review, record.headers.players()),
        }
    }
}

/// What the engine makes of one move. Scores and chances are the mover's, and moves are in machine form.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
pub struct MoveReport {
    /// The move's place in the game, from 1.
    pub ply: usize,
    /// Who made it: `first` or `second`.
    #[cfg_attr(feature = "ts", ts(type = "Side"))]
    pub side: String,
    /// The move.
    #[serde(rename = "move")]
    pub played: String,
    /// The move as people write it.
    pub text: String,
    /// What it is worth. A mate counts from before the move.
    pub score: ScoreReport,
    /// The winning chances after it, from 0 to 1.
    pub chances: f64,
    /// The best move, or `win` for declaring an entering king.
    pub best: String,
    /// What that is worth.
    pub best_score: ScoreReport,
    /// The winning chances after that.
    pub best_chances: f64,
    /// The best play instead.
    pub best_line: Vec<String>,
    /// The winning chances lost.
    pub loss: f64,
    /// The verdict, if the move is bad.
    pub mark: Option<Judgement>,
    /// What is proved about it.
    pub findings: Vec<FindingReport>,
}

impl MoveReport {
    /// `reviewed` is a move of `game`.
    #[must_use]
    pub fn new(game: &AnyGame, reviewed: &MoveReview, style: Style) -> MoveReport {
        let previous = reviewed.index.checked_sub(1).map(|index| game.moves()[index]);
        MoveReport::at(&game.positions()[reviewed.index], previous, reviewed, style)
    }

    /// `reviewed` is a move from `position`, to which `previous` led.
    #[must_use]
    pub fn at(
        position: &AnyPosition,
        previous: Option<Move>,
        reviewed: &MoveReview,
        style: Style,
    ) -> MoveReport {
        let spec = position.spec();
        let best_line: Vec<String> = reviewed.best_line.iter().map(|&mv| spec.move_text(mv)).collect();
        MoveReport {
            ply: reviewed.index + 1,
            side: reviewed.side.as_str().to_owned(),
            played: spec.move_text(reviewed.played),
            text: notation::marked_line(position, &[reviewed.played], previous, style).concat(),
            score: reviewed.after.into(),
            chances: rounded(reviewed.after.winning_chances()),
            best: best_line.first().map_or("win", String::as_str).to_owned(),
            best_score: reviewed.before.into(),
            best_chances: rounded(reviewed.before.winning_chances()),
            best_line,
            loss: rounded(reviewed.loss),
            mark: reviewed.judgement,
            findings: (reviewed.findings.iter())
                .map(|finding| FindingReport::at(position, previous, finding, style))
                .collect(),
        }
    }
}

/// One thing that is proved about a move.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
pub struct FindingReport {
    /// Its code, such as `missed-mate`.
    pub kind: FindingKind,
    /// The same in English.
    pub text: String,
    /// The squares of the pieces in it.
    pub squares: Vec<String>,
    /// The evidence, played from the position before the move.
    pub moves: Vec<String>,
}

impl FindingReport {
    /// `finding` is about the move at `index` of `game`.
    #[must_use]
    pub fn new(game: &AnyGame, index: usize, finding: &Finding, style: Style) -> FindingReport {
        let previous = index.checked_sub(1).map(|index| game.moves()[index]);
        FindingReport::at(&game.positions()[index], previous, finding, style)
    }

    fn at(position: &AnyPosition, previous: Option<Move>, finding: &Finding, style: Style) -> FindingReport {
        let spec = position.spec();
        FindingReport {
            kind: finding.kind,
            text: finding.text_at(position, previous, style),
            squares: finding.pieces.iter().map(|&(square, _)| spec.square_name(square)).collect(),
            moves: finding.moves.iter().map(|&mv| spec.move_text(mv)).collect(),
        }
    }
}

/// How good a position is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
pub enum ScoreReport {
    /// An estimate in centipawns.
    Cp(i32),
    /// A forced win in this many plies; a forced loss if it is negative or 0.
    Mate(i32),
}

impl From<Score> for ScoreReport {
    fn from(score: Score) -> ScoreReport {
        match score {
            Score::Centipawns(value) => ScoreReport::Cp(value),
            Score::Mate(plies) => ScoreReport::Mate(plies),
        }
    }
}

/// How a game ended.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct ResultReport {
    /// `first` or `second`; none for a draw.
    pub winner: Option<String>,
    /// Why, such as `checkmate`.
    pub reason: String,
}

/// How well the two sides played.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
pub struct Players {
    /// Sente or Red.
    pub first: PlayerReport,
    /// Gote or White.
    pub second: PlayerReport,
}

impl Players {
    /// The summaries of `review`, under these names.
    #[must_use]
    pub fn new(review: &Review, names: [Option<&str>; 2]) -> Players {
        let [first, second] = Side::BOTH.map(|side| {
            let summary = review.summary(side);
            PlayerReport {
                name: names[side.index()].map(str::to_owned),
                accuracy: rounded(summary.accuracy),
                inaccuracies: summary.inaccuracies,
                mistakes: summary.mistakes,
                blunders: summary.blunders,
            }
        });
        Players { first, second }
    }
}

/// How well one side played.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
pub struct PlayerReport {
    /// The player's name, if the record has one.
    pub name: Option<String>,
    /// From 0 to 100.
    pub accuracy: f64,
    /// The number of inaccuracies.
    pub inaccuracies: usize,
    /// The number of mistakes.
    pub mistakes: usize,
    /// The number of blunders.
    pub blunders: usize,
}

fn rounded(value: f64) -> f64 {
    (value * 1000.0).round() / 1000.0
}
