//! A move as the search holds it, the same for every game.

use crate::value::{Numbers, Plies, Spot};

/// What a move is to the solver.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Role {
    /// A check, or a defence that is no interposition.
    Ordinary,
    /// A piece moves into the line of a check, in a game with hands.
    Block,
    /// A piece is dropped into it.
    DropBlock,
    /// An interposed piece is captured and handed back, which costs no plies in a book.
    Refund,
}

/// A move, and the position that it leads to.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Edge {
    pub spot: Spot,
    pub bits: u32,
    /// Of the edges that share a group, the deferred ones wait until the one before has failed.
    pub group: u16,
    pub deferred: bool,
    /// Whether a deferred edge's turn has come.
    pub woken: bool,
    pub role: Role,
    /// Where a dropped piece comes from in the hand.
    pub slot: u8,
    pub estimate: [u8; 2],
}

impl Edge {
    #[inline(always)]
    pub fn cost(&self) -> Plies {
        if self.role == Role::Refund { -1 } else { 1 }
    }

    #[inline(always)]
    pub fn blocks(&self) -> bool {
        matches!(self.role, Role::Block | Role::DropBlock)
    }

    #[inline(always)]
    pub fn numbers(&self) -> Numbers {
        Numbers { proof: self.estimate[0].into(), disproof: self.estimate[1].into() }
    }
}
