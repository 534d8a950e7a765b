//! The position: its pieces, how one is set up, and how a move changes it.

use gunbai_core::{
    Move, Observer, Outcome, Piece, Position, PositionError, Reach, Reason, Refusal, Searchable, Setup, Side,
    Spec, Square, Stage, hash_key, isa::Portable,
};

use crate::attacks::Armies;
use crate::board::{Cell, Cells, squares};
use crate::evaluation::placement;
use crate::unit::Unit;
use crate::{BattleMove, Reading};

/// Keys are stored in game libraries: these numbers never change.
static PIECE_KEYS: [[[u64; 128]; 7]; 2] = {
    let mut keys = [[[0; 128]; 7]; 2];
    let mut index = 0;
    while index < 2 * 7 * 128 {
        keys[index / (7 * 128)][index / 128 % 7][index % 128] = hash_key(index as u64);
        index += 1;
    }
    keys
};
const WHITE_TO_MOVE_KEY: u64 = hash_key(2 * 7 * 128);
const SHAKHBOI_KEY: u64 = hash_key(2 * 7 * 128 + 1);

/// A position of Chess-Battle. Each side has one headquarters, and the side not to move is not in check.
#[derive(Clone, Debug)]
pub struct BattlePosition {
    by_unit: [Cells; 7],
    by_side: [Cells; 2],
    /// What stands on each occupied cell, in half a byte; an empty cell keeps a stale entry. Whole
    /// bytes would make the position too large to be copied inline.
    units: [u8; 64],
    key: u64,
    /// The sum of [`placement`] over Red's pieces, less that over White's.
    pub(crate) balance: i32,
    ply: u32,
    quiet_plies: u32,
    headquarters: [Cell; 2],
    pub(crate) turn: Side,
    reading: Reading,
}

/// What becomes of the piece that makes a move.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Fate {
    /// It ends on the target.
    Lands,
    /// It shoots.
    Stays,
    /// It breaks through.
    Leaves,
}

impl BattlePosition {
    /// The position that `setup` describes. Any number of pieces is fine, but each side needs one headquarters.
    ///
    /// # Errors
    /// Every fault that keeps play from going on.
    pub fn from_setup(reading: Reading, setup: &Setup) -> Result<BattlePosition, PositionError> {
        let spec = reading.spec();
        let mut position = BattlePosition::empty(reading, setup);
        let mut faults = Vec::new();
        for (square, piece) in setup.pieces() {
            let name = || spec.square_name(square);
            match (Unit::ALL.get(piece.kind.index()), Cell::of(square)) {
                (Some(&unit), Some(cell)) => position.put(piece.side, unit, cell, &mut ()),
                (Some(unit), None) => {
                    faults.push(format!("the {} on {} stands on a missing square", unit.name(), name()))
                }
                (None, _) => faults.push(format!("the piece on {} is not one of {}", name(), spec.title)),
            }
        }
        if setup.hands.iter().flatten().any(|&count| count > 0) {
            faults.push(format!("{} has no pieces in hand", spec.title));
        }
        if let Some(square) = setup.marked {
            faults.push(format!(
                "{} is marked, but {} marks no square",
                spec.square_name(square),
                spec.title
            ));
        }
        faults.extend(Side::BOTH.into_iter().filter_map(|side| position.headquarters_fault(side)));
        if faults.is_empty() { Ok(position) } else { Err(PositionError::Impossible(faults)) }
    }

    pub(crate) fn empty(reading: Reading, setup: &Setup) -> BattlePosition {
        let turn_key = if setup.turn == Side::Second { WHITE_TO_MOVE_KEY } else { 0 };
        BattlePosition {
            by_unit: [0; 7],
            by_side: [0; 2],
            units: [0; 64],
            key: turn_key ^ if reading == Reading::Shakhboi { SHAKHBOI_KEY } else { 0 },
            balance: 0,
            ply: setup.ply,
            quiet_plies: setup.quiet_plies,
            headquarters: [Cell::new(0); 2],
            turn: setup.turn,
            reading,
        }
    }

