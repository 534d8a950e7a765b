//! Chess-Battle's [cues](gunbai_core::Cues): threats to a side's pieces and headquarters, how its
//! soldiers stand for a breakthrough, and the room that its officers have.

use gunbai_core::{Cues, Side};

use crate::BattlePosition;
use crate::attacks::{Armies, double_steps, flights};
use crate::board::{Cells, LIGHT, each, far_rank, last_five_ranks};
use crate::unit::Unit;

// Each group's first number. The next group's says how many it has.
/// An attacked piece: its kind, the attacker's, and whether the attacker could be taken in return.
const THREAT: u32 = 0;
/// An enemy kind, and how many cells next to the headquarters it attacks.
const SIEGE: u32 = THREAT + 7 * 7 * 2;
/// The cells to which the headquarters can flee.
const FLIGHTS: u32 = SIEGE + 7 * 4;
/// A soldier in the last five ranks: its ranks to go, its square's colour, whether it is attacked, and its safe steps on.
const RUNNER: u32 = FLIGHTS + 9;
/// Such a soldier again: its ranks to go, and the enemies in front of it.
const BLOCKADE: u32 = RUNNER + 5 * 2 * 2 * 4;
/// How many soldiers can break through at once, and the best victim.
const BREAKTHROUGH: u32 = BLOCKADE + 5 * 6;
/// A cavalry, tank or bomber, and its moves in twos.
const MOBILITY: u32 = BREAKTHROUGH + 2 * 7;
/// The soldiers that another defends.
const CHAIN: u32 = MOBILITY + 3 * 16;
/// A kind, and how many of it are left.
const STRENGTH: u32 = CHAIN + 16;
/// How many cues there are.
pub(crate) const COUNT: u32 = STRENGTH + 6 * 16;

/// What each kind of one side attacks. For guns and machine-guns it holds only the cells that cues look at.
type Control = [Cells; 7];

impl BattlePosition {
    #[inline(always)]
    pub(crate) fn list_cues(&self, cues: &mut [Cues; 2]) {
        for us in Side::BOTH {
            let armies = self.armies(us);
            let runners = self.all(Unit::Soldier) & armies.own & last_five_ranks(us);
            let mut watched = armies.own | self.headquarters(us).around().steps;
            for runner in each(runners) {
                watched |= Unit::Soldier.field(us, runner);
            }
            let enemy = self.control(armies.swapped(), watched, &mut cues[(!us).index()]);
            let attacked = enemy.iter().fold(0, |all, cells| all | cells);
            self.threat_cues(armies, &enemy, attacked, &mut cues[us.index()]);
            self.runner_cues(armies, runners, attacked, &mut cues[us.index()]);
        }
    }

    /// What all of one side's `unit` would attack on an empty board.
    #[inline(always)]
    pub(crate) fn fields(&self, side: Side, unit: Unit) -> Cells {
        each(self.all(unit) & self.army(side)).fold(0, |cells, from| cells | unit.field(side, from))
    }

    /// What `armies.side` attacks. It adds that side's cues of mobility and strength on the way.
    #[inline(always)]
    fn control(&self, armies: Armies, watched: Cells, cues: &mut Cues) -> Control {
        let mut control = [0; 7];
        let own = |unit: Unit| self.all(unit) & armies.own;
        for unit in [Unit::Soldier, Unit::Headquarters] {
            control[unit.index()] = self.fields(armies.side, unit);
        }
        for unit in [Unit::MachineGun, Unit::Gun] {
            for from in each(own(unit)) {
                control[unit.index()] |= self.bears_on(unit, from, watched, armies);
            }
        }
        for (place, unit) in [(0, Unit::Cavalry), (1, Unit::Tank), (2, Unit::Bomber)] {
            for from in each(own(unit)) {
                let attacked = match unit {
                    Unit::Cavalry => from.around().landings(from.open_routes(armies.enemy)),
                    Unit::Tank => from.around().steps | double_steps(from, armies.occupied()),
                    _ => flights(from, armies),
                };
                control[unit.index()] |= attacked;
                cues.push(MOBILITY + 16 * place + ((attacked & !armies.own).count_ones() / 2).min(15));
            }
        }
        cues.push(CHAIN + (control[Unit::Soldier.index()] & own(Unit::Soldier)).count_ones().min(15));
        for &unit in &Unit::ALL[..6] {
            // Having all of a kind of officer is the rule, and needs no cue.
            let (left, full) = (own(unit).count_ones().min(15), [16, 2, 2, 2, 1, 1][unit.index()]);
            cues.push_if(left < full, STRENGTH + 16 * unit as u32 + left);
        }
        control
    }

