//! The solver against a search that knows no tricks, on seeded random positions.

use fastrand::Rng;
use gunbai_core::{Kind, Piece, Position, Setup, Side, Square};
use gunbai_games::{AnyPosition, Variant};
use gunbai_solver::{Answer, Goal};

use crate::{after, defences, options, solve_with};

/// Whether the side to move mates by checks within `plies`.
pub fn mates_within(position: &AnyPosition, plies: usize) -> bool {
    position.legal_moves().into_iter().any(|mv| is_lost_within(&after(position, mv), plies - 1))
}

pub fn is_lost_within(position: &AnyPosition, plies: usize) -> bool {
    position.in_check()
        && position.decided().is_none()
        && defences(position).all(|next| plies >= 2 && mates_within(&next, plies - 1))
}

/// A few pieces of both sides round the defender's king, and a few in each hand.
pub fn crowded_king(variant: Variant, random: &mut Rng) -> Option<AnyPosition> {
    let spec = variant.spec();
    let pieces: Vec<Piece> = variant.start().setup().pieces().map(|(_, piece)| piece).collect();
    let (royal, mut stock): (Vec<_>, Vec<_>) = pieces.iter().partition(|piece| spec.piece(piece.kind).royal);
    let squares: Vec<Square> = spec.squares().collect();
    let king = *random.choice(&squares[..usize::from(spec.width) * 2])?;
    let reach = if spec.has_hands() { 3 } else { 4 };
    let is_near = |square: &Square| {
        king.column().abs_diff(square.column()).max(king.row().abs_diff(square.row())) <= reach
    };
    let mut near: Vec<Square> = squares.iter().copied().filter(is_near).collect();
    random.shuffle(&mut near);
    // Half of the pawns would otherwise crowd out everything else.
    stock.retain(|piece: &&Piece| spec.piece(piece.kind).value > 150 || random.u8(..3) == 0);
    random.shuffle(&mut stock);

    let mut setup = Setup::empty(spec);
    let mut kinds = stock.iter().map(|piece| piece.kind);
    for square in near.into_iter().take(random.usize(4..12).min(stock.len() / 2 + 1)) {
        let kind: Kind = kinds.next()?;
        let kind = spec.piece(kind).promotes_to.filter(|_| random.u8(..5) == 0).unwrap_or(kind);
        let side = if random.u8(..5) < 3 { Side::First } else { Side::Second };
        setup.board[square.index()] = Some(Piece { side, kind });
    }
    for kind in kinds.take(random.usize(..6)).filter(|kind| spec.hand_order.contains(kind)) {
        setup.hands[random.usize(..2)][kind.index()] += 1;
    }
    let crown = |side| royal.iter().find(|piece: &&&Piece| piece.side == side).map(|piece| **piece);
    setup.board[random.choice(&squares)?.index()] = crown(Side::First);
    setup.board[king.index()] = crown(Side::Second);
    // Some games allow it, but a king that can be taken at once is no problem.
    variant
        .position(&Setup { turn: Side::Second, ..setup.clone() })
        .ok()
        .filter(|waiting| !waiting.in_check())?;
    variant.position(&if random.bool() { setup.rotated(spec) } else { setup }).ok()
}

/// Compares `count` positions, and returns how many had no mate within five plies, and mate in 1, 3 and 5.
fn compare(variant: Variant, count: usize) -> [usize; 4] {
    let mut random = Rng::with_seed(5);
    let mut tally = [0; 4];
    for position in (0..count * 50).filter_map(|_| crowded_king(variant, &mut random)).take(count) {
        let expected = [1, 3, 5].into_iter().find(|&plies| mates_within(&position, plies));
        let nodes = if expected.is_some() { 1_000_000 } else { 5000 };
        let found = match solve_with(&position, &options(Goal::Book, nodes)).answer {
            Answer::Mate(mate) if mate.moves.len() <= 5 => {
                assert!(mate.shortest && mate.book.unwrap().moves.len() <= mate.moves.len());
                Some(mate.moves.len())
            }
            _ => None,
        };
        assert_eq!(found, expected, "{}: {}", variant.name(), position.text());
        tally[expected.map_or(0, |plies| plies.div_ceil(2))] += 1;
    }
    tally
}

/// `GUNBAI_SOLVER_POSITIONS` asks for a longer run.
pub fn count() -> usize {
    std::env::var("GUNBAI_SOLVER_POSITIONS").map_or(400, |count| count.parse().unwrap())
}

#[test]
fn shogi_agrees() {
    let tally = compare(Variant::SHOGI, count());
    assert!(tally.iter().all(|&count| count >= 5), "{tally:?}");
}

#[test]
fn chess_battle_agrees() {
    let tally = compare(Variant::CHESS_BATTLE, count());
    assert!(tally.iter().all(|&count| count >= 5), "{tally:?}");
}

#[test]
fn the_other_games_agree() {
    for variant in Variant::built_in().into_iter().skip(2) {
        let tally = compare(variant, count() / if variant.spec().pieces.len() > 20 { 100 } else { 8 });
        assert!(tally.iter().sum::<usize>() > 0, "{}", variant.name());
    }
}
