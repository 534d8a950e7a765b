//! The reader of USI lines and positions.

#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| gunbai_fuzz::read_after("startpos\n", bytes));
