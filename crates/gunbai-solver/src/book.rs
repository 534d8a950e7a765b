//! The answer that a problem book prints.

use gunbai_core::{Kind, Position};

use crate::edge::{Edge, Role};
use crate::line::{MateLine, Ply};
use crate::search::Search;
use crate::value::{Counting, Question};
use crate::watch::Halt;

/// How many other lines are tried for one that empties the attacker's hand.
const MOST_TRIES: usize = 400;

impl Search<'_> {
    /// Calls `work` with the board after `moves` of a book's line.
    pub fn after<R>(&mut self, moves: &[Ply], work: impl FnOnce(&mut Self) -> R) -> R {
        moves.iter().for_each(|ply| self.board.push(&ply.edge, Counting::Book));
        let result = work(self);
        moves.iter().for_each(|_| self.board.pop());
        result
    }

    /// What the attacker holds after `moves`, which end in mate.
    pub fn left_over(&mut self, moves: &[Ply]) -> Vec<(Kind, u8)> {
        let end = self.after(moves, |search| search.board.position());
        let held = end.spec().hand_order.iter().map(|&kind| (kind, end.in_hand(!end.turn(), kind)));
        held.filter(|&(_, count)| count > 0).collect()
    }

    fn count_left_over(&mut self, moves: &[Ply]) -> usize {
        self.left_over(moves).iter().map(|&(_, count)| usize::from(count)).sum()
    }

    /// Swaps parts of the book `line` for equally long ones that leave the attacker fewer pieces.
    pub fn spend_the_hand(&mut self, line: &mut MateLine) -> Result<(), Halt> {
        let mut left = self.count_left_over(&line.moves);
        let (mut index, mut tries) = (line.moves.len(), 0);
        while left > 0 && index > 0 && tries < MOST_TRIES {
            index -= 1;
            let head = line.moves[..index].to_vec();
            let (played, effort) = (line.moves[index], line.effort);
            let tails = self.after(&head, |search| search.equal_lines(&played, effort))?;
            tries += tails.len();
            for tail in tails {
                let moves = [head.clone(), tail].concat();
                let count = self.count_left_over(&moves);
                if moves.len() == line.moves.len() && count < left {
                    (left, index, line.moves) = (count, moves.len(), moves);
                }
            }
        }
        Ok(())
    }

    /// The lines from the present position that begin otherwise than with `played` and are as long.
    fn equal_lines(&mut self, played: &Ply, effort: u64) -> Result<Vec<Vec<Ply>>, Halt> {
        let question = Question { bound: played.plies, counting: Counting::Book };
        let rest = question.after(1);
        let mut lines = Vec::new();
        for edge in self.list_edges(Counting::Book) {
            if edge.bits == played.edge.bits || edge.role == Role::Refund {
                continue;
            }
            // The table does not list mating moves, but they cost one node to try.
            let proof = if played.plies == 1 { self.ask_after(&edge, question, 0)? } else { None };
            let known = proof.filter(|proof| proof.mate).map(|proof| proof.plies);
            if known.or_else(|| self.known_rest(&edge, question)) != Some(rest.bound) {
                continue;
            }
            let first = Ply { edge, mv: self.board.unpack(&edge), plies: played.plies };
            let tail = self.after(&[first], |search| {
                if search.is_futile(&edge, rest, effort)? == Some(true) {
                    Ok(None)
                } else {
                    search.trace(rest, Some(effort)).map(Some)
                }
            })?;
            lines.extend(tail.map(|tail| [vec![first], tail.moves].concat()));
        }
        Ok(lines)
    }

    /// Whether `edge`, which was just played, interposed a piece whose capture mates in time without it.
    pub fn is_futile(&mut self, edge: &Edge, question: Question, effort: u64) -> Result<Option<bool>, Halt> {
        let mut futile = Some(false);
        if edge.blocks() {
            for refund in self.list_edges(Counting::Book).iter().filter(|edge| edge.role == Role::Refund) {
                match self.ask_after(refund, question, effort)? {
                    Some(verdict) if verdict.mate => return Ok(Some(true)),
                    Some(_) => {}
                    None => futile = None,
                }
            }
        }
        Ok(futile)
    }
}
