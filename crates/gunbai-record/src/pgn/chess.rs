//! Shogi in chess's coordinates, as pychess, Fairy-Stockfish and XBoard write it: `a1` is the first
//! player's left corner, and that player is White.

use gunbai_core::{Kind, Move, Notation, Position, Spec, Square, excerpt};
use gunbai_games::AnyPosition;

use crate::notation::description::{Description, Target, is_legal, moving_kind};
use crate::notation::names::Kinds;
use crate::notation::{self, NotationError, Style};

/// The letters of these programs for pieces that our games spell otherwise. Dobutsu has its own.
const LETTERS: [(&str, &str); 6] =
    [("H", "+B"), ("D", "+R"), ("T", "+P"), ("A", "+S"), ("M", "+N"), ("U", "+L")];
const DOBUTSU_LETTERS: [(&str, &str); 6] =
    [("L", "K"), ("G", "R"), ("E", "B"), ("C", "P"), ("H", "+P"), ("+C", "+P")];

/// A move such as `Gfe2`, `Bxh8=H+`, `B@f5` or `b2h8+`.
#[derive(Clone, Copy)]
pub(super) struct ChessMove {
    kinds: Kinds,
    column: Option<u8>,
    row: Option<u8>,
    to: Square,
    drops: bool,
    /// Whether it promotes, if it says so plainly.
    promotes: Option<bool>,
    /// A bare `+` means check to some programs, and promotion to others.
    has_plus: bool,
}

impl ChessMove {
    /// The move that the whole of `text` has the form of. None of ours ends in a letter and a digit.
    pub(super) fn scan(spec: &Spec, text: &str) -> Option<ChessMove> {
        if spec.notation != Notation::Sfen || spec.width > 9 || spec.height > 9 || !text.is_ascii() {
            return None;
        }
        let (body, suffix) = text.split_at(text.rfind(|letter: char| letter.is_ascii_digit())? + 1);
        let column = |letter: u8| Some(letter.wrapping_sub(b'a')).filter(|&column| column < spec.width);
        let row =
            |digit: u8| spec.height.checked_sub(digit.wrapping_sub(b'0')).filter(|&row| row < spec.height);
        let (body, &[file, rank]) = body.as_bytes().split_last_chunk()?;
        let to = Square::new(column(file)?, row(rank)?);
        let letters = body.iter().take(2).position(u8::is_ascii_uppercase).map_or(0, |at| at + 1);
        let (drops, origin) = match &body[letters..] {
            [b'@' | b'*' | b'\''] => (true, &[][..]),
            [origin @ .., b'x' | b'-'] | origin => (false, origin),
        };
        let (column, row) = match *origin {
            [] => (None, None),
            [digit @ b'1'..=b'9'] => (None, Some(row(digit)?)),
            [letter] => (Some(column(letter)?), None),
            [letter, digit] => (Some(column(letter)?), Some(row(digit)?)),
            _ => return None,
        };
        let is_coordinates = letters == 0 && origin.len() == 2;
        let kinds = match &text[..letters] {
            _ if is_coordinates => Kinds::ANY,
            "" => kinds_named(spec, "P")?,
            letters => kinds_named(spec, letters)?,
        };
        let sign = suffix.trim_end_matches(['+', '#']);
        let promotes = match sign.as_bytes() {
            [] if is_coordinates && suffix.starts_with('+') => Some(true),
            [] => None,
            [b'='] => Some(false),
            [b'-'] | [b'=', b'A'..=b'Z'] | [b'=', b'+', b'A'..=b'Z'] => Some(true),
            _ => return None,
        };
        let has_plus = promotes.is_none() && !drops && suffix.starts_with('+');
        Some(ChessMove { kinds, column, row, to, drops, promotes, has_plus })
    }

    /// The move in `position`, which may be illegal, and whether its `+` could mean either thing. A
    /// `+` is a check only if the file is known to have `checks` and the move gives one.
    pub(super) fn identify(
        &self,
        position: &AnyPosition,
        text: &str,
        checks: bool,
    ) -> Result<(Move, bool), NotationError> {
        let fits = |mv: &Move| {
            mv.to() == self.to
                && moving_kind(position, *mv).is_some_and(|kind| self.kinds.contains(kind))
                && mv.from().map_or(self.drops, |from| {
                    !self.drops
                        && self.column.is_none_or(|column| column == from.column())
                        && self.row.is_none_or(|row| row == from.row())
                })
                && self.promotes.is_none_or(|promotes| promotes == mv.promotes())
        };
        let (promoting, plain): (Vec<Move>, Vec<Move>) =
            position.legal_moves().into_iter().filter(fits).partition(|mv| mv.promotes());
        let gives_check = |&mv: &Move| {
            let mut after = position.clone();
            after.play(mv).is_ok() && after.in_check()
        };
        let is_either = self.has_plus && !promoting.is_empty() && plain.iter().any(gives_check);
        let promotes = plain.is_empty() || (self.has_plus && !promoting.is_empty() && !(is_either && checks));
        match if promotes { promoting } else { plain }[..] {
            [] => self.nearest(position, text).map(|mv| (mv, false)),
            [mv] => Ok((mv, is_either && !checks)),
            ref moves => {
                let choices =
                    moves.iter().map(|&mv| notation::write(position, mv, None, Style::Western)).collect();
                Err(NotationError::Ambiguous { text: excerpt(text), choices })
            }
        }
    }

