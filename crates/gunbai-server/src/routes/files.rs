//! The page's files, inside the binary.

use std::borrow::Cow;
use std::path::{Component, Path};
use std::{env, fs};

use axum::http::{Method, Uri, header};
use axum::response::{IntoResponse, Response};
use gunbai_app::Code;
use gunbai_core::excerpt;
use rust_embed::Embed;

use crate::error::Result;

#[derive(Embed)]
#[folder = "page"]
struct Page;

/// The file, from the folder in `GUNBAI_PAGE_DIR` if that is set, for work on the page without compiling.
fn page_file(name: &str) -> Option<Cow<'static, [u8]>> {
    let Some(folder) = env::var_os("GUNBAI_PAGE_DIR") else { return Page::get(name).map(|file| file.data) };
    let inside = Path::new(name).components().all(|part| matches!(part, Component::Normal(_)));
    inside.then(|| fs::read(Path::new(&folder).join(name)).ok().map(Cow::Owned))?
}

fn media_type(name: &str) -> &'static str {
    match name.rsplit('.').next() {
        Some("html") => "text/html; charset=utf-8",
        Some("js") => "text/javascript; charset=utf-8",
        Some("css") => "text/css; charset=utf-8",
        Some("json") => "application/json",
        Some("svg") => "image/svg+xml",
        Some("png") => "image/png",
        _ => "application/octet-stream",
    }
}

pub async fn page(method: Method, uri: Uri) -> Result<Response> {
    let name = uri.path().strip_prefix('/').filter(|name| !name.is_empty()).unwrap_or("index.html");
    let file = page_file(name).filter(|_| method == Method::GET || method == Method::HEAD);
    let file = file.ok_or_else(|| Code::NotFound.because(format_args!("there is no /{}", excerpt(name))))?;
    Ok(([(header::CONTENT_TYPE, media_type(name))], file).into_response())
}
