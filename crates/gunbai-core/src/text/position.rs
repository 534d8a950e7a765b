//! Positions as text: SFEN, and Chess-Battle's form.

use super::{excerpt, split_digits};
use crate::{Notation, Piece, PositionError, Setup, Side, Spec, Square};

/// The largest counter that a position may state. Play can then add to it without overflow.
const LARGEST_COUNTER: u32 = 1_000_000_000;

impl Spec {
    /// Reads a position's text. Stray spaces, underscores for spaces, hands in any order and missing
    /// counters are fine.
    ///
    /// # Errors
    /// If the text is malformed or puts a piece on a missing square.
    pub fn parse_setup(&self, text: &str) -> Result<Setup, PositionError> {
        self.read_setup(text).map_err(PositionError::Malformed)
    }

    /// The text of `setup`.
    #[must_use]
    pub fn setup_text(&self, setup: &Setup) -> String {
        let rows: Vec<String> = (0..self.height).map(|row| self.row_text(setup, row)).collect();
        let (board, turn) = (rows.join("/"), self.turn_letters()[setup.turn.index()]);
        let hands = setup.marked.map_or_else(|| self.hands_text(setup), |square| self.square_name(square));
        match self.notation {
            Notation::Sfen => format!("{board} {turn} {hands} {}", setup.ply + 1),
            Notation::Fen => {
                let hands =
                    if self.has_hands() || setup.marked.is_some() { hands + " " } else { String::new() };
                format!("{board} {turn} {hands}{} {}", setup.quiet_plies, setup.ply / 2 + 1)
            }
        }
    }

    fn turn_letters(&self) -> [&'static str; 2] {
        match self.notation {
            Notation::Sfen => ["b", "w"],
            Notation::Fen => ["r", "w"],
        }
    }

    fn row_text(&self, setup: &Setup, row: u8) -> String {
        let mut text = String::new();
        let mut empty = 0;
        for square in (0..self.width).map(|column| Square::new(column, row)) {
            let letters = match setup.board[square.index()] {
                Some(piece) => self.letters(piece),
                None if !self.contains(square) => "*".to_owned(),
                None => {
                    empty += 1;
                    continue;
                }
            };
            if empty > 0 {
                text += &std::mem::take(&mut empty).to_string();
            }
            text += &letters;
        }
        if empty > 0 { text + &empty.to_string() } else { text }
    }

    fn hands_text(&self, setup: &Setup) -> String {
        let mut text = String::new();
        for side in Side::BOTH {
            for &kind in &self.hand_order {
                let count = setup.hands[side.index()][kind.index()];
                if count > 1 {
                    text += &count.to_string();
                }
                if count > 0 {
                    text += &self.letters(Piece { side, kind });
                }
            }
        }
        if text.is_empty() { "-".to_owned() } else { text }
    }

    fn read_setup(&self, text: &str) -> Result<Setup, String> {
        let mut setup = Setup::empty(self);
        let is_gap = |letter: char| letter.is_whitespace() || letter == '_';
        let mut fields = text.split(is_gap).filter(|field| !field.is_empty()).peekable();
        self.read_board(fields.next().ok_or("the text is empty")?, &mut setup)?;

        let [first, second] = self.turn_letters();
        setup.turn = match fields.next() {
            Some(letter) if letter == first => Side::First,
            Some(letter) if letter == second => Side::Second,
            Some(other) => {
                return Err(format!("the side to move is `{first}` or `{second}`, not `{}`", excerpt(other)));
            }
            None => return Err(format!("the side to move, `{first}` or `{second}`, is missing")),
        };

        let is_number = |field: &str| {
            field.trim_start_matches('-').starts_with(|c: char| c.is_ascii_digit())
                && !field.contains(|c: char| c.is_alphabetic())
        };
        let is_third_field = |field: &&str| match self.notation {
            Notation::Sfen => true,
            Notation::Fen if self.has_hands() => !is_number(field),
            Notation::Fen => self.parse_square(field).is_some(),
        };
        if let Some(field) = fields.next_if(is_third_field) {
            self.read_hands(field, &mut setup)?;
        }

        let mut counter = |name: &str| fields.next().map_or(Ok(0), |field| read_counter(field, name));
        if self.notation == Notation::Fen {
            setup.quiet_plies = counter("count of quiet plies")?;
        }
        let earlier_moves = counter("move number")?.saturating_sub(1);
        setup.ply = match self.notation {
            Notation::Sfen => earlier_moves,
            Notation::Fen => 2 * earlier_moves + setup.turn.index() as u32,
        };
        match fields.next() {
            Some(extra) => Err(format!(
                "`{}` follows the move number; a list of moves begins with `moves`",
                excerpt(extra)
            )),
            None => Ok(setup),
        }
    }

