//! Legal moves, a piece at a time, as sets of targets.

use gunbai_core::{Isa, Side};

use crate::attacks::Armies;
use crate::board::{ALL, Cell, Cells, LIGHT, each, far_rank, last_three_ranks};
use crate::safety::Safety;
use crate::unit::Unit;
use crate::{BattleMove, BattlePosition, Reading};

/// What takes the moves: a list, or a count.
pub(crate) trait Sink {
    /// The piece on `from` may move to, or shoot at, each of `targets`.
    fn moves(&mut self, from: Cell, targets: Cells);

    /// The soldier on `from` may break through on `to` with each of `victims`.
    fn breakthroughs(&mut self, from: Cell, to: Cell, victims: Cells);

    /// Offers many moves at once. Returns whether they were taken; if not, they come a piece at a time.
    #[inline(always)]
    fn steps(&mut self, _steps: &Steps) -> bool {
        false
    }
}

/// The short moves of many pieces, all of them legal.
#[cfg_attr(not(target_arch = "x86_64"), allow(dead_code))]
pub(crate) struct Steps {
    /// These step to any empty neighbour.
    pub(crate) walkers: Cells,
    /// These take two such steps in a line.
    pub(crate) marchers: Cells,
    /// These capture `prey` as the soldiers of `side` do.
    pub(crate) soldiers: Cells,
    pub(crate) empty: Cells,
    pub(crate) prey: Cells,
    pub(crate) side: Side,
}

impl Sink for Vec<BattleMove> {
    #[inline(always)]
    fn moves(&mut self, from: Cell, targets: Cells) {
        for to in each(targets) {
            self.push(BattleMove::new(from, to, None));
        }
    }

    fn breakthroughs(&mut self, from: Cell, to: Cell, victims: Cells) {
        self.extend(each(victims).map(|victim| BattleMove::new(from, to, Some(victim))));
    }
}

/// A sink that only counts.
pub(crate) struct Counter<I> {
    #[cfg_attr(not(target_arch = "x86_64"), allow(dead_code))]
    pub(crate) isa: I,
    pub(crate) count: u64,
}

impl<I: Isa> Sink for Counter<I> {
    #[inline(always)]
    fn moves(&mut self, _: Cell, targets: Cells) {
        self.count += u64::from(targets.count_ones());
    }

    #[inline(always)]
    fn breakthroughs(&mut self, _: Cell, _: Cell, victims: Cells) {
        self.count += u64::from(victims.count_ones());
    }

    #[cfg(target_arch = "x86_64")]
    #[inline(always)]
    fn steps(&mut self, steps: &Steps) -> bool {
        let Some(avx2) = self.isa.avx2() else { return false };
        self.count += crate::steps::count(avx2, steps);
        true
    }
}

/// Hands the legal moves of one position to a [`Sink`]: those that remove a piece if `NOISY`, and
/// the others if `QUIET`.
pub(crate) struct Generator<'a, const NOISY: bool, const QUIET: bool> {
    position: &'a BattlePosition,
    armies: Armies,
    safety: Safety,
    wanted: Cells,
}

impl<'a, const NOISY: bool, const QUIET: bool> Generator<'a, NOISY, QUIET> {
    #[inline(always)]
    pub(crate) fn run(position: &'a BattlePosition, sink: &mut impl Sink) {
        if position.lacks_soldiers() {
            return;
        }
        let armies = position.armies(position.turn);
        let wanted = match (NOISY, QUIET) {
            (true, true) => ALL,
            (true, false) => armies.enemy,
            (false, _) => !armies.enemy,
        };
        let safety = position.safety(armies);
        let soldiers = position.all(Unit::Soldier) & armies.own;
        if NOISY && QUIET && safety.is_unlimited() && sink.steps(&position.steps(armies)) {
            // With the limits a constant, the compiler drops every test of them.
            let safety = Safety::UNLIMITED;
            let captures = Generator::<true, false> { position, armies, safety, wanted: armies.enemy };
            captures.stepping_officers(sink);
            let rest = Self { position, armies, safety, wanted };
            rest.soldiers(soldiers & last_three_ranks(armies.side), sink);
            rest.other_officers(sink);
        } else {
            let generator = Self { position, armies, safety, wanted };
            generator.soldiers(soldiers, sink);
            generator.stepping_officers(sink);
            generator.other_officers(sink);
        }
    }

