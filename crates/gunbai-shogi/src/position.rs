//! The position, and how a move changes it.

use std::fmt;

use gunbai_core::{Kind, Observer, Piece, Position, Side, hash_key};

use crate::bitboard::{Bitboard, CELLS, Cell};
use crate::evaluate::{hand_score, placement_score};
use crate::hand::Hand;
use crate::packed::{ShogiMove, Source};
use crate::piece::{HORSE, KING, Token};
use crate::{attacks, table};

/// A valid shogi position.
#[derive(Clone, PartialEq, Eq)]
pub struct ShogiPosition {
    pub(crate) sides: [Bitboard; 2],
    /// The pieces of both sides by how they move; see [`ShogiPosition::moving_as`].
    movers: [Bitboard; 8],
    /// The enemies that attack the king of the side to move.
    pub(crate) checkers: Bitboard,
    /// The pieces of the side to move that alone shield their king from a slider.
    pub(crate) pinned: Bitboard,
    pub(crate) hands: [Hand; 2],
    pub(crate) board_key: u64,
    pub(crate) hand_key: u64,
    /// Material and placement, for the first player.
    pub(crate) score: i32,
    pub(crate) ply: u32,
    pub(crate) kings: [Option<Cell>; 2],
    pub(crate) turn: Side,
    board: [Token; CELLS],
}

const _: () = assert!(size_of::<ShogiPosition>() <= 320);

// The game library stores keys, so the numbers given to `hash_key` here never change.
const TURN_KEY: u64 = hash_key(0);
static HAND_KEYS: [u64; Token::COUNT] = table!(0; Token::COUNT; |token| hash_key(1 + token as u64));

/// All that changes when a token arrives on a cell or leaves it, in one look-up.
#[derive(Clone, Copy)]
struct Placement {
    key: u64,
    score: i32,
    moves_as: Kind,
}

impl Placement {
    const fn new(token: Token, cell: usize) -> Placement {
        Placement {
            key: hash_key((64 + token.index() * CELLS + cell) as u64),
            score: placement_score(token, Cell::clamped(cell)),
            moves_as: token.moves_as(),
        }
    }

    #[inline(always)]
    fn of(token: Token, cell: Cell) -> &'static Placement {
        const FILLER: Placement = Placement::new(Token::NONE, 0);
        static ALL: [[Placement; CELLS]; Token::COUNT] = table!([FILLER; CELLS]; Token::COUNT; |token| {
            table!(FILLER; CELLS; |cell| Placement::new(Token::from_index(token), cell))
        });
        &ALL[token.index()][cell.index()]
    }
}

impl ShogiPosition {
    /// A board without pieces. Once they are added, [`ShogiPosition::find_checks`] must follow.
    pub(crate) fn empty(turn: Side, ply: u32) -> ShogiPosition {
        ShogiPosition {
            sides: [Bitboard::EMPTY; 2],
            movers: [Bitboard::EMPTY; 8],
            checkers: Bitboard::EMPTY,
            pinned: Bitboard::EMPTY,
            hands: [Hand::default(); 2],
            board_key: if turn == Side::First { 0 } else { TURN_KEY },
            hand_key: 0,
            score: 0,
            ply,
            kings: [None; 2],
            turn,
            board: [Token::NONE; CELLS],
        }
    }

    #[inline(always)]
    pub(crate) fn at(&self, cell: Cell) -> Token {
        self.board[cell.index()]
    }

    #[inline(always)]
    pub(crate) fn side(&self, side: Side) -> Bitboard {
        self.sides[side.index()]
    }

    #[inline(always)]
    pub(crate) fn occupied(&self) -> Bitboard {
        self.sides[0] | self.sides[1]
    }

    /// The pieces of both sides that have all the moves of the unpromoted `kind`. So the golds include
    /// the small promoted pieces, and horses and dragons count as kings as well as bishops and rooks.
    #[inline(always)]
    pub(crate) fn moving_as(&self, kind: Kind) -> Bitboard {
        self.movers[kind.index()]
    }

    #[inline(always)]
    pub(crate) fn king(&self, side: Side) -> Option<Cell> {
        self.kings[side.index()]
    }

    #[inline(always)]
    pub(crate) fn hand(&self, side: Side) -> Hand {
        self.hands[side.index()]
    }

    /// Adds `token` to the sets and the key, or takes it out of them.
    #[inline(always)]
    fn toggle(&mut self, side: Side, token: Token, cell: Cell) {
        let (bit, placement) = (cell.bit(), Placement::of(token, cell));
        self.sides[side.index()] ^= bit;
        self.movers[placement.moves_as.index() % 8] ^= bit;
        if token.kind() >= HORSE {
            self.movers[KING.index()] ^= bit;
        }
        self.board_key ^= placement.key;
    }

