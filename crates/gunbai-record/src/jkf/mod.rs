//! JSON Kifu Format.

mod json;
mod read;
mod write;

pub(crate) use read::{evidence, read};
pub(crate) use write::write;
