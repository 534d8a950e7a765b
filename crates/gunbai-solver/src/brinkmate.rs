//! Brinkmates (必至): the attacker checks or threatens mate at every move, and the last threat cannot be met.
//!
//! A plain search to a growing depth, which asks the mate search about each threat and each defence.

use std::collections::HashMap;

use gunbai_core::{Move, Position};
use gunbai_games::AnyPosition;

use crate::edge::Edge;
use crate::search::{Search, UNSTINTED};
use crate::solve::{quietly, searching};
use crate::value::{Counting, Question};
use crate::watch::Halt;
use crate::{Answer, Goal, Options, Phase, Progress, Solution, solve};

/// The nodes of the first round, of which one question about a mate may take a part. Both grow together,
/// so that neither a hard question nor a deep line starves the rest.
const FIRST_ROUND: u64 = 32_000;
const QUESTIONS_IN_A_ROUND: u64 = 128;
const QUESTIONS_IN_A_TRY: u64 = 16;
/// After so many undecided defences a move is put off to the next round.
const MOST_UNDECIDED_DEFENCES: usize = 3;
/// About 100 MB.
const MOST_REMEMBERED: usize = 1 << 20;
/// No search gets this deep; it bounds the recursion.
const MOST_PLIES: usize = 99;

/// Whether the side to move has a brinkmate.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum BrinkmateAnswer {
    /// It has, or it even mates by checks.
    Found(Brinkmate),
    /// It is proven that it has none within the plies allowed.
    None,
    /// A limit came first.
    Unknown {
        /// It is proven that there is none within so many plies.
        none_within: usize,
    },
}

/// A proven brinkmate.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Brinkmate {
    /// The moves up to the last threat, against the longest defence.
    pub moves: Vec<Move>,
    /// Whether it is proven that none is shorter.
    pub shortest: bool,
    /// The mate that the last move threatens, unless a limit came first.
    pub threat: Vec<Move>,
    /// Whether no threat is needed, and `moves` is a mate by checks.
    pub is_mate: bool,
}

/// Whether the side that has just moved threatens mate: the mate by checks that it would have if it could move again.
///
/// A check is no threat, so it gets [`Answer::NoMate`]. It runs as [`solve`] does.
pub fn threat(
    position: &AnyPosition,
    options: &Options,
    stop: &dyn Fn() -> bool,
    progress: &mut dyn FnMut(&Progress),
) -> Solution {
    let mut passed = position.clone();
    if position.decided().is_some() || position.in_check() || passed.play(Move::Pass).is_err() {
        return Solution { answer: Answer::NoMate, nodes: 0, time: Default::default(), failure: None };
    }
    solve(&passed, &Options { attacker: None, ..options.clone() }, stop, progress)
}

/// Looks for the side to move's shortest brinkmate within `most_plies`, or with [`Goal::First`] for any.
/// It runs as [`solve`] does.
pub fn brinkmate(
    position: &AnyPosition,
    most_plies: usize,
    options: &Options,
    stop: &dyn Fn() -> bool,
    progress: &mut dyn FnMut(&Progress),
) -> Solution<BrinkmateAnswer> {
    searching(position, &Options { attacker: None, ..options.clone() }, stop, progress, |search| {
        search.watch.phase = Phase::Brinkmate;
        let mut siege = Siege::new(search, position);
        let mut answer = BrinkmateAnswer::Unknown { none_within: 0 };
        // After a limit, the answer is what was known by then.
        _ = siege.deepen(most_plies.min(MOST_PLIES), options.goal, &mut answer);
        answer
    })
}

/// What a move achieves where a brinkmate is wanted.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum BrinkmateTry {
    /// It leads to one in time, or even mates by checks.
    Forced,
    /// It neither checks nor threatens mate, or it is a check where the last threat is due.
    NoThreat,
    /// This defence holds.
    Met(Move),
    /// The nodes ran out.
    Unknown,
}

/// Whether `mv` leads to a brinkmate within `plies`, which counts `mv` itself.
#[must_use]
pub fn try_brinkmate(position: &AnyPosition, mv: Move, plies: usize, nodes: u64) -> BrinkmateTry {
    quietly(position, nodes, |search| {
        let edge = search.board.all_moves().into_iter().find(|edge| search.board.unpack(edge) == mv);
        let Some(edge) = edge else { return BrinkmateTry::NoThreat };
        let mut siege =
            Siege { effort: nodes / QUESTIONS_IN_A_TRY, last_node: nodes, ..Siege::new(search, position) };
        match siege.after(&edge, |siege| siege.try_move(plies.clamp(1, MOST_PLIES) - 1)) {
            Ok((Outcome::Forced(_), _)) => BrinkmateTry::Forced,
            Ok((Outcome::Refuted(defence), _)) => defence.map_or(BrinkmateTry::NoThreat, BrinkmateTry::Met),
            Ok((Outcome::Undecided, _)) | Err(Halt) => BrinkmateTry::Unknown,
        }
    })
}

