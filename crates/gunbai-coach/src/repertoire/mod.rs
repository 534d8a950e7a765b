//! The engine's repertoire: plans for openings and castles, which a short search may veto.

mod lines;
mod plan;
mod planner;
mod progress;
mod style;

pub use lines::{planned_moves, planned_opening};
pub(crate) use plan::Repertoire;
pub use planner::Planner;
pub use style::{Style, UnknownStyle};
