//! Whose games are reviewed, the queue that reviews them, and the insights that they give.
//!
//! The page drives the queue: it asks for a task, runs it as a job, and hands in what that found. All that
//! is done lies in the library, so the queue goes on after a restart, and two pages cannot confuse it.

use gunbai_coach::drills::is_worth_drilling;
use gunbai_coach::insights::{Chart, Insights};
use gunbai_coach::review::{MoveReview, Review};
use gunbai_coach::{Name, Names};
use gunbai_core::Position;
use gunbai_games::AnyGame;
use gunbai_record::{NodeId, Record, folded};
use rusqlite::{Connection, OptionalExtension};
use serde::{Deserialize, Serialize};

use super::{Context, Nothing};
use crate::catalogue::id_of;
use crate::error::{Code, Result};
use crate::library::cards::{self, Card, DrillCounts, StoredMove};
use crate::library::reviews::{self, Digest, GroupGame, GroupQuery};
use crate::library::{games, progress};
use crate::shapes::NameShape;

/// Among the progress, so that a backup carries it.
const NAMES_KEY: &str = "own-names";
/// Among the settings while the queue runs: its milliseconds for each position.
const QUEUE_KEY: &str = "review-time";
const MOST_NAMES: usize = 100;
const OFFERED_NAMES: usize = 30;
const LISTED_GAMES: u32 = 30;
/// A mistake is confirmed by a search that takes so many times as long.
const DEEPER: u32 = 4;

pub(super) fn own_names(connection: &Connection) -> Result<Vec<String>> {
    Ok(progress::get(connection, NAMES_KEY)?
        .and_then(|names| serde_json::from_value(names).ok())
        .unwrap_or_default())
}

fn queue_time(connection: &Connection) -> Result<Option<u32>> {
    let query = "SELECT CAST(value AS INTEGER) FROM settings WHERE name = ?";
    Ok(connection.query_row(query, [QUEUE_KEY], |row| row.get(0)).optional()?)
}

/// The first `plies` moves of `game`, as a job takes them.
pub(super) fn position_text(game: &AnyGame, plies: usize) -> String {
    let moves = game.spec().moves_text(&game.moves()[..plies]);
    if plies == 0 { game.start().text() } else { format!("{} moves {moves}", game.start().text()) }
}

/// The record and the game that `at` is a move of, and that move's index.
pub(super) fn stored_move(connection: &Connection, at: StoredMove) -> Result<(Record, AnyGame, usize)> {
    let record = games::load(connection, at.game)?.record()?;
    let game = record.game();
    let index = (at.ply as usize).checked_sub(1).filter(|&index| index < game.moves().len());
    let index =
        index.ok_or_else(|| Code::NotFound.because(format_args!("the game has no move {}", at.ply)))?;
    Ok((record, game, index))
}

pub(super) fn read_review(line: &str, game: &AnyGame, index: usize) -> Option<MoveReview> {
    MoveReview::read(line, &game.positions()[index], index, game.moves()[index])
}

#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Today {
    /// The days since 1970, by the player's calendar.
    pub today: u16,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct CoachState {
    /// The player's names. An empty one stands for a side without a name.
    names: Vec<String>,
    games: u32,
    reviewed: u32,
    /// While the queue runs, its time for each position.
    time: Option<u32>,
    /// Those that have insights, the most played first.
    variants: Vec<String>,
    drills: DrillCounts,
}

pub fn state(context: &Context<'_>, Today { today }: Today) -> Result<CoachState> {
    context.app.library.read(|connection| {
        let names = own_names(connection)?;
        let (games, reviewed) = reviews::count(connection, &names)?;
        let (variants, drills) =
            (reviews::variants(connection, &names)?, cards::count(connection, &names, today)?);
        Ok(CoachState { names, games, reviewed, time: queue_time(connection)?, variants, drills })
    })
}

#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct NameSearch {
    part: String,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct PlayerName {
    name: String,
    games: u32,
}

