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
mod step;
mod table;
mod value;
mod watch;

pub use options::{Goal, Options, Phase, Progress};
pub use puzzles::{Attempt, Puzzle, attempt, hint, missing_puzzles, puzzle, puzzles, supply_puzzles, vet};
pub use solution::{Alternative, Answer, Book, Flaw, Mate, Solution};
pub use solve::solve;
