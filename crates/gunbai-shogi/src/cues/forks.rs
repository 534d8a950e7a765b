//! The cues of what the enemy's next move can attack: loose pieces, and two pieces at once.

use gunbai_core::Cues;

use super::View;
use super::numbers::*;
use crate::attacks;
use crate::bitboard::{Bitboard, Cell};
use crate::piece::{BISHOP, GOLD, KNIGHT, LANCE, PAWN, ROOK, SILVER};

/// The cells from which one target is attacked, and those from which several are.
#[derive(Clone, Copy)]
struct Tally {
    once: Bitboard,
    twice: Bitboard,
}

impl Tally {
    #[inline(always)]
    fn new(cells: Bitboard) -> Tally {
        Tally { once: cells, twice: Bitboard::EMPTY }
    }

    #[inline(always)]
    fn add(&mut self, cells: Bitboard) {
        self.twice |= self.once & cells;
        self.once |= cells;
    }

    /// Adds the cells on either side of `cells`.
    #[inline(always)]
    fn beside(mut self, cells: Bitboard) -> Tally {
        let [left, right] = cells.sideways();
        self.add(left);
        self.add(right);
        self
    }
}

impl View<'_> {
    #[inline(always)]
    pub fn fork_cues(&self, cues: &mut Cues) {
        let us = self.us;
        let great = self.ours(ROOK) | self.ours(BISHOP) | self.king_bit();
        let valuable = great | self.ours(GOLD) | self.ours(SILVER);

        let knights = self.landings(KNIGHT);
        let by_knight =
            |targets: Bitboard| Tally::new(Bitboard::EMPTY).beside(targets.forward(us).forward(us));
        let (any, grave) = (by_knight(valuable), by_knight(great));
        let meets = |cells: Bitboard| u32::from(cells.meets(knights));
        let fork = meets(any.twice) + meets(any.twice & grave.once) + meets(grave.twice);
        cues.push_if(any.once.meets(knights), KNIGHT_FORK + 3 * fork + meets(any.once) + meets(grave.once));

        let targets = valuable - (self.ours(SILVER) & self.own.any);
        let ahead = targets.forward(us);
        let forks =
            Tally::new(ahead).beside(ahead).beside(targets.forward(!us)).twice & self.landings(SILVER);
        cues.push_if(!forks.is_empty(), FORK + u32::from(forks.meets(great.widened())));

        let lances = self.safe_drops.when(self.enemy_holds(LANCE)).forward(!us) & valuable;
        let skewered = lances.forward(!us) & valuable;
        cues.push_if(!skewered.is_empty(), FORK + 6 + u32::from(skewered.meets(great)));

        self.loose_cues(cues);
    }

    #[inline(always)]
    fn loose_cues(&self, cues: &mut Cues) {
        let View { position, us, own, enemy, .. } = *self;
        let small = position.moving_as(PAWN) | position.moving_as(LANCE) | position.moving_as(KNIGHT);
        let loose = position.side(us) - self.king_bit() - small - own.any - enemy.any;
        for cell in loose {
            cues.push(LOOSE + u32::from(position.at(cell).kind().0));
        }
        // A piece takes an attacker of its own sort first, and a defended rook fears only the cheaper one.
        if self.enemy_holds(BISHOP) {
            let targets = (loose - position.moving_as(BISHOP)) | self.ours(ROOK);
            self.slider_fork(attacks::bishop, targets, FORK + 2, cues);
        }
        if self.enemy_holds(ROOK) {
            self.slider_fork(attacks::rook, loose - position.moving_as(ROOK), FORK + 4, cues);
        }
    }

    /// Adds `cue` if a piece that `slides` so can be dropped to attack two of `targets`, or the next cue if one and the king.
    #[inline(always)]
    fn slider_fork(
        &self,
        slides: impl Fn(Cell, Bitboard) -> Bitboard,
        targets: Bitboard,
        cue: u32,
        cues: &mut Cues,
    ) {
        let occupied = self.position.occupied();
        let checks = match self.position.king(self.us) {
            Some(king) => slides(king, occupied),
            None => Bitboard::EMPTY,
        };
        let mut tally = Tally::new(checks);
        for cell in targets {
            tally.add(slides(cell, occupied));
        }
        let forks = tally.twice & self.safe_drops;
        cues.push_if(!forks.is_empty(), cue + u32::from(forks.meets(checks)));
    }
}
