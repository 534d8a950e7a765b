//! What the network sees.
//!
//! From each side's seat: every piece on its square, every piece near that side's king again by its
//! offset from the king, and the first, second, ... piece of each kind in each hand. The offsets let
//! what is learned about one castle carry over to all others, which matters when games are few.

use std::ops::Range;

use gunbai_core::{Piece, Position, Searchable, Side, Spec, Square};
use gunbai_games::{AnyPosition, with_position};

/// Pieces this many squares from the king, or fewer, are seen relative to it too.
const RADIUS: i32 = 3;
const WINDOW: i32 = 2 * RADIUS + 1;
/// More pieces of one kind in a hand are not seen.
const HAND_DEPTH: usize = 18;

/// The numbering of one game's features.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Features {
    width: i32,
    height: i32,
    kinds: usize,
    hand_depth: usize,
    /// Whether a side whose king is on the right sees the board mirrored. That would change the
    /// colours of a checkered board, on which Chess-Battle's soldiers depend.
    mirrors: bool,
}

/// The features as one side sees them, while its king stays where it is.
#[derive(Clone, Copy, Debug)]
pub struct View {
    features: Features,
    side: Side,
    flips_columns: bool,
    /// The king's column and row as this side sees them; far away if it has none.
    king: (i32, i32),
}

impl Features {
    /// The features of the game `spec`.
    #[must_use]
    pub fn of(spec: &Spec) -> Features {
        Features {
            width: spec.width.into(),
            height: spec.height.into(),
            kinds: spec.pieces.len(),
            hand_depth: if spec.has_hands() { HAND_DEPTH } else { 0 },
            mirrors: !spec.checkered,
        }
    }

    /// How many features there are.
    #[must_use]
    pub fn count(&self) -> usize {
        2 * self.kinds * self.stride()
    }

    /// The runs of features that say the same of one piece in different places. They cover all features, in order.
    pub fn families(&self) -> impl Iterator<Item = Range<usize>> + use<> {
        let (area, hand_start, stride) =
            ((self.width * self.height) as usize, self.hand_start(), self.stride());
        (0..2 * self.kinds)
            .flat_map(move |piece| {
                [0..area, area..hand_start, hand_start..stride]
                    .map(|run| piece * stride + run.start..piece * stride + run.end)
            })
            .filter(|run| !run.is_empty())
    }

    /// The view of `side`, whose king is on `king`.
    #[inline(always)]
    #[must_use]
    pub fn view(&self, side: Side, king: Option<Square>) -> View {
        let mut view =
            View { features: *self, side, flips_columns: side == Side::Second, king: (-WINDOW, -WINDOW) };
        if let Some(king) = king {
            view.flips_columns ^= self.mirrors && 2 * view.orient(king).0 >= self.width;
            view.king = view.orient(king);
        }
        view
    }

    /// Calls `visit` with each feature that `side` sees in `position`.
    pub fn visit(&self, position: &AnyPosition, side: Side, mut visit: impl FnMut(usize)) {
        with_position!(position, |position| {
            let spec = position.spec();
            let king_cell = position.king_cell(side);
            let view =
                self.view(side, spec.squares().find(|&square| Some(position.cell(square)) == king_cell));
            for (square, piece) in
                spec.squares().filter_map(|square| Some((square, position.piece_at(square)?)))
            {
                let (on_square, near_king) = view.board(piece, square);
                visit(on_square);
                near_king.into_iter().for_each(&mut visit);
            }
            for (side, &kind) in
                Side::BOTH.into_iter().flat_map(|side| spec.hand_order.iter().map(move |kind| (side, kind)))
            {
                (0..position.in_hand(side, kind))
                    .filter_map(|nth| view.hand(Piece { side, kind }, nth))
                    .for_each(&mut visit);
            }
        });
    }

    /// Each piece has this many features: its squares, its offsets, its places in hand.
    #[inline(always)]
    fn stride(&self) -> usize {
        self.hand_start() + self.hand_depth
    }

    #[inline(always)]
    fn hand_start(&self) -> usize {
        (self.width * self.height + WINDOW * WINDOW) as usize
    }
}

impl View {
    /// The feature of `piece` on `square`, and the one of its offset if it is near the king.
    #[inline(always)]
    #[must_use]
    pub fn board(&self, piece: Piece, square: Square) -> (usize, Option<usize>) {
        let Features { width, height, .. } = self.features;
        let (column, row) = self.orient(square);
        let (across, down) = (column - self.king.0 + RADIUS, row - self.king.1 + RADIUS);
        let near = ((across as u32) < WINDOW as u32) & ((down as u32) < WINDOW as u32);
        let first = self.first_feature(piece);
        let offset = first.wrapping_add((width * height + down * WINDOW + across) as usize);
        (first + (row * width + column) as usize, near.then_some(offset))
    }

    /// The feature of the `nth` such piece in its owner's hand.
    #[inline(always)]
    #[must_use]
    pub fn hand(&self, piece: Piece, nth: u8) -> Option<usize> {
        let nth = usize::from(nth);
        (nth < self.features.hand_depth).then(|| self.first_feature(piece) + self.features.hand_start() + nth)
    }

    #[inline(always)]
    fn first_feature(&self, piece: Piece) -> usize {
        (2 * piece.kind.index() + usize::from(piece.side != self.side)) * self.features.stride()
    }

    #[inline(always)]
    fn orient(&self, square: Square) -> (i32, i32) {
        let (column, row) = (i32::from(square.column()), i32::from(square.row()));
        (
            if self.flips_columns { self.features.width - 1 - column } else { column },
            if self.side == Side::Second { self.features.height - 1 - row } else { row },
        )
    }
}
