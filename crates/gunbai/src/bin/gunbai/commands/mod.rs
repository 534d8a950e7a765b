//! One module for each command, with its `Args` and its `run`.

pub mod analyse;
pub mod bench;
pub mod board;
pub mod completions;
pub mod connect;
pub mod convert;
pub mod engine_match;
mod long_run;
pub mod moves;
pub mod openings;
pub mod perft;
pub mod play;
pub mod puzzles;
pub mod serve;
pub mod solve;
pub mod status;
pub mod train;
pub mod tune;
pub mod variants;
