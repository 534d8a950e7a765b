//! The search, written once and compiled for each game and instruction set.
//!
//! Every thread runs a [`Worker`] on the whole tree; they help each other only through the table.

mod correction;
mod deepening;
mod history;
mod learning;
mod move_loop;
mod node;
mod pattern_history;
mod picker;
mod proof;
mod quiescence;
mod reduction;
mod root_moves;
mod shortlist;
mod trail;

use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};

use gunbai_core::{EnteringKingRule, Isa, Outcome, RecentTargets, Searchable, Side, hash_key};
use gunbai_games::AnyGame;
use web_time::Instant;

use correction::Likeness;
pub use history::Histories;
use history::Slot;
use pattern_history::MovePatterns;
use picker::MoveStack;
use trail::Trail;

use crate::level::Weakness;
use crate::nnue::Evaluator;
use crate::policy::{Guide, recent_targets};
use crate::table::TranspositionTable;
use crate::timer::Timer;
use crate::value::{MAX_EVALUATION, MAX_PLY, REPETITION_WIN, win_in};
use crate::{Control, Limits, Network, Parameters};

/// Nodes between two looks at the clock and the other threads.
const POLL_INTERVAL: u64 = 256;
/// Nothing stops the first iteration within this many nodes, about a millisecond: an unsearched move is worse than a late one.
const FIRST_ITERATION_GRACE: u64 = 2_000;

/// What all threads of one search share.
pub struct Shared<'a> {
    pub game: &'a AnyGame,
    pub limits: &'a Limits,
    pub control: &'a Control,
    pub table: &'a TranspositionTable,
    pub network: Option<&'a Network>,
    /// How many lines to find.
    pub lines: usize,
    pub weakness: Weakness,
    pub parameters: Option<&'a Parameters>,
    /// Decides how each position is misjudged.
    pub seed: u64,
    pub started: Instant,
    /// The nodes that the threads have reported so far.
    pub nodes: AtomicU64,
    pub finished: AtomicBool,
}

impl Shared<'_> {
    /// Ends the helper threads.
    pub fn finish(&self) {
        self.finished.store(true, Relaxed);
    }

    fn node_limit(&self) -> u64 {
        self.limits.nodes.unwrap_or(u64::MAX).min(self.weakness.nodes)
    }
}

/// What the search keeps for one ply of the present line.
struct Frame<M> {
    /// The corrected static evaluation, unless in check.
    evaluation: Option<i32>,
    /// The move being searched from here; `None` for a null move.
    played: Option<Slot>,
    /// Whether that move is quiet.
    played_quiet: bool,
    patterns: MovePatterns,
    killer: Option<M>,
    /// How many children of the parent have failed high.
    cutoffs: u32,
    /// The best line from here, on principal variation nodes.
    line: Vec<M>,
}

/// The rules that end a game in the search, apart from repetition and having no move.
struct Referee {
    entering_king: EnteringKingRule,
    handicap_points: [u8; 2],
    move_limit: u32,
    no_progress_plies: u32,
    stalemate_draws: bool,
}

/// The main thread reports, consults the solver and decides when the search has seen enough.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Role {
    Main,
    Helper,
}

/// One thread's search.
pub struct Worker<'a, P: Searchable, I> {
    isa: I,
    shared: &'a Shared<'a>,
    table: &'a TranspositionTable,
    parameters: Parameters,
    histories: &'a mut Histories,
    evaluator: Option<Evaluator<'a>>,
    guide: Option<Guide<'a>>,
    /// Where the two moves before the root ended.
    root_targets: RecentTargets,
    referee: Referee,
    trail: Trail,
    moves: MoveStack<P::Packed>,
    frames: Vec<Frame<P::Packed>>,
    /// Every thread watches the clock, as the system may let the main one wait.
    timer: Timer,
    role: Role,
    iteration: i32,
    selective_depth: usize,
    nodes: u64,
    /// Those of them that the mate solver took.
    solver_nodes: u64,
    /// The count at which the present quiescence search settles for what it has.
    quiescence_end: u64,
    reported_nodes: u64,
    next_poll: u64,
    /// Once set, values are meaningless and the recursion unwinds.
    aborted: bool,
}