    #[inline(always)]
    fn threat_cues(&self, armies: Armies, enemy: &Control, attacked: Cells, cues: &mut Cues) {
        let ring = self.headquarters(armies.side).around().steps;
        cues.push(FLIGHTS + (ring & !armies.own & !attacked).count_ones());
        if attacked & (ring | armies.own) == 0 {
            return;
        }
        for attacker in Unit::ALL {
            let cells = enemy[attacker.index()];
            cues.push_if(cells & ring != 0, SIEGE + 4 * attacker as u32 + (cells & ring).count_ones().min(3));
            for cell in each(cells & self.prey(attacker, armies.swapped())) {
                let avenged = !attacker.shoots() && self.attackers(cell, attacker, armies) != 0;
                cues.push(THREAT + 14 * self.unit_on(cell) as u32 + 2 * attacker as u32 + u32::from(avenged));
            }
        }
    }

    #[inline(always)]
    fn runner_cues(&self, armies: Armies, runners: Cells, attacked: Cells, cues: &mut Cues) {
        let us = armies.side;
        let mut arriving = 0;
        for from in each(runners) {
            let (around, to_go) = (from.around(), (11 - from.seen_by(us).rank()) as u32);
            // The sideways captures are the ones that both sides' soldiers have.
            let front = around.soldier[us.index()] & !around.soldier[(!us).index()];
            let safe_steps = (front & !armies.occupied() & !attacked).count_ones();
            let state = 4 * to_go + 2 * u32::from(from.is_in(LIGHT)) + u32::from(from.is_in(attacked));
            cues.push(RUNNER + 4 * state + safe_steps);
            let beyond = if us == Side::First { from.bit().wrapping_neg() } else { from.bit() - 1 };
            cues.push(BLOCKADE + 6 * to_go + (around.near & beyond & armies.enemy).count_ones().min(5));
            arriving +=
                u32::from(to_go <= 2 && self.targets(Unit::Soldier, from, armies) & far_rank(us) != 0);
        }
        if arriving > 0 {
            let best = Unit::ALL[..6].iter().rposition(|&unit| self.all(unit) & armies.enemy != 0);
            cues.push(BREAKTHROUGH + 7 * u32::from(arriving > 1) + best.unwrap_or(6) as u32);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Reading;

    fn of_red(text: &str) -> Vec<u32> {
        let setup = Reading::ChessBattle.spec().parse_setup(text).unwrap();
        let mut cues = <[Cues; 2]>::default();
        BattlePosition::from_setup(Reading::ChessBattle, &setup).unwrap().list_cues(&mut cues);
        cues[0].take().to_vec()
    }

    #[test]
    fn a_gun_threatens_a_tank_and_a_machine_gun_does_not() {
        let threats = |shooter: char| {
            let cues = of_red(&format!("**7h**/**8**/12/12/12/4{shooter}7/12/12/4T7/12/**8**/**H7** r"));
            cues.into_iter().filter(|&cue| cue < SIEGE).collect::<Vec<_>>()
        };
        assert_eq!(threats('g'), [THREAT + 14 * Unit::Tank as u32 + 2 * Unit::Gun as u32]);
        assert_eq!(threats('m'), []);
    }

    #[test]
    fn a_soldier_about_to_break_through_names_the_best_victim() {
        let cues = of_red("**7h**/**S7**/12/12/12/12/12/10cb/12/12/**8**/**H7** r");
        assert!(cues.contains(&(BREAKTHROUGH + Unit::Bomber as u32)), "{cues:?}");
    }
}
