//! Several threads on one question, over one table.
//!
//! Each runs the whole search, but shows the others where it is, and steps aside from a child in which
//! another is working if a sibling is nearly as good (after Kaneko's virtual proof numbers).
//! Once their paths have parted they seldom look at each other's, whose cache lines would travel at every node.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::thread;

use super::{DEEPEST, Search, UNSTINTED};
use crate::Options;
use crate::value::{Numbers, Question, Spot, Verdict};
use crate::watch::{Halt, Watch};

/// A question that takes fewer nodes is not worth starting threads for.
const EFFORT_ALONE: u64 = 3000;

struct Team {
    /// For each thread, the hash of each position on its path, by depth; 0 beyond its end.
    paths: Vec<Box<[AtomicU64]>>,
    /// The helpers' nodes that the first thread has yet to count.
    nodes: AtomicU64,
    disbanded: AtomicBool,
}

/// Ends the helpers' work, also if the first thread panics.
struct Disband<'a>(&'a Team);

impl Drop for Disband<'_> {
    fn drop(&mut self) {
        self.0.disbanded.store(true, Relaxed);
    }
}

/// One thread of a team. The first keeps the limits and returns the answer.
pub(super) struct Member {
    team: Arc<Team>,
    index: usize,
    /// This thread's node count when it last caught up with the others, and when it next will.
    reported: u64,
    due: u64,
}

impl Member {
    #[inline(always)]
    pub fn mark(&self, depth: u16, spot: Option<Spot>) {
        self.team.paths[self.index][usize::from(depth)].store(spot.map_or(0, Spot::hash), Relaxed);
    }

    /// Whether another thread is at `spot`, at `depth`.
    #[inline(always)]
    pub fn is_taken(&self, depth: u16, spot: Spot) -> bool {
        let mut others = self.team.paths.iter().enumerate().filter(|&(index, _)| index != self.index);
        others.any(|(_, path)| path[usize::from(depth)].load(Relaxed) == spot.hash())
    }

    #[inline(always)]
    pub fn is_due(&self, nodes: u64) -> bool {
        nodes >= self.due
    }
}

impl Search<'_> {
    pub(super) fn run_together(&mut self, question: Question, effort: u64) -> Result<Option<Verdict>, Halt> {
        let alone = self.run(question, effort.min(EFFORT_ALONE))?;
        if alone.is_some() || effort <= EFFORT_ALONE {
            return Ok(alone);
        }
        let path = |_| (0..=DEEPEST + 1).map(|_| AtomicU64::new(0)).collect();
        let paths = (0..self.threads).map(path).collect();
        let team = Arc::new(Team { paths, nodes: AtomicU64::new(0), disbanded: AtomicBool::new(false) });
        let member = |index| Member { team: Arc::clone(&team), index, reported: 0, due: 0 };
        let answer = thread::scope(|scope| {
            let _disband = Disband(&team);
            for index in 1..self.threads {
                let Some(table) = self.table.share() else { break };
                let (board, member, team) = (self.board.fork(), member(index), &team);
                // Where the system has no more threads, fewer do the work.
                _ = thread::Builder::new().spawn_scoped(scope, move || {
                    let (stop, mut silence) = (|| team.disbanded.load(Relaxed), |_: &_| ());
                    let watch =
                        Watch::new(&Options { time: None, ..Options::default() }, &stop, &mut silence);
                    let mut helper = Search { member: Some(member), ..Search::new(board, table, watch, 1) };
                    // Its answer reaches the first thread through the table.
                    _ = helper.run(question, UNSTINTED);
                    helper.pool_nodes();
                });
            }
            self.member = Some(member(0));
            self.run(question, effort - EFFORT_ALONE)
        });
        self.pool_nodes();
        self.table.catch_up();
        self.member = None;
        answer
    }

    fn pool_nodes(&mut self) {
        let Some(member) = &mut self.member else { return };
        if member.index == 0 {
            self.watch.nodes += member.team.nodes.swap(0, Relaxed);
        } else {
            member.team.nodes.fetch_add(self.watch.nodes - member.reported, Relaxed);
        }
        member.reported = self.watch.nodes;
        // Catching up costs a look at the table for each position on the path.
        member.due = self.watch.nodes + 64 + 4 * self.frames.len() as u64;
    }

    /// Finds out anew how far another thread's path runs with this one's.
    fn look_for_company(&mut self) {
        let Some(member) = &self.member else { return };
        let mut accompanied = true;
        for (depth, frame) in (1..).zip(&mut self.frames).skip(1) {
            accompanied = accompanied && member.is_taken(depth, frame.spot);
            frame.accompanied = accompanied;
        }
    }

    /// Backs up to the first position on the path that another thread has decided, if there is one.
    #[cold]
    pub(super) fn catch_up(&mut self) {
        self.pool_nodes();
        self.table.catch_up();
        self.look_for_company();
        let decided = self.frames.iter().enumerate().find_map(|(index, frame)| {
            Some((index, self.table.look_up(frame.spot, frame.question, Numbers::default()).ok()?))
        });
        let Some((index, verdict)) = decided else { return };
        while self.frames.len() > index + 1 {
            self.advance();
            let (outcome, numbers) = self.leave();
            self.board.pop();
            self.absorb(outcome, numbers);
        }
        self.top().outcome = Some(verdict);
    }
}
