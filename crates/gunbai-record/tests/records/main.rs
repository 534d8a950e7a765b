//! Reading and writing records, as a caller of the crate sees it.

mod common;
mod csa;
mod dialects;
mod encodings;
mod endings;
mod input;
mod jkf;
mod kakinoki;
mod notation;
mod passes;
mod pgn;
mod reference;
mod round_trip;
mod timed;
mod tree;
