//! The mate solver: whether the side to move mates by checks alone, in any game.
//!
//! [`solve`] answers a problem. [`puzzles`] lists the shipped puzzles, [`attempt`] judges a move in
//! one, and [`vet`] says whether a position makes one.
//!
//! Internal to Gunbai: any release may change it. Programs use the `gunbai` crate.

mod alternatives;
mod board;
mod book;
mod estimate;
mod hand;
mod line;
mod options;
mod puzzles;
mod search;
mod solution;
mod solve;
mod table;
mod value;
mod watch;

pub use options::{Goal, Options, Phase, Progress};
pub use puzzles::{Attempt, Puzzle, attempt, hint, puzzle, puzzles, vet};
pub use solution::{Alternative, Answer, Book, Flaw, Mate, Solution};
pub use solve::solve;

#[doc(hidden)]
pub static TUNE: [std::sync::atomic::AtomicU32; 48] = {
    let mut all = [const { std::sync::atomic::AtomicU32::new(0) }; 48];
    let values =
        [2, 0, 16, 31, 16, 31, 2, 4, 4, 1, 1, 8, 8, 4, 4, 2, 4, 8, 4, 4, 4, 8, 4, 4, 8, 1, 1, 1, 1, 0];
    let mut index = 0;
    while index < values.len() {
        all[index] = std::sync::atomic::AtomicU32::new(values[index]);
        index += 1;
    }
    all
};

#[inline(always)]
fn tune(index: usize) -> u32 {
    TUNE[index].load(std::sync::atomic::Ordering::Relaxed)
}
