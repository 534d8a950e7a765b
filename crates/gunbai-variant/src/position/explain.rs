//! Why an illegal move is illegal, in the game's words.

use gunbai_core::{Kind, Move, Refusal, Rule, Square};

use super::State;
use super::packed::{DefinedMove, Form};
use super::view::{Armies, View};
use crate::definition::PromotesWhen;
use crate::rules::Code;
use crate::set::Set;

/// The checks go on while they pass, so the first rule that fails is the error.
type Check<T = ()> = Result<T, Refusal>;

impl<const W: usize> View<'_, W> {
    /// The rule that refuses `mv`, which is known to be illegal.
    pub fn explain(&self, mv: Move) -> Refusal {
        if let Some(outcome) = self.state.decided.filter(|_| self.state.is_won()) {
            return Refusal::new(
                Rule::GameOver,
                format!("the game is over: {}", outcome.describe(&self.rules.spec)),
            );
        }
        let checked = match mv {
            Move::Drop { kind, to } => self.check_drop(kind, to),
            Move::Pass => Err(Refusal::of_pass()),
            Move::Board { from, via, to, promotes, victim } => {
                self.check_board_move(from, via, to, promotes, victim)
            }
        };
        checked.map_or_else(|refusal| refusal, |mv| self.explain_by_check(mv))
    }

    fn cell_at(&self, square: Square) -> Check<u8> {
        self.rules
            .grid
            .cell(square)
            .ok_or_else(|| Refusal::new(Rule::OffBoard, "the board has no such square"))
    }

    fn name_of(&self, code: Code) -> &str {
        &self.rules.spec.piece(code.kind()).name
    }

    fn place(&self, cell: u8) -> String {
        self.rules.spec.square_name(self.rules.grid.square(cell))
    }

    /// Such as `the rook on 2h`.
    fn piece_on(&self, cell: u8) -> String {
        format!("the {} on {}", self.name_of(self.state.at(cell)), self.place(cell))
    }

    fn refuse<T>(&self, rule: Rule, message: String, marks: Set<W>) -> Check<T> {
        Err(Refusal::new(rule, message).marking(marks.into_iter().map(|cell| self.rules.grid.square(cell))))
    }

    fn check_drop(&self, kind: Kind, square: Square) -> Check<DefinedMove> {
        let View { rules, state, .. } = *self;
        let (to, us) = (self.cell_at(square)?, state.turn);
        let owner = rules.spec.side_name(us);
        let Some(name) = rules.spec.pieces.get(kind.index()).map(|piece| &piece.name) else {
            return self.refuse(Rule::NotInHand, "the game has no such piece".to_owned(), Set::EMPTY);
        };
        let face = rules.face(Code::new(us, kind));
        let mut slots = rules.slots.iter().zip(state.hands[us.index()]);
        if !slots.any(|(slot, count)| count > 0 && slot.faces[us.index()].contains(&face.code)) {
            return self.refuse(Rule::NotInHand, format!("{owner} has no {name} in hand"), Set::EMPTY);
        }
        if state.at(to) != Code::NONE {
            return self.refuse(Rule::DropOccupied, format!("{} is not empty", self.place(to)), Set::of(to));
        }
        if !face.drop_cells.has(to) {
            return self.refuse(
                Rule::DeadDrop,
                format!("the {name} could never move from {}", self.place(to)),
                Set::EMPTY,
            );
        }
        if rules.drops.one_per_file.has(kind) && self.files_of(face).has(to) {
            let file = rules.grid.files[usize::from(square.column())].narrow();
            let message =
                format!("{owner} already has a {name} on file {}", rules.spec.column_name(square.column()));
            return self.refuse(
                Rule::DoubledPawn,
                message,
                file.filtered(|cell| state.at(cell) == face.code),
            );
        }
        Ok(DefinedMove::drop(kind, to))
    }

    fn check_board_move(
        &self,
        from: Square,
        via: Option<Square>,
        to: Square,
        promotes: bool,
        victim: Option<Square>,
    ) -> Check<DefinedMove> {
        let optional = |square: Option<Square>| square.map(|square| self.cell_at(square)).transpose();
        let (from, via, to, victim) =
            (self.cell_at(from)?, optional(via)?, self.cell_at(to)?, optional(victim)?);
        let piece = self.state.at(from);
        if piece == Code::NONE {
            return self.refuse(
                Rule::NoPiece,
                format!("there is no piece on {}", self.place(from)),
                Set::EMPTY,
            );
        }
        if piece.side() != self.state.turn {
            let message = format!("{} is {}'s", self.piece_on(from), self.rules.spec.side_name(piece.side()));
            return self.refuse(Rule::WrongSide, message, Set::of(from));
        }
        let mv = match via {
            Some(via) => self.check_double(from, via, to)?,
            None => self.check_line(from, to)?,
        };
        let mv = self.check_breakthrough(mv, victim)?;
        self.check_promotion(mv, promotes)
    }

    fn check_line(&self, from: u8, to: u8) -> Check<DefinedMove> {
        let (face, armies) = (self.face_at(from), self.armies(self.state.turn));
        let free = self.bearing(face, from, Armies { own: Set::EMPTY, enemy: Set::EMPTY });
        if !(free.moves | free.captures | free.shots).has(to) {
            let message = format!("{} cannot reach {}", self.piece_on(from), self.place(to));
            return self.refuse(Rule::Unreachable, message, Set::EMPTY);
        }
        self.check_landing(from, None, to)?;
        let (actual, captures) = (self.bearing(face, from, armies), armies.enemy.has(to));
        let (possible, open) = match captures {
            true => (free.captures | free.shots, actual.captures | actual.shots),
            false => (free.moves, actual.moves),
        };
        let (mover, target) = (self.piece_on(from), self.place(to));
        if open.has(to) {
            let form = if captures && actual.shots.has(to) { Form::Shot } else { Form::Plain };
            Ok(DefinedMove::new(form, from, to, 0))
        } else if possible.has(to) {
            let stops = |cell| {
                let alone = Armies { own: Set::EMPTY, enemy: Set::of(cell) };
                let left = self.bearing(face, from, alone);
                !(if captures { left.captures | left.shots } else { left.moves }).has(to)
            };
            let message = format!("the way of {mover} to {target} is blocked");
            self.refuse(Rule::Blocked, message, (armies.all() - Set::of(from)).filtered(stops))
        } else if captures {
            self.refuse(
                Rule::CannotCapture,
                format!("{mover} moves to {target}, but does not capture there"),
                Set::EMPTY,
            )
        } else {
            self.refuse(Rule::Unreachable, format!("{mover} needs an enemy on {target}"), Set::EMPTY)
        }
    }

    fn check_double(&self, from: u8, via: u8, to: u8) -> Check<DefinedMove> {
        if !self.double_steps(from, Set::of(via)).any(|(_, second)| second == to) {
            let message = format!(
                "{} cannot step to {} and then to {}",
                self.piece_on(from),
                self.place(via),
                self.place(to)
            );
            return self.refuse(Rule::Unreachable, message, Set::EMPTY);
        }
        self.check_landing(from, None, via)?;
        if to != from {
            self.check_landing(from, Some(via), to)?;
        }
        Ok(DefinedMove::new(Form::Double, from, to, via))
    }

    /// Whether what stands on `to` lets the piece go there.
    fn check_landing(&self, from: u8, via: Option<u8>, to: u8) -> Check {
        let Some(occupant) = self.state.at(to).piece() else { return Ok(()) };
        let (taker, victim) = (self.name_of(self.state.at(from)), self.piece_on(to));
        if occupant.side == self.state.turn {
            let message = format!("{victim} is {}'s own", self.rules.spec.side_name(occupant.side));
            return self.refuse(Rule::OwnPiece, message, Set::of(to));
        }
        let Some(rule) = self.ban(from, via, to) else { return Ok(()) };
        let message = match rule {
            Rule::ProtectedLion => {
                format!("{victim} is protected, so the {taker} may not take it from a distance")
            }
            Rule::CounterStrike => format!("{victim} may not be taken straight after another was"),
            _ => format!("the {taker} cannot take {victim}"),
        };
        self.refuse(rule, message, Set::of(to))
    }

    fn check_breakthrough(&self, mv: DefinedMove, victim: Option<u8>) -> Check<DefinedMove> {
        let (rule, from, to) = (self.rules.breakthrough, mv.from(), mv.to());
        let (name, victims) = (self.name_of(self.state.at(from)), self.breakthrough_victims(to));
        let arrives = mv.form() == Form::Plain
            && rule.pieces.has(self.state.at(from).kind())
            && self.rules.last_rank[self.state.turn.index()].has(to);
        match victim {
            None if !arrives || rule.optional => Ok(mv),
            None if victims.any() => self.refuse(
                Rule::VictimNeeded,
                format!("the {name} breaks through, so name its victim after `:`"),
                victims,
            ),
            None => Ok(DefinedMove::new(Form::Breakthrough, from, to, to)),
            Some(_) if !arrives => {
                self.refuse(Rule::BadVictim, "this move is no breakthrough".to_owned(), Set::EMPTY)
            }
            Some(cell) if !victims.has(cell) => {
                let message = format!("{} holds nothing that the {name} could take along", self.place(cell));
                self.refuse(Rule::BadVictim, message, Set::of(cell))
            }
            Some(_) if rule.only_if_safe && self.would_be_attacked(from, to) => {
                let message = format!("the {name} would be attacked on {}", self.place(to));
                self.refuse(Rule::BreakthroughAttacked, message, Set::of(to))
            }
            Some(cell) => Ok(DefinedMove::new(Form::Breakthrough, from, to, cell)),
        }
    }

    fn check_promotion(&self, mv: DefinedMove, promotes: bool) -> Check<DefinedMove> {
        let face = self.face_at(mv.from());
        let (name, captures) = (self.name_of(face.code), self.state.victims(mv) != [Code::NONE; 2]);
        let may =
            matches!(mv.form(), Form::Plain | Form::Double) && face.may_promote(mv.from(), mv.to(), captures);
        let (rule, message) = match (promotes, may) {
            (true, true) => return Ok(mv.promoting()),
            (true, false) if face.promoted.is_none() => {
                (Rule::CannotPromote, format!("the {name} does not promote"))
            }
            (true, false) => (Rule::CannotPromote, format!("this move does not let the {name} promote")),
            (false, true) if face.promotes_when == PromotesWhen::EveryMove => (
                Rule::MustPromote,
                format!("the {name} turns over with every move, which is written with `+`"),
            ),
            (false, true) if face.must_promote.has(mv.to()) => {
                (Rule::MustPromote, format!("the {name} must promote on {}", self.place(mv.to())))
            }
            (false, _) => return Ok(mv),
        };
        self.refuse(rule, message, Set::EMPTY)
    }

    /// Why `mv`, which breaks no other rule, is illegal.
    fn explain_by_check(&self, mv: DefinedMove) -> Refusal {
        let (us, next): (_, State) = (self.state.turn, self.state.after(self.rules, mv));
        let view = View::<W>::new(self.rules, &next);
        let checkers = view.royals(us).into_iter().flat_map(|royal| view.attackers(royal));
        let marks: Vec<Square> = checkers.map(|cell| self.rules.grid.square(cell)).collect();
        if marks.is_empty() {
            let name = self.name_of(self.state.mover(mv));
            return Refusal::new(Rule::PawnDropMate, format!("a dropped {name} may not give checkmate"));
        }
        Refusal::new(Rule::LeavesCheck, format!("it leaves {} in check", self.rules.spec.side_name(us)))
            .marking(marks)
    }
}
