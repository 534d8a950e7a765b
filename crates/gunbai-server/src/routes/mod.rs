//! Every route, and who may use it.

mod api;
mod body;
mod calls;
mod files;

use axum::extract::{Path, Request, State, WebSocketUpgrade};
use axum::http::{HeaderValue, StatusCode, header};
use axum::middleware::{self, Next};
use axum::response::{IntoResponse, Response};
use axum::routing::{get, post};
use axum::{Extension, Router};
use gunbai_app::{Code, Visitor};

#[cfg(test)]
pub use self::calls::answer;
use crate::error::Refusal;
use crate::state::ServerState;
use crate::{access, analysis, hall, limits, socket};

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

pub fn router(state: ServerState) -> Router {
    let for_the_owner = Router::new()
        .route("/api/games", get(api::search).post(api::import))
        .route("/api/games/{id}/record", get(api::record))
        .route("/page/engine", get(engine))
        .route_layer(middleware::from_fn(access::owner_only));
    // A call and a token each say for themselves whom they admit.
    let for_anyone = Router::new()
        .route("/page/call/{name}", post(calls::call))
        .route("/page/tables/{token}", get(table))
        .fallback(files::page);
    (for_the_owner.merge(for_anyone))
        .layer(middleware::from_fn_with_state(state.clone(), access::identify))
        .layer(middleware::from_fn(finish))
        .with_state(state)
}

async fn engine(State(state): State<ServerState>, upgrade: WebSocketUpgrade) -> Response {
    socket::accept(upgrade, limits::BODY_BYTES, |socket| analysis::serve(state, socket))
}

async fn table(
    State(state): State<ServerState>,
    Extension(visitor): Extension<Visitor>,
    Path(token): Path<String>,
    upgrade: WebSocketUpgrade,
) -> Response {
    socket::accept(upgrade, limits::GAME_MESSAGE_BYTES, move |socket| {
        hall::serve(state, visitor, token, socket)
    })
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
        response = (status, Refusal(Code::BadRequest.because(message))).into_response();
    } else if for_the_page && status == StatusCode::UNPROCESSABLE_ENTITY {
        // An illegal move is ordinary play, which a browser should not log as a failure.
        *response.status_mut() = StatusCode::OK;
    }
    for (name, value) in HEADERS {
        response.headers_mut().entry(name).or_insert(HeaderValue::from_static(value));
    }
    response
}
