//! A position under search: its children, their sum, and how their verdicts become its own.

use crate::edge::{Edge, Role};
use crate::value::{Counting, ENDLESS, INFINITE, Numbers, Question, Spot, Verdict, shifted};

/// Open numbers stay below this, so that adding to them is safe.
const LARGEST: u64 = 1 << 30;

/// A position's number for a loss is that of its hardest child, plus at most this for each other one.
/// A full sum would count a position that many lines lead to many times over, ever more with depth.
const LARGEST_SHARE: u32 = 46;

/// What the deferred edges add, all together.
const DEFERRED_SHARE: u32 = 10;

/// A child is nearly as good as the best if its number exceeds that by less than a part of it, plus a little.
const NEAR: (u32, u32) = (2, 8);

/// A mate is likely where the disproof number is at least this many times the proof number.
const LIKELY_MATE: u64 = 6;

/// An edge that is being searched.
#[derive(Clone, Copy)]
pub(super) struct Child {
    /// Where it is among the edges.
    pub edge: u32,
    pub numbers: Numbers,
    pub searched: bool,
}

pub(super) struct Frame {
    pub spot: Spot,
    pub question: Question,
    pub attacking: bool,
    /// The search returns when either number reaches its threshold.
    pub thresholds: Numbers,
    pub first_edge: usize,
    pub first_child: usize,
    /// The child below which the search is.
    pub chosen: usize,
    /// How many edges wait for another to fail.
    pub deferred: u32,
    /// How the side to move loses if its remaining edges fail too.
    pub failure: Verdict,
    pub outcome: Option<Verdict>,
    pub numbers: Numbers,
    pub nodes_before: u64,
    /// Whether the frame began inside a stretch of raised thresholds.
    pub inherited_push: bool,
    /// Whether another thread's path led here too, when this one last looked.
    pub accompanied: bool,
}

/// The child to search next.
pub(super) struct Choice {
    pub index: usize,
    /// The number for a win by the next best child.
    runner_up: u32,
    /// What the other children add to the number for a loss.
    others: u32,
}

impl Frame {
    /// The child's `verdict` as it bears on this position.
    #[inline(always)]
    pub fn carried_back(&self, edge: &Edge, verdict: Verdict) -> Verdict {
        let hand = verdict.hand.undone(self.spot.hand, edge.spot.hand);
        let only = if verdict.mate && edge.role == Role::Refund {
            Some(Counting::Book)
        } else if !verdict.mate
            && edge.blocks()
            && verdict.plies != ENDLESS
            && self.question.counting == Counting::Plain
        {
            Some(Counting::Plain)
        } else {
            verdict.only
        };
        Verdict { hand, plies: shifted(verdict.plies, edge.cost()), only, ..verdict }
    }

    /// Takes note of an edge that failed, by a verdict that was [carried back](Frame::carried_back).
    #[inline(always)]
    pub fn add_failure(&mut self, verdict: Verdict) {
        let failure = &mut self.failure;
        (failure.hand, failure.plies) = if verdict.mate {
            (failure.hand.union(verdict.hand), failure.plies.max(verdict.plies))
        } else {
            (failure.hand.intersection(verdict.hand), failure.plies.min(verdict.plies))
        };
        failure.only = failure.only.or(verdict.only);
        failure.reliance = failure.reliance.and(verdict.reliance);
    }

    /// Updates the numbers from `children`, of which there is at least one, and picks the best.
    #[inline(always)]
    pub fn choose(&mut self, children: &[Child]) -> Choice {
        let share = |loss: u32| u64::from(loss.min(LARGEST_SHARE));
        let (mut index, mut best, mut runner_up) = (0, (INFINITE, 0), INFINITE);
        let (mut shares, mut hardest) = (u64::from(self.deferred.min(1) * DEFERRED_SHARE), 0);
        for (place, child) in children.iter().enumerate() {
            let (win, loss) = child.numbers.facing(self.attacking);
            shares += share(loss);
            hardest = hardest.max(loss);
            if win < best.0 || win == best.0 && loss > best.1 {
                (index, runner_up, best) = (place, best.0, (win, loss));
            } else {
                runner_up = runner_up.min(win);
            }
        }
        let loss = (shares - share(hardest) + u64::from(hardest)).min(LARGEST) as u32;
        self.numbers = Numbers::from_facing(best.0, loss, self.attacking);
        Choice { index, runner_up, others: (shares - share(best.1)).min(LARGEST) as u32 }
    }

    /// The number for a win below which a child is nearly as good as `best`. A loss needs every child but a win
    /// only one, so for the side that is likely to win only a tie will do.
    #[inline(always)]
    fn bar(&self, children: &[Child], best: &Choice, thresholds: Numbers) -> u32 {
        let (win, (part, little)) = (children[best.index].numbers.facing(self.attacking).0, NEAR);
        let mate_is_likely = u64::from(self.numbers.disproof) >= u64::from(self.numbers.proof) * LIKELY_MATE;
        let margin = if mate_is_likely == self.attacking { 1 } else { win / part + little };
        (win + margin).min(thresholds.facing(self.attacking).0)
    }

    /// Whether another child is nearly as good as `best`.
    #[inline(always)]
    pub fn has_rival(&self, children: &[Child], best: &Choice, thresholds: Numbers) -> bool {
        best.runner_up < self.bar(children, best, thresholds)
    }

    /// In place of `best`, in which another thread is, a free child that is nearly as good, if there is one.
    #[cold]
    pub fn give_way(
        &self,
        children: &[Child],
        best: Choice,
        thresholds: Numbers,
        is_taken: impl Fn(&Child) -> bool,
    ) -> Choice {
        let numbers = |index: usize| children[index].numbers.facing(self.attacking);
        let (bar, best_loss) = (self.bar(children, &best, thresholds), numbers(best.index).1);
        let (mut chosen, mut win, mut runner_up) = (None, bar, bar);
        for index in (0..children.len()).filter(|&index| !is_taken(&children[index])) {
            if numbers(index).0 < win {
                (chosen, runner_up, win) = (Some(index), win, numbers(index).0);
            } else {
                runner_up = runner_up.min(numbers(index).0);
            }
        }
        let Some(index) = chosen else { return best };
        let others = best.others + best_loss.min(LARGEST_SHARE);
        Choice { index, runner_up, others: others.saturating_sub(numbers(index).1.min(LARGEST_SHARE)) }
    }

    /// The thresholds for the chosen child, given this position's own.
    #[inline(always)]
    pub fn thresholds_below(&self, thresholds: Numbers, choice: &Choice, child: &Child) -> Numbers {
        let (win, loss) = thresholds.facing(self.attacking);
        // Staying a little longer than the child is best saves returning to it.
        let leeway = choice.runner_up / if self.attacking { 5 } else { 4 } + 2;
        let win = win.min(choice.runner_up.saturating_add(leeway));
        let least = child.numbers.facing(self.attacking).1 + 1;
        let loss = if loss == INFINITE { INFINITE } else { loss.saturating_sub(choice.others).max(least) };
        Numbers::from_facing(win, loss, self.attacking)
    }
}
