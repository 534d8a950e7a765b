//! Telling the encoding and the format from any bytes.

#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| gunbai_fuzz::read_and_write(bytes));
