//! Other mates along the book line: cooks and duals.

use gunbai_core::{Move, Position, Square};
use gunbai_games::AnyPosition;

use crate::line::{Line, Ply};
use crate::search::Search;
use crate::step::{Role, Step};
use crate::value::{Counting, Plies, Question};
use crate::watch::Halt;
use crate::{Alternative, Flaw};

/// The nodes that each attempt to shorten an alternative is given.
const EFFORT_FOR_LINES: u64 = 2000;

impl Search<'_> {
    /// Tries every other check of the attacker along `book`. Returns those that mate, and the place
    /// and move of those that the limits left undecided.
    pub fn alternatives(&mut self, book: &Line) -> (Vec<Alternative>, Vec<(usize, Move)>) {
        let mut open = Vec::new();
        for index in (0..book.moves.len()).step_by(2) {
            self.after(&book.moves[..index], Counting::Book, |search| {
                for step in search.list_steps(Counting::Plain) {
                    if step.role != Role::Refund && step.bits != book.moves[index].step.bits {
                        open.push((index, Ply { step, mv: search.board.unpack(&step), plies: 0 }));
                    }
                }
            });
        }
        // All take turns with growing effort, so that a hard one does not starve the others.
        let (mut found, mut effort, mut halted) = (Vec::new(), 1000u64, false);
        while !open.is_empty() && !halted {
            open.retain(|(index, check)| {
                let tried =
                    if halted { Err(Halt) } else { self.try_check(book, *index, check, effort, &mut found) };
                halted = tried.is_err();
                !tried.unwrap_or(false)
            });
            effort = effort.saturating_mul(3);
        }
        found.sort_by_key(|alternative| (alternative.ply, alternative.moves[0]));
        (found, open.iter().map(|(index, check)| (*index, check.mv)).collect())
    }

    /// Plays `check` in place of the book's move at `index`. Returns whether that was decided.
    fn try_check(
        &mut self,
        book: &Line,
        index: usize,
        check: &Ply,
        effort: u64,
        found: &mut Vec<Alternative>,
    ) -> Result<bool, Halt> {
        let head = [&book.moves[..index], &[*check]].concat();
        let tail = self.after(&head, Counting::Book, |search| {
            let Some(verdict) = search.ask(Question::ANY_MATE, effort)? else { return Ok(None) };
            verdict.mate.then(|| search.book_line_within(verdict.plies)).transpose().map(Some)
        })?;
        if let Some(Some(tail)) = &tail {
            let line = [vec![*check], tail.moves.clone()].concat();
            let position = self.after(&book.moves[..index], Counting::Book, |search| search.board.position());
            let flaw = classify(&position, &book.moves, index, &line);
            found.push(Alternative { ply: index, moves: line.iter().map(|ply| ply.mv).collect(), flaw });
        }
        Ok(tail.is_some())
    }

    fn book_line_within(&mut self, bound: Plies) -> Result<Line, Halt> {
        self.trace(Question { bound, counting: Counting::Book }, Some(EFFORT_FOR_LINES))
    }
}

/// What kind of flaw it is that `line` mates too from `position`, in which the book plays its move at `index`.
fn classify(position: &AnyPosition, book: &[Ply], index: usize, line: &[Ply]) -> Flaw {
    let (intended, other) = (book[index].mv, line[0].mv);
    if index + 1 == book.len() {
        Flaw::LastMove
    } else if intended.from().is_some() && (intended.from(), intended.to()) == (other.from(), other.to()) {
        Flaw::Promotion
    } else if differ_in_distance(position, intended, other) {
        Flaw::DropDistance
    } else if rejoins_late(book, index, line) {
        Flaw::Detour
    } else {
        Flaw::Cook
    }
}

/// Whether both moves drop the same kind on the same line from the king.
fn differ_in_distance(position: &AnyPosition, intended: Move, other: Move) -> bool {
    let (Move::Drop { kind, to }, Move::Drop { kind: other_kind, to: other_to }) = (intended, other) else {
        return false;
    };
    let spec = position.spec();
    let is_king = |square: &Square| {
        position
            .piece_at(*square)
            .is_some_and(|piece| piece.side != position.turn() && spec.piece(piece.kind).royal)
    };
    let offset = |king: Square, square: Square| {
        (
            i32::from(square.column()) - i32::from(king.column()),
            i32::from(square.row()) - i32::from(king.row()),
        )
    };
    kind == other_kind
        && spec.squares().filter(is_king).any(|king| {
            let ((x, y), (other_x, other_y)) = (offset(king, to), offset(king, other_to));
            x * other_y == y * other_x && x * other_x + y * other_y > 0
        })
}

/// Whether `line`, which leaves the book at `index`, comes to one of its boards later than the book does.
fn rejoins_late(book: &[Ply], index: usize, line: &[Ply]) -> bool {
    let same_board = |one: &Step, other: &Step| one.spot.key == other.spot.key;
    line.iter().enumerate().any(|(offset, ply)| {
        book.iter().take(index + offset).any(|earlier| same_board(&earlier.step, &ply.step))
    })
}

#[cfg(test)]
mod tests {
    use gunbai_games::Variant;

    use super::*;

    #[test]
    fn a_drop_differs_in_distance_only_on_the_same_side_of_the_king() {
        let position = Variant::SHOGI.parse_position("4k4/9/9/9/9/9/9/9/9 b RL 1").unwrap();
        let mv = |text| position.spec().parse_move(text).unwrap();
        let differ = |one, other| differ_in_distance(&position, mv(one), mv(other));
        assert!(differ("R*5c", "R*5i") && differ("R*3a", "R*1a"));
        assert!(!differ("R*3a", "R*7a") && !differ("R*5c", "R*3a") && !differ("R*5c", "L*5d"));
    }
}
