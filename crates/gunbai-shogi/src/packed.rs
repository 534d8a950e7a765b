//! A move in two bytes, and the list that the generator writes.

use std::mem::MaybeUninit;
use std::num::NonZeroU16;

use gunbai_core::{Kind, Move, PackedMove};

use crate::bitboard::{Bitboard, CELLS, Cell};
use crate::piece::GOLD;

/// A shogi move: the target in the low seven bits, a flag for promotion, then the origin or, from 81
/// on, the kind dropped. The top bit is always set.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct ShogiMove(NonZeroU16);

const _: () = assert!(size_of::<Option<ShogiMove>>() == 2);

const PRESENT: NonZeroU16 = NonZeroU16::new(1 << 15).unwrap();
const PROMOTES: u16 = 1 << 7;

/// Where a move's piece comes from.
#[derive(Clone, Copy)]
pub enum Source {
    Board(Cell),
    Hand(Kind),
}

impl ShogiMove {
    #[inline(always)]
    pub(crate) fn board(from: Cell, to: Cell, promotes: bool) -> ShogiMove {
        ShogiMove(PRESENT | ((from.index() << 8 | to.index()) as u16 | (u16::from(promotes) * PROMOTES)))
    }

    #[inline(always)]
    pub(crate) fn drop(kind: Kind, to: Cell) -> ShogiMove {
        ShogiMove(PRESENT | ((CELLS + kind.index()) << 8 | to.index()) as u16)
    }

    #[inline(always)]
    pub(crate) fn source(self) -> Source {
        match usize::from(self.0.get() >> 8 & 127) {
            from @ ..CELLS => Source::Board(Cell::clamped(from)),
            beyond => Source::Hand(Kind((beyond - CELLS) as u8 % 8)),
        }
    }

    /// The cell that it leaves, if any, found without a branch.
    #[inline(always)]
    pub(crate) fn vacated(self) -> Bitboard {
        static CELL: [Bitboard; 128] = crate::table!(Bitboard::EMPTY; 128; |from| Bitboard::new(1 << from));
        CELL[usize::from(self.0.get() >> 8 & 127)]
    }

    #[inline(always)]
    pub(crate) fn to(self) -> Cell {
        Cell::clamped(usize::from(self.0.get() & 127))
    }

    #[inline(always)]
    pub(crate) fn promotes(self) -> bool {
        self.0.get() & PROMOTES != 0
    }

    /// `mv` in this form, if it has the shape of a shogi move.
    #[inline]
    pub(crate) fn of(mv: Move) -> Option<ShogiMove> {
        match mv {
            Move::Board { from, via: None, to, promotes, victim: None } => {
                Some(ShogiMove::board(Cell::of(from)?, Cell::of(to)?, promotes))
            }
            Move::Drop { kind, to } if kind <= GOLD => Some(ShogiMove::drop(kind, Cell::of(to)?)),
            _ => None,
        }
    }

    #[inline(always)]
    pub(crate) fn unpacked(self) -> Move {
        match self.source() {
            Source::Board(from) => Move::board(from.square(), self.to().square(), self.promotes()),
            Source::Hand(kind) => Move::Drop { kind, to: self.to().square() },
        }
    }
}

impl PackedMove for ShogiMove {
    #[inline(always)]
    fn to_bits(self) -> u32 {
        self.0.get().into()
    }

    #[inline(always)]
    fn from_bits(bits: u32) -> Option<ShogiMove> {
        let origins = if bits as u16 & PROMOTES == 0 { CELLS + GOLD.index() + 1 } else { CELLS };
        let origin = (bits ^ u32::from(PRESENT.get())) as usize >> 8;
        (origin < origins && (bits as usize & 127) < CELLS).then_some(ShogiMove(PRESENT | bits as u16))
    }

    #[inline(always)]
    fn origin(self) -> Option<usize> {
        match self.source() {
            Source::Board(from) => Some(from.index()),
            Source::Hand(_) => None,
        }
    }

    #[inline(always)]
    fn target(self) -> usize {
        self.to().index()
    }
}

/// More than any position has: at most 524 moves on the board with the pieces that a setup may hold, and
/// 7 drops on each of 81 cells.
const MOST_MOVES: usize = 1100;

/// The unused end of a vector of moves. Writing there keeps the length in a register.
pub struct MoveList<'a> {
    slots: &'a mut [MaybeUninit<ShogiMove>],
    /// The slots below this are written.
    len: usize,
}

impl MoveList<'_> {
    /// Appends to `moves` whatever `fill` lists.
    #[inline(always)]
    #[allow(unsafe_code)]
    pub fn append(moves: &mut Vec<ShogiMove>, fill: impl FnOnce(&mut MoveList<'_>)) {
        moves.reserve(MOST_MOVES);
        let mut list = MoveList { slots: &mut moves.spare_capacity_mut()[..MOST_MOVES], len: 0 };
        fill(&mut list);
        let added = list.len;
        // SAFETY: the methods below raise `len` only over slots of the spare capacity that they wrote.
        unsafe { moves.set_len(moves.len() + added) };
    }

    #[inline(always)]
    pub fn push(&mut self, mv: ShogiMove) {
        self.slots[self.len].write(mv);
        self.len += 1;
    }

    #[inline(always)]
    pub fn push_moves(&mut self, from: Cell, targets: Bitboard, promotes: bool) {
        for to in targets {
            self.push(ShogiMove::board(from, to, promotes));
        }
    }

    #[inline(always)]
    pub fn push_drops(&mut self, kind: Kind, targets: Bitboard) {
        for to in targets {
            self.push(ShogiMove::drop(kind, to));
        }
    }

    /// Lists a drop of each of the first `count` of `kinds` on each target, with one wide store a target.
    #[inline(always)]
    pub fn push_drops_of(&mut self, kinds: [Kind; 8], count: usize, targets: Bitboard) {
        let drops = kinds.map(|kind| ShogiMove::drop(kind, Cell::clamped(0)));
        for to in targets.when(count > 0) {
            for (slot, drop) in self.slots[self.len..self.len + 8].iter_mut().zip(drops) {
                slot.write(ShogiMove(drop.0 | to.index() as u16));
            }
            self.len += count.min(8);
        }
    }
}
