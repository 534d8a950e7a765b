//! Squares and moves as text: `7g7f+`, `P*5e`, `7h6g5f`, `e11e12:f9`, and `pass` or `0000`.

use super::{excerpt, split_digits};
use crate::{Move, Notation, Spec, Square};

/// A text that does not have the form of a move.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("`{text}` is not a move: {cause}")]
pub struct MoveTextError {
    text: String,
    cause: String,
}

impl Spec {
    /// The label of a column: `9` to `1` in shogi, `a` to `l` in Chess-Battle.
    #[must_use]
    pub fn column_name(&self, column: u8) -> String {
        match self.notation {
            Notation::Sfen => (i32::from(self.width) - i32::from(column)).to_string(),
            Notation::Fen => char::from(b'a' + column).to_string(),
        }
    }

    /// The label of a row: `a` to `i` in shogi, `12` to `1` in Chess-Battle.
    #[must_use]
    pub fn row_name(&self, row: u8) -> String {
        match self.notation {
            Notation::Sfen => char::from(b'a' + row).to_string(),
            Notation::Fen => (i32::from(self.height) - i32::from(row)).to_string(),
        }
    }

    /// The name of `square`.
    #[must_use]
    pub fn square_name(&self, square: Square) -> String {
        self.column_name(square.column()) + &self.row_name(square.row())
    }

    /// The square that `text` names. It lies in the board's rectangle, but may be a missing one.
    #[must_use]
    pub fn parse_square(&self, text: &str) -> Option<Square> {
        self.take_square(text).filter(|(_, rest)| rest.is_empty()).map(|(square, _)| square)
    }

    /// The square at the start of `text`, and the rest of the text.
    #[must_use]
    pub fn take_square<'a>(&self, text: &'a str) -> Option<(Square, &'a str)> {
        let number = |text: &'a str, limit: u8| {
            let (digits, rest) = split_digits(text);
            let number = digits.parse().ok().filter(|number| (1..=limit).contains(number))?;
            Some((limit - number, rest))
        };
        let letter = |text: &'a str, limit: u8| {
            let index = text.bytes().next()?.wrapping_sub(b'a');
            (index < limit).then(|| (index, &text[1..]))
        };
        let (column, rest) = match self.notation {
            Notation::Sfen => number(text, self.width)?,
            Notation::Fen => letter(text, self.width)?,
        };
        let (row, rest) = match self.notation {
            Notation::Sfen => letter(rest, self.height)?,
            Notation::Fen => number(rest, self.height)?,
        };
        Some((Square::new(column, row), rest))
    }

    /// The machine form of `mv`.
    #[must_use]
    pub fn move_text(&self, mv: Move) -> String {
        match mv {
            Move::Pass => "pass".to_owned(),
            Move::Drop { kind, to } => format!("{}*{}", self.piece(kind).letters, self.square_name(to)),
            Move::Board { from, via, to, promotes, victim } => {
                let mut text: String = [Some(from), via, Some(to)]
                    .into_iter()
                    .flatten()
                    .map(|square| self.square_name(square))
                    .collect();
                if promotes {
                    text.push('+');
                }
                if let Some(victim) = victim {
                    text.push(':');
                    text.push_str(&self.square_name(victim));
                }
                text
            }
        }
    }

    /// The machine forms of `moves`, with spaces between.
    #[must_use]
    pub fn moves_text(&self, moves: &[Move]) -> String {
        moves.iter().map(|&mv| self.move_text(mv)).collect::<Vec<_>>().join(" ")
    }

    /// Reads the machine form of a move, without asking whether it is legal.
    ///
    /// # Errors
    /// If `text` does not have that form, or names a square or piece that the game lacks.
    pub fn parse_move(&self, text: &str) -> Result<Move, MoveTextError> {
        self.read_move(text).map_err(|cause| MoveTextError { text: excerpt(text), cause })
    }

    fn read_move(&self, text: &str) -> Result<Move, String> {
        let expected = || {
            let corner = |column, row| self.square_name(Square::new(column, row));
            let (last_column, last_row) = (self.width - 1, self.height - 1);
            let (low, high) = match self.notation {
                Notation::Sfen => (corner(last_column, 0), corner(0, last_row)),
                Notation::Fen => (corner(0, last_row), corner(last_column, 0)),
            };
            let drop = if self.has_hands() { ", or a piece's letter, `*` and a square" } else { "" };
            format!("expected two squares from {low} to {high}{drop}")
        };
        if matches!(text, "pass" | "0000") {
            return Ok(Move::Pass);
        }
        if let Some((letters, square)) = text.split_once('*') {
            let kind = self
                .kind_of(letters)
                .ok_or_else(|| format!("{} has no piece `{}`", self.title, excerpt(letters)))?;
            return Ok(Move::Drop { kind, to: self.parse_square(square).ok_or_else(expected)? });
        }
        let (from, rest) = self.take_square(text).ok_or_else(expected)?;
        let (second, rest) = self.take_square(rest).ok_or_else(expected)?;
        let (via, to, rest) = match self.take_square(rest) {
            Some((third, rest)) => (Some(second), third, rest),
            None => (None, second, rest),
        };
        let (promotes, rest) = rest.strip_prefix('+').map_or((false, rest), |rest| (true, rest));
        let victim = match rest.strip_prefix(':') {
            Some(square) => Some(self.parse_square(square).ok_or("expected the victim's square after `:`")?),
            None if rest.is_empty() => None,
            None => return Err(format!("`{}` is left over after the squares", excerpt(rest))),
        };
        Ok(Move::Board { from, via, to, promotes, victim })
    }
}
