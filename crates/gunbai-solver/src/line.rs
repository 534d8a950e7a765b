//! From a proof to a line of play, and from a first line to the shortest.

use gunbai_core::Move;

use crate::edge::{Edge, Role};
use crate::search::{Search, UNSTINTED};
use crate::value::{Counting, Plies, Question};
use crate::watch::Halt;

/// One move of a line.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Ply {
    pub edge: Edge,
    pub mv: Move,
    /// The position before the move is mate within this many plies.
    pub plies: Plies,
}

/// A move in place of a line's own.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Departure {
    /// How many of the line's moves come before it.
    pub index: usize,
    pub ply: Ply,
    pub attacking: bool,
}

impl Departure {
    /// Its move, and then `tail`.
    pub fn followed_by(&self, tail: &[Ply]) -> Vec<Move> {
        [self.ply].iter().chain(tail).map(|ply| ply.mv).collect()
    }
}

#[derive(Clone, Debug)]
pub(crate) struct MateLine {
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

impl MateLine {
    pub fn to_moves(&self) -> Vec<Move> {
        moves_of(&self.moves)
    }
}

pub(crate) fn moves_of(line: &[Ply]) -> Vec<Move> {
    line.iter().map(|ply| ply.mv).collect()
}

/// The nodes that each attempt to shorten a side line is given.
const EFFORT_FOR_SIDE_LINES: u64 = 2000;

impl Search<'_> {
    /// The line from the board's present position, which is known to answer `question` with a mate.
    ///
    /// With an `effort`, each of the attacker's positions gets so many nodes to find a quicker mate,
    /// and the line then follows the defence that has become the longest.
    pub fn trace(&mut self, question: Question, effort: Option<u64>) -> Result<MateLine, Halt> {
        let (mut trail, first_check) = (Vec::new(), usize::from(!self.board.attacking()));
        let plies = self.walk(question, effort, &mut trail);
        trail.iter().for_each(|_| self.board.pop());
        Ok(MateLine {
            moves: trail.iter().map(|&(ply, _)| ply).collect(),
            plies: plies?,
            effort: effort.unwrap_or(0),
            shortest: trail.get(first_check).is_none_or(|&(_, exact)| exact),
            exact: trail.iter().all(|&(_, exact)| exact),
        })
    }

    /// A book's line from the present position, which is known to be mate within `plies`.
    pub fn side_line(&mut self, plies: Plies) -> Result<Vec<Ply>, Halt> {
        Ok(self.trace(Question::book(plies), Some(EFFORT_FOR_SIDE_LINES))?.moves)
    }

    /// Every check, or every defence, as a book's line would hold it.
    pub fn list_plies(&mut self) -> Vec<Ply> {
        let edges = self.list_edges(Counting::Book).into_iter().filter(|edge| edge.role != Role::Refund);
        edges.map(|edge| Ply { edge, mv: self.board.unpack(&edge), plies: 0 }).collect()
    }

    /// Each other check or defence along `line`, and at its end, after the number of its moves before it.
    pub fn departures(&mut self, line: &[Ply]) -> Vec<Departure> {
        let mut departures = Vec::new();
        for index in 0..=line.len() {
            let (played, attacking) = (line.get(index), self.board.attacking());
            let others =
                self.list_plies().into_iter().filter(|ply| played.is_none_or(|played| played.mv != ply.mv));
            departures.extend(others.map(|ply| Departure { index, ply, attacking }));
            played.inspect(|played| self.board.push(&played.edge, Counting::Book));
        }
        line.iter().for_each(|_| self.board.pop());
        departures
    }

    /// Calls `work` with the board after `departure` from `line`.
    pub fn departing<R>(
        &mut self,
        line: &[Ply],
        departure: &Departure,
        work: impl FnOnce(&mut Self) -> R,
    ) -> R {
        self.after(&line[..departure.index], |search| search.after(&[departure.ply], work))
    }

