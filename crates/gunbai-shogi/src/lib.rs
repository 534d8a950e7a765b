//! The rules of shogi.
//!
//! Internal to Gunbai: any release may change it. Programs use the `gunbai` crate.