    /// The officers whose quiet moves are [`Steps`].
    #[inline(always)]
    fn stepping_officers(&self, sink: &mut impl Sink) {
        self.units(Unit::MachineGun, sink);
        self.units(Unit::Gun, sink);
        self.units(Unit::Tank, sink);
    }

    #[inline(always)]
    fn other_officers(&self, sink: &mut impl Sink) {
        self.units(Unit::Cavalry, sink);
        self.units(Unit::Bomber, sink);
        self.headquarters(sink);
    }

    #[inline(always)]
    fn units(&self, unit: Unit, sink: &mut impl Sink) {
        let Self { position, armies, wanted, .. } = *self;
        for from in each(position.all(unit) & armies.own) {
            if QUIET || unit.field(armies.side, from) & wanted != 0 {
                let targets = position.targets(unit, from, armies) & wanted;
                sink.moves(from, targets & position.allowed(unit, from, &self.safety, armies));
            }
        }
    }

    #[inline(always)]
    fn soldiers(&self, soldiers: Cells, sink: &mut impl Sink) {
        let Self { position, armies, wanted, .. } = *self;
        let far_rank = far_rank(armies.side);
        for from in each(soldiers) {
            let around = from.around();
            let arrivals = (around.steps | around.double_steps) & far_rank;
            if !QUIET && arrivals | around.steps & wanted == 0 {
                continue;
            }
            let targets = position.targets(Unit::Soldier, from, armies);
            let allowed = position.allowed(Unit::Soldier, from, &self.safety, armies);
            sink.moves(from, targets & wanted & allowed & !far_rank);
            for to in each(targets & far_rank) {
                self.arrival(from, to, sink);
            }
        }
    }

    /// A soldier's moves to one square of the far rank.
    #[inline(always)]
    fn arrival(&self, from: Cell, to: Cell, sink: &mut impl Sink) {
        let position = self.position;
        if NOISY {
            sink.breakthroughs(from, to, position.victims(from, to));
        }
        let wanted = if position.reading() == Reading::ChessBattle { NOISY } else { to.is_in(self.wanted) };
        if wanted && position.may_spare_all(from, to) {
            sink.moves(from, to.bit());
        }
    }

    #[inline(always)]
    fn headquarters(&self, sink: &mut impl Sink) {
        let Self { position, armies, wanted, .. } = *self;
        let from = position.headquarters(armies.side);
        let mut targets = position.targets(Unit::Headquarters, from, armies) & wanted;
        for to in each(targets) {
            if !position.is_refuge(to, armies) {
                targets ^= to.bit();
            }
        }
        sink.moves(from, targets);
    }
}

impl BattlePosition {
    /// The quiet moves of guns, machine-guns and tanks, and all moves of the soldiers that cannot reach the
    /// far rank, if the headquarters' safety sets no limit.
    #[inline(always)]
    fn steps(&self, armies: Armies) -> Steps {
        let soldiers = self.all(Unit::Soldier) & armies.own & !last_three_ranks(armies.side);
        let tanks = self.all(Unit::Tank) & armies.own;
        Steps {
            walkers: soldiers | tanks | (self.all(Unit::Gun) | self.all(Unit::MachineGun)) & armies.own,
            marchers: soldiers & LIGHT | tanks,
            soldiers,
            empty: !armies.occupied(),
            prey: self.prey(Unit::Soldier, armies),
            side: armies.side,
        }
    }

    /// Whether the generator would list `mv`.
    #[inline(always)]
    pub(crate) fn allows(&self, mv: BattleMove) -> bool {
        let (from, to, armies) = (mv.from(), mv.to(), self.armies(self.turn));
        if !from.is_in(armies.own) || self.lacks_soldiers() {
            return false;
        }
        let unit = self.unit_on(from);
        if !to.is_in(self.targets(unit, from, armies)) {
            return false;
        }
        match (mv.victim(), self.reaches_far_rank(unit, to)) {
            (Some(victim), true) => victim.is_in(self.victims(from, to)),
            (None, true) => self.may_spare_all(from, to),
            (Some(_), false) => false,
            (None, false) if unit == Unit::Headquarters => self.is_refuge(to, armies),
            (None, false) => to.is_in(self.allowed(unit, from, &self.safety(armies), armies)),
        }
    }
}
