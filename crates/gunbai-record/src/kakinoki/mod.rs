//! Yoshikazu Kakinoki's formats: KIF, KI2 and BOD. People mix them freely, so one reader takes all.

mod collapsed;
mod diagram;
mod endings;
mod fast_path;
mod game;
mod line;
mod moves;
mod preamble;
mod read;
mod write;

pub(crate) use line::evidence;
pub(crate) use moves::mentions_move;
pub(crate) use read::read;
pub(crate) use write::write;
