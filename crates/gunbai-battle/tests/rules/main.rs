//! The rules of Chess-Battle, through the crate's public face.

mod examples;
mod oracle;
mod properties;
mod referee;
mod reference;
mod scoring;

use gunbai_battle::{BattlePosition, Reading};
use gunbai_core::{Move, Piece, Position, Setup, Side};

const READINGS: [Reading; 2] = [Reading::ChessBattle, Reading::Shakhboi];

fn parse(reading: Reading, text: &str) -> BattlePosition {
    BattlePosition::from_setup(reading, &reading.spec().parse_setup(text).unwrap()).unwrap()
}

/// Red to move, with pieces such as `Gc4 sc9`. A headquarters that is not named stands on g1 or g12.
fn setup_of(pieces: &str) -> Setup {
    let spec = Reading::ChessBattle.spec();
    let mut setup = Setup::empty(spec);
    let headquarters = ["Hg1", "hg12"]
        .into_iter()
        .filter(|word| !pieces.split(' ').any(|other| other.starts_with(&word[..1])));
    for word in headquarters.chain(pieces.split_whitespace()) {
        let (letter, square) = word.split_at(1);
        let side = if letter == letter.to_uppercase() { Side::First } else { Side::Second };
        setup.board[spec.parse_square(square).unwrap().index()] =
            Some(Piece { side, kind: spec.kind_of(letter).unwrap() });
    }
    setup
}

fn placed(reading: Reading, pieces: &str) -> BattlePosition {
    BattlePosition::from_setup(reading, &setup_of(pieces)).unwrap()
}

fn mv(text: &str) -> Move {
    Reading::ChessBattle.spec().parse_move(text).unwrap()
}

fn sorted_moves(position: &BattlePosition) -> Vec<String> {
    let mut moves: Vec<_> =
        position.legal_moves().into_iter().map(|mv| position.spec().move_text(mv)).collect();
    moves.sort();
    moves
}
