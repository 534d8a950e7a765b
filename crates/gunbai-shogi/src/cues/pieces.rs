//! The cues of the pieces other than the king, and of the camp.

use gunbai_core::{Cues, Kind};

use super::View;
use super::numbers::*;
use crate::attacks::{steps, surroundings};
use crate::bitboard::Bitboard;
use crate::piece::{BISHOP, GOLD, KNIGHT, LANCE, PAWN, ROOK, SILVER, Token};

impl View<'_> {
    /// The cells at most two steps from our king.
    #[inline(always)]
    fn near_king(&self) -> Bitboard {
        self.position.king(self.us).map_or(Bitboard::EMPTY, |king| surroundings(king).near)
    }

    /// The attacked pieces. The enemy gives check by moving to a cell of `checking`.
    #[inline(always)]
    pub fn threat_cues(&self, checking: Bitboard, cues: &mut Cues) {
        let View { position, us, own, enemy, .. } = *self;
        // What the enemy attacks with a piece of each kind or a cheaper one.
        let mut up_to = [Bitboard::EMPTY; 7];
        let mut reached = Bitboard::EMPTY;
        for (cells, kind) in up_to.iter_mut().zip([PAWN, LANCE, KNIGHT, SILVER, GOLD, BISHOP, ROOK]) {
            reached |= enemy.by[kind.index()];
            *cells = reached;
        }
        let (refuges, near) = (!position.side(us) - enemy.any, self.near_king());
        for cell in (position.side(us) - self.king_bit()) & enemy.any {
            let (token, has) = (position.at(cell), |cells: Bitboard| u32::from(cells.has(cell)));
            let mut cheapness = 0;
            for cells in up_to {
                cheapness += has(cells);
            }
            let (defended, overdefended, outnumbered) = (has(own.any), has(own.several), has(enemy.several));
            let held = overdefended | (defended & !outnumbered);
            let class = cheapness.saturating_sub(1) / 2;
            cues.push(THREAT + 12 * u32::from(token.kind().0) + 3 * class + defended + held);

            let kind = u32::from(token.moves_as().0);
            let numbers = 3 * outnumbered + defended + overdefended;
            let escapes = (steps(token, cell) & refuges).len().min(2);
            cues.push(EXCHANGE + 144 * kind + 18 * cheapness + 3 * numbers + escapes);
            let gravity = has(near | checking) + has(checking);
            cues.push(CAPTURE + 18 * kind + 6 * gravity + 2 * (has(own.once) + has(own.twice)) + outnumbered);
        }
    }

    /// What the enemy's pawns can do next, and where its other small pieces can promote.
    #[inline(always)]
    pub fn pawn_cues(&self, cues: &mut Cues) {
        let View { position, us, own, enemy, .. } = *self;
        let (near, by) = (self.near_king(), |kind: Kind| enemy.by[kind.index()]);
        let files = !(position.moving_as(PAWN) & position.side(!us)).files();
        let drops = (files - position.occupied()).when(self.enemy_holds(PAWN));
        let landings =
            (drops - (own.any - enemy.any)) | (by(PAWN) - (own.any - enemy.several) - position.occupied());
        let (harassed, struck) = (landings.forward(!us), drops.forward(!us));
        for cell in (harassed | struck) & (position.side(us) - self.ours(PAWN)) {
            let (token, ahead) = (position.at(cell), steps(Token::new(us, PAWN), cell));
            cues.push_if(harassed.has(cell), HARASSED + u32::from(token.kind().0));
            let meets = |cells: Bitboard| u32::from(cells.meets(ahead));
            let numbers = 2 * (meets(own.any) + meets(own.several)) + meets(enemy.any);
            let number =
                PAWN_STRIKE + 12 * u32::from(token.moves_as().0) + 6 * u32::from(near.has(cell)) + numbers;
            cues.push_if(struck.has(cell), number);
        }

        let camp = Bitboard::zone(!us);
        let dangling = (drops & self.safe_drops).forward(!us) - position.side(!us);
        let promotions = [
            by(PAWN) & self.safe_moves,
            (by(LANCE) | by(KNIGHT) | by(SILVER)) & self.safe_moves,
            dangling & (!own.any | (enemy.any - own.several)),
        ];
        for (place, cells) in (0..).zip(promotions) {
            cues.push_if(cells.meets(camp), PROMOTING + 2 * place + u32::from(cells.meets(camp & near)));
        }
    }

    /// The moves of our bishops, rooks, horses and dragons.
    #[inline(always)]
    pub fn major_cues(&self, cues: &mut Cues) {
        let View { position, us, own, enemy, .. } = *self;
        let [.., by_minor] = enemy.cheap_attacks();
        let safe = !position.side(us) - by_minor - (enemy.any - own.several);
        let (silvers, golds) = (self.landings(SILVER), self.landings(GOLD));
        for (&(place, cell), &attacked) in own.majors.iter().zip(&own.by_major).take(own.major_count) {
            let place = u32::from(place);
            cues.push(MOBILITY + 16 * place + (attacked & safe).len().min(15));
            let free = attacked - position.side(us) - enemy.any;
            let hunters =
                (steps(Token::new(us, SILVER), cell) & silvers) | (steps(Token::new(us, GOLD), cell) & golds);
            let enters = u32::from(free.meets(Bitboard::zone(us)));
            cues.push(
                MAJOR + 16 * place + 4 * free.len().min(3) + 2 * enters + u32::from(!hunters.is_empty()),
            );
        }
    }

    #[inline(always)]
    pub fn camp_cues(&self, cues: &mut Cues) {
        let View { position, us, own, enemy, .. } = *self;
        let undefended_camp = Bitboard::zone(!us) - own.any;
        let held = u32::from(self.enemy_holds(BISHOP)) + 2 * u32::from(self.enemy_holds(ROOK));
        let holes = ((undefended_camp - position.occupied()).len().div_ceil(2)).min(7);
        cues.push_if(held > 0, HOLES + 8 * held.saturating_sub(1) + holes);
        let breaches = ((undefended_camp & enemy.any) - position.side(!us)).len().min(7);
        cues.push_if(breaches > 0, BREACHES + breaches);
        cues.push(SPACE + own.any.len() / 3);
        let open_files = 9_u32.saturating_sub(self.ours(PAWN).len());
        cues.push(PAWN_FILES + 2 * open_files + u32::from(position.hand(us).has(PAWN)));
    }
}
