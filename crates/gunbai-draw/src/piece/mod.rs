//! The picture of one piece.

mod army;
mod emblems;
mod rim;
mod wedge;

use gunbai_core::{Piece, Side, Spec};

use crate::svg::{SQUARE, document, group};

/// A way of drawing wedge-shaped pieces. Chess-Battle's army looks the same in both.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum PieceSet {
    /// Characters in the system's Japanese font.
    Kanji,
    /// Emblems with marks that show the moves. They need no font.
    Shapes,
}

impl PieceSet {
    /// Both sets.
    pub const ALL: [PieceSet; 2] = [PieceSet::Kanji, PieceSet::Shapes];

    /// `kanji` or `shapes`.
    #[must_use]
    pub const fn name(self) -> &'static str {
        match self {
            PieceSet::Kanji => "kanji",
            PieceSet::Shapes => "shapes",
        }
    }

    /// The set that [`PieceSet::name`] calls `name`.
    #[must_use]
    pub fn from_name(name: &str) -> Option<PieceSet> {
        PieceSet::ALL.into_iter().find(|set| set.name() == name)
    }
}

/// A square picture of `piece` on a clear ground. The second side points down, unless the board is `flipped`.
#[must_use]
pub fn piece_svg(spec: &Spec, piece: Piece, set: PieceSet, flipped: bool) -> String {
    document((SQUARE, SQUARE), 1.0, &piece_art(spec, piece, set, flipped))
}

/// The elements that draw `piece` in one square.
pub(crate) fn piece_art(spec: &Spec, piece: Piece, set: PieceSet, flipped: bool) -> String {
    let facing = Facing::of(piece.side, flipped);
    let face = spec.piece(piece.kind);
    if spec.checkered && face.kanji.is_empty() {
        army::figure(face, piece.side, facing)
    } else if set == PieceSet::Kanji && !face.kanji.is_empty() {
        wedge::with_kanji(face, piece.side, facing)
    } else {
        wedge::with_emblem(spec, piece, facing)
    }
}

/// The same in black and white, as books print it.
pub(crate) fn printed_piece(spec: &Spec, piece: Piece, set: PieceSet, flipped: bool) -> String {
    let (face, facing) = (spec.piece(piece.kind), Facing::of(piece.side, flipped));
    if spec.checkered && face.kanji.is_empty() {
        army::silhouette(face, piece.side)
    } else if set == PieceSet::Kanji && !face.kanji.is_empty() {
        facing.turn(&wedge::bare_kanji(spec, face))
    } else {
        wedge::in_outline(spec, face, facing)
    }
}

/// Where a piece's forward is in the picture.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Facing {
    Up,
    Down,
}

impl Facing {
    fn of(side: Side, flipped: bool) -> Facing {
        if (side == Side::Second) == flipped { Facing::Up } else { Facing::Down }
    }

    /// `body`, which is drawn facing up, turned this way.
    fn turn(self, body: &str) -> String {
        match self {
            Facing::Up => body.to_owned(),
            Facing::Down => group("rotate(180 50 50)", body),
        }
    }
}
