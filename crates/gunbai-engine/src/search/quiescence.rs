//! Past the horizon: only noisy moves and evasions, until the position is calm enough to evaluate.

use gunbai_core::{Isa, PackedMove, Searchable};

use super::Worker;
use super::picker::{Advice, Picker};
use crate::table::{Bound, Entry};
use crate::value::{INFINITE, MAX_EVALUATION, is_decisive, loss_in, win_in};

/// The nodes that one position on the horizon may take. Only a board crowded with strong pieces wants more, and without end.
pub const MOST_NODES: u64 = 500;

impl<P: Searchable, I: Isa> Worker<'_, P, I> {
    #[inline(never)]
    pub(super) fn quiesce(&mut self, position: &P, alpha: i32, beta: i32, ply: usize) -> i32 {
        self.isa.run(
            #[inline(always)]
            || self.quiesce_node(position, alpha, beta, ply),
        )
    }

    #[inline(always)]
    fn quiesce_node(&mut self, position: &P, alpha: i32, beta: i32, ply: usize) -> i32 {
        let is_pv = beta - alpha > 1;
        self.frames[ply].line.clear();

        // Step 1. Endings and the table.
        if let Some(value) = self.ending(position, ply) {
            return value;
        }
        let entry = self.table.probe(position.key(), ply);
        if let Some(entry) = entry.filter(|entry| !is_pv && entry.settles(beta)) {
            return entry.value;
        }
        let was_pv = entry.is_some_and(|entry| entry.was_pv);
        let mut result =
            Entry { move_bits: 0, value: -INFINITE, evaluation: 0, depth: 0, bound: Bound::None, was_pv };

        // Step 2. Stand pat, or mate at once.
        if !position.in_check() {
            result.evaluation = match entry {
                Some(entry) => entry.evaluation,
                None => self.evaluate(position),
            };
            let evaluation = self.corrected(position, result.evaluation, ply);
            result.value = entry
                .filter(|entry| !is_decisive(entry.value) && entry.settles(evaluation))
                .map_or(evaluation, |entry| entry.value);
            if result.value >= beta || !self.shared.weakness.sees_exchanges {
                if entry.is_none() {
                    self.table.store(position.key(), ply, result);
                }
                // How far an unsearched position is above `beta` deserves only half belief.
                let doubted =
                    result.value >= beta && !is_decisive(beta) && self.shared.weakness.sees_exchanges;
                return if doubted { (result.value + beta) / 2 } else { result.value };
            }
            if let Some(mate) = position.mate_in_one(self.isa) {
                self.frames[ply].line.push(mate);
                return win_in(ply + 1);
            }
        }

        // Step 3. The moves.
        let table_move = entry
            .and_then(|entry| P::Packed::from_bits(entry.move_bits))
            .filter(|&mv| position.is_legal(self.isa, mv) && (position.in_check() || position.is_noisy(mv)));
        self.quiesce_moves(position, table_move, &mut result, alpha, beta, ply);
        if self.aborted {
            return 0;
        }
        if result.value == -INFINITE {
            return loss_in(ply);
        }
        result.bound = if result.value >= beta { Bound::Lower } else { Bound::Upper };
        self.table.store(position.key(), ply, result);
        result.value
    }

    /// Raises `result` by each move that is worth trying.
    #[inline(always)]
    fn quiesce_moves(
        &mut self,
        position: &P,
        table_move: Option<P::Packed>,
        result: &mut Entry,
        mut alpha: i32,
        beta: i32,
        ply: usize,
    ) {
        let is_pv = beta - alpha > 1;
        let in_check = position.in_check();
        alpha = alpha.max(result.value);
        let mut picker = Picker::new(&self.moves, table_move, None, self.context(ply), &self.parameters);
        picker.skip_quiet = !in_check;
        let (standing, mut tried) = (result.value, 0);
        while let Some(mv) = picker.next(self.isa, position, &mut self.moves, self.histories, Advice::None) {
            if result.value >= -MAX_EVALUATION && (picker.in_bad_noisy() || self.nodes >= self.quiescence_end)
            {
                break;
            }
            self.prefetch_after(position, mv);
            if !in_check && !position.gives_check(self.isa, mv) {
                let hope = standing + self.parameters.quiescence_margin + position.gain(mv);
                if hope <= alpha {
                    result.value = result.value.max(hope);
                    continue;
                }
                if tried >= self.parameters.quiescence_moves {
                    continue;
                }
            }
            tried += 1;
            let next = self.advance(position, mv, ply);
            let value = -self.quiesce(&next, -beta, -alpha, ply + 1);
            self.retreat();
            result.value = result.value.max(value);
            if value > alpha {
                alpha = value;
                result.move_bits = mv.to_bits();
                if is_pv {
                    self.extend_line(ply, mv);
                }
            }
            if value >= beta || self.aborted {
                break;
            }
            // One evasion that escapes mate is enough; the other quiet ones are mostly futile drops.
            picker.skip_quiet |= result.value >= -MAX_EVALUATION;
        }
    }
}
