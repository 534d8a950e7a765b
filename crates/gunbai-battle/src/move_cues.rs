//! Chess-Battle's [move cues](gunbai_core::MoveObserver): where a move leaves and lands, who bears on both cells, and
//! what the piece attacks and guards before and after. All is seen from the mover's seat.

use gunbai_core::{AttackMap, BATCH, MoveBatch, MoveObserver, RecentTargets, Side, number_cues};

use crate::attacks::{Armies, flights, sight};
use crate::board::{Cell, Cells, each, last_five_ranks};
use crate::unit::Unit;
use crate::{BattleMove, BattlePosition};

const UNITS: u16 = Unit::ALL.len() as u16;
const SQUARES: u16 = 128;
/// The sets of kinds, with a bit for each.
const SETS: u16 = 1 << UNITS;
/// An offset that is cut to five files and ranks each way.
const NEAR: u16 = 11 * 11;
const DUTIES: u16 = 3 * 4 * 3;
/// What a point shows: a kind of the mover's, nothing, a kind of the enemy's, or that it is off the board.
const TOKENS: u16 = 16;
const EMPTY: u8 = 7;
const ENEMY: u8 = 8;
const EDGE: u8 = 15;
/// A point is a cell of a board with a margin, whose ranks lie this far apart.
const PITCH: i8 = 16;
const AROUND: [i8; 8] = [-PITCH - 1, -PITCH, 1 - PITCH, -1, 1, PITCH - 1, PITCH, PITCH + 1];

number_cues! { 0;
    // The position, for each side in turn.
    HOME: 2 * SQUARES,
    SOLDIERS: 2 * 16,
    OFFICERS: 2 * 9,
    /// The rank of the foremost soldier.
    VANGUARD: 2 * 12,
    /// The highest kind that it attacks.
    BEST_PREY: 2 * (UNITS + 1),
    LAST_MOVER: TOKENS,

    // A target, and then an origin.
    NEIGHBOUR: 2 * AROUND.len() as u16 * TOKENS,
    /// The kinds of each side that bear on it.
    BORNE_ON: 2 * 2 * SETS,
    /// The offset from the enemy's headquarters, from the mover's, and from the two recent targets.
    OFFSET: 2 * 4 * (NEAR + 1),
    TARGET: SQUARES,
    VICTIM: TOKENS,

    // The piece at its origin, by kind.
    LEFT_SQUARE: UNITS * SQUARES,
    LEFT_DANGER: UNITS * SETS,
    LEFT_PREY: UNITS * SETS,
    LEFT_DUTY: UNITS * DUTIES,

    // The move, by kind.
    SQUARE: UNITS * SQUARES,
    STEP: UNITS * NEAR,
    APPROACH: UNITS * NEAR,
    DANGER: UNITS * SETS,
    SUPPORT: UNITS * SETS,
    ATTACKS: UNITS * SETS,
    GUARDS: UNITS * DUTIES,
}

/// The numbers of the groups. A target's is its cell, and origins are counted: no side has 128 pieces.
const FIRST_ORIGIN: u8 = 128;
const POSITION: u8 = u8::MAX;

const EMPTY_BOARD: [u8; 256] = {
    let (mut points, mut index) = ([EDGE; 256], 0);
    while index < 128 {
        points[point(Cell::new(index)) as usize] = EMPTY;
        index += 1;
    }
    points
};

#[inline(always)]
const fn point(cell: Cell) -> u8 {
    PITCH as u8 * (cell.rank() as u8 + 1) + cell.file() as u8 + 1
}

/// A position as its mover sees it.
struct Outlook<'a> {
    position: &'a BattlePosition,
    armies: Armies,
    points: [u8; 256],
    /// For the mover and for the enemy: the kinds that bear on each cell, and the pieces that it could take.
    bearers: [AttackMap; 2],
    prey: [Cells; 2],
    anchors: [Option<Cell>; 4],
    /// The cells beside and ahead of the enemy's advanced soldiers.
    gates: Cells,
}

