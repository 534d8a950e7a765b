//! The result of an exchange on one square.

use gunbai_core::Searchable;

use crate::board::{Cell, Cells, far_rank};
use crate::position::Fate;
use crate::unit::Unit;
use crate::{BattleMove, BattlePosition, Reading};

impl BattlePosition {
    /// Whether `mv` wins at least `threshold` if both sides go on taking on its target while that pays.
    ///
    /// A shot or a breakthrough ends the exchange, since it leaves nothing there to take. Pins are ignored.
    #[inline(always)]
    pub(crate) fn exchange_reaches(&self, mv: BattleMove, threshold: i32) -> bool {
        let (to, mut standing) = (mv.to(), self.unit_on(mv.from()));
        let surplus = self.gain(mv).saturating_sub(threshold);
        if surplus < 0 || self.fate(mv) != Fate::Lands {
            return surplus >= 0;
        }
        // By how much the side to capture would turn the result its way, if nothing took back.
        let mut margin = standing.value() - surplus;
        if margin <= 0 {
            return true;
        }
        let mut armies = self.armies(self.turn).without(mv.from().bit() | to.bit());
        let mut reaches = true;
        loop {
            armies = armies.swapped();
            let attackers = self.attackers(to, standing, armies);
            if attackers == 0 {
                return reaches;
            }
            let breaks_through = self.reading() == Reading::ChessBattle && to.is_in(far_rank(armies.side));
            let soldiers = if breaks_through { self.all(Unit::Soldier) } else { 0 };
            if attackers & (self.all(Unit::Gun) | self.all(Unit::MachineGun) | soldiers) != 0 {
                return !reaches;
            }
            let from = self.cheapest(attackers);
            standing = self.unit_on(from);
            armies = armies.without(from.bit());
            if standing == Unit::Headquarters {
                return reaches ^ (self.attackers(to, standing, armies.swapped()) == 0);
            }
            reaches = !reaches;
            margin = standing.value() - margin;
            if margin < i32::from(reaches) {
                return reaches;
            }
        }
    }

    #[inline(always)]
    fn cheapest(&self, pieces: Cells) -> Cell {
        let mut by_rising_value = Unit::ALL.into_iter().map(|unit| pieces & self.all(unit));
        Cell::first(by_rising_value.find(|&cells| cells != 0).unwrap_or(pieces))
    }
}
