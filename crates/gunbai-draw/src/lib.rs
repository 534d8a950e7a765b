//! Piece art and diagrams.
//!
//! Internal to Gunbai: any release may change it. Programs use the `gunbai` crate.
