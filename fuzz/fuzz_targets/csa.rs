//! The reader of CSA.

#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| gunbai_fuzz::read_after("V3.0\n", bytes));
