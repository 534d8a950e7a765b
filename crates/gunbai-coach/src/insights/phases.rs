//! Where a game's opening ends and its endgame begins, by rules that suit every variant.

use gunbai_core::{Effects, Position, Square};
use gunbai_games::{AnyGame, AnyPosition};

pub const KEYS: [&str; 3] = ["opening", "middlegame", "endgame"];

/// An exchange of pawns and one of bishops still belong to the opening.
const OPENING_CAPTURES: usize = 4;
const OPENING_PLIES: usize = 40;
/// An enemy so near a king begins the endgame.
const NEAR: u8 = 2;

/// The phase of each move.
pub fn of(game: &AnyGame) -> Vec<&'static str> {
    let (positions, mut captures, mut phase) = (game.positions(), 0, 0);
    let pieces = count(game.start());
    let each = game.moves().iter().enumerate().map(|(index, &mv)| {
        let position = &positions[index];
        if phase == 0 && (captures > OPENING_CAPTURES || index >= OPENING_PLIES) {
            phase = 1;
        }
        if phase == 1 && (is_king_approached(position) || 2 * count(position) <= pieces) {
            phase = 2;
        }
        if phase == 0 {
            captures += Effects::between(position, mv, &positions[index + 1]).removed.len();
        }
        KEYS[phase]
    });
    each.collect()
}

fn count(position: &AnyPosition) -> usize {
    position.spec().squares().filter(|&square| position.piece_at(square).is_some()).count()
}

fn is_king_approached(position: &AnyPosition) -> bool {
    let spec = position.spec();
    let pieces = || spec.squares().filter_map(|square| Some((square, position.piece_at(square)?)));
    let is_near = |one: Square, other: Square| {
        one.column().abs_diff(other.column()) <= NEAR && one.row().abs_diff(other.row()) <= NEAR
    };
    let mut kings = pieces().filter(|(_, piece)| spec.piece(piece.kind).royal);
    kings.any(|(home, king)| pieces().any(|(square, piece)| piece.side != king.side && is_near(home, square)))
}
