//! Depth-first proof-number search (df-pn).
//!
//! The search keeps its own stack, since a line can be thousands of plies long.

mod frame;
mod path;
mod team;

use frame::{Child, Frame};
use path::Path;
use team::Member;

use crate::board::{Board, Survey};
use crate::edge::Edge;
use crate::hand::Hand;
use crate::table::{Open, ProofTable};
use crate::value::{Counting, ENDLESS, INFINITE, Numbers, Question, Reliance, Verdict};
use crate::watch::{Halt, Watch};

/// The longest line that the search follows.
const DEEPEST: u16 = 6000;

/// No limit on the nodes of one search.
pub(crate) const UNSTINTED: u64 = u64::MAX;

/// The nodes that each of several tasks gets in its first turn.
const FIRST_EFFORT: u64 = 300;

pub(crate) struct Search<'a> {
    pub board: Box<dyn Board>,
    pub table: ProofTable,
    pub watch: Watch<'a>,
    /// What went wrong inside the solver, if anything did.
    pub failure: Option<&'static str>,
    /// The threads that work on a hard question.
    threads: usize,
    /// This thread's place among them, while they do.
    member: Option<Member>,
    path: Path,
    frames: Vec<Frame>,
    edges: Vec<Edge>,
    children: Vec<Child>,
    /// How many new positions must be reached before thresholds count again; see [`Search::advance`].
    push: u32,
    /// The edge by which the root last won.
    winner: Option<Edge>,
}

