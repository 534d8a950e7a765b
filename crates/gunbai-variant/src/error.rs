//! What is wrong with a definition, and where.

use std::fmt;

/// Why a text or a file does not define a game.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub struct DefinitionError {
    /// The file that holds the fault, which may be one that the first extends.
    pub file: String,
    /// The line, from 1, unless the fault is the whole file's.
    pub line: Option<usize>,
    /// What is wrong.
    pub cause: String,
}

impl DefinitionError {
    pub(crate) fn of_file(file: &str, cause: impl Into<String>) -> DefinitionError {
        DefinitionError { file: file.to_owned(), line: None, cause: cause.into() }
    }
}

impl fmt::Display for DefinitionError {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.line {
            Some(line) => write!(formatter, "{}:{line}: {}", self.file, self.cause),
            None => write!(formatter, "{}: {}", self.file, self.cause),
        }
    }
}

/// The one of `choices` that `word` is probably a misspelling of.
pub fn likely<'a>(word: &str, choices: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let word: String = word.chars().take(64).flat_map(char::to_lowercase).collect();
    let distance = |choice: &str| {
        let edits = strsim::damerau_levenshtein(&word, choice);
        let shares_start = word.len().min(choice.len()) >= 3
            && (choice.starts_with(word.as_str()) || word.starts_with(choice));
        (shares_start || edits <= word.len().max(choice.len()).div_ceil(3)).then_some(edits)
    };
    choices.into_iter().filter_map(|choice| Some((distance(choice)?, choice))).min().map(|(_, choice)| choice)
}

/// The end of a message about a `word` that is none of `choices`.
pub(crate) fn hint(word: &str, choices: &[&str]) -> String {
    match likely(word, choices.iter().copied()) {
        Some(choice) => format!("did you mean `{choice}`?"),
        None => format!("expected one of {}", choices.join(", ")),
    }
}
