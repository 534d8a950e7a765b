//! The user's ratings in each game, for play and for puzzles, by Glicko-2.
//!
//! Only the results are stored, each under a key of its own, and the rating is worked out from them. So a game
//! counts once however often it is filed, and restoring a backup merges two libraries' results.

use gunbai_core::Spec;
use gunbai_engine::Level;
use rusqlite::Connection;
use serde::{Deserialize, Serialize};
use skillratings::Outcomes;
use skillratings::glicko2::{Glicko2Config, Glicko2Rating, glicko2};

use super::progress;
use crate::error::Result;

const VERSION: u32 = 1;
/// A newcomer starts as strong as this level.
const FIRST_LEVEL: u8 = 2;
/// Wider than Glickman's 350, because the scale is wider than that of chess.
const FIRST_DEVIATION: f64 = 500.0;
const ENGINE_DEVIATION: f64 = 60.0;
/// A newcomer to puzzles starts among the easiest, and never sinks far below them.
const FIRST_PUZZLE_RATING: u16 = 700;
const LOWEST_PUZZLE_RATING: u16 = 300;
const FIRST_PUZZLE_DEVIATION: f64 = 300.0;
/// A puzzle's own rating is only an estimate.
const PUZZLE_DEVIATION: f64 = 150.0;
/// A rating is provisional while its deviation is above this.
const SETTLED_DEVIATION: f64 = 110.0;

/// What a rating is for.
#[derive(Clone, Copy)]
pub enum Pool {
    Games,
    Puzzles,
}

impl Pool {
    /// What its keys start with, among those of the user's progress.
    pub fn prefix(self) -> &'static str {
        match self {
            Pool::Games => "rated-game:",
            Pool::Puzzles => "rated-puzzle:",
        }
    }

    fn prefix_in(self, variant: &str) -> String {
        format!("{}{variant}:", self.prefix())
    }
}

/// How a game ended for the user.
#[derive(Clone, Copy, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[cfg_attr(test, derive(ts_rs::TS))]
pub enum OwnResult {
    Win,
    Draw,
    Loss,
}

/// A game against the engine, or the first try at a puzzle.
#[derive(Clone, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct RatedGame {
    pub id: String,
    /// When it ended, as records write it.
    pub date: String,
    /// The engine's rating, or the puzzle's.
    pub opponent: u16,
    pub result: OwnResult,
}

#[derive(Serialize, Deserialize)]
struct Stored {
    version: u32,
    /// How many came before it in its library, which orders those of one second.
    number: usize,
    #[serde(flatten)]
    game: RatedGame,
}

/// Counts `game`, unless it is counted already.
pub fn add(connection: &Connection, pool: Pool, variant: &str, game: &RatedGame) -> Result<()> {
    let number = progress::count_under(connection, &pool.prefix_in(variant))? as usize;
    let stored = serde_json::json!(Stored { version: VERSION, number, game: game.clone() });
    progress::add(connection, &(pool.prefix_in(variant) + &game.id), &stored).map(drop)
}

/// A game with the rating before and after it.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct RatingStep {
    #[serde(flatten)]
    pub game: RatedGame,
    pub before: i32,
    pub after: i32,
}

/// The rated games of one variant in their order, and what they add up to.
pub struct History {
    first: Glicko2Rating,
    /// Each with the rating after it.
    pub games: Vec<(RatedGame, Glicko2Rating)>,
}

impl History {
    pub fn of_games(connection: &Connection, variant: &str, spec: &Spec) -> Result<History> {
        let first = rating(Level::new(FIRST_LEVEL).unwrap_or_default().rating(spec), FIRST_DEVIATION);
        let engine = |points| rating(Level::rated(points).rating(spec), ENGINE_DEVIATION);
        // Someone who loses to the weakest level stays at its rating, rather than sinking below zero.
        History::load(
            connection,
            &Pool::Games.prefix_in(variant),
            first,
            *Level::ratings(spec).start(),
            &engine,
        )
    }

