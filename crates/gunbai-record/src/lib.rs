//! Game records and their file formats.
//!
//! Internal to Gunbai: any release may change it. Programs use the `gunbai` crate.
