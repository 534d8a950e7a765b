//! What becomes of generated moves: they are listed, counted, or searched for one.

use super::packed::DefinedMove;
use crate::set::Set;

pub(crate) trait Sink {
    fn add(&mut self, mv: DefinedMove);

    /// Adds `unaimed` once for each of `targets`.
    #[inline(always)]
    fn add_each<const W: usize>(&mut self, unaimed: DefinedMove, targets: Set<W>) {
        for to in targets {
            self.add(unaimed.aimed_at(to));
        }
    }

    /// Whether no further move would matter.
    #[inline(always)]
    fn is_done(&self) -> bool {
        false
    }
}

impl Sink for Vec<DefinedMove> {
    #[inline(always)]
    fn add(&mut self, mv: DefinedMove) {
        self.push(mv);
    }
}

pub(crate) struct Counter(pub u64);

impl Sink for Counter {
    #[inline(always)]
    fn add(&mut self, _: DefinedMove) {
        self.0 += 1;
    }

    #[inline(always)]
    fn add_each<const W: usize>(&mut self, _: DefinedMove, targets: Set<W>) {
        self.0 += targets.len() as u64;
    }
}

/// Looks for one move, or for any.
pub(crate) struct Finder {
    pub sought: Option<DefinedMove>,
    pub found: bool,
}

impl Sink for Finder {
    #[inline(always)]
    fn add(&mut self, mv: DefinedMove) {
        self.found |= self.sought.is_none_or(|sought| sought == mv);
    }

    #[inline(always)]
    fn is_done(&self) -> bool {
        self.found
    }
}
