//! First guesses at proof and disproof numbers, and the order of interpositions.
//!
//! A guess is a product of factors, one for each feature of the move, so the [weights](crate::weights) are
//! logarithms: eight make a doubling.

use gunbai_core::{Isa, PackedMove, Searchable, Square};

use crate::edge::{Edge, Role};
use crate::hand::Hand;
use crate::weights::Feature::{self, *};

/// The proof and disproof number of handing an interposed piece back.
pub(crate) const REFUND: [u8; 2] = [4, 32];

/// Pieces beyond so many in hand make no more difference.
const FULL_HAND: u32 = 5;
const PAWN_VALUE: i32 = 150;
const MAJOR_VALUE: i32 = 750;

/// `2^(index / 8)`, at least 1.
const POWERS: [u8; 64] = {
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
    fn add(self, feature: Feature, times: impl Into<u32>) -> Guess {
        let (weight, times) = (feature.weight(), times.into() as i32);
        Guess([self.0[0] + weight[0] * times, self.0[1] + weight[1] * times])
    }

    #[inline(always)]
    fn numbers(self) -> [u8; 2] {
        self.0.map(|logarithm| POWERS[logarithm.clamp(0, 63) as usize])
    }
}

/// Remembers how many pieces bear on the cells of one position, as many moves share a target.
pub(crate) struct Forces([(u16, [u8; 2]); 32]);

impl Forces {
    #[inline(always)]
    pub fn new() -> Forces {
        Forces([(u16::MAX, [0; 2]); 32])
    }

    /// The pieces of the side to move that bear on `cell`, and its opponent's.
    #[inline(always)]
    pub fn on<P: Searchable, I: Isa>(&mut self, position: &P, isa: I, cell: usize) -> [u32; 2] {
        let (known, counts) = &mut self.0[cell % 32];
        if *known != cell as u16 {
            let us = position.turn();
            *known = cell as u16;
            *counts =
                [position.attacker_count(isa, cell, us) as u8, position.attacker_count(isa, cell, !us) as u8];
        }
        [counts[0].into(), counts[1].into()]
    }
}

/// What the guesses need to know of a game.
#[derive(Clone)]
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
    pub fn distance(&self, one: usize, other: usize) -> u8 {
        let (one, other) = (self.squares[one % 256], self.squares[other % 256]);
        one.column().abs_diff(other.column()).max(one.row().abs_diff(other.row()))
    }

    /// The proof and disproof number after the check `mv`, which leaves the attacker `hand`.
    #[inline(always)]
    pub fn check<P: Searchable>(
        &self,
        position: &P,
        mv: P::Packed,
        [ours, theirs]: [u32; 2],
        hand: Hand,
    ) -> [u8; 2] {
        let (us, target, is_drop) = (position.turn(), mv.target(), mv.origin().is_none());
        let support = (ours + u32::from(is_drop)).saturating_sub(1);
        let guards = theirs;
        let distant = position.king_cell(!us).is_some_and(|king| self.distance(king, target) > 1);
        let takers = guards.saturating_sub(u32::from(!distant && support > 0));
        let rank = self.ranks[position.mover(mv).index()];
        let captured = position.captured(mv).map(|kind| self.ranks[kind.index()]);
        Guess::default()
            .add(Check, true)
            .add(Distant, distant)
            .add(Drop, is_drop)
            .add(EachGuard, takers.min(3))
            .add(OutnumbersGuards, support >= guards)
            .add(Unsupported, support == 0 && guards > 0)
            .add(RisksMajorPiece, rank == 2 && takers > 0)
            .add(Captures, captured.is_some())
            .add(CapturesMoreThanAPawn, captured > Some(0))
            .add(MajorPiece, rank == 2)
            .add(Pawn, rank == 0)
            .add(EachPieceInHandAfterCheck, hand.weight().min(FULL_HAND))
            .add(EmptyHandAfterCheck, hand == Hand::EMPTY)
            .numbers()
    }

    /// The proof and disproof number after the defence `mv` against an attacker who holds `hand`.
    #[inline(always)]
    pub fn defence<P: Searchable>(
        &self,
        position: &P,
        mv: P::Packed,
        [ours, theirs]: [u32; 2],
        hand: Hand,
    ) -> [u8; 2] {
        let (us, target) = (position.turn(), mv.target());
        let king = position.king_cell(us);
        let captured = position.captured(mv).map(|kind| self.ranks[kind.index()]);
        let guess = Guess::default()
            .add(LosesMajorPiece, captured == Some(2))
            .add(EachPieceInHand, hand.weight().min(FULL_HAND))
            .add(EmptyHand, hand == Hand::EMPTY);
        let guess = if mv.origin() == king {
            let (from, to) = (self.squares[king.unwrap_or(0) % 256].row(), self.squares[target % 256].row());
            guess
                .add(if captured.is_some() { KingCaptures } else { KingFlees }, true)
                .add(KingAdvances, from != to && (to > from) == (us.index() == 1))
        } else {
            let support = ours + u32::from(mv.origin().is_none());
            let takers = theirs;
            guess
                .add(if captured.is_some() { GuardCaptures } else { Interposes }, true)
                .add(CanBeTaken, takers > u32::from(captured.is_none()))
                .add(HoldsTheSquare, support > takers)
        };
        let refuge = self.squares[if mv.origin() == king { target } else { king.unwrap_or(0) } % 256];
        let at_edge = |line: u8, last: u8| u8::from(line == 0 || line == last);
        let edges = at_edge(refuge.column(), self.last_column) + at_edge(refuge.row(), self.last_row);
        guess.add(EachEdgeAtKing, edges).numbers()
    }

    /// Makes each interposing drop wait for the one before, whose proof usually settles it as well.
    /// The squares nearest to the king come first, and on each the cheapest piece.
    pub fn defer_drops(&self, edges: &mut [Edge], king: usize) {
        let distance = |edge: &Edge| self.distance(usize::from(edge.group), king);
        edges.sort_by_key(|edge| u32::from_be_bytes([0, edge.role as u8, distance(edge), !edge.slot]));
        for (index, edge) in edges.iter_mut().filter(|edge| edge.role == Role::DropBlock).enumerate() {
            (edge.group, edge.deferred) = (0, index > 0);
        }
    }
}