impl<'a, P: Searchable, I: Isa> Worker<'a, P, I> {
    pub fn new(
        isa: I,
        shared: &'a Shared<'a>,
        root: &P,
        histories: &'a mut Histories,
        timer: Timer,
        role: Role,
    ) -> Self {
        let game = shared.game;
        let endings = game.spec().endings;
        let policy = (shared.network.and_then(Network::policy))
            .filter(|policy| shared.weakness.follows_policy && policy.rows().len() == P::MOVE_CUES);
        let frame = || Frame {
            evaluation: None,
            played: None,
            played_quiet: false,
            patterns: MovePatterns::default(),
            killer: None,
            cutoffs: 0,
            line: Vec::new(),
        };
        Worker {
            isa,
            shared,
            table: shared.table,
            parameters: shared.parameters.copied().unwrap_or_else(|| Parameters::built_in(policy.is_some())),
            histories,
            evaluator: shared.network.map(|network| Evaluator::new(network, root)),
            guide: policy.map(Guide::new),
            root_targets: recent_targets(root, game.moves().iter().copied()),
            referee: Referee {
                entering_king: game.entering_king_rule(),
                handicap_points: game.handicap_points(),
                move_limit: game.settings().move_limit.unwrap_or(u32::MAX),
                no_progress_plies: endings.no_progress_plies.unwrap_or(u32::MAX),
                stalemate_draws: endings.stalemate_draws,
            },
            trail: Trail::new(game),
            moves: MoveStack::new(),
            frames: std::iter::repeat_with(frame).take(MAX_PLY + 2).collect(),
            timer,
            role,
            iteration: 0,
            selective_depth: 0,
            nodes: 0,
            solver_nodes: 0,
            quiescence_end: 0,
            reported_nodes: 0,
            next_poll: 0,
            aborted: false,
        }
    }

    /// The position after `mv`, which becomes the present one until [`Worker::retreat`].
    #[inline(always)]
    fn advance(&mut self, position: &P, mv: P::Packed, ply: usize) -> P {
        self.frames[ply].played = Some(Slot::of(position, mv));
        self.frames[ply].played_quiet = !position.is_noisy(mv);
        let mut next = position.clone();
        match &mut self.evaluator {
            Some(evaluator) => evaluator.make(self.isa, &mut next, mv),
            None => next.make(self.isa, mv, &mut ()),
        }
        self.table.prefetch(next.key());
        if !next.in_check() {
            self.histories.corrections.prefetch(Likeness::of(&next, self.context(ply + 1)));
            // Most nodes need the sums, and making them now hides the wait for the table.
            if let Some(evaluator) = &mut self.evaluator {
                evaluator.prepare(self.isa, &next);
            }
        }
        self.trail.push(next.key(), next.in_check(), false);
        self.nodes += 1;
        next
    }

    /// Starts to load the table's entry for the position after `mv`, if the game can tell it yet.
    #[inline(always)]
    fn prefetch_after(&self, position: &P, mv: P::Packed) {
        if let Some(key) = position.likely_key_after(mv) {
            self.table.prefetch(key);
        }
    }

    /// [`Worker::advance`] by a null move.
    #[inline(always)]
    fn advance_by_passing(&mut self, position: &P, ply: usize) -> P {
        self.frames[ply].played = None;
        self.frames[ply].played_quiet = false;
        let mut next = position.clone();
        next.pass(self.isa);
        self.table.prefetch(next.key());
        if let Some(evaluator) = &mut self.evaluator {
            evaluator.pass();
        }
        self.trail.push(next.key(), false, true);
        next
    }

    #[inline(always)]
    fn retreat(&mut self) {
        self.trail.pop();
        if let Some(evaluator) = &mut self.evaluator {
            evaluator.unmake();
        }
    }

    #[inline(always)]
    fn evaluate(&mut self, position: &P) -> i32 {
        let Weakness { misjudgement: error, insight, .. } = self.shared.weakness;
        let learned = self
            .evaluator
            .as_mut()
            .filter(|_| insight > 0)
            .map(|evaluator| evaluator.evaluate(self.isa, position));
        let mut value = match learned {
            Some(learned) if insight == 100 => learned,
            _ => {
                let plain = position.evaluate(self.isa);
                plain + learned.map_or(0, |learned| (learned - plain) * insight / 100)
            }
        };
        if error > 0 {
            value += (hash_key(position.key() ^ self.shared.seed) % (2 * error as u64 + 1)) as i32 - error;
        }
        value.clamp(-MAX_EVALUATION, MAX_EVALUATION)
    }

    /// `evaluation` with the correction that like positions have needed.
    #[inline(always)]
    fn corrected(&self, position: &P, evaluation: i32, ply: usize) -> i32 {
        let correction = self.histories.corrections.of(Likeness::of(position, self.context(ply)));
        (evaluation + weighed(correction, self.parameters.correction_weight))
            .clamp(-MAX_EVALUATION, MAX_EVALUATION)
    }

