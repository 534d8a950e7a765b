//! What a puzzle is about.

use std::fmt;
use std::str::FromStr;

use gunbai_core::{Move, Position, excerpt};
use gunbai_games::AnyPosition;
use serde::{Deserialize, Serialize};

use crate::findings::{FindingKind, Ply, Tactic, least_gain, worth};

gunbai_core::spelled! {
    /// What a puzzle is about.
    // In the order in which a learner meets them.
    #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
    #[serde(rename_all = "kebab-case")]
    #[cfg_attr(feature = "ts", derive(ts_rs::TS))]
    pub enum Theme {
        /// A mate by checks.
        Mate = "mate",
        /// A piece is there for the taking.
        HangingPiece = "hanging-piece",
        /// A capture starts an exchange that ends in our favour.
        Exchange = "exchange",
        /// The piece that is won is shot.
        FieldOfFire = "field-of-fire",
        /// It is taken by a piece that flies over a friend.
        StrikeOverFriend = "strike-over-friend",
        /// It is taken along by a breakthrough.
        Breakthrough = "breakthrough",
        /// One piece attacks two.
        Fork = "fork",
        /// A piece that shields a better one is won.
        Pin = "pin",
        /// An attacked piece steps aside, and the one behind it is won.
        Skewer = "skewer",
        /// A piece moves out of the way of another's attack.
        DiscoveredAttack = "discovered-attack",
        /// An attacked piece has nowhere to go.
        TrappedPiece = "trapped-piece",
        /// The first move is a pawn's drop or push.
        PawnTesuji = "pawn-tesuji",
        /// Material is won in several moves, by none of the named tactics.
        Combination = "combination",
        /// A piece is given up on the way.
        Sacrifice = "sacrifice",
        /// One move alone saves the king.
        Defence = "defence",
        /// A threat of mate that cannot be met.
        Brinkmate = "brinkmate",
    }
}

/// What a puzzle asks for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
#[cfg_attr(feature = "ts", derive(ts_rs::TS), ts(rename = "PuzzleTask"))]
pub enum Task {
    /// To mate by checks.
    Mate,
    /// To threaten a mate that cannot be met.
    Brinkmate,
    /// To save the king.
    Defence,
    /// To win material.
    Gain,
}

/// A text that names no theme.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("`{text}` is not a theme; the themes are {known}")]
pub struct UnknownTheme {
    text: String,
    known: String,
}

impl Theme {
    pub(super) fn task(self) -> Task {
        match self {
            Theme::Mate => Task::Mate,
            Theme::Brinkmate => Task::Brinkmate,
            Theme::Defence => Task::Defence,
            _ => Task::Gain,
        }
    }

    /// The theme of the motif or the manner of a [`Tactic`].
    fn of_finding(kind: FindingKind) -> Option<Theme> {
        Some(match kind {
            FindingKind::Fork => Theme::Fork,
            FindingKind::Pin => Theme::Pin,
            FindingKind::Skewer => Theme::Skewer,
            FindingKind::DiscoveredAttack => Theme::DiscoveredAttack,
            FindingKind::TrappedPiece => Theme::TrappedPiece,
            FindingKind::FieldOfFire => Theme::FieldOfFire,
            FindingKind::StrikeOverFriend => Theme::StrikeOverFriend,
            FindingKind::AllowedBreakthrough => Theme::Breakthrough,
            _ => return None,
        })
    }

    /// The themes of a `tactic` that is played by `line` from `position`, the chief one first.
    pub(super) fn of_gain(position: &AnyPosition, tactic: &Tactic, line: &[Move]) -> Vec<Theme> {
        let plain = match (tactic.capture, tactic.trade.given.is_empty()) {
            (0, true) => Theme::HangingPiece,
            (0, false) => Theme::Exchange,
            _ => Theme::Combination,
        };
        let (motif, manner) =
            (tactic.motif.and_then(Theme::of_finding), tactic.manner.and_then(Theme::of_finding));
        let chief = motif.or((tactic.capture > 0 || manner.is_none()).then_some(plain));
        let moves = Theme::of_moves(position, &line[..line.len().min(tactic.capture + 1)]);
        chief.into_iter().chain(manner).chain(moves).collect()
    }

    /// The themes that the moves of a `solution` have, whatever their purpose.
    pub(super) fn of_moves(position: &AnyPosition, solution: &[Move]) -> Vec<Theme> {
        let (spec, mut position) = (position.spec(), position.clone());
        let plies = Vec::from_iter(solution.iter().map_while(|&mv| {
            let ply = Ply::new(&position, mv)?;
            position = ply.after.clone();
            Some(ply)
        }));
        let risked = |ply: &Ply| match ply.mv {
            Move::Drop { kind, .. } => worth(spec, kind),
            _ => {
                ply.mv.from().and_then(|from| ply.before.piece_at(from)).map_or(0, |it| worth(spec, it.kind))
            }
        };
        let is_sacrifice = |[offer, reply]: &[Ply; 2]| {
            let taken: i32 = offer.effects.removed.iter().map(|(_, piece)| worth(spec, piece.kind)).sum();
            offer.stands_on().is_some_and(|square| reply.takes(square))
                && risked(offer) - taken > least_gain(spec)
        };
        let is_pawns =
            |ply: &Ply| spec.has_hands() && ply.effects.removed.is_empty() && risked(ply) < least_gain(spec);
        let found = [
            (Theme::PawnTesuji, plies.first().is_some_and(|ply| is_pawns(ply) && !is_royal(ply))),
            (Theme::Sacrifice, plies.as_chunks().0.iter().any(is_sacrifice)),
        ];
        found.into_iter().filter_map(|(theme, holds)| holds.then_some(theme)).collect()
    }
}

fn is_royal(ply: &Ply) -> bool {
    let mover = ply.mv.from().and_then(|from| ply.before.piece_at(from));
    mover.is_some_and(|piece| ply.before.spec().piece(piece.kind).royal)
}

impl fmt::Display for Theme {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.pad(self.as_str())
    }
}

impl FromStr for Theme {
    type Err = UnknownTheme;

    fn from_str(text: &str) -> Result<Theme, UnknownTheme> {
        Theme::ALL.iter().copied().find(|theme| theme.as_str().eq_ignore_ascii_case(text)).ok_or_else(|| {
            let known = Vec::from_iter(Theme::ALL.iter().map(|theme| theme.as_str())).join(", ");
            UnknownTheme { text: excerpt(text), known }
        })
    }
}