    #[inline(always)]
    pub(crate) fn put(&mut self, side: Side, token: Token, cell: Cell, observer: &mut impl Observer) {
        self.toggle(side, token, cell);
        self.board[cell.index()] = token;
        self.score += Placement::of(token, cell).score;
        if token.kind() == KING {
            self.kings[side.index()] = Some(cell);
        }
        observer.board(token.piece(), cell.index(), true);
    }

    #[inline(always)]
    fn lift(&mut self, side: Side, token: Token, cell: Cell, observer: &mut impl Observer) {
        self.toggle(side, token, cell);
        self.board[cell.index()] = Token::NONE;
        self.score -= Placement::of(token, cell).score;
        observer.board(token.piece(), cell.index(), false);
    }

    #[inline(always)]
    pub(crate) fn add_to_hand(&mut self, side: Side, kind: Kind, observer: &mut impl Observer) {
        let (token, nth) = (Token::new(side, kind), self.hand(side).count(kind));
        self.hands[side.index()].add(kind);
        self.hand_key = self.hand_key.wrapping_add(HAND_KEYS[token.index()]);
        self.score += hand_score(token, nth);
        observer.hand(Piece { side, kind }, nth, true);
    }

    #[inline(always)]
    fn take_from_hand(&mut self, side: Side, kind: Kind, observer: &mut impl Observer) {
        self.hands[side.index()].remove(kind);
        let (token, nth) = (Token::new(side, kind), self.hand(side).count(kind));
        self.hand_key = self.hand_key.wrapping_sub(HAND_KEYS[token.index()]);
        self.score -= hand_score(token, nth);
        observer.hand(Piece { side, kind }, nth, false);
    }

    /// Plays the legal move `mv`.
    #[inline(always)]
    pub(crate) fn apply(&mut self, mv: ShogiMove, observer: &mut impl Observer) {
        let (us, to) = (self.turn, mv.to());
        let arriving = match mv.source() {
            Source::Hand(kind) => {
                self.take_from_hand(us, kind, observer);
                Token::new(us, kind)
            }
            Source::Board(from) => {
                let (mover, captured) = (self.at(from), self.at(to));
                self.lift(us, mover, from, observer);
                if captured != Token::NONE {
                    self.lift(!us, captured, to, observer);
                    self.add_to_hand(us, captured.unpromoted(), observer);
                }
                mover.promoted_if(mv.promotes())
            }
        };
        self.put(us, arriving, to, observer);
        self.hand_over();
        if let Some(king) = self.king(!us) {
            self.checkers |= to.bit().when(attacks::steps(arriving, to).has(king));
        }
    }

    /// The key of the board after the legal move `mv`.
    #[inline(always)]
    pub(crate) fn next_board_key(&self, mv: ShogiMove) -> u64 {
        let key_of = |token: Token, cell: Cell| Placement::of(token, cell).key;
        let (mover, to) = (self.moved(mv), mv.to());
        let mut key = self.board_key ^ TURN_KEY ^ key_of(mover.promoted_if(mv.promotes()), to);
        if let Source::Board(from) = mv.source() {
            let captured = self.at(to);
            key ^= key_of(mover, from) ^ if captured == Token::NONE { 0 } else { key_of(captured, to) };
        }
        key
    }

    /// Gives the turn away, and finds the pins and the checks by sliders.
    #[inline(always)]
    pub(crate) fn hand_over(&mut self) {
        self.turn = !self.turn;
        self.board_key ^= TURN_KEY;
        self.ply = self.ply.wrapping_add(1);
        let (checkers, shields) = self.sliders_on_king(self.turn);
        self.checkers = checkers;
        self.pinned = shields & self.side(self.turn);
    }

    /// Finds the checks and pins afresh.
    pub(crate) fn find_checks(&mut self) {
        self.checkers = self.checkers_of(self.turn);
        self.pinned = self.sliders_on_king(self.turn).1 & self.side(self.turn);
    }

    /// The piece that `mv` moves or drops, before any promotion.
    #[inline(always)]
    pub(crate) fn moved(&self, mv: ShogiMove) -> Token {
        match mv.source() {
            Source::Board(from) => self.at(from),
            Source::Hand(kind) => Token::new(self.turn, kind),
        }
    }
}

impl fmt::Debug for ShogiPosition {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_tuple("ShogiPosition").field(&self.text()).finish()
    }
}
