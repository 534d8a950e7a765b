//! Which rule refuses an illegal move.

use gunbai_core::{Kind, Move, Refusal, Rule, Square};

use crate::attacks::{between, on_open_board};
use crate::bitboard::{Bitboard, Cell};
use crate::generate::promotion_targets;
use crate::piece::{GOLD, KING, PAWN, Token};
use crate::{ShogiPosition, spec};

fn name(kind: Kind) -> &'static str {
    spec().pieces.get(kind.index()).map_or("such piece", |piece| &piece.name)
}

fn place(cell: Cell) -> String {
    spec().square_name(cell.square())
}

fn refuse(rule: Rule, message: String, marks: Bitboard) -> Result<(), Refusal> {
    Err(Refusal::new(rule, message).marking(marks.into_iter().map(Cell::square)))
}

fn on_board(square: Square) -> Result<Cell, Refusal> {
    Cell::of(square).ok_or_else(|| Refusal::new(Rule::OffBoard, "it names a square outside the board"))
}

impl ShogiPosition {
    /// The piece on `cell` in a sentence: `the rook on 2h`.
    pub(crate) fn describe(&self, cell: Cell) -> String {
        format!("the {} on {}", name(self.at(cell).kind()), place(cell))
    }

    /// Why `mv`, which is illegal, is so.
    #[cold]
    pub(crate) fn refusal(&self, mv: Move) -> Refusal {
        // The one rule that `check_rules` leaves out is the last that can apply.
        self.check_rules(mv).err().unwrap_or_else(|| {
            Refusal::new(Rule::PawnDropMate, "a dropped pawn may not give checkmate")
                .marking(self.king(!self.turn).map(Cell::square))
        })
    }

    fn check_rules(&self, mv: Move) -> Result<(), Refusal> {
        let to = on_board(mv.to())?;
        match mv {
            Move::Drop { kind, .. } => {
                self.check_drop(kind, to)?;
                self.check_king(None, to)
            }
            Move::Pass => Err(Refusal::of_pass()),
            Move::Board { via: Some(_), .. } => {
                Err(Refusal::new(Rule::Unreachable, "no shogi piece moves twice in a turn"))
            }
            Move::Board { victim: Some(_), .. } => {
                Err(Refusal::new(Rule::BadVictim, "a shogi piece captures only where it lands"))
            }
            Move::Board { from, promotes, .. } => {
                let from = on_board(from)?;
                self.check_path(from, to)?;
                self.check_promotion(from, to, promotes)?;
                self.check_king(Some(from), to)
            }
        }
    }

    fn check_drop(&self, kind: Kind, to: Cell) -> Result<(), Refusal> {
        let (us, piece) = (spec().side_name(self.turn), name(kind));
        if kind > GOLD || !self.hand(self.turn).has(kind) {
            return refuse(Rule::NotInHand, format!("{us} has no {piece} in hand"), Bitboard::EMPTY);
        }
        if self.occupied().has(to) {
            let message = format!("a drop needs an empty square, and {} is in the way", self.describe(to));
            return refuse(Rule::DropOccupied, message, to.bit());
        }
        if !Token::new(self.turn, kind).living_room().has(to) {
            return refuse(Rule::DeadDrop, format!("a {piece} on {} could never move", place(to)), to.bit());
        }
        let pawns = self.moving_as(PAWN) & self.side(self.turn) & to.bit().files();
        if kind == PAWN && !pawns.is_empty() {
            let file = spec().column_name(to.square().column());
            return refuse(Rule::DoubledPawn, format!("{us} already has a pawn on file {file}"), pawns);
        }
        Ok(())
    }

    fn check_path(&self, from: Cell, to: Cell) -> Result<(), Refusal> {
        let (token, us) = (self.at(from), spec().side_name(self.turn));
        if token == Token::NONE {
            return refuse(Rule::NoPiece, format!("there is no piece on {}", place(from)), from.bit());
        }
        if token.side() != self.turn {
            let owner = spec().side_name(token.side());
            let message = format!("{} is {owner}'s, and {us} is to move", self.describe(from));
            return refuse(Rule::WrongSide, message, from.bit());
        }
        if !on_open_board(token, from).has(to) {
            let message =
                format!("a {} cannot move from {} to {}", name(token.kind()), place(from), place(to));
            return refuse(Rule::Unreachable, message, Bitboard::EMPTY);
        }
        let blockers = (between(from, to) & self.occupied()).into_iter();
        if let Some(blocker) = blockers.min_by_key(|cell| cell.index().abs_diff(from.index())) {
            return refuse(Rule::Blocked, format!("{} is in the way", self.describe(blocker)), blocker.bit());
        }
        if self.side(self.turn).has(to) {
            return refuse(Rule::OwnPiece, format!("{} is {us}'s own", self.describe(to)), to.bit());
        }
        Ok(())
    }

    fn check_promotion(&self, from: Cell, to: Cell, promotes: bool) -> Result<(), Refusal> {
        let token = self.at(from);
        let piece = name(token.kind());
        let (rule, message) = if !promotes && !token.living_room().has(to) {
            (Rule::MustPromote, format!("a {piece} on {} could never move, so it must promote", place(to)))
        } else if !promotes || !promotion_targets(token, from, to.bit()).is_empty() {
            return Ok(());
        } else if token.can_promote() {
            (
                Rule::CannotPromote,
                "only a move into, out of or within the far three ranks may promote".to_owned(),
            )
        } else if token.kind() > KING {
            (Rule::CannotPromote, format!("{} has already promoted", self.describe(from)))
        } else {
            (Rule::CannotPromote, format!("a {piece} never promotes"))
        };
        refuse(rule, message, Bitboard::EMPTY)
    }

    fn check_king(&self, from: Option<Cell>, to: Cell) -> Result<(), Refusal> {
        let us = self.turn;
        let Some(king) = self.king(us) else { return Ok(()) };
        let king_moves = from == Some(king);
        let occupied = (self.occupied() - from.map_or(Bitboard::EMPTY, Cell::bit)) | to.bit();
        let checkers =
            self.attackers(if king_moves { to } else { king }, !us, self.side(!us) - to.bit(), occupied);
        let Some(checker) = checkers.first() else { return Ok(()) };
        let (side, attacker) = (spec().side_name(us), self.describe(checker));
        let message = if king_moves {
            format!("on {} {side}'s king would be in check from {attacker}", place(to))
        } else if self.checkers.has(checker) {
            format!("{side}'s king would still be in check from {attacker}")
        } else {
            format!("it would expose {side}'s king to {attacker}")
        };
        refuse(Rule::LeavesCheck, message, checkers)
    }
}
