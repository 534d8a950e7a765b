//! Seeded positions, and a slow second reading of the rules to hold the fast one against.

use std::sync::LazyLock;

use fastrand::Rng;
use gunbai_core::{Kind, Move, Piece, Position, Setup, Side, Square};
use gunbai_shogi::{KING, KNIGHT, LANCE, PAWN, ShogiPosition, spec};

use crate::position;

/// Positions from random games, and scattered ones that are dense in pins, checks and oddities.
pub static POSITIONS: LazyLock<Vec<ShogiPosition>> = LazyLock::new(|| {
    let mut random = Rng::with_seed(2);
    let mut positions = Vec::new();
    for game in 0..600 {
        let (mut current, plies) =
            if game < 6 { (position(&spec().start), 200) } else { (scattered(&mut random), 4) };
        for _ in 0..plies {
            positions.push(current.clone());
            let Some(mv) = random.choice(current.legal_moves()) else { break };
            current.play(mv).unwrap();
        }
    }
    positions
});

fn scattered(random: &mut Rng) -> ShogiPosition {
    loop {
        let mut setup = Setup::empty(spec());
        setup.turn = Side::BOTH[random.usize(..2)];
        let rows = random.u8(4..=9);
        let any_square = |random: &mut Rng| Square::new(random.u8(..9), random.u8(..rows));
        let (on_board, in_hand) = (random.u8(1..=10), random.u8(..4));
        for kind in spec().hand_order.iter().flat_map(|&kind| vec![kind; if kind == PAWN { 18 } else { 4 }]) {
            let side = Side::BOTH[random.usize(..2)];
            if random.u8(..10) < on_board {
                let kind = spec().piece(kind).promotes_to.filter(|_| random.u8(..4) == 0).unwrap_or(kind);
                setup.board[any_square(random).index()] = Some(Piece { side, kind });
            } else if random.u8(..4) < in_hand {
                setup.hands[side.index()][kind.index()] += 1;
            }
        }
        for side in Side::BOTH {
            if random.u8(..12) > 0 {
                setup.board[any_square(random).index()] = Some(Piece { side, kind: KING });
            }
        }
        if let Ok(position) = ShogiPosition::from_setup(&setup) {
            return position;
        }
    }
}

/// The squares that `piece` on `from` attacks, found by walking.
pub fn attacked(setup: &Setup, from: Square, piece: Piece) -> Vec<Square> {
    let sign = if piece.side == Side::First { 1 } else { -1 };
    let mut squares = Vec::new();
    for pattern in &spec().piece(piece.kind).patterns {
        for distance in 1..=pattern.range as i8 {
            let column = from.column() as i8 + sign * distance * pattern.right;
            let row = from.row() as i8 - sign * distance * pattern.forward;
            if !(0..9).contains(&column) || !(0..9).contains(&row) {
                break;
            }
            let square = Square::new(column as u8, row as u8);
            squares.push(square);
            if setup.board[square.index()].is_some() {
                break;
            }
        }
    }
    squares
}

pub fn in_check(setup: &Setup, side: Side) -> bool {
    let is_king = |square: &Square| setup.board[square.index()] == Some(Piece { side, kind: KING });
    setup.pieces().any(|(from, piece)| piece.side != side && attacked(setup, from, piece).iter().any(is_king))
}

pub fn after(setup: &Setup, mv: Move) -> Setup {
    let (mut next, side) = (setup.clone(), setup.turn);
    let kind = match mv {
        Move::Pass => unreachable!("the model makes only legal moves"),
        Move::Drop { kind, .. } => {
            next.hands[side.index()][kind.index()] -= 1;
            kind
        }
        Move::Board { from, promotes, .. } => {
            let kind = next.board[from.index()].take().unwrap().kind;
            if promotes { spec().piece(kind).promotes_to.unwrap() } else { kind }
        }
    };
    if let Some(taken) = next.board[mv.to().index()].replace(Piece { side, kind }) {
        next.hands[side.index()][spec().piece(taken.kind).promoted_from.unwrap_or(taken.kind).index()] += 1;
    }
    Setup { turn: !side, ply: setup.ply + 1, ..next }
}

/// Tries every move, and keeps those that break no rule.
pub fn legal_moves(setup: &Setup) -> Vec<Move> {
    let side = setup.turn;
    let ranks_ahead = |square: Square| if side == Side::First { square.row() } else { 8 - square.row() };
    let lives = |kind: Kind, square| match kind {
        PAWN | LANCE => ranks_ahead(square) >= 1,
        KNIGHT => ranks_ahead(square) >= 2,
        _ => true,
    };
    let mut moves = Vec::new();
    for (from, piece) in setup.pieces().filter(|(_, piece)| piece.side == side) {
        for to in attacked(setup, from, piece) {
            if setup.board[to.index()].is_some_and(|other| other.side == side) {
                continue;
            }
            let in_zone = ranks_ahead(from).min(ranks_ahead(to)) < 3;
            moves.extend(lives(piece.kind, to).then_some(Move::board(from, to, false)));
            moves.extend(
                spec().piece(piece.kind).promotes_to.filter(|_| in_zone).map(|_| Move::board(from, to, true)),
            );
        }
    }
    for &kind in spec().hand_order.iter().filter(|kind| setup.hands[side.index()][kind.index()] > 0) {
        for to in spec().squares().filter(|&to| setup.board[to.index()].is_none() && lives(kind, to)) {
            let doubled = (0..9)
                .any(|row| setup.board[Square::new(to.column(), row).index()] == Some(Piece { side, kind }));
            moves.extend((kind != PAWN || !doubled).then_some(Move::Drop { kind, to }));
        }
    }
    moves.retain(|&mv| {
        let next = after(setup, mv);
        let drops_pawn = matches!(mv, Move::Drop { kind: PAWN, .. });
        !(in_check(&next, side) || (drops_pawn && in_check(&next, !side) && legal_moves(&next).is_empty()))
    });
    moves
}
