//! The hand-made evaluation: material and placement, kept up move by move, and then kings and mobility.

use gunbai_core::{Kind, Side};

use crate::attacks::{self, ring, surroundings};
use crate::bitboard::{Bitboard, Cell};
use crate::piece::{BISHOP, DRAGON, GOLD, HORSE, KING, KNIGHT, LANCE, PAWN, PROMOTION, ROOK, SILVER, Token};
use crate::{ShogiPosition, table};

const VALUES: [i32; 16] = [100, 320, 380, 520, 850, 1000, 580, 0, 520, 520, 530, 560, 1100, 1300, 0, 0];
/// The worth of having the move.
const TEMPO: i32 = 20;

/// The worth of `kind` on the board; 0 for a king or an empty cell.
#[inline(always)]
pub const fn value(kind: Kind) -> i32 {
    VALUES[kind.index() % 16]
}

/// What taking `kind` is worth: the opponent loses it, and the hand gains it.
#[inline(always)]
pub fn capture_value(kind: Kind) -> i32 {
    static SWINGS: [i32; 16] =
        table!(0; 16; |kind| value(Kind(kind as u8)) + value(Kind(kind as u8 % PROMOTION)));
    SWINGS[kind.index() % 16]
}

const fn for_first(side: Side, score: i32) -> i16 {
    (if matches!(side, Side::First) { score } else { -score }) as i16
}

/// The bonus for `kind` on its owner's `rank` (0 is the home rank), `off_centre` files from the middle.
const fn placement(kind: Kind, rank: usize, off_centre: usize) -> i32 {
    let (by_rank, by_file): ([i32; 9], [i32; 5]) = match kind {
        PAWN => ([-25, -15, 0, 6, 12, 22, 20, 10, -90], [2, 2, 2, 0, -4]),
        LANCE => ([10, 0, -10, -18, -22, -25, -30, -50, -300], [0; 5]),
        KNIGHT => ([0, 0, 8, 10, 6, 10, -10, -350, -350], [6, 6, 4, 0, -20]),
        SILVER => ([-18, 0, 14, 20, 22, 20, 16, 0, -25], [6, 6, 6, 0, -30]),
        GOLD => ([0, 12, 6, -10, -20, -20, -10, -20, -50], [2, 6, 6, -8, -40]),
        BISHOP => ([-8, 0, 4, 6, 4, 0, 0, -4, -10], [4, 4, 2, 0, -10]),
        ROOK => ([4, 6, -12, 0, -6, -6, 20, 30, 25], [0, 0, 0, 2, -10]),
        KING => ([15, 10, -25, -70, -100, -90, -20, 30, 30], [-65, -30, 15, 40, 25]),
        HORSE => ([0, 20, 30, 25, 20, 15, 10, 0, -15], [10, 10, 6, 0, -15]),
        DRAGON => ([-10, -10, -10, 0, 0, 0, 20, 25, 15], [0; 5]),
        _ => ([0, 0, 0, 0, 5, 10, 15, 0, -35], [10, 10, 5, -10, -40]),
    };
    by_rank[rank] + by_file[off_centre]
}

/// What `token` on `cell` adds to the first player's score.
pub const fn placement_score(token: Token, cell: Cell) -> i32 {
    let rank = if matches!(token.side(), Side::First) { 8 - cell.row() } else { cell.row() };
    let bonus = placement(token.kind(), rank as usize, cell.column().abs_diff(4) as usize);
    for_first(token.side(), value(token.kind()) + bonus) as i32
}

/// What the `nth` `token` in a hand adds to the first player's score. Each further one is worth less.
#[inline(always)]
pub fn hand_score(token: Token, nth: u8) -> i32 {
    static SCORES: [[i16; 32]; Token::COUNT] = table!([0; 32]; Token::COUNT; |index| {
        let (side, kind) = (Token::from_index(index).side(), Token::from_index(index).kind());
        let percent = if matches!(kind, PAWN) { [135, 112, 98, 85, 70] } else { [112, 104, 96, 90, 90] };
        table!(0; 32; |nth| for_first(side, value(kind) * percent[if nth < 4 { nth } else { 4 }] / 100))
    });
    SCORES[token.index()][usize::from(nth % 32)].into()
}

impl ShogiPosition {
    /// The score for the side to move.
    #[inline(always)]
    pub(crate) fn judge(&self) -> i32 {
        let score = self.score + self.activity(Side::First) - self.activity(Side::Second);
        TEMPO + if self.turn == Side::First { score } else { -score }
    }

    /// The mobility of the bishops and rooks of `us`, and the trouble that the enemy king is in.
    #[inline(always)]
    fn activity(&self, us: Side) -> i32 {
        let (ours, occupied) = (self.side(us), self.occupied());
        let (mut mobility, mut slides) = (0, Bitboard::EMPTY);
        for from in self.moving_as(BISHOP) & ours {
            let attacked = attacks::bishop(from, occupied);
            mobility += 5 * (attacked - ours).len();
            slides |= attacked;
        }
        for from in self.moving_as(ROOK) & ours {
            let attacked = attacks::rook(from, occupied);
            mobility += 4 * (attacked - ours).len();
            slides |= attacked;
        }
        let Some(king) = self.king(!us) else { return mobility as i32 };

        let (ring, near, theirs) = (ring(king), surroundings(king).near, self.side(!us));
        let horses = self.moving_as(BISHOP) & self.moving_as(KING);
        let guards = (self.moving_as(GOLD) | self.moving_as(SILVER) | horses) & theirs;
        let roof = self.moving_as(PAWN) & theirs & near;
        let shelter = (2 * (guards & ring).len() + 3 * (guards & near).len() + roof.len()).min(18) as i32;

        // Attackers count for more together, and for more with pieces in hand to follow them.
        let pieces = ours - self.moving_as(PAWN);
        let pressure = 3 * (pieces & near).len() + (ours & near).len() + 2 * (slides & ring).len();
        let reserve = self.hand(us).weighed([0, 1, 2, 3, 3, 4, 3, 0]).min(14);
        let exposure = 26 - shelter;
        let danger = exposure * (3 * pressure * (6 + reserve) + 12 * reserve) as i32 / 24;
        mobility as i32 + danger.min(1500) - 9 * shelter
    }
}
