//! A move with all its parts and notations.

use gunbai_core::{Effects, Move, Piece, Position};
use gunbai_games::{AnyGame, AnyPosition};
use gunbai_record::notation::{self, Style};
use serde::Serialize;

use super::SideName;

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "Move"))]
pub struct MoveShape {
    /// The machine form, which is what requests take.
    #[serde(rename = "move")]
    text: String,
    western: String,
    /// The same as `western` in a game without kanji.
    japanese: String,
    side: SideName,
    /// As it stood, or as it is dropped.
    piece: String,
    from: Option<String>,
    via: Option<String>,
    to: String,
    victim: Option<String>,
    /// The kind that leaves the hand.
    drop: Option<&'static str>,
    /// The piece's new face, if it turns over.
    becomes: Option<String>,
    promotes: bool,
    shot: bool,
    breakthrough: bool,
    /// The enemies that leave the board.
    takes: Vec<Taken>,
    /// Whether it gives check.
    check: bool,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct Taken {
    square: String,
    piece: String,
}

impl MoveShape {
    /// `mv` as it leads from `before` to `after`. Japanese notation depends on the `previous` move.
    fn between(before: &AnyPosition, mv: Move, after: &AnyPosition, previous: Option<Move>) -> MoveShape {
        let (spec, side) = (before.spec(), before.turn());
        let name = |square| spec.square_name(square);
        let effects = Effects::between(before, mv, after);
        let (piece, via, victim) = match mv {
            Move::Board { from, via, victim, .. } => (before.piece_at(from), via, victim),
            Move::Drop { kind, .. } => (Some(Piece { side, kind }), None, None),
            Move::Pass => (None, None, None),
        };
        let spent =
            spec.hand_order.iter().find(|&&kind| after.in_hand(side, kind) < before.in_hand(side, kind));
        let turned = after.piece_at(mv.to()).filter(|&face| Some(face) != piece);
        MoveShape {
            text: spec.move_text(mv),
            western: notation::write(before, mv, previous, Style::Western),
            japanese: notation::write(before, mv, previous, Style::Japanese),
            side: side.into(),
            piece: piece.map(|piece| spec.letters(piece)).unwrap_or_default(),
            from: mv.from().map(name),
            via: via.map(name),
            to: mv.target().map(name).unwrap_or_default(),
            victim: victim.map(name),
            drop: spent.map(|&kind| spec.piece(kind).letters.as_str()),
            becomes: turned.map(|face| spec.letters(face)),
            promotes: mv.promotes(),
            shot: effects.shot,
            breakthrough: effects.breakthrough,
            takes: (effects.removed.into_iter())
                .map(|(square, piece)| Taken { square: name(square), piece: spec.letters(piece) })
                .collect(),
            check: after.in_check(),
        }
    }

    /// `None` if `mv` is illegal.
    pub fn new(before: &AnyPosition, mv: Move, previous: Option<Move>) -> Option<MoveShape> {
        let mut after = before.clone();
        after.play(mv).ok()?;
        Some(MoveShape::between(before, mv, &after, previous))
    }

    /// `mv` as the next move of `game`.
    pub fn next(game: &AnyGame, mv: Move) -> Option<MoveShape> {
        MoveShape::new(game.position(), mv, game.moves().last().copied())
    }

    /// The move of `game` with this index, which must exist.
    pub fn played(game: &AnyGame, index: usize) -> MoveShape {
        let (positions, moves) = (game.positions(), game.moves());
        MoveShape::between(
            &positions[index],
            moves[index],
            &positions[index + 1],
            moves[..index].last().copied(),
        )
    }

    /// `moves` from where `game` stood after `ply` moves, as far as they are legal.
    pub fn line(game: &AnyGame, ply: usize, moves: &[Move]) -> Vec<MoveShape> {
        let mut position = game.positions()[ply].clone();
        let mut previous = game.moves()[..ply].last().copied();
        let shape = |&mv| {
            let before = position.clone();
            position.play(mv).ok()?;
            Some(MoveShape::between(&before, mv, &position, previous.replace(mv)))
        };
        moves.iter().map_while(shape).collect()
    }
}