impl BattlePosition {
    #[inline(always)]
    pub(crate) fn list_move_cues(
        &self,
        recent: RecentTargets,
        moves: &[BattleMove],
        observer: &mut impl MoveObserver,
    ) {
        let outlook = Outlook::new(self, recent);
        observer.group(POSITION, outlook.position_cues());
        let (mut targets, mut origins, mut numbers) = (0, 0, [0; 128]);
        for mv in moves {
            (targets, origins) = (targets | mv.to().bit(), origins | mv.from().bit());
        }
        for to in each(targets) {
            let own = [TARGET + outlook.square(to), VICTIM + outlook.token(to, 0)];
            observer.group(to.index() as u8, outlook.surroundings::<16>(to, false, &own));
        }
        for (number, from) in (FIRST_ORIGIN..POSITION).zip(each(origins)) {
            numbers[from.index()] = number;
            observer.group(number, outlook.origin_cues(from));
        }
        for moves in moves.chunks(BATCH) {
            let mut batch =
                MoveBatch { length: moves.len(), groups: [[POSITION; BATCH]; 3], cues: [[0; BATCH]; 7] };
            for (column, mv) in (0..BATCH).zip(moves) {
                (batch.groups[1][column], batch.groups[2][column]) =
                    (numbers[mv.from().index()], mv.to().index() as u8);
                for (row, cue) in batch.cues.iter_mut().zip(outlook.move_cues(mv.from(), mv.to())) {
                    row[column] = cue;
                }
            }
            observer.next_moves(&batch);
        }
    }

    /// What each kind of `armies.side` bears on. Guns fire over any number of friends in both readings here.
    #[inline(always)]
    fn reaches(&self, armies: Armies) -> [Cells; 7] {
        let mut reaches = [0; 7];
        for unit in Unit::ALL {
            for from in each(self.all(unit) & armies.own) {
                reaches[unit.index()] |= unit.field(armies.side, from)
                    & match unit {
                        Unit::Soldier | Unit::Headquarters => !0,
                        Unit::Cavalry => from.around().landings(from.open_routes(armies.enemy)),
                        Unit::Bomber => flights(from, armies),
                        Unit::Gun => sight(from, armies.enemy),
                        Unit::MachineGun | Unit::Tank => sight(from, armies.occupied()),
                    };
            }
        }
        reaches
    }
}

