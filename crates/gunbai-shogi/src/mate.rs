//! Mates by a check that cannot be blocked: from next to the king, or by a knight.

use crate::ShogiPosition;
use crate::attacks::{self, on_open_board, ring, steps, surroundings};
use crate::bitboard::{Bitboard, Cell};
use crate::generate::promotion_targets;
use crate::packed::ShogiMove;
use crate::piece::{BISHOP, GOLD, KING, KNIGHT, LANCE, PAWN, ROOK, SILVER, Token};

impl ShogiPosition {
    /// Whether a pawn dropped on `to`, in front of the enemy `king`, would mate.
    #[inline(always)]
    pub(crate) fn pawn_drop_mates(&self, king: Cell, to: Cell) -> bool {
        let us = self.turn;
        self.is_attacked(to, us, self.side(us), self.occupied())
            && self.contact_check_mates(king, Bitboard::EMPTY, Token::new(us, PAWN), to)
    }

    /// Whether `token`, arriving on `to` from `vacated` with a check that cannot be blocked, mates `king`.
    #[inline(never)]
    fn contact_check_mates(&self, king: Cell, vacated: Bitboard, token: Token, to: Cell) -> bool {
        let us = self.turn;
        let (helpers, theirs) = (self.side(us) ^ vacated, self.side(!us) - to.bit());
        let occupied = helpers | theirs | to.bit();
        for defender in self.attackers(to, !us, theirs ^ king.bit(), occupied) {
            if !self.is_slid_at(king, us, helpers, occupied ^ defender.bit()) {
                return false;
            }
        }
        let occupied = occupied ^ king.bit();
        for flight in ring(king) - theirs - attacks::of(token, to, occupied) {
            if !self.is_attacked(flight, us, helpers, occupied) {
                return false;
            }
        }
        true
    }

    /// A move that mates at once. It misses distant checks, and mates that rest on an uncovered slider.
    #[inline(always)]
    pub(crate) fn find_mate(&self) -> Option<ShogiMove> {
        let us = self.turn;
        let king = self.king(!us).filter(|_| self.checkers.is_empty())?;
        let (mut once, mut twice) = (Bitboard::EMPTY, Bitboard::EMPTY);
        self.attacks_around(
            king,
            us,
            #[inline(always)]
            |attacked| {
                twice |= once & attacked;
                once |= attacked;
            },
        );
        let flights = ring(king) - self.side(!us) - once;
        let contact = (ring(king) & once) - self.side(us);
        let jumps = (steps(Token::new(!us, KNIGHT), king) - self.side(us)).when(flights.is_empty());
        if (contact | jumps).is_empty() {
            return None;
        }
        match self.mating_drop(king, (contact | jumps) - self.occupied(), flights) {
            None => self.mating_move(king, contact | jumps, twice | jumps, flights),
            found => found,
        }
    }

    #[inline(always)]
    fn mating_drop(&self, king: Cell, targets: Bitboard, flights: Bitboard) -> Option<ShogiMove> {
        let us = self.turn;
        for kind in [GOLD, SILVER, ROOK, BISHOP, LANCE, KNIGHT] {
            if !self.hand(us).has(kind) {
                continue;
            }
            let token = Token::new(us, kind);
            for to in targets & on_open_board(Token::new(!us, kind), king) {
                if (flights - on_open_board(token, to)).is_empty()
                    && self.contact_check_mates(king, Bitboard::EMPTY, token, to)
                {
                    return Some(ShogiMove::drop(kind, to));
                }
            }
        }
        None
    }

    /// `supported` holds the targets on which the king surely cannot take the piece.
    #[inline(always)]
    fn mating_move(
        &self,
        king: Cell,
        targets: Bitboard,
        supported: Bitboard,
        flights: Bitboard,
    ) -> Option<ShogiMove> {
        let (us, occupied) = (self.turn, self.occupied());
        let sliders = self.side(us) - self.steppers();
        for from in (surroundings(king).steppers & self.side(us)) | sliders {
            let mover = self.at(from);
            if !on_open_board(mover, from).meets(targets) || mover.kind() == KING {
                continue;
            }
            for to in attacks::of(mover, from, occupied) & targets & self.pin_line(from) {
                if !supported.has(to) && !attacks::ray(to, from).meets(sliders - from.bit()) {
                    continue;
                }
                for promotes in [true, false] {
                    let token = mover.promoted_if(promotes);
                    let covered = on_open_board(token, to);
                    if (!promotes || !promotion_targets(mover, from, to.bit()).is_empty())
                        && ((flights | king.bit()) - covered).is_empty()
                        && self.contact_check_mates(king, from.bit(), token, to)
                    {
                        return Some(ShogiMove::board(from, to, promotes));
                    }
                }
            }
        }
        None
    }
}
