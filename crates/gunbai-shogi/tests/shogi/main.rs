//! The rules of shogi, through the crate's public face.

mod bad_input;
mod counts;
mod model;
mod properties;
mod referee;
mod tactics;

use gunbai_core::PositionError;
use gunbai_shogi::{ShogiPosition, spec};

fn parse(sfen: &str) -> Result<ShogiPosition, PositionError> {
    ShogiPosition::from_setup(&spec().parse_setup(sfen)?)
}

fn position(sfen: &str) -> ShogiPosition {
    parse(sfen).unwrap()
}

fn parse_move(text: &str) -> gunbai_core::Move {
    spec().parse_move(text).unwrap()
}
