//! A position with moves, as `--position` and USI's `position` give it.

use gunbai_core::{Move, MoveTextError, Position, PositionError, Refusal, excerpt};

use crate::{AnyGame, AnyPosition, Link, Variant};

/// Why a move's text cannot be played.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum MoveError {
    /// It does not have the form of a move.
    #[error(transparent)]
    Malformed(#[from] MoveTextError),
    /// A rule refuses it.
    #[error("{text} is illegal: {refusal}")]
    Illegal {
        /// The move as given.
        text: String,
        /// The rule.
        refusal: Refusal,
    },
}

/// Why a line is not a game.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum LineError {
    /// Its start is not a position.
    #[error(transparent)]
    Position(#[from] PositionError),
    /// One of its moves cannot be played.
    #[error("move {number}: {error}")]
    Move {
        /// Which one, from 1.
        number: usize,
        /// Why.
        error: MoveError,
    },
}

/// Reads the machine form of a move that is legal in `position`.
///
/// # Errors
/// If it is malformed, illegal or a pass.
pub fn parse_legal_move(position: &AnyPosition, text: &str) -> Result<Move, MoveError> {
    let mv = position.spec().parse_move(text)?;
    let played = if mv == Move::Pass { Err(Refusal::of_pass()) } else { position.clone().play(mv) };
    played.map(|()| mv).map_err(|refusal| MoveError::Illegal { text: excerpt(text), refusal })
}

/// The words of a line. Underscores part them as spaces do, as in a link or a file's name.
pub fn line_words(line: &str) -> impl Iterator<Item = &str> {
    line.split(|letter: char| letter.is_whitespace() || letter == '_').filter(|word| !word.is_empty())
}

impl Variant {
    /// Reads `[position] [sfen|fen] [startpos | HANDICAP | TEXT] [moves ...]`, or a [`Link`]. The moves
    /// may hold passes, and go on past a repetition or another of the referee's endings.
    ///
    /// # Errors
    /// If the position or a move is bad.
    pub fn parse_game(self, line: &str) -> Result<AnyGame, LineError> {
        let line = line.trim_start_matches('\u{feff}').trim();
        let bare = ["position", "sfen"]
            .iter()
            .fold(line, |line, word| line.strip_prefix(word).unwrap_or(line).trim_start());
        if !Link::begins(bare) {
            return self.parse_line(line);
        }
        let (address, more) = bare.split_once(" moves ").unwrap_or((bare, ""));
        let link = Link::parse(address)?;
        if let Some(other) = link.variant.filter(|&other| other != self) {
            let cause = format!("the link is to a game of {}, not of {}", other.name(), self.name());
            return Err(PositionError::Malformed(cause).into());
        }
        self.parse_line(&format!(
            "{} {} {more}",
            link.line,
            if link.line.contains(" moves ") { "" } else { "moves" }
        ))
    }

    fn parse_line(self, line: &str) -> Result<AnyGame, LineError> {
        let mut words = line_words(line).peekable();
        words.next_if_eq(&"position");
        words.next_if(|word| matches!(*word, "sfen" | "fen"));
        let has_only_moves = words.peek() == Some(&"moves");
        let fields: Vec<&str> = words.by_ref().take_while(|&word| word != "moves").collect();
        let mut game = AnyGame::new(if has_only_moves { self.start() } else { self.parse_start(&fields)? });
        for (index, text) in words.enumerate() {
            let failed = |error| LineError::Move { number: index + 1, error };
            let mv = self.spec().parse_move(text).map_err(|error| failed(error.into()))?;
            game.replay(mv).map_err(|refusal| failed(MoveError::Illegal { text: excerpt(text), refusal }))?;
        }
        Ok(game)
    }

    fn parse_start(self, fields: &[&str]) -> Result<AnyPosition, PositionError> {
        // A handicap's own name may have underscores.
        let name = fields.join("_");
        let handicap = self.spec().handicaps.iter().find(|handicap| handicap.name == name);
        match *fields {
            ["startpos"] => Ok(self.start()),
            ["startpos", extra, ..] => Err(PositionError::Malformed(format!(
                "`{}` follows `startpos`; a list of moves begins with `moves`",
                excerpt(extra)
            ))),
            _ => self.parse_position(handicap.map_or(&name, |handicap| &handicap.position)),
        }
    }
}
