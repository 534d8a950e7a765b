//! Material that a move loses or fails to win.

use gunbai_core::{Position, Side, Square};

use super::replay::{Gain, Ply, Replay, least_gain};
use super::{Finding, FindingKind, Trade, motifs, pieces_on};

/// A promotion counts if it comes within this many plies of the move.
const LATEST_PROMOTION: usize = 4;

/// What `opponent` wins in the `refutation` and would not against the `best` move.
pub fn lost(refutation: &Replay, best: &Replay, opponent: Side) -> Option<Finding> {
    let gain = refutation.gain(opponent)?;
    let is_lost_anyway = |anyway: Gain| anyway.trade.won.first() == gain.trade.won.first();
    if best.gain(opponent).is_some_and(is_lost_anyway) {
        return None;
    }
    let (index, square) = gain.capture;
    let (kind, pieces) = motifs::behind(refutation, index, square).unwrap_or_else(|| {
        let capture = &refutation.plies[index];
        let kind = if index == 1 {
            at_once(&refutation.plies[0], capture, square)
        } else {
            FindingKind::MaterialLoss
        };
        (kind, pieces_on(&capture.before, capture.mv.from().into_iter().chain([square])))
    });
    Some(Finding { kind, pieces, moves: refutation.moves(gain.plies), trade: gain.trade })
}

/// How the piece on `square` falls to the `capture` that answers `played`.
fn at_once(played: &Ply, capture: &Ply, square: Square) -> FindingKind {
    let is_the_mover = played.stands_on() == Some(square);
    if capture.effects.breakthrough && capture.mv.target() != Some(square) {
        FindingKind::AllowedBreakthrough
    } else if capture.effects.shot && is_the_mover && !played.effects.shot {
        FindingKind::FieldOfFire
    } else if motifs::flies_over_friend(capture) {
        FindingKind::StrikeOverFriend
    } else if is_the_mover && !played.effects.removed.is_empty() {
        FindingKind::LosingExchange
    } else {
        FindingKind::HangingPiece
    }
}

/// What `mover` wins in the `best` line and not after the move, whose `refutation` this is.
pub fn missed(best: &Replay, refutation: &Replay, mover: Side) -> Option<Finding> {
    let gain = best.gain(mover)?;
    if refutation.gain(mover).is_some_and(|anyway| gain.worth - anyway.worth < least_gain(best.spec)) {
        return None;
    }
    let (index, square) = gain.capture;
    // A move that takes the same piece in another way has missed nothing.
    if refutation.plies.first().is_some_and(|played| played.takes(square)) {
        return None;
    }
    let capture = &best.plies[index];
    let (kind, pieces) = match motifs::behind(best, index, square) {
        Some((FindingKind::Fork, pieces)) => (FindingKind::MissedFork, pieces),
        _ => (
            if index == 0 { FindingKind::MissedCapture } else { FindingKind::MissedGain },
            pieces_on(&capture.before, capture.mv.from().into_iter().chain([square])),
        ),
    };
    Some(Finding { kind, pieces, moves: best.moves(gain.plies), trade: gain.trade })
}

/// A promotion that `side` gets in `line` and not in the `other`.
pub fn promotion(kind: FindingKind, line: &Replay, other: &Replay, side: Side) -> Option<Finding> {
    let index = first_promotion(line, side).filter(|_| first_promotion(other, side).is_none())?;
    let ply = &line.plies[index];
    let pieces = pieces_on(&ply.before, ply.mv.from());
    Some(Finding { kind, pieces, moves: line.moves(index + 1), trade: Trade::default() })
}

/// The first ply at which a piece of `side` gains much by promoting, and is not taken for it.
fn first_promotion(line: &Replay, side: Side) -> Option<usize> {
    let gains = |index: usize| {
        let ply = &line.plies[index];
        let (from, to) = (ply.mv.from()?, ply.stands_on()?);
        let [plain, promoted] = [ply.before.piece_at(from)?, ply.after.piece_at(to)?];
        let rise = line.spec.piece(promoted.kind).value - line.spec.piece(plain.kind).value;
        let is_taken = line.plies.get(index + 1).map_or_else(|| ply.can_be_taken(), |reply| reply.takes(to));
        Some(ply.side() == side && ply.mv.promotes() && rise > least_gain(line.spec) && !is_taken)
    };
    (0..line.plies.len().min(LATEST_PROMOTION)).find(|&index| gains(index) == Some(true))
}
