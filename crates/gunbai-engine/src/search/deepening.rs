//! The root: iterative deepening, aspiration windows, several lines, and when to stop.

use std::cmp::Reverse;

use gunbai_core::{Isa, PackedMove};
use gunbai_games::Concrete;

use super::node::Task;
use super::proof::Inquiry;
use super::reduction::PLY;
use super::root_moves::RootMove;
use super::{Role, Worker};
use crate::value::{FORCED_WIN, INFINITE, MATE, MAX_EVALUATION, MAX_PLY, is_decisive};
use crate::{Line, Report, Score};

/// On the clock, the only legal move is searched no further than this: enough to score it truly, too little to wait for.
const FORCED_MOVE_NODES: u64 = 50_000;
/// A favoured move that still leads after this many nodes is played.
const FAVOURED_MOVE_NODES: u64 = 100_000;

impl<P: Concrete, I: Isa> Worker<'_, P, I> {
    /// Searches `position`, which has a move, ever deeper until a limit is reached.
    pub fn deepen(&mut self, position: &P, on_report: &mut dyn FnMut(&Report)) -> Report {
        let mut moves = self.root_moves(position);
        let line_count = self.shared.lines.min(moves.len());
        let last = self.shared.limits.depth.unwrap_or(u32::MAX).min(self.shared.weakness.depth);
        let mut finished_depth = 0;
        let mut steady_iterations = 0;
        let mut attack = Inquiry::NEW;
        for depth in 1..=last.clamp(1, MAX_PLY as u32 - 8) {
            self.iteration = depth as i32;
            let (previous_move, previous_value) = (moves[0].line[0], moves[0].value);
            self.find_lines(position, &mut moves, line_count);
            while self.role == Role::Main
                && !self.aborted
                && self.consult_solver(position, &mut moves, &mut attack)
            {
                self.find_lines(position, &mut moves, line_count);
            }
            if self.aborted {
                break;
            }
            finished_depth = depth;
            if self.role == Role::Main {
                on_report(&self.report(position, &moves[..line_count], depth));
            }
            steady_iterations = if moves[0].line[0] == previous_move { steady_iterations + 1 } else { 0 };
            if self.has_seen_enough(&moves, steady_iterations, previous_value - moves[0].value) {
                break;
            }
        }
        let report = self.report(position, &moves[..line_count], finished_depth);
        if self.aborted && self.role == Role::Main {
            on_report(&report);
        }
        report
    }

    /// Brings the `count` best of `moves` to the front, in order.
    fn find_lines(&mut self, position: &P, moves: &mut [RootMove<P::Packed>], count: usize) {
        for first in 0..count {
            self.aspirate(position, &mut moves[first..]);
            if self.aborted {
                break;
            }
            moves[..=first].sort_by_key(|root| Reverse(root.value));
        }
    }

    /// Brings the best of `moves` to the front, searching in a window around the last value first.
    fn aspirate(&mut self, position: &P, moves: &mut [RootMove<P::Packed>]) {
        let expected = moves[0].value;
        let mut margin = if self.iteration < 4 || is_decisive(expected) {
            2 * INFINITE
        } else {
            self.parameters.aspiration_margin + expected.abs() / 32
        };
        let (mut alpha, mut beta) = ((expected - margin).max(-INFINITE), (expected + margin).min(INFINITE));
        let mut depth = self.iteration;
        loop {
            let value = self.search_root(position, moves, alpha, beta, depth);
            moves.sort_by_key(|root| Reverse(root.rank));
            if self.aborted || (alpha < value && value < beta) {
                return;
            }
            margin += margin / 2;
            if value <= alpha {
                (alpha, beta, depth) =
                    ((value - margin).max(-INFINITE), (alpha + beta) / 2 + 1, self.iteration);
            } else {
                beta = (value + margin).min(INFINITE);
                // A move that fails high is likely to be played anyway, so confirm it more cheaply.
                depth = if is_decisive(value) {
                    self.iteration
                } else {
                    (depth - 1).max(self.iteration - 3).max(1)
                };
            }
        }
    }

    fn search_root(
        &mut self,
        position: &P,
        moves: &mut [RootMove<P::Packed>],
        mut alpha: i32,
        beta: i32,
        depth: i32,
    ) -> i32 {
        moves.iter_mut().for_each(|root| root.rank = -INFINITE);
        self.frames[2].cutoffs = 0;
        let (mut best, least_promise) = (-INFINITE, self.least_root_promise());
        for (number, root) in (1..).zip(moves) {
            let (mv, nodes_before) = (root.line[0], self.nodes);
            if best >= -MAX_EVALUATION && root.promise.is_some_and(|promise| promise < least_promise) {
                continue;
            }
            let value = if root.proven {
                root.value
            } else {
                let next = self.advance(position, mv, 0);
                let calm = !position.is_noisy(mv) && !next.in_check();
                let reduction = if (calm || root.promise.is_some()) && number > 2 {
                    let relief = self.parameters.root_reduction_relief
                        + root.promise.unwrap_or(0) / self.parameters.reduction_history_divisor;
                    ((self.base_reduction(depth, number) - relief) / PLY).max(0)
                } else {
                    0
                };
                let handicap = root.penalty - root.favour;
                let floor = plus(alpha, handicap);
                let ceiling = plus(beta, handicap).max(floor + 1);
                let value = self.search_root_child(
                    &next,
                    (number > 1).then_some(reduction),
                    floor,
                    ceiling,
                    depth - 1,
                );
                self.retreat();
                plus(value, -handicap)
            };
            root.nodes += self.nodes - nodes_before;
            if self.aborted {
                break;
            }
            best = best.max(value);
            if value > alpha {
                alpha = value;
                if !root.proven {
                    self.extend_line(0, mv);
                    root.line.clone_from(&self.frames[0].line);
                    if value >= beta && !is_decisive(value) {
                        self.continue_from_table(position, &mut root.line, depth);
                    }
                }
                (root.value, root.rank) = (value, value);
                // A move that has led is never skipped again.
                root.promise = root.promise.map(|promise| promise.max(0));
                if value >= beta {
                    break;
                }
            }
        }
        best
    }

    /// A move that fails high has no continuation, yet the search may end on it. This gives it the table's.
    fn continue_from_table(&self, position: &P, line: &mut Vec<P::Packed>, plies: i32) {
        let mut position = position.clone();
        line.iter().for_each(|&mv| position.make(self.isa, mv, &mut ()));
        while (line.len() as i32) < plies
            && position.decided().is_none()
            && !self.trail.holds(position.key())
            && let Some(mv) =
                self.table.probe(position.key(), 0).and_then(|it| P::Packed::from_bits(it.move_bits))
            && position.is_legal(self.isa, mv)
        {
            position.make(self.isa, mv, &mut ());
            line.push(mv);
        }
    }

    /// The value of a root move. Any but the first has a `reduction`, and must first show that it beats `alpha`.
    fn search_root_child(
        &mut self,
        next: &P,
        reduction: Option<i32>,
        alpha: i32,
        beta: i32,
        depth: i32,
    ) -> i32 {
        if let Some(reduction) = reduction {
            let reduced = (depth - reduction).max(1);
            for depth in (reduced < depth).then_some(reduced).into_iter().chain([depth]) {
                let value = -self.search(next, Task::probe(-alpha, depth, 1, true));
                if value <= alpha {
                    return value;
                }
            }
        }
        -self.search(next, Task::exact(-beta, -alpha, depth, 1))
    }

    /// Whether another iteration is not worth its time. `drop` is how far the value just fell.
    fn has_seen_enough(&mut self, moves: &[RootMove<P::Packed>], steady_iterations: u32, drop: i32) -> bool {
        self.poll();
        if self.role == Role::Helper {
            return self.aborted;
        }
        let (timer, best) = (self.timer, &moves[0]);
        // Pruning may hide a shorter mate or a better defence, so look well past the one found.
        let settled = |root: &RootMove<P::Packed>| {
            root.value.abs() >= FORCED_WIN && self.iteration >= 2 * (MATE - root.value.abs()) + 6
        };
        if self.aborted || moves.iter().take(self.shared.lines).all(settled) {
            return true;
        }
        if self.shared.control.is_pondering() {
            return false;
        }
        if best.favour > 0 && self.nodes >= FAVOURED_MOVE_NODES {
            return true;
        }
        if timer.on_clock()
            && ((moves.len() == 1 && self.nodes >= FORCED_MOVE_NODES) || (best.proven && best.value > 0))
        {
            return true;
        }
        let unsteadiness = 1.4 - 0.1 * f64::from(steady_iterations.min(6));
        let rivalry = 1.7 - best.nodes as f64 / self.nodes.max(1) as f64;
        let worry = (1.0 + f64::from(drop) / 300.0).clamp(0.9, 1.5);
        !timer.allows_iteration(unsteadiness * rivalry * worry)
    }

    fn report(&mut self, position: &P, moves: &[RootMove<P::Packed>], depth: u32) -> Report {
        let line = |root: &RootMove<P::Packed>| {
            let score = Score::from_value(plus(root.value, -root.favour));
            let mut position = position.clone();
            let play = |&mv: &P::Packed| {
                let shared = position.unpack(mv);
                position.play(shared).ok().map(|()| shared)
            };
            Line { score, moves: root.line.iter().map_while(play).collect() }
        };
        Report {
            depth,
            selective_depth: self.selective_depth as u32,
            nodes: self.report_nodes(),
            time: self.shared.started.elapsed(),
            hash_permille: self.table.permille_full(),
            lines: moves.iter().map(line).collect(),
        }
    }
}

/// `value` plus `amount`, unless it decides the game.
fn plus(value: i32, amount: i32) -> i32 {
    if is_decisive(value) { value } else { (value + amount).clamp(-MAX_EVALUATION, MAX_EVALUATION) }
}
