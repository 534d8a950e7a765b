//! Reading and writing records, as a caller of the crate sees it.

mod common;
mod reference;
mod round_trip;
