//! The user's rating, with its past.

use gunbai_engine::Level;
use serde::{Deserialize, Serialize};

use super::Context;
use crate::catalogue::id_of;
use crate::error::Result;
use crate::library::ratings::{History, RatingStep};

const MOST_LISTED: usize = 200;

#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct RatingQuery {
    variant: String,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Rating {
    /// How many games it rests on.
    games: usize,
    /// The latest of them, in order. The last has the present rating.
    latest: Vec<RatingStep>,
    provisional: bool,
    /// The engine's strength for `matchMe`.
    even_match: u16,
    /// The ratings of the levels from 1 to 10.
    levels: Vec<u16>,
    /// Whether the scale was measured in this game, rather than borrowed from shogi.
    calibrated: bool,
}

pub fn get(&Context { app, .. }: &Context<'_>, RatingQuery { variant }: RatingQuery) -> Result<Rating> {
    let variant = app.catalogue.find(&variant)?;
    let spec = variant.spec();
    let history = app.library.read(|connection| History::of_games(connection, &id_of(variant), spec))?;
    let games = history.games.len();
    Ok(Rating {
        games,
        latest: history.steps().skip(games.saturating_sub(MOST_LISTED)).collect(),
        provisional: history.is_provisional(),
        even_match: history.even_match(spec),
        levels: (1..).map_while(Level::new).map(|level| level.rating(spec)).collect(),
        calibrated: Level::is_calibrated(spec),
    })
}