    fn headquarters_fault(&self, side: Side) -> Option<String> {
        let name = self.spec().side_name(side);
        match (self.all(Unit::Headquarters) & self.army(side)).count_ones() {
            0 => Some(format!("{name} has no headquarters")),
            1 if side != self.turn && self.checkers(side) != 0 => Some(format!(
                "{name} is in check from {}, but it is {}'s move",
                self.piece_name(Cell::first(self.checkers(side))),
                self.spec().side_name(self.turn)
            )),
            1 => None,
            count => Some(format!("{name} has {count} headquarters")),
        }
    }

    /// The reading of the rules that this position is played under.
    #[inline(always)]
    #[must_use]
    pub fn reading(&self) -> Reading {
        self.reading
    }

    /// Both sides' pieces of one kind.
    #[inline(always)]
    pub(crate) fn all(&self, unit: Unit) -> Cells {
        self.by_unit[unit.index()]
    }

    #[inline(always)]
    pub(crate) fn army(&self, side: Side) -> Cells {
        self.by_side[side.index()]
    }

    #[inline(always)]
    pub(crate) fn armies(&self, side: Side) -> Armies {
        Armies { side, own: self.army(side), enemy: self.army(!side) }
    }

    /// What stands on `cell`, which is occupied.
    #[inline(always)]
    pub(crate) fn unit_on(&self, cell: Cell) -> Unit {
        Unit::numbered(self.units[cell.index() / 2] >> (cell.index() % 2 * 4))
    }

    /// The enemy of the side to move on `cell`.
    #[inline(always)]
    pub(crate) fn enemy_on(&self, cell: Cell) -> Option<Unit> {
        cell.is_in(self.army(!self.turn)).then_some(self.unit_on(cell))
    }

    #[inline(always)]
    pub(crate) fn headquarters(&self, side: Side) -> Cell {
        self.headquarters[side.index()]
    }

    /// Whether the game has ended because a side has no soldiers.
    #[inline(always)]
    pub(crate) fn lacks_soldiers(&self) -> bool {
        let soldiers = self.all(Unit::Soldier);
        self.reading == Reading::Shakhboi
            && (soldiers & self.by_side[0] == 0 || soldiers & self.by_side[1] == 0)
    }

    #[inline(always)]
    pub(crate) fn fate(&self, mv: BattleMove) -> Fate {
        let unit = self.unit_on(mv.from());
        if self.reaches_far_rank(unit, mv.to())
            && (mv.victim().is_some() || self.reading == Reading::ChessBattle)
        {
            Fate::Leaves
        } else if unit.shoots() && self.enemy_on(mv.to()).is_some() {
            Fate::Stays
        } else {
            Fate::Lands
        }
    }

    /// Plays `mv` whether or not it leaves the mover in check.
    #[inline(always)]
    pub(crate) fn apply(&mut self, mv: BattleMove, observer: &mut impl Observer) {
        let (side, unit, fate) = (self.turn, self.unit_on(mv.from()), self.fate(mv));
        self.quiet_plies = self.quiet_plies.saturating_add(1);
        if let Some(prey) = self.enemy_on(mv.to()) {
            self.lift(!side, prey, mv.to(), observer);
            self.quiet_plies = 0;
        }
        if fate != Fate::Stays {
            self.lift(side, unit, mv.from(), observer);
        }
        if fate == Fate::Lands {
            self.put(side, unit, mv.to(), observer);
        } else {
            if let Some(victim) = mv.victim() {
                self.lift(!side, self.unit_on(victim), victim, observer);
            }
            self.quiet_plies = 0;
        }
        self.hand_over();
    }

    #[inline(always)]
    pub(crate) fn hand_over(&mut self) {
        self.turn = !self.turn;
        self.key ^= WHITE_TO_MOVE_KEY;
        self.ply = self.ply.saturating_add(1);
    }

