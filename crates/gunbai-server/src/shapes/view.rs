//! All that the page shows of one position.

use std::collections::{BTreeMap, BTreeSet};

use gunbai_core::{Position, Side};
use gunbai_games::{AnyGame, AnyPosition};
use serde::Serialize;

use super::{GameResult, MoveShape, SideName, square_names};

#[derive(Serialize)]
pub struct View {
    position: String,
    ply: u32,
    turn: SideName,
    board: BTreeMap<String, String>,
    hands: [BTreeMap<&'static str, u8>; 2],
    check: Vec<String>,
    last: Option<MoveShape>,
    moves: Vec<MoveShape>,
    reach: BTreeMap<String, Reach>,
    threatened: Vec<String>,
    result: Option<GameResult>,
    declaration: Option<GameResult>,
    impasse: Option<GameResult>,
}

#[derive(Serialize)]
struct Reach {
    moves: Vec<String>,
    captures: Vec<String>,
    shots: Vec<String>,
}

fn hand(position: &AnyPosition, side: Side) -> BTreeMap<&'static str, u8> {
    let spec = position.spec();
    let counts =
        spec.hand_order.iter().map(|&kind| (&*spec.piece(kind).letters, position.in_hand(side, kind)));
    counts.filter(|&(_, count)| count > 0).collect()
}

impl View {
    /// The present position of `game`.
    pub fn of(game: &AnyGame) -> View {
        let (spec, position) = (game.spec(), game.position());
        let (mut board, mut reaches, mut check) = (BTreeMap::new(), BTreeMap::new(), Vec::new());
        let mut threatened = BTreeSet::new();
        for (square, piece) in spec.squares().filter_map(|square| Some((square, position.piece_at(square)?)))
        {
            let (name, reach) = (spec.square_name(square), position.reach(square));
            if piece.side == position.turn() && spec.piece(piece.kind).royal && position.in_check() {
                check.push(name.clone());
            }
            let targets = reach.captures.iter().chain(&reach.shots).copied();
            threatened.extend(
                targets.filter(|&target| {
                    position.piece_at(target).is_some_and(|other| other.side != piece.side)
                }),
            );
            let [moves, captures, shots] =
                [reach.moves, reach.captures, reach.shots].map(|squares| square_names(spec, squares));
            reaches.insert(name.clone(), Reach { moves, captures, shots });
            board.insert(name, spec.letters(piece));
        }
        View {
            position: position.text(),
            ply: position.ply(),
            turn: position.turn().into(),
            board,
            hands: Side::BOTH.map(|side| hand(position, side)),
            check,
            last: game.moves().len().checked_sub(1).map(|index| MoveShape::played(game, index)),
            moves: position.legal_moves().into_iter().filter_map(|mv| MoveShape::next(game, mv)).collect(),
            reach: reaches,
            threatened: square_names(spec, threatened),
            result: game.outcome().map(GameResult::from),
            declaration: game.declaration().map(GameResult::from),
            impasse: game.impasse().map(GameResult::from),
        }
    }
}
