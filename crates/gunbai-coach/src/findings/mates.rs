//! What the solver can prove about a position within a review's means.

use std::cell::Cell;
use std::time::Duration;

use gunbai_core::{Move, Position, Reason, Side};
use gunbai_engine::{Control, Limits, Score};
use gunbai_games::{AnyGame, AnyPosition};
use gunbai_solver::{Answer, Goal, Options, solve};

use super::replay::{Ply, Replay};

/// The longest mate that a club player is expected to see.
pub const SHORT_MATE: usize = 7;
/// The solver's nodes for one question about a move, shared among the positions that it takes.
const NODES: u64 = 100_000;
/// The nodes for each of the many positions in which a defence or a threat is looked for.
const QUICK_NODES: u64 = 10_000;
/// However quick a timed review is, the solver gets this long for a position.
const LEAST_TIME: Duration = Duration::from_millis(200);
const MEMORY_MB: usize = 16;
/// A threat counts if it is made within this many plies of the move.
const LATEST_THREAT: usize = 6;

/// What becomes of a mate after the attacker's move.
pub enum Continuation {
    /// It still mates. The line is the longest defence, and `shortest` tells that none of it can be cut.
    Mates { line: Vec<Move>, shortest: bool },
    /// The defender gets away.
    Escapes,
    /// The limits came first.
    Unknown,
}

pub struct Prover<'a> {
    control: &'a Control,
    time: Option<Duration>,
    spent: Cell<u64>,
}

impl<'a> Prover<'a> {
    /// Without a time in `limits`, every run proves the same.
    pub fn new(limits: &Limits, control: &'a Control) -> Prover<'a> {
        Prover { control, time: limits.move_time.map(|time| time.max(LEAST_TIME)), spent: Cell::new(0) }
    }

    /// The shortest mate by checks that can be found for the side to move.
    pub fn mate(&self, position: &AnyPosition) -> Option<Vec<Move>> {
        self.mate_within(position, NODES)
    }

    /// The same with a tenth of the effort.
    pub fn quick_mate(&self, position: &AnyPosition) -> Option<Vec<Move>> {
        self.mate_within(position, QUICK_NODES)
    }

    /// The mate that the side which has just moved would have, if it could move again.
    pub fn threat(&self, position: &AnyPosition) -> Option<Vec<Move>> {
        let mate = self.quick_mate(&Ply::new(position, Move::Pass)?.after)?;
        Some([vec![Move::Pass], mate].concat())
    }

    /// The start of `line` up to an early threat of mate by `side`, and that threat.
    pub(super) fn threat_in(&self, line: &Replay, side: Side) -> Option<Vec<Move>> {
        for (index, ply) in
            line.plies.iter().enumerate().take(LATEST_THREAT).filter(|(_, ply)| ply.side() == side)
        {
            if let Some(threat) = self.threat(&ply.after) {
                return Some([line.moves(index + 1), threat].concat());
            }
            // After a quiet move, the other side could have gone another way.
            if ply.effects.removed.is_empty() && !ply.after.in_check() {
                break;
            }
        }
        None
    }

    /// Whether the side that has just moved into `position` goes on to mate by checks.
    pub fn continuation(&self, position: &AnyPosition) -> Continuation {
        if let Some(outcome) = AnyGame::new(position.clone()).outcome() {
            let has_won = outcome.winner == Some(!position.turn());
            return if has_won {
                Continuation::Mates { line: Vec::new(), shortest: true }
            } else {
                Continuation::Escapes
            };
        }
        if !position.in_check() {
            return Continuation::Escapes;
        }
        let (mut longest, mut shortest, mut is_known) = (Vec::new(), true, true);
        self.spent.set(0);
        for defence in Ply::all(position).filter(|defence| !loses_at_once(defence)) {
            match self.ask(&defence.after, Goal::Shortest, self.left().max(QUICK_NODES)) {
                Answer::NoMate => return Continuation::Escapes,
                Answer::Unknown => is_known = false,
                Answer::Mate(mate) if mate.moves.len() >= longest.len() => {
                    (longest, shortest) = ([vec![defence.mv], mate.moves].concat(), mate.shortest);
                }
                Answer::Mate(_) => {}
            }
        }
        if is_known { Continuation::Mates { line: longest, shortest } } else { Continuation::Unknown }
    }

    /// Whether the opponent is proven to mate after `mv`.
    pub fn allows_mate(&self, position: &AnyPosition, mv: Move) -> bool {
        Ply::new(position, mv)
            .is_none_or(|ply| matches!(self.ask(&ply.after, Goal::First, NODES), Answer::Mate(_)))
    }

    /// A move after which the opponent is proven to have no mate. A check only puts the mate off, and
    /// does not count.
    pub fn defence(&self, position: &AnyPosition) -> Option<Move> {
        self.spent.set(0);
        Ply::all(position)
            .take_while(|_| self.left() > 0)
            .filter(|ply| position.in_check() || !ply.after.in_check())
            .find(|ply| {
                self.ask(&ply.after, Goal::First, QUICK_NODES) == Answer::NoMate && !loses_at_once(ply)
            })
            .map(|ply| ply.mv)
    }

    fn mate_within(&self, position: &AnyPosition, nodes: u64) -> Option<Vec<Move>> {
        match self.ask(position, Goal::Shortest, nodes) {
            Answer::Mate(mate) => Some(mate.moves),
            Answer::NoMate | Answer::Unknown => None,
        }
    }

    fn left(&self) -> u64 {
        NODES.saturating_sub(self.spent.get())
    }

    fn ask(&self, position: &AnyPosition, goal: Goal, nodes: u64) -> Answer {
        let options =
            Options { goal, time: self.time, nodes: Some(nodes), memory_mb: MEMORY_MB, ..Options::default() };
        let solution = solve(position, &options, &|| self.control.is_stopped(), &mut |_| {});
        self.spent.set(self.spent.get() + solution.nodes);
        solution.answer
    }
}

/// Where kings are taken, a move may leave its own to be.
fn loses_at_once(ply: &Ply) -> bool {
    let takes_king = |reply: Ply| reply.after.decided().is_some_and(|end| end.reason == Reason::KingCaptured);
    Ply::all(&ply.after).any(takes_king)
}

/// The engine's `line`, if its `score` is a short mate and the line plays out to it. Only games without
/// drops take this for a mate: in shogi the word means checks alone, and the rest is a brinkmate.
pub fn engine_mate(position: &AnyPosition, score: Score, line: &[Move]) -> Option<Vec<Move>> {
    if position.spec().has_hands() || line.len() > SHORT_MATE || score != Score::Mate(line.len() as i32) {
        return None;
    }
    let end = Replay::new(position, line).plies.into_iter().nth(line.len().checked_sub(1)?)?.after;
    (end.turn() != position.turn() && end.in_check() && !end.has_moves()).then(|| line.to_vec())
}
