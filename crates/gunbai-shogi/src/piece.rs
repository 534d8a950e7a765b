//! The fourteen kinds of piece, and a piece in one byte.

use gunbai_core::{Kind, Piece, Side};

use crate::bitboard::Bitboard;
use crate::table;

/// 歩.
pub const PAWN: Kind = Kind(0);
/// 香.
pub const LANCE: Kind = Kind(1);
/// 桂.
pub const KNIGHT: Kind = Kind(2);
/// 銀.
pub const SILVER: Kind = Kind(3);
/// 角.
pub const BISHOP: Kind = Kind(4);
/// 飛.
pub const ROOK: Kind = Kind(5);
/// 金.
pub const GOLD: Kind = Kind(6);
/// 玉.
pub const KING: Kind = Kind(7);
/// と, the promoted pawn.
pub const TOKIN: Kind = Kind(8);
/// 成香.
pub const PROMOTED_LANCE: Kind = Kind(9);
/// 成桂.
pub const PROMOTED_KNIGHT: Kind = Kind(10);
/// 成銀.
pub const PROMOTED_SILVER: Kind = Kind(11);
/// 馬, the promoted bishop.
pub const HORSE: Kind = Kind(12);
/// 龍, the promoted rook.
pub const DRAGON: Kind = Kind(13);

/// The number of kinds.
pub const KINDS: u8 = 14;
/// What promotion adds to a kind's number.
pub const PROMOTION: u8 = 8;

/// A step as its owner sees it: squares to the right, and squares forward.
pub type Direction = (i8, i8);

/// The single steps of `kind`, and the directions in which it slides.
pub const fn movement(kind: Kind) -> (&'static [Direction], &'static [Direction]) {
    const STRAIGHT: &[Direction] = &[(0, 1), (1, 0), (0, -1), (-1, 0)];
    const DIAGONAL: &[Direction] = &[(1, 1), (1, -1), (-1, -1), (-1, 1)];
    match kind {
        PAWN => (&[(0, 1)], &[]),
        LANCE => (&[], &[(0, 1)]),
        KNIGHT => (&[(-1, 2), (1, 2)], &[]),
        SILVER => (&[(-1, 1), (0, 1), (1, 1), (-1, -1), (1, -1)], &[]),
        BISHOP => (&[], DIAGONAL),
        ROOK => (&[], STRAIGHT),
        KING => (&[(-1, 1), (0, 1), (1, 1), (-1, 0), (1, 0), (-1, -1), (0, -1), (1, -1)], &[]),
        HORSE => (STRAIGHT, DIAGONAL),
        DRAGON => (DIAGONAL, STRAIGHT),
        GOLD | Kind(8..=11) => (&[(-1, 1), (0, 1), (1, 1), (-1, 0), (1, 0), (0, -1)], &[]),
        _ => (&[], &[]),
    }
}

/// What stands on a cell: the kind in the low four bits, and the side above them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Token(u8);

impl Token {
    /// The length of a table with an entry for each token.
    pub const COUNT: usize = 32;
    /// An empty cell.
    pub const NONE: Token = Token(15);

    #[inline(always)]
    pub const fn new(side: Side, kind: Kind) -> Token {
        Token((side as u8) << 4 | kind.0)
    }

    pub const fn from_index(index: usize) -> Token {
        Token(index as u8)
    }

    #[inline(always)]
    pub const fn index(self) -> usize {
        self.0 as usize % Token::COUNT
    }

    #[inline(always)]
    pub const fn kind(self) -> Kind {
        Kind(self.0 & 15)
    }

    #[inline(always)]
    pub const fn side(self) -> Side {
        if self.0 & 16 == 0 { Side::First } else { Side::Second }
    }

    #[inline(always)]
    pub const fn piece(self) -> Piece {
        Piece { side: self.side(), kind: self.kind() }
    }

    #[inline(always)]
    pub const fn can_promote(self) -> bool {
        self.kind().0 < GOLD.0
    }

    #[inline(always)]
    pub const fn promoted_if(self, promotes: bool) -> Token {
        Token(self.0 | (promotes as u8 * PROMOTION))
    }

    /// The kind that it becomes in a hand. The king stays a king.
    #[inline(always)]
    pub const fn unpromoted(self) -> Kind {
        Kind(self.0 % PROMOTION)
    }

    /// The unpromoted kind whose moves it has: a gold for the small promoted pieces.
    #[inline(always)]
    pub const fn moves_as(self) -> Kind {
        if matches!(self.kind(), TOKIN | PROMOTED_LANCE | PROMOTED_KNIGHT | PROMOTED_SILVER) {
            GOLD
        } else {
            self.unpromoted()
        }
    }

    /// The cells from which it could move again.
    #[inline(always)]
    pub const fn living_room(self) -> Bitboard {
        LIVING_ROOM[self.index()]
    }
}

static LIVING_ROOM: [Bitboard; Token::COUNT] = table!(Bitboard::EMPTY; Token::COUNT; |index| {
    let token = Token::from_index(index);
    let dead_ranks = match token.kind() {
        PAWN | LANCE => 1,
        KNIGHT => 2,
        _ => 0,
    };
    Bitboard::new(!Bitboard::far_ranks(token.side(), dead_ranks).bits())
});
