//! The reader of KIF, for Kyoto Shogi and the games that it names after that.

#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| gunbai_fuzz::read_after("手合割：京都将棋\n", bytes));
