//! The JSON shapes in which the page is told about games. It knows no rule, so these say everything.

mod moves;
mod tree;
mod variant;
mod view;

use gunbai_core::{Outcome, Reason, Side, Spec, Square};
use gunbai_engine::Score;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

pub use moves::MoveShape;
pub use tree::{SentTree, Tree};
pub use variant::describe;
pub use view::View;

pub fn square_names(spec: &Spec, squares: impl IntoIterator<Item = Square>) -> Vec<String> {
    squares.into_iter().map(|square| spec.square_name(square)).collect()
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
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
pub struct Summary {
    pub id: Option<i64>,
    pub variant: String,
    pub players: [String; 2],
    pub date: Option<String>,
    pub plies: u32,
    pub result: Option<GameResult>,
}

/// A score of `side`, as the first player sees it.
pub fn score(score: Score, side: Side) -> Value {
    let (sign, chances) = match side {
        Side::First => (1, score.winning_chances()),
        Side::Second => (-1, 1.0 - score.winning_chances()),
    };
    let (centipawns, mate) = match score {
        Score::Centipawns(centipawns) => (Some(sign * i64::from(centipawns)), None),
        Score::Mate(plies) => (None, Some(sign * i64::from(plies))),
    };
    json!({ "centipawns": centipawns, "mate": mate, "chances": chances })
}

pub fn milliseconds(time: std::time::Duration) -> u64 {
    u64::try_from(time.as_millis()).unwrap_or(u64::MAX)
}
