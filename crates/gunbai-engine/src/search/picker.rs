//! Hands out a node's moves, most promising first, and generates them only when they are needed.

use gunbai_core::{Isa, Searchable, Stage};

use super::history::{Context, Histories};
use super::pattern_history::MovePatterns;
use crate::Parameters;

/// The moves of every node on the present line, each node's above its parent's.
pub struct MoveStack<M> {
    moves: Vec<M>,
    scores: Vec<i32>,
}

impl<M> MoveStack<M> {
    pub fn new() -> Self {
        MoveStack { moves: Vec::with_capacity(4096), scores: Vec::with_capacity(4096) }
    }

    #[inline(always)]
    pub fn len(&self) -> usize {
        self.moves.len()
    }

    #[inline(always)]
    pub fn truncate(&mut self, length: usize) {
        self.moves.truncate(length);
        self.scores.truncate(length);
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Phase {
    TableMove,
    GenerateNoisy,
    GoodNoisy,
    GenerateQuiet,
    Quiet,
    BadNoisy,
}

pub struct Picker<M> {
    phase: Phase,
    table_move: Option<M>,
    killer: Option<M>,
    context: Context,
    /// Quiet moves are not wanted, or no longer.
    pub skip_quiet: bool,
    good_noisy_loss: i32,
    /// The noisy moves that lose material wait in `bad_start..bad_end`, in places already handed out.
    bad_start: usize,
    bad_end: usize,
    /// The moves still to hand out are `next..end`.
    next: usize,
    end: usize,
}

impl<M: Copy + Eq> Picker<M> {
    /// `table_move` must be legal.
    #[inline(always)]
    pub fn new(
        stack: &MoveStack<M>,
        table_move: Option<M>,
        killer: Option<M>,
        context: Context,
        parameters: &Parameters,
    ) -> Self {
        let start = stack.moves.len();
        Picker {
            phase: Phase::TableMove,
            table_move,
            killer,
            context,
            skip_quiet: false,
            good_noisy_loss: parameters.good_noisy_loss,
            bad_start: start,
            bad_end: start,
            next: start,
            end: start,
        }
    }

    /// Whether the last move handed out is a noisy one that loses material.
    #[inline(always)]
    pub fn in_bad_noisy(&self) -> bool {
        self.phase == Phase::BadNoisy
    }

    /// With `patterns` to fill in, quiet moves are ordered by those too.
    #[inline(always)]
    pub fn next<P: Searchable<Packed = M>, I: Isa>(
        &mut self,
        isa: I,
        position: &P,
        stack: &mut MoveStack<M>,
        histories: &Histories,
        mut patterns: Option<&mut MovePatterns>,
    ) -> Option<M> {
        // Drop what the last move's subtree left.
        stack.truncate(self.end);
        loop {
            match self.phase {
                Phase::TableMove => {
                    self.phase = Phase::GenerateNoisy;
                    if self.table_move.is_some() {
                        return self.table_move;
                    }
                }
                Phase::GenerateNoisy => {
                    position.generate(isa, Stage::Noisy, &mut stack.moves);
                    for &mv in &stack.moves[self.end..] {
                        stack.scores.push(8 * position.gain(mv) + histories.noisy_score(position, mv) / 4);
                    }
                    (self.end, self.phase) = (stack.moves.len(), Phase::GoodNoisy);
                }
                Phase::GoodNoisy => match self.take_best(position, stack) {
                    Some(mv) if position.exchange_at_least(isa, mv, -self.good_noisy_loss) => {
                        return Some(mv);
                    }
                    Some(mv) => {
                        stack.moves[self.bad_end] = mv;
                        self.bad_end += 1;
                    }
                    None => self.phase = Phase::GenerateQuiet,
                },
                Phase::GenerateQuiet | Phase::Quiet if self.skip_quiet => self.phase = Phase::BadNoisy,
                Phase::GenerateQuiet => {
                    position.generate(isa, Stage::Quiet, &mut stack.moves);
                    stack.scores.resize(stack.moves.len(), 0);
                    let patterns = patterns.take().map(
                        #[inline(always)]
                        |patterns| patterns.of(isa, position),
                    );
                    for (score, &mv) in stack.scores[self.end..].iter_mut().zip(&stack.moves[self.end..]) {
                        let killer_bonus = if Some(mv) == self.killer { 1 << 17 } else { 0 };
                        let by_pattern = match patterns {
                            Some(patterns) => histories.patterns.score(position, patterns, mv),
                            None => 0,
                        };
                        *score =
                            histories.quiet_score(position, mv, self.context) + by_pattern + killer_bonus;
                    }
                    (self.end, self.phase) = (stack.moves.len(), Phase::Quiet);
                }
                Phase::Quiet => match self.take_best(position, stack) {
                    Some(mv) => return Some(mv),
                    None => self.phase = Phase::BadNoisy,
                },
                Phase::BadNoisy => {
                    self.bad_start += 1;
                    return (self.bad_start <= self.bad_end).then(|| stack.moves[self.bad_start - 1]);
                }
            }
        }
    }

    /// A selection rather than a sort: most nodes want few moves, and finding a maximum vectorises.
    #[inline(always)]
    fn take_best<P: Searchable<Packed = M>>(&mut self, position: &P, stack: &mut MoveStack<M>) -> Option<M> {
        /// Scores leave this many low bits for an index. Past that many moves the order is rougher.
        const INDEX_BITS: usize = 12;
        const INDEX_MASK: i32 = (1 << INDEX_BITS) - 1;
        while self.next < self.end {
            let scores = &stack.scores[self.next..self.end.min(self.next + INDEX_MASK as usize)];
            let mut best = i32::MIN;
            for (index, &score) in scores.iter().enumerate() {
                best = best.max(score << INDEX_BITS | (INDEX_MASK - index as i32));
            }
            let index = self.next + (INDEX_MASK - (best & INDEX_MASK)) as usize;
            let mv = stack.moves[index];
            stack.moves[index] = stack.moves[self.next];
            stack.scores[index] = stack.scores[self.next];
            self.next += 1;
            if Some(mv) != self.table_move && !position.is_dominated(mv) {
                return Some(mv);
            }
        }
        None
    }
}