    /// The value of a node below the root that needs no search: the game has ended, or the search has.
    #[inline(always)]
    fn ending(&mut self, position: &P, ply: usize) -> Option<i32> {
        if self.nodes >= self.next_poll {
            self.poll();
        }
        if self.aborted {
            return Some(0);
        }
        self.selective_depth = self.selective_depth.max(ply);
        let turn = position.turn();
        if let Some(outcome) = position.decided() {
            return Some(worth(outcome, turn, win_in(ply)));
        }
        if self.referee.entering_king == EnteringKingRule::Try
            && let Some(winner) = position.try_winner()
        {
            return Some(if winner == turn { win_in(ply) } else { -win_in(ply) });
        }
        if let Some(outcome) = self.trail.repetition(turn) {
            return Some(worth(outcome, turn, REPETITION_WIN));
        }
        if position.ply() >= self.referee.move_limit
            || position.quiet_plies() >= self.referee.no_progress_plies
        {
            let mated = position.in_check() && position.count_moves(self.isa) == 0;
            return Some(if mated { -win_in(ply) } else { 0 });
        }
        let declaration = position.declaration(self.referee.entering_king, self.referee.handicap_points);
        if declaration.is_some_and(|outcome| outcome.winner.is_some()) {
            return Some(win_in(ply + 1));
        }
        (ply >= MAX_PLY).then(|| self.horizon_value(position))
    }

    #[cold]
    #[inline(never)]
    fn horizon_value(&mut self, position: &P) -> i32 {
        if position.in_check() { 0 } else { self.evaluate(position) }
    }

    /// The value of having no move.
    #[inline(always)]
    fn value_without_moves(&self, position: &P, ply: usize) -> i32 {
        if self.referee.stalemate_draws && !position.in_check() { 0 } else { -win_in(ply) }
    }

    /// Adds our new nodes to the shared count, and returns the count.
    fn report_nodes(&mut self) -> u64 {
        let new = self.nodes - std::mem::replace(&mut self.reported_nodes, self.nodes);
        self.shared.nodes.fetch_add(new, Relaxed) + new
    }

    #[cold]
    #[inline(never)]
    fn poll(&mut self) {
        let nodes_left = self.shared.node_limit().saturating_sub(self.report_nodes());
        self.next_poll = self.nodes + nodes_left.clamp(1, POLL_INTERVAL);
        self.timer.follow(self.shared.control);
        let lacks_move = self.role == Role::Main && self.iteration <= 1;
        if !lacks_move || self.nodes >= FIRST_ITERATION_GRACE {
            self.aborted |= self.is_interrupted() || (nodes_left == 0 && !lacks_move);
        }
    }

    /// Whether the time is up, or another thread has ended the search.
    fn is_interrupted(&self) -> bool {
        let control = self.shared.control;
        control.is_stopped()
            || self.shared.finished.load(Relaxed)
            || (self.timer.is_up() && !control.is_pondering())
    }

    /// Makes the line at `ply` begin with `mv` and go on as the line one ply deeper.
    #[inline(always)]
    fn extend_line(&mut self, ply: usize, mv: P::Packed) {
        let (upper, lower) = self.frames.split_at_mut(ply + 1);
        let line = &mut upper[ply].line;
        line.clear();
        line.push(mv);
        line.extend_from_slice(&lower[0].line);
    }

    /// Where the two moves before `ply` ended.
    #[inline(always)]
    fn recent_targets(&self, ply: usize) -> RecentTargets {
        let before = |distance: usize| match ply.checked_sub(distance) {
            Some(earlier) => self.frames[earlier].played.map(Slot::cell::<P>),
            None => self.root_targets[(distance - ply - 1) % 2],
        };
        [before(1), before(2)]
    }

    /// Whether a policy orders the moves. In a game without move cues that is known when the search is compiled.
    #[inline(always)]
    fn is_guided(&self) -> bool {
        P::MOVE_CUES > 0 && self.guide.is_some()
    }

    /// The moves one and two plies before `ply`.
    #[inline(always)]
    fn context(&self, ply: usize) -> history::Context {
        let before =
            |distance| ply.checked_sub(distance).and_then(|earlier: usize| self.frames[earlier].played);
        history::Context::new([before(1), before(2)])
    }
}

/// `amount` times a weight in 128ths.
#[inline(always)]
fn weighed(amount: i32, weight: i32) -> i32 {
    amount * weight / 128
}

/// `amount` if `condition` holds, and else nothing.
#[inline(always)]
fn when(condition: bool, amount: i32) -> i32 {
    if condition { amount } else { 0 }
}

/// What `outcome` is worth to `side`, if a win is worth `win`.
#[inline(always)]
fn worth(outcome: Outcome, side: Side, win: i32) -> i32 {
    outcome.winner.map_or(0, |winner| if winner == side { win } else { -win })
}
