//! From a proof to a line of play, and from a first line to the shortest.

use gunbai_core::Move;

use crate::search::{Search, UNSTINTED};
use crate::step::{Role, Step};
use crate::value::{Counting, Plies, Question};
use crate::watch::Halt;

/// One move of a line.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Ply {
    pub step: Step,
    pub mv: Move,
    /// The position before the move is mate within this many plies.
    pub plies: Plies,
}

#[derive(Clone, Debug)]
pub(crate) struct Line {
    pub moves: Vec<Ply>,
    /// The first position is mate within this many plies.
    pub plies: Plies,
    /// The nodes that each attempt to shorten it was given.
    pub effort: u64,
    /// Whether it is proven that the first position has no shorter mate.
    pub shortest: bool,
    /// Whether that is proven for every position, so that each defence is a longest one.
    pub exact: bool,
}

impl Line {
    pub fn to_moves(&self) -> Vec<Move> {
        self.moves.iter().map(|ply| ply.mv).collect()
    }
}

impl Search<'_> {
    /// The line from the board's present position, which is known to answer `question` with a mate.
    ///
    /// With an `effort`, each of the attacker's positions gets so many nodes to find a quicker mate,
    /// and the line then follows the defence that has become the longest.
    pub fn trace(&mut self, question: Question, effort: Option<u64>) -> Result<Line, Halt> {
        let mut trail = Vec::new();
        let plies = self.walk(question, effort, &mut trail);
        trail.iter().for_each(|_| self.board.pop());
        Ok(Line {
            moves: trail.iter().map(|&(ply, _)| ply).collect(),
            plies: plies?,
            effort: effort.unwrap_or(0),
            shortest: trail.first().is_none_or(|&(_, exact)| exact),
            exact: trail.iter().all(|&(_, exact)| exact),
        })
    }

    /// Plays the line on the board and in `trail`, with whether each length is exact. Returns the first length.
    fn walk(
        &mut self,
        mut question: Question,
        effort: Option<u64>,
        trail: &mut Vec<(Ply, bool)>,
    ) -> Result<Plies, Halt> {
        loop {
            self.watch.count(|| self.table.permille())?;
            let attacking = self.board.attacking();
            let best =
                if attacking { Some(self.best_check(question)?) } else { self.best_defence(question)? };
            let mut plies = best.map_or(0, |(step, rest)| rest + step.cost());
            let mut exact = !attacking;
            if let Some(effort) = effort {
                if plies < question.bound {
                    // The children prove it at once; asking puts that into the table.
                    self.ask(Question { bound: plies, ..question }, UNSTINTED)?;
                } else if attacking && let Some(verdict) = self.ask(question.after(2), effort)? {
                    exact = !verdict.mate;
                    plies = if verdict.mate { verdict.plies } else { plies };
                }
                if plies < question.bound {
                    question.bound =
                        trail.pop().inspect(|_| self.board.pop()).map_or(plies, |(ply, _)| ply.plies);
                    continue;
                }
            }
            let Some((step, rest)) = best else {
                return Ok(trail.first().map_or(0, |(ply, _)| ply.plies));
            };
            let step =
                if step.role == Role::Refund { self.as_played(&step, question.counting) } else { step };
            trail.push((Ply { step, mv: self.board.unpack(&step), plies }, exact));
            self.board.push(&step, question.counting);
            question.bound = rest;
        }
    }

    /// The capture that `refund` stands for. An interposition that gains time is played out, futile or not.
    fn as_played(&mut self, refund: &Step, counting: Counting) -> Step {
        self.list_steps(counting).into_iter().find(|step| step.bits == refund.bits).unwrap_or(*refund)
    }

    /// The plies that are known to suffice after `step`, if they fit into `question`.
    pub fn known_rest(&self, step: &Step, question: Question) -> Option<Plies> {
        let rest = self.table.shortest_mate(step.spot, question.counting)?;
        (rest <= question.after(step.cost()).bound).then_some(rest)
    }

    /// The same for a step that must fit, proving it again if the table has lost the proof.
    fn rest_after(&mut self, step: &Step, question: Question) -> Result<Plies, Halt> {
        match self.known_rest(step, question) {
            Some(rest) => Ok(rest),
            None => {
                let proof = self.ask_after(step, question, UNSTINTED)?.filter(|verdict| verdict.mate);
                proof.map(|proof| proof.plies).ok_or(Halt)
            }
        }
    }

    /// The check with the quickest known mate, and the plies after it.
    fn best_check(&mut self, question: Question) -> Result<(Step, Plies), Halt> {
        let steps = self.list_steps(question.counting);
        let known = steps.iter().filter_map(|step| Some((*step, self.known_rest(step, question)?)));
        if let Some(best) = known.min_by_key(|(step, rest)| (rest + step.cost(), step.role, step.deferred)) {
            return Ok(best);
        }
        if let Some(step) = self.winning_step(question)? {
            return Ok((step, self.rest_after(&step, question)?));
        }
        // The rules saw a mate in one by themselves.
        for step in steps.iter().filter(|step| step.role != Role::Refund) {
            if self.ask_after(step, Question { bound: 1, ..question }, 0)?.is_some_and(|verdict| verdict.mate)
            {
                return Ok((*step, 0));
            }
        }
        Err(Halt)
    }

    /// The defence with the slowest known mate, and the plies after it; none if it is mate.
    fn best_defence(&mut self, question: Question) -> Result<Option<(Step, Plies)>, Halt> {
        let mut best: Option<(Step, Plies)> = None;
        for step in self.list_steps(question.counting) {
            let rest = self.rest_after(&step, question)?;
            // Interpositions come last, so they are chosen only where they gain time.
            if rest > best.map_or(0, |(_, longest)| longest) {
                best = Some((step, rest));
            }
        }
        Ok(best)
    }

    /// Shortens `line` until it is exact, or until `share` of what is left of the limits is used.
    ///
    /// Two searches take turns with growing effort: one rules out ever longer mates from the first
    /// position, which is quick for short problems, and one mends the line wherever it can.
    pub fn shorten(&mut self, line: &mut Line, counting: Counting, share: f64) {
        const SHARE_FOR_LAST_TRACE: f64 = 0.03;
        let reserve = self.watch.allow(share, SHARE_FOR_LAST_TRACE);
        if self.take_turns(line, counting).is_ok() {
            return;
        }
        self.watch.release(reserve);
        if let Ok(last) = self.trace(Question { bound: line.plies, counting }, Some(0))
            && last.plies < line.plies
        {
            *line = Line { effort: line.effort, ..last };
        }
    }

    fn take_turns(&mut self, line: &mut Line, counting: Counting) -> Result<(), Halt> {
        let (mut floor, mut effort): (Plies, u64) = (1, 256);
        let mut plies = line.plies;
        loop {
            while floor < plies {
                match self.ask(Question { bound: floor, counting }, effort.saturating_mul(16))? {
                    Some(proof) if proof.mate => plies = proof.plies,
                    Some(disproof) => floor = disproof.plies.saturating_add(2),
                    None => break,
                }
            }
            line.shortest |= floor >= line.plies;
            *line = self.trace(Question { bound: plies, counting }, Some(effort))?;
            plies = line.plies;
            line.shortest |= floor >= plies;
            if counting == Counting::Plain {
                self.watch.length = Some(line.moves.len());
            }
            if line.exact {
                return Ok(());
            }
            effort = effort.saturating_mul(3);
        }
    }
}
