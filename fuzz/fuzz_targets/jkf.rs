//! The reader of JKF.

#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| gunbai_fuzz::read_after(
    "{\"header\":{},",
    bytes.strip_prefix(b"{").unwrap_or(bytes)
));