    pub fn of_puzzles(connection: &Connection, variant: &str) -> Result<History> {
        let (first, prefix) =
            (rating(FIRST_PUZZLE_RATING, FIRST_PUZZLE_DEVIATION), Pool::Puzzles.prefix_in(variant));
        History::load(connection, &prefix, first, LOWEST_PUZZLE_RATING, &|points| {
            rating(points, PUZZLE_DEVIATION)
        })
    }

    fn load(
        connection: &Connection,
        prefix: &str,
        first: Glicko2Rating,
        lowest: u16,
        opponent: &dyn Fn(u16) -> Glicko2Rating,
    ) -> Result<History> {
        let texts = progress::under(connection, prefix)?;
        let readable = texts.iter().filter_map(|text| serde_json::from_str::<Stored>(text).ok());
        let mut stored = Vec::from_iter(readable.filter(|stored| stored.version == VERSION));
        stored.sort_by(|a, b| (&a.game.date, a.number).cmp(&(&b.game.date, b.number)));
        let mut own = first;
        let games = stored.into_iter().map(|Stored { game, .. }| {
            own = after(&own, &opponent(game.opponent), game.result);
            own.rating = own.rating.max(lowest.into());
            (game, own)
        });
        Ok(History { first, games: games.collect() })
    }

    pub fn steps(&self) -> impl Iterator<Item = RatingStep> {
        let mut before = self.first.rating.round() as i32;
        self.games.iter().map(move |(game, rating)| {
            let after = rating.rating.round() as i32;
            RatingStep { game: game.clone(), before: std::mem::replace(&mut before, after), after }
        })
    }

    /// The present rating.
    pub fn points(&self) -> i32 {
        self.present().rating.round() as i32
    }

    fn present(&self) -> Glicko2Rating {
        self.games.last().map_or(self.first, |(_, rating)| *rating)
    }

    pub fn is_provisional(&self) -> bool {
        self.present().deviation > SETTLED_DEVIATION
    }

    /// The strength of an even opponent, as far as the engine has one.
    pub fn even_match(&self, spec: &Spec) -> u16 {
        Level::rated(((self.present().rating / 10.0).round() * 10.0) as u16).rating(spec)
    }
}

fn rating(points: u16, deviation: f64) -> Glicko2Rating {
    Glicko2Rating { rating: points.into(), deviation, ..Glicko2Rating::new() }
}

/// Each game is a rating period of its own.
fn after(own: &Glicko2Rating, opponent: &Glicko2Rating, result: OwnResult) -> Glicko2Rating {
    let outcome = match result {
        OwnResult::Win => Outcomes::WIN,
        OwnResult::Draw => Outcomes::DRAW,
        OwnResult::Loss => Outcomes::LOSS,
    };
    glicko2(own, opponent, &outcome, &Glicko2Config::new()).0
}

#[cfg(test)]
mod tests {
    use gunbai_games::Variant;

    use super::*;

    #[test]
    fn even_matches_find_the_strength_of_a_weak_and_of_a_strong_player() {
        let (spec, mut random) = (Variant::SHOGI.spec(), fastrand::Rng::with_seed(1));
        for level in [1, 7] {
            let truth = f64::from(Level::new(level).unwrap().rating(spec));
            let connection = Connection::open_in_memory().unwrap();
            connection.execute_batch("CREATE TABLE progress (key TEXT PRIMARY KEY, value TEXT)").unwrap();
            let history = || History::of_games(&connection, "shogi", spec).unwrap();
            for id in 0..100 {
                let opponent = history().even_match(spec);
                let chance = 1.0 / (1.0 + 10_f64.powf((f64::from(opponent) - truth) / 400.0));
                let result = if random.f64() < chance { OwnResult::Win } else { OwnResult::Loss };
                let game = RatedGame { id: id.to_string(), date: String::new(), opponent, result };
                add(&connection, Pool::Games, "shogi", &game).unwrap();
            }
            let found = history().present().rating;
            assert!((found - truth).abs() < 150.0 && !history().is_provisional(), "{found} for {truth}");
        }
    }
}
