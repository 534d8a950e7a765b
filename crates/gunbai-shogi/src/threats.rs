//! Who attacks what: attackers of a cell, pins, and the cells around a king.

use gunbai_core::Side;

use crate::ShogiPosition;
use crate::attacks::{self, between, on_open_board, ring, steps, surroundings};
use crate::bitboard::{Bitboard, Cell};
use crate::piece::{BISHOP, GOLD, KING, KNIGHT, LANCE, PAWN, ROOK, SILVER, Token};

impl ShogiPosition {
    /// The pieces that would attack `cell` by a step if they were `by`'s.
    #[inline(always)]
    pub(crate) fn stepping_to(&self, cell: Cell, by: Side) -> Bitboard {
        (steps(Token::new(!by, PAWN), cell) & self.moving_as(PAWN))
            | (steps(Token::new(!by, KNIGHT), cell) & self.moving_as(KNIGHT))
            | (steps(Token::new(!by, SILVER), cell) & self.moving_as(SILVER))
            | (steps(Token::new(!by, GOLD), cell) & self.moving_as(GOLD))
            | (ring(cell) & self.moving_as(KING))
    }

    /// The pieces that would attack `cell` by a slide on an empty board if they were `by`'s.
    #[inline(always)]
    pub(crate) fn aimed_at(&self, cell: Cell, by: Side) -> Bitboard {
        (on_open_board(Token::new(!by, LANCE), cell) & self.moving_as(LANCE))
            | (on_open_board(Token::new(Side::First, BISHOP), cell) & self.moving_as(BISHOP))
            | (on_open_board(Token::new(Side::First, ROOK), cell) & self.moving_as(ROOK))
    }

    /// Those of `pieces`, which are `by`'s, that attack `cell`.
    #[inline(always)]
    pub(crate) fn attackers(&self, cell: Cell, by: Side, pieces: Bitboard, occupied: Bitboard) -> Bitboard {
        let mut attackers = self.stepping_to(cell, by) & pieces;
        for slider in self.aimed_at(cell, by) & pieces {
            attackers |= slider.bit().when(!between(cell, slider).meets(occupied));
        }
        attackers
    }

    /// Whether any of `pieces`, which are `by`'s, attacks `cell` by a slide.
    #[inline(always)]
    pub(crate) fn is_slid_at(&self, cell: Cell, by: Side, pieces: Bitboard, occupied: Bitboard) -> bool {
        for slider in self.aimed_at(cell, by) & pieces {
            if !between(cell, slider).meets(occupied) {
                return true;
            }
        }
        false
    }

    /// Whether any of `pieces`, which are `by`'s, attacks `cell`.
    #[inline(always)]
    pub(crate) fn is_attacked(&self, cell: Cell, by: Side, pieces: Bitboard, occupied: Bitboard) -> bool {
        self.stepping_to(cell, by).meets(pieces) || self.is_slid_at(cell, by, pieces, occupied)
    }

    /// The enemies that attack the king of `side`.
    pub(crate) fn checkers_of(&self, side: Side) -> Bitboard {
        let attackers = |king| self.attackers(king, !side, self.side(!side), self.occupied());
        self.king(side).map_or(Bitboard::EMPTY, attackers)
    }

    /// The sliders that check the king of `side`, and the pieces of either side that alone shield it from one.
    #[inline(always)]
    pub(crate) fn sliders_on_king(&self, side: Side) -> (Bitboard, Bitboard) {
        let (mut checkers, mut shields) = (Bitboard::EMPTY, Bitboard::EMPTY);
        if let Some(king) = self.king(side) {
            for slider in self.aimed_at(king, !side) & self.side(!side) {
                let blockers = between(king, slider) & self.occupied();
                if !blockers.has_several() {
                    checkers |= slider.bit().when(blockers.is_empty());
                    shields |= blockers;
                }
            }
        }
        (checkers, shields)
    }

    /// The pieces that never slide, kings included.
    #[inline(always)]
    pub(crate) fn steppers(&self) -> Bitboard {
        self.occupied() - (self.moving_as(LANCE) | self.moving_as(BISHOP) | self.moving_as(ROOK))
    }

    /// Calls `visit` with the attacks of each piece of `by` that may bear on the ring of `king`. Slides
    /// pass through the king.
    #[inline(always)]
    pub(crate) fn attacks_around(&self, king: Cell, by: Side, mut visit: impl FnMut(Bitboard)) {
        let (around, pieces) = (surroundings(king), self.side(by));
        let occupied = self.occupied() ^ king.bit();
        let pawns = self.moving_as(PAWN);
        visit((pawns & pieces).forward(by));
        for from in (self.steppers() - pawns) & pieces & around.steppers {
            visit(steps(self.at(from), from));
        }
        for from in self.moving_as(LANCE) & pieces & around.lances {
            visit(attacks::lance(by, from, occupied));
        }
        for from in self.moving_as(BISHOP) & pieces & around.bishops {
            visit(attacks::bishop(from, occupied) | steps(self.at(from), from));
        }
        for from in self.moving_as(ROOK) & pieces & around.rooks {
            visit(attacks::rook(from, occupied) | steps(self.at(from), from));
        }
    }

    /// Those of `wanted` to which the king of `us`, on `king`, may move.
    #[inline(always)]
    pub(crate) fn king_targets(&self, us: Side, king: Cell, wanted: Bitboard) -> Bitboard {
        let mut targets = (ring(king) & wanted) - self.side(us);
        if !targets.is_empty() {
            self.attacks_around(
                king,
                !us,
                #[inline(always)]
                |attacked| targets -= attacked,
            );
        }
        targets
    }

    /// Where a piece other than the king may end: anywhere, or on the one checker or its line.
    #[inline(always)]
    pub(crate) fn open_targets(&self, us: Side) -> Bitboard {
        match (self.checkers.first(), self.king(us)) {
            (Some(checker), Some(king)) => {
                (between(king, checker) | self.checkers).when(!self.checkers.has_several())
            }
            _ => !self.side(us),
        }
    }

    /// Where a pin lets the piece on `from`, of the side to move, go.
    #[inline(always)]
    pub(crate) fn pin_line(&self, from: Cell) -> Bitboard {
        match self.king(self.turn) {
            Some(king) if self.pinned.has(from) => attacks::ray(king, from),
            _ => Bitboard::ALL,
        }
    }
}
