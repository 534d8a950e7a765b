//! Perfect play in the endings that are solved: Chess-Battle's with one piece against none.

use gunbai_battle::{BattlePosition, Ending};
use gunbai_core::Move;
use gunbai_games::{AnyPosition, Concrete};

pub use gunbai_battle::Perfect;

use crate::findings::Ply;

/// How `position` turns out with perfect play, if its ending is solved.
#[must_use]
pub fn perfect_result(position: &AnyPosition) -> Option<Perfect> {
    Ending::probe(BattlePosition::inside(position)?)
}

/// Every move that keeps to that result: the quickest to mate, the slowest to be mated, or those that draw.
#[must_use]
pub fn perfect_moves(position: &AnyPosition) -> Vec<Move> {
    let wanted = match perfect_result(position) {
        Some(Perfect::Mate(plies)) => Perfect::Mate(plies.saturating_sub(1)),
        Some(Perfect::Draw) => Perfect::Draw,
        None => return Vec::new(),
    };
    // Once the piece has left the board, the bare headquarters draw.
    let keeps = |ply: &Ply| perfect_result(&ply.after).unwrap_or(Perfect::Draw) == wanted;
    let mut plies = Vec::from_iter(Ply::all(position).filter(keeps));
    plies.sort_by_key(|ply| (ply.effects.removed.is_empty(), ply.mv));
    plies.into_iter().map(|ply| ply.mv).collect()
}
