//! The two programs as a GUI, a match and a CSA server drive them.

#[path = "../common/mod.rs"]
mod common;
mod connect;
mod csa_server;
mod matches;
mod support;
mod usi;

// A program of its own, named here so that it is formatted and linted.
#[allow(dead_code)]
mod mock_engine;
