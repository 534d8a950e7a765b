//! What a move wins, at once and after the exchanges on its target.

use crate::ShogiPosition;
use crate::attacks::{between, ray};
use crate::bitboard::{Bitboard, Cell};
use crate::evaluate::{capture_value, value};
use crate::packed::{ShogiMove, Source};
use crate::piece::{BISHOP, GOLD, KING, KNIGHT, LANCE, PAWN, ROOK, SILVER};

impl ShogiPosition {
    #[inline(always)]
    pub(crate) fn immediate_gain(&self, mv: ShogiMove) -> i32 {
        let mover = self.moved(mv);
        capture_value(self.at(mv.to()).kind()) + value(mover.promoted_if(mv.promotes()).kind())
            - value(mover.kind())
    }

    /// Plays out the captures on the target, cheapest piece first. It ignores pins and later promotions.
    #[inline(always)]
    pub(crate) fn wins_exchange(&self, mv: ShogiMove, threshold: i32) -> bool {
        let (us, to) = (self.turn, mv.to());
        // How far the side that last captured is above what it needs, if the exchange stops here.
        let mut margin = self.immediate_gain(mv).saturating_sub(threshold);
        let mut at_stake = capture_value(self.moved(mv).promoted_if(mv.promotes()).kind());
        if margin < 0 || margin >= at_stake {
            return margin >= 0;
        }
        let mut occupied = match mv.source() {
            Source::Board(from) => self.occupied() ^ from.bit(),
            Source::Hand(_) => self.occupied(),
        };
        let mut attackers = self.attackers(to, !us, self.side(!us), occupied);
        if attackers.is_empty() {
            return true;
        }
        attackers |= self.attackers(to, us, self.side(us) & occupied, occupied);
        let mut taker = !us;
        loop {
            let Some(from) = self.cheapest(attackers & self.side(taker)) else { return taker != us };
            occupied ^= from.bit();
            attackers ^= from.bit();
            for slider in (ray(to, from) & occupied) - self.steppers() {
                let sees = self.aimed_at(to, self.at(slider).side()).has(slider);
                attackers |= slider.bit().when(sees && !between(to, slider).meets(occupied));
            }
            let kind = self.at(from).kind();
            if kind == KING {
                return attackers.meets(self.side(!taker)) != (taker == us);
            }
            (margin, at_stake) = (at_stake - margin - 1, capture_value(kind));
            if margin >= at_stake {
                return taker == us;
            }
            taker = !taker;
        }
    }

    #[inline(always)]
    fn cheapest(&self, pieces: Bitboard) -> Option<Cell> {
        if pieces.has_several() {
            for kind in [PAWN, LANCE, KNIGHT, SILVER, GOLD, BISHOP, ROOK] {
                if let Some(cell) = (pieces & self.moving_as(kind)).first() {
                    return Some(cell);
                }
            }
        }
        pieces.first()
    }
}
