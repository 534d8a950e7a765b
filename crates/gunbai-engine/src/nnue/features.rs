//! What the network sees.
//!
//! From each side's seat: every piece on its square, every piece near that side's king again by its
//! offset from the king, and the first, second, ... piece of each kind in each hand. The offsets let
//! what is learned about one castle carry over to all others, which matters when games are few.
//! After these placements come the game's own [cues](gunbai_core::Cues).

use std::ops::Range;

use gunbai_core::Spec;

/// Pieces this many squares from the king, or fewer, are seen relative to it too.
pub(super) const RADIUS: i32 = 3;
pub(super) const WINDOW: i32 = 2 * RADIUS + 1;
/// More pieces of one kind in a hand are not seen.
const HAND_DEPTH: usize = 18;

/// The numbering of one game's features.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Features {
    pub(super) width: i32,
    pub(super) height: i32,
    kinds: usize,
    pub(super) hand_depth: usize,
    cues: usize,
    /// Whether a side whose king is on the right sees the board mirrored. That would change the
    /// colours of a checkered board, on which Chess-Battle's soldiers depend.
    pub(super) mirrors: bool,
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
            cues: spec.cues,
            mirrors: !spec.checkered,
        }
    }

    /// How many features there are.
    #[must_use]
    pub fn count(&self) -> usize {
        self.placements() + self.cues
    }

    /// How many of them come before the cues.
    #[must_use]
    pub fn placements(&self) -> usize {
        2 * self.kinds * self.stride()
    }

    /// The runs of features that say the same of one piece in different places. They cover the placements, in order.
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

    /// Each piece has this many features: its squares, its offsets, its places in hand.
    pub(super) fn stride(&self) -> usize {
        self.hand_start() + self.hand_depth
    }

    pub(super) fn hand_start(&self) -> usize {
        (self.width * self.height + WINDOW * WINDOW) as usize
    }
}
