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
pub static TUNE: [std::sync::atomic::AtomicU32; 80] = {
    let mut all = [const { std::sync::atomic::AtomicU32::new(0) }; 80];
    let values: [i32; 80] = [2, 1, 48, 31, 48, 31, 4, 4, 4, 1, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 2, 2, 1, 1, 0, 0, 0, 32, 32, 2, 0, 0, 0, 3, 0, -2, 3, 2, 0, 0, 0, -2, 2, 0, 0, 0, 0, -1, 1, 2, -2, 26, 24, 30, 22, 32, 22, 24, 30, 2, -2, -2, 2, 6, -6, -1, 1, -1, 1, 2, -2, 0, 0, 1, -1];
    let mut index = 0;
    while index < values.len() {
        all[index] = std::sync::atomic::AtomicU32::new(values[index] as u32);
        index += 1;
    }
    all
};

#[inline(always)]
fn tune(index: usize) -> u32 {
    TUNE[index].load(std::sync::atomic::Ordering::Relaxed)
}
