//! Depth-first proof-number search (df-pn).
//!
//! The search keeps its own stack, since a line can be thousands of plies long.

mod frame;
mod path;

use frame::{Child, Frame};
use path::Path;

use crate::board::{Board, Survey};
use crate::hand::Hand;
use crate::step::Step;
use crate::table::{Open, Table};
use crate::value::{Counting, ENDLESS, INFINITE, Numbers, Question, Reliance, Verdict};
use crate::watch::{Halt, Watch};

/// The longest line that the search follows.
const DEEPEST: u16 = 6000;

/// No limit on the nodes of one search.
pub(crate) const UNSTINTED: u64 = u64::MAX;

pub(crate) struct Search<'a> {
    pub board: Box<dyn Board>,
    pub table: Table,
    pub watch: Watch<'a>,
    path: Path,
    frames: Vec<Frame>,
    steps: Vec<Step>,
    children: Vec<Child>,
    /// How many new positions must be reached before thresholds count again; see [`Search::advance`].
    push: u32,
    /// The step by which the root last won.
    winner: Option<Step>,
}

impl<'a> Search<'a> {
    pub fn new(board: Box<dyn Board>, table: Table, watch: Watch<'a>) -> Search<'a> {
        let (frames, steps, children) = (Vec::new(), Vec::new(), Vec::new());
        Search { board, table, watch, path: Path::new(), frames, steps, children, push: 0, winner: None }
    }

    /// Every check, or every defence, in the board's present position.
    pub fn list_steps(&mut self, counting: Counting) -> Vec<Step> {
        let mut steps = Vec::new();
        self.board.steps(counting, &mut steps);
        steps
    }

    /// Answers `question` for the board's present position, unless that takes more than `effort` nodes.
    pub fn ask(&mut self, question: Question, effort: u64) -> Result<Option<Verdict>, Halt> {
        match self.table.look_up(self.board.spot(), question, Numbers::default()) {
            Ok(verdict) => Ok(Some(verdict)),
            Err(_) => self.run(question, effort),
        }
    }

    /// Answers `question`, which is put to the present position, for the case that `step` is played.
    pub fn ask_after(
        &mut self,
        step: &Step,
        question: Question,
        effort: u64,
    ) -> Result<Option<Verdict>, Halt> {
        self.board.push(step, question.counting);
        let answer = self.ask(question.after(step.cost()), effort);
        self.board.pop();
        answer
    }

    /// The step by which the side to move wins, unless it loses or needs no search to win.
    pub fn winning_step(&mut self, question: Question) -> Result<Option<Step>, Halt> {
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
        let choice = frame.choose(children);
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
        frame.chosen = frame.first_child + choice.index;
        let child = children[choice.index];
        Some((child, frame.thresholds_below(thresholds, &choice, &child)))
    }

    #[inline(always)]
    fn descend(&mut self, child: Child, thresholds: Numbers) {
        let step = self.steps[child.step as usize];
        let question = self.top().question;
        if !child.searched {
            self.push = self.push.saturating_sub(1);
        }
        self.board.push(&step, question.counting);
        self.enter(question.after(step.cost()), thresholds, !child.searched);
    }

    /// Expands the board's present position into a new top frame.
    fn enter(&mut self, question: Question, thresholds: Numbers, new: bool) {
        let (spot, first_step) = (self.board.spot(), self.steps.len());
        self.path.push(spot);
        let survey = if self.path.depth() < DEEPEST {
            self.board.survey(question, &mut self.steps)
        } else {
            Survey::Settled(Verdict { reliance: Reliance::on(0), ..Verdict::escape(spot.hand, ENDLESS) })
        };
        let (failure, outcome) = match survey {
            Survey::Settled(verdict) => (verdict, Some(verdict)),
            Survey::Open(failure) => (failure, None),
        };
        let mut deferred = 0;
        for step in &self.steps[first_step..] {
            if step.deferred {
                deferred += 1;
            } else {
                self.table.prefetch(step.spot.key);
            }
        }
        let attacking = self.board.attacking();
        self.frames.push(Frame {
            spot,
            question,
            attacking,
            thresholds,
            first_step,
            first_child: self.children.len(),
            chosen: 0,
            deferred,
            failure,
            outcome,
            numbers: Numbers { proof: 1, disproof: 1 },
            nodes_before: self.watch.nodes,
            inherited_push: self.push > 0 && !new,
        });
        let mut met_before = false;
        for index in first_step..self.steps.len() {
            if !self.steps[index].deferred && self.top().outcome.is_none() {
                met_before |= self.admit(index);
            }
        }
        self.settle_if_childless();
        if met_before && question.bound == ENDLESS && self.top().outcome.is_none() {
            self.push += 1;
        }
    }

    /// Makes a step a child, or takes its verdict and admits the step that waited for it. Returns
    /// whether the child was met nearer to the root.
    #[inline(always)]
    fn admit(&mut self, mut index: usize) -> bool {
        loop {
            let step = self.steps[index];
            match self.assess(&step) {
                Ok(verdict) => match self.take_verdict(&step, verdict) {
                    Some(next) => index = next,
                    None => return false,
                },
                Err(open) => {
                    let searched = open.depth.is_some();
                    self.children.push(Child { step: index as u32, numbers: open.numbers, searched });
                    return open.depth.is_some_and(|depth| depth <= self.path.depth());
                }
            }
        }
    }

    /// What is known of the position after `step` without expanding it.
    #[inline(always)]
    fn assess(&mut self, step: &Step) -> Result<Verdict, Open> {
        let question = self.top().question.after(step.cost());
        if question.bound < 0 && !(question.counting == Counting::Book && step.blocks()) {
            return Ok(Verdict::escape(Hand::ANY, question.bound));
        }
        self.table.look_up(step.spot, question, step.numbers()).or_else(|open| {
            if let Some(verdict) = self.path.repetition(step.spot) {
                return Ok(verdict);
            }
            open.cyclic.then(|| self.path.recall(step.spot, question)).flatten().ok_or(open)
        })
    }

    /// Lets the top frame win by `step`, or lose that step. Returns the step that waited for it.
    #[inline(always)]
    fn take_verdict(&mut self, step: &Step, verdict: Verdict) -> Option<usize> {
        let at_root = self.frames.len() == 1;
        let frame = self.frames.last_mut()?;
        let mut verdict = frame.carried_back(step, verdict);
        if verdict.mate == frame.attacking {
            if !verdict.mate {
                verdict.hand = verdict.hand.intersection(self.board.hand_sparing(step));
            }
            frame.outcome = Some(verdict);
            self.winner = at_root.then_some(*step);
            return None;
        }
        frame.add_failure(verdict);
        self.wake(|waiting| waiting.group == step.group)
    }

    /// Takes the first deferred step that `wanted` accepts off the waiting list.
    #[inline(always)]
    fn wake(&mut self, wanted: impl Fn(&Step) -> bool) -> Option<usize> {
        let frame = self.frames.last_mut().filter(|frame| frame.deferred > 0)?;
        let waiting = &mut self.steps[frame.first_step..];
        let place = waiting.iter().position(|step| step.deferred && !step.woken && wanted(step))?;
        waiting[place].woken = true;
        frame.deferred -= 1;
        Some(frame.first_step + place)
    }

    /// Loses the top frame if every step has failed.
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
        let Frame { spot, question, outcome, numbers, nodes_before, first_step, first_child, .. } =
            *self.top();
        let outcome = outcome.map(|verdict| Verdict { reliance: verdict.reliance.above(depth), ..verdict });
        self.table.hurried = self.watch.late;
        let work = self.watch.nodes - nodes_before + 1;
        match outcome {
            Some(verdict) if verdict.reliance == Reliance::NONE => {
                self.table.store_verdict(spot.key, &verdict, work);
            }
            _ => {
                outcome.inspect(|&verdict| self.path.note(spot, verdict));
                let open = Open { numbers, depth: Some(depth), cyclic: outcome.is_some() };
                self.table.store_open(spot, question, open, work);
            }
        }
        self.steps.truncate(first_step);
        self.children.truncate(first_child);
        self.frames.pop();
        self.path.pop();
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
        let step = self.steps[self.children.remove(chosen).step as usize];
        if let Some(next) = self.take_verdict(&step, verdict) {
            self.admit(next);
        }
        self.settle_if_childless();
    }
}
