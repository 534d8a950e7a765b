//! A position as free-form data, before any rule has looked at it.

use crate::{Piece, Side, Spec, Square};

/// Pieces, hands and counters that need not make sense. A game turns it into a position by validating it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Setup {
    /// The piece on each square, by [`Square::index`].
    pub board: [Option<Piece>; 256],
    /// For each side, how many pieces of each kind are in hand.
    pub hands: [Vec<u8>; 2],
    /// The side to move.
    pub turn: Side,
    /// How many plies came before.
    pub ply: u32,
    /// Plies since a piece left the board.
    pub quiet_plies: u32,
    /// Where a lion was just taken, which bans the counter-strike.
    pub marked: Option<Square>,
}

impl Setup {
    /// An empty board of the game, with the first player to move.
    #[must_use]
    pub fn empty(spec: &Spec) -> Setup {
        let hand = vec![0; spec.pieces.len()];
        Setup {
            board: [None; 256],
            hands: [hand.clone(), hand],
            turn: Side::First,
            ply: 0,
            quiet_plies: 0,
            marked: None,
        }
    }

    /// The pieces on the board, row by row.
    pub fn pieces(&self) -> impl Iterator<Item = (Square, Piece)> + '_ {
        (0..=u8::MAX)
            .zip(&self.board)
            .filter_map(|(index, piece)| Some((Square::from_index(index), (*piece)?)))
    }

    /// The same position with the board turned round and the sides swapped.
    #[must_use]
    pub fn rotated(&self, spec: &Spec) -> Setup {
        let mut turned = self.moved(|square| spec.rotated(square));
        turned.board.iter_mut().flatten().for_each(|piece| piece.side = !piece.side);
        turned.hands.reverse();
        turned.turn = !self.turn;
        turned
    }

    /// The same position with left and right swapped.
    #[must_use]
    pub fn mirrored(&self, spec: &Spec) -> Setup {
        self.moved(|square| Square::new(spec.rotated(square).column(), square.row()))
    }

    fn moved(&self, destination: impl Fn(Square) -> Square) -> Setup {
        let mut board = [None; 256];
        for (square, piece) in self.pieces() {
            board[destination(square).index()] = Some(piece);
        }
        Setup { board, marked: self.marked.map(destination), ..self.clone() }
    }
}

/// Why a text or a [`Setup`] is not a position.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum PositionError {
    /// The text does not have the form of a position.
    #[error("malformed position: {0}")]
    Malformed(String),
    /// Play cannot go on from the position. Every fault is listed.
    #[error("impossible position: {}", .0.join("; "))]
    Impossible(Vec<String>),
}
