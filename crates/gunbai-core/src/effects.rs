//! What a move does, for notation and pictures.

use crate::{Move, Piece, Position, Square};

/// What a legal move did, read off the positions before and after it.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Effects {
    /// The enemy pieces that left the board, in the order in which the move names them.
    pub removed: Vec<(Square, Piece)>,
    /// Whether the piece stayed and fired.
    pub shot: bool,
    /// Whether the piece left the board itself.
    pub breakthrough: bool,
}

impl Effects {
    /// What `mv` did in leading from `before` to `after`.
    #[must_use]
    pub fn between<P: Position>(before: &P, mv: Move, after: &P) -> Effects {
        let Move::Board { from, via, to, victim, .. } = mv else {
            return Effects::default();
        };
        let removed = [via, Some(to), victim]
            .into_iter()
            .flatten()
            .filter_map(|square| Some((square, before.piece_at(square)?)))
            .filter(|&(square, piece)| piece.side != before.turn() && after.piece_at(square) != Some(piece))
            .collect();
        let (stayed, arrived) = (after.piece_at(from).is_some(), after.piece_at(to).is_some());
        Effects { removed, shot: stayed && !arrived, breakthrough: !stayed && !arrived }
    }
}
