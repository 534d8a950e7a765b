//! The face that the position shows to perft, the search and the solver.

use gunbai_core::{
    AttackMap, Cues, Isa, Kind, Move, MoveObserver, Observer, Piece, RecentTargets, Searchable, Side, Square,
    Stage, fold_key,
};

use crate::attacks::Armies;
use crate::board::{Cell, each};
use crate::generate::{Counter, Generator};
use crate::position::Fate;
use crate::unit::Unit;
use crate::{BattleMove, BattlePosition};

impl BattlePosition {
    #[inline(always)]
    fn checks(&self, mv: BattleMove) -> bool {
        let (from, to, fate) = (mv.from(), mv.to(), self.fate(mv));
        let target = self.headquarters(!self.turn);
        let vacated = if fate == Fate::Stays { 0 } else { from.bit() };
        let others = self.armies(self.turn).without(vacated | to.bit() | mv.victim().map_or(0, Cell::bit));
        let after = Armies { own: others.own | if fate == Fate::Lands { to.bit() } else { 0 }, ..others };
        let unit = self.unit_on(from);
        if fate == Fate::Lands && self.bears_on(unit, to, target.bit(), after) != 0 {
            return true;
        }
        each(self.aiming_at(target, Unit::Headquarters, others))
            .any(|cell| self.way_is_open(self.unit_on(cell), cell, target, after))
    }

    fn generate_checks<I: Isa>(&self, isa: I, moves: &mut Vec<BattleMove>) {
        let first = moves.len();
        self.generate(isa, Stage::All, moves);
        let mut kept = first;
        for index in first..moves.len() {
            moves[kept] = moves[index];
            kept += usize::from(self.gives_check(isa, moves[index]));
        }
        moves.truncate(kept);
    }
}

impl Searchable for BattlePosition {
    type Packed = BattleMove;

    const CELLS: usize = 128;
    const MOVE_CUES: usize = crate::move_cues::COUNT;

    #[inline]
    fn cell(&self, square: Square) -> usize {
        Cell::of(square).map_or(0, Cell::index)
    }

    #[inline]
    fn unpack(&self, mv: BattleMove) -> Move {
        mv.unpacked()
    }

    fn pack(&self, mv: Move) -> Option<BattleMove> {
        BattleMove::of(mv).filter(|&packed| self.allows(packed))
    }

    #[inline]
    fn generate<I: Isa>(&self, isa: I, stage: Stage, moves: &mut Vec<BattleMove>) {
        match stage {
            Stage::All => isa.run(
                #[inline(always)]
                || Generator::<true, true>::run(self, moves),
            ),
            Stage::Noisy => isa.run(
                #[inline(always)]
                || Generator::<true, false>::run(self, moves),
            ),
            Stage::Quiet => isa.run(
                #[inline(always)]
                || Generator::<false, true>::run(self, moves),
            ),
            Stage::Checks => self.generate_checks(isa, moves),
        }
    }

    #[inline(always)]
    fn count_moves<I: Isa>(&self, isa: I) -> u64 {
        isa.run(
            #[inline(always)]
            || {
                let mut counter = Counter { isa, count: 0 };
                Generator::<true, true>::run(self, &mut counter);
                counter.count
            },
        )
    }

    #[inline]
    fn is_legal<I: Isa>(&self, isa: I, mv: BattleMove) -> bool {
        isa.run(
            #[inline(always)]
            || self.allows(mv),
        )
    }

    #[inline(always)]
    fn make<I: Isa>(&mut self, _: I, mv: BattleMove, observer: &mut impl Observer) {
        self.apply(mv, observer);
    }

    #[inline(always)]
    fn describe(&self, observer: &mut impl Observer) {
        for side in Side::BOTH {
            for cell in each(self.army(side)) {
                observer.board(Piece { side, kind: self.unit_on(cell).kind() }, cell.index(), true);
            }
        }
    }

    #[inline(always)]
    fn pass<I: Isa>(&mut self, _: I) {
        self.hand_over();
    }

    #[inline]
    fn gives_check<I: Isa>(&self, isa: I, mv: BattleMove) -> bool {
        isa.run(
            #[inline(always)]
            || self.checks(mv),
        )
    }

    #[inline(always)]
    fn is_noisy(&self, mv: BattleMove) -> bool {
        self.enemy_on(mv.to()).is_some() || self.fate(mv) == Fate::Leaves
    }

    #[inline(always)]
    fn mover(&self, mv: BattleMove) -> Kind {
        self.unit_on(mv.from()).kind()
    }

    #[inline(always)]
    fn captured(&self, mv: BattleMove) -> Option<Kind> {
        // Kinds are numbered by rising value, and a headquarters is never taken.
        self.enemy_on(mv.to()).map(Unit::kind).max(mv.victim().map(|victim| self.unit_on(victim).kind()))
    }

    #[inline(always)]
    fn gain(&self, mv: BattleMove) -> i32 {
        let victim = mv.victim().map_or(0, |victim| self.unit_on(victim).value());
        let spent = if self.fate(mv) == Fate::Leaves { Unit::Soldier.value() } else { 0 };
        self.enemy_on(mv.to()).map_or(0, Unit::value) + victim - spent
    }

    #[inline]
    fn exchange_at_least<I: Isa>(&self, isa: I, mv: BattleMove, threshold: i32) -> bool {
        isa.run(
            #[inline(always)]
            || self.exchange_reaches(mv, threshold),
        )
    }

    #[inline]
    fn evaluate<I: Isa>(&self, isa: I) -> i32 {
        isa.run(
            #[inline(always)]
            || self.evaluation(),
        )
    }

    #[inline]
    fn cues<I: Isa>(&self, isa: I, cues: &mut [Cues; 2]) {
        isa.run(
            #[inline(always)]
            || self.list_cues(cues),
        );
    }

    #[inline(always)]
    fn move_cues(&self, recent: RecentTargets, moves: &[BattleMove], observer: &mut impl MoveObserver) {
        self.list_move_cues(recent, moves, observer);
    }

    /// The cells that the enemy's pieces but the bomber would attack on an empty board, and those that its
    /// soldiers and its shooters do; the cells that the mover's soldiers defend.
    #[inline(always)]
    fn map_attacks<I: Isa>(&self, _: I, map: &mut AttackMap) {
        let enemy = |unit| self.fields(!self.turn, unit);
        let (by_soldier, by_shot) = (enemy(Unit::Soldier), enemy(Unit::Gun) | enemy(Unit::MachineGun));
        let any = by_soldier | by_shot | enemy(Unit::Cavalry) | enemy(Unit::Tank);
        map.fill(Self::CELLS, [any, by_soldier, by_shot, self.fields(self.turn, Unit::Soldier)]);
    }

    /// Any piece but a soldier, whatever is in the way.
    #[inline(always)]
    fn threatens(&self, mv: BattleMove) -> bool {
        self.unit_on(mv.from()).field(self.turn, mv.to()) & self.army(!self.turn) & !self.all(Unit::Soldier)
            != 0
    }

    /// The soldiers, and each side's officers.
    #[inline(always)]
    fn structures(&self) -> [u64; 3] {
        let soldiers = self.all(Unit::Soldier);
        [soldiers, self.army(Side::First) & !soldiers, self.army(Side::Second) & !soldiers].map(fold_key)
    }

    #[inline(always)]
    fn has_bare_king(&self) -> bool {
        self.army(self.turn).is_power_of_two()
    }

    #[inline(always)]
    fn king_cell(&self, side: Side) -> Option<usize> {
        Some(self.headquarters(side).index())
    }
}
