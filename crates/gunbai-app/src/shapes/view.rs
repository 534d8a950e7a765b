//! All that the page shows of one position.

use std::collections::{BTreeMap, BTreeSet};

use gunbai_coach::Names;
use gunbai_core::{Kind, Position, Side, Spec};
use gunbai_games::AnyGame;
use serde::{Deserialize, Serialize};

use super::{GameResult, MoveShape, Named, SideName, square_names};

/// Where the pieces are.
#[derive(Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Placement {
    /// The piece on each square that has one.
    pub board: BTreeMap<String, String>,
    /// How many of each kind a side holds.
    #[serde(default)]
    pub hands: [BTreeMap<String, u8>; 2],
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct View {
    /// The bare text of this position.
    position: String,
    ply: u32,
    turn: SideName,
    #[serde(flatten)]
    placement: Placement,
    /// The royal pieces in check.
    check: Vec<String>,
    last: Option<MoveShape>,
    /// The legal moves; none once the board has ended the game.
    moves: Vec<MoveShape>,
    /// For every piece of both sides.
    reach: BTreeMap<String, Reach>,
    /// The pieces of both sides that an enemy could take.
    threatened: Vec<String>,
    result: Option<GameResult>,
    /// What declaring an entering king would give.
    declaration: Option<GameResult>,
    /// What counting an impasse would give.
    impasse: Option<GameResult>,
    /// Each side's openings and castles so far.
    names: [Named; 2],
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct Reach {
    moves: Vec<String>,
    captures: Vec<String>,
    shots: Vec<String>,
}

impl Placement {
    /// A hand that holds `count` of each kind.
    pub fn hand(spec: &Spec, count: impl Fn(Kind) -> u8) -> BTreeMap<String, u8> {
        let counts = spec.hand_order.iter().map(|&kind| (&*spec.piece(kind).letters, count(kind)));
        counts.filter(|&(_, count)| count > 0).map(|(kind, count)| (kind.to_owned(), count)).collect()
    }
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
        let names = Names::of(game);
        let hands = Side::BOTH.map(|side| Placement::hand(spec, |kind| position.in_hand(side, kind)));
        View {
            position: position.text(),
            ply: position.ply(),
            turn: position.turn().into(),
            placement: Placement { board, hands },
            check,
            last: game.moves().len().checked_sub(1).map(|index| MoveShape::played(game, index)),
            moves: position.legal_moves().into_iter().filter_map(|mv| MoveShape::next(game, mv)).collect(),
            reach: reaches,
            threatened: square_names(spec, threatened),
            result: game.outcome().map(GameResult::from),
            declaration: game.declaration().map(GameResult::from),
            impasse: game.impasse().map(GameResult::from),
            names: Side::BOTH.map(|side| Named::of(&names, side)),
        }
    }
}
