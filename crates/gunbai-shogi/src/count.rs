//! Counting the legal moves without listing them.

use gunbai_core::Side;

use crate::attacks::{self, ray, steps};
use crate::bitboard::{Bitboard, CELLS, Cell};
use crate::generate::promotion_targets;
use crate::piece::{BISHOP, GOLD, KING, KNIGHT, LANCE, PAWN, ROOK, SILVER, Token};
use crate::{ShogiPosition, table};

/// A step from a cell below this ends in the lowest 64 cells, and any other step in the highest 64.
const MIDDLE: u8 = 45;

/// The 64 cells of `set` among which every step from `from` ends.
#[inline(always)]
const fn window(set: u128, from: usize) -> u64 {
    (if from < MIDDLE as usize { set } else { set >> (CELLS - 64) }) as u64
}

/// The targets of a piece that only steps, as it is and promoting, each in its [`window`].
static STEPS: [[[u64; 2]; CELLS]; Token::COUNT] = table!([[0; 2]; CELLS]; Token::COUNT; |index| {
    table!([0; 2]; CELLS; |from| {
        let token = Token::from_index(index);
        let (targets, zone) = (steps(token, Cell::clamped(from)).bits(), Bitboard::zone(token.side()).bits());
        let promoting = if zone >> from & 1 == 1 { targets } else { targets & zone };
        let plain = targets & token.living_room().bits();
        [window(plain, from), if token.can_promote() { window(promoting, from) } else { 0 }]
    })
});

impl ShogiPosition {
    /// The number of legal moves.
    #[inline(always)]
    pub(crate) fn count(&self) -> u32 {
        // Each side gets code of its own, in which its zone and its tables are constants.
        match self.turn {
            Side::First => self.count_for(Side::First),
            Side::Second => self.count_for(Side::Second),
        }
    }

    #[inline(always)]
    fn count_for(&self, us: Side) -> u32 {
        let (occupied, open) = (self.occupied(), self.open_targets(us));
        let mut count = self.count_drops(us, open - occupied);
        if let Some(king) = self.king(us) {
            count += self.king_targets(us, king, Bitboard::ALL).len();
            if !self.pinned.is_empty() {
                for from in self.pinned {
                    let token = self.at(from);
                    let targets = attacks::of(token, from, occupied) & open & ray(king, from);
                    count +=
                        promotion_targets(token, from, targets).len() + (targets & token.living_room()).len();
                }
            }
        }
        let free = self.side(us) - self.pinned;
        count
            + self.count_steps(free, open)
            + self.count_advances(us, free, open)
            + self.count_slides(us, free, open)
    }

    /// The moves to `open` of the knights, silvers and golds among `pieces`.
    #[inline(always)]
    fn count_steps(&self, pieces: Bitboard, open: Bitboard) -> u32 {
        let steppers = (self.moving_as(KNIGHT) | self.moving_as(SILVER) | self.moving_as(GOLD)) & pieces;
        let (low, high) = (window(open.bits(), 0), window(open.bits(), CELLS - 1));
        let mut count = 0;
        for from in steppers.stretch::<0, MIDDLE>() {
            count += self.count_steps_from(from, low);
        }
        for from in steppers.stretch::<MIDDLE, { CELLS as u8 - MIDDLE }>() {
            count += self.count_steps_from(from, high);
        }
        count
    }

    #[inline(always)]
    fn count_steps_from(&self, from: Cell, open: u64) -> u32 {
        let [plain, promoting] = STEPS[self.at(from).index()][from.index()];
        (plain & open).count_ones() + (promoting & open).count_ones()
    }

    /// The same for pawns and lances. No two of them reach the same open cell, so one set holds all targets.
    #[inline(always)]
    fn count_advances(&self, us: Side, pieces: Bitboard, open: Bitboard) -> u32 {
        let mut targets = (self.moving_as(PAWN) & pieces).forward(us);
        for from in self.moving_as(LANCE) & pieces {
            targets |= attacks::lance(us, from, self.occupied());
        }
        (targets & open & Bitboard::zone(us)).len() + ((targets & open) - Bitboard::far_ranks(us, 1)).len()
    }

    /// The same for bishops, rooks, horses and dragons.
    #[inline(always)]
    fn count_slides(&self, us: Side, pieces: Bitboard, open: Bitboard) -> u32 {
        let mut count = 0;
        for from in self.moving_as(BISHOP) & pieces {
            count += self.count_slides_from(us, from, attacks::bishop(from, self.occupied()), open);
        }
        for from in self.moving_as(ROOK) & pieces {
            count += self.count_slides_from(us, from, attacks::rook(from, self.occupied()), open);
        }
        count
    }

    #[inline(always)]
    fn count_slides_from(&self, us: Side, from: Cell, slides: Bitboard, open: Bitboard) -> u32 {
        let (targets, zone) = (slides & open, Bitboard::zone(us));
        if self.moving_as(KING).has(from) {
            ((slides | attacks::ring(from)) & open).len()
        } else if zone.has(from) {
            2 * targets.len()
        } else {
            targets.len() + (targets & zone).len()
        }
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
