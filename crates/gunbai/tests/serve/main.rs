//! `gunbai serve`, driven over loopback as the page drives it. Each test starts a server of its own.

mod analysis;
mod client;
#[path = "../common/mod.rs"]
mod common;
mod durability;
mod guards;
mod guests;
mod library;
mod play;
mod study;
