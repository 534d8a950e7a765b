//! The rules of every built-in game, from any position.

#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| gunbai_fuzz::check_rules(bytes));
