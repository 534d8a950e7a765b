//! The seven kinds of piece.

use gunbai_core::{Kind, Side};

use crate::board::{Cell, Cells};

/// A kind of piece. Its number is its [`Kind`], on which position keys and networks depend.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Unit {
    Soldier,
    MachineGun,
    Cavalry,
    Gun,
    Tank,
    Bomber,
    Headquarters,
}

impl Unit {
    pub(crate) const ALL: [Unit; 7] = [
        Unit::Soldier,
        Unit::MachineGun,
        Unit::Cavalry,
        Unit::Gun,
        Unit::Tank,
        Unit::Bomber,
        Unit::Headquarters,
    ];

    /// The unit whose number is in the low three bits of `number`.
    #[inline(always)]
    pub(crate) const fn numbered(number: u8) -> Unit {
        match number & 7 {
            0 => Unit::Soldier,
            1 => Unit::MachineGun,
            2 => Unit::Cavalry,
            3 => Unit::Gun,
            4 => Unit::Tank,
            5 => Unit::Bomber,
            _ => Unit::Headquarters,
        }
    }

    #[inline(always)]
    pub(crate) const fn index(self) -> usize {
        self as usize
    }

    #[inline(always)]
    pub(crate) const fn kind(self) -> Kind {
        Kind(self as u8)
    }

    #[inline(always)]
    pub(crate) const fn value(self) -> i32 {
        [100, 380, 450, 500, 550, 1100, 0][self.index()]
    }

    pub(crate) const fn name(self) -> &'static str {
        ["soldier", "machine-gun", "cavalry", "gun", "tank", "bomber", "headquarters"][self.index()]
    }

    #[inline(always)]
    pub(crate) const fn shoots(self) -> bool {
        matches!(self, Unit::Gun | Unit::MachineGun)
    }

    /// Whether this piece may capture or shoot `prey`.
    #[inline(always)]
    pub(crate) const fn can_take(self, prey: Unit) -> bool {
        !matches!(
            (self, prey),
            (Unit::Tank | Unit::Cavalry, Unit::Bomber)
                | (Unit::Soldier | Unit::MachineGun | Unit::Cavalry, Unit::Tank)
        )
    }

    /// The cells that it would capture on or shoot at from `from`, with nothing in the way.
    #[inline(always)]
    pub(crate) fn field(self, side: Side, from: Cell) -> Cells {
        let around = from.around();
        match self {
            Unit::Soldier => around.soldier[side.index()],
            Unit::MachineGun => around.machine_gun,
            Unit::Cavalry => around.leaps,
            Unit::Gun => around.gun[side.index()],
            Unit::Tank => around.steps | around.double_steps,
            Unit::Bomber => around.lines,
            Unit::Headquarters => around.steps,
        }
    }
}
