//! What a teacher knows: the names of openings and castles, plans for playing them, and the review of a game.
//!
//! Internal to Gunbai: any release may change it. Programs use the `gunbai` crate.

pub mod findings;
mod knowledge;
mod names;
mod pattern;
mod repertoire;
pub mod review;

pub use names::{Earned, Name, NameKind, Names};
pub use repertoire::{Planner, Style, UnknownStyle, planned_moves, planned_opening};
