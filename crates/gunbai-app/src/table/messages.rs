//! What a page and a table say to each other.

use serde::{Deserialize, Serialize};

use super::state::GameState;
use crate::error::Error;
use crate::shapes::{MoveShape, View};

/// What the page sends. One that needs consent offers it to a friend, or accepts the friend's offer;
/// otherwise it happens at once, unless an engine declines.
#[derive(Deserialize)]
#[serde(tag = "type", rename_all = "lowercase")]
#[cfg_attr(test, derive(ts_rs::TS))]
pub enum TableRequest {
    Move {
        #[serde(rename = "move")]
        text: String,
        /// The number of moves that the page has, so that a move sent twice is played once.
        ply: usize,
    },
    Draw,
    Takeback,
    Impasse,
    Rematch,
    /// Declines or withdraws the offer.
    Decline,
    Resign,
    Declare,
    Hint,
    Name {
        /// For this seat's player.
        name: String,
    },
    View {
        /// Asks for the board after this many moves.
        ply: usize,
    },
}

/// The `type` of a request.
#[derive(Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
#[cfg_attr(test, derive(ts_rs::TS))]
pub enum Action {
    Move,
    Draw,
    Takeback,
    Impasse,
    Rematch,
    Decline,
    Resign,
    Declare,
    Hint,
    Name,
    View,
}

impl TableRequest {
    pub fn action(&self) -> Action {
        match self {
            TableRequest::Move { .. } => Action::Move,
            TableRequest::Draw => Action::Draw,
            TableRequest::Takeback => Action::Takeback,
            TableRequest::Impasse => Action::Impasse,
            TableRequest::Rematch => Action::Rematch,
            TableRequest::Decline => Action::Decline,
            TableRequest::Resign => Action::Resign,
            TableRequest::Declare => Action::Declare,
            TableRequest::Hint => Action::Hint,
            TableRequest::Name { .. } => Action::Name,
            TableRequest::View { .. } => Action::View,
        }
    }
}

/// What needs the opponent's consent.
#[derive(Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
#[cfg_attr(test, derive(ts_rs::TS))]
pub enum Offer {
    Draw,
    Takeback,
    Impasse,
    Rematch,
}

/// What a table sends: the state on connecting and after every change, and answers to the one who asked.
#[derive(Serialize)]
#[serde(tag = "type", rename_all = "lowercase")]
#[cfg_attr(test, derive(ts_rs::TS))]
pub enum TableMessage<'a> {
    State(&'a GameState<'a>),
    Hint {
        #[serde(rename = "move")]
        mv: &'a MoveShape,
    },
    Declined {
        what: Offer,
    },
    View {
        ply: usize,
        view: &'a View,
    },
    Error {
        error: &'a Error,
    },
}
