//! The one error type.

use gunbai_core::Rule;
use gunbai_games::{LineError, MoveError};
use gunbai_record::ReadError;
use gunbai_record::notation::NotationError;

/// A result whose error is an [`Error`].
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// What went wrong. It displays as a message for the person who gave the input.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{message}")]
pub struct Error {
    kind: ErrorKind,
    rule: Option<Rule>,
    message: String,
}

/// What an [`Error`] is about.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum ErrorKind {
    /// A variant is unknown, or its definition is unreadable or faulty.
    Variant,
    /// A position is malformed, or play cannot go on from it.
    Position,
    /// A move is malformed, ambiguous or illegal.
    Move,
    /// A record cannot be read or written.
    Record,
    /// An engine's setting is out of range, or its network cannot be used.
    Setting,
}

impl Error {
    /// What it is about.
    ///
    /// ```
    /// # use gunbai::{ErrorKind, Game, Variant};
    /// assert_eq!(Game::parse(Variant::SHOGI, "9/9 b").unwrap_err().kind(), ErrorKind::Position);
    /// ```
    #[must_use]
    pub fn kind(&self) -> ErrorKind {
        self.kind
    }

    /// The rule that refused a move, such as `doubled-pawn` or `leaves-check`, if one did.
    ///
    /// ```
    /// # use gunbai::{Game, Variant};
    /// let error = Game::new(Variant::SHOGI).play_text("P*5e").unwrap_err();
    /// assert_eq!(error.rule(), Some("not-in-hand"));
    /// ```
    #[must_use]
    pub fn rule(&self) -> Option<&'static str> {
        self.rule.map(Rule::as_str)
    }

    pub(crate) fn new(kind: ErrorKind, message: impl ToString) -> Error {
        Error { kind, rule: None, message: message.to_string() }
    }

    // These are not `From` impls, which would put the internal types into the public interface.

    pub(crate) fn of_line(error: LineError) -> Error {
        match &error {
            LineError::Position(_) => Error::new(ErrorKind::Position, error),
            LineError::Move { error: MoveError::Illegal { refusal, .. }, .. } => {
                Error { rule: Some(refusal.rule), ..Error::new(ErrorKind::Move, &error) }
            }
            LineError::Move { .. } => Error::new(ErrorKind::Move, error),
        }
    }

    pub(crate) fn of_move(error: NotationError) -> Error {
        Error { rule: error.refusal().map(|refusal| refusal.rule), ..Error::new(ErrorKind::Move, &error) }
    }

    pub(crate) fn of_record(error: ReadError) -> Error {
        Error { rule: error.rule, ..Error::new(ErrorKind::Record, &error) }
    }
}
