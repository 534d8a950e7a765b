//! What a teacher knows: the names of openings and castles, plans for playing them, the review of a game,
//! what to learn from many, puzzles, and the solved endings.
//!
//! Internal to Gunbai: any release may change it. Programs use the `gunbai` crate.

#[cfg(feature = "drills")]
pub mod drills;
pub mod endings;
pub mod findings;
pub mod insights;
mod knowledge;
mod names;
mod pattern;
pub mod puzzles;
mod repertoire;
pub mod review;

pub use names::{Earned, Name, NameKind, Names};
pub use repertoire::{Planner, Style, UnknownStyle, planned_moves, planned_opening};
