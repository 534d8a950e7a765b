//! The reader of KIF, KI2 and BOD.

#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| gunbai_fuzz::read_after("#KIF version=2.0\n", bytes));
