//! The rules of Chess-Battle.
//!
//! Internal to Gunbai: any release may change it. Programs use the `gunbai` crate.
