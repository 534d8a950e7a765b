//! The reader of PGN in chess coordinates.

#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| gunbai_fuzz::read_after(
    "[Site \"pychess\"]\n[Variant \"Shogi\"]\n",
    bytes
));