#[derive(Clone)]
enum Outcome {
    /// With the longest line. It is empty where the attacker mates by checks.
    Forced(Vec<Move>),
    /// By this defence, if one was needed.
    Refuted(Option<Move>),
    Undecided,
}

/// What is known of a position in which the attacker is to move.
#[derive(Default)]
struct Knowledge {
    none_within: usize,
    line: Option<Vec<Move>>,
}

struct Siege<'s, 'a> {
    search: &'s mut Search<'a>,
    stalemate_draws: bool,
    known: HashMap<u64, Knowledge>,
    /// How often each defence has refuted a move. Those are tried first.
    refutations: HashMap<u32, u32>,
    /// The nodes for one question about a mate, and the node count at which the round ends.
    effort: u64,
    last_node: u64,
}

impl<'s, 'a> Siege<'s, 'a> {
    fn new(search: &'s mut Search<'a>, position: &AnyPosition) -> Siege<'s, 'a> {
        Siege {
            search,
            stalemate_draws: position.spec().endings.stalemate_draws,
            known: HashMap::new(),
            refutations: HashMap::new(),
            effort: 0,
            last_node: 0,
        }
    }

    fn deepen(
        &mut self,
        mut most_plies: usize,
        goal: Goal,
        answer: &mut BrinkmateAnswer,
    ) -> Result<(), Halt> {
        let mut round = FIRST_ROUND;
        loop {
            self.effort = round;
            let mates = self.mates()?;
            if mates == Some(true) {
                let (moves, shortest) = self.mate(goal)?;
                *answer =
                    BrinkmateAnswer::Found(Brinkmate { moves, shortest, threat: Vec::new(), is_mate: true });
                return Ok(());
            }
            self.effort = round / QUESTIONS_IN_A_ROUND;
            self.last_node = self.search.watch.nodes.saturating_add(round);
            let outcome = self.attack(most_plies);
            if let (BrinkmateAnswer::Unknown { none_within }, Some(false)) = (&mut *answer, mates) {
                *none_within =
                    self.known.get(&self.search.board.spot().hash()).map_or(0, |root| root.none_within);
            }
            match outcome? {
                Outcome::Forced(moves) if !moves.is_empty() => {
                    most_plies = moves.len().saturating_sub(2);
                    self.search.watch.length = Some(moves.len());
                    let threat = self.last_threat(&moves);
                    let shortest = moves.len() == 1;
                    *answer = BrinkmateAnswer::Found(Brinkmate { moves, shortest, threat, is_mate: false });
                    if goal == Goal::First {
                        return Ok(());
                    }
                    continue;
                }
                Outcome::Refuted(_) if mates.is_some() => break,
                _ => round = round.saturating_mul(2),
            }
        }
        match answer {
            BrinkmateAnswer::Found(found) => found.shortest = true,
            _ => *answer = BrinkmateAnswer::None,
        }
        Ok(())
    }

    /// Whether the attacker, who is to move, mates by checks.
    fn mates(&mut self) -> Result<Option<bool>, Halt> {
        if self.search.board.king_capture().is_some() {
            return Ok(Some(true));
        }
        self.search.mates(Question::ANY_MATE, self.effort)
    }

    /// The mate that [`Siege::mates`] has found, and whether it is proven shortest.
    fn mate(&mut self, goal: Goal) -> Result<(Vec<Move>, bool), Halt> {
        if let Some(capture) = self.search.board.king_capture() {
            return Ok((vec![capture], true));
        }
        let proof = self.search.ask(Question::ANY_MATE, UNSTINTED)?.ok_or(Halt)?;
        let mut line = self.search.trace(Question::plain(proof.plies), None)?;
        if goal > Goal::First {
            self.search.shorten(&mut line, Counting::Plain, 0.5);
            self.search.watch.allow(1.0, 0.0);
        }
        Ok((line.to_moves(), line.shortest || line.moves.len() == 1))
    }

    /// The mate that is threatened after `moves`.
    fn last_threat(&mut self, moves: &[Move]) -> Vec<Move> {
        let board = &mut self.search.board;
        for &mv in moves {
            let edge = board.all_moves().into_iter().find(|edge| board.unpack(edge) == mv);
            board.push(&edge.expect("the line was made of these moves"), Counting::Plain);
        }
        board.pass();
        let threat = self
            .search
            .ask(Question::ANY_MATE, UNSTINTED)
            .and_then(|proof| self.search.side_line(proof.filter(|proof| proof.mate).ok_or(Halt)?.plies));
        (0..=moves.len()).for_each(|_| self.search.board.pop());
        threat.unwrap_or_default().iter().map(|ply| ply.mv).collect()
    }

