//! How a game ends.

use std::fmt;

use crate::{Side, Spec};

/// The result of a game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Outcome {
    /// Who won; `None` for a draw.
    pub winner: Option<Side>,
    /// Why the game ended.
    pub reason: Reason,
}

impl Outcome {
    /// A win for `winner`.
    #[inline]
    #[must_use]
    pub const fn win(winner: Side, reason: Reason) -> Outcome {
        Outcome { winner: Some(winner), reason }
    }

    /// A draw.
    #[inline]
    #[must_use]
    pub const fn draw(reason: Reason) -> Outcome {
        Outcome { winner: None, reason }
    }

    /// A line for people, such as `sente wins (checkmate)`.
    #[must_use]
    pub fn describe(&self, spec: &Spec) -> String {
        let reason = self.reason.as_str().replace('-', " ");
        match self.winner {
            Some(side) => format!("{} wins ({reason})", spec.side_name(side)),
            None => format!("draw ({reason})"),
        }
    }
}

crate::spelled! {
    /// Why a game ended.
    #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
    #[non_exhaustive]
    pub enum Reason {
        /// The loser is in check and has no move.
        Checkmate = "checkmate",
        /// The loser has no move, though not in check.
        NoMoves = "no-moves",
        /// The side to move has no move, in a game where that draws.
        Stalemate = "stalemate",
        /// The same position came too often.
        Repetition = "repetition",
        /// The loser checked with every move of a repetition.
        PerpetualCheck = "perpetual-check",
        /// The game reached its agreed length.
        MoveLimit = "move-limit",
        /// No piece left the board for too long.
        NoProgress = "no-progress",
        /// Only the royal pieces are left.
        BareKings = "bare-kings",
        /// The loser has only a royal piece left.
        BareKing = "bare-king",
        /// The loser's last royal piece was captured.
        KingCaptured = "king-captured",
        /// The loser has no soldiers left.
        NoSoldiers = "no-soldiers",
        /// The winner's king reached its goal.
        Try = "try",
        /// An entering king was declared.
        Declaration = "declaration",
        /// The loser declared an entering king without meeting the conditions.
        FalseDeclaration = "false-declaration",
        /// The players agreed to count their pieces.
        Impasse = "impasse",
        /// The loser resigned.
        Resignation = "resignation",
        /// The loser ran out of time.
        Timeout = "timeout",
        /// The loser made an illegal move.
        IllegalMove = "illegal-move",
        /// The players agreed to a draw.
        Agreement = "agreement",
        /// The loser left, or was an engine that died.
        Forfeit = "forfeit",
    }
}

impl Reason {
    /// The reason that [`Reason::as_str`] spells as `text`.
    #[must_use]
    pub fn from_name(text: &str) -> Option<Reason> {
        Reason::ALL.iter().copied().find(|reason| reason.as_str() == text)
    }
}

impl fmt::Display for Reason {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(self.as_str())
    }
}
