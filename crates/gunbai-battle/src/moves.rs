//! The packed move.

use std::num::NonZeroU32;

use gunbai_core::{Move, PackedMove};

use crate::board::Cell;

/// A move, shot or breakthrough: seven bits each for the origin, the target and the victim.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct BattleMove(NonZeroU32);

const HAS_VICTIM: u32 = 1 << 21;
const ALWAYS_SET: NonZeroU32 = NonZeroU32::new(1 << 22).unwrap();

impl BattleMove {
    #[inline(always)]
    pub(crate) fn new(from: Cell, to: Cell, victim: Option<Cell>) -> BattleMove {
        let victim = victim.map_or(0, |victim| HAS_VICTIM | (victim.index() as u32) << 14);
        BattleMove(ALWAYS_SET | (from.index() as u32 | (to.index() as u32) << 7 | victim))
    }

    /// The packed form of `mv`, if it has the shape of a move of this game.
    pub(crate) fn of(mv: Move) -> Option<BattleMove> {
        let Move::Board { from, via: None, to, promotes: false, victim } = mv else { return None };
        let victim = match victim {
            Some(square) => Some(Cell::of(square)?),
            None => None,
        };
        Some(BattleMove::new(Cell::of(from)?, Cell::of(to)?, victim))
    }

    pub(crate) fn unpacked(self) -> Move {
        let victim = self.victim().map(Cell::square);
        Move::Board { from: self.from().square(), via: None, to: self.to().square(), promotes: false, victim }
    }

    #[inline(always)]
    pub(crate) fn from(self) -> Cell {
        Cell::new(self.0.get() as usize)
    }

    #[inline(always)]
    pub(crate) fn to(self) -> Cell {
        Cell::new(self.0.get() as usize >> 7)
    }

    #[inline(always)]
    pub(crate) fn victim(self) -> Option<Cell> {
        (self.0.get() & HAS_VICTIM != 0).then_some(Cell::new(self.0.get() as usize >> 14))
    }
}

impl PackedMove for BattleMove {
    #[inline(always)]
    fn to_bits(self) -> u32 {
        self.0.get()
    }

    #[inline(always)]
    fn from_bits(bits: u32) -> Option<BattleMove> {
        let mv = BattleMove(NonZeroU32::new(bits)?);
        (mv == BattleMove::new(mv.from(), mv.to(), mv.victim())).then_some(mv)
    }

    #[inline(always)]
    fn origin(self) -> Option<usize> {
        Some(self.from().index())
    }

    #[inline(always)]
    fn target(self) -> usize {
        self.to().index()
    }
}
