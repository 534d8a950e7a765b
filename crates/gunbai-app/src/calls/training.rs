//! Which puzzles to solve: by theme, by the user's rating, and against the clock.

use std::collections::BTreeMap;

use gunbai_coach::puzzles::{Puzzle, Theme, puzzles};
use serde::{Deserialize, Serialize};

use super::puzzles::PosedPuzzle;
use super::{Context, hash_text};
use crate::app::App;
use crate::catalogue::id_of;
use crate::error::{Code, Result};
use crate::library::puzzles::{self as kept, Experience};
use crate::secrets;

/// Chance adds up to this much to a puzzle's distance from the wanted rating, so that the next one is a surprise.
const SPREAD: u64 = 200;
/// More than anyone solves in a timed run.
const RUN_LENGTH: u16 = 80;
/// A run starts with the easiest puzzles, and each is this much harder than the last.
const RUN_START: u16 = 500;
const RUN_STEP: u16 = 30;
const LONGEST_RUN_ID: usize = 64;

/// The puzzles of one theme. Mates are shelved by their length too.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(optional_fields = nullable))]
pub struct Shelf {
    theme: Theme,
    plies: Option<usize>,
}

impl Shelf {
    fn holds(self, puzzle: &Puzzle) -> bool {
        puzzle.themes.contains(&self.theme) && self.plies.is_none_or(|plies| plies == puzzle.solution.len())
    }
}

#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(optional_fields = nullable))]
pub struct PuzzleQuery {
    variant: String,
    /// For the next puzzle: where to take it from.
    shelf: Option<Shelf>,
    /// For the next puzzle: the one that is being left.
    after: Option<String>,
}

impl PuzzleQuery {
    fn load(&self, app: &App) -> Result<(&'static [Puzzle], Experience)> {
        let variant = app.catalogue.find(&self.variant)?;
        Ok((puzzles(variant), app.library.read(|connection| Experience::load(connection, &id_of(variant)))?))
    }
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Training {
    shelves: Vec<FilledShelf>,
    rating: i32,
    provisional: bool,
    /// The most puzzles solved in a timed run.
    best_run: Option<u16>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct FilledShelf {
    shelf: Shelf,
    count: usize,
    solved: usize,
}

pub fn overview(&Context { app, .. }: &Context<'_>, query: PuzzleQuery) -> Result<Training> {
    let ((all, experience), variant) = (query.load(app)?, id_of(app.catalogue.find(&query.variant)?));
    let mut shelves = BTreeMap::new();
    for (puzzle, &theme) in
        all.iter().flat_map(|puzzle| puzzle.themes.iter().map(move |theme| (puzzle, theme)))
    {
        let shelf = Shelf { theme, plies: (theme == Theme::Mate).then_some(puzzle.solution.len()) };
        let filled = shelves.entry(shelf).or_insert(FilledShelf { shelf, count: 0, solved: 0 });
        filled.count += 1;
        filled.solved += usize::from(experience.has_solved(puzzle));
    }
    Ok(Training {
        shelves: shelves.into_values().collect(),
        rating: experience.history.points(),
        provisional: experience.history.is_provisional(),
        best_run: app.library.read(|connection| kept::best_run(connection, &variant))?,
    })
}

/// How far `puzzle` is from `rating`, give or take some chance.
fn distance(puzzle: &Puzzle, rating: i32, seed: u64) -> u64 {
    let chance = hash_text(seed, &puzzle.id) % SPREAD;
    u64::from(rating.abs_diff(puzzle.rating.into())) + chance
}

/// A puzzle near the user's rating: a new one while there are any, and then one that is not solved yet.
pub fn next(&Context { app, .. }: &Context<'_>, query: PuzzleQuery) -> Result<PosedPuzzle> {
    let ((all, experience), seed) = (query.load(app)?, secrets::seed(&*app.host)?.into());
    let order = |puzzle: &&Puzzle| {
        let is_left = query.after.as_ref() == Some(&puzzle.id);
        let seen = (experience.has_solved(puzzle), experience.has_tried(puzzle));
        (is_left, seen, distance(puzzle, experience.history.points(), seed))
    };
    let shelved = all.iter().filter(|puzzle| query.shelf.is_none_or(|shelf| shelf.holds(puzzle)));
    let missing = || Code::NotFound.because("this game has no such puzzles");
    shelved.min_by_key(order).map(PosedPuzzle::new).ok_or_else(missing)
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct TimedRun {
    id: String,
    /// From the easiest.
    puzzles: Vec<PosedPuzzle>,
}

pub fn start_run(&Context { app, .. }: &Context<'_>, query: PuzzleQuery) -> Result<TimedRun> {
    let seed = secrets::seed(&*app.host)?.into();
    let mut left = Vec::from_iter(puzzles(app.catalogue.find(&query.variant)?));
    let draw = |number: u16| {
        let rating = (RUN_START + number * RUN_STEP).into();
        let index = (0..left.len()).min_by_key(|&index| distance(left[index], rating, seed))?;
        Some(PosedPuzzle::new(left.swap_remove(index)))
    };
    Ok(TimedRun { id: secrets::token(&*app.host)?, puzzles: (0..RUN_LENGTH).map_while(draw).collect() })
}

#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct RunResult {
    variant: String,
    id: String,
    solved: u16,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct BestRun {
    solved: u16,
}

/// Keeps a run's result, unless it is kept already.
pub fn keep_run(&Context { app, .. }: &Context<'_>, run: RunResult) -> Result<BestRun> {
    if run.id.len() > LONGEST_RUN_ID || run.solved > RUN_LENGTH {
        return Err(Code::BadRequest.because("that is not the result of a timed run"));
    }
    let variant = id_of(app.catalogue.find(&run.variant)?);
    app.library.write(|connection| {
        kept::keep_run(connection, &variant, &run.id, run.solved, app.host.date())?;
        Ok(BestRun { solved: kept::best_run(connection, &variant)?.unwrap_or(run.solved) })
    })
}
