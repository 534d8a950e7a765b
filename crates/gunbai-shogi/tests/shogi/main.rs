//! The rules of shogi, through the crate's public face.

mod counts;

use gunbai_core::PositionError;
use gunbai_shogi::{ShogiPosition, spec};

fn parse(sfen: &str) -> Result<ShogiPosition, PositionError> {
    ShogiPosition::from_setup(&spec().parse_setup(sfen)?)
}

fn position(sfen: &str) -> ShogiPosition {
    parse(sfen).unwrap()
}