impl<'a> Search<'a> {
    pub fn new(board: Box<dyn Board>, table: ProofTable, watch: Watch<'a>, threads: usize) -> Search<'a> {
        Search {
            board,
            table,
            watch,
            failure: None,
            threads,
            member: None,
            path: Path::new(),
            frames: Vec::new(),
            edges: Vec::new(),
            children: Vec::new(),
            push: 0,
            winner: None,
        }
    }

    /// Gives up on something that cannot happen, so that it does not pass for a limit.
    #[cold]
    pub fn fail(&mut self, what: &'static str) -> Halt {
        self.failure.get_or_insert(what);
        Halt
    }

    /// Counts work that expands no position, so that the limits hold there too.
    pub fn tick(&mut self) -> Result<(), Halt> {
        self.watch.count(|| self.table.permille())
    }

    /// Lets `work` decide each of `tasks` with growing effort, up to `most_effort`. They take turns, so
    /// that a hard one does not starve the others. Those left undecided stay in `tasks`.
    pub fn in_turns<T>(
        &mut self,
        tasks: &mut Vec<T>,
        most_effort: u64,
        mut work: impl FnMut(&mut Self, &mut T, u64) -> Result<bool, Halt>,
    ) -> Result<(), Halt> {
        let (mut effort, mut halt) = (FIRST_EFFORT.min(most_effort), Ok(()));
        loop {
            tasks.retain_mut(|task| {
                let decided = halt.and_then(|()| work(self, task, effort));
                halt = decided.map(|_| ());
                !decided.unwrap_or(false)
            });
            if tasks.is_empty() || halt.is_err() || effort == most_effort {
                return halt;
            }
            effort = effort.saturating_mul(3).min(most_effort);
        }
    }

    /// Every check, or every defence, in the board's present position.
    pub fn list_edges(&mut self, counting: Counting) -> Vec<Edge> {
        let mut edges = Vec::new();
        self.board.edges(counting, &mut edges, &self.table);
        edges
    }

    /// Answers `question` for the board's present position, unless that takes more than `effort` nodes.
    pub fn ask(&mut self, question: Question, effort: u64) -> Result<Option<Verdict>, Halt> {
        match self.table.look_up(self.board.spot(), question, Numbers::default()) {
            Ok(verdict) => Ok(Some(verdict)),
            Err(_) if self.threads > 1 => self.run_together(question, effort),
            Err(_) => self.run(question, effort),
        }
    }

    /// Whether the answer to `question` is a mate, unless that takes more than `effort` nodes.
    pub fn mates(&mut self, question: Question, effort: u64) -> Result<Option<bool>, Halt> {
        Ok(self.ask(question, effort)?.map(|verdict| verdict.mate))
    }

    /// Answers `question`, which is put to the present position, for the case that `edge` is played.
    pub fn ask_after(
        &mut self,
        edge: &Edge,
        question: Question,
        effort: u64,
    ) -> Result<Option<Verdict>, Halt> {
        self.board.push(edge, question.counting);
        let answer = self.ask(question.after(edge.cost()), effort);
        self.board.pop();
        answer
    }

    /// The edge by which the side to move wins, unless it loses or needs no search to win.
    pub fn winning_edge(&mut self, question: Question) -> Result<Option<Edge>, Halt> {
        self.run(question, UNSTINTED)?;
        Ok(self.winner)
    }

    fn run(&mut self, question: Question, effort: u64) -> Result<Option<Verdict>, Halt> {
        self.watch.count(|| self.table.permille())?;
        let last_node = self.watch.nodes.saturating_add(effort);
        let mut halt = Ok(());
        (self.push, self.winner) = (0, None);
        self.enter(question, Numbers { proof: INFINITE, disproof: INFINITE }, true);
        loop {
            let go_on = halt.is_ok() && self.watch.nodes < last_node;
            if let Some((child, thresholds)) = self.advance().filter(|_| go_on) {
                if self.member.as_ref().is_some_and(|member| member.is_due(self.watch.nodes)) {
                    self.catch_up();
                    continue;
                }
                halt = self.watch.count(|| self.table.permille());
                if halt.is_ok() {
                    self.descend(child, thresholds);
                }
                continue;
            }
            let (outcome, numbers) = self.leave();
            if self.frames.is_empty() {
                // A disproof that still relies on something met the limit on depth, and proves nothing.
                return halt.map(|()| outcome.filter(|verdict| verdict.reliance == Reliance::NONE));
            }
            self.board.pop();
            self.absorb(outcome, numbers);
        }
    }

    #[inline(always)]
    fn top(&mut self) -> &mut Frame {
        self.frames.last_mut().expect("a search has a root")
    }

    /// The child to search next and its thresholds, unless the top frame is done.
    ///
    /// Numbers that went round a cycle can exceed every threshold without any position being
    /// expanded. So below a child that was met nearer to the root, thresholds give way until the
    /// search has reached something new (Kishimoto's threshold control).
    #[inline(always)]
    fn advance(&mut self) -> Option<(Child, Numbers)> {
        let frame = self.frames.last_mut().filter(|frame| frame.outcome.is_none())?;
        let children = &self.children[frame.first_child..];
        let mut choice = frame.choose(children);
        let (numbers, mut thresholds) = (frame.numbers, frame.thresholds);
        if self.push > 0 {
            thresholds.proof = thresholds.proof.max(numbers.proof + 1);
            thresholds.disproof = thresholds.disproof.max(numbers.disproof + 1);
        } else if frame.inherited_push
            || numbers.proof >= thresholds.proof
            || numbers.disproof >= thresholds.disproof
        {
            return None;
        }
        if let Some(member) = self.member.as_ref().filter(|_| frame.accompanied) {
            let is_taken =
                |child: &Child| member.is_taken(self.path.depth() + 1, self.edges[child.edge as usize].spot);
            // In this order, since a look at another thread's path is slow.
            if frame.has_rival(children, &choice, thresholds) && is_taken(&children[choice.index]) {
                choice = frame.give_way(children, choice, thresholds, is_taken);
            }
        }
        frame.chosen = frame.first_child + choice.index;
        let child = children[choice.index];
        Some((child, frame.thresholds_below(thresholds, &choice, &child)))
    }

    #[inline(always)]
    fn descend(&mut self, child: Child, thresholds: Numbers) {
        let edge = self.edges[child.edge as usize];
        let question = self.top().question;
        if !child.searched {
            self.push = self.push.saturating_sub(1);
        }
        self.board.push(&edge, question.counting);
        self.enter(question.after(edge.cost()), thresholds, !child.searched);
    }

    /// Expands the board's present position into a new top frame.
    fn enter(&mut self, question: Question, thresholds: Numbers, new: bool) {
        let (spot, first_edge) = (self.board.spot(), self.edges.len());
        self.path.push(spot);
        let accompanied = self.member.as_ref().is_some_and(|member| {
            member.mark(self.path.depth(), Some(spot));
            let parent = self.frames.last();
            parent.is_none_or(|parent| parent.accompanied && member.is_taken(self.path.depth(), spot))
        });
        let survey = if self.path.depth() < DEEPEST {
            self.board.survey(question, &mut self.edges, &self.table)
        } else {
            Survey::Settled(Verdict { reliance: Reliance::on(0), ..Verdict::escape(spot.hand, ENDLESS) })
        };
        let (failure, outcome) = match survey {
            Survey::Settled(verdict) => (verdict, Some(verdict)),
            Survey::Open(failure) => (failure, None),
        };
        let deferred = self.edges[first_edge..].iter().filter(|edge| edge.deferred).count() as u32;
        let attacking = self.board.attacking();
        self.frames.push(Frame {
            spot,
            question,
            attacking,
            thresholds,
            first_edge,
            first_child: self.children.len(),
            chosen: 0,
            deferred,
            failure,
            outcome,
            numbers: Numbers { proof: 1, disproof: 1 },
            nodes_before: self.watch.nodes,
            inherited_push: self.push > 0 && !new,
            accompanied,
        });
        let mut met_before = false;
        for index in first_edge..self.edges.len() {
            if !self.edges[index].deferred && self.top().outcome.is_none() {
                met_before |= self.admit(index);
            }
        }
        self.settle_if_childless();
        if met_before && question.bound == ENDLESS && self.top().outcome.is_none() {
            self.push += 1;
        }
    }

    /// Makes an edge a child, or takes its verdict and admits the edge that waited for it. Returns
    /// whether the child was met nearer to the root.
    #[inline(always)]
    fn admit(&mut self, mut index: usize) -> bool {
        loop {
            let edge = self.edges[index];
            match self.assess(&edge) {
                Ok(verdict) => match self.take_verdict(&edge, verdict) {
                    Some(next) => index = next,
                    None => return false,
                },
                Err(open) => {
                    let searched = open.depth.is_some();
                    self.children.push(Child { edge: index as u32, numbers: open.numbers, searched });
                    return open.depth.is_some_and(|depth| depth <= self.path.depth());
                }
            }
        }
    }

    /// What is known of the position after `edge` without expanding it.
    #[inline(always)]
    fn assess(&mut self, edge: &Edge) -> Result<Verdict, Open> {
        let question = self.top().question.after(edge.cost());
        if question.bound < 0 && !(question.counting == Counting::Book && edge.blocks()) {
            return Ok(Verdict::escape(Hand::ANY, question.bound));
        }
        self.table.look_up(edge.spot, question, edge.numbers()).or_else(|open| {
            if let Some(verdict) = self.path.repetition(edge.spot) {
                return Ok(verdict);
            }
            open.cyclic.then(|| self.path.recall(edge.spot, question)).flatten().ok_or(open)
        })
    }

    /// Lets the top frame win by `edge`, or lose that edge. Returns the edge that waited for it.
    #[inline(always)]
    fn take_verdict(&mut self, edge: &Edge, verdict: Verdict) -> Option<usize> {
        let at_root = self.frames.len() == 1;
        let frame = self.frames.last_mut()?;
        let mut verdict = frame.carried_back(edge, verdict);
        if verdict.mate == frame.attacking {
            if !verdict.mate {
                verdict.hand = verdict.hand.intersection(self.board.hand_sparing(edge));
            }
            frame.outcome = Some(verdict);
            self.winner = at_root.then_some(*edge);
            return None;
        }
        frame.add_failure(verdict);
        self.wake(|waiting| waiting.group == edge.group)
    }

    /// Takes the first deferred edge that `wanted` accepts off the waiting list.
    #[inline(always)]
    fn wake(&mut self, wanted: impl Fn(&Edge) -> bool) -> Option<usize> {
        let frame = self.frames.last_mut().filter(|frame| frame.deferred > 0)?;
        let waiting = &mut self.edges[frame.first_edge..];
        let place = waiting.iter().position(|edge| edge.deferred && !edge.woken && wanted(edge))?;
        waiting[place].woken = true;
        frame.deferred -= 1;
        Some(frame.first_edge + place)
    }

    /// Loses the top frame if every edge has failed.
    #[inline(always)]
    fn settle_if_childless(&mut self) {
        while self.top().outcome.is_none() && self.top().first_child == self.children.len() {
            match self.wake(|_| true) {
                Some(index) => _ = self.admit(index),
                None => self.top().outcome = Some(self.top().failure),
            }
        }
    }

    /// Stores and removes the top frame.
    fn leave(&mut self) -> (Option<Verdict>, Numbers) {
        let depth = self.path.depth();
        let Frame { spot, question, outcome, numbers, nodes_before, first_edge, first_child, .. } =
            *self.top();
        let outcome = outcome.map(|verdict| Verdict { reliance: verdict.reliance.above(depth), ..verdict });
        let work = self.watch.nodes - nodes_before + 1;
        match outcome {
            Some(verdict) if verdict.reliance == Reliance::NONE => {
                self.table.store_verdict(spot.key, &verdict, work, self.watch.late);
            }
            _ => {
                outcome.inspect(|&verdict| self.path.note(spot, verdict));
                let open = Open { numbers, depth: Some(depth), cyclic: outcome.is_some() };
                self.table.store_open(spot, question, open, work, self.watch.late);
            }
        }
        self.edges.truncate(first_edge);
        self.children.truncate(first_child);
        self.frames.pop();
        self.path.pop();
        if let Some(member) = &self.member {
            member.mark(depth, None);
        }
        (outcome, numbers)
    }

    /// Hands the top frame what the search of its chosen child found.
    #[inline(always)]
    fn absorb(&mut self, outcome: Option<Verdict>, numbers: Numbers) {
        let chosen = self.top().chosen;
        let Some(verdict) = outcome else {
            self.children[chosen] = Child { numbers, searched: true, ..self.children[chosen] };
            return;
        };
        let edge = self.edges[self.children.remove(chosen).edge as usize];
        if let Some(next) = self.take_verdict(&edge, verdict) {
            self.admit(next);
        }
        self.settle_if_childless();
    }
}
