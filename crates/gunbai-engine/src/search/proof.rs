//! The mate solver's share of a search. It sees long lines of checks that the search prunes.
//!
//! It looks only at the root: for a mate of ours, and for one of the opponent's after the moves that we mean to play.

use gunbai_core::{EnteringKingRule, Isa};
use gunbai_games::Concrete;
use gunbai_solver::{Answer, Goal, Mate, solve};

use super::Worker;
use super::root_moves::RootMove;
use crate::value::{FORCED_WIN, MATE, loss_in, win_in};

/// The solver may have one node in this many.
const SHARE: u64 = 8;
/// It is not worth setting up for fewer nodes.
const LEAST_NODES: u64 = 200;
/// A question that it left open is asked again once it can have this many times the nodes.
const GROWTH: u64 = 4;
const MEMORY_MB: usize = 8;

/// How far the solver has come with one question.
#[derive(Clone, Copy)]
pub enum Inquiry {
    /// Worth asking once it can have this many nodes.
    Open(u64),
    Closed,
}

impl Inquiry {
    pub const NEW: Inquiry = Inquiry::Open(LEAST_NODES);
}

impl<P: Concrete, I: Isa> Worker<'_, P, I> {
    /// Gives the solver the nodes that it is owed, and each move that it proves to win or lose its value.
    /// Returns whether it proved any.
    pub(super) fn consult_solver(
        &mut self,
        position: &P,
        moves: &mut [RootMove<P::Packed>],
        attack: &mut Inquiry,
    ) -> bool {
        // The solver does not know that a fleeing king may win by reaching a square.
        if !self.shared.weakness.proves_mates || self.referee.entering_king == EnteringKingRule::Try {
            return false;
        }
        if (moves[0].value < FORCED_WIN || moves[0].proven)
            && let Some(line) = self.inquire(position, attack)
            && let Some(index) = moves.iter().position(|root| root.line[0] == line[0])
            && (index > 0 || win_in(line.len()) > moves[0].value)
        {
            let root = &mut moves[index];
            (root.value, root.line, root.proven) = (win_in(line.len()), line, true);
            moves[..=index].rotate_right(1);
            return true;
        }
        let mut refuted = false;
        for root in moves.iter_mut().take(self.shared.lines).filter(|root| root.value.abs() < FORCED_WIN) {
            let mut next = position.clone();
            next.make(self.isa, root.line[0], &mut ());
            if let Some(line) = self.inquire(&next, &mut root.defence) {
                root.line.splice(1.., line);
                (root.value, root.proven, refuted) = (loss_in(root.line.len()), true, true);
            }
        }
        refuted
    }

    /// The line of a mate for the side to move, if the solver is owed enough nodes and finds one.
    fn inquire(&mut self, position: &P, inquiry: &mut Inquiry) -> Option<Vec<P::Packed>> {
        let Inquiry::Open(wanted) = *inquiry else { return None };
        let nodes_left = self.shared.node_limit().saturating_sub(self.report_nodes());
        // Half of what is owed, so that the other question gets its turn.
        let nodes = ((self.nodes / SHARE).saturating_sub(self.solver_nodes) / 2).min(nodes_left);
        if nodes < wanted {
            return None;
        }
        let mut options = gunbai_solver::Options::default();
        (options.goal, options.time, options.nodes) = (Goal::Shortest, None, Some(nodes));
        options.memory_mb = MEMORY_MB;
        let solution = solve(&position.clone().into(), &options, &|| self.is_interrupted(), &mut |_| {});
        self.nodes += solution.nodes;
        self.solver_nodes += solution.nodes;
        *inquiry = match solution.answer {
            Answer::Unknown | Answer::Mate(Mate { shortest: false, .. }) => Inquiry::Open(nodes * GROWTH),
            _ => Inquiry::Closed,
        };
        let Answer::Mate(mate) = solution.answer else { return None };
        self.playable(position, &mate)
    }

    /// The line of `mate`, unless the referee might step in first: the solver knows neither the game's history nor
    /// its limits. Refusing a line through an earlier position also keeps two proofs from sending us round in circles.
    fn playable(&self, position: &P, mate: &Mate) -> Option<Vec<P::Packed>> {
        let plies = mate.moves.len() as u32;
        if position.ply().saturating_add(plies) > self.referee.move_limit
            || position.quiet_plies().saturating_add(plies) > self.referee.no_progress_plies
            || plies >= (MATE - FORCED_WIN) as u32
        {
            return None;
        }
        let mut position = position.clone();
        let play = |&mv| {
            let packed = position.pack(mv)?;
            position.make(self.isa, packed, &mut ());
            (!self.trail.holds(position.key())).then_some(packed)
        };
        mate.moves.iter().map(play).collect()
    }
}
