//! The players, and how their game ends.

/// One of the two players.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Side {
    /// Sente or Red, at the bottom of a diagram.
    First,
    /// Gote or White, at the top.
    Second,
}

impl Side {
    pub(crate) fn wrap(side: gunbai_core::Side) -> Side {
        [Side::First, Side::Second][side.index()]
    }

    pub(crate) fn inner(self) -> gunbai_core::Side {
        gunbai_core::Side::BOTH[self as usize]
    }
}

impl std::ops::Not for Side {
    type Output = Side;

    /// The other player.
    fn not(self) -> Side {
        Side::wrap(!self.inner())
    }
}

/// The result of a game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Outcome {
    /// Who won; `None` for a draw.
    pub winner: Option<Side>,
    /// Why, as `gunbai status` spells it: `checkmate`, `repetition`, `perpetual-check` and so on.
    pub reason: &'static str,
}

impl Outcome {
    pub(crate) fn wrap(outcome: gunbai_core::Outcome) -> Outcome {
        Outcome { winner: outcome.winner.map(Side::wrap), reason: outcome.reason.as_str() }
    }
}
