//! What keeps weak play human: it does not shuffle, and it finishes a won game.

use gunbai_core::{Move, Position, Side};
use gunbai_games::{AnyGame, AnyPosition};

use super::Grade;

/// How many of their own moves a player remembers.
const MEMORY: usize = 8;

/// A game is won once one army is worth this many times the other.
const WINNING_RATIO: i32 = 3;
/// In a won game, each move after the first few adds to the grade, up to one that can force a mate.
const UNHURRIED_MOVES: usize = 4;
const GAIN_PER_MOVE: Grade = 50;
const FINISHING_GRADE: Grade = 800;
/// A great handicap is no won game until it has lasted this long.
const HANDICAP_PLIES: usize = 80;

/// How aimless `mv` looks, from 0 to 3: its piece has moved lately, and now goes back or sideways, or where it has just been.
pub fn idleness(game: &AnyGame, mv: Move) -> i32 {
    let position = game.position();
    let Some(mut square) = mv.from().filter(|_| !position.in_check()) else { return 0 };
    let (from, to) = (square.row(), mv.to().row());
    let advances = if position.turn() == Side::First { to < from } else { to > from };
    let (mut recent_moves, mut returns) = (0, false);
    for earlier in game.moves().iter().rev().skip(1).step_by(2).take(MEMORY) {
        if earlier.to() == square {
            let Some(origin) = earlier.from() else { break };
            square = origin;
            recent_moves += 1;
            returns |= origin == mv.to();
        }
    }
    if advances && !returns { 0 } else { recent_moves.min(2) + i32::from(returns) }
}

/// `grade`, raised the longer the side to move has had a won game.
pub fn finishing_grade(game: &AnyGame, grade: Grade) -> Grade {
    let side = game.position().turn();
    let enough = UNHURRIED_MOVES + usize::from(FINISHING_GRADE / GAIN_PER_MOVE);
    let turns = game.positions().iter().enumerate().rev().step_by(2).take(enough);
    let won_moves = turns
        .take_while(|&(ply, position)| {
            is_won(position, side) && (ply >= HANDICAP_PLIES || !is_handicap(game))
        })
        .count();
    let gain = won_moves.saturating_sub(UNHURRIED_MOVES) as Grade * GAIN_PER_MOVE;
    grade.max((grade + gain).min(FINISHING_GRADE))
}

fn is_won(position: &AnyPosition, side: Side) -> bool {
    let spec = position.spec();
    let worth = |kind| if spec.piece(kind).royal { 0 } else { spec.piece(kind).value };
    let mut armies = Side::BOTH.map(|side| {
        spec.hand_order.iter().map(|&kind| worth(kind) * i32::from(position.in_hand(side, kind))).sum::<i32>()
    });
    for piece in spec.squares().filter_map(|square| position.piece_at(square)) {
        armies[piece.side.index()] += worth(piece.kind);
    }
    armies[side.index()] > WINNING_RATIO * armies[(!side).index()]
}

fn is_handicap(game: &AnyGame) -> bool {
    let start = game.start().text();
    game.spec().handicaps.iter().any(|handicap| handicap.position == start)
}
