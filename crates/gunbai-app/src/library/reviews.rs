//! The reviews of stored games, and the insights that they add up to.
//!
//! A review lives in its record. The rows here are derived from it as the game is stored, and go with the game.

use gunbai_coach::Names;
use gunbai_coach::drills::is_worth_drilling;
use gunbai_coach::insights::{self, Chart, Group, Shares, Sums};
use gunbai_coach::review::Review;
use gunbai_core::Side;
use gunbai_games::AnyGame;
use gunbai_record::Record;
use rusqlite::{Connection, OptionalExtension};
use serde::{Deserialize, Serialize};

use super::cards;
use crate::catalogue::id_of;
use crate::error::Result;
use crate::shapes::{SideName, to_json};

/// The player's games that can be reviewed, where `?1` is the player's names as JSON. Where both sides have
/// one name, or none, nobody can tell which was the player's.
const OWN_GAMES: &str = "FROM games WHERE plies > 0 AND first != second
    AND (first IN (SELECT value FROM json_each(?1)) OR second IN (SELECT value FROM json_each(?1)))
    AND NOT EXISTS (SELECT 1 FROM tables WHERE game = games.id AND NOT finished)";
const IS_REVIEWED: &str = "EXISTS (SELECT 1 FROM shares WHERE game = games.id)";

/// All that the library derives from a game's review.
pub struct Digest {
    variant: String,
    players: [(String, Shares); 2],
    /// The ply, the side and the card of each clear mistake.
    mistakes: Vec<(usize, Side, i64)>,
}

impl Digest {
    /// `None` unless `record` keeps a whole review of `game`, its main line.
    pub fn of(record: &Record, game: &AnyGame, names: &Names) -> Option<Digest> {
        let review = Review::kept_in(record, game)?;
        let variant = id_of(record.variant());
        let players = record.headers.player_names();
        let mistakes = review.moves.iter().filter(|reviewed| is_worth_drilling(reviewed));
        Some(Digest {
            players: Side::BOTH.map(|side| {
                (players[side.index()].clone(), insights::shares(record, game, names, &review, side))
            }),
            mistakes: mistakes
                .map(|it| (it.index + 1, it.side, cards::id(&variant, game, it.index)))
                .collect(),
            variant,
        })
    }
}

pub fn add(connection: &Connection, game: i64, digest: &Option<Digest>) -> Result<()> {
    let Some(Digest { variant, players, mistakes }) = digest else { return Ok(()) };
    if players[0].0 == players[1].0 {
        return Ok(());
    }
    let mut insert =
        connection.prepare_cached("INSERT INTO shares VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)")?;
    for (name, shares) in players {
        for ((chart, key), sums) in &shares.0 {
            let Sums { results: [wins, draws, losses], moves, mistakes, accuracy, .. } = *sums;
            insert.execute((
                name,
                variant,
                *chart as u8,
                key,
                game,
                wins,
                draws,
                losses,
                moves,
                mistakes,
                accuracy,
            ))?;
        }
    }
    let mut insert = connection.prepare_cached("INSERT INTO mistakes VALUES (?, ?, ?, ?)")?;
    for &(ply, side, card) in mistakes {
        insert.execute((game, ply as i64, &players[side.index()].0, card))?;
    }
    Ok(())
}

/// Gives a stored game the text `pgn`, which differs from its own in reviews alone.
pub fn replace(connection: &Connection, game: i64, pgn: &str, digest: &Option<Digest>) -> Result<()> {
    connection.execute("UPDATE records SET pgn = ? WHERE game = ?", (pgn, game))?;
    connection.execute("DELETE FROM shares WHERE game = ?", [game])?;
    connection.execute("DELETE FROM mistakes WHERE game = ?", [game])?;
    add(connection, game, digest)
}

/// [`replace`], if `pgn` has a whole review and the stored game has no share in any insights.
pub fn adopt(connection: &Connection, game: i64, pgn: &str, digest: &Option<Digest>) -> Result<()> {
    if digest.is_some()
        && !connection.prepare_cached("SELECT 1 FROM shares WHERE game = ?")?.exists([game])?
    {
        replace(connection, game, pgn, digest)?;
    }
    Ok(())
}

/// How many games the player has, and how many of them are reviewed.
pub fn count(connection: &Connection, names: &[String]) -> Result<(u32, u32)> {
    let query = format!("SELECT count(*), count(*) FILTER (WHERE {IS_REVIEWED}) {OWN_GAMES}");
    Ok(connection.prepare_cached(&query)?.query_row([to_json(&names)], |row| row.try_into())?)
}

