//! The server and its page.
//!
//! Internal to Gunbai: any release may change it. Programs use the `gunbai` crate.
