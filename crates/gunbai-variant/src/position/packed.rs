//! A move in 32 bits.

use std::num::NonZeroU32;

use gunbai_core::{Kind, Move, PackedMove};

use crate::rules::Grid;

/// What sort of move it is, which says what [`DefinedMove::extra`] holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Form {
    Plain = 1,
    /// The extra is the kind.
    Drop,
    /// The extra is the cell of the first step.
    Double,
    Shot,
    /// The extra is the victim's cell, or the target again if the piece leaves alone.
    Breakthrough,
}

/// A move of a defined game: from the lowest byte up, its target, origin, extra and form.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct DefinedMove(NonZeroU32);

const PROMOTES: u32 = 1 << 27;

impl DefinedMove {
    #[inline(always)]
    pub(crate) fn new(form: Form, from: u8, to: u8, extra: u8) -> DefinedMove {
        let bits = u32::from_le_bytes([to, from, extra, form as u8]);
        DefinedMove(NonZeroU32::new(bits).unwrap_or(NonZeroU32::MIN))
    }

    #[inline(always)]
    pub(crate) fn plain(from: u8, to: u8) -> DefinedMove {
        DefinedMove::new(Form::Plain, from, to, 0)
    }

    #[inline(always)]
    pub(crate) fn drop(kind: Kind, to: u8) -> DefinedMove {
        DefinedMove::new(Form::Drop, 0, to, kind.0)
    }

    #[inline(always)]
    pub(crate) fn promoting(self) -> DefinedMove {
        DefinedMove(self.0 | PROMOTES)
    }

    /// This move, whose target is still 0, with `to` as its target.
    #[inline(always)]
    pub(crate) fn aimed_at(self, to: u8) -> DefinedMove {
        DefinedMove(self.0 | u32::from(to))
    }

    #[inline(always)]
    pub(crate) fn form(self) -> Form {
        match self.0.get() >> 24 & 7 {
            2 => Form::Drop,
            3 => Form::Double,
            4 => Form::Shot,
            5 => Form::Breakthrough,
            _ => Form::Plain,
        }
    }

    #[inline(always)]
    pub(crate) fn to(self) -> u8 {
        self.0.get() as u8
    }

    #[inline(always)]
    pub(crate) fn from(self) -> u8 {
        (self.0.get() >> 8) as u8
    }

    #[inline(always)]
    pub(crate) fn extra(self) -> u8 {
        (self.0.get() >> 16) as u8
    }

    #[inline(always)]
    pub(crate) fn promotes(self) -> bool {
        self.0.get() & PROMOTES != 0
    }

    /// The cell besides the target from which the move takes whatever stands there.
    #[inline(always)]
    pub(crate) fn second_target(self) -> Option<u8> {
        (matches!(self.form(), Form::Double | Form::Breakthrough) && self.extra() != self.to())
            .then(|| self.extra())
    }

    pub(crate) fn unpack(self, grid: &Grid) -> Move {
        let (from, to) = (grid.square(self.from()), grid.square(self.to()));
        let second =
            |form| self.second_target().filter(|_| self.form() == form).map(|cell| grid.square(cell));
        if self.form() == Form::Drop {
            return Move::Drop { kind: Kind(self.extra()), to };
        }
        Move::Board {
            from,
            via: second(Form::Double),
            to,
            promotes: self.promotes(),
            victim: second(Form::Breakthrough),
        }
    }
}

impl PackedMove for DefinedMove {
    #[inline(always)]
    fn to_bits(self) -> u32 {
        self.0.get()
    }

    #[inline(always)]
    fn from_bits(bits: u32) -> Option<DefinedMove> {
        NonZeroU32::new(bits).map(DefinedMove)
    }

    #[inline(always)]
    fn origin(self) -> Option<usize> {
        (self.form() != Form::Drop).then(|| self.from().into())
    }

    #[inline(always)]
    fn target(self) -> usize {
        self.to().into()
    }
}
