//! Listing the legal moves.

use gunbai_core::{Side, Stage};

use crate::ShogiPosition;
use crate::attacks::{self, steps};
use crate::bitboard::{Bitboard, Cell};
use crate::packed::{MoveList, ShogiMove};
use crate::piece::{BISHOP, GOLD, KNIGHT, LANCE, PAWN, ROOK, SILVER, Token};

/// Those of `targets` on which `token` may promote, coming from `from`.
#[inline(always)]
pub fn promotion_targets(token: Token, from: Cell, targets: Bitboard) -> Bitboard {
    let zone = Bitboard::zone(token.side());
    (if zone.has(from) { targets } else { targets & zone }).when(token.can_promote())
}

/// The cell from which a pawn of `side` steps to `to`.
#[inline(always)]
pub fn behind(side: Side, to: Cell) -> Cell {
    Cell::clamped((to.index() + 1).wrapping_sub(2 * side.index()))
}

/// The targets that belong to a stage.
#[derive(Clone, Copy)]
struct Wanted {
    /// For a promotion of a pawn, bishop or rook, which is noisy even without a capture.
    weighty: Bitboard,
    /// For every other move.
    other: Bitboard,
}

impl ShogiPosition {
    /// Lists the moves of any stage but [`Stage::Checks`].
    #[inline(always)]
    pub(crate) fn list_moves(&self, stage: Stage, list: &mut MoveList<'_>) {
        let us = self.turn;
        let (weighty, other) = match stage {
            Stage::Noisy => (Bitboard::ALL, self.side(!us)),
            Stage::Quiet => (Bitboard::EMPTY, !self.occupied()),
            Stage::All | Stage::Checks => (Bitboard::ALL, Bitboard::ALL),
        };
        let open = self.open_targets(us);
        if !open.is_empty() {
            self.list_piece_moves(Wanted { weighty: weighty & open, other: other & open }, list);
        }
        if let Some(king) = self.king(us) {
            list.push_moves(king, self.king_targets(us, king, other), false);
        }
        if stage != Stage::Noisy && !self.hand(us).is_empty() {
            self.list_drops(open - self.occupied(), list);
        }
    }

    #[inline(always)]
    fn list_piece_moves(&self, wanted: Wanted, list: &mut MoveList<'_>) {
        let (us, occupied) = (self.turn, self.occupied());
        let ours = self.side(us);

        let pushes = self.pawn_pushes(us);
        for to in pushes & wanted.weighty & Bitboard::zone(us) {
            list.push(ShogiMove::board(behind(us, to), to, true));
        }
        for to in pushes & wanted.other & Token::new(us, PAWN).living_room() {
            list.push(ShogiMove::board(behind(us, to), to, false));
        }
        let generals = (self.moving_as(SILVER) | self.moving_as(GOLD)) & wanted.other.widened();
        for from in (self.moving_as(KNIGHT) | generals) & ours {
            self.list_from(from, steps(self.at(from), from), wanted.other, wanted.other, list);
        }
        for from in self.moving_as(LANCE) & ours {
            self.list_from(from, attacks::lance(us, from, occupied), wanted.other, wanted.other, list);
        }
        for from in self.moving_as(BISHOP) & ours {
            let attacked = attacks::bishop(from, occupied) | steps(self.at(from), from);
            self.list_from(from, attacked, wanted.weighty, wanted.other, list);
        }
        for from in self.moving_as(ROOK) & ours {
            let attacked = attacks::rook(from, occupied) | steps(self.at(from), from);
            self.list_from(from, attacked, wanted.weighty, wanted.other, list);
        }
    }

    /// Lists the moves from `from` that promote on `promoting` or stay as they are on `plain`.
    #[inline(always)]
    pub(crate) fn list_from(
        &self,
        from: Cell,
        attacked: Bitboard,
        promoting: Bitboard,
        plain: Bitboard,
        list: &mut MoveList<'_>,
    ) {
        if attacked.meets(promoting | plain) {
            let (token, targets) = (self.at(from), attacked & self.pin_line(from));
            list.push_moves(from, promotion_targets(token, from, targets & promoting), true);
            list.push_moves(from, targets & plain & token.living_room(), false);
        }
    }

    /// The cells ahead of the pawns of `us`, the side to move, that no pin holds back.
    #[inline(always)]
    pub(crate) fn pawn_pushes(&self, us: Side) -> Bitboard {
        let pawns = self.moving_as(PAWN) & self.side(us);
        match self.king(us) {
            Some(king) if pawns.meets(self.pinned) => {
                (pawns - (self.pinned - king.bit().files())).forward(us)
            }
            _ => pawns.forward(us),
        }
    }

    /// Those of the empty cells `open` on which `us`, the side to move, may drop a pawn.
    #[inline(always)]
    pub(crate) fn pawn_drops(&self, us: Side, open: Bitboard) -> Bitboard {
        let targets = open - (self.moving_as(PAWN) & self.side(us)).files() - Bitboard::far_ranks(us, 1);
        if let Some(king) = self.king(!us)
            && let Some(to) = (steps(Token::new(!us, PAWN), king) & targets).first()
            && self.pawn_drop_mates(king, to)
        {
            return targets ^ to.bit();
        }
        targets
    }

    #[inline(always)]
    fn list_drops(&self, open: Bitboard, list: &mut MoveList<'_>) {
        let (us, hand) = (self.turn, self.hand(self.turn));
        if hand.has(PAWN) {
            list.push_drops(PAWN, self.pawn_drops(us, open));
        }
        // The lance and the knight come last, so that the far ranks can leave them off.
        let (mut kinds, mut count) = ([PAWN; 8], 0);
        for kind in [GOLD, SILVER, ROOK, BISHOP, LANCE, KNIGHT] {
            kinds[count % 8] = kind;
            count += usize::from(hand.has(kind));
        }
        if count > 0 {
            let (last, last_two) = (Bitboard::far_ranks(us, 1), Bitboard::far_ranks(us, 2));
            let but_knight = count - usize::from(hand.has(KNIGHT));
            list.push_drops_of(kinds, count, open - last_two);
            list.push_drops_of(kinds, but_knight, (open & last_two) - last);
            list.push_drops_of(kinds, but_knight - usize::from(hand.has(LANCE)), open & last);
        }
    }
}
