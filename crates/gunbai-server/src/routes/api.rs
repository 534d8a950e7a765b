//! The routes that other programs may rely on.

use axum::Json;
use axum::extract::{Path, Query, Request, State};
use axum::http::header;
use axum::response::{IntoResponse, Response};
use gunbai_app::{Code, GameList, GameQuery, Imported, Load, Visitor};
use serde::Deserialize;

use super::{body, calls};
use crate::error::{Result, blocking};
use crate::state::ServerState;

pub async fn search(
    State(state): State<ServerState>,
    Query(query): Query<GameQuery>,
) -> Result<Json<GameList>> {
    Ok(Json(blocking(move || state.app.games(query)).await?))
}

#[derive(Deserialize)]
pub struct Source {
    variant: Option<String>,
    /// The file's name.
    #[serde(default)]
    name: String,
}

pub async fn import(
    State(state): State<ServerState>,
    Query(Source { variant, name }): Query<Source>,
    request: Request,
) -> Result<Json<Imported>> {
    let app = state.app.clone();
    let import = move |file: &[u8]| app.import_games(file, &name, variant.as_deref());
    Ok(Json(body::work_on(&state, (Load::File, Visitor::Owner), request, import).await?))
}

#[derive(Deserialize)]
pub struct Wanted {
    format: Option<String>,
}

pub async fn record(
    State(state): State<ServerState>,
    Path(id): Path<i64>,
    Query(wanted): Query<Wanted>,
) -> Result<Response> {
    let record = blocking(move || match wanted.format.as_deref().unwrap_or("pgn") {
        "svg" => {
            Ok(([(header::CONTENT_TYPE, "image/svg+xml")], state.app.game_diagram(id)?.svg()).into_response())
        }
        "png" => {
            let png = state.app.game_diagram(id)?.png().map_err(|error| Code::BadRequest.because(error))?;
            Ok(([(header::CONTENT_TYPE, "image/png")], png).into_response())
        }
        format => state.app.game_file(id, format).map(calls::attachment),
    });
    Ok(record.await?)
}
