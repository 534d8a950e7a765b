//! Refusals, as every call and socket reports them.

use gunbai_core::{PositionError, Refusal, Spec};
use gunbai_games::{LineError, MoveError};
use serde::{Deserialize, Serialize};

use crate::shapes::{square_names, to_json};
use crate::table::TableMessage;

/// An answer or a refusal.
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// The kind of a refusal, by which the page translates it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[cfg_attr(test, derive(ts_rs::TS))]
pub enum Code {
    /// The request is malformed.
    BadRequest,
    /// A rule refuses a move.
    IllegalMove,
    /// A position is malformed or impossible.
    BadPosition,
    /// A file cannot be read, or a format cannot hold a game.
    BadRecord,
    /// The visitor may not ask that.
    Forbidden,
    /// There is no such thing.
    NotFound,
    /// It is over a limit of size.
    TooLarge,
    /// Messages came too fast.
    TooFast,
    /// No more tables can be open.
    TooManyGames,
    /// There is no room now; asking later may help.
    Busy,
    /// The game does not allow that as it stands.
    NotNow,
    /// An engine failed.
    Engine,
    /// The library failed.
    Storage,
}

impl Code {
    /// A refusal of this kind.
    pub fn because(self, message: impl ToString) -> Error {
        Error { code: self, message: message.to_string(), rule: None, marks: None, faults: None }
    }
}

/// A refusal.
#[derive(Clone, Debug, Serialize, Deserialize, thiserror::Error)]
#[error("{message}")]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "Fault", optional_fields))]
pub struct Error {
    /// Its kind.
    pub code: Code,
    message: String,
    /// The rule that refuses an illegal move.
    #[serde(skip_serializing_if = "Option::is_none")]
    rule: Option<String>,
    /// The squares at fault in an illegal move.
    #[serde(skip_serializing_if = "Option::is_none")]
    marks: Option<Vec<String>>,
    /// All that is wrong with a bad position.
    #[serde(skip_serializing_if = "Option::is_none")]
    faults: Option<Vec<String>>,
}

impl Error {
    /// The refusal as a message on a socket.
    #[must_use]
    pub fn to_message(&self) -> String {
        to_json(&TableMessage::Error { error: self })
    }

    /// Whether a socket that was closed for this is worth opening again.
    #[must_use]
    pub fn is_passing(&self) -> bool {
        matches!(self.code, Code::Storage | Code::TooFast | Code::TooLarge)
    }

    pub(crate) fn refused(spec: &Spec, refusal: Refusal) -> Error {
        Error {
            rule: Some(refusal.rule.as_str().to_owned()),
            marks: Some(square_names(spec, refusal.marks)),
            ..Code::IllegalMove.because(refusal.message)
        }
    }

    pub(crate) fn of_line(spec: &Spec, error: LineError) -> Error {
        let message = error.to_string();
        match error {
            LineError::Position(error) => error.into(),
            LineError::Move { error: MoveError::Illegal { refusal, .. }, .. } => {
                Error { message, ..Error::refused(spec, refusal) }
            }
            LineError::Move { .. } => PositionError::Malformed(message).into(),
        }
    }
}

/// What is wrong with a position, one fault at a time.
pub fn faults(error: PositionError) -> Vec<String> {
    match error {
        PositionError::Malformed(fault) => vec![fault],
        PositionError::Impossible(faults) => faults,
    }
}

impl From<PositionError> for Error {
    fn from(error: PositionError) -> Error {
        let refusal = Code::BadPosition.because(&error);
        Error { faults: Some(faults(error)), ..refusal }
    }
}

impl From<gunbai_core::MoveTextError> for Error {
    fn from(error: gunbai_core::MoveTextError) -> Error {
        Code::BadRequest.because(error)
    }
}

impl From<rusqlite::Error> for Error {
    fn from(error: rusqlite::Error) -> Error {
        Code::Storage.because(format_args!("the library failed: {error}"))
    }
}
