//! A node's loop over its moves: which to skip, how deep to search the rest, and what to learn.

use gunbai_core::{Isa, PackedMove, Searchable};

use super::Worker;
use super::correction::Likeness;
use super::node::{Node, Task};
use super::picker::Picker;
use crate::table::{Bound, Entry};
use crate::value::{INFINITE, MAX_EVALUATION, is_decisive};

/// Reductions are counted in this many parts of a ply.
pub const PLY: i32 = 1024;
/// How many moves that failed to cut off are penalised.
const REMEMBERED_FAILURES: usize = 32;

/// A move about to be searched.
#[derive(Clone, Copy)]
struct Candidate<M> {
    mv: M,
    /// Its place among the node's moves, from 1.
    number: i32,
    noisy: bool,
    checks: bool,
    history: i32,
}

/// How late moves are reduced before anything else is known: by the product of two logarithms.
#[inline(always)]
pub fn base_reduction(depth: i32, number: i32) -> i32 {
    /// `16 * log2(x)`, straight between powers of two. Integers keep the search the same on every machine.
    #[inline(always)]
    fn log(x: i32) -> i32 {
        let whole = x.max(1).ilog2() as i32;
        16 * whole + ((x.max(1) << 4) >> whole) - 16
    }
    PLY * 3 / 4 + log(depth) * log(number) * 7 / 8
}

