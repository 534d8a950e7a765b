//! The USI engine.

fn main() {}
