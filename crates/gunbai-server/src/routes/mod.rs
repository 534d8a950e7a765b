//! Every route, and who may use it.

mod board;
mod body;
mod files;
mod library;
mod menu;
mod puzzles;
mod records;
mod tables;

use axum::Router;
use axum::extract::{Request, State, WebSocketUpgrade};
use axum::http::{HeaderValue, StatusCode, header};
use axum::middleware::{self, Next};
use axum::response::{IntoResponse, Response};
use axum::routing::{delete, get, post, put};

use crate::app::App;
use crate::error::Code;
use crate::{access, analysis, limits, line};

/// What every answer says to the browser. The policy lets the page load nothing from elsewhere.
const HEADERS: [(&str, &str); 5] = [
    (
        "content-security-policy",
        "default-src 'self'; img-src 'self' data: blob:; style-src 'self' 'unsafe-inline'; \
         object-src 'none'; base-uri 'none'; form-action 'self'; frame-ancestors 'none'",
    ),
    ("cross-origin-resource-policy", "same-origin"),
    ("x-content-type-options", "nosniff"),
    ("referrer-policy", "same-origin"),
    ("cache-control", "no-cache"),
];

pub fn router(app: App) -> Router {
    let for_the_owner = Router::new()
        .route("/api/games", get(library::search).post(library::import))
        .route("/api/games/{id}/record", get(library::record))
        .route("/page/menu", get(menu::menu))
        .route("/page/variants/{id}", get(menu::variant))
        .route("/page/view", post(board::view))
        .route("/page/line", post(records::line))
        .route("/page/setup", post(board::setup))
        .route("/page/diagram", post(board::diagram))
        .route("/page/import", post(records::import))
        .route("/page/export", post(records::export))
        .route("/page/library", post(library::save))
        .route("/page/library/{id}", get(library::open).delete(library::remove))
        .route("/page/explorer", post(library::explore))
        .route("/page/lessons", get(files::lessons))
        .route("/page/progress", get(puzzles::progress))
        .route("/page/progress/{key}", put(puzzles::keep_progress))
        .route("/page/puzzles", get(puzzles::list))
        .route("/page/puzzles/{id}", post(puzzles::attempt))
        .route("/page/puzzles/{id}/hint", post(puzzles::hint))
        .route("/page/tables", get(tables::list).post(tables::create))
        .route("/page/tables/{token}", delete(tables::remove))
        .route("/page/engine", get(engine))
        .route_layer(middleware::from_fn(access::owner_only));
    let for_anyone = Router::new()
        .route("/page/session", get(menu::session))
        .route("/page/art/{variant}/{set}/{piece}", get(board::art))
        .route("/page/cards/{variant}/{set}/{kind}", get(board::card))
        .route("/page/tables/{token}", get(tables::join))
        .fallback(files::page);
    (for_the_owner.merge(for_anyone))
        .layer(middleware::from_fn_with_state(app.clone(), access::identify))
        .layer(middleware::from_fn(finish))
        .with_state(app)
}

async fn engine(State(app): State<App>, upgrade: WebSocketUpgrade) -> Response {
    line::accept(upgrade, limits::BODY_BYTES, |line| analysis::serve(app, line))
}

/// Gives every answer our headers, and the framework's own refusals our shape.
async fn finish(request: Request, next: Next) -> Response {
    let for_the_page = request.uri().path().starts_with("/page/");
    let mut response = next.run(request).await;
    let status = response.status();
    let is_json = response.headers().get(header::CONTENT_TYPE).is_some_and(|kind| kind == "application/json");
    if status.is_client_error() && !is_json {
        let text = axum::body::to_bytes(response.into_body(), limits::BODY_BYTES).await.unwrap_or_default();
        let message =
            if text.is_empty() { status.to_string() } else { String::from_utf8_lossy(&text).into_owned() };
        response = (status, Code::BadRequest.because(message)).into_response();
    } else if for_the_page && status == StatusCode::UNPROCESSABLE_ENTITY {
        // An illegal move is ordinary play, which a browser should not log as a failure.
        *response.status_mut() = StatusCode::OK;
    }
    for (name, value) in HEADERS {
        response.headers_mut().entry(name).or_insert(HeaderValue::from_static(value));
    }
    response
}
