//! Moves that give check.

use crate::ShogiPosition;
use crate::attacks::{self, ray, ring, steps, surroundings};
use crate::bitboard::Bitboard;
use crate::generate::behind;
use crate::packed::{MoveList, ShogiMove, Source};
use crate::piece::{BISHOP, GOLD, KING, KNIGHT, LANCE, PAWN, PROMOTION, ROOK, SILVER, Token};

impl ShogiPosition {
    /// Whether the legal move `mv` checks.
    #[inline(always)]
    pub(crate) fn checks(&self, mv: ShogiMove) -> bool {
        let (us, to) = (self.turn, mv.to());
        let Some(king) = self.king(!us) else { return false };
        match mv.source() {
            Source::Hand(kind) => attacks::reaches(Token::new(us, kind), to, king, self.occupied()),
            Source::Board(from) => {
                let occupied = (self.occupied() ^ from.bit()) | to.bit();
                let behind_mover = ray(king, from) & self.side(us) & occupied;
                attacks::reaches(self.at(from).promoted_if(mv.promotes()), to, king, occupied)
                    || (!behind_mover.is_empty() && self.is_slid_at(king, us, behind_mover, occupied))
            }
        }
    }

    /// Lists the legal moves that check.
    #[inline(always)]
    pub(crate) fn list_checks(&self, list: &mut MoveList<'_>) {
        let (us, occupied) = (self.turn, self.occupied());
        let Some(king) = self.king(!us) else { return };
        let (ours, open) = (self.side(us), self.open_targets(us));

        // For each kind, the cells from which it checks.
        let (diagonal, straight) = (attacks::bishop(king, occupied), attacks::rook(king, occupied));
        let mut checking = [steps(Token::new(!us, GOLD), king); 16];
        for kind in [PAWN, KNIGHT, SILVER] {
            checking[kind.index()] = steps(Token::new(!us, kind), king);
        }
        checking[LANCE.index()] = straight & attacks::on_open_board(Token::new(!us, LANCE), king);
        for (kind, cells) in [(BISHOP, diagonal), (ROOK, straight)] {
            checking[kind.index()] = cells;
            checking[usize::from(kind.0 + PROMOTION)] = cells | ring(king);
        }

        let discoverers = self.sliders_on_king(!us).1 & ours;
        let pawns = self.moving_as(PAWN) - discoverers;
        let pushes = self.pawn_pushes(us) & pawns.forward(us) & open;
        for to in pushes & checking[GOLD.index()] & Bitboard::zone(us) {
            list.push(ShogiMove::board(behind(us, to), to, true));
        }
        for to in pushes & checking[PAWN.index()] {
            list.push(ShogiMove::board(behind(us, to), to, false));
        }

        let around = surroundings(king);
        let steppers = self.moving_as(KNIGHT) | self.moving_as(SILVER) | self.moving_as(GOLD);
        let sliders = (self.moving_as(LANCE) & around.lances) | self.moving_as(BISHOP) | self.moving_as(ROOK);
        for from in (((steppers & around.steppers) | sliders) & ours) | discoverers {
            let token = self.at(from);
            let uncovering = if discoverers.has(from) { !ray(king, from) } else { Bitboard::EMPTY };
            if token.kind() == KING {
                list.push_moves(from, self.king_targets(us, from, uncovering), false);
            } else {
                let promoting = checking[token.promoted_if(true).kind().index()] | uncovering;
                let plain = checking[token.kind().index()] | uncovering;
                self.list_from(from, attacks::of(token, from, occupied) & open, promoting, plain, list);
            }
        }

        // A piece that checks from a cell can move from it, so none of these drops is dead.
        let (hand, empty) = (self.hand(us), open - occupied);
        if hand.has(PAWN) {
            list.push_drops(PAWN, self.pawn_drops(us, empty & checking[PAWN.index()]));
        }
        for kind in [LANCE, KNIGHT, SILVER, GOLD, BISHOP, ROOK] {
            list.push_drops(kind, (empty & checking[kind.index()]).when(hand.has(kind)));
        }
    }
}
