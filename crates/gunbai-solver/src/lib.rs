//! The mate solver: whether the side to move mates by checks alone, in any game.
//!
//! [`solve`] answers a problem, and [`check`] judges a composer's own line. [`brinkmate`] also allows
//! moves that only [threaten](threat) mate. [`vet`] says whether a position makes a puzzle, and
//! [`attempt`] and [`try_brinkmate`] judge a move in one.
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

pub use brinkmate::{Brinkmate, BrinkmateAnswer, BrinkmateTry, brinkmate, threat, try_brinkmate};
pub use check::{Check, Soundness, check};
pub use finding::{Doubt, Finding, Flaw};
pub use options::{Goal, Options, Phase, Progress, problem_attacker};
pub use puzzles::{Attempt, attempt, hint, vet};
pub use solution::{Answer, Book, Mate, Solution};
pub use solve::solve;
pub use tree::{Branch, Tree, Variation};
pub use value::Counting;
#[cfg(feature = "fitting")]
pub use weights::{FITTED, TRIAL};
