//! A move of any game.

use crate::{Kind, Square};

/// A move as people and files name it. It is not known to be legal.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Move {
    /// A piece on the board moves or shoots.
    Board {
        /// Where the piece stands.
        from: Square,
        /// Where a double move ends its first step.
        via: Option<Square>,
        /// Where it ends, or the target of a shot. After a lion's return this is `from`.
        to: Square,
        /// Whether it promotes.
        promotes: bool,
        /// The piece that a breakthrough takes along.
        victim: Option<Square>,
    },
    /// A piece comes from the hand.
    Drop {
        /// The face that it shows on the board.
        kind: Kind,
        /// Where it lands.
        to: Square,
    },
    /// The turn goes over without a move, as people do in analysis. It is never among the legal moves
    /// and no refereed game takes it, but a line or a record may hold it.
    Pass,
}

impl Move {
    /// A plain move, capture or shot.
    #[inline]
    #[must_use]
    pub const fn board(from: Square, to: Square, promotes: bool) -> Move {
        Move::Board { from, via: None, to, promotes, victim: None }
    }

    /// Where the piece stands; `None` for a drop or a pass.
    #[inline]
    #[must_use]
    pub const fn from(self) -> Option<Square> {
        match self {
            Move::Board { from, .. } => Some(from),
            Move::Drop { .. } | Move::Pass => None,
        }
    }

    /// Where the piece ends, or the target of a shot; `None` for a pass.
    #[inline]
    #[must_use]
    pub const fn target(self) -> Option<Square> {
        match self {
            Move::Board { to, .. } | Move::Drop { to, .. } => Some(to),
            Move::Pass => None,
        }
    }

    /// [`Move::target`] of a move that is known to be no pass, as every legal one is. A pass gives the
    /// last square of the largest board.
    #[inline]
    #[must_use]
    pub const fn to(self) -> Square {
        match self.target() {
            Some(to) => to,
            None => Square::from_index(u8::MAX),
        }
    }

    /// Whether the piece promotes.
    #[inline]
    #[must_use]
    pub const fn promotes(self) -> bool {
        matches!(self, Move::Board { promotes: true, .. })
    }
}
