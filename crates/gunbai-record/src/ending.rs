//! How a line of a record ends.

use gunbai_core::{Outcome, Reason, Side, Spec};

/// How a line ends.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ending {
    /// With a result.
    Over(Outcome),
    /// Play was broken off (中断).
    Interrupted,
    /// Play was adjourned with a sealed move (封じ手).
    Sealed,
    /// A mate problem's line does not mate (不詰).
    NoMate,
    /// A player asked to take a move back (待った).
    Takeback,
    /// A program failed.
    Error,
}

impl Ending {
    /// The endings that have no result.
    pub const UNDECIDED: [Ending; 5] =
        [Ending::Interrupted, Ending::Sealed, Ending::NoMate, Ending::Takeback, Ending::Error];

    /// The result, if there is one.
    #[must_use]
    pub const fn outcome(self) -> Option<Outcome> {
        match self {
            Ending::Over(outcome) => Some(outcome),
            _ => None,
        }
    }

    /// The reason in lower case with hyphens.
    #[must_use]
    pub const fn as_str(self) -> &'static str {
        match self {
            Ending::Over(outcome) => outcome.reason.as_str(),
            Ending::Interrupted => "interrupted",
            Ending::Sealed => "sealed-move",
            Ending::NoMate => "no-mate",
            Ending::Takeback => "takeback",
            Ending::Error => "error",
        }
    }

    /// The ending that [`Ending::as_str`] spells as `name`, won by `winner` if it has a result.
    #[must_use]
    pub fn from_name(name: &str, winner: Option<Side>) -> Option<Ending> {
        let decided = Reason::from_name(name).map(|reason| Ending::Over(Outcome { winner, reason }));
        decided.or_else(|| Ending::UNDECIDED.into_iter().find(|ending| ending.as_str() == name))
    }

    /// A line for people, such as `sente wins (checkmate)`.
    #[must_use]
    pub fn describe(self, spec: &Spec) -> String {
        self.outcome().map_or_else(|| self.as_str().replace('-', " "), |outcome| outcome.describe(spec))
    }

    pub(crate) fn winner(self) -> Option<Side> {
        self.outcome()?.winner
    }

    pub(crate) fn reason(self) -> Option<Reason> {
        Some(self.outcome()?.reason)
    }
}

/// What a format's word for an ending means. Most speak of the side to move.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Meaning {
    MoverLoses(Reason),
    MoverWins(Reason),
    Fixed(Ending),
}

impl Meaning {
    pub(crate) const fn draw(reason: Reason) -> Meaning {
        Meaning::Fixed(Ending::Over(Outcome::draw(reason)))
    }

    pub(crate) fn ending(self, turn: Side) -> Ending {
        match self {
            Meaning::MoverLoses(reason) => Ending::Over(Outcome::win(!turn, reason)),
            Meaning::MoverWins(reason) => Ending::Over(Outcome::win(turn, reason)),
            Meaning::Fixed(ending) => ending,
        }
    }
}

/// The word of a format's list that comes nearest to `ending` without naming a wrong winner, and
/// whether it is exact. The list begins with its word for an interruption, which is the last resort.
pub(crate) fn nearest_word(
    words: &[(&'static str, Meaning)],
    ending: Ending,
    turn: Side,
) -> (&'static str, bool) {
    let find = |wanted: Ending| words.iter().find(|(_, meaning)| meaning.ending(turn) == wanted);
    let similar = ending.outcome().and_then(|outcome| {
        let reason = match outcome.reason {
            _ if outcome.winner.is_none() => Reason::Impasse,
            Reason::PerpetualCheck | Reason::FalseDeclaration => Reason::IllegalMove,
            Reason::NoMoves => Reason::Checkmate,
            _ => Reason::Resignation,
        };
        find(Ending::Over(Outcome { reason, ..outcome }))
    });
    let exact = find(ending);
    (exact.or(similar).unwrap_or(&words[0]).0, exact.is_some())
}
