//! A node of the principal variation search, up to its loop over moves.

use gunbai_core::{Isa, PackedMove, Searchable};

use super::history::Context;
use super::reduction::PLY;
use super::{Worker, when};
use crate::table::{Bound, Entry};
use crate::value::{is_decisive, loss_in, win_in};

/// What the parent asks of a node. It is on the principal variation if its window is wider than 1.
#[derive(Clone, Copy)]
pub struct Task<M> {
    pub alpha: i32,
    pub beta: i32,
    pub depth: i32,
    pub ply: usize,
    /// Whether the node is expected to fail high.
    pub cut: bool,
    /// A move to leave out, to learn whether it is the only good one.
    pub excluded: Option<M>,
}

impl<M> Task<M> {
    /// Asks whether a child at `ply` reaches `beta`.
    #[inline(always)]
    pub fn probe(beta: i32, depth: i32, ply: usize, cut: bool) -> Self {
        Task { alpha: beta - 1, beta, depth, ply, cut, excluded: None }
    }

    /// Asks for the exact value of a child at `ply`, if it lies inside the window.
    #[inline(always)]
    pub fn exact(alpha: i32, beta: i32, depth: i32, ply: usize) -> Self {
        Task { alpha, beta, depth, ply, cut: false, excluded: None }
    }
}

/// A node with all that is known before its first move.
pub struct Node<M> {
    pub task: Task<M>,
    pub is_pv: bool,
    pub was_pv: bool,
    pub in_check: bool,
    pub entry: Option<Entry>,
    /// The table's move, known to be legal.
    pub table_move: Option<M>,
    /// The static evaluation as the table keeps it; 0 in check.
    pub raw_evaluation: i32,
    /// The same, corrected.
    pub evaluation: i32,
    /// Whether that is better than two plies ago.
    pub improving: bool,
    pub context: Context,
}

