//! The mate solver: whether the side to move mates by checks alone, in any game.
//!
//! [`solve`] answers a problem, and [`check`] judges a composer's own line. [`brinkmate`] also allows
//! moves that only [threaten](threat) mate. [`puzzles`] lists the shipped puzzles, [`attempt`] judges a
//! move in one, and [`vet`] says whether a position makes one.
//!
//! Internal to Gunbai: any release may change it. Programs use the `gunbai` crate.

mod board;
mod book;
mod brinkmate;
mod check;
mod edge;
mod estimate;
mod finding;
mod hand;
mod line;
mod options;
mod puzzles;
mod search;
mod solution;
mod solve;
mod table;
mod tree;
mod value;
mod watch;
mod weights;

pub use brinkmate::{Brinkmate, BrinkmateAnswer, brinkmate, threat};
pub use check::{Check, Soundness, check};
pub use finding::{Doubt, Finding, Flaw};
pub use options::{Goal, Options, Phase, Progress, problem_attacker};
pub use puzzles::{Attempt, Puzzle, attempt, hint, missing_puzzles, puzzle, puzzles, supply_puzzles, vet};
pub use solution::{Answer, Book, Mate, Solution};
pub use solve::solve;
pub use tree::{Branch, Tree, Variation};
pub use value::Counting;
#[cfg(feature = "fitting")]
pub use weights::{FITTED, TRIAL};
