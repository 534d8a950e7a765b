//! What a game looks like and how it is written: all that code outside its rules needs to know.

use crate::{Endings, Kind, Piece, Side, Square};

/// The description of a game. It lives as long as the program, so positions point to it for free.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Spec {
    /// The name that `--variant` takes, such as `chess-battle`.
    pub name: String,
    /// The name that people read, such as `Chess-Battle`.
    pub title: String,
    /// Columns, at most 16.
    pub width: u8,
    /// Rows, at most 16.
    pub height: u8,
    /// Squares inside the rectangle that the board lacks.
    pub missing: Vec<Square>,
    /// Whether squares are light and dark; see [`Spec::is_light`].
    pub checkered: bool,
    /// How many ranks at the far end promote; 0 if none do.
    pub promotion_ranks: u8,
    /// How squares and positions are written.
    pub notation: Notation,
    /// What a sentence calls each side, such as `sente` or `Red`.
    pub side_names: [String; 2],
    /// Every kind of piece; a [`Kind`] is a place in this list.
    pub pieces: Vec<PieceSpec>,
    /// The kinds that a hand can hold, in the order in which they are written. Empty without drops.
    pub hand_order: Vec<Kind>,
    /// The text of the start position.
    pub start: String,
    /// Other named starts.
    pub handicaps: Vec<Handicap>,
    /// The endings that the referee applies.
    pub endings: Endings,
    /// How many different [cues](crate::Cues) its positions give the network.
    pub cues: usize,
    /// How many of them earlier networks knew.
    pub former_cues: &'static [usize],
}

/// How a game writes squares and positions.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Notation {
    /// Squares such as `7g`; positions as board, `b` or `w`, hands, and the number of the next ply.
    /// In a game without hands, the third field is `-` or the [marked square](crate::Setup::marked).
    Sfen,
    /// Squares such as `c3`; positions as board, `r` or `w`, hands if the game has them, plies since
    /// a piece left the board, and the move number.
    Fen,
}

/// A named start position.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Handicap {
    /// Lower case with hyphens, such as `two-pieces`.
    pub name: String,
    /// The name in Japanese records, such as 二枚落ち; may be empty.
    pub japanese: String,
    /// The position's text.
    pub position: String,
}

/// One face of a piece.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct PieceSpec {
    /// The first player's spelling in a position: one capital letter, after `+` for a promoted face.
    pub letters: String,
    /// Lower-case English, such as `machine-gun` or `promoted silver`.
    pub name: String,
    /// The one or two characters on the piece; empty if the game has none.
    pub kanji: String,
    /// The face that it turns into.
    pub promotes_to: Option<Kind>,
    /// The face that it came from, if this one is a promoted face.
    pub promoted_from: Option<Kind>,
    /// Whether the game is lost with the last such piece.
    pub royal: bool,
    /// Its worth on the board, where the least piece is worth about 100; 0 for a sole king.
    pub value: i32,
    /// How it moves, for pictures and explanations. The rules do not read this.
    pub patterns: Vec<Pattern>,
    /// The kinds that it can neither capture nor shoot, for explanations too.
    pub cannot_take: Vec<Kind>,
}

impl PieceSpec {
    /// Whether it moves otherwise from light squares than from dark ones.
    #[must_use]
    pub fn minds_colour(&self) -> bool {
        self.patterns.iter().any(|pattern| pattern.from_light.is_some())
    }
}

/// One line along which a piece acts, as its owner sees it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Pattern {
    /// Squares to the right in each step.
    pub right: i8,
    /// Squares forward in each step.
    pub forward: i8,
    /// The most steps; [`Pattern::UNLIMITED`] for a slide.
    pub range: u8,
    /// What the piece may do along the line.
    pub action: Action,
    /// What it may pass on the way.
    pub path: Path,
    /// How many pieces it may pass along [`Path::OverFriends`]; [`Pattern::UNLIMITED`] for any number.
    pub friends: u8,
    /// Whether it must start on a light square, or on a dark one.
    pub from_light: Option<bool>,
}

impl Pattern {
    /// A range that crosses any board.
    pub const UNLIMITED: u8 = Square::SPAN;
}

/// What a piece may do along a line.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Action {
    /// Move to an empty square or capture.
    MoveOrCapture,
    /// Only move to an empty square.
    Move,
    /// Only capture.
    Capture,
    /// Remove an enemy and stay.
    Shoot,
    /// Step twice, capturing on either step, as a lion does.
    DoubleMove,
}

/// What a piece may pass on its way.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Path {
    /// Nothing.
    Clear,
    /// Pieces of its own side.
    OverFriends,
    /// Anything.
    Leap,
}

impl Spec {
    /// The description of `kind`, which must be one of this game's.
    #[inline]
    #[must_use]
    pub fn piece(&self, kind: Kind) -> &PieceSpec {
        &self.pieces[kind.index()]
    }

    /// Every kind of piece.
    pub fn kinds(&self) -> impl Iterator<Item = Kind> + use<> {
        (0..self.pieces.len() as u8).map(Kind)
    }

    /// The kind that `letters` spells, in either case.
    #[must_use]
    pub fn kind_of(&self, letters: &str) -> Option<Kind> {
        self.kinds().find(|&kind| self.piece(kind).letters.eq_ignore_ascii_case(letters))
    }

    /// How a position spells `piece`.
    #[must_use]
    pub fn letters(&self, piece: Piece) -> String {
        let letters = &self.piece(piece.kind).letters;
        if piece.side == Side::First { letters.clone() } else { letters.to_ascii_lowercase() }
    }

    /// What a sentence calls `side`.
    #[must_use]
    pub fn side_name(&self, side: Side) -> &str {
        &self.side_names[side.index()]
    }

    /// Whether captured pieces can be dropped.
    #[must_use]
    pub fn has_hands(&self) -> bool {
        !self.hand_order.is_empty()
    }

    /// Whether the board has `square`.
    #[inline]
    #[must_use]
    pub fn contains(&self, square: Square) -> bool {
        square.column() < self.width && square.row() < self.height && !self.missing.contains(&square)
    }

    /// The squares of the board, row by row from the top left.
    pub fn squares(&self) -> impl Iterator<Item = Square> + '_ {
        (0..self.height)
            .flat_map(|row| (0..self.width).map(move |column| Square::new(column, row)))
            .filter(|&square| self.contains(square))
    }

    /// Whether `square` is light. The bottom left corner of the rectangle is dark.
    #[must_use]
    pub fn is_light(&self, square: Square) -> bool {
        (square.column() + square.row() + self.height).is_multiple_of(2)
    }

    /// Where `square`, which must lie inside the rectangle, goes when the board is turned round.
    #[must_use]
    pub fn rotated(&self, square: Square) -> Square {
        Square::new(self.width - 1 - square.column(), self.height - 1 - square.row())
    }
}
