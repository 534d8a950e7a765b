//! What a reader has found so far.

use gunbai_core::excerpt;

use crate::{ReadError, Record, Warning};

/// The most games that a file may hold.
pub const MOST_GAMES: usize = 1_000_000;

const MOST_WARNINGS: usize = 100;

pub(crate) struct Findings {
    pub records: Vec<Record>,
    warnings: Vec<Warning>,
    unlisted_warnings: usize,
    /// Whether something was skipped or may be misread.
    pub is_partial: bool,
    /// Whether a line that may hold a move was skipped.
    pub has_skipped: bool,
    /// How many moves one game may have, with its variations.
    pub most_moves: usize,
}

impl Findings {
    pub(crate) fn new(most_moves: usize) -> Findings {
        Findings {
            records: Vec::new(),
            warnings: Vec::new(),
            unlisted_warnings: 0,
            is_partial: false,
            has_skipped: false,
            most_moves,
        }
    }

    pub(crate) fn add(&mut self, record: Record) -> Result<(), ReadError> {
        if self.records.len() == MOST_GAMES {
            return Err(ReadError::new(format!("the file holds more than {MOST_GAMES} games")));
        }
        self.records.push(record);
        Ok(())
    }

    pub(crate) fn warn(&mut self, warning: impl FnOnce() -> Warning) {
        if self.warnings.len() < MOST_WARNINGS {
            self.warnings.push(warning());
        } else {
            self.unlisted_warnings += 1;
        }
    }

    /// Warns of something that the games may not hold as the file meant it.
    pub(crate) fn doubt(&mut self, warning: impl FnOnce() -> Warning) {
        self.is_partial = true;
        self.warn(warning);
    }

    /// Notes that a line which may hold a move was not read as one.
    pub(crate) fn skip(&mut self, line: usize, text: &str) {
        self.has_skipped = true;
        self.doubt(|| {
            Warning::at(line, format!("skipped `{}`, which is not in the form of a move", excerpt(text)))
        });
    }

    pub(crate) fn take_warnings(&mut self) -> Vec<Warning> {
        let mut warnings = std::mem::take(&mut self.warnings);
        if self.unlisted_warnings > 0 {
            warnings.push(Warning::new(format!("{} more warnings are not shown", self.unlisted_warnings)));
        }
        warnings
    }
}