/// The player's own names, and the commonest others that hold `part`.
pub fn players(context: &Context<'_>, NameSearch { part }: NameSearch) -> Result<Vec<PlayerName>> {
    let (own, all) =
        context.app.library.read(|connection| Ok((own_names(connection)?, reviews::players(connection)?)))?;
    let (part, mut others) = (folded(&part), 0);
    let shown = all.into_iter().filter(|(name, _)| {
        own.contains(name)
            || others < OFFERED_NAMES && folded(name).contains(&part) && {
                others += 1;
                true
            }
    });
    Ok(shown.map(|(name, games)| PlayerName { name, games }).collect())
}

#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Claim {
    name: String,
    own: bool,
}

pub fn claim_name(context: &Context<'_>, Claim { name, own }: Claim) -> Result<Nothing> {
    context.app.library.write(|connection| {
        let mut names = own_names(connection)?;
        names.retain(|other| *other != name);
        names.extend(own.then(|| name.clone()));
        if names.len() > MOST_NAMES {
            return Err(Code::TooLarge.because(format_args!("a player has at most {MOST_NAMES} names")));
        }
        progress::keep(connection, NAMES_KEY, &names.into())?;
        Ok(Nothing {})
    })
}

#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct QueueOrder {
    /// The time for each position; `null` stops the queue.
    time: Option<u16>,
}

pub fn set_queue(context: &Context<'_>, QueueOrder { time }: QueueOrder) -> Result<Nothing> {
    context.app.library.write(|connection| {
        match time {
            Some(time) => connection.execute(
                "INSERT OR REPLACE INTO settings VALUES (?, ?)",
                (QUEUE_KEY, time.max(1).to_string()),
            )?,
            None => connection.execute("DELETE FROM settings WHERE name = ?", [QUEUE_KEY])?,
        };
        Ok(Nothing {})
    })
}

#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Skipped {
    /// The games whose tasks have failed, or have brought nothing.
    skipped: Vec<i64>,
}

/// A job of the queue, with the game that it is for.
#[derive(Serialize)]
#[serde(tag = "type", rename_all = "lowercase")]
#[cfg_attr(test, derive(ts_rs::TS))]
pub enum QueueTask {
    /// Its answers go to `keepReview`.
    Review { game: i64, variant: String, position: String, time: u32, kept: Vec<Option<String>> },
    /// Its answer goes to `keepCard`.
    Judge { game: i64, ply: u32, variant: String, position: String, time: u32, answer: Option<String> },
    /// A game that cannot be read.
    Skip { game: i64 },
    /// Nothing is left, until there are new games.
    Done,
}

/// The queue's next task; `null` if it is stopped. Mistakes come first, so that drills are soon there.
pub fn next_task(context: &Context<'_>, Skipped { skipped }: Skipped) -> Result<Option<QueueTask>> {
    context.app.library.read(|connection| {
        let (names, Some(time)) = (own_names(connection)?, queue_time(connection)?) else { return Ok(None) };
        if let Some(at) = cards::next_unchecked(connection, &names, &skipped)? {
            return Ok(Some(check_task(connection, at, time).unwrap_or(QueueTask::Skip { game: at.game })));
        }
        let next = reviews::next_unreviewed(connection, &names, &skipped)?;
        let task = next.map(|game| review_task(connection, game, time).unwrap_or(QueueTask::Skip { game }));
        Ok(Some(task.unwrap_or(QueueTask::Done)))
    })
}

fn check_task(connection: &Connection, at: StoredMove, time: u32) -> Result<QueueTask> {
    let (record, game, index) = stored_move(connection, at)?;
    let reviewed =
        record.main_line().nth(index).and_then(|node| read_review(&record.notes(node).review, &game, index));
    Ok(QueueTask::Judge {
        game: at.game,
        ply: at.ply,
        variant: id_of(record.variant()),
        position: position_text(&game, index + 1),
        time: time * DEEPER,
        answer: reviewed.and_then(|reviewed| Some(game.spec().move_text(*reviewed.best_line.first()?))),
    })
}