impl<P: Searchable, I: Isa> Worker<'_, P, I> {
    #[inline(always)]
    pub(super) fn search_moves(&mut self, position: &P, node: &Node<P::Packed>) -> i32 {
        let Task { mut alpha, beta, ply, excluded, .. } = node.task;
        let mut picker = Picker::new(&self.moves, node.table_move, self.frames[ply].killer, node.context);
        let (mut best_value, mut best_move) = (-INFINITE, None);
        let mut failures = [None; REMEMBERED_FAILURES];
        let (mut number, mut failure_count) = (0, 0);

        while let Some(mv) = picker.next(
            self.isa,
            position,
            &mut self.moves,
            self.histories,
            Some(&mut self.frames[ply].patterns),
        ) {
            if Some(mv) == excluded {
                continue;
            }
            number += 1;
            let candidate = self.candidate(position, node, mv, number);

            // Step 8a. Skip hopeless moves, once one move avoids being mated.
            if best_value >= -MAX_EVALUATION
                && self.is_hopeless(position, node, candidate, alpha, &mut picker)
            {
                continue;
            }

            // Step 8b. Extend a singular move, or stop because several moves fail high.
            let extension = match self.extension(position, node, candidate) {
                Ok(extension) => extension,
                Err(value) => return value,
            };

            // Step 8c. Search the move.
            let next = self.advance(position, mv, ply);
            let value = self.search_child(&next, node, candidate, alpha, node.task.depth - 1 + extension);
            self.retreat();
            if self.aborted {
                return 0;
            }

            best_value = best_value.max(value);
            if value > alpha {
                (alpha, best_move) = (value, Some(mv));
                if node.is_pv {
                    self.extend_line(ply, mv);
                }
                if value >= beta {
                    self.frames[ply].cutoffs += 1;
                    break;
                }
            } else if failure_count < REMEMBERED_FAILURES {
                failures[failure_count] = Some(mv);
                failure_count += 1;
            }
        }

        // Step 9. No move: mate or stalemate.
        if number == 0 {
            return if excluded.is_some() { alpha } else { self.value_without_moves(position, ply) };
        }

        // Step 10. Remember what was found.
        self.learn(position, node, best_move, &failures[..failure_count]);
        if excluded.is_none() {
            self.store(position, node, best_move, best_value);
            self.learn_correction(position, node, best_move, best_value);
        }
        best_value
    }

    #[inline(always)]
    fn candidate(
        &self,
        position: &P,
        node: &Node<P::Packed>,
        mv: P::Packed,
        number: i32,
    ) -> Candidate<P::Packed> {
        let noisy = position.is_noisy(mv);
        let history = if noisy {
            self.histories.noisy_score(position, mv)
        } else if Some(mv) == node.table_move {
            // It comes first, before the attacks are mapped, and is neither skipped nor reduced.
            0
        } else {
            let by_pattern =
                self.histories.patterns.score(position, &self.frames[node.task.ply].patterns, mv);
            self.histories.quiet_score(position, mv, node.context) + by_pattern / 2
        };
        Candidate { mv, number, noisy, checks: position.gives_check(self.isa, mv), history }
    }

    #[inline(always)]
    fn is_hopeless(
        &self,
        position: &P,
        node: &Node<P::Packed>,
        candidate: Candidate<P::Packed>,
        alpha: i32,
        picker: &mut Picker<P::Packed>,
    ) -> bool {
        let depth = node.task.depth;
        // Late move pruning: the remaining quiet moves are too far down the list.
        picker.skip_quiet |= candidate.number >= (8 + 3 * depth * depth) / (2 - i32::from(node.improving));
        if candidate.noisy || candidate.checks {
            return depth <= 8 && !position.exchange_at_least(self.isa, candidate.mv, -400 * depth);
        }
        let reduced_depth =
            (depth - base_reduction(depth, candidate.number) / PLY + candidate.history / 8192).max(0);
        // Futility: a quiet move will not make up the gap.
        if !node.in_check && reduced_depth <= 7 && node.evaluation + 130 + 120 * reduced_depth <= alpha {
            return true;
        }
        if depth <= 4 && candidate.history < -4000 * depth {
            return true;
        }
        !position.exchange_at_least(self.isa, candidate.mv, -35 * reduced_depth * reduced_depth)
    }

    /// The plies to add for `candidate`, or as an error the value with which the whole node fails high.
    #[inline(always)]
    fn extension(
        &mut self,
        position: &P,
        node: &Node<P::Packed>,
        candidate: Candidate<P::Packed>,
    ) -> Result<i32, i32> {
        let Task { beta, depth, ply, cut, .. } = node.task;
        let trusted = |entry: &Entry| {
            entry.bound.has(Bound::Lower) && entry.depth >= depth - 3 && !is_decisive(entry.value)
        };
        let eligible =
            Some(candidate.mv) == node.table_move && depth >= 6 && (ply as i32) < 2 * self.iteration;
        let Some(entry) = node.entry.filter(|entry| eligible && trusted(entry)) else {
            return Ok(0);
        };
        let threshold = entry.value - 2 * depth;
        let others =
            Task { excluded: Some(candidate.mv), ..Task::probe(threshold, (depth - 1) / 2, ply, cut) };
        let value = self.search(position, others);
        if value < threshold {
            Ok(1 + i32::from(!node.is_pv && value < threshold - 40))
        } else if value >= beta && !is_decisive(value) && !node.is_pv {
            Err(value)
        } else {
            Ok(-i32::from(entry.value >= beta || cut))
        }
    }

    /// Searches a late move shallowly with a null window first, and again for as long as it beats `alpha`.
    #[inline(always)]
    fn search_child(
        &mut self,
        next: &P,
        node: &Node<P::Packed>,
        candidate: Candidate<P::Packed>,
        alpha: i32,
        depth: i32,
    ) -> i32 {
        let Task { beta, ply, cut, .. } = node.task;
        if !node.is_pv || candidate.number > 1 {
            let mut value = INFINITE;
            let reduced = (depth - self.reduction(node, candidate) / PLY).max(1);
            if candidate.number > 1 && reduced < depth {
                value = -self.search(next, Task::probe(-alpha, reduced, ply + 1, true));
            }
            if value > alpha {
                value = -self.search(next, Task::probe(-alpha, depth, ply + 1, !cut));
            }
            if !node.is_pv || value <= alpha {
                return value;
            }
        }
        -self.search(next, Task::exact(-beta, -alpha, depth, ply + 1))
    }

    #[inline(always)]
    fn reduction(&self, node: &Node<P::Packed>, candidate: Candidate<P::Packed>) -> i32 {
        let when = |condition: bool, parts: i32| if condition { parts } else { 0 };
        base_reduction(node.task.depth, candidate.number) - candidate.history / 10
            + when(node.task.cut, PLY * 3 / 2)
            + when(!node.improving, PLY / 2)
            + when(self.frames[node.task.ply + 1].cutoffs > 2, PLY * 3 / 4)
            - when(node.was_pv, PLY)
            - when(candidate.noisy, PLY)
            - when(candidate.checks, PLY)
    }

    /// Rewards the best move and penalises those tried in vain; without one, rewards the opponent's last move.
    #[inline(always)]
    fn learn(
        &mut self,
        position: &P,
        node: &Node<P::Packed>,
        best: Option<P::Packed>,
        failures: &[Option<P::Packed>],
    ) {
        let Task { depth, ply, .. } = node.task;
        let bonus = (220 * depth - 80).min(2200);
        let Some(best) = best else {
            let parent = &self.frames[ply - 1];
            if let Some(slot) = parent.played.filter(|_| parent.played_quiet) {
                self.histories.reward_continuation(slot, self.context(ply - 1), bonus / 3);
            }
            return;
        };
        let best_is_quiet = !position.is_noisy(best);
        if best_is_quiet {
            self.frames[ply].killer = Some(best);
            self.histories.reward_quiet(position, best, node.context, bonus);
            self.histories.patterns.reward(
                position,
                self.frames[ply].patterns.of(self.isa, position),
                best,
                bonus,
            );
        } else {
            self.histories.reward_noisy(position, best, bonus);
        }
        for &mv in failures.iter().flatten() {
            if position.is_noisy(mv) {
                self.histories.reward_noisy(position, mv, -bonus);
            } else if best_is_quiet {
                self.histories.reward_quiet(position, mv, node.context, -bonus * 2 / 3);
                self.histories.patterns.reward(position, &self.frames[ply].patterns, mv, -bonus / 2);
            }
        }
    }

    #[inline(always)]
    fn learn_correction(
        &mut self,
        position: &P,
        node: &Node<P::Packed>,
        best: Option<P::Packed>,
        value: i32,
    ) {
        let error = value - node.evaluation;
        // A bound says something of the evaluation only if it lies beyond it, and a capture says nothing.
        let telling = if value >= node.task.beta { error > 0 } else { best.is_some() || error < 0 };
        if telling && !node.in_check && !best.is_some_and(|mv| position.is_noisy(mv)) {
            self.histories.corrections.learn(Likeness::of(position, node.context), error, node.task.depth);
        }
    }

    #[inline(always)]
    fn store(&self, position: &P, node: &Node<P::Packed>, best: Option<P::Packed>, value: i32) {
        let bound = match best {
            _ if value >= node.task.beta => Bound::Lower,
            Some(_) => Bound::Exact,
            None => Bound::Upper,
        };
        let move_bits = best.map_or(0, PackedMove::to_bits);
        let entry = Entry {
            move_bits,
            value,
            evaluation: node.raw_evaluation,
            depth: node.task.depth,
            bound,
            was_pv: node.was_pv,
        };
        self.table.store(position.key(), node.task.ply, entry);
    }
}
