//! Counting the legal moves without listing them.

use gunbai_core::Side;

use crate::ShogiPosition;
use crate::attacks::{self, steps};
use crate::bitboard::{Bitboard, Cell};
use crate::generate::promotion_targets;
use crate::piece::{BISHOP, GOLD, KNIGHT, LANCE, PAWN, ROOK, SILVER, Token};

impl ShogiPosition {
    /// The number of legal moves.
    #[inline(always)]
    pub(crate) fn count(&self) -> u32 {
        let us = self.turn;
        let (ours, occupied, open) = (self.side(us), self.occupied(), self.open_targets(us));
        let pushes = self.pawn_pushes(us) & open;
        let mut count = (pushes & Bitboard::zone(us)).len() + (pushes - Bitboard::far_ranks(us, 1)).len();
        for from in (self.moving_as(KNIGHT) | self.moving_as(SILVER) | self.moving_as(GOLD)) & ours {
            count += self.count_from(from, steps(self.at(from), from) & open);
        }
        for from in (self.moving_as(LANCE) | self.moving_as(BISHOP) | self.moving_as(ROOK)) & ours {
            count += self.count_from(from, attacks::of(self.at(from), from, occupied) & open);
        }
        if let Some(king) = self.king(us) {
            count += self.king_targets(us, king, Bitboard::ALL).len();
        }
        count + self.count_drops(us, open - occupied)
    }

    #[inline(always)]
    fn count_from(&self, from: Cell, targets: Bitboard) -> u32 {
        let (token, targets) = (self.at(from), targets & self.pin_line(from));
        promotion_targets(token, from, targets).len() + (targets & token.living_room()).len()
    }

    #[inline(always)]
    fn count_drops(&self, us: Side, open: Bitboard) -> u32 {
        let hand = self.hand(us);
        if hand.is_empty() {
            return 0;
        }
        let mut count = hand.unrestricted_kinds() * open.len();
        for kind in [LANCE, KNIGHT] {
            count += u32::from(hand.has(kind)) * (open & Token::new(us, kind).living_room()).len();
        }
        if hand.has(PAWN) {
            count += self.pawn_drops(us, open).len();
        }
        count
    }
}