fn review_task(connection: &Connection, id: i64, time: u32) -> Result<QueueTask> {
    let record = games::load(connection, id)?.record()?;
    let (game, variant) = (record.game(), id_of(record.variant()));
    let lines = record.main_line().map(|node| record.notes(node).review.clone());
    let kept = lines.take(game.moves().len()).map(|line| (!line.is_empty()).then_some(line)).collect();
    Ok(QueueTask::Review {
        game: id,
        variant,
        position: position_text(&game, game.moves().len()),
        time,
        kept,
    })
}

#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct ReviewDone {
    game: i64,
    /// The `kept` of the main line's first moves.
    kept: Vec<Option<String>>,
}

/// Gives each move that has no review its line. If the game has changed meanwhile, some lines no longer fit.
pub fn keep_review(context: &Context<'_>, ReviewDone { game: id, kept }: ReviewDone) -> Result<Nothing> {
    context.app.library.write(|connection| {
        let mut record = games::load(connection, id)?.record()?;
        let (game, nodes) = (record.game(), Vec::<NodeId>::from_iter(record.main_line()));
        for (index, line) in kept.iter().take(game.moves().len()).enumerate() {
            let own = &mut record.notes_mut(nodes[index]).review;
            if let Some(line) = line.as_ref().filter(|line| read_review(line, &game, index).is_some())
                && read_review(own, &game, index).is_none()
            {
                own.clone_from(line);
            }
        }
        let digest = Digest::of(&record, &game, &Names::of(&game));
        reviews::replace(connection, id, &games::checked_text(&record)?, &digest)?;
        Ok(Nothing {})
    })
}

#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct CheckDone {
    at: StoredMove,
    /// The `kept` of the deeper search.
    kept: String,
}

pub fn keep_card(context: &Context<'_>, CheckDone { at, kept }: CheckDone) -> Result<Nothing> {
    context.app.library.write(|connection| {
        let (record, game, index) = stored_move(connection, at)?;
        if let Some(reviewed) = read_review(&kept, &game, index) {
            let id = cards::id(&id_of(record.variant()), &game, index);
            let review = is_worth_drilling(&reviewed).then(|| kept.clone());
            cards::put(connection, &Card { id, review, schedule: None })?;
        }
        Ok(Nothing {})
    })
}

#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct InsightsQuery {
    variant: String,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct NamedInsights {
    #[serde(flatten)]
    insights: Insights,
    /// Its openings and castles.
    names: Vec<NameShape>,
}

pub fn insights(context: &Context<'_>, InsightsQuery { variant }: InsightsQuery) -> Result<NamedInsights> {
    let sums = context
        .app
        .library
        .read(|connection| reviews::sums(connection, &own_names(connection)?, &variant))?;
    let insights = Insights::new(&sums);
    let names = insights.openings.iter().chain(&insights.castles).filter_map(|group| Name::find(&group.key));
    Ok(NamedInsights { names: names.map(NameShape::of).collect(), insights })
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct GroupGames {
    games: Vec<GroupGame>,
    /// What to pass as `before` for more.
    next: Option<i64>,
}

/// A page of a group's games, the last stored first. A finding's lead to the first move that has it.
pub fn group_games(context: &Context<'_>, query: GroupQuery) -> Result<GroupGames> {
    context.app.library.read(|connection| {
        let mut games = reviews::games_in(connection, &own_names(connection)?, &query, LISTED_GAMES + 1)?;
        let has_more = games.len() > LISTED_GAMES as usize && games.pop().is_some();
        for listed in games.iter_mut().filter(|_| query.chart == Chart::Findings) {
            let record = games::load(connection, listed.id)?.record()?;
            let has_it = |reviewed: &MoveReview| {
                reviewed.side == listed.side.into()
                    && reviewed.findings.iter().any(|it| it.kind.as_str() == query.key)
            };
            let moves =
                Review::kept_in(&record, &record.game()).map(|review| review.moves).unwrap_or_default();
            listed.ply = moves.iter().position(has_it).map(|index| index + 1);
        }
        Ok(GroupGames { next: games.last().map(|game| game.id).filter(|_| has_more), games })
    })
}