    /// Plays the line on the board and in `trail`, with whether each length is exact. Returns the first length.
    fn walk(
        &mut self,
        mut question: Question,
        effort: Option<u64>,
        trail: &mut Vec<(Ply, bool)>,
    ) -> Result<Plies, Halt> {
        loop {
            self.tick()?;
            let attacking = self.board.attacking();
            let best =
                if attacking { Some(self.best_check(question)?) } else { self.best_defence(question)? };
            let mut plies = best.map_or(0, |(edge, rest)| rest + edge.cost());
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
            let Some((edge, rest)) = best else {
                return Ok(trail.first().map_or(0, |(ply, _)| ply.plies));
            };
            let edge =
                if edge.role == Role::Refund { self.as_played(&edge, question.counting) } else { edge };
            trail.push((Ply { edge, mv: self.board.unpack(&edge), plies }, exact));
            self.board.push(&edge, question.counting);
            question.bound = rest;
        }
    }

    /// The capture that `refund` stands for. An interposition that gains time is played out, futile or not.
    fn as_played(&mut self, refund: &Edge, counting: Counting) -> Edge {
        self.list_edges(counting).into_iter().find(|edge| edge.bits == refund.bits).unwrap_or(*refund)
    }

    /// The plies that are known to suffice after `edge`, if they fit into `question`.
    pub fn known_rest(&self, edge: &Edge, question: Question) -> Option<Plies> {
        let rest = self.table.shortest_mate(edge.spot, question.counting)?;
        (rest <= question.after(edge.cost()).bound).then_some(rest)
    }

    /// The same for an edge that must fit, proving it again if the table has lost the proof.
    pub fn rest_after(&mut self, edge: &Edge, question: Question) -> Result<Plies, Halt> {
        match self.known_rest(edge, question) {
            Some(rest) => Ok(rest),
            None => {
                let verdict = self.ask_after(edge, question, UNSTINTED)?.ok_or(Halt)?;
                if verdict.mate {
                    Ok(verdict.plies)
                } else {
                    Err(self.fail("a move of a proven mate was disproved"))
                }
            }
        }
    }

    /// The check with the quickest known mate, and the plies after it.
    fn best_check(&mut self, question: Question) -> Result<(Edge, Plies), Halt> {
        let edges = self.list_edges(question.counting);
        let known = edges.iter().filter_map(|edge| Some((*edge, self.known_rest(edge, question)?)));
        if let Some(best) = known.min_by_key(|(edge, rest)| (rest + edge.cost(), edge.role, edge.deferred)) {
            return Ok(best);
        }
        if let Some(edge) = self.winning_edge(question)? {
            return Ok((edge, self.rest_after(&edge, question)?));
        }
        // The rules saw a mate in one by themselves.
        for edge in edges.iter().filter(|edge| edge.role != Role::Refund) {
            if self.ask_after(edge, Question { bound: 1, ..question }, 0)?.is_some_and(|verdict| verdict.mate)
            {
                return Ok((*edge, 0));
            }
        }
        Err(self.fail("a proven mate has no first move"))
    }

    /// The defence with the slowest known mate, and the plies after it; none if it is mate.
    fn best_defence(&mut self, question: Question) -> Result<Option<(Edge, Plies)>, Halt> {
        let mut best: Option<(Edge, Plies)> = None;
        for edge in self.list_edges(question.counting) {
            let rest = self.rest_after(&edge, question)?;
            // Interpositions come last, so they are chosen only where they gain time.
            if rest > best.map_or(0, |(_, longest)| longest) {
                best = Some((edge, rest));
            }
        }
        Ok(best)
    }

    /// Shortens `line` until it is exact, or until `share` of what is left of the limits is used.
    ///
    /// Two searches take turns with growing effort: one rules out ever longer mates from the first
    /// position, which is quick for short problems, and one mends the line wherever it can.
    pub fn shorten(&mut self, line: &mut MateLine, counting: Counting, share: f64) {
        const SHARE_FOR_LAST_TRACE: f64 = 0.03;
        let reserve = self.watch.allow(share, SHARE_FOR_LAST_TRACE);
        if self.take_turns(line, counting).is_ok() {
            return;
        }
        self.watch.release(reserve);
        if let Ok(last) = self.trace(Question { bound: line.plies, counting }, Some(0))
            && last.plies < line.plies
        {
            *line = MateLine { effort: line.effort, ..last };
        }
    }

    fn take_turns(&mut self, line: &mut MateLine, counting: Counting) -> Result<(), Halt> {
        let (mut floor, mut effort): (Plies, u64) = (self.board.attacking().into(), 256);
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
