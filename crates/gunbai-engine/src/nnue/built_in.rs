//! The networks that come with Gunbai: `networks/GAME.nnue` in this crate.
//!
//! A native program embeds them. A browser fetches one when its game is first searched, and installs it.

use std::sync::OnceLock;

use gunbai_core::Spec;

use super::{Network, NetworkError};

macro_rules! networks {
    ($($game:literal),*) => {
        const GAMES: &[&str] = &[$($game),*];
        #[cfg(not(target_family = "wasm"))]
        const FILES: &[&[u8]] = &[$(include_bytes!(concat!("../../networks/", $game, ".nnue"))),*];
        #[cfg(target_family = "wasm")]
        const FILES: &[&[u8]] = &[];
    };
}

networks!("shogi", "chess-battle", "shakhboi");

/// A file is decoded only when its game is played.
static DECODED: [OnceLock<Network>; GAMES.len()] = [const { OnceLock::new() }; GAMES.len()];

fn index_of(game: &str) -> Option<usize> {
    GAMES.iter().position(|&known| known == game)
}

impl Network {
    /// The games that have a built-in network.
    pub const BUILT_IN_GAMES: &[&str] = GAMES;

    /// The built-in network for `spec`, if there is one and it is embedded or installed.
    #[must_use]
    pub fn built_in(spec: &Spec) -> Option<&'static Network> {
        let index = index_of(&spec.name)?;
        if DECODED[index].get().is_none() {
            Network::install(FILES.get(index)?).ok()?;
        }
        DECODED[index].get().filter(|network| network.fits(spec))
    }

    /// Makes the file `bytes` the built-in network of its game, if that is one of [`Network::BUILT_IN_GAMES`] and has none yet.
    ///
    /// # Errors
    /// If they are damaged, or from a newer release.
    pub fn install(bytes: &[u8]) -> Result<(), NetworkError> {
        let network = Network::from_bytes("the built-in network", bytes)?;
        if let Some(index) = index_of(network.variant()) {
            DECODED[index].get_or_init(|| network);
        }
        Ok(())
    }
}
