//! Mates as puzzles: what makes a position one, and judging a solver's moves.

mod attempt;
mod vet;

pub use attempt::{Attempt, attempt, hint};
pub use vet::vet;
