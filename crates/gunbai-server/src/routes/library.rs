//! The game library and its opening explorer.

use std::mem;

use axum::Json;
use axum::extract::{Path, Query, Request, State};
use axum::http::header;
use axum::response::{IntoResponse, Response};
use gunbai_core::excerpt;
use gunbai_record::{Format, Record};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::board::picture;
use super::body::{self, Sent};
use super::records::{self, Assumed, Line, with_large_body};
use crate::app::App;
use crate::catalogue::id_of;
use crate::error::{Code, Result, blocking};
use crate::library::games::{self, Entry};
use crate::library::positions;
use crate::library::search::{self, Filter, iso_date};
use crate::shapes::{MoveShape, SentTree, Summary, Tree};

const USUAL_PAGE: usize = 50;
const LARGEST_PAGE: usize = 500;
/// An import is written in parts, and a move being played waits for one part at most.
const IMPORT_PART: usize = 2048;

#[derive(Deserialize)]
pub struct Search {
    player: Option<String>,
    from: Option<String>,
    to: Option<String>,
    variant: Option<String>,
    position: Option<String>,
    before: Option<String>,
    limit: Option<String>,
}

/// The value of a filter, unless it is absent or blank, as a form leaves it.
fn given<T>(text: Option<String>, what: &str, read: impl FnOnce(&str) -> Option<T>) -> Result<Option<T>> {
    let Some(text) = text.as_deref().map(str::trim).filter(|text| !text.is_empty()) else { return Ok(None) };
    let wrong = || Code::BadRequest.because(format_args!("`{}` is not {what}", excerpt(text)));
    read(text).map(Some).ok_or_else(wrong)
}

impl Search {
    fn filter(self, app: &App) -> Result<Filter> {
        let text = |text| given(text, "text", |text| Some(text.to_owned()));
        let variant = text(self.variant)?.map(|id| app.catalogue.find(&id).map(id_of)).transpose()?;
        let key = match (&variant, text(self.position)?) {
            (Some(id), Some(position)) => {
                Some(positions::key(id, app.catalogue.game(id, &position)?.position()))
            }
            (None, Some(_)) => return Err(Code::BadRequest.because("a search by position needs its variant")),
            (_, None) => None,
        };
        let limit = given(self.limit, "a number of games", |text| text.parse().ok())?;
        Ok(Filter {
            player: text(self.player)?.map(|name| name.to_lowercase()),
            from: given(self.from, "a date such as 2024-03-09", iso_date)?,
            to: given(self.to, "a date such as 2024-03-09", iso_date)?,
            variant,
            key,
            before: given(self.before, "a game's id", |text| text.parse().ok())?.unwrap_or(i64::MAX),
            // One more than is shown tells whether there is a next page.
            limit: limit.unwrap_or(USUAL_PAGE).clamp(1, LARGEST_PAGE) + 1,
        })
    }
}

#[derive(Serialize)]
pub struct Found {
    games: Vec<Summary>,
    next: Option<i64>,
}

pub async fn search(State(app): State<App>, Query(search): Query<Search>) -> Result<Json<Found>> {
    let shared = app.clone();
    let found = app.library.read(move |connection| {
        let filter = search.filter(&shared)?;
        let mut games = search::find(connection, &filter)?;
        let more = games.len() == filter.limit && games.pop().is_some();
        Ok(Json(Found { next: games.last().and_then(|game| game.id).filter(|_| more), games }))
    });
    found.await
}

pub async fn import(
    State(app): State<App>,
    Query(assumed): Query<Assumed>,
    request: Request,
) -> Result<Json<Value>> {
    let (mut document, _place) =
        with_large_body(&app, request, move |app, bytes| records::read(app, &bytes, &assumed)).await?;
    let (total, mut ids) = (document.records.len(), Vec::new());
    let mut remaining = mem::take(&mut document.records).into_iter();
    while remaining.len() > 0 {
        let part: Vec<Record> = remaining.by_ref().take(IMPORT_PART).collect();
        let entries = blocking(move || part.iter().map(Entry::new).collect::<Result<Vec<_>>>()).await?;
        ids.extend(app.library.write(move |connection| games::import(connection, &entries)).await?);
    }
    Ok(Json(json!({ "duplicates": total - ids.len(), "ids": ids, "warnings": records::warnings(&document) })))
}

async fn with_record(
    app: &App,
    id: i64,
    work: impl FnOnce(Record) -> Result<Response> + Send + 'static,
) -> Result<Response> {
    let stored = app.library.read(move |connection| games::load(connection, id)).await?;
    blocking(move || work(stored.record()?)).await
}

#[derive(Deserialize)]
pub struct As {
    format: Option<String>,
}

pub async fn record(
    State(app): State<App>,
    Path(id): Path<i64>,
    Query(wanted): Query<As>,
) -> Result<Response> {
    with_record(&app, id, move |record| match wanted.format.as_deref().unwrap_or("pgn") {
        format @ ("svg" | "png") => picture(&record.game(), format, None, false),
        format => {
            let (format, written) = records::write(&record, format)?;
            let charset = if matches!(format, Format::Kif | Format::Ki2) { "shift_jis" } else { "utf-8" };
            let headers = [
                (header::CONTENT_TYPE, format!("text/plain; charset={charset}")),
                (
                    header::CONTENT_DISPOSITION,
                    format!("attachment; filename=\"game-{id}.{}\"", format.extension()),
                ),
            ];
            Ok((headers, written.bytes().to_vec()).into_response())
        }
    })
    .await
}

pub async fn open(State(app): State<App>, Path(id): Path<i64>) -> Result<Response> {
    with_record(&app, id, |record| Ok(Json(Tree::of(&record)?).into_response())).await
}

pub async fn save(State(app): State<App>, request: Request) -> Result<Json<Value>> {
    #[derive(Deserialize)]
    struct Save {
        tree: SentTree,
        id: Option<i64>,
    }
    let prepared = with_large_body(&app, request, |app, bytes| {
        let Save { tree, id } = body::parse(&bytes)?;
        Ok((id, Entry::new(&tree.record(&app.catalogue)?)?))
    });
    let ((id, entry), _place) = prepared.await?;
    let id = app.library.write(move |connection| games::put(connection, id, &entry)).await?;
    Ok(Json(json!({ "id": id })))
}

pub async fn remove(State(app): State<App>, Path(id): Path<i64>) -> Result<Json<Value>> {
    app.library.write(move |connection| games::remove(connection, id)).await?;
    Ok(Json(json!({})))
}

pub async fn explore(State(app): State<App>, Sent(line): Sent<Line>) -> Result<Json<Value>> {
    let shared = app.clone();
    let explored = app.library.read(move |connection| {
        let id = id_of(shared.catalogue.find(&line.variant)?);
        let game = shared.catalogue.game(&id, &line.position)?;
        let played = positions::continuations(connection, positions::key(&id, game.position()))?;
        let moves = played.into_iter().filter_map(|(text, [games, first, second, draws])| {
            let shape = MoveShape::next(&game, game.spec().parse_move(&text).ok()?)?;
            Some(json!({ "move": shape, "games": games, "wins": [first, second], "draws": draws }))
        });
        Ok(Json(json!({ "moves": Value::from_iter(moves) })))
    });
    explored.await
}