impl<'a> Outlook<'a> {
    #[inline(always)]
    fn new(position: &'a BattlePosition, recent: RecentTargets) -> Outlook<'a> {
        let (us, armies) = (position.turn, position.armies(position.turn));
        let [last, before] = recent.map(|cell| cell.map(|cell| Cell::new(cell.into())));
        let mut outlook = Outlook {
            position,
            armies,
            points: EMPTY_BOARD,
            bearers: Default::default(),
            prey: [0; 2],
            anchors: [Some(position.headquarters(!us)), Some(position.headquarters(us)), last, before],
            gates: 0,
        };
        for (seat, armies) in [(0, armies), (1, armies.swapped())] {
            for cell in each(armies.own) {
                outlook.points[usize::from(point(cell.seen_by(us)))] =
                    ENEMY * seat as u8 + position.unit_on(cell) as u8;
            }
            let (reaches, mut sets) = (position.reaches(armies), [(0, 0); 7]);
            for unit in Unit::ALL {
                sets[unit.index()] = (reaches[unit.index()], 1 << unit.index());
                outlook.prey[seat] |= reaches[unit.index()] & position.prey(unit, armies);
            }
            outlook.bearers[seat].add(128, sets);
        }
        for runner in each(position.all(Unit::Soldier) & armies.enemy & last_five_ranks(!us)) {
            outlook.gates |= Unit::Soldier.field(!us, runner);
        }
        outlook
    }

    #[inline(always)]
    fn square(&self, cell: Cell) -> u16 {
        cell.seen_by(self.armies.side).index() as u16
    }

    /// What stands `step` points from `cell`.
    #[inline(always)]
    fn token(&self, cell: Cell, step: i8) -> u16 {
        self.points[usize::from(point(cell.seen_by(self.armies.side)).wrapping_add_signed(step))].into()
    }

    #[inline(always)]
    fn bearers(&self, seat: usize, cell: Cell) -> u16 {
        self.bearers[seat].of(cell.index()) as u16
    }

    /// The number among [`NEAR`] of the offset of `cell` from `anchor`; [`NEAR`] itself if there is no anchor.
    #[inline(always)]
    fn near(&self, cell: Cell, anchor: Option<Cell>) -> u16 {
        let Some(anchor) = anchor else { return NEAR };
        let (files, ranks) = anchor.seen_by(self.armies.side).offset_to(cell.seen_by(self.armies.side));
        (NEAR as i8 / 2 + 11 * ranks.clamp(-5, 5) + files.clamp(-5, 5)) as u16
    }

    /// The kinds that the piece from `from` could take if it stood on `cell`.
    #[inline(always)]
    fn prey(&self, unit: Unit, from: Cell, cell: Cell) -> u16 {
        let (position, armies) = (self.position, self.armies.without(from.bit() | cell.bit()));
        let mut kinds = 0;
        for prey in each(position.bears_on(unit, cell, position.prey(unit, armies), armies)) {
            kinds |= 1 << position.unit_on(prey).index();
        }
        kinds
    }

    /// How much of its field there lies next to the enemy's headquarters, on the gates, and on friends under attack.
    #[inline(always)]
    fn duties(&self, unit: Unit, from: Cell, cell: Cell) -> u16 {
        let field = unit.field(self.armies.side, cell);
        let count = |cells: Cells, most: u32| (field & cells).count_ones().min(most) as u16;
        let ring = self.position.headquarters(!self.armies.side).around().steps;
        12 * count(ring, 2) + 3 * count(self.gates, 3) + count(self.prey[1] & !from.bit(), 2)
    }

    #[inline(always)]
    fn position_cues(&self) -> [u16; 11] {
        let position = self.position;
        let mut cues = [LAST_MOVER + self.anchors[2].map_or(EDGE.into(), |cell| self.token(cell, 0)); 11];
        for (seat, side) in [(0, self.armies.side), (1, !self.armies.side)] {
            let soldiers = position.all(Unit::Soldier) & position.army(side);
            let officers = (position.army(side) & !soldiers).count_ones().saturating_sub(1);
            let behind =
                if side == Side::First { soldiers.leading_zeros() } else { soldiers.trailing_zeros() };
            let prey =
                Unit::ALL.iter().rposition(|&unit| position.all(unit) & self.prey[usize::from(seat)] != 0);
            cues[5 * usize::from(seat)..][..5].copy_from_slice(&[
                HOME + SQUARES * seat + self.square(position.headquarters(side)),
                SOLDIERS + 16 * seat + soldiers.count_ones().min(15) as u16,
                OFFICERS + 9 * seat + officers.min(8) as u16,
                VANGUARD + 12 * seat + Cell::new(127_usize.saturating_sub(behind as usize)).rank() as u16,
                BEST_PREY + (UNITS + 1) * seat + prey.map_or(0, |unit| unit as u16 + 1),
            ]);
        }
        cues
    }

    /// What lies around `cell`, and then `others`.
    #[inline(always)]
    fn surroundings<const N: usize>(&self, cell: Cell, is_origin: bool, others: &[u16]) -> [u16; N] {
        let (mut cues, end) = ([0; N], u16::from(is_origin));
        for (index, step) in AROUND.into_iter().enumerate() {
            cues[index] =
                NEIGHBOUR + TOKENS * (AROUND.len() as u16 * end + index as u16) + self.token(cell, step);
        }
        for seat in 0..2 {
            cues[AROUND.len() + seat] = BORNE_ON + SETS * (2 * end + seat as u16) + self.bearers(seat, cell);
        }
        for (index, anchor) in self.anchors.into_iter().enumerate() {
            cues[AROUND.len() + 2 + index] =
                OFFSET + (NEAR + 1) * (4 * end + index as u16) + self.near(cell, anchor);
        }
        cues[N - others.len()..].copy_from_slice(others);
        cues
    }

    #[inline(always)]
    fn origin_cues(&self, from: Cell) -> [u16; 18] {
        let unit = self.position.unit_on(from);
        let kind = unit as u16;
        let own = [
            LEFT_SQUARE + SQUARES * kind + self.square(from),
            LEFT_DANGER + SETS * kind + self.bearers(1, from),
            LEFT_PREY + SETS * kind + self.prey(unit, from, from),
            LEFT_DUTY + DUTIES * kind + self.duties(unit, from, from),
        ];
        self.surroundings(from, true, &own)
    }

    #[inline(always)]
    fn move_cues(&self, from: Cell, to: Cell) -> [u16; 7] {
        let unit = self.position.unit_on(from);
        let kind = unit as u16;
        [
            SQUARE + SQUARES * kind + self.square(to),
            STEP + NEAR * kind + self.near(to, Some(from)),
            APPROACH + NEAR * kind + self.near(to, self.anchors[0]),
            DANGER + SETS * kind + self.bearers(1, to),
            SUPPORT + SETS * kind + self.bearers(0, to),
            ATTACKS + SETS * kind + self.prey(unit, from, to),
            GUARDS + DUTIES * kind + self.duties(unit, from, to),
        ]
    }
}
