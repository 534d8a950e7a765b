//! A position with moves, as `--position` and USI's `position` give it.

use gunbai_core::{Move, MoveTextError, Position, PositionError, Refusal, excerpt};

use crate::{AnyGame, AnyPosition, Variant};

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
/// If it is malformed or illegal.
pub fn parse_legal_move(position: &AnyPosition, text: &str) -> Result<Move, MoveError> {
    let mv = position.spec().parse_move(text)?;
    position.clone().play(mv).map_err(|refusal| MoveError::Illegal { text: excerpt(text), refusal })?;
    Ok(mv)
}

impl Variant {
    /// Reads `[position] [sfen|fen] (startpos | HANDICAP | TEXT) [moves ...]`. The moves may go on
    /// past a repetition or another of the referee's endings.
    ///
    /// # Errors
    /// If the position or a move is bad.
    pub fn parse_game(self, line: &str) -> Result<AnyGame, LineError> {
        let mut words = line.trim_start_matches('\u{feff}').split_whitespace().peekable();
        words.next_if_eq(&"position");
        words.next_if(|word| matches!(*word, "sfen" | "fen"));
        let fields: Vec<&str> = words.by_ref().take_while(|&word| word != "moves").collect();
        let mut game = AnyGame::new(self.parse_start(&fields)?);
        for (index, text) in words.enumerate() {
            let failed = |error| LineError::Move { number: index + 1, error };
            let mv = self.spec().parse_move(text).map_err(|error| failed(error.into()))?;
            game.replay(mv).map_err(|refusal| failed(MoveError::Illegal { text: excerpt(text), refusal }))?;
        }
        Ok(game)
    }

    fn parse_start(self, fields: &[&str]) -> Result<AnyPosition, PositionError> {
        let handicap = |name| self.spec().handicaps.iter().find(|handicap| handicap.name == name);
        match *fields {
            ["startpos"] => Ok(self.start()),
            ["startpos", extra, ..] => Err(PositionError::Malformed(format!(
                "`{}` follows `startpos`; a list of moves begins with `moves`",
                excerpt(extra)
            ))),
            [word] => self.parse_position(handicap(word).map_or(word, |handicap| &handicap.position)),
            _ => self.parse_position(&fields.join(" ")),
        }
    }
}
