//! The moves at the root, and what is known of them before the first iteration.

use std::cmp::Reverse;

use gunbai_core::{Isa, Stage};
use gunbai_games::Concrete;

use super::Worker;
use super::proof::Inquiry;
use crate::level::idleness;
use crate::policy::is_ranked;
use crate::value::INFINITE;

/// A search that may have this many nodes can afford to begin with a look at every move.
const FULL_WIDTH_NODES: u64 = 1_000;

pub struct RootMove<M> {
    /// The move and its continuation.
    pub line: Vec<M>,
    /// The last value that the search established for it.
    pub value: i32,
    /// Whether the solver has proved that value, so that the move needs no search.
    pub proven: bool,
    /// Whether the opponent mates after it.
    pub defence: Inquiry,
    /// What a lower level takes off its value, because it looks aimless.
    pub penalty: i32,
    /// What the limits add to its value.
    pub favour: i32,
    /// What the policy expects of it, unless there is none, or the move is favoured, or is noisy and loses no material.
    pub promise: Option<i32>,
    /// Orders the moves: the value in the present pass, or `-INFINITE` for a move that failed low.
    pub rank: i32,
    /// The nodes spent on it.
    pub nodes: u64,
}

impl<P: Concrete, I: Isa> Worker<'_, P, I> {
    /// The moves to choose from, in a fair order in case there is no time even for one iteration.
    pub(super) fn root_moves(&mut self, position: &P) -> Vec<RootMove<P::Packed>> {
        let mut moves = Vec::new();
        position.generate(self.isa, Stage::All, &mut moves);
        let wanted = |mv: &P::Packed| self.shared.limits.only_moves.contains(&position.unpack(*mv));
        if moves.iter().any(wanted) {
            moves.retain(wanted);
        }
        let context = self.context(0);
        moves.sort_by_cached_key(|&mv| {
            let promise = position.gain(mv) * 64 + self.histories.quiet_score(position, mv, context);
            Reverse((!position.is_dominated(mv), position.exchange_at_least(self.isa, mv, 0), promise))
        });
        let moves = self.with_promises(position, moves);
        let value = self.horizon_value(position);
        self.frames[0].evaluation = (!position.in_check()).then_some(value);
        let (game, impatience) = (self.shared.game, self.shared.weakness.impatience);
        let favour = |mv| self.shared.limits.favour(position.unpack(mv));
        let root = |(mv, promise): (_, Option<i32>)| RootMove {
            promise: promise.filter(|_| favour(mv) == 0),
            penalty: if position.is_noisy(mv) { 0 } else { impatience * idleness(game, position.unpack(mv)) },
            favour: favour(mv),
            line: vec![mv],
            value,
            proven: false,
            defence: Inquiry::NEW,
            rank: -INFINITE,
            nodes: 0,
        };
        moves.into_iter().map(root).collect()
    }

    /// `moves` with what the policy expects of each, in that order.
    fn with_promises(&mut self, position: &P, moves: Vec<P::Packed>) -> Vec<(P::Packed, Option<i32>)> {
        let Some(guide) = self.guide.as_mut() else {
            return moves.into_iter().map(|mv| (mv, None)).collect();
        };
        let (rest, first): (Vec<_>, Vec<_>) =
            moves.into_iter().partition(|&mv| is_ranked(self.isa, position, mv));
        let mut surprises = vec![0; rest.len()];
        guide.surprises(self.isa, position, self.root_targets, &rest, &mut surprises);
        let promises = surprises.into_iter().map(|surprise| Some(self.parameters.promise(surprise)));
        let mut rest: Vec<_> = rest.into_iter().zip(promises).collect();
        rest.sort_by_key(|&(_, promise)| Reverse(promise));
        first.into_iter().map(|mv| (mv, None)).chain(rest).collect()
    }

    /// The promise below which this iteration skips a move. It falls twice as fast as at other nodes, so that soon none is.
    pub(super) fn least_root_promise(&self) -> i32 {
        if self.iteration == 1 && self.shared.node_limit() >= FULL_WIDTH_NODES {
            return i32::MIN;
        }
        self.parameters.promise_floor(2 * self.iteration) - self.parameters.promise_at_root
    }
}
