//! The referee's rules: those that belong to a game, and those that players agree on.

use crate::{Outcome, Reason, Side};

/// The endings of a game that need the referee, because they depend on history or on having no move.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Endings {
    /// Whether a side with no move, and not in check, draws instead of losing.
    pub stalemate_draws: bool,
    /// What a repeated position does.
    pub repetition: Option<Repetition>,
    /// The number of plies without a piece leaving the board that draws.
    pub no_progress_plies: Option<u32>,
    /// Whether [`Settings::entering_king`] and impasse apply.
    pub entering_king: bool,
}

/// A rule of repetition.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Repetition {
    /// The occurrence of a position that ends the game.
    pub count: u8,
    /// Whether a side that checked with every move since the first occurrence loses.
    pub perpetual_check_loses: bool,
    /// The result otherwise.
    pub result: RepetitionResult,
}

/// Who gains from a repetition.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum RepetitionResult {
    /// Nobody.
    Draw,
    /// The first player loses.
    FirstLoses,
    /// The side that made the last move loses.
    RepeaterLoses,
}

impl Repetition {
    /// The result of a repetition with `turn` to move, given which sides checked with every move of it.
    #[inline]
    #[must_use]
    pub fn outcome(&self, turn: Side, always_checked: [bool; 2]) -> Outcome {
        if self.perpetual_check_loses && always_checked[0] != always_checked[1] {
            let winner = if always_checked[0] { Side::Second } else { Side::First };
            return Outcome::win(winner, Reason::PerpetualCheck);
        }
        match self.result {
            RepetitionResult::Draw => Outcome::draw(Reason::Repetition),
            RepetitionResult::FirstLoses => Outcome::win(Side::Second, Reason::Repetition),
            RepetitionResult::RepeaterLoses => Outcome::win(turn, Reason::Repetition),
        }
    }
}

/// How a king that has entered the enemy camp ends a game of shogi.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum EnteringKingRule {
    /// A declaration wins with 28 points for sente and 27 for gote.
    #[default]
    Points27,
    /// A declaration wins with 31 points and draws with 24.
    Points24,
    /// [`Points27`](Self::Points27) with no points for the pieces that a handicap removed, as CSA servers count.
    Uncredited27,
    /// [`Points24`](Self::Points24) with no points for the pieces that a handicap removed.
    Uncredited24,
    /// A king that reaches the other king's starting square wins.
    Try,
    /// It does not.
    None,
}

impl EnteringKingRule {
    /// The same rule where a handicap's pieces count for the giver.
    #[must_use]
    pub fn credited(self) -> EnteringKingRule {
        match self {
            EnteringKingRule::Uncredited27 => EnteringKingRule::Points27,
            EnteringKingRule::Uncredited24 => EnteringKingRule::Points24,
            rule => rule,
        }
    }
}

/// What the players agree on before a game.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Settings {
    /// The rule for entering kings, in games that have one.
    pub entering_king: EnteringKingRule,
    /// The number of plies that draws, counted as the position's move number counts them.
    pub move_limit: Option<u32>,
}
