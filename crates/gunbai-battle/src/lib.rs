//! The rules of Chess-Battle, in both readings. The board's 128 squares are the bits of a `u128`.
//!
//! Internal to Gunbai: any release may change it. Programs use the `gunbai` crate.

mod attacks;
mod board;
mod cues;
mod endings;
mod evaluation;
mod exchange;
mod generate;
mod geometry;
mod move_cues;
mod moves;
mod position;
mod reading;
mod refusal;
mod safety;
mod searchable;
#[cfg(target_arch = "x86_64")]
mod steps;
mod unit;

pub use endings::{Ending, Perfect, Survey};
pub use moves::BattleMove;
pub use position::BattlePosition;
pub use reading::Reading;
