//! What a teacher knows: the review of a game.
//!
//! Internal to Gunbai: any release may change it. Programs use the `gunbai` crate.

pub mod review;
