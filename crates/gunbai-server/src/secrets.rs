//! Tokens, chance and fingerprints.

use base64::Engine;
use base64::engine::general_purpose::URL_SAFE_NO_PAD;

use crate::error::{Code, Result};

fn random<const N: usize>() -> Result<[u8; N]> {
    let mut bytes = [0; N];
    getrandom::fill(&mut bytes)
        .map_err(|error| Code::Storage.because(format_args!("the system gave no random numbers: {error}")))?;
    Ok(bytes)
}

/// 144 random bits that fit in a link.
pub fn token() -> Result<String> {
    Ok(URL_SAFE_NO_PAD.encode(random::<18>()?))
}

pub fn seed() -> Result<u64> {
    Ok(u64::from_le_bytes(random()?))
}

/// Whether two tokens are equal, in a time that does not tell where they differ.
pub fn same(one: &str, other: &str) -> bool {
    let difference =
        one.bytes().zip(other.bytes()).fold(0, |sum, (a, b)| std::hint::black_box(sum | (a ^ b)));
    one.len() == other.len() && difference == 0
}

/// FNV-1a. The library stores these, so the function never changes.
pub fn fingerprint(text: &str) -> u64 {
    text.bytes()
        .fold(0xCBF2_9CE4_8422_2325, |hash, byte| (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01B3))
}
