//! Moves and pieces.

use std::fmt;
use std::hash::{Hash, Hasher};

use gunbai_core::Spec;

use crate::{Side, Variant};

/// A move of some variant. It displays in machine form: `7g7f`, `8h2b+`, `P*5e`, `e11e12:f9`.
///
/// Moves come from [`Game::legal_moves`](crate::Game::legal_moves) and [`Game::parse_move`](crate::Game::parse_move).
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Move {
    pub(crate) variant: Variant,
    pub(crate) inner: gunbai_core::Move,
}

impl Move {
    pub(crate) fn wrap_all(variant: Variant, moves: &[gunbai_core::Move]) -> Vec<Move> {
        moves.iter().map(|&inner| Move { variant, inner }).collect()
    }

    /// The name of the square that the piece stands on; `None` for a drop.
    ///
    /// ```
    /// # use gunbai::{Game, Variant};
    /// assert_eq!(Game::new(Variant::SHOGI).parse_move("7g7f")?.origin().as_deref(), Some("7g"));
    /// # Ok::<(), gunbai::Error>(())
    /// ```
    #[must_use]
    pub fn origin(self) -> Option<String> {
        self.inner.from().map(|square| self.spec().square_name(square))
    }

    /// The name of the square that the piece ends on or shoots at; empty for a pass.
    ///
    /// ```
    /// # use gunbai::{Game, Variant};
    /// assert_eq!(Game::new(Variant::SHOGI).parse_move("7g7f")?.target(), "7f");
    /// # Ok::<(), gunbai::Error>(())
    /// ```
    #[must_use]
    pub fn target(self) -> String {
        self.inner.target().map(|square| self.spec().square_name(square)).unwrap_or_default()
    }

    /// Whether a piece comes from the hand.
    ///
    /// ```
    /// # use gunbai::{Game, Variant};
    /// assert!(Game::parse(Variant::SHOGI, "4k4/9/9/9/9/9/9/9/4K4 b G 1")?.parse_move("G*5c")?.is_drop());
    /// # Ok::<(), gunbai::Error>(())
    /// ```
    #[must_use]
    pub fn is_drop(self) -> bool {
        matches!(self.inner, gunbai_core::Move::Drop { .. })
    }

    /// Whether the turn goes over without a move. A line or a record may hold a pass, which is never legal.
    ///
    /// ```
    /// # use gunbai::{Game, Variant};
    /// let game = Game::parse(Variant::SHOGI, "startpos moves 7g7f pass")?;
    /// assert!(game.moves().last().is_some_and(|mv| mv.is_pass()));
    /// # Ok::<(), gunbai::Error>(())
    /// ```
    #[must_use]
    pub fn is_pass(self) -> bool {
        self.inner == gunbai_core::Move::Pass
    }

    /// Whether the piece promotes.
    ///
    /// ```
    /// # use gunbai::{Game, Variant};
    /// assert!(Game::parse(Variant::SHOGI, "startpos moves 7g7f 3c3d")?.parse_move("Bx2b+")?.promotes());
    /// # Ok::<(), gunbai::Error>(())
    /// ```
    #[must_use]
    pub fn promotes(self) -> bool {
        self.inner.promotes()
    }

    fn spec(self) -> &'static Spec {
        self.variant.0.spec()
    }
}

impl Hash for Move {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.inner.hash(state);
    }
}

impl fmt::Display for Move {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.pad(&self.spec().move_text(self.inner))
    }
}

impl fmt::Debug for Move {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "Move({self})")
    }
}

/// A piece on the board or in a hand.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Piece {
    /// Its owner.
    pub side: Side,
    /// Its kind, as a position spells it for the first player: `P`, `+R`.
    pub letters: &'static str,
    /// Its kind in lower-case English: `pawn`, `dragon`.
    pub name: &'static str,
}

impl Piece {
    pub(crate) fn wrap(spec: &'static Spec, piece: gunbai_core::Piece) -> Piece {
        let face = spec.piece(piece.kind);
        Piece { side: Side::wrap(piece.side), letters: &face.letters, name: &face.name }
    }
}
