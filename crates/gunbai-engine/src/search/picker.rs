//! Hands out a node's moves, most promising first, and generates them only when they are needed.

use gunbai_core::{Isa, PackedMove, RecentTargets, Searchable, Stage};

use super::history::{Context, Histories};
use super::pattern_history::MovePatterns;
use super::shortlist::{Question, Shortlist};
use super::{weighed, when};
use crate::Parameters;
use crate::policy::Guide;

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
    Killer,
    GenerateQuiet,
    Quiet,
    /// Only those of a shortlist.
    Likely,
    BadNoisy,
}

/// What orders the quiet moves, beside their histories.
pub enum Advice<'a, 'b> {
    None,
    Patterns(&'a mut MovePatterns),
    /// This also ranks the noisy moves that lose material among them.
    Policy(Guidance<'a, 'b>),
}

pub struct Guidance<'a, 'b> {
    pub guide: &'a mut Guide<'b>,
    pub recent: RecentTargets,
    pub parameters: &'a Parameters,
}

pub struct Picker<M> {
    phase: Phase,
    table_move: Option<M>,
    killer: Option<M>,
    context: Context,
    /// Quiet moves are not wanted, or no longer.
    pub skip_quiet: bool,
    /// Of the quiet moves only the checks are wanted.
    pub checks_only: bool,
    /// With a policy: a move that promises less is wanted only while `thorough` holds.
    pub least_promise: i32,
    pub thorough: bool,
    /// The killer comes before the policy is asked, which a cut-off then spares.
    pub killer_first: bool,
    tried_killer: Option<M>,
    good_noisy_loss: i32,
    /// The noisy moves that lose material wait in `bad_start..bad_end`, in places already handed out.
    bad_start: usize,
    bad_end: usize,
    /// The moves still to hand out are `next..end`.
    next: usize,
    end: usize,
    /// The score by which the last move was picked.
    score: i32,
}

impl<M: PackedMove> Picker<M> {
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
            checks_only: false,
            least_promise: i32::MIN,
            thorough: true,
            killer_first: false,
            tried_killer: None,
            good_noisy_loss: parameters.good_noisy_loss,
            bad_start: start,
            bad_end: start,
            next: start,
            end: start,
            score: 0,
        }
    }

    /// Whether the last move handed out is a noisy one that loses material.
    #[inline(always)]
    pub fn in_bad_noisy(&self) -> bool {
        self.phase == Phase::BadNoisy
    }

    /// The score of the last move handed out, if it was ranked among the quiet ones. None that follows has a higher one.
    #[inline(always)]
    pub fn quiet_score(&self) -> Option<i32> {
        matches!(self.phase, Phase::Quiet | Phase::Likely).then_some(self.score)
    }

    #[inline(always)]
    pub fn next<P: Searchable<Packed = M>, I: Isa>(
        &mut self,
        isa: I,
        position: &P,
        stack: &mut MoveStack<M>,
        histories: &mut Histories,
        mut advice: Advice,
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
                    None => self.phase = if self.killer_first { Phase::Killer } else { Phase::GenerateQuiet },
                },
                Phase::Killer => {
                    self.phase = Phase::GenerateQuiet;
                    if let Some(mv) = self.killer
                        && !self.skip_quiet
                        && self.killer != self.table_move
                        && position.is_legal(isa, mv)
                        && !position.is_noisy(mv)
                        && !position.is_dominated(mv)
                        && (!self.checks_only || position.gives_check(isa, mv))
                    {
                        self.tried_killer = self.killer;
                        return self.killer;
                    }
                }
                Phase::GenerateQuiet | Phase::Quiet if self.skip_quiet => self.phase = Phase::BadNoisy,
                Phase::Likely if self.skip_quiet => return None,
                Phase::GenerateQuiet => {
                    self.phase = match &mut advice {
                        Advice::Policy(guidance) if P::MOVE_CUES > 0 => {
                            self.rank_by_policy(isa, position, stack, histories, guidance)
                        }
                        advice => {
                            let patterns = match advice {
                                Advice::Patterns(patterns) => Some(patterns.of(isa, position)),
                                _ => None,
                            };
                            let (moves, scores) = self.generate_quiet(isa, position, stack);
                            self.rank_by_history(position, moves, scores, histories, patterns);
                            Phase::Quiet
                        }
                    };
                    self.end = stack.moves.len();
                }
                Phase::Likely => match self.take_best(position, stack) {
                    Some(mv) => return Some(mv),
                    // The shortlist comes again among the rest, and the table answers for it.
                    None if self.thorough => {
                        (self.least_promise, self.phase) = (i32::MIN, Phase::GenerateQuiet)
                    }
                    None => return None,
                },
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

    /// The moves above those handed out so far, with the quiet ones added, and room for their scores.
    #[inline(always)]
    fn generate_quiet<'a, P: Searchable<Packed = M>>(
        &self,
        isa: impl Isa,
        position: &P,
        stack: &'a mut MoveStack<M>,
    ) -> (&'a [M], &'a mut [i32]) {
        if P::MOVE_CUES > 0 && self.checks_only {
            let start = stack.moves.len();
            position.generate(isa, Stage::Checks, &mut stack.moves);
            stack.moves.extract_if(start.., |mv| position.is_noisy(*mv)).for_each(drop);
        } else {
            position.generate(isa, Stage::Quiet, &mut stack.moves);
        }
        stack.scores.resize(stack.moves.len(), 0);
        (&stack.moves[self.end..], &mut stack.scores[self.end..])
    }

    #[inline(always)]
    fn rank_by_history<P: Searchable<Packed = M>>(
        &self,
        position: &P,
        moves: &[M],
        scores: &mut [i32],
        histories: &Histories,
        patterns: Option<&MovePatterns>,
    ) {
        for (score, &mv) in scores.iter_mut().zip(moves) {
            let by_pattern = match patterns {
                Some(patterns) => histories.patterns.score(position, patterns, mv),
                None => 0,
            };
            *score = histories.quiet_score(position, mv, self.context)
                + by_pattern
                + when(Some(mv) == self.killer, 1 << 17);
        }
    }

    /// Ranks the quiet and the bad noisy moves as one: their shortlist, if no other promises enough, or else all.
    #[inline(always)]
    fn rank_by_policy<P: Searchable<Packed = M>>(
        &mut self,
        isa: impl Isa,
        position: &P,
        stack: &mut MoveStack<M>,
        histories: &mut Histories,
        Guidance { guide, recent, parameters }: &mut Guidance,
    ) -> Phase {
        let promise =
            |surprise| parameters.promise(surprise + when(self.checks_only, parameters.futile_surprise));
        let suffices = |shortlist: &&Shortlist| {
            shortlist.cut().is_none_or(|cut| promise(cut) - parameters.shortlist_margin < self.least_promise)
        };
        let question = Question::new(position.key(), *recent, self.checks_only);
        let mut shortlist = histories.shortlists.get(question).filter(suffices);
        if shortlist.is_none() {
            stack.moves.extend_from_within(self.bad_start..self.bad_end);
            // Another visit may have another table move, and must then find this one on the list.
            if let Some(mv) = self.table_move
                && position.is_noisy(mv)
                && !position.exchange_at_least(isa, mv, -self.good_noisy_loss)
            {
                stack.moves.push(mv);
            }
            let (moves, surprises) = self.generate_quiet(isa, position, stack);
            if moves.len() > 1 {
                guide.surprises(isa, position, *recent, moves, surprises);
            }
            shortlist = Some(histories.shortlists.put(question, moves, surprises)).filter(suffices);
        }
        let is_whole = shortlist.is_none_or(|shortlist| shortlist.cut().is_none());
        if let Some(shortlist) = shortlist {
            stack.truncate(self.end);
            shortlist.list(&mut stack.moves, &mut stack.scores);
        }
        for (score, &mv) in stack.scores[self.end..].iter_mut().zip(&stack.moves[self.end..]) {
            let history = if position.is_noisy(mv) {
                2 * histories.noisy_score(position, mv)
            } else {
                histories.quiet_score(position, mv, self.context)
            };
            *score = promise(*score)
                + weighed(history, parameters.guided_history_weight)
                + when(Some(mv) == self.killer, parameters.killer_bonus);
        }
        if !is_whole {
            return Phase::Likely;
        }
        self.bad_end = self.bad_start;
        Phase::Quiet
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
            self.score = best >> INDEX_BITS;
            stack.moves[index] = stack.moves[self.next];
            stack.scores[index] = stack.scores[self.next];
            self.next += 1;
            if Some(mv) != self.table_move && Some(mv) != self.tried_killer && !position.is_dominated(mv) {
                return Some(mv);
            }
        }
        None
    }
}
