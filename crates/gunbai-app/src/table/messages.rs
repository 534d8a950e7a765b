//! What a page and a table say to each other.

use serde::{Deserialize, Serialize};

use super::state::GameState;
use crate::error::Error;
use crate::shapes::{MoveShape, SideName, Tree, View};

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
    /// Takes the friend's seat. Until then the link only shows the game.
    Join {
        /// It may be blank.
        name: String,
    },
    /// Stops two engines.
    Pause,
    /// Goes on after a pause or an engine's failure, or keeps a move that the coach doubts.
    Resume,
    /// Asks for the whole game, to be saved.
    Record,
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
    Join,
    Pause,
    Resume,
    Record,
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
            TableRequest::Join { .. } => Action::Join,
            TableRequest::Pause => Action::Pause,
            TableRequest::Resume => Action::Resume,
            TableRequest::Record => Action::Record,
            TableRequest::Name { .. } => Action::Name,
            TableRequest::View { .. } => Action::View,
        }
    }
}

/// What needs the opponent's consent.
#[derive(Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[cfg_attr(test, derive(ts_rs::TS))]
pub enum Offer {
    Draw,
    Takeback,
    Impasse,
    Rematch,
}

/// An offer that waits for its answer.
#[derive(Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct OpenOffer {
    pub what: Offer,
    pub by: SideName,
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
    Withdrawn {
        what: Offer,
    },
    Record {
        tree: &'a Tree,
    },
    View {
        ply: usize,
        view: &'a View,
    },
    Error {
        error: &'a Error,
    },
}
