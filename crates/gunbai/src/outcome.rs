//! The players, and how their game ends.

use std::fmt;

use gunbai_core::Reason;

use crate::Variant;

/// One of the two players. It displays as `first` or `second`.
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

impl fmt::Display for Side {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.pad(self.inner().as_str())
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
    /// The result for people, in the words of `variant`.
    ///
    /// ```
    /// # use gunbai::{Game, Side, Variant};
    /// let outcome = Game::new(Variant::SHOGI).resign(Side::First);
    /// assert_eq!(outcome.describe(Variant::SHOGI), "gote wins (resignation)");
    /// ```
    #[must_use]
    pub fn describe(self, variant: Variant) -> String {
        let winner = self.winner.map(Side::inner);
        let inner = Reason::from_name(self.reason).map(|reason| gunbai_core::Outcome { winner, reason });
        inner.map_or_else(|| self.reason.to_owned(), |outcome| outcome.describe(variant.0.spec()))
    }

    pub(crate) fn wrap(outcome: gunbai_core::Outcome) -> Outcome {
        Outcome { winner: outcome.winner.map(Side::wrap), reason: outcome.reason.as_str() }
    }
}
