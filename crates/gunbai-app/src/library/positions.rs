//! The index from positions to games and to the moves played from them.
//!
//! Keys are random, so in one big tree every import would rewrite nearly every page. The index is
//! therefore cut into blocks of games: an import writes only the last, and a lookup seeks once in each.
//!
//! Most games share their first positions, and counting those on demand would grow with the library.
//! Early moves are therefore added up in `openings` as they arrive, and only late ones are counted on demand.

use std::collections::{BTreeMap, HashSet};
use std::ops::RangeInclusive;

use gunbai_core::{Outcome, Position};
use gunbai_games::AnyGame;
use rusqlite::Connection;

use crate::error::Result;
use crate::secrets::fingerprint;

// Stored rows depend on both, so changing either takes a migration.
const BLOCK_GAMES: i64 = 8192;
const EARLY_PLIES: usize = 16;

/// The key of `position` in the game with this id. Different games may hash a position alike.
pub fn key(variant: &str, position: &impl Position) -> i64 {
    (position.key() ^ fingerprint(variant)).cast_signed()
}

/// A game's first arrival at a position.
pub struct Visit {
    key: i64,
    late: bool,
    next: Option<String>,
}

pub fn visits(variant: &str, game: &AnyGame) -> Vec<Visit> {
    let mut seen = HashSet::with_capacity(game.positions().len());
    let keys = game.positions().iter().map(|position| key(variant, position)).enumerate();
    keys.filter(|&(_, key)| seen.insert(key))
        .map(|(ply, key)| {
            let next = game.moves().get(ply).map(|&mv| game.spec().move_text(mv));
            Visit { key, late: ply >= EARLY_PLIES, next }
        })
        .collect()
}

/// The number of games, then of wins for each side, then of draws.
pub type Tally = [i64; 4];

pub fn tally(outcome: Option<Outcome>) -> Tally {
    let mut tally = [1, 0, 0, 0];
    if let Some(outcome) = outcome {
        tally[outcome.winner.map_or(3, |side| 1 + side.index())] = 1;
    }
    tally
}

pub fn add_to(sum: &mut Tally, more: Tally) {
    sum.iter_mut().zip(more).for_each(|(sum, more)| *sum += more);
}

fn count(connection: &Connection, key: i64, next: &str, [games, first, second, draws]: Tally) -> Result<()> {
    let mut statement = connection.prepare_cached(
        "INSERT INTO openings VALUES (?1, ?2, ?3, ?4, ?5, ?6) ON CONFLICT DO UPDATE SET games = games + ?3,
         first_wins = first_wins + ?4, second_wins = second_wins + ?5, draws = draws + ?6",
    )?;
    statement.execute((key, next, games, first, second, draws))?;
    Ok(())
}

/// Indexes games, each given by its id, its visits and its outcome.
pub fn add(connection: &Connection, games: &[(i64, &[Visit], Option<Outcome>)]) -> Result<()> {
    let (mut rows, mut openings) = (Vec::new(), BTreeMap::new());
    for &(game, visits, outcome) in games {
        for visit in visits {
            let next = visit.next.as_deref();
            rows.push((game / BLOCK_GAMES, visit.key, visit.late, game, next.filter(|_| visit.late)));
            if let Some(next) = next.filter(|_| !visit.late) {
                add_to(openings.entry((visit.key, next)).or_default(), tally(outcome));
            }
        }
    }
    rows.sort_unstable();
    let mut statement =
        connection.prepare_cached("INSERT OR IGNORE INTO positions VALUES (?, ?, ?, ?, ?)")?;
    for row in rows {
        statement.execute(row)?;
    }
    openings.into_iter().try_for_each(|((key, next), tally)| count(connection, key, next, tally))
}

pub fn remove(connection: &Connection, game: i64, visits: &[Visit], outcome: Option<Outcome>) -> Result<()> {
    for visit in visits {
        (connection
            .prepare_cached("DELETE FROM positions WHERE block = ? AND key = ? AND late = ? AND game = ?")?)
        .execute((game / BLOCK_GAMES, visit.key, visit.late, game))?;
        if let Some(next) = visit.next.as_deref().filter(|_| !visit.late) {
            count(connection, visit.key, next, tally(outcome).map(|count| -count))?;
        }
    }
    Ok(())
}

fn blocks(connection: &Connection) -> Result<RangeInclusive<i64>> {
    let mut newest = connection.prepare_cached("SELECT coalesce(max(id), 0) FROM games")?;
    Ok(0..=newest.query_row([], |row| row.get::<_, i64>(0))? / BLOCK_GAMES)
}

/// Shows `more` the games below `before` that reach `key`, newest first, for as long as it asks for more.
pub fn games(
    connection: &Connection,
    key: i64,
    before: i64,
    mut more: impl FnMut(i64) -> Result<bool>,
) -> Result<()> {
    let mut statement = connection.prepare_cached(
        "SELECT game FROM positions WHERE block = ?1 AND key = ?2 AND late = 0 AND game < ?3 UNION ALL
         SELECT game FROM positions WHERE block = ?1 AND key = ?2 AND late = 1 AND game < ?3 ORDER BY 1 DESC",
    )?;
    for block in blocks(connection)?.rev() {
        for game in statement.query_map((block, key, before), |row| row.get(0))? {
            if !more(game?)? {
                return Ok(());
            }
        }
    }
    Ok(())
}

/// The moves played from `key`, the commonest first.
pub fn continuations(connection: &Connection, key: i64) -> Result<Vec<(String, Tally)>> {
    let mut sums = BTreeMap::<String, Tally>::new();
    let mut add_row = |row: &rusqlite::Row<'_>| {
        add_to(sums.entry(row.get(0)?).or_default(), [row.get(1)?, row.get(2)?, row.get(3)?, row.get(4)?]);
        Ok(())
    };
    let mut early = connection.prepare_cached(
        "SELECT next, games, first_wins, second_wins, draws FROM openings WHERE key = ? AND games > 0",
    )?;
    early.query_map([key], &mut add_row)?.collect::<rusqlite::Result<()>>()?;
    let mut late = connection.prepare_cached(
        "SELECT next, 1, winner IS 0, winner IS 1, winner IS NULL AND reason NOT NULL
         FROM positions JOIN games ON id = game WHERE block = ? AND key = ? AND late = 1 AND next NOT NULL",
    )?;
    for block in blocks(connection)? {
        late.query_map([block, key], &mut add_row)?.collect::<rusqlite::Result<()>>()?;
    }
    let mut moves = Vec::from_iter(sums);
    moves.sort_by_key(|(_, tally)| -tally[0]);
    Ok(moves)
}
