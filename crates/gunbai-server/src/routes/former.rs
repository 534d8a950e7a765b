//! The addresses by which the page still makes its calls, each turned into that call.

use std::collections::HashMap;

use axum::extract::{Path, Query, Request, State};
use axum::http::header;
use axum::response::{IntoResponse, Response};
use axum::routing::{MethodFilter, on};
use axum::{Extension, Router};
use gunbai_app::{Answer, Code, Visitor};
use serde_json::{Map, Value};

use super::calls;
use crate::error::Result;
use crate::state::ServerState;

const ROUTES: [(MethodFilter, &str, &str); 24] = [
    (MethodFilter::GET, "session", "session"),
    (MethodFilter::GET, "menu", "menu"),
    (MethodFilter::GET, "variants/{id}", "variant"),
    (MethodFilter::GET, "art/{variant}/{set}/{piece}", "art"),
    (MethodFilter::GET, "cards/{variant}/{set}/{kind}", "art"),
    (MethodFilter::POST, "view", "view"),
    (MethodFilter::POST, "line", "line"),
    (MethodFilter::POST, "setup", "setup"),
    (MethodFilter::POST, "diagram", "diagram"),
    (MethodFilter::POST, "import", "openRecord"),
    (MethodFilter::POST, "export", "export"),
    (MethodFilter::POST, "library", "saveGame"),
    (MethodFilter::GET, "library/{id}", "game"),
    (MethodFilter::DELETE, "library/{id}", "removeGame"),
    (MethodFilter::POST, "explorer", "explorer"),
    (MethodFilter::GET, "lessons", "lessons"),
    (MethodFilter::GET, "progress", "progress"),
    (MethodFilter::PUT, "progress/{key}", "keepProgress"),
    (MethodFilter::GET, "puzzles", "puzzles"),
    (MethodFilter::POST, "puzzles/{id}", "tryPuzzle"),
    (MethodFilter::POST, "puzzles/{id}/hint", "puzzleHint"),
    (MethodFilter::GET, "tables", "tables"),
    (MethodFilter::POST, "tables", "newTable"),
    (MethodFilter::DELETE, "tables/{token}", "removeTable"),
];

type Named = HashMap<String, String>;

pub fn routes() -> Router<ServerState> {
    ROUTES.into_iter().fold(Router::new(), |router, (method, path, name)| {
        let handler = move |State(state),
                            Extension(visitor),
                            parts: Option<Path<Named>>,
                            Query(query): Query<Named>,
                            request| {
            let query = query.into_iter().filter(|(name, _)| name != "key");
            let given = query.chain(parts.into_iter().flat_map(|parts| parts.0));
            turn(state, visitor, name, given.map(|(name, text)| (name, text.into())).collect(), request)
        };
        router.route(&format!("/page/{path}"), on(method, handler))
    })
}

async fn turn(
    state: ServerState,
    visitor: Visitor,
    name: &'static str,
    mut args: Map<String, Value>,
    mut request: Request,
) -> Result<Response> {
    gunbai_app::Call::named(name)?.admit(visitor)?;
    if !["openRecord", "export", "saveGame"].contains(&name) {
        let body = axum::body::to_bytes(request.into_body(), crate::limits::BODY_BYTES).await;
        let body = body.map_err(|error| Code::TooLarge.because(error))?;
        match serde_json::from_slice(&body) {
            Ok(value) if name == "keepProgress" => _ = args.insert("value".to_owned(), value),
            Ok(Value::Object(more)) => args.extend(more),
            _ => {}
        }
        if ["game", "removeGame"].contains(&name) {
            args["id"] = args["id"].as_str().and_then(|id| id.parse::<i64>().ok()).into();
        }
        request = Request::new(Value::Object(args.clone()).to_string().into());
    }
    let args = Value::Object(args);
    let json = match calls::answer(&state, visitor, name, Some(args.to_string()), request).await? {
        Answer::Json(json) => json,
        Answer::File(file) => return Ok(calls::attachment(file)),
    };
    if !["art", "diagram"].contains(&name) {
        return Ok(([(header::CONTENT_TYPE, "application/json")], json).into_response());
    }
    let pictures: Value = serde_json::from_str(&json).unwrap_or_default();
    let svg = match (args["piece"].as_str(), args["kind"].as_str()) {
        (Some(piece), _) => &pictures["pieces"][piece][usize::from(args["flipped"] == "true")],
        (_, Some(kind)) => &pictures["cards"][kind],
        _ => &pictures["svg"],
    };
    let svg = svg.as_str().ok_or_else(|| Code::BadRequest.because("there is no such piece"))?.to_owned();
    if args["format"] == "png" {
        let draw = move || gunbai_draw::svg_to_png(&svg).map_err(|error| Code::BadRequest.because(error));
        return Ok(
            ([(header::CONTENT_TYPE, "image/png")], crate::error::blocking(draw).await?).into_response()
        );
    }
    Ok(([(header::CONTENT_TYPE, "image/svg+xml"), (header::CACHE_CONTROL, "max-age=3600")], svg)
        .into_response())
}
