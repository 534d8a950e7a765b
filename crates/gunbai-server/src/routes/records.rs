//! Between record files and the page's move trees.

use axum::Json;
use axum::body::Bytes;
use axum::extract::{Query, Request, State};
use axum::response::{IntoResponse, Response};
use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use gunbai_core::{Side, excerpt};
use gunbai_record::{Document, Field, Format, Record, Written};
use serde::{Deserialize, Serialize};
use serde_json::json;
use tokio::sync::OwnedSemaphorePermit;

use super::body::{self, Sent};
use crate::app::App;
use crate::error::{Code, Result, blocking};
use crate::library::search::iso_date;
use crate::limits::{RECORD_BYTES, TREE_NODES};
use crate::shapes::{SentTree, Tree};

const MOST_TREES: usize = 100;
const MOST_WARNINGS: usize = 100;

/// Reads a body that may be as large as a record, and works on it. Only a few such jobs run at once.
pub async fn with_large_body<T: Send + 'static>(
    app: &App,
    request: Request,
    work: impl FnOnce(&App, Bytes) -> Result<T> + Send + 'static,
) -> Result<(T, OwnedSemaphorePermit)> {
    let (app, place) = (app.clone(), app.record_jobs.take()?);
    let bytes = body::bytes(request, RECORD_BYTES).await?;
    blocking(move || Ok((work(&app, bytes)?, place))).await
}

#[derive(Deserialize)]
pub struct Assumed {
    variant: Option<String>,
}

/// Reads a record of any game that the server knows.
pub fn read(app: &App, bytes: &[u8], assumed: &Assumed) -> Result<Document> {
    let assumed = assumed.variant.as_deref().filter(|id| !id.is_empty()).map(|id| app.catalogue.find(id));
    let variants = Vec::from_iter(assumed.transpose()?.into_iter().chain(app.catalogue.read_files().0));
    let document = gunbai_record::read(bytes, &variants).map_err(|error| Code::BadRecord.because(error))?;
    for record in &document.records {
        app.catalogue.learn(record.variant());
    }
    Ok(document)
}

pub fn warnings(document: &Document) -> Vec<String> {
    document.warnings.iter().take(MOST_WARNINGS).map(ToString::to_string).collect()
}

pub fn write(record: &Record, format: &str) -> Result<(Format, Written)> {
    let unknown = || Code::BadRequest.because(format_args!("there is no format `{}`", excerpt(format)));
    let format = Format::from_name(format).ok_or_else(unknown)?;
    Ok((format, gunbai_record::write(record, format).map_err(|error| Code::BadRecord.because(error))?))
}

#[derive(Deserialize)]
pub struct Line {
    pub variant: String,
    pub position: String,
}

pub async fn line(State(app): State<App>, Sent(line): Sent<Line>) -> Result<Response> {
    blocking(move || {
        let game = app.catalogue.game(&line.variant, &line.position)?;
        Ok(Json(Tree::of(&Record::from_game(&game))?).into_response())
    })
    .await
}

pub async fn import(
    State(app): State<App>,
    Query(assumed): Query<Assumed>,
    request: Request,
) -> Result<Response> {
    #[derive(Serialize)]
    struct Opened {
        trees: Vec<Tree>,
        total: usize,
        warnings: Vec<String>,
    }
    let opened = with_large_body(&app, request, move |app, bytes| {
        let document = read(app, &bytes, &assumed)?;
        let (mut trees, mut nodes) = (Vec::new(), 0);
        for record in document.records.iter().take(MOST_TREES) {
            let tree = Tree::of(record)?;
            nodes += tree.nodes.len();
            if nodes > TREE_NODES {
                break;
            }
            trees.push(tree);
        }
        Ok(Json(Opened { trees, total: document.records.len(), warnings: warnings(&document) })
            .into_response())
    });
    Ok(opened.await?.0)
}

/// Such as `2024-03-09 Alice - Bob`, from what is safe in a file's name on every system.
fn file_stem(record: &Record) -> String {
    let safe =
        |name: &str| name.chars().filter(|&c| c.is_alphanumeric() || c == ' ').take(30).collect::<String>();
    let players = Vec::from_iter(
        Side::BOTH.iter().filter_map(|&side| record.headers.get(&Field::player(side)).map(safe)),
    );
    let title = if players.is_empty() { record.variant().name().to_owned() } else { players.join(" - ") };
    match record.headers.get(&Field::Start).and_then(iso_date) {
        Some(date) => format!("{date} {title}"),
        None => title,
    }
}

pub async fn export(State(app): State<App>, request: Request) -> Result<Response> {
    #[derive(Deserialize)]
    struct Export {
        tree: SentTree,
        format: String,
    }
    let exported = with_large_body(&app, request, |app, bytes| {
        let Export { tree, format } = body::parse(&bytes)?;
        let record = tree.record(&app.catalogue)?;
        let (format, written) = write(&record, &format)?;
        let answer = json!({
            "name": format!("{}.{}", file_stem(&record), format.extension()),
            "base64": STANDARD.encode(written.bytes()),
            "text": written.text,
            "warnings": written.losses,
        });
        Ok(Json(answer).into_response())
    });
    Ok(exported.await?.0)
}
