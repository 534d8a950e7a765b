//! What the user has done with puzzles: which are solved, the first try at each, and the timed runs.

use std::collections::HashSet;

use gunbai_coach::puzzles::Puzzle;
use gunbai_core::Position;
use rusqlite::Connection;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::progress;
use super::ratings::{self, History, OwnResult, Pool, RatedGame};
use crate::error::Result;

pub const SOLVED_PREFIX: &str = "puzzle:";
pub const RUN_PREFIX: &str = "puzzle-run:";
const RUN_VERSION: u32 = 1;

/// The ids of the puzzles that are solved, shipped or the user's own.
pub fn solved(connection: &Connection) -> Result<HashSet<String>> {
    Ok(progress::names_under(connection, SOLVED_PREFIX)?.into_iter().collect())
}

pub fn mark_solved(connection: &Connection, puzzle: &Puzzle) -> Result<()> {
    progress::keep(connection, &format!("{SOLVED_PREFIX}{}", puzzle.id), &Value::Bool(true))
}

fn is_solved(connection: &Connection, puzzle: &Puzzle) -> Result<bool> {
    Ok(progress::get(connection, &format!("{SOLVED_PREFIX}{}", puzzle.id))?.is_some())
}

/// Counts a try at `puzzle` for the rating, if it is the first and the puzzle has not been solved before.
pub fn rate(connection: &Connection, puzzle: &Puzzle, solved: bool, date: String) -> Result<()> {
    if is_solved(connection, puzzle)? {
        return Ok(());
    }
    let result = if solved { OwnResult::Win } else { OwnResult::Loss };
    let tried = RatedGame { id: puzzle.id.clone(), date, opponent: puzzle.rating, result };
    ratings::add(connection, Pool::Puzzles, &puzzle.position.spec().name, &tried)
}

/// The user's rating in puzzles, and what one puzzle means for it.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Standing {
    rating: i32,
    provisional: bool,
    /// What the first try did to the rating, if it was rated.
    change: Option<i32>,
    solved: bool,
}

pub fn standing(connection: &Connection, puzzle: &Puzzle) -> Result<Standing> {
    let history = History::of_puzzles(connection, &puzzle.position.spec().name)?;
    let step = history.steps().find(|step| step.game.id == puzzle.id);
    Ok(Standing {
        rating: history.points(),
        provisional: history.is_provisional(),
        change: step.map(|step| step.after - step.before),
        solved: is_solved(connection, puzzle)?,
    })
}

#[derive(Serialize, Deserialize)]
struct StoredRun {
    version: u32,
    date: String,
    solved: u16,
}

/// Each run has a key of its own, so that a restored backup brings its best one along.
pub fn keep_run(connection: &Connection, variant: &str, id: &str, solved: u16, date: String) -> Result<()> {
    let run = serde_json::json!(StoredRun { version: RUN_VERSION, date, solved });
    progress::add(connection, &format!("{RUN_PREFIX}{variant}:{id}"), &run).map(drop)
}

pub fn best_run(connection: &Connection, variant: &str) -> Result<Option<u16>> {
    let texts = progress::under(connection, &format!("{RUN_PREFIX}{variant}:"))?;
    let runs = texts.iter().filter_map(|text| serde_json::from_str::<StoredRun>(text).ok());
    Ok(runs.filter(|run| run.version == RUN_VERSION).map(|run| run.solved).max())
}

/// All of that for one game.
pub struct Experience {
    pub history: History,
    solved: HashSet<String>,
    tried: HashSet<String>,
}

impl Experience {
    pub fn load(connection: &Connection, variant: &str) -> Result<Experience> {
        let history = History::of_puzzles(connection, variant)?;
        let tried = history.games.iter().map(|(tried, _)| tried.id.clone()).collect();
        Ok(Experience { history, solved: solved(connection)?, tried })
    }

    pub fn has_solved(&self, puzzle: &Puzzle) -> bool {
        self.solved.contains(&puzzle.id)
    }

    pub fn has_tried(&self, puzzle: &Puzzle) -> bool {
        self.tried.contains(&puzzle.id)
    }
}