    fn after<R>(&mut self, edge: &Edge, work: impl FnOnce(&mut Self) -> Result<R, Halt>) -> Result<R, Halt> {
        self.search.tick()?;
        self.search.board.push(edge, Counting::Plain);
        let result = work(self);
        self.search.board.pop();
        result
    }

    /// The attacker is to move and is not known to mate. Is there a brinkmate within `most_plies`?
    fn attack(&mut self, most_plies: usize) -> Result<Outcome, Halt> {
        let key = self.search.board.spot().hash();
        if self.known.len() >= MOST_REMEMBERED {
            self.known.retain(|_, known| known.line.is_some() || known.none_within > 1);
        }
        let known = self.known.entry(key).or_default();
        if let Some(line) = known.line.as_ref().filter(|line| line.len() <= most_plies) {
            return Ok(Outcome::Forced(line.clone()));
        }
        let mut outcome = Outcome::Refuted(None);
        for plies in ((known.none_within + 1) | 1..=most_plies).step_by(2) {
            outcome = self.try_moves(plies)?;
            match &outcome {
                Outcome::Forced(line) => {
                    self.known.entry(key).or_default().line = Some(line.clone());
                    break;
                }
                Outcome::Refuted(_) => self.known.entry(key).or_default().none_within = plies,
                Outcome::Undecided => {}
            }
        }
        Ok(outcome)
    }

    fn try_moves(&mut self, plies: usize) -> Result<Outcome, Halt> {
        let mut outcome = Outcome::Refuted(None);
        for edge in self.search.board.all_moves() {
            if self.search.watch.nodes >= self.last_node {
                return Ok(Outcome::Undecided);
            }
            match self.after(&edge, |siege| siege.try_move(plies - 1))? {
                (Outcome::Forced(rest), true) if rest.is_empty() => return Ok(Outcome::Forced(rest)),
                (Outcome::Forced(rest), _) => {
                    return Ok(Outcome::Forced([vec![self.search.board.unpack(&edge)], rest].concat()));
                }
                (Outcome::Refuted(_), _) => {}
                (Outcome::Undecided, _) => outcome = Outcome::Undecided,
            }
        }
        Ok(outcome)
    }

    /// What the move just played achieves with `plies` left, and whether it is a check.
    fn try_move(&mut self, plies: usize) -> Result<(Outcome, bool), Halt> {
        if self.search.board.position().decided().is_some() {
            return Ok((Outcome::Refuted(None), false));
        }
        if self.search.board.in_check() {
            return Ok((if plies == 0 { Outcome::Refuted(None) } else { self.defend(plies)? }, true));
        }
        self.search.board.pass();
        let threatens = self.mates();
        self.search.board.pop();
        let outcome = match threatens? {
            Some(false) => Outcome::Refuted(None),
            Some(true) => self.defend(plies)?,
            None => match self.defend(plies)? {
                refuted @ Outcome::Refuted(_) => refuted,
                _ => Outcome::Undecided,
            },
        };
        Ok((outcome, false))
    }

    /// The defender is to move. Does every move lose to a mate, or to a brinkmate that ends within `plies`?
    fn defend(&mut self, plies: usize) -> Result<Outcome, Halt> {
        let mut defences = self.search.board.all_moves();
        if defences.is_empty() && self.stalemate_draws && !self.search.board.in_check() {
            return Ok(Outcome::Refuted(None));
        }
        defences.sort_by_cached_key(|edge| u32::MAX - self.refutations.get(&edge.bits).unwrap_or(&0));
        let (mut longest, mut undecided) = (Vec::new(), 0);
        for edge in defences {
            if undecided == MOST_UNDECIDED_DEFENCES || self.search.watch.nodes >= self.last_node {
                return Ok(Outcome::Undecided);
            }
            match self.after(&edge, |siege| siege.after_defence(plies))? {
                Outcome::Forced(rest) if !rest.is_empty() && rest.len() >= longest.len() => {
                    longest = [vec![self.search.board.unpack(&edge)], rest].concat();
                }
                Outcome::Forced(_) => {}
                Outcome::Undecided => undecided += 1,
                Outcome::Refuted(_) => {
                    let count = self.refutations.entry(edge.bits).or_default();
                    *count = count.saturating_add(1);
                    return Ok(Outcome::Refuted(Some(self.search.board.unpack(&edge))));
                }
            }
        }
        Ok(if undecided > 0 { Outcome::Undecided } else { Outcome::Forced(longest) })
    }

    fn after_defence(&mut self, plies: usize) -> Result<Outcome, Halt> {
        let mates = self.mates()?;
        if mates == Some(true) {
            return Ok(Outcome::Forced(Vec::new()));
        }
        let outcome = if plies == 0 { Outcome::Refuted(None) } else { self.attack(plies - 1)? };
        Ok(if mates.is_none() && matches!(outcome, Outcome::Refuted(_)) {
            Outcome::Undecided
        } else {
            outcome
        })
    }
}
