//! The one route of the page's calls.

use axum::Extension;
use axum::extract::{Path, Query, Request, State};
use axum::http::header;
use axum::response::{IntoResponse, Response};
use gunbai_app::{Answer, Call, File, Load, Visitor};
use serde::Deserialize;

use super::body;
use crate::error::Result;
use crate::state::ServerState;

#[derive(Deserialize)]
pub struct Beside {
    /// The arguments of a call whose body is a file.
    args: Option<String>,
}

pub async fn call(
    State(state): State<ServerState>,
    Extension(visitor): Extension<Visitor>,
    Path(name): Path<String>,
    Query(beside): Query<Beside>,
    request: Request,
) -> Result<Response> {
    Ok(match answer(&state, visitor, &name, beside.args, request).await? {
        Answer::Json(json) => ([(header::CONTENT_TYPE, "application/json")], json).into_response(),
        Answer::File(file) => attachment(file),
    })
}

pub async fn answer(
    state: &ServerState,
    visitor: Visitor,
    name: &str,
    args: Option<String>,
    request: Request,
) -> Result<Answer> {
    let (call, shared) = (Call::named(name)?, state.clone());
    call.admit(visitor)?;
    if call.load == Load::NewTable {
        state.hall.require_room()?;
    }
    let answer = body::work_on(state, (call.load, visitor), request, move |body| {
        let (json, file) = match call.load {
            Load::File | Load::Backup => (args.as_deref().unwrap_or_default().as_bytes(), body),
            _ => (body, &[][..]),
        };
        let (answer, removed) = call.run(&shared.app, visitor, json, file)?;
        removed.into_iter().for_each(|table| shared.hall.close(table));
        Ok(answer)
    });
    Ok(answer.await?)
}

pub fn attachment(File { name, media_type, bytes }: File) -> Response {
    let disposition = format!("attachment; filename=\"{name}\"");
    ([(header::CONTENT_TYPE, media_type)], [(header::CONTENT_DISPOSITION, disposition)], bytes)
        .into_response()
}
