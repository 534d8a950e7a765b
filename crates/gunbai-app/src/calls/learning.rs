//! Lessons, mate puzzles, and the progress kept of them.

use std::borrow::Cow;

use gunbai_core::{Move, Position, excerpt};
use gunbai_games::AnyGame;
use gunbai_solver::{Attempt, Counting, Puzzle};
use rust_embed::Embed;
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};

use super::{Context, Nothing, Played, sets};
use crate::app::App;
use crate::error::{Code, Error, Result};
use crate::library::{progress, ratings};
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
    let mut kept = context.app.library.read(progress::all)?;
    kept.retain(|key, _| !key.starts_with(sets::KEY_PREFIX) && !key.starts_with(ratings::KEY_PREFIX));
    Ok(Progress(kept))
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

pub fn progress_key(puzzle: &Puzzle) -> String {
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
#[cfg_attr(test, derive(ts_rs::TS), ts(optional_fields = nullable))]
pub struct PuzzleMoves {
    id: String,
    /// A problem of the user's own with its solution, in place of the shipped puzzle.
    problem: Option<Played>,
    /// All the moves so far.
    moves: Vec<String>,
}

/// A puzzle in the middle of its solving.
struct Solving {
    puzzle: Puzzle,
    /// A composed problem is counted as books do, without futile interpositions.
    counting: Counting,
    game: AnyGame,
    plies_left: usize,
}

impl Solving {
    fn resume(app: &App, asked: &PuzzleMoves, moves: &[String]) -> Result<Solving> {
        let missing = || Code::NotFound.because(format_args!("there is no puzzle `{}`", excerpt(&asked.id)));
        let (puzzle, counting) = match &asked.problem {
            Some(problem) => {
                let line = problem.game(app)?;
                (Puzzle::new(line.start().clone(), line.moves().to_vec()), Counting::Book)
            }
            None => (gunbai_solver::puzzle(&asked.id).ok_or_else(missing)?.clone(), Counting::Plain),
        };
        if moves.len() >= puzzle.solution.len() || moves.len() % 2 == 1 {
            return Err(Code::BadRequest.because("it is not the attacker's move within the puzzle's length"));
        }
        let (mut game, spec) = (AnyGame::new(puzzle.position.clone()), puzzle.position.spec());
        for text in moves {
            game.replay(spec.parse_move(text)?).map_err(|refusal| Error::refused(spec, refusal))?;
        }
        Ok(Solving { plies_left: puzzle.solution.len() - moves.len(), puzzle, counting, game })
    }

    /// The rest of a composer's line, while the moves follow it. It needs no search, however long it is.
    fn intended(&self) -> &[Move] {
        let rest = self.puzzle.solution.strip_prefix(self.game.moves());
        rest.filter(|_| self.counting == Counting::Book).unwrap_or_default()
    }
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

pub fn try_puzzle(context: &Context<'_>, asked: PuzzleMoves) -> Result<Judged> {
    let (last, earlier) =
        asked.moves.split_last().ok_or_else(|| Code::BadRequest.because("there is no move to judge"))?;
    let solving = Solving::resume(context.app, &asked, earlier)?;
    let (mut game, spec) = (solving.game.clone(), solving.game.spec());
    let (mv, refused) = (spec.parse_move(last)?, |refusal| Error::refused(spec, refusal));
    let attempt = match *solving.intended() {
        [intended] if intended == mv => Attempt::Mated,
        [intended, defence, ..] if intended == mv => Attempt::Continues { defence },
        _ => gunbai_solver::attempt(game.position(), mv, solving.plies_left, solving.counting)
            .map_err(refused)?,
    };
    let (verdict, reply) = match attempt {
        Attempt::Mated => (PuzzleVerdict::Solved, None),
        Attempt::Continues { defence } => (PuzzleVerdict::Right, Some(defence)),
        Attempt::Escapes { defence } => (PuzzleVerdict::Wrong, defence),
        Attempt::NotCheck => (PuzzleVerdict::Wrong, None),
        Attempt::Unknown => return Err(Code::Busy.because("the solver could not judge that move in time")),
    };
    game.replay(mv).map_err(refused)?;
    if verdict == PuzzleVerdict::Solved {
        let key = progress_key(&solving.puzzle);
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

pub fn puzzle_hint(context: &Context<'_>, asked: PuzzleMoves) -> Result<PuzzleHint> {
    let solving = Solving::resume(context.app, &asked, &asked.moves)?;
    let search = || gunbai_solver::hint(solving.game.position(), solving.plies_left, solving.counting);
    let mv =
        solving.intended().first().copied().or_else(search).and_then(|mv| MoveShape::next(&solving.game, mv));
    Ok(PuzzleHint { mv: mv.ok_or_else(|| Code::NotNow.because("no move mates in time from here"))? })
}
