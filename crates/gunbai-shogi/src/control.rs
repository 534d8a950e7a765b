//! All that one side attacks.

use gunbai_core::{AttackMap, Kind, Side};

use crate::ShogiPosition;
use crate::attacks::{self, on_open_board, ring, steps};
use crate::bitboard::{Bitboard, CELLS, Cell};
use crate::piece::{BISHOP, GOLD, KING, KNIGHT, LANCE, PAWN, PROMOTION, ROOK, SILVER, Token};

/// What one side attacks.
#[derive(Clone, Copy)]
pub struct Control {
    /// By at least one piece, and by at least two, the king not counted.
    pub once: Bitboard,
    pub twice: Bitboard,
    /// The same with the king.
    pub any: Bitboard,
    pub several: Bitboard,
    /// By the pieces that move as each kind from pawn to gold.
    pub by: [Bitboard; 7],
    /// Each bishop, rook, horse and dragon: its place among those four and its cell, and what it attacks.
    pub majors: [(u8, Cell); 4],
    pub by_major: [Bitboard; 4],
    pub major_count: usize,
}

impl Control {
    pub const NONE: Control = Control {
        once: Bitboard::EMPTY,
        twice: Bitboard::EMPTY,
        any: Bitboard::EMPTY,
        several: Bitboard::EMPTY,
        by: [Bitboard::EMPTY; 7],
        majors: [(0, Cell::clamped(0)); 4],
        by_major: [Bitboard::EMPTY; 4],
        major_count: 0,
    };

    /// The cells that it attacks with a pawn, with a knight or anything less, and with a gold or anything less.
    #[inline(always)]
    pub fn cheap_attacks(&self) -> [Bitboard; 3] {
        let by = |kind: Kind| self.by[kind.index()];
        let light = by(PAWN) | by(LANCE) | by(KNIGHT);
        [by(PAWN), light, light | by(SILVER) | by(GOLD)]
    }

    #[inline(always)]
    fn add(&mut self, kind: Kind, attacked: Bitboard) {
        self.twice |= self.once & attacked;
        self.once |= attacked;
        self.by[kind.index()] |= attacked;
    }
}

impl ShogiPosition {
    #[inline(always)]
    pub(crate) fn controls(&self) -> [Control; 2] {
        let mut controls = [Control::NONE; 2];
        self.fill_control(Side::First, &mut controls[0]);
        self.fill_control(Side::Second, &mut controls[1]);
        controls
    }

    #[inline(always)]
    pub(crate) fn fill_control(&self, us: Side, control: &mut Control) {
        let (ours, occupied) = (self.side(us), self.occupied());
        control.add(PAWN, (self.moving_as(PAWN) & ours).forward(us));
        for kind in [KNIGHT, SILVER, GOLD] {
            for from in self.moving_as(kind) & ours {
                control.add(kind, steps(Token::new(us, kind), from));
            }
        }
        for from in self.moving_as(LANCE) & ours {
            control.add(LANCE, attacks::lance(us, from, occupied));
        }
        let mut up_files = control.by[LANCE.index()];
        for kind in [BISHOP, ROOK] {
            for from in self.moving_as(kind) & ours {
                let token = self.at(from);
                let slides = if kind == ROOK {
                    attacks::rook(from, occupied)
                } else {
                    attacks::bishop(from, occupied)
                };
                let attacked = slides | steps(token, from);
                control.add(kind, attacked);
                let place = u8::from(kind == ROOK) + 2 * u8::from(token.kind().0 >= PROMOTION);
                control.majors[control.major_count % 4] = (place, from);
                control.by_major[control.major_count % 4] = attacked;
                control.major_count += 1;
                up_files |= (slides & on_open_board(Token::new(us, LANCE), from)).when(kind == ROOK);
            }
        }
        // A lance or rook backs up the step forward of the piece in front of it.
        let backed =
            (up_files & ours) - self.moving_as(KNIGHT) - self.moving_as(BISHOP) - self.moving_as(KING);
        control.twice |= backed.forward(us);
        let by_king = self.king(us).map_or(Bitboard::EMPTY, ring);
        (control.any, control.several) = (control.once | by_king, control.twice | (control.once & by_king));
    }

    /// The cells that the enemy attacks, and does with a pawn; those that the mover does, and does twice.
    #[inline(always)]
    pub(crate) fn fill_attack_map(&self, map: &mut AttackMap) {
        let controls = self.controls();
        let (own, enemy) = (&controls[self.turn.index()], &controls[(!self.turn).index()]);
        map.fill(CELLS, [enemy.any, enemy.by[PAWN.index()], own.any, own.several].map(Bitboard::bits));
    }
}
