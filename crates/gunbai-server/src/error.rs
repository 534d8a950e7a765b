//! Refusals, as every route and socket reports them.

use axum::Json;
use axum::http::StatusCode;
use axum::response::{IntoResponse, Response};
use gunbai_core::{PositionError, Refusal, Spec};
use gunbai_games::{LineError, MoveError};
use serde::Serialize;
use serde_json::json;

use crate::shapes::square_names;

pub type Result<T, E = Error> = std::result::Result<T, E>;

/// The kind of a refusal, by which the page translates it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Code {
    BadRequest,
    IllegalMove,
    BadPosition,
    BadRecord,
    Forbidden,
    NotFound,
    TooLarge,
    TooFast,
    TooManyGames,
    Busy,
    NotNow,
    Engine,
    Storage,
}

impl Code {
    pub fn because(self, message: impl ToString) -> Error {
        Error { code: self, message: message.to_string(), rule: None, marks: None, faults: None }
    }

    fn status(self) -> StatusCode {
        match self {
            Code::BadRequest => StatusCode::BAD_REQUEST,
            Code::IllegalMove | Code::BadPosition | Code::BadRecord => StatusCode::UNPROCESSABLE_ENTITY,
            Code::Forbidden => StatusCode::FORBIDDEN,
            Code::NotFound => StatusCode::NOT_FOUND,
            Code::TooLarge => StatusCode::PAYLOAD_TOO_LARGE,
            Code::TooFast => StatusCode::TOO_MANY_REQUESTS,
            Code::TooManyGames | Code::Busy => StatusCode::SERVICE_UNAVAILABLE,
            Code::NotNow => StatusCode::CONFLICT,
            Code::Engine | Code::Storage => StatusCode::INTERNAL_SERVER_ERROR,
        }
    }
}

#[derive(Clone, Debug, Serialize, thiserror::Error)]
#[error("{message}")]
pub struct Error {
    pub code: Code,
    message: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    rule: Option<&'static str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    marks: Option<Vec<String>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    faults: Option<Vec<String>>,
}

impl Error {
    pub fn refused(spec: &Spec, refusal: Refusal) -> Error {
        Error {
            rule: Some(refusal.rule.as_str()),
            marks: Some(square_names(spec, refusal.marks)),
            ..Code::IllegalMove.because(refusal.message)
        }
    }

    pub fn of_line(spec: &Spec, error: LineError) -> Error {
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

impl IntoResponse for Error {
    fn into_response(self) -> Response {
        (self.code.status(), Json(json!({ "error": self }))).into_response()
    }
}

/// Runs work that computes or waits for the disk on a thread where it holds up no other request.
pub async fn blocking<T: Send + 'static>(work: impl FnOnce() -> Result<T> + Send + 'static) -> Result<T> {
    tokio::task::spawn_blocking(work).await.map_err(|error| Code::Engine.because(error))?
}
