//! First guesses at proof and disproof numbers, and the order of interpositions.

use gunbai_core::{Isa, PackedMove, Searchable};

use crate::board::{Role, Step};
use crate::tune;

/// The proof and disproof number of handing an interposed piece back.
pub(crate) const REFUND: [u8; 2] = [2, 8];

/// The proof and disproof number of the position after the check `mv`.
#[inline(always)]
pub(crate) fn check<P: Searchable, I: Isa>(position: &P, isa: I, mv: P::Packed) -> [u8; 2] {
    let us = position.turn();
    let support = position.attacker_count(isa, mv.target(), us) + u32::from(mv.origin().is_none());
    let guards = position.attacker_count(isa, mv.target(), !us);
    let (mut proof, mut disproof) = (tune(11), tune(12));
    if guards >= 2 {
        proof += tune(13);
    }
    if support > guards {
        disproof += tune(14);
    } else if position.captured(mv).is_some() {
        disproof += tune(15);
    } else {
        proof += tune(16);
    }
    [proof as u8, disproof as u8]
}

/// The proof and disproof number of the position after the defence `mv`.
#[inline(always)]
pub(crate) fn defence<P: Searchable, I: Isa>(position: &P, isa: I, mv: P::Packed) -> [u8; 2] {
    let us = position.turn();
    if position.captured(mv).is_some() {
        return [tune(17) as u8, tune(18) as u8];
    }
    if mv.origin() == position.king_cell(us) {
        return [tune(19) as u8, tune(20) as u8];
    }
    let support = position.attacker_count(isa, mv.target(), us) + u32::from(mv.origin().is_none());
    if support > position.attacker_count(isa, mv.target(), !us) {
        [tune(21) as u8, tune(22) as u8]
    } else {
        [tune(23) as u8, tune(24) as u8]
    }
}

/// Makes each interposing drop wait for the one before, whose proof usually settles it as well.
/// The squares nearest to the king come first, and on each the cheapest piece.
pub(crate) fn defer_drops(steps: &mut [Step], king: usize) {
    let cell = |step: &Step| usize::from(step.group & 0xFF);
    steps.sort_unstable_by_key(|step| (step.role, cell(step).abs_diff(king), !step.slot, step.bits));
    let mut previous = None;
    for step in steps.iter_mut().filter(|step| step.role == Role::DropBlock) {
        if tune(1) == 1 {
            step.group = 0;
        }
        step.deferred = previous == Some(step.group);
        previous = Some(step.group);
    }
}
