//! Setting up, listing and joining games.

use axum::extract::{Path, State, WebSocketUpgrade};
use axum::response::Response;
use axum::{Extension, Json};
use serde_json::{Value, json};

use super::body::Sent;
use crate::access::Visitor;
use crate::app::App;
use crate::error::Result;
use crate::library::tables;
use crate::limits::GAME_MESSAGE_BYTES;
use crate::line;
use crate::table::{self, Order};

pub async fn create(State(app): State<App>, Sent(order): Sent<Order>) -> Result<Json<Value>> {
    Ok(Json(json!({ "token": order.place(app).await? })))
}

pub async fn list(State(app): State<App>) -> Result<Json<Value>> {
    let rows = app.library.read(tables::unfinished).await?;
    let listed =
        rows.iter().map(|row| json!({ "token": row.tokens.owner, "game": row.sheet.summary(row.game) }));
    Ok(Json(json!({ "tables": Value::from_iter(listed) })))
}

pub async fn remove(State(app): State<App>, Path(token): Path<String>) -> Result<Json<Value>> {
    let removed = app.library.write(move |connection| {
        let (table, _) = tables::find(connection, &token)?;
        tables::remove(connection, table).map(|()| table)
    });
    app.hall.close(removed.await?);
    Ok(Json(json!({})))
}

pub async fn join(
    State(app): State<App>,
    Extension(visitor): Extension<Visitor>,
    Path(token): Path<String>,
    upgrade: WebSocketUpgrade,
) -> Response {
    line::accept(upgrade, GAME_MESSAGE_BYTES, move |line| table::serve(app, visitor, token, line))
}
