//! The rules of Chess-Battle, through the crate's public face.

mod reference;

use gunbai_battle::{BattlePosition, Reading};
use gunbai_core::Position;

fn parse(reading: Reading, text: &str) -> BattlePosition {
    BattlePosition::from_setup(reading, &reading.spec().parse_setup(text).unwrap()).unwrap()
}

fn sorted_moves(position: &BattlePosition) -> Vec<String> {
    let mut moves: Vec<_> =
        position.legal_moves().into_iter().map(|mv| position.spec().move_text(mv)).collect();
    moves.sort();
    moves
}
