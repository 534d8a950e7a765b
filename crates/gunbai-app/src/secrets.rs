//! Tokens, chance and fingerprints.

use base64::Engine;
use base64::engine::general_purpose::URL_SAFE_NO_PAD;

use crate::app::Host;
use crate::error::Result;

fn random<const N: usize>(host: &dyn Host) -> Result<[u8; N]> {
    let mut bytes = [0; N];
    host.random(&mut bytes).map(|()| bytes)
}

/// 144 random bits that fit in a link.
///
/// # Errors
/// If the host has no random numbers.
pub fn token(host: &dyn Host) -> Result<String> {
    Ok(URL_SAFE_NO_PAD.encode(random::<18>(host)?))
}

/// Small enough to pass through JavaScript unchanged.
pub fn seed(host: &dyn Host) -> Result<u32> {
    Ok(u32::from_le_bytes(random(host)?))
}

/// FNV-1a. The library stores these, so the function never changes.
pub fn fingerprint(text: &str) -> u64 {
    text.bytes()
        .fold(0xCBF2_9CE4_8422_2325, |hash, byte| (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01B3))
}
