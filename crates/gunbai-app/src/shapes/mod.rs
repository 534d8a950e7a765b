//! The JSON shapes in which the page is told about games. It knows no rule, so these say everything.
//!
//! Times are milliseconds, and a pair is `[first, second]`. A square is its name (`7g`, `c3`), a piece is its
//! letters in a position (`+P` for the first player, `+p` for the second), and a kind is the first player's letters.

mod caption;
mod moves;
mod names;
mod tree;
mod variant;
mod view;

use gunbai_core::{Outcome, Reason, Side, Spec, Square};
use gunbai_engine::Score;
use serde::{Deserialize, Serialize};

use crate::error::{Code, Result};
pub use caption::Caption;
pub use moves::MoveShape;
pub use names::{NameShape, Named, StyleShape};
pub use tree::{Kept, SentTree, Tree};
pub use variant::VariantShape;
pub use view::{Placement, View};

pub fn square_names(spec: &Spec, squares: impl IntoIterator<Item = Square>) -> Vec<String> {
    squares.into_iter().map(|square| spec.square_name(square)).collect()
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "Side"))]
pub enum SideName {
    First,
    Second,
}

impl From<Side> for SideName {
    fn from(side: Side) -> SideName {
        if side == Side::First { SideName::First } else { SideName::Second }
    }
}

impl From<SideName> for Side {
    fn from(side: SideName) -> Side {
        if side == SideName::First { Side::First } else { Side::Second }
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "Result"))]
pub struct GameResult {
    pub winner: Option<SideName>,
    pub reason: String,
}

impl From<Outcome> for GameResult {
    fn from(outcome: Outcome) -> GameResult {
        GameResult { winner: outcome.winner.map(SideName::from), reason: outcome.reason.as_str().to_owned() }
    }
}

impl GameResult {
    pub fn outcome(&self) -> Option<Outcome> {
        Some(Outcome { winner: self.winner.map(Side::from), reason: Reason::from_name(&self.reason)? })
    }
}

/// A game in a list.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Summary {
    /// `null` for a game being played that is not in the library yet.
    pub id: Option<i64>,
    pub variant: String,
    pub players: [String; 2],
    pub date: Option<String>,
    pub plies: u32,
    pub result: Option<GameResult>,
    /// Each side's opening and castle, as far as it has them. Only the library tells these.
    pub openings: [Vec<NameShape>; 2],
}

/// How good a position is for the first player.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "Score"))]
pub struct ScoreShape {
    centipawns: Option<i64>,
    /// The plies to a forced end; negative if the second player wins.
    mate: Option<i64>,
    /// From 0 to 1.
    chances: f64,
}

impl ScoreShape {
    /// A score of `side`, as the first player sees it.
    pub fn new(score: Score, side: Side) -> ScoreShape {
        let (sign, chances) = match side {
            Side::First => (1, score.winning_chances()),
            Side::Second => (-1, 1.0 - score.winning_chances()),
        };
        let (centipawns, mate) = match score {
            Score::Centipawns(centipawns) => (Some(sign * i64::from(centipawns)), None),
            Score::Mate(plies) => (None, Some(sign * i64::from(plies))),
        };
        ScoreShape { centipawns, mate, chances }
    }
}

pub fn to_json(shape: &impl Serialize) -> String {
    // Only a map whose keys are not text can fail, and no shape has one.
    serde_json::to_string(shape).unwrap_or_default()
}

pub fn from_json<'a, T: Deserialize<'a>>(text: &'a [u8]) -> Result<T> {
    serde_json::from_slice(text).map_err(|error| Code::BadRequest.because(error))
}

pub fn milliseconds(time: std::time::Duration) -> u64 {
    u64::try_from(time.as_millis()).unwrap_or(u64::MAX)
}
