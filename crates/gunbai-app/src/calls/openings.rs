//! The names of openings and castles, and the explorer.

use std::collections::BTreeMap;

use gunbai_coach::{Name, planned_moves};
use gunbai_core::Position;
use gunbai_games::{AnyGame, Variant};
use gunbai_record::folded;
use rusqlite::Connection;
use serde::{Deserialize, Serialize};

use super::{Context, Nothing, Played};
use crate::catalogue::id_of;
use crate::error::Result;
use crate::library::games;
use crate::library::positions::{self, Tally};
use crate::library::search::{self, Filter};
use crate::shapes::{MoveShape, NameShape, SideName};

/// A player's moves are read from the records themselves, so only this many of the newest count.
const PLAYERS_GAMES: usize = 1000;

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct KnownNames {
    /// Each game's families, openings and castles.
    games: Vec<GameNames>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct GameNames {
    title: &'static str,
    names: Vec<NameShape>,
}

pub fn names(_: &Context<'_>, _: Nothing) -> Result<KnownNames> {
    let of = |variant: Variant| GameNames {
        title: &variant.spec().title,
        names: Name::families(variant).chain(Name::all(variant)).map(NameShape::of).collect(),
    };
    Ok(KnownNames { games: [Variant::SHOGI, Variant::CHESS_BATTLE].map(of).into() })
}

#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(optional_fields = nullable))]
pub struct ExplorerQuery {
    #[serde(flatten)]
    played: Played,
    /// Part of a name: only that player's games count.
    player: Option<String>,
    /// The side that this player had.
    side: Option<SideName>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Explored {
    /// The commonest first.
    moves: Vec<Continuation>,
    /// The repertoire's moves, where the whole library has none.
    plans: Vec<PlannedMove>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct Continuation {
    #[serde(rename = "move")]
    mv: MoveShape,
    games: i64,
    wins: [i64; 2],
    draws: i64,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct PlannedMove {
    #[serde(rename = "move")]
    mv: MoveShape,
    /// The openings that it leads to.
    openings: Vec<NameShape>,
}

pub fn explore(&Context { app, .. }: &Context<'_>, query: ExplorerQuery) -> Result<Explored> {
    let game = query.played.game(app)?;
    let key = positions::key(&id_of(Variant::of(game.start())), game.position());
    let player = query.player.map(|name| folded(&name)).filter(|name| !name.is_empty());
    let is_whole_library = player.is_none();
    let tallies = app.library.read(|connection| match player {
        None => positions::continuations(connection, key),
        player => {
            let (side, key) = (query.side.map(Into::into), Some(key));
            players_moves(
                connection,
                &Filter { player, side, key, limit: PLAYERS_GAMES, ..Filter::ALL },
                &game,
            )
        }
    })?;
    let planned = if is_whole_library && tallies.is_empty() { planned_moves(&game) } else { Vec::new() };
    let plans = planned.into_iter().filter_map(|(mv, openings)| {
        let openings = openings.into_iter().map(NameShape::of).collect();
        Some(PlannedMove { mv: MoveShape::next(&game, mv)?, openings })
    });
    let moves = tallies.into_iter().filter_map(|(text, [games, first, second, draws])| {
        let mv = MoveShape::next(&game, game.spec().parse_move(&text).ok()?)?;
        Some(Continuation { mv, games, wins: [first, second], draws })
    });
    Ok(Explored { moves: moves.collect(), plans: plans.collect() })
}

/// The moves that the games of `filter` played from the present position of `game`, the commonest first.
fn players_moves(connection: &Connection, filter: &Filter, game: &AnyGame) -> Result<Vec<(String, Tally)>> {
    let mut sums = BTreeMap::<String, Tally>::new();
    for id in search::find(connection, filter)?.iter().filter_map(|found| found.summary.id) {
        let record = games::load(connection, id)?.record()?;
        let stored = record.game();
        let arrival = stored.positions().iter().position(|position| position.key() == game.position().key());
        if let Some(&mv) = arrival.and_then(|ply| stored.moves().get(ply)) {
            positions::add_to(
                sums.entry(game.spec().move_text(mv)).or_default(),
                positions::tally(record.outcome()),
            );
        }
    }
    let mut moves = Vec::from_iter(sums);
    moves.sort_by_key(|(_, tally)| -tally[0]);
    Ok(moves)
}
