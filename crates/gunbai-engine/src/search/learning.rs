//! What a node teaches the histories.

use gunbai_core::{Isa, Searchable};

use super::correction::Likeness;
use super::node::{Node, Task};
use super::{Frame, Worker, weighed};

/// What handing over the move costs by itself.
const TEMPO: i32 = 100;

impl<P: Searchable, I: Isa> Worker<'_, P, I> {
    #[inline(always)]
    fn history_bonus(&self, depth: i32) -> i32 {
        (self.parameters.history_per_ply * depth - self.parameters.history_offset)
            .clamp(0, self.parameters.history_most)
    }

    /// Rewards a quiet move that led here if it raised its player's evaluation, and else penalises it.
    #[inline(always)]
    pub(super) fn judge_last_move(&mut self, node: &Node<P::Packed>) {
        let ply = node.task.ply;
        if let Frame { evaluation: Some(before), played: Some(slot), played_quiet: true, .. } =
            self.frames[ply - 1]
        {
            let gain = TEMPO - node.evaluation - before;
            let bonus = weighed(gain.clamp(-250, 250), self.parameters.history_evaluation_weight);
            self.histories.reward_continuation(slot, self.context(ply - 1), bonus);
        }
    }

    /// Rewards the best move and penalises those tried in vain; without one, rewards the opponent's last move.
    #[inline(always)]
    pub(super) fn learn(
        &mut self,
        position: &P,
        node: &Node<P::Packed>,
        best: Option<P::Packed>,
        failures: &[Option<P::Packed>],
    ) {
        let Task { depth, ply, .. } = node.task;
        let bonus = self.history_bonus(depth);
        let Some(best) = best else {
            let parent = &self.frames[ply - 1];
            if let Some(slot) = parent.played.filter(|_| parent.played_quiet) {
                self.histories.reward_continuation(
                    slot,
                    self.context(ply - 1),
                    bonus * self.parameters.history_parent_twelfths / 12,
                );
            }
            return;
        };
        let best_is_quiet = !position.is_noisy(best);
        if best_is_quiet {
            self.frames[ply].killer = Some(best);
            self.histories.reward_quiet(position, best, node.context, bonus);
            if !self.is_guided() {
                let patterns = self.frames[ply].patterns.of(self.isa, position);
                self.histories.patterns.reward(position, patterns, best, bonus);
            }
        } else {
            self.histories.reward_noisy(position, best, bonus);
        }
        let penalty = bonus * self.parameters.history_penalty_twelfths / 12;
        for &mv in failures.iter().flatten() {
            if position.is_noisy(mv) {
                self.histories.reward_noisy(position, mv, -bonus);
            } else if best_is_quiet {
                self.histories.reward_quiet(position, mv, node.context, -penalty);
                if !self.is_guided() {
                    self.histories.patterns.reward(position, &self.frames[ply].patterns, mv, -bonus / 2);
                }
            }
        }
    }

    #[inline(always)]
    pub(super) fn learn_correction(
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
}
