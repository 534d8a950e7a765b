//! Whether one move is legal, without listing the others.

use crate::ShogiPosition;
use crate::attacks;
use crate::generate::promotion_targets;
use crate::packed::{ShogiMove, Source};
use crate::piece::{KING, PAWN, Token};

impl ShogiPosition {
    #[inline(always)]
    pub(crate) fn allows(&self, mv: ShogiMove) -> bool {
        let (us, to, occupied) = (self.turn, mv.to(), self.occupied());
        let from = match mv.source() {
            Source::Board(from) => from,
            Source::Hand(kind) => {
                let target =
                    (to.bit() - occupied) & self.open_targets(us) & Token::new(us, kind).living_room();
                return self.hand(us).has(kind)
                    && !target.is_empty()
                    && (kind != PAWN || !self.pawn_drops(us, target).is_empty());
            }
        };
        let (token, ours) = (self.at(from), self.side(us));
        if !ours.has(from) || ours.has(to) || !attacks::reaches(token, from, to, occupied) {
            return false;
        }
        let fitting =
            if mv.promotes() { promotion_targets(token, from, to.bit()) } else { token.living_room() };
        if token.kind() == KING {
            !mv.promotes() && !self.is_attacked(to, !us, self.side(!us), occupied ^ from.bit())
        } else {
            (fitting & self.open_targets(us) & self.pin_line(from)).has(to)
        }
    }
}
