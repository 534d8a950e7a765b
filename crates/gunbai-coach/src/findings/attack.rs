//! Attacks that win nothing yet: a piece dropped into the camp, and a run of checks.

use gunbai_core::{Move, Position, Side};

use super::replay::{Ply, Replay, least_gain, worth};
use super::{Finding, FindingKind, Trade, pieces_on};

/// A drop counts if it comes within this many plies of the move.
const LATEST_DROP: usize = 4;
/// Checks count within this many.
const LATEST_CHECK: usize = 8;
/// One check is no attack.
const LEAST_CHECKS: usize = 2;

/// A piece that `side` drops into the other's camp in `line`, where the `other` line has none.
pub fn invasion(kind: FindingKind, line: &Replay, other: &Replay, side: Side) -> Option<Finding> {
    let index = first_invasion(line, side).filter(|_| first_invasion(other, side).is_none())?;
    let ply = &line.plies[index];
    let pieces = pieces_on(&ply.after, ply.stands_on());
    Some(Finding { kind, pieces, moves: line.moves(index + 1), trade: Trade::default() })
}

/// The first ply that drops more than a pawn in the far third of the board, where it attacks and is not taken.
fn first_invasion(line: &Replay, side: Side) -> Option<usize> {
    let invades = |&index: &usize| {
        let ply = &line.plies[index];
        let Move::Drop { kind, to } = ply.mv else { return false };
        let depth = if side == Side::First { to.row() } else { line.spec.height - 1 - to.row() };
        let is_enemy = |&square: &_| ply.after.piece_at(square).is_some_and(|piece| piece.side != side);
        ply.side() == side
            && depth < line.spec.height / 3
            && worth(line.spec, kind) >= least_gain(line.spec)
            && ply.after.reach(to).captures.iter().any(is_enemy)
            && !line.plies.get(index + 1).map_or_else(|| ply.can_be_taken(), |reply| reply.takes(to))
    };
    (0..line.plies.len().min(LATEST_DROP)).find(invades)
}

/// The checks that `side` gives in `line`, where it gives fewer than two as soon in the `other`.
pub fn checks(kind: FindingKind, line: &Replay, other: &Replay, side: Side) -> Option<Finding> {
    let checks = |line: &Replay| {
        let is_check = |(_, ply): &(usize, &Ply)| ply.side() == side && ply.after.in_check();
        Vec::from_iter(
            line.plies.iter().enumerate().take(LATEST_CHECK).filter(is_check).map(|(index, _)| index),
        )
    };
    let own = checks(line);
    let last = *own.last().filter(|_| own.len() >= LEAST_CHECKS && checks(other).len() < LEAST_CHECKS)?;
    Some(Finding::of_mate(kind, &line.plies[0].before, line.moves(last + 1)))
}
