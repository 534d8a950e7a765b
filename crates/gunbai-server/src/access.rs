//! Who may ask for what.

use std::net::IpAddr;

use axum::Extension;
use axum::extract::{Query, Request, State};
use axum::http::uri::Authority;
use axum::http::{HeaderMap, HeaderName, header};
use axum::middleware::Next;
use axum::response::Response;
use gunbai_app::{Code, Visitor};
use serde::Deserialize;

use crate::error::Result;
use crate::state::ServerState;

/// How the server tells its owner from anyone else.
pub enum Door {
    /// It listens on loopback, so any program on this computer is the owner, but no other web site.
    Loopback,
    /// The owner is whoever shows this key.
    Key(String),
}

/// Whether two keys are equal, in a time that does not tell where they differ.
fn same(one: &str, other: &str) -> bool {
    let difference =
        one.bytes().zip(other.bytes()).fold(0, |sum, (a, b)| std::hint::black_box(sum | (a ^ b)));
    one.len() == other.len() && difference == 0
}

fn text(headers: &HeaderMap, name: HeaderName) -> Option<&str> {
    headers.get(name).map(|value| value.to_str().unwrap_or_default())
}

/// Whether no one else's DNS can make `host` lead here.
fn is_loopback_name(host: &str) -> bool {
    host.parse::<Authority>().is_ok_and(|authority| {
        let name = authority.host().trim_matches(['[', ']']);
        name.eq_ignore_ascii_case("localhost") || name.parse().is_ok_and(|ip: IpAddr| ip.is_loopback())
    })
}

/// Whether a browser sent the request for a page that is not ours. Following a link to the page is fine.
fn is_from_another_site(request: &Request, host: &str) -> bool {
    let foreign_origin = text(request.headers(), header::ORIGIN).is_some_and(|origin| {
        !origin.split_once("://").is_some_and(|(_, authority)| authority.eq_ignore_ascii_case(host))
    });
    let site = text(request.headers(), HeaderName::from_static("sec-fetch-site"));
    foreign_origin || (matches!(site, Some("cross-site" | "same-site")) && request.uri().path() != "/")
}

fn shown_key(request: &Request) -> Option<String> {
    #[derive(Deserialize)]
    struct Shown {
        key: String,
    }
    let bearer =
        text(request.headers(), header::AUTHORIZATION).and_then(|value| value.strip_prefix("Bearer "));
    bearer.map(str::to_owned).or_else(|| Some(Query::<Shown>::try_from_uri(request.uri()).ok()?.0.key))
}

/// Turns away other web sites, and notes the [`Visitor`] on every other request.
pub async fn identify(
    State(state): State<ServerState>,
    mut request: Request,
    next: Next,
) -> Result<Response> {
    let host = text(request.headers(), header::HOST).unwrap_or_default();
    if is_from_another_site(&request, host) {
        return Err(Code::Forbidden.because("another web site may not use this server").into());
    }
    let visitor = match &state.door {
        Door::Loopback if is_loopback_name(host) => Visitor::Owner,
        Door::Loopback => {
            let message = "without --host, this server answers only to localhost and loopback addresses";
            return Err(Code::Forbidden.because(message).into());
        }
        Door::Key(key) if shown_key(&request).is_some_and(|shown| same(&shown, key)) => Visitor::Owner,
        Door::Key(_) => Visitor::Guest,
    };
    request.extensions_mut().insert(visitor);
    Ok(next.run(request).await)
}

pub async fn owner_only(
    Extension(visitor): Extension<Visitor>,
    request: Request,
    next: Next,
) -> Result<Response> {
    visitor.require_owner()?;
    Ok(next.run(request).await)
}