/// The player's newest game that lacks a review, other than those `skipped`.
pub fn next_unreviewed(connection: &Connection, names: &[String], skipped: &[i64]) -> Result<Option<i64>> {
    let query = format!(
        "SELECT id {OWN_GAMES} AND NOT {IS_REVIEWED} AND id NOT IN (SELECT value FROM json_each(?2))
         ORDER BY id DESC LIMIT 1"
    );
    let mut statement = connection.prepare_cached(&query)?;
    Ok(statement.query_row([to_json(&names), to_json(&skipped)], |row| row.get(0)).optional()?)
}

/// Every name that has played someone else, with its number of games, the commonest first.
pub fn players(connection: &Connection) -> Result<Vec<(String, u32)>> {
    let mut statement = connection.prepare_cached(
        "WITH played AS (SELECT first, second FROM games WHERE plies > 0 AND first != second)
         SELECT name, count(*) FROM (SELECT first AS name FROM played UNION ALL SELECT second FROM played)
         GROUP BY name ORDER BY 2 DESC, 1",
    )?;
    Ok(statement.query_map([], |row| row.try_into())?.collect::<rusqlite::Result<_>>()?)
}

/// The variants of the player's reviewed games, the most played first.
pub fn variants(connection: &Connection, names: &[String]) -> Result<Vec<String>> {
    let mut statement = connection.prepare_cached(
        "SELECT variant FROM insights WHERE name IN (SELECT value FROM json_each(?)) AND chart = 0 AND games > 0
         GROUP BY variant ORDER BY sum(games) DESC, variant",
    )?;
    Ok(statement.query_map([to_json(&names)], |row| row.get(0))?.collect::<rusqlite::Result<_>>()?)
}

/// The sums over the player's reviewed games of `variant`.
pub fn sums(connection: &Connection, names: &[String], variant: &str) -> Result<Shares> {
    let mut statement = connection.prepare_cached(
        "SELECT chart, key, games, wins, draws, losses, moves, mistakes, accuracy FROM insights
         WHERE name IN (SELECT value FROM json_each(?)) AND variant = ?",
    )?;
    let mut shares = Shares::default();
    for row in statement.query_map((to_json(&names), variant), |row| row.try_into())? {
        let (chart, key, games, wins, draws, losses, moves, mistakes, accuracy): (
            u8,
            _,
            _,
            _,
            _,
            _,
            _,
            _,
            _,
        ) = row?;
        if let Some(&chart) = Chart::ALL.get(usize::from(chart)) {
            shares.add(chart, key, Sums { games, results: [wins, draws, losses], moves, mistakes, accuracy });
        }
    }
    Ok(shares)
}

/// One group of those sums.
#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct GroupQuery {
    variant: String,
    pub chart: Chart,
    pub key: String,
    /// Only games with a lower id.
    before: Option<i64>,
}

/// A game, and what the player did in it within a group.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct GroupGame {
    pub id: i64,
    players: [String; 2],
    pub side: SideName,
    date: Option<String>,
    /// The sums of this game alone.
    own: Group,
    /// The move to show, from 1.
    pub ply: Option<usize>,
}

/// The newest games of a group, `most` at most.
pub fn games_in(
    connection: &Connection,
    names: &[String],
    query: &GroupQuery,
    most: u32,
) -> Result<Vec<GroupGame>> {
    let mut statement = connection.prepare_cached(
        "SELECT game, first, second, name = second, date, wins, draws, losses, moves, mistakes, accuracy
         FROM shares JOIN games ON id = game WHERE game < ? AND chart = ? AND key = ? AND shares.variant = ?
         AND name IN (SELECT value FROM json_each(?)) ORDER BY game DESC LIMIT ?",
    )?;
    let GroupQuery { variant, chart, key, before } = query;
    let values = (before.unwrap_or(i64::MAX), *chart as u8, key, variant, to_json(&names), most);
    let games = statement.query_map(values, |row| {
        let (id, first, second, is_second, date, wins, draws, losses, moves, mistakes, accuracy) =
            row.try_into()?;
        let own = Group::new(
            key.clone(),
            Sums { games: 1, results: [wins, draws, losses], moves, mistakes, accuracy },
        );
        let side = if is_second { SideName::Second } else { SideName::First };
        Ok(GroupGame { id, players: [first, second], side, date, own, ply: None })
    })?;
    Ok(games.collect::<rusqlite::Result<_>>()?)
}
