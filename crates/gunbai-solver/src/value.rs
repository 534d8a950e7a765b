//! What is asked of a position, and what is known of it.

use crate::hand::Hand;

/// A number of plies. It is -1 after a futile interposition in a position that is already mate.
pub(crate) type Plies = i16;

/// No bound on a mate's length.
pub(crate) const ENDLESS: Plies = Plies::MAX;

/// The proof number of what is disproved, and the disproof number of what is proved.
pub(crate) const INFINITE: u32 = u32::MAX;

/// `plies + change`, where endless stays endless and finite stays finite.
#[inline(always)]
pub(crate) fn shifted(plies: Plies, change: Plies) -> Plies {
    if plies == ENDLESS { ENDLESS } else { plies.saturating_add(change).min(ENDLESS - 1) }
}

/// A position as the table knows it. The board and the attacker's hand imply the defender's hand.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Spot {
    pub key: u64,
    pub hand: Hand,
}

impl Spot {
    /// A hash of both parts.
    #[inline(always)]
    pub fn hash(self) -> u64 {
        self.key ^ gunbai_core::hash_key(self.hand.bits())
    }
}

/// How the length of a mate is counted.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Counting {
    /// Every legal defence counts.
    Plain,
    /// An interposition and its capture are free if the mate does without the captured piece.
    Book,
}

/// Is there a mate within `bound` plies?
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Question {
    pub bound: Plies,
    pub counting: Counting,
}

impl Question {
    /// Is there a mate at all?
    pub const ANY_MATE: Question = Question { bound: ENDLESS, counting: Counting::Plain };

    pub fn plain(bound: Plies) -> Question {
        Question { bound, counting: Counting::Plain }
    }

    pub fn book(bound: Plies) -> Question {
        Question { bound, counting: Counting::Book }
    }

    /// What is left to ask after a move that costs `cost` plies.
    #[inline(always)]
    pub fn after(self, cost: Plies) -> Question {
        Question { bound: shifted(self.bound, -cost), ..self }
    }
}

/// The nearest and furthest of the earlier positions whose repetition a disproof rests on, by depth.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Reliance {
    pub shallowest: u16,
    pub deepest: u16,
}

impl Reliance {
    pub const NONE: Reliance = Reliance { shallowest: u16::MAX, deepest: 0 };

    pub fn on(depth: u16) -> Reliance {
        Reliance { shallowest: depth, deepest: depth }
    }

    #[inline(always)]
    pub fn and(self, other: Reliance) -> Reliance {
        Reliance {
            shallowest: self.shallowest.min(other.shallowest),
            deepest: self.deepest.max(other.deepest),
        }
    }

    /// What remains once the position at `depth` is itself disproved: cycles that close there are settled.
    #[inline(always)]
    pub fn above(self, depth: u16) -> Reliance {
        if self.shallowest >= depth {
            Reliance::NONE
        } else {
            Reliance { deepest: self.deepest.min(depth - 1), ..self }
        }
    }
}

/// A proof or a disproof.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Verdict {
    pub mate: bool,
    /// The least hand that mates, or the greatest that does not.
    pub hand: Hand,
    /// There is a mate, or there is none, within so many plies.
    pub plies: Plies,
    /// The one way of counting for which it holds, unless it holds for both.
    pub only: Option<Counting>,
    pub reliance: Reliance,
}

impl Verdict {
    #[inline(always)]
    pub fn mate(hand: Hand, plies: Plies) -> Verdict {
        Verdict { mate: true, hand, plies, only: None, reliance: Reliance::NONE }
    }

    #[inline(always)]
    pub fn escape(hand: Hand, plies: Plies) -> Verdict {
        Verdict { mate: false, ..Verdict::mate(hand, plies) }
    }
}

/// How much work a proof and a disproof seem to need.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Numbers {
    pub proof: u32,
    pub disproof: u32,
}

impl Numbers {
    /// As the side to move sees them: the number for its win, then the one for its loss.
    #[inline(always)]
    pub fn facing(self, attacking: bool) -> (u32, u32) {
        if attacking { (self.proof, self.disproof) } else { (self.disproof, self.proof) }
    }

    /// The inverse of [`Numbers::facing`].
    #[inline(always)]
    pub fn from_facing(win: u32, loss: u32, attacking: bool) -> Numbers {
        if attacking {
            Numbers { proof: win, disproof: loss }
        } else {
            Numbers { proof: loss, disproof: win }
        }
    }
}
