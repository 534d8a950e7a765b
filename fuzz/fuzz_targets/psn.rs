//! The reader of PSN.

#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| gunbai_fuzz::read_after("[Sente \"a\"]\n1.P7g-7f ", bytes));
