//! Whether a game counts for the user's rating.

use gunbai_core::{Position, Reason, Side};
use gunbai_engine::Level;
use gunbai_games::Variant;
use serde::{Deserialize, Serialize};

use super::sheet::{PlayerKind, Sheet};
use crate::app::App;
use crate::error::Result;
use crate::library::ratings::{History, OwnResult, RatedGame};
use crate::secrets::token;
use crate::shapes::GameResult;

/// A game that is given up with fewer plies has not really been played.
const SHORTEST_GAME: usize = 10;

/// What a game between the user and our own engine means for the rating.
#[derive(Clone, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[cfg_attr(test, derive(ts_rs::TS))]
pub enum Stake {
    Rated {
        /// Tells this game from every other, in any library.
        id: String,
        /// The engine's rating.
        opponent: u16,
    },
    Unrated(Unrated),
}

/// Why a game is not rated.
#[derive(Clone, Copy, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[cfg_attr(test, derive(ts_rs::TS))]
pub enum Unrated {
    /// It has a handicap, or starts from some other position.
    Start,
    MoveLimit,
    Coach,
    Hint,
    Takeback,
    /// It was given up at once.
    Short,
}

impl Sheet {
    /// The user's side and the engine's level, if those two play.
    fn duel(&self) -> Option<(Side, Level)> {
        let user =
            Side::BOTH.into_iter().find(|side| self.players[side.index()].kind == PlayerKind::Human)?;
        Some((user, self.players[(!user).index()].strength()?))
    }

    /// Gives the engine that plays the user the user's own strength.
    pub fn match_engine(&mut self, app: &App, variant: Variant) -> Result<()> {
        let Some((user, _)) = self.duel() else { return Ok(()) };
        let spec = variant.spec();
        let rating = app
            .library
            .read(|connection| History::of_games(connection, &self.variant, spec))?
            .even_match(spec);
        let engine = &mut self.players[(!user).index()];
        (engine.name, engine.level, engine.rating) =
            (Some(Level::rated(rating).name(spec)), None, Some(rating));
        Ok(())
    }

    pub fn is_matched(&self) -> bool {
        self.players.iter().any(|player| player.rating.is_some())
    }

    /// Settles what a game that is about to begin is played for.
    pub fn set_stake(&mut self, app: &App, variant: Variant) -> Result<()> {
        let Some((_, level)) = self.duel() else { return Ok(()) };
        let objections = [
            (Unrated::Coach, self.coached),
            (Unrated::Start, !self.moves.is_empty() || self.start != variant.start().text()),
            (Unrated::MoveLimit, self.move_limit.is_some()),
        ];
        self.stake = Some(match objections.into_iter().find(|&(_, holds)| holds) {
            Some((why, _)) => Stake::Unrated(why),
            None => Stake::Rated { id: token(&*app.host)?, opponent: level.rating(variant.spec()) },
        });
        Ok(())
    }

    /// Makes the game unrated, and tells whether it was rated.
    pub fn unrate(&mut self, why: Unrated) -> bool {
        let was_rated = matches!(self.stake, Some(Stake::Rated { .. }));
        if was_rated {
            self.stake = Some(Stake::Unrated(why));
        }
        was_rated
    }

    /// Whether the game has ended off the board before it had really begun.
    pub fn was_given_up_at_once(&self) -> bool {
        let reason = self.result.as_ref().and_then(GameResult::outcome).map(|outcome| outcome.reason);
        self.moves.len() < SHORTEST_GAME
            && matches!(reason, Some(Reason::Resignation | Reason::Timeout | Reason::Agreement))
    }

    /// What counts for the rating if nothing more is played. To discard an unfinished game is to lose it.
    pub fn rated_game(&self, date: impl FnOnce() -> String) -> Option<RatedGame> {
        let (Some(Stake::Rated { id, opponent }), (user, _)) = (&self.stake, self.duel()?) else {
            return None;
        };
        let result = match self.result.as_ref().and_then(GameResult::outcome).map(|outcome| outcome.winner) {
            None if self.moves.len() < SHORTEST_GAME => return None,
            Some(None) => OwnResult::Draw,
            Some(Some(winner)) if winner == user => OwnResult::Win,
            Some(Some(_)) | None => OwnResult::Loss,
        };
        Some(RatedGame { id: id.clone(), date: date(), opponent: *opponent, result })
    }
}
