//! How deeply a move is searched: not at all, less than the others, or more.

use gunbai_core::{Isa, Searchable};

use super::node::{Node, Task};
use super::{Worker, weighed, when};
use crate::table::{Bound, Entry};
use crate::value::is_decisive;

/// Reductions are counted in this many parts of a ply.
pub const PLY: i32 = 1024;

/// A move about to be searched.
#[derive(Clone, Copy)]
pub struct Candidate<M> {
    pub mv: M,
    /// Its place among the node's moves, from 1.
    pub number: i32,
    pub noisy: bool,
    pub checks: bool,
    pub history: i32,
}

/// `16 * log2(x)`, straight between powers of two. Integers keep the search the same on every machine.
#[inline(always)]
fn log(x: i32) -> i32 {
    let whole = x.max(1).ilog2() as i32;
    16 * whole + ((x.max(1) << 4) >> whole) - 16
}

impl<P: Searchable, I: Isa> Worker<'_, P, I> {
    /// How late moves are reduced before anything else is known: by the product of two logarithms.
    #[inline(always)]
    pub(super) fn base_reduction(&self, depth: i32, number: i32) -> i32 {
        self.parameters.reduction + weighed(log(depth) * log(number), self.parameters.reduction_growth)
    }

    #[inline(always)]
    pub(super) fn reduction(&self, node: &Node<P::Packed>, candidate: Candidate<P::Packed>) -> i32 {
        let parameters = &self.parameters;
        self.base_reduction(node.task.depth, candidate.number)
            - candidate.history / parameters.reduction_history_divisor
            + when(node.task.cut, parameters.reduction_cut)
            + when(!node.improving, parameters.reduction_not_improving)
            + when(self.frames[node.task.ply + 1].cutoffs > 2, parameters.reduction_cutoffs)
            - when(node.was_pv, parameters.relief_pv)
            - when(candidate.noisy, parameters.relief_noisy)
            - when(candidate.checks, parameters.relief_check)
    }

    /// Late move pruning: after this many moves, the remaining quiet ones are too far down the list.
    #[inline(always)]
    pub(super) fn late_move_count(&self, node: &Node<P::Packed>) -> i32 {
        let square = node.task.depth * node.task.depth;
        (self.parameters.late_moves + self.parameters.late_moves_per_square * square / 8)
            >> u8::from(!node.improving)
    }

    /// The most that a quiet move without check might reach, if that is too little. A guided search then spares itself
    /// judging those moves.
    #[inline(always)]
    pub(super) fn futility(&self, node: &Node<P::Packed>) -> Option<i32> {
        let (parameters, Task { alpha, depth, .. }) = (&self.parameters, node.task);
        let hope = node.evaluation
            + parameters.futile_node_margin
            + parameters.futile_node_per_square * depth * depth;
        let applies = self.is_guided() && !node.in_check && !node.is_pv && !is_decisive(alpha);
        (applies && hope <= alpha).then_some(hope)
    }

    /// The score below which a guided search skips the remaining moves. It falls with depth, and rises as the node falls behind.
    #[inline(always)]
    pub(super) fn least_promise(&self, node: &Node<P::Packed>, alpha: i32) -> i32 {
        let parameters = &self.parameters;
        let deficit = when(!node.in_check, (alpha - node.evaluation).clamp(0, parameters.deficit_most));
        parameters.promise_floor(node.task.depth) + weighed(deficit, parameters.deficit_weight)
            - when(node.in_check, parameters.promise_in_check)
            - when(node.was_pv, parameters.promise_on_pv)
    }

    #[inline(always)]
    pub(super) fn is_hopeless(
        &self,
        position: &P,
        node: &Node<P::Packed>,
        candidate: Candidate<P::Packed>,
        alpha: i32,
    ) -> bool {
        let (parameters, depth) = (&self.parameters, node.task.depth);
        if candidate.noisy || candidate.checks {
            let loss =
                if candidate.checks { parameters.check_loss_per_ply } else { parameters.noisy_loss_per_ply };
            return depth <= 8 && !position.exchange_at_least(self.isa, candidate.mv, -loss * depth);
        }
        let credit = weighed(candidate.history, parameters.pruning_history_weight);
        let reduced_depth =
            (depth - self.base_reduction(depth, candidate.number) / PLY + credit / PLY).max(0);
        // Futility: a quiet move will not make up the gap.
        let hope = node.evaluation + parameters.futility_margin + parameters.futility_per_ply * reduced_depth;
        if !node.in_check && reduced_depth <= 7 && hope <= alpha {
            return true;
        }
        if depth <= 4 && candidate.history < -parameters.history_pruning_per_ply * depth {
            return true;
        }
        let loss = parameters.quiet_loss_per_square * reduced_depth * reduced_depth;
        !position.exchange_at_least(self.isa, candidate.mv, -loss)
    }

    /// The plies to add for `candidate`, or as an error the value with which the whole node fails high.
    #[inline(always)]
    pub(super) fn extension(
        &mut self,
        position: &P,
        node: &Node<P::Packed>,
        candidate: Candidate<P::Packed>,
    ) -> Result<i32, i32> {
        let Task { beta, depth, ply, cut, .. } = node.task;
        let trusted = |entry: &Entry| {
            entry.bound.has(Bound::Lower) && entry.depth >= depth - 3 && !is_decisive(entry.value)
        };
        let eligible = Some(candidate.mv) == node.table_move
            && depth >= self.parameters.singular_depth
            && (ply as i32) < 2 * self.iteration;
        let Some(entry) = node.entry.filter(|entry| eligible && trusted(entry)) else {
            return Ok(0);
        };
        let threshold = entry.value - self.parameters.singular_per_ply * depth / 8;
        let others =
            Task { excluded: Some(candidate.mv), ..Task::probe(threshold, (depth - 1) / 2, ply, cut) };
        let value = self.search(position, others);
        if value < threshold {
            Ok(1 + i32::from(!node.is_pv && value < threshold - self.parameters.double_extension_margin))
        } else if value >= beta && !is_decisive(value) && !node.is_pv {
            Err(value)
        } else {
            Ok(-i32::from(entry.value >= beta || cut))
        }
    }
}
