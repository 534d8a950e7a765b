//! Mate puzzles, and the progress kept of them and of lessons.

use axum::Json;
use axum::extract::{Path, Query, State};
use gunbai_core::{Position, excerpt};
use gunbai_games::AnyGame;
use gunbai_solver::{Attempt, Puzzle};
use serde::Deserialize;
use serde_json::{Map, Value, json};

use super::body::Sent;
use crate::app::App;
use crate::error::{Code, Error, Result, blocking};
use crate::library::progress;
use crate::shapes::MoveShape;

const LONGEST_KEY: usize = 200;

pub async fn progress(State(app): State<App>) -> Result<Json<Map<String, Value>>> {
    app.library.read(progress::all).await.map(Json)
}

pub async fn keep_progress(
    State(app): State<App>,
    Path(key): Path<String>,
    Sent(value): Sent<Value>,
) -> Result<Json<Value>> {
    if key.len() > LONGEST_KEY {
        return Err(Code::BadRequest.because(format_args!("a key has at most {LONGEST_KEY} bytes")));
    }
    app.library.write(move |connection| progress::keep(connection, &key, &value)).await?;
    Ok(Json(json!({})))
}

fn progress_key(puzzle: &Puzzle) -> String {
    format!("puzzle:{}", puzzle.id)
}

#[derive(Deserialize)]
pub struct Of {
    variant: String,
}

pub async fn list(State(app): State<App>, Query(of): Query<Of>) -> Result<Json<Value>> {
    let (variant, kept) = (app.catalogue.find(&of.variant)?, app.library.read(progress::all).await?);
    let puzzles = gunbai_solver::puzzles(variant).iter().map(|puzzle| {
        json!({
            "id": puzzle.id,
            "position": puzzle.position.text(),
            "plies": puzzle.solution.len(),
            "solved": kept.contains_key(&progress_key(puzzle)),
        })
    });
    Ok(Json(json!({ "puzzles": Value::from_iter(puzzles) })))
}

#[derive(Deserialize)]
pub struct Moves {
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

/// The answer to an attempt, and the puzzle if that solved it.
fn judge(id: &str, moves: &[String]) -> Result<(Value, Option<&'static Puzzle>)> {
    let (last, earlier) =
        moves.split_last().ok_or_else(|| Code::BadRequest.because("there is no move to judge"))?;
    let (puzzle, mut game, plies_left) = resume(id, earlier)?;
    let spec = game.spec();
    let (mv, refused) = (spec.parse_move(last)?, |refusal| Error::refused(spec, refusal));
    let (verdict, reply) = match gunbai_solver::attempt(game.position(), mv, plies_left).map_err(refused)? {
        Attempt::Mated => ("solved", None),
        Attempt::Continues { defence } => ("right", Some(defence)),
        Attempt::Escapes { defence } => ("wrong", defence),
        Attempt::NotCheck => ("wrong", None),
        Attempt::Unknown => return Err(Code::Busy.because("the solver could not judge that move in time")),
    };
    game.replay(mv).map_err(refused)?;
    let reply = reply.and_then(|reply| MoveShape::next(&game, reply));
    let answer = json!({ "verdict": verdict, "reply": reply, "check": game.position().in_check() });
    Ok((answer, (verdict == "solved").then_some(puzzle)))
}

pub async fn attempt(
    State(app): State<App>,
    Path(id): Path<String>,
    Sent(sent): Sent<Moves>,
) -> Result<Json<Value>> {
    let place = app.searches.take()?;
    let (answer, solved) = blocking(move || {
        let _place = place;
        judge(&id, &sent.moves)
    })
    .await?;
    if let Some(puzzle) = solved {
        app.library
            .write(|connection| progress::keep(connection, &progress_key(puzzle), &json!(true)))
            .await?;
    }
    Ok(Json(answer))
}

pub async fn hint(
    State(app): State<App>,
    Path(id): Path<String>,
    Sent(sent): Sent<Moves>,
) -> Result<Json<Value>> {
    let place = app.searches.take()?;
    blocking(move || {
        let (_place, (_, game, plies_left)) = (place, resume(&id, &sent.moves)?);
        let mv = gunbai_solver::hint(game.position(), plies_left).and_then(|mv| MoveShape::next(&game, mv));
        let mv = mv.ok_or_else(|| Code::NotNow.because("no move mates in time from here"))?;
        Ok(Json(json!({ "move": mv })))
    })
    .await
}
