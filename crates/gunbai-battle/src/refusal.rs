//! Which rule refuses a move.

use gunbai_core::{Move, Position, Refusal, Rule, Square};

use crate::board::{Cell, Cells, LIGHT, each, squares};
use crate::geometry::{GUN_RANGE, MACHINE_GUN_RANGE};
use crate::unit::Unit;
use crate::{BattleMove, BattlePosition, Reading};

impl BattlePosition {
    /// Why `mv`, which is not legal, is not.
    pub(crate) fn refusal(&self, mv: Move) -> Refusal {
        match self.check_before_safety(mv) {
            Ok(packed) => self.exposure(packed),
            Err(refusal) => refusal,
        }
    }

    /// Such as `the gun on c4`.
    pub(crate) fn piece_name(&self, cell: Cell) -> String {
        format!("the {} on {}", self.unit_on(cell).name(), self.cell_name(cell))
    }

    fn piece_names(&self, cells: Cells) -> String {
        each(cells).map(|cell| self.piece_name(cell)).collect::<Vec<_>>().join(" and ")
    }

    fn cell_name(&self, cell: Cell) -> String {
        self.spec().square_name(cell.square())
    }

    fn existing(&self, square: Square) -> Result<Cell, Refusal> {
        let message = || format!("the board has no square {}", self.spec().square_name(square));
        Cell::of(square).ok_or_else(|| Refusal::new(Rule::OffBoard, message()))
    }

    /// Applies every rule but that of check.
    fn check_before_safety(&self, mv: Move) -> Result<BattleMove, Refusal> {
        let spec = self.spec();
        if let Some(outcome) = self.decided().filter(|_| self.lacks_soldiers()) {
            return Err(Refusal::new(
                Rule::GameOver,
                format!("the game is over: {}", outcome.describe(spec)),
            ));
        }
        let Move::Board { from, via, to, promotes, victim } = mv else {
            return Err(Refusal::new(Rule::NotInHand, format!("{} has no drops", spec.title)));
        };
        let (from, to) = (self.existing(from)?, self.existing(to)?);
        if !from.is_in(self.armies(self.turn).occupied()) {
            return Err(Refusal::new(
                Rule::NoPiece,
                format!("there is no piece on {}", self.cell_name(from)),
            ));
        }
        if self.enemy_on(from).is_some() {
            let (owner, mover) = (spec.side_name(!self.turn), spec.side_name(self.turn));
            let message = format!("{} is {owner}'s, and it is {mover}'s move", self.piece_name(from));
            return Err(Refusal::new(Rule::WrongSide, message).marking([from.square()]));
        }
        if via.is_some() {
            return Err(Refusal::new(Rule::Unreachable, format!("no piece of {} moves twice", spec.title)));
        }
        if !to.is_in(self.targets(self.unit_on(from), from, self.armies(self.turn))) {
            return Err(self.out_of_reach(from, to));
        }
        if promotes {
            return Err(Refusal::new(Rule::CannotPromote, format!("nothing promotes in {}", spec.title)));
        }
        let packed = BattleMove::new(from, to, victim.map(|square| self.existing(square)).transpose()?);
        self.victim_fault(packed).map_or(Ok(packed), Err)
    }

    /// Why `to` is not among the targets of the piece on `from`.
    fn out_of_reach(&self, from: Cell, to: Cell) -> Refusal {
        let (unit, armies) = (self.unit_on(from), self.armies(self.turn));
        if from == to {
            return Refusal::new(Rule::Unreachable, "a turn cannot be passed");
        }
        if to.is_in(armies.own) {
            let message = format!("{} is {}'s own", self.piece_name(to), self.spec().side_name(self.turn));
            return Refusal::new(Rule::OwnPiece, message).marking([to.square()]);
        }
        let around = from.around();
        let walks = match unit {
            Unit::Soldier if from.is_in(LIGHT) => around.steps | around.double_steps,
            Unit::Soldier | Unit::Gun | Unit::MachineGun => around.steps,
            _ => unit.field(self.turn, from),
        };
        match self.enemy_on(to) {
            None if to.is_in(walks) => self.obstacle(from, to),
            Some(prey) if to.is_in(unit.field(self.turn, from)) => {
                if unit.can_take(prey) {
                    return self.obstacle(from, to);
                }
                let message = format!("{} cannot take a {}", with_article(unit), prey.name());
                Refusal::new(Rule::Immune, message).marking([to.square()])
            }
            Some(_) if to.is_in(walks) => {
                Refusal::new(Rule::CannotCapture, how_it_takes(unit)).marking([to.square()])
            }
            _ if crosses_corner(unit, from, to) => Refusal::new(
                Rule::OffBoard,
                format!("the way to {} crosses a missing square", self.cell_name(to)),
            ),
            Some(_) if unit.shoots() || unit == Unit::Soldier => {
                Refusal::new(Rule::Unreachable, how_it_takes(unit))
            }
            _ => Refusal::new(Rule::Unreachable, how_it_moves(unit)),
        }
    }

