//! A node's loop over its moves: which to skip, how deep to search the rest, and what to learn.

use gunbai_core::{Isa, PackedMove, Searchable};

use super::node::{Node, Task};
use super::picker::{Advice, Guidance, Picker};
use super::reduction::{Candidate, PLY};
use super::shortlist::Question;
use super::{Worker, weighed};
use crate::table::{Bound, Entry};
use crate::value::{INFINITE, MAX_EVALUATION};

/// How many moves that failed to cut off are penalised.
const REMEMBERED_FAILURES: usize = 32;

impl<P: Searchable, I: Isa> Worker<'_, P, I> {
    #[inline(always)]
    pub(super) fn search_moves(&mut self, position: &P, node: &Node<P::Packed>) -> i32 {
        let Task { mut alpha, beta, ply, excluded, .. } = node.task;
        let mut picker = Picker::new(
            &self.moves,
            node.table_move,
            self.frames[ply].killer,
            node.context,
            &self.parameters,
        );
        let futility = self.futility(node);
        picker.checks_only = futility.is_some();
        let (mut best_value, mut best_move) = (futility.unwrap_or(-INFINITE), None);
        let mut failures = [None; REMEMBERED_FAILURES];
        let (mut number, mut failure_count) = (0, 0);

        let recent = self.recent_targets(ply);
        if self.is_guided() {
            self.histories.shortlists.prefetch(Question::new(position.key(), recent, picker.checks_only));
            picker.killer_first = node.task.cut;
            picker.least_promise = self.least_promise(node, alpha);
        }
        loop {
            // The policy knows nothing of repetition, by which an unlikely evasion may win at once.
            picker.thorough =
                best_value < -MAX_EVALUATION || (node.in_check && self.is_guided() && self.trail.recurs());
            let advice = match &mut self.guide {
                Some(guide) if P::MOVE_CUES > 0 => {
                    Advice::Policy(Guidance { guide, recent, parameters: &self.parameters })
                }
                _ => Advice::Patterns(&mut self.frames[ply].patterns),
            };
            let Some(mv) = picker.next(self.isa, position, &mut self.moves, self.histories, advice) else {
                break;
            };
            if Some(mv) == excluded {
                continue;
            }
            number += 1;
            self.prefetch_after(position, mv);
            let promise = picker.quiet_score().filter(|_| self.is_guided());
            let candidate = self.candidate(position, node, mv, number, promise);

            // Step 8a. Skip hopeless moves, once one move avoids being mated.
            if best_value >= -MAX_EVALUATION && Some(mv) != node.table_move {
                if !picker.thorough
                    && promise.is_some_and(|promise| promise < self.least_promise(node, alpha))
                {
                    break;
                }
                picker.skip_quiet |= number >= self.late_move_count(node);
                if self.is_hopeless(position, node, candidate, alpha) {
                    continue;
                }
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
        if number == 0 && futility.is_none() {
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
        promise: Option<i32>,
    ) -> Candidate<P::Packed> {
        let noisy = position.is_noisy(mv);
        let history = if let Some(promise) = promise {
            promise
        } else if noisy {
            self.histories.noisy_score(position, mv)
        } else if Some(mv) == node.table_move {
            // It comes first, before the attacks are mapped, and is neither skipped nor reduced.
            0
        } else if self.is_guided() {
            self.parameters.killer_promise
        } else {
            let by_pattern =
                self.histories.patterns.score(position, &self.frames[node.task.ply].patterns, mv);
            self.histories.quiet_score(position, mv, node.context)
                + weighed(by_pattern, self.parameters.pattern_weight)
        };
        Candidate { mv, number, noisy, checks: position.gives_check(self.isa, mv), history }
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
