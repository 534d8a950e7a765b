//! The progress in lessons, and the perfect defence that some of them need.

use gunbai_coach::endings::{Perfect, perfect_moves, perfect_result};
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};

use super::{Context, Nothing, Played, sets};
use crate::error::{Code, Result};
use crate::library::ratings::Pool;
use crate::library::{progress, puzzles};
use crate::shapes::MoveShape;

const LONGEST_KEY: usize = 200;

/// What the page has kept, by key.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Progress(#[cfg_attr(test, ts(type = "Record<string, unknown>"))] Map<String, Value>);

pub fn progress(context: &Context<'_>, _: Nothing) -> Result<Progress> {
    let mut kept = context.app.library.read(progress::all)?;
    let own = [
        sets::KEY_PREFIX,
        Pool::Games.prefix(),
        Pool::Puzzles.prefix(),
        puzzles::SOLVED_PREFIX,
        puzzles::RUN_PREFIX,
    ];
    kept.retain(|key, _| !own.iter().any(|prefix| key.starts_with(prefix)));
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

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct PerfectPlay {
    /// The plies to mate. Without any, it is a draw.
    plies: Option<u8>,
    /// A best move, unless the game is over.
    #[serde(rename = "move")]
    mv: Option<MoveShape>,
}

pub fn perfect_play(context: &Context<'_>, played: Played) -> Result<PerfectPlay> {
    let game = played.game(context.app)?;
    let unsolved = || Code::NotFound.because("that ending is not solved");
    let plies = match perfect_result(game.position()).ok_or_else(unsolved)? {
        Perfect::Mate(plies) => Some(plies),
        Perfect::Draw => None,
    };
    let mv = perfect_moves(game.position()).first().and_then(|&mv| MoveShape::next(&game, mv));
    Ok(PerfectPlay { plies, mv })
}
