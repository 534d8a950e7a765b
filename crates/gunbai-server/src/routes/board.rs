//! Positions, the editor and pictures.

use std::collections::HashMap;

use axum::Json;
use axum::extract::{Path, Query, State};
use axum::http::header;
use axum::response::{IntoResponse, Response};
use gunbai_core::{Kind, Piece, Setup, Side, Spec, excerpt};
use gunbai_draw::{Diagram, PieceSet, card_svg, piece_svg};
use gunbai_games::AnyGame;
use serde::Deserialize;
use serde_json::{Value, json};

use super::body::Sent;
use crate::app::App;
use crate::error::{Code, Error, Result, blocking, faults};
use crate::shapes::{SideName, View};

const SVG: &str = "image/svg+xml";

fn unknown(what: &str, name: &str) -> Error {
    Code::BadRequest.because(format_args!("there is no {what} `{}`", excerpt(name)))
}

fn kind(spec: &Spec, letters: &str) -> Result<Kind> {
    spec.kind_of(letters).ok_or_else(|| unknown("piece", letters))
}

fn piece(spec: &Spec, letters: &str) -> Result<Piece> {
    let side = if letters.contains(char::is_lowercase) { Side::Second } else { Side::First };
    Ok(Piece { side, kind: kind(spec, letters)? })
}

fn piece_set(name: &str) -> Result<PieceSet> {
    PieceSet::from_name(name).ok_or_else(|| unknown("piece set", name))
}

#[derive(Deserialize)]
pub struct Step {
    variant: String,
    position: String,
    #[serde(rename = "move")]
    text: Option<String>,
}

pub async fn view(State(app): State<App>, Sent(step): Sent<Step>) -> Result<Json<View>> {
    blocking(move || {
        let mut game = app.catalogue.game(&step.variant, &step.position)?;
        let spec = game.spec();
        if let Some(text) = step.text {
            game.replay(spec.parse_move(&text)?).map_err(|refusal| Error::refused(spec, refusal))?;
        }
        Ok(Json(View::of(&game)))
    })
    .await
}

#[derive(Deserialize)]
pub struct Arrangement {
    variant: String,
    board: HashMap<String, String>,
    #[serde(default)]
    hands: [HashMap<String, u8>; 2],
    turn: SideName,
}

pub async fn setup(State(app): State<App>, Sent(sent): Sent<Arrangement>) -> Result<Json<Value>> {
    let variant = app.catalogue.find(&sent.variant)?;
    let spec = variant.spec();
    let mut setup = Setup { turn: sent.turn.into(), ..Setup::empty(spec) };
    for (name, letters) in &sent.board {
        let square = spec.parse_square(name).filter(|&square| spec.contains(square));
        setup.board[square.ok_or_else(|| unknown("square", name))?.index()] = Some(piece(spec, letters)?);
    }
    for (hand, counts) in setup.hands.iter_mut().zip(&sent.hands) {
        for (letters, &count) in counts {
            hand[kind(spec, letters)?.index()] = count;
        }
    }
    let faults = variant.position(&setup).err().map(faults).unwrap_or_default();
    Ok(Json(json!({ "position": spec.setup_text(&setup), "faults": faults })))
}

#[derive(Deserialize)]
pub struct Facing {
    #[serde(default)]
    flipped: bool,
}

/// Art changes only with the program, and a board asks for it at every move.
fn lasting(svg: String) -> Response {
    ([(header::CONTENT_TYPE, SVG), (header::CACHE_CONTROL, "max-age=3600")], svg).into_response()
}

pub async fn art(
    State(app): State<App>,
    Path((variant, set, letters)): Path<(String, String, String)>,
    Query(facing): Query<Facing>,
) -> Result<Response> {
    let spec = app.catalogue.find(&variant)?.spec();
    Ok(lasting(piece_svg(spec, piece(spec, &letters)?, piece_set(&set)?, facing.flipped)))
}

pub async fn card(
    State(app): State<App>,
    Path((variant, set, letters)): Path<(String, String, String)>,
) -> Result<Response> {
    let spec = app.catalogue.find(&variant)?.spec();
    Ok(lasting(card_svg(spec, kind(spec, &letters)?, piece_set(&set)?)))
}

#[derive(Deserialize)]
pub struct Picture {
    variant: String,
    position: String,
    format: String,
    set: Option<String>,
    #[serde(default)]
    flipped: bool,
}

/// The present position of `game` with its last move, as `svg` or `png`.
pub fn picture(game: &AnyGame, format: &str, set: Option<PieceSet>, flipped: bool) -> Result<Response> {
    let mut diagram = Diagram::new(game.position()).flipped(flipped);
    if let ([.., before, _], [.., last]) = (game.positions(), game.moves()) {
        diagram = diagram.after(before, *last);
    }
    if let Some(set) = set {
        diagram = diagram.set(set);
    }
    match format {
        "svg" => Ok(([(header::CONTENT_TYPE, SVG)], diagram.svg()).into_response()),
        "png" => {
            let png = diagram.png().map_err(|error| Code::BadRequest.because(error))?;
            Ok(([(header::CONTENT_TYPE, "image/png")], png).into_response())
        }
        _ => Err(unknown("format", format)),
    }
}

pub async fn diagram(State(app): State<App>, Sent(sent): Sent<Picture>) -> Result<Response> {
    let place = app.record_jobs.take()?;
    blocking(move || {
        let (_place, game) = (place, app.catalogue.game(&sent.variant, &sent.position)?);
        picture(&game, &sent.format, sent.set.as_deref().map(piece_set).transpose()?, sent.flipped)
    })
    .await
}
