//! One search for all games, and its evaluations.
//!
//! Internal to Gunbai: any release may change it. Programs use the `gunbai` crate.

mod bench;
mod engine;
pub mod envelope;
mod level;
mod limits;
pub mod nnue;
mod opening;
mod parameters;
pub mod policy;
mod report;
mod search;
mod table;
mod timer;
mod value;

pub use bench::{bench, bench_evaluation, bench_games};
pub use engine::{Engine, Evaluation, Options};
pub use level::Level;
pub use limits::{Control, Limits, TimeLeft};
pub use nnue::{Network, NetworkError};
pub use opening::{level_opening, random_opening};
pub use parameters::{Parameter, Parameters};
pub use report::{Choice, Line, Report, Score, Verdict};
