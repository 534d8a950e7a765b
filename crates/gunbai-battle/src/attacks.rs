//! What the pieces bear on, given what stands in their way.

use gunbai_core::Side;

use crate::BattlePosition;
use crate::board::{Cell, Cells, LIGHT, each};
use crate::unit::Unit;

/// Where both armies stand, as one of them sees it. It may describe the board after a move that has
/// not been made, provided that each of `own` is still the piece that the position has there.
#[derive(Clone, Copy)]
pub(crate) struct Armies {
    pub(crate) side: Side,
    pub(crate) own: Cells,
    pub(crate) enemy: Cells,
}

impl Armies {
    /// The other side's view.
    #[inline(always)]
    pub(crate) fn swapped(self) -> Armies {
        Armies { side: !self.side, own: self.enemy, enemy: self.own }
    }

    /// The same armies with `cells` cleared.
    #[inline(always)]
    pub(crate) fn without(self, cells: Cells) -> Armies {
        Armies { own: self.own & !cells, enemy: self.enemy & !cells, ..self }
    }

    #[inline(always)]
    pub(crate) fn occupied(self) -> Cells {
        self.own | self.enemy
    }
}

/// The cells two steps from `from` in a straight line, with nothing on the first.
#[inline(always)]
pub(crate) fn double_steps(from: Cell, occupied: Cells) -> Cells {
    let around = from.around();
    let open = around.steps & !occupied;
    if open == 0 {
        return 0;
    }
    let mut open_rays = 0;
    for ray in around.rays {
        open_rays |= if ray & open == 0 { 0 } else { ray };
    }
    open_rays & around.double_steps
}

#[inline(always)]
fn highest(cells: Cells) -> Cells {
    Cell::new(127 - (cells | 1).leading_zeros() as usize).bit()
}

/// The cells along the lines of `from`, as far as the first of `stops` on each.
#[inline(always)]
pub(crate) fn sight(from: Cell, stops: Cells) -> Cells {
    let mut cells = 0;
    for (direction, &ray) in from.around().rays.iter().enumerate() {
        let stops = ray & stops;
        cells |=
            ray & if direction < 4 { stops ^ stops.wrapping_sub(1) } else { highest(stops).wrapping_neg() };
    }
    cells
}

/// Where a bomber can land: along its lines as far as the first enemy, and short of the second friend.
#[inline(always)]
pub(crate) fn flights(from: Cell, armies: Armies) -> Cells {
    let around = from.around();
    // Until the armies thin out, two friends in a row close most rays.
    let exits = (around.steps | around.double_steps) & !armies.own;
    let mut targets = 0;
    for (direction, &ray) in around.rays.iter().enumerate() {
        if ray & exits == 0 {
            continue;
        }
        let friends = ray & armies.own;
        targets |= ray
            & if direction < 4 {
                let stops = ray & armies.enemy | friends & friends.wrapping_sub(1);
                stops ^ stops.wrapping_sub(1)
            } else {
                highest(ray & armies.enemy | friends & !highest(friends)).wrapping_neg()
            };
    }
    targets & !armies.own
}

impl BattlePosition {
    /// Whether nothing stops `unit` on its way from `from` to `to`, which is in its [field](Unit::field).
    #[inline(always)]
    pub(crate) fn way_is_open(&self, unit: Unit, from: Cell, to: Cell, armies: Armies) -> bool {
        if unit == Unit::Cavalry {
            return from.open_routes(armies.enemy) & from.routes_to(to) != 0;
        }
        let between = from.between(to);
        between & armies.enemy == 0
            && (between & armies.own).count_ones() <= self.reading().friends_passed(unit)
    }

    /// Those of `cells` that `unit` bears on from `from`, whatever stands on them.
    #[inline(always)]
    pub(crate) fn bears_on(&self, unit: Unit, from: Cell, cells: Cells, armies: Armies) -> Cells {
        let mut targets = unit.field(armies.side, from) & cells;
        for to in each(targets) {
            if !self.way_is_open(unit, from, to, armies) {
                targets ^= to.bit();
            }
        }
        targets
    }

    /// The own pieces that have `target` in their field and may take `prey`, blocked or not.
    #[inline(always)]
    pub(crate) fn aiming_at(&self, target: Cell, prey: Unit, armies: Armies) -> Cells {
        let around = target.around();
        if armies.own & (around.near | around.lines & self.all(Unit::Bomber)) == 0 {
            return 0;
        }
        // A field seen backwards is the other side's field.
        let aiming = |unit: Unit| {
            if unit.can_take(prey) { unit.field(!armies.side, target) & self.all(unit) } else { 0 }
        };
        armies.own
            & (aiming(Unit::Soldier)
                | aiming(Unit::MachineGun)
                | aiming(Unit::Cavalry)
                | aiming(Unit::Gun)
                | aiming(Unit::Tank)
                | aiming(Unit::Bomber)
                | aiming(Unit::Headquarters))
    }

    /// The own pieces that could capture or shoot `prey` on `target`.
    #[inline(always)]
    pub(crate) fn attackers(&self, target: Cell, prey: Unit, armies: Armies) -> Cells {
        let mut attackers = self.aiming_at(target, prey, armies);
        for from in each(attackers) {
            if !self.way_is_open(self.unit_on(from), from, target, armies) {
                attackers ^= from.bit();
            }
        }
        attackers
    }

    /// The pieces that check the headquarters of `side`.
    #[inline(always)]
    pub(crate) fn checkers(&self, side: Side) -> Cells {
        self.attackers(self.headquarters(side), Unit::Headquarters, self.armies(!side))
    }

    /// The enemies that `unit` may take.
    #[inline(always)]
    pub(crate) fn prey(&self, unit: Unit, armies: Armies) -> Cells {
        let immune = |other| if unit.can_take(other) { 0 } else { self.all(other) };
        armies.enemy & !(immune(Unit::Tank) | immune(Unit::Bomber))
    }

    /// Where `unit` could move or shoot from `from` if check did not matter.
    #[inline(always)]
    pub(crate) fn targets(&self, unit: Unit, from: Cell, armies: Armies) -> Cells {
        let around = from.around();
        let (empty, prey) = (!armies.occupied(), self.prey(unit, armies));
        match unit {
            Unit::Soldier => {
                let twice = if from.is_in(LIGHT) { double_steps(from, !empty) } else { 0 };
                (around.steps | twice) & empty | unit.field(armies.side, from) & prey
            }
            Unit::MachineGun | Unit::Gun => around.steps & empty | self.bears_on(unit, from, prey, armies),
            Unit::Cavalry => around.landings(from.open_routes(armies.enemy)) & (empty | prey),
            Unit::Tank => (around.steps | double_steps(from, !empty)) & (empty | prey),
            Unit::Bomber => flights(from, armies),
            Unit::Headquarters => around.steps & !armies.own,
        }
    }
}
