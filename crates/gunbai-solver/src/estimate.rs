//! First guesses at proof and disproof numbers, and the order of interpositions.
//!
//! A guess is a product of factors, one for each feature of the move, so the weights below are
//! logarithms: eight make a doubling. They were fitted to node counts.

use gunbai_core::{Isa, PackedMove, Searchable, Square};

use crate::board::{Role, Step};
use crate::hand::Hand;
use crate::tune;

/// The proof and disproof number of handing an interposed piece back.
pub(crate) const REFUND: [u8; 2] = [4, 32];

/// What a feature adds to the logarithms of the proof and the disproof number.
type Weight = usize;

const CHECK: Weight = 0;
const DISTANT: Weight = 1;
const DROP: Weight = 2;
const EACH_GUARD: Weight = 3;
const OUTNUMBERS_GUARDS: Weight = 4;
const UNSUPPORTED: Weight = 5;
const RISKS_MAJOR_PIECE: Weight = 6;
const CAPTURES: Weight = 7;
const CAPTURES_MORE_THAN_A_PAWN: Weight = 8;
const MAJOR_PIECE: Weight = 9;
const EACH_PIECE_IN_HAND_AFTER_CHECK: Weight = 10;
const EMPTY_HAND_AFTER_CHECK: Weight = 11;
const KING_FLEES: Weight = 12;
const KING_CAPTURES: Weight = 13;
const GUARD_CAPTURES: Weight = 14;
const INTERPOSES: Weight = 15;
const LOSES_MAJOR_PIECE: Weight = 16;
const CAN_BE_TAKEN: Weight = 17;
const HOLDS_THE_SQUARE: Weight = 18;
const EACH_EDGE_AT_KING: Weight = 19;
const EACH_PIECE_IN_HAND: Weight = 20;
const EMPTY_HAND: Weight = 21;
const PAWN: Weight = 22;
const KING_ADVANCES: Weight = 23;

/// Pieces beyond so many in hand make no more difference.
const FULL_HAND: u32 = 5;
const PAWN_VALUE: i32 = 150;
const MAJOR_VALUE: i32 = 750;

/// `2^(index / 8)`, at least 1.
pub(crate) const POWERS: [u8; 64] = {
    let (mut powers, mut index, mut power) = ([0; 64], 0, 1.0);
    while index < 64 {
        powers[index] = (power + 0.5) as u8;
        power *= 1.090_507_7;
        index += 1;
    }
    powers
};

#[derive(Clone, Copy, Default)]
struct Guess([i32; 2]);

impl Guess {
    #[inline(always)]
    fn add(self, weight: Weight, times: impl Into<u32>) -> Guess {
        let times = times.into() as i32;
        Guess([self.0[0] + tune(32 + weight * 2) as i32 * times, self.0[1] + tune(33 + weight * 2) as i32 * times])
    }

    #[inline(always)]
    fn numbers(self) -> [u8; 2] {
        self.0.map(|logarithm| POWERS[logarithm.clamp(0, 63) as usize])
    }
}

/// What the guesses need to know of a game.
pub(crate) struct Estimator {
    /// By cell.
    squares: [Square; 256],
    /// By kind: 0 for a pawn, 2 for a major piece and 1 for the rest.
    ranks: [u8; 256],
    last_column: u8,
    last_row: u8,
}

impl Estimator {
    pub fn new<P: Searchable>(position: &P) -> Estimator {
        let spec = position.spec();
        let (mut squares, mut ranks) = ([Square::from_index(0); 256], [0; 256]);
        spec.squares().for_each(|square| squares[position.cell(square) % 256] = square);
        for kind in spec.kinds() {
            let value = spec.piece(kind).value;
            ranks[kind.index()] = u8::from(value > PAWN_VALUE) + u8::from(value > MAJOR_VALUE);
        }
        Estimator { squares, ranks, last_column: spec.width - 1, last_row: spec.height - 1 }
    }

    /// How many king's moves lie between two cells.
    #[inline(always)]
    fn distance(&self, one: usize, other: usize) -> u8 {
        let (one, other) = (self.squares[one % 256], self.squares[other % 256]);
        one.column().abs_diff(other.column()).max(one.row().abs_diff(other.row()))
    }

