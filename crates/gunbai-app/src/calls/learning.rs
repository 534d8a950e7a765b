//! Lessons, mate puzzles, and the progress kept of them.

use std::borrow::Cow;

use gunbai_core::{Position, excerpt};
use gunbai_games::AnyGame;
use gunbai_solver::{Attempt, Puzzle};
use rust_embed::Embed;
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};

use super::{Context, Nothing};
use crate::error::{Code, Error, Result};
use crate::library::progress;
use crate::shapes::MoveShape;

const LONGEST_KEY: usize = 200;

#[derive(Embed)]
#[folder = "lessons"]
struct LessonFiles;

/// The files of `crates/gunbai-app/lessons/` as they are, by the name of their game.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Courses(#[cfg_attr(test, ts(type = "Record<string, any>"))] Map<String, Value>);

pub fn lessons(_: &Context<'_>, _: Nothing) -> Result<Courses> {
    let course = |name: Cow<'_, str>| {
        let content = serde_json::from_slice(&LessonFiles::get(&name)?.data).ok()?;
        Some((name.strip_suffix(".json")?.to_owned(), content))
    };
    Ok(Courses(LessonFiles::iter().filter_map(course).collect()))
}

/// All that has been kept, by key.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Progress(#[cfg_attr(test, ts(type = "Record<string, unknown>"))] Map<String, Value>);

pub fn progress(context: &Context<'_>, _: Nothing) -> Result<Progress> {
    context.app.library.read(progress::all).map(Progress)
}

#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Achievement {
    key: String,
    #[cfg_attr(test, ts(type = "unknown"))]
    value: Value,
}

pub fn keep_progress(context: &Context<'_>, Achievement { key, value }: Achievement) -> Result<Nothing> {
    if key.len() > LONGEST_KEY {
        return Err(Code::BadRequest.because(format_args!("a key has at most {LONGEST_KEY} bytes")));
    }
    context.app.library.write(|connection| progress::keep(connection, &key, &value))?;
    Ok(Nothing {})
}

fn progress_key(puzzle: &Puzzle) -> String {
    format!("puzzle:{}", puzzle.id)
}

#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct PuzzleQuery {
    variant: String,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct PuzzleList {
    /// The shortest first.
    puzzles: Vec<ListedPuzzle>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct ListedPuzzle {
    id: String,
    position: String,
    plies: usize,
    solved: bool,
}

pub fn puzzles(&Context { app, .. }: &Context<'_>, query: PuzzleQuery) -> Result<PuzzleList> {
    let (variant, kept) = (app.catalogue.find(&query.variant)?, app.library.read(progress::all)?);
    let puzzles = gunbai_solver::puzzles(variant).iter().map(|puzzle| ListedPuzzle {
        id: puzzle.id.to_string(),
        position: puzzle.position.text(),
        plies: puzzle.solution.len(),
        solved: kept.contains_key(&progress_key(puzzle)),
    });
    Ok(PuzzleList { puzzles: puzzles.collect() })
}

#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct PuzzleMoves {
    id: String,
    /// All the moves so far.
    moves: Vec<String>,
}

/// The puzzle, its game after `moves`, and the plies left for the mate.
fn resume(id: &str, moves: &[String]) -> Result<(&'static Puzzle, AnyGame, usize)> {
    let missing = || Code::NotFound.because(format_args!("there is no puzzle `{}`", excerpt(id)));
    let puzzle = gunbai_solver::puzzle(id).ok_or_else(missing)?;
    if moves.len() >= puzzle.solution.len() || moves.len() % 2 == 1 {
        return Err(Code::BadRequest.because("it is not the attacker's move within the puzzle's length"));
    }
    let (mut game, spec) = (AnyGame::new(puzzle.position.clone()), puzzle.position.spec());
    for text in moves {
        game.replay(spec.parse_move(text)?).map_err(|refusal| Error::refused(spec, refusal))?;
    }
    Ok((puzzle, game, puzzle.solution.len() - moves.len()))
}

/// What the solver makes of the last move.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Judged {
    verdict: PuzzleVerdict,
    /// The defence or the refutation.
    reply: Option<MoveShape>,
    check: bool,
}

#[derive(PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
#[cfg_attr(test, derive(ts_rs::TS))]
enum PuzzleVerdict {
    Wrong,
    Right,
    Solved,
}

pub fn try_puzzle(context: &Context<'_>, PuzzleMoves { id, moves }: PuzzleMoves) -> Result<Judged> {
    let (last, earlier) =
        moves.split_last().ok_or_else(|| Code::BadRequest.because("there is no move to judge"))?;
    let (puzzle, mut game, plies_left) = resume(&id, earlier)?;
    let spec = game.spec();
    let (mv, refused) = (spec.parse_move(last)?, |refusal| Error::refused(spec, refusal));
    let (verdict, reply) = match gunbai_solver::attempt(game.position(), mv, plies_left).map_err(refused)? {
        Attempt::Mated => (PuzzleVerdict::Solved, None),
        Attempt::Continues { defence } => (PuzzleVerdict::Right, Some(defence)),
        Attempt::Escapes { defence } => (PuzzleVerdict::Wrong, defence),
        Attempt::NotCheck => (PuzzleVerdict::Wrong, None),
        Attempt::Unknown => return Err(Code::Busy.because("the solver could not judge that move in time")),
    };
    game.replay(mv).map_err(refused)?;
    if verdict == PuzzleVerdict::Solved {
        let key = progress_key(puzzle);
        context.app.library.write(|connection| progress::keep(connection, &key, &Value::Bool(true)))?;
    }
    let reply = reply.and_then(|reply| MoveShape::next(&game, reply));
    Ok(Judged { verdict, reply, check: game.position().in_check() })
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct PuzzleHint {
    /// A move that mates in time.
    #[serde(rename = "move")]
    mv: MoveShape,
}

pub fn puzzle_hint(_: &Context<'_>, PuzzleMoves { id, moves }: PuzzleMoves) -> Result<PuzzleHint> {
    let (_, game, plies_left) = resume(&id, &moves)?;
    let mv = gunbai_solver::hint(game.position(), plies_left).and_then(|mv| MoveShape::next(&game, mv));
    Ok(PuzzleHint { mv: mv.ok_or_else(|| Code::NotNow.because("no move mates in time from here"))? })
}
