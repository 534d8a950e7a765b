//! Statistics of which moves have worked, for ordering and reducing them.
//!
//! The tables have a fixed size and wrap their indices, so one layout serves boards of any size.

use gunbai_core::memory::prefetch;
use gunbai_core::{PackedMove, Searchable};

use super::correction::Corrections;
use super::pattern_history::PatternHistory;
use super::shortlist::Shortlists;

/// Every entry stays within this of zero.
const LIMIT: i32 = 16_384;

/// A side's piece arriving on a cell.
#[derive(Clone, Copy)]
pub struct Slot(u32);

impl Slot {
    #[inline(always)]
    pub fn of<P: Searchable>(position: &P, mv: P::Packed) -> Slot {
        let piece = position.turn().index() * 64 + position.mover(mv).index();
        Slot((piece * P::CELLS + mv.target()) as u32)
    }

    #[inline(always)]
    pub fn cell<P: Searchable>(self) -> u8 {
        (self.0 as usize % P::CELLS) as u8
    }
}

/// Where the continuation table keeps the answers to the last two moves.
#[derive(Clone, Copy)]
pub struct Context([usize; 2]);

impl Context {
    #[inline(always)]
    pub fn new(earlier: [Option<Slot>; 2]) -> Context {
        let offset = |slot: Option<Slot>, distance: u32| {
            let code = slot.map_or(0, |slot| slot.0 + 1) * 2 + distance;
            (code.wrapping_mul(0x9E37_79B1) >> 10) as usize
        };
        Context([offset(earlier[0], 0), offset(earlier[1], 1)])
    }

    /// Stands for both moves.
    #[inline(always)]
    pub fn key(self) -> u64 {
        (self.0[0] as u64) << 32 | self.0[1] as u64
    }
}

/// Running scores, each within [`LIMIT`] of zero.
pub struct Scores<const SIZE: usize>(Box<[i16; SIZE]>);

impl<const SIZE: usize> Scores<SIZE> {
    pub fn new() -> Self {
        Scores(vec![0; SIZE].try_into().expect("the vector has the array's length"))
    }

    pub fn clear(&mut self) {
        self.0.fill(0);
    }

    #[inline(always)]
    pub fn get(&self, index: usize) -> i32 {
        i32::from(self.0[index % SIZE])
    }

    #[inline(always)]
    pub fn prefetch(&self, index: usize) {
        prefetch(std::ptr::from_ref(&self.0[index % SIZE]).addr());
    }

    /// Moves an entry by `bonus`, and by less the nearer it already is to the limit.
    #[inline(always)]
    pub fn nudge(&mut self, index: usize, bonus: i32) {
        let score = self.get(index);
        self.0[index % SIZE] = (score + bonus - score * bonus.abs() / LIMIT) as i16;
    }
}

/// One thread's statistics.
pub struct Histories {
    /// Quiet moves by side, origin and target. A drop's origin is its kind.
    quiet: Scores<{ 1 << 17 }>,
    /// Quiet moves by the moves before them.
    continuation: Scores<{ 1 << 20 }>,
    /// Noisy moves by piece, target and victim.
    noisy: Scores<{ 1 << 17 }>,
    pub(super) patterns: PatternHistory,
    pub(super) corrections: Corrections,
    pub(super) shortlists: Shortlists,
}

impl Histories {
    pub fn new() -> Histories {
        Histories {
            quiet: Scores::new(),
            continuation: Scores::new(),
            noisy: Scores::new(),
            patterns: PatternHistory::new(),
            corrections: Corrections::new(),
            shortlists: Shortlists::default(),
        }
    }

    pub fn clear(&mut self) {
        self.quiet.clear();
        self.continuation.clear();
        self.noisy.clear();
        self.patterns.clear();
        self.corrections.clear();
        self.shortlists.clear();
    }

    #[inline(always)]
    pub(super) fn quiet_score<P: Searchable>(&self, position: &P, mv: P::Packed, context: Context) -> i32 {
        let slot = Slot::of(position, mv).0 as usize;
        self.quiet.get(quiet_index(position, mv))
            + self.continuation.get(context.0[0] + slot)
            + self.continuation.get(context.0[1] + slot)
    }

    #[inline(always)]
    pub(super) fn reward_quiet<P: Searchable>(
        &mut self,
        position: &P,
        mv: P::Packed,
        context: Context,
        bonus: i32,
    ) {
        self.quiet.nudge(quiet_index(position, mv), bonus);
        self.reward_continuation(Slot::of(position, mv), context, bonus);
    }

    #[inline(always)]
    pub(super) fn reward_continuation(&mut self, slot: Slot, context: Context, bonus: i32) {
        for offset in context.0 {
            self.continuation.nudge(offset + slot.0 as usize, bonus);
        }
    }

    #[inline(always)]
    pub(super) fn noisy_score<P: Searchable>(&self, position: &P, mv: P::Packed) -> i32 {
        self.noisy.get(noisy_index(position, mv))
    }

    #[inline(always)]
    pub(super) fn reward_noisy<P: Searchable>(&mut self, position: &P, mv: P::Packed, bonus: i32) {
        self.noisy.nudge(noisy_index(position, mv), bonus);
    }
}

#[inline(always)]
fn quiet_index<P: Searchable>(position: &P, mv: P::Packed) -> usize {
    let origin = mv.origin().unwrap_or_else(|| P::CELLS + position.mover(mv).index());
    (origin * 2 + position.turn().index()) * P::CELLS + mv.target()
}

#[inline(always)]
fn noisy_index<P: Searchable>(position: &P, mv: P::Packed) -> usize {
    Slot::of(position, mv).0 as usize * 15 + position.captured(mv).map_or(0, |kind| kind.index() + 1)
}