    /// The proof and disproof number after the check `mv`, which leaves the attacker `hand`.
    #[inline(always)]
    pub fn check<P: Searchable, I: Isa>(&self, position: &P, isa: I, mv: P::Packed, hand: Hand) -> [u8; 2] {
        let (us, target, is_drop) = (position.turn(), mv.target(), mv.origin().is_none());
        let support = (position.attacker_count(isa, target, us) + u32::from(is_drop)).saturating_sub(1);
        let guards = position.attacker_count(isa, target, !us);
        let distant = position.king_cell(!us).is_some_and(|king| self.distance(king, target) > 1);
        let takers = guards.saturating_sub(u32::from(!distant && support > 0));
        let rank = self.ranks[position.mover(mv).index()];
        let captured = position.captured(mv).map(|kind| self.ranks[kind.index()]);
        Guess::default()
            .add(CHECK, true)
            .add(DISTANT, distant)
            .add(DROP, is_drop)
            .add(EACH_GUARD, takers.min(3))
            .add(OUTNUMBERS_GUARDS, support >= guards)
            .add(UNSUPPORTED, support == 0 && guards > 0)
            .add(RISKS_MAJOR_PIECE, rank == 2 && takers > 0)
            .add(CAPTURES, captured.is_some())
            .add(CAPTURES_MORE_THAN_A_PAWN, captured > Some(0))
            .add(MAJOR_PIECE, rank == 2)
            .add(PAWN, rank == 0)
            .add(EACH_PIECE_IN_HAND_AFTER_CHECK, hand.weight().min(FULL_HAND))
            .add(EMPTY_HAND_AFTER_CHECK, hand == Hand::EMPTY)
            .numbers()
    }

    /// The proof and disproof number after the defence `mv` against an attacker who holds `hand`.
    #[inline(always)]
    pub fn defence<P: Searchable, I: Isa>(&self, position: &P, isa: I, mv: P::Packed, hand: Hand) -> [u8; 2] {
        let (us, target) = (position.turn(), mv.target());
        let king = position.king_cell(us);
        let captured = position.captured(mv).map(|kind| self.ranks[kind.index()]);
        let guess = Guess::default()
            .add(LOSES_MAJOR_PIECE, captured == Some(2))
            .add(EACH_PIECE_IN_HAND, hand.weight().min(FULL_HAND))
            .add(EMPTY_HAND, hand == Hand::EMPTY);
        let guess = if mv.origin() == king {
            let (from, to) = (self.squares[king.unwrap_or(0) % 256].row(), self.squares[target % 256].row());
            guess.add(if captured.is_some() { KING_CAPTURES } else { KING_FLEES }, true)
                .add(KING_ADVANCES, from != to && (to > from) == (us.index() == 1))
        } else {
            let support = position.attacker_count(isa, target, us) + u32::from(mv.origin().is_none());
            let takers = position.attacker_count(isa, target, !us);
            guess
                .add(if captured.is_some() { GUARD_CAPTURES } else { INTERPOSES }, true)
                .add(CAN_BE_TAKEN, takers > u32::from(captured.is_none()))
                .add(HOLDS_THE_SQUARE, support > takers)
        };
        let refuge = self.squares[if mv.origin() == king { target } else { king.unwrap_or(0) } % 256];
        let at_edge = |line: u8, last: u8| u8::from(line == 0 || line == last);
        let edges = at_edge(refuge.column(), self.last_column) + at_edge(refuge.row(), self.last_row);
        guess.add(EACH_EDGE_AT_KING, edges).numbers()
    }

    /// Makes each interposing drop wait for the one before, whose proof usually settles it as well.
    /// The squares nearest to the king come first, and on each the cheapest piece.
    pub fn defer_drops(&self, steps: &mut [Step], king: usize) {
        let distance = |step: &Step| self.distance(usize::from(step.group), king);
        steps.sort_unstable_by_key(|step| (step.role, distance(step), !step.slot, step.bits));
        let mut previous = None;
        for step in steps.iter_mut().filter(|step| step.role == Role::DropBlock) {
            if tune(1) == 1 {
                step.group = 0;
            }
            step.deferred = previous == Some(step.group);
            previous = Some(step.group);
        }
    }
}
