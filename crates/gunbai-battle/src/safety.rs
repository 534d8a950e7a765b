//! What a move must do, or leave alone, to keep the mover out of check.
//!
//! A move changes the board in one of two ways. A piece that lands somewhere answers an attacker by
//! taking it or standing in its way. A shot or a breakthrough only removes an enemy, which answers
//! that enemy alone, and may clear the way for one behind it.

use crate::attacks::Armies;
use crate::board::{ALL, Cell, Cells, each, far_rank};
use crate::unit::Unit;
use crate::{BattlePosition, Reading};

/// The limits that the safety of its headquarters puts on the other pieces of one side.
#[derive(Clone, Copy)]
pub(crate) struct Safety {
    /// Where a piece that is not among `shields` may land.
    pub(crate) landings: Cells,
    /// The enemies that may be removed from afar.
    pub(crate) removals: Cells,
    /// The pieces whose leaving may open an attacker's way.
    pub(crate) shields: Cells,
}

impl Safety {
    pub(crate) const UNLIMITED: Safety = Safety { landings: ALL, removals: ALL, shields: 0 };

    #[inline(always)]
    pub(crate) fn is_unlimited(&self) -> bool {
        self.landings & self.removals & !self.shields == ALL
    }

    #[inline(always)]
    fn mind_line(&mut self, attacker: Cell, home: Cell, friends_passed: u32, armies: Armies) {
        let between = attacker.between(home);
        let (shields, screens) = (between & armies.own, between & armies.enemy);
        let screen_count = screens.count_ones();
        if screen_count > friends_passed {
            if shields == 0 && screen_count == friends_passed + 1 {
                self.removals &= !screens;
            }
        } else if shields == 0 {
            self.landings &= between | attacker.bit();
            self.removals &= attacker.bit();
        } else if shields & (shields - 1) == 0 {
            self.shields |= shields;
        }
    }

    #[inline(always)]
    fn mind_cavalry(&mut self, attacker: Cell, home: Cell, armies: Armies) {
        let passed = attacker.around().passed & home.around().passed;
        self.shields |= passed & armies.own;
        let open = attacker.open_routes(armies.own) & attacker.routes_to(home);
        if open != 0 {
            let on_every_route = each(passed).filter(|&cell| open & !attacker.routes_past(cell) == 0);
            self.landings &= on_every_route.fold(attacker.bit(), |cells, cell| cells | cell.bit());
            self.removals &= attacker.bit();
        }
    }
}

impl BattlePosition {
    /// The limits on the side whose view `armies` is.
    #[inline(always)]
    pub(crate) fn safety(&self, armies: Armies) -> Safety {
        let home = self.headquarters(armies.side);
        let mut safety = Safety::UNLIMITED;
        for attacker in each(self.aiming_at(home, Unit::Headquarters, armies.swapped())) {
            match self.unit_on(attacker) {
                Unit::Cavalry => safety.mind_cavalry(attacker, home, armies),
                unit => safety.mind_line(attacker, home, self.reading().friends_passed(unit), armies),
            }
        }
        safety
    }

    /// [`BattlePosition::safety`] once `cells` are cleared. Out of line, because few moves need it.
    #[inline(never)]
    fn safety_without(&self, cells: Cells) -> Safety {
        self.safety(self.armies(self.turn).without(cells))
    }

    /// The targets of `unit` on `from` that `safety` allows. Not for a headquarters or a breakthrough.
    #[inline(always)]
    pub(crate) fn allowed(&self, unit: Unit, from: Cell, safety: &Safety, armies: Armies) -> Cells {
        let landings = if from.is_in(safety.shields) {
            self.safety_without(from.bit()).landings
        } else {
            safety.landings
        };
        if unit.shoots() { landings & !armies.enemy | safety.removals & armies.enemy } else { landings }
    }

    /// Whether the headquarters of the side to move would be out of check on `to`.
    #[inline(always)]
    pub(crate) fn is_refuge(&self, to: Cell, armies: Armies) -> bool {
        let after = armies.without(self.headquarters(armies.side).bit() | to.bit());
        self.attackers(to, Unit::Headquarters, after.swapped()) == 0
    }

    /// The enemies that could take the soldier from `from` if it stood on `to`.
    pub(crate) fn guards(&self, from: Cell, to: Cell) -> Cells {
        self.attackers(to, Unit::Soldier, self.armies(!self.turn).without(from.bit() | to.bit()))
    }

    /// The enemies, but for the headquarters, that are left once a piece has gone to `to`.
    #[inline(always)]
    pub(crate) fn possible_victims(&self, to: Cell) -> Cells {
        self.army(!self.turn) & !self.all(Unit::Headquarters) & !to.bit()
    }

    /// The enemies that the soldier from `from` may take along from `to` on the far rank.
    pub(crate) fn victims(&self, from: Cell, to: Cell) -> Cells {
        if self.reading() == Reading::Shakhboi && self.guards(from, to) != 0 {
            return 0;
        }
        self.possible_victims(to) & self.safety_without(from.bit() | to.bit()).removals
    }

    /// Whether the soldier from `from` may go to `to` on the far rank without a victim.
    pub(crate) fn may_spare_all(&self, from: Cell, to: Cell) -> bool {
        match self.reading() {
            Reading::ChessBattle => self.possible_victims(to) == 0,
            Reading::Shakhboi => to.is_in(self.safety_without(from.bit()).landings),
        }
    }

    /// Whether `unit` of the side to move is a soldier that reaches its far rank on `to`.
    #[inline(always)]
    pub(crate) fn reaches_far_rank(&self, unit: Unit, to: Cell) -> bool {
        unit == Unit::Soldier && to.is_in(far_rank(self.turn))
    }
}
