//! The reader of the PGN-style text.

#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| gunbai_fuzz::read_after("[Gunbai \"1\"]\n", bytes));