    fn read_board(&self, field: &str, setup: &mut Setup) -> Result<(), String> {
        let rows = field.split('/').count();
        if rows != usize::from(self.height) {
            return Err(format!(
                "a {} board has {} ranks, but `{}` has {rows}",
                self.title,
                self.height,
                excerpt(field)
            ));
        }
        (0..self.height).zip(field.split('/')).try_for_each(|(row, text)| self.read_row(row, text, setup))
    }

    fn read_row(&self, row: u8, mut text: &str, setup: &mut Setup) -> Result<(), String> {
        let too_long = || format!("rank {} has more than {} squares", self.row_name(row), self.width);
        let mut columns = 0..self.width;
        let mut next_square = || columns.next().map(|column| Square::new(column, row)).ok_or_else(too_long);
        while !text.is_empty() {
            let (digits, rest) = split_digits(text);
            if !digits.is_empty() {
                let count: u8 = digits.parse().map_err(|_| too_long())?;
                if digits.starts_with('0') {
                    return Err(format!("rank {} has a count that begins with 0", self.row_name(row)));
                }
                for _ in 0..count {
                    let square = next_square()?;
                    if !self.contains(square) {
                        return Err(format!(
                            "{} is a missing square, which is written `*`",
                            self.square_name(square)
                        ));
                    }
                }
                text = rest;
            } else if let Some(rest) = text.strip_prefix('*') {
                let square = next_square()?;
                if self.contains(square) {
                    return Err(format!(
                        "`*` marks {} as missing, but the board has it",
                        self.square_name(square)
                    ));
                }
                text = rest;
            } else {
                let (piece, rest) = self
                    .take_piece(text)
                    .map_err(|cause| format!("{cause} (rank {})", self.row_name(row)))?;
                let square = next_square()?;
                if !self.contains(square) {
                    let name = &self.piece(piece.kind).name;
                    return Err(format!(
                        "the {name} on {} stands on a missing square",
                        self.square_name(square)
                    ));
                }
                setup.board[square.index()] = Some(piece);
                text = rest;
            }
        }
        match columns.next() {
            Some(found) => {
                Err(format!("rank {} has {found} squares, not {}", self.row_name(row), self.width))
            }
            None => Ok(()),
        }
    }

    fn read_hands(&self, field: &str, setup: &mut Setup) -> Result<(), String> {
        // Without hands, some programs write the side to move a second time here.
        if field == "-" || (!self.has_hands() && field == self.turn_letters()[setup.turn.index()]) {
            return Ok(());
        }
        if !self.has_hands() {
            let square = self.parse_square(field).filter(|&square| self.contains(square));
            setup.marked =
                Some(square.ok_or_else(|| format!("expected `-` or a square, not `{}`", excerpt(field)))?);
            return Ok(());
        }
        let mut text = field;
        while !text.is_empty() {
            let (digits, rest) = split_digits(text);
            if rest.is_empty() {
                return Err(format!(
                    "the hands `{}` end with a number; no pieces in hand is `-`",
                    excerpt(field)
                ));
            }
            let (piece, rest) = self.take_piece(rest).map_err(|cause| format!("{cause} (in hand)"))?;
            let name = &self.piece(piece.kind).name;
            if !self.hand_order.contains(&piece.kind) {
                return Err(format!("a hand cannot hold a {name}"));
            }
            let held = &mut setup.hands[piece.side.index()][piece.kind.index()];
            let count = if digits.is_empty() { Some(1) } else { digits.parse().ok() };
            *held = count
                .and_then(|count| held.checked_add(count))
                .ok_or_else(|| format!("the count of the {name} in hand is too large"))?;
            text = rest;
        }
        Ok(())
    }

    fn take_piece<'a>(&self, text: &'a str) -> Result<(Piece, &'a str), String> {
        let letter_count = if text.starts_with('+') { 2 } else { 1 };
        let (letters, rest) = text.split_at(text.chars().take(letter_count).map(char::len_utf8).sum());
        let kind = self
            .kind_of(letters)
            .ok_or_else(|| format!("{} has no piece `{}`", self.title, excerpt(letters)))?;
        let side =
            if letters.ends_with(|c: char| c.is_ascii_uppercase()) { Side::First } else { Side::Second };
        Ok((Piece { side, kind }, rest))
    }
}

fn read_counter(field: &str, name: &str) -> Result<u32, String> {
    if !split_digits(field).1.is_empty() {
        return Err(format!("the {name} `{}` is not a whole number", excerpt(field)));
    }
    let number = field.parse().ok().filter(|&number| number <= LARGEST_COUNTER);
    number.ok_or_else(|| format!("the {name} `{}` is larger than {LARGEST_COUNTER}", excerpt(field)))
}
