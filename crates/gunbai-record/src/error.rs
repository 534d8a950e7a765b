//! Why a record cannot be read or written.

use std::fmt;

use gunbai_core::Rule;

use crate::Format;

/// What is wrong with a file, and where.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub struct ReadError {
    /// The file's name, if the text came from one.
    pub file: Option<String>,
    /// The line, from 1, if one is to blame.
    pub line: Option<usize>,
    /// What is wrong.
    pub cause: String,
    /// The rule that refuses a move, if that is the cause.
    pub rule: Option<Rule>,
}

/// Something doubtful in a file that was read nonetheless.
pub type Warning = ReadError;

impl ReadError {
    pub(crate) fn new(cause: impl ToString) -> ReadError {
        ReadError { file: None, line: None, cause: cause.to_string(), rule: None }
    }

    pub(crate) fn at(line: usize, cause: impl ToString) -> ReadError {
        ReadError { line: Some(line), ..ReadError::new(cause) }
    }
}

impl fmt::Display for ReadError {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (&self.file, self.line) {
            (Some(file), Some(line)) => write!(formatter, "{file}:{line}: ")?,
            (Some(file), None) => write!(formatter, "{file}: ")?,
            (None, Some(line)) => write!(formatter, "line {line}: ")?,
            (None, None) => {}
        }
        formatter.write_str(&self.cause)
    }
}

/// Why a record cannot be written in a format.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum WriteError {
    /// The format is not for the record's game.
    #[error("{format} cannot hold a game of {title}; use pgn, usi or sfen")]
    Variant {
        /// The format asked for.
        format: Format,
        /// The game's name.
        title: String,
    },
    /// No record was given.
    #[error("there is no game to write")]
    Empty,
}