    /// Whether the text has a `+` that `mv` shows to be a check.
    pub(super) fn marks_check(&self, mv: Move) -> bool {
        self.has_plus && !mv.promotes()
    }

    /// The illegal move that comes nearest, for the rules to say what is wrong with it.
    fn nearest(&self, position: &AnyPosition, text: &str) -> Result<Move, NotationError> {
        let description = Description {
            from: self.column.zip(self.row).map(|(column, row)| Square::new(column, row)),
            drops: Some(self.drops),
            promotes: self.promotes,
            ..Description::new(self.kinds, Target::At(self.to))
        };
        let mv = description.identify(position, None, text, Style::Western)?;
        if is_legal(position, mv) {
            return Err(NotationError::malformed(
                text,
                "no such piece stands on the file or rank that it names",
            ));
        }
        Ok(mv)
    }
}

/// The piece that these programs write with `letters`, which are in upper case.
fn kind_named(spec: &Spec, letters: &str) -> Option<Kind> {
    let others = if spec.name == "dobutsu" { &DOBUTSU_LETTERS } else { &LETTERS };
    let other = || spec.kind_of(others.iter().find(|(theirs, _)| *theirs == letters)?.1);
    // In Kyoto Shogi a gold is `+N`, the other face of a knight.
    let reverse = || spec.piece(spec.kind_of(letters.strip_prefix('+')?)?).promotes_to;
    spec.kind_of(letters).or_else(other).or_else(reverse)
}

/// The pieces that a move may mean by `letters`: `G` is also any piece that has come to move as a gold.
fn kinds_named(spec: &Spec, letters: &str) -> Option<Kinds> {
    let named = kind_named(spec, letters)?;
    let gold = &spec.piece(named).patterns;
    let is_alike = |&kind: &Kind| {
        let patterns = &spec.piece(kind).patterns;
        letters == "G"
            && patterns.len() == gold.len()
            && patterns.iter().all(|pattern| gold.contains(pattern))
    };
    Some(spec.kinds().filter(is_alike).fold(Kinds::only(named), Kinds::with))
}

/// `fen` as SFEN, if it is in chess's form: `BOARD[HANDS] w - - 0 1`.
pub(super) fn sfen_of(spec: &Spec, fen: &str) -> Option<String> {
    let fields: Vec<&str> = fen.split_whitespace().collect();
    let (board, hands) = match fields.first()?.split_once('[') {
        Some((board, hands)) => (board, hands.trim_end_matches(']')),
        None if fields.len() > 4 => (fields[0], "-"),
        None => return None,
    };
    let (turn, is_second) = match *fields.get(1)? {
        "w" => ("b", false),
        "b" => ("w", true),
        _ => return None,
    };
    let number = fields[2..].last().and_then(|number| number.parse::<u16>().ok()).map_or(1, u32::from);
    // A handicap game starts at ply 1, though the second player moves.
    let ply = if number > 1 { 2 * number - 1 + u32::from(is_second) } else { 1 };
    let in_hand =
        |kind: Kind| if spec.hand_order.contains(&kind) { Some(kind) } else { spec.piece(kind).promotes_to };
    let hands = if hands.is_empty() { "-".to_owned() } else { respell(spec, hands, in_hand) };
    (spec.notation == Notation::Sfen).then(|| format!("{} {turn} {hands} {ply}", respell(spec, board, Some)))
}

/// `text` with our letters for theirs. What is no piece stays, for the position's reader to judge.
fn respell(spec: &Spec, text: &str, face: impl Fn(Kind) -> Option<Kind>) -> String {
    let respell = |run: &str| {
        let start = run
            .rfind(|letter: char| !letter.is_ascii_alphabetic())
            .map_or(0, |at| at + usize::from(!run[at..].starts_with('+')));
        let (before, letters) = run.split_at_checked(start)?;
        let ours = &spec.piece(face(kind_named(spec, &letters.to_ascii_uppercase())?)?).letters;
        let is_second = letters.ends_with(|letter: char| letter.is_ascii_lowercase());
        Some(before.to_owned() + &if is_second { ours.to_ascii_lowercase() } else { ours.clone() })
    };
    let runs = text.split_inclusive(|letter: char| letter.is_ascii_alphabetic());
    runs.map(|run| respell(run).unwrap_or_else(|| run.to_owned())).collect()
}