impl<P: Searchable, I: Isa> Worker<'_, P, I> {
    #[inline(always)]
    pub(super) fn search(&mut self, position: &P, task: Task<P::Packed>) -> i32 {
        let stack_height = self.moves.len();
        let value = if task.depth <= 0 {
            self.quiescence_end = self.nodes + super::quiescence::MOST_NODES;
            self.quiesce(position, task.alpha, task.beta, task.ply)
        } else {
            self.search_above_horizon(position, task)
        };
        self.moves.truncate(stack_height);
        value
    }

    #[inline(never)]
    fn search_above_horizon(&mut self, position: &P, task: Task<P::Packed>) -> i32 {
        self.isa.run(
            #[inline(always)]
            || self.search_node(position, task),
        )
    }

    #[inline(always)]
    fn search_node(&mut self, position: &P, mut task: Task<P::Packed>) -> i32 {
        let ply = task.ply;
        let is_pv = task.beta - task.alpha > 1;
        self.frames[ply].line.clear();

        // Step 1. The game or the search has ended.
        if let Some(value) = self.ending(position, ply) {
            return value;
        }

        // Step 2. No mate from here can be shorter than one already found.
        task.alpha = task.alpha.max(loss_in(ply));
        task.beta = task.beta.min(win_in(ply + 1));
        if task.alpha >= task.beta && !is_pv {
            return task.alpha;
        }
        task.beta = task.beta.max(task.alpha + 1);

        // Step 3. The table may know the answer.
        let entry = if task.excluded.is_none() { self.table.probe(position.key(), ply) } else { None };
        if let Some(entry) =
            entry.filter(|entry| !is_pv && entry.depth >= task.depth && entry.settles(task.beta))
        {
            return entry.value;
        }

        // Step 4. A mate in one. A position with a stored bound has been tried for one.
        if !position.in_check()
            && entry.is_none_or(|entry| entry.bound == Bound::None)
            && task.excluded.is_none()
            && let Some(mate) = position.mate_in_one(self.isa)
        {
            self.frames[ply].line.push(mate);
            return win_in(ply + 1);
        }

        // Step 5. The static evaluation, and what it says of the last move.
        let mut node = self.appraise(position, task, is_pv, entry);
        if !node.in_check && task.excluded.is_none() {
            self.judge_last_move(&node);
        }

        // Step 6. Cut-offs that need no move.
        if !is_pv
            && !node.in_check
            && task.excluded.is_none()
            && let Some(value) = self.prune_node(position, &node)
        {
            return value;
        }

        // Step 7. A node without a table move has not mattered so far, so look less deeply.
        if node.table_move.is_none()
            && task.excluded.is_none()
            && task.depth >= self.parameters.unknown_node_depth
            && (is_pv || task.cut)
        {
            node.task.depth -= 1;
        }

        // Step 8. The moves.
        self.search_moves(position, &node)
    }

    #[inline(always)]
    fn appraise(
        &mut self,
        position: &P,
        task: Task<P::Packed>,
        is_pv: bool,
        entry: Option<Entry>,
    ) -> Node<P::Packed> {
        let ply = task.ply;
        let in_check = position.in_check();
        let raw_evaluation = match entry {
            _ if in_check => None,
            Some(entry) => Some(entry.evaluation),
            None if task.excluded.is_some() => None,
            None => {
                let evaluation = self.evaluate(position);
                let note =
                    Entry { move_bits: 0, value: 0, evaluation, depth: 0, bound: Bound::None, was_pv: is_pv };
                self.table.store(position.key(), ply, note);
                Some(evaluation)
            }
        };
        if task.excluded.is_none() {
            self.frames[ply].evaluation = raw_evaluation.map(
                #[inline(always)]
                |raw| self.corrected(position, raw, ply),
            );
        }
        let evaluation = self.frames[ply].evaluation;
        self.frames[ply + 1].killer = None;
        self.frames[ply + 2].cutoffs = 0;
        let earlier = ply.checked_sub(2).and_then(|earlier| self.frames[earlier].evaluation);
        let table_move = entry
            .and_then(|entry| P::Packed::from_bits(entry.move_bits))
            .filter(|&mv| position.is_legal(self.isa, mv));
        Node {
            task,
            is_pv,
            was_pv: is_pv || entry.is_some_and(|entry| entry.was_pv),
            in_check,
            entry,
            table_move,
            raw_evaluation: raw_evaluation.unwrap_or(0),
            evaluation: evaluation.unwrap_or(0),
            improving: evaluation.is_some_and(|now| earlier.is_none_or(|earlier| now > earlier)),
            context: self.context(ply),
        }
    }

    #[inline(always)]
    fn prune_node(&mut self, position: &P, node: &Node<P::Packed>) -> Option<i32> {
        let Task { alpha, beta, depth, ply, cut, .. } = node.task;
        // Each of these takes it that a move does no harm, but a bare king is often mated only because it must move.
        if is_decisive(beta) || position.has_bare_king() {
            return None;
        }
        let estimate = node
            .entry
            .filter(|entry| !is_decisive(entry.value) && entry.settles(node.evaluation))
            .map_or(node.evaluation, |entry| entry.value);

        // Step 6a. Reverse futility: so far ahead that a few plies will not change it.
        let parameters = &self.parameters;
        let margin = parameters.reverse_futility_margin + parameters.reverse_futility_per_ply * depth
            - when(node.improving, parameters.reverse_futility_improving);
        if depth <= 8 && estimate - margin.max(0) >= beta {
            return Some((estimate + beta) / 2);
        }

        // Step 6b. Razoring: so far behind that only a noisy move can help.
        if depth <= 3
            && estimate + parameters.razor_margin + parameters.razor_per_square * depth * depth < alpha
        {
            return Some(self.search(position, Task { depth: 0, ..node.task }));
        }

        // Step 6c. Null move: still ahead after giving the opponent a free move.
        if depth >= 2 && estimate >= beta && self.frames[ply - 1].played.is_some() {
            let reduction = (parameters.null_move_reduction + parameters.null_move_per_ply * depth) / PLY
                + ((estimate - beta) / 250).min(3);
            let next = self.advance_by_passing(position, ply);
            let value = -self.search(&next, Task::probe(1 - beta, depth - reduction, ply + 1, !cut));
            self.retreat();
            if value >= beta {
                return Some(if is_decisive(value) { beta } else { value });
            }
        }
        None
    }
}
