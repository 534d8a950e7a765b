//! The Computer Shogi Association's format, to version 3.0, and the pieces of it that its servers use.

mod endings;
mod read;
mod write;

pub(crate) use endings::{meaning, nearest_with_winner};
pub(crate) use read::{evidence, read};
pub use write::position_text;
pub(crate) use write::{prepend_version, write};

pub use crate::notation::csa::{move_text, parse_move};
