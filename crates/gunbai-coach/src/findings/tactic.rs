//! A gain of material, as the side that makes it sees it.

use gunbai_core::{Kind, Move, Position, Square};
use gunbai_games::AnyPosition;

use super::replay::Replay;
use super::{FindingKind, Trade, motifs, pieces_on};

/// How the side to move wins material in a line, and keeps it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Tactic {
    /// What prepares the capture: a fork, a pin, a skewer, a discovered attack or a trap.
    pub motif: Option<FindingKind>,
    /// How the piece is taken, if not plainly: by a shot, over a friend, or by a breakthrough.
    pub manner: Option<FindingKind>,
    /// As in a [`Finding`](super::Finding).
    pub pieces: Vec<(Square, Kind)>,
    /// The ply, from 0, that takes the best piece of the trade.
    pub capture: usize,
    /// How many plies it takes until the exchanges are over.
    pub plies: usize,
    /// The material that changes hands.
    pub trade: Trade,
}

impl Tactic {
    /// The first gain of the side to move in `line`, which is played from `position`.
    #[must_use]
    pub fn in_line(position: &AnyPosition, line: &[Move]) -> Option<Tactic> {
        let replay = Replay::new(position, line);
        let gain = replay.gain(position.turn())?;
        let (capture, square) = gain.capture;
        let ply = &replay.plies[capture];
        let manner = if ply.effects.breakthrough && ply.mv.target() != Some(square) {
            Some(FindingKind::AllowedBreakthrough)
        } else if ply.effects.shot {
            Some(FindingKind::FieldOfFire)
        } else {
            motifs::flies_over_friend(ply).then_some(FindingKind::StrikeOverFriend)
        };
        let (motif, pieces) = motifs::behind(&replay, capture, square)
            .or_else(|| motifs::standing_pin(&replay, capture, square))
            .unzip();
        let pieces =
            pieces.unwrap_or_else(|| pieces_on(&ply.before, ply.mv.from().into_iter().chain([square])));
        Some(Tactic { motif, manner, pieces, capture, plies: gain.plies, trade: gain.trade })
    }
}