    /// What stands in the way from `from` to `to`.
    fn obstacle(&self, from: Cell, to: Cell) -> Refusal {
        let (unit, armies) = (self.unit_on(from), self.armies(self.turn));
        let (blockers, message) = if unit == Unit::Cavalry {
            let routes = from.open_routes(0) & from.routes_to(to);
            let blockers = each(from.around().passed & armies.enemy)
                .filter(|&cell| from.routes_past(cell) & routes != 0)
                .fold(0, |cells, cell| cells | cell.bit());
            let names = self.piece_names(blockers);
            (blockers, format!("cavalry cannot pass over an enemy, and every route is barred by {names}"))
        } else {
            let between = from.between(to);
            if between & armies.enemy == 0 && self.reading().friends_passed(unit) > 0 {
                let verb = if unit.shoots() { "fires" } else { "flies" };
                (
                    between & armies.own,
                    format!("a {} {verb} over at most one piece of its own side", unit.name()),
                )
            } else {
                let passes_friends = self.reading().friends_passed(unit) > 0;
                let blockers = between & if passes_friends { armies.enemy } else { armies.occupied() };
                let nearest = each(blockers).min_by_key(|&cell| from.distance(cell)).unwrap_or(to);
                (nearest.bit(), format!("{} is in the way", self.piece_name(nearest)))
            }
        };
        Refusal::new(Rule::Blocked, message).marking(squares(blockers))
    }

    fn victim_fault(&self, mv: BattleMove) -> Option<Refusal> {
        let (from, to) = (mv.from(), mv.to());
        let arrives = self.reaches_far_rank(self.unit_on(from), to);
        let Some(victim) = mv.victim() else {
            let candidates = self.possible_victims(to);
            return (arrives && self.reading() == Reading::ChessBattle && candidates != 0).then(|| {
                let example = Cell::first(
                    Some(self.victims(from, to)).filter(|&legal| legal != 0).unwrap_or(candidates),
                );
                let example = self.spec().move_text(BattleMove::new(from, to, Some(example)).unpacked());
                let message =
                    format!("a soldier on the far rank must take an enemy piece along, as in {example}");
                Refusal::new(Rule::VictimNeeded, message)
            });
        };
        let cause = if !arrives {
            "only a soldier that reaches the far rank takes a piece along".to_owned()
        } else if victim == to || self.enemy_on(victim).is_none() {
            format!("there is no enemy piece on {} to take along", self.cell_name(victim))
        } else if self.unit_on(victim) == Unit::Headquarters {
            "a breakthrough cannot take the headquarters".to_owned()
        } else {
            let guards = self.guards(from, to);
            return (self.reading() == Reading::Shakhboi && guards != 0).then(|| {
                let (square, names) = (self.cell_name(to), self.piece_names(guards));
                let message =
                    format!("a breakthrough needs a safe square, and {square} is attacked by {names}");
                Refusal::new(Rule::BreakthroughAttacked, message).marking(squares(guards))
            });
        };
        Some(Refusal::new(Rule::BadVictim, cause).marking([victim.square()]))
    }

    fn exposure(&self, mv: BattleMove) -> Refusal {
        let mut after = self.clone();
        after.apply(mv, &mut ());
        let checkers = after.checkers(self.turn);
        let (side, names) = (self.spec().side_name(self.turn), after.piece_names(checkers));
        Refusal::new(Rule::LeavesCheck, format!("{side}'s headquarters would be in check from {names}"))
            .marking(squares(checkers))
    }
}

/// Whether only a missing square keeps `unit` from going from `from` to `to`.
fn crosses_corner(unit: Unit, from: Cell, to: Cell) -> bool {
    let (files, ranks) = from.offset_to(to);
    let range = match unit {
        Unit::Cavalry => return from.distance(to) <= 3 && from.routes_to(to) != 0,
        Unit::Bomber => 12,
        Unit::Gun => GUN_RANGE,
        Unit::MachineGun => MACHINE_GUN_RANGE,
        _ => 2,
    };
    files.abs() == ranks.abs() && files.unsigned_abs() <= range && !to.is_in(from.around().lines)
}

fn with_article(unit: Unit) -> String {
    format!("{}{}", if unit == Unit::Cavalry { "" } else { "a " }, unit.name())
}

fn how_it_moves(unit: Unit) -> &'static str {
    match unit {
        Unit::Soldier => "a soldier moves one square, or two in a straight line from a light square",
        Unit::MachineGun => "a machine-gun moves one square, and shoots only at an enemy",
        Unit::Cavalry => "cavalry leaps one square by two, one by three or two by three",
        Unit::Gun => "a gun moves one square, and shoots only at an enemy",
        Unit::Tank => "a tank moves one or two squares in a straight line",
        Unit::Bomber => "a bomber flies along a rank, a file or a diagonal",
        Unit::Headquarters => "the headquarters moves one square",
    }
}

fn how_it_takes(unit: Unit) -> &'static str {
    match unit {
        Unit::Soldier => "a soldier captures one square forward, diagonally forward or sideways",
        Unit::MachineGun => "a machine-gun shoots up to three squares in a straight line",
        Unit::Gun => "a gun shoots up to five squares forward, diagonally forward or sideways",
        _ => how_it_moves(unit),
    }
}