    #[inline(always)]
    fn put(&mut self, side: Side, unit: Unit, cell: Cell, observer: &mut impl Observer) {
        self.toggle(side, unit, cell);
        self.balance += placement(side, unit, cell);
        let (pair, shift) = (&mut self.units[cell.index() / 2], cell.index() % 2 * 4);
        *pair = *pair & (0xF0 >> shift) | (unit as u8) << shift;
        if unit == Unit::Headquarters {
            self.headquarters[side.index()] = cell;
        }
        observer.board(Piece { side, kind: unit.kind() }, cell.index(), true);
    }

    #[inline(always)]
    fn lift(&mut self, side: Side, unit: Unit, cell: Cell, observer: &mut impl Observer) {
        self.toggle(side, unit, cell);
        self.balance -= placement(side, unit, cell);
        observer.board(Piece { side, kind: unit.kind() }, cell.index(), false);
    }

    #[inline(always)]
    fn toggle(&mut self, side: Side, unit: Unit, cell: Cell) {
        self.by_unit[unit.index()] ^= cell.bit();
        self.by_side[side.index()] ^= cell.bit();
        self.key ^= PIECE_KEYS[side.index()][unit.index()][cell.index()];
    }
}

impl Position for BattlePosition {
    #[inline]
    fn spec(&self) -> &'static Spec {
        self.reading.spec()
    }

    #[inline(always)]
    fn turn(&self) -> Side {
        self.turn
    }

    #[inline(always)]
    fn ply(&self) -> u32 {
        self.ply
    }

    #[inline(always)]
    fn quiet_plies(&self) -> u32 {
        self.quiet_plies
    }

    #[inline]
    fn piece_at(&self, square: Square) -> Option<Piece> {
        let cell = Cell::of(square)?;
        let side = Side::BOTH.into_iter().find(|&side| cell.is_in(self.army(side)))?;
        Some(Piece { side, kind: self.unit_on(cell).kind() })
    }

    #[inline(always)]
    fn key(&self) -> u64 {
        self.key
    }

    #[inline]
    fn in_check(&self) -> bool {
        self.checkers(self.turn) != 0
    }

    fn legal_moves(&self) -> Vec<Move> {
        let mut moves = Vec::with_capacity(128);
        self.generate(Portable, Stage::All, &mut moves);
        moves.into_iter().map(BattleMove::unpacked).collect()
    }

    fn has_moves(&self) -> bool {
        self.count_moves(Portable) != 0
    }

    fn play(&mut self, mv: Move) -> Result<(), Refusal> {
        if mv == Move::Pass {
            return self.check_pass().map(|()| self.hand_over());
        }
        let packed = self.pack(mv).ok_or_else(|| self.refusal(mv))?;
        self.apply(packed, &mut ());
        Ok(())
    }

    #[inline(always)]
    fn decided(&self) -> Option<Outcome> {
        if self.lacks_soldiers() {
            // If both sides have none, the side that has just moved loses.
            let last_mover_has_some = self.all(Unit::Soldier) & self.army(!self.turn) != 0;
            return Some(Outcome::win(
                if last_mover_has_some { !self.turn } else { self.turn },
                Reason::NoSoldiers,
            ));
        }
        (self.by_side[0] | self.by_side[1] == self.all(Unit::Headquarters))
            .then_some(Outcome::draw(Reason::BareKings))
    }

    fn reach(&self, square: Square) -> Reach {
        let (Some(from), Some(piece)) = (Cell::of(square), self.piece_at(square)) else {
            return Reach::default();
        };
        let (unit, armies) = (self.unit_on(from), self.armies(piece.side));
        let empty = !armies.occupied();
        let moves = squares(self.targets(unit, from, armies) & empty);
        let attacks = squares(self.bears_on(unit, from, empty | self.prey(unit, armies), armies));
        if unit.shoots() {
            Reach { moves, captures: Vec::new(), shots: attacks }
        } else {
            Reach { moves, captures: attacks, shots: Vec::new() }
        }
    }
}
