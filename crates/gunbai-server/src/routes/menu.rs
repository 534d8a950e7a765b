//! What this server offers.

use axum::extract::{Path, State};
use axum::{Extension, Json};
use gunbai_games::Variant;
use serde_json::{Value, json};

use crate::access::Visitor;
use crate::app::App;
use crate::catalogue::id_of;
use crate::error::{Result, blocking};
use crate::shapes::describe;

pub async fn session(State(app): State<App>, Extension(visitor): Extension<Visitor>) -> Json<Value> {
    let (version, owner) = (env!("CARGO_PKG_VERSION"), visitor == Visitor::Owner);
    Json(json!({ "version": version, "owner": owner, "shared": app.reachable, "origin": app.origin }))
}

pub async fn menu(State(app): State<App>) -> Result<Json<Value>> {
    blocking(move || {
        let (files, faults) = app.catalogue.read_files();
        let variants = Variant::built_in().into_iter().chain(files).map(|variant| {
            json!({
                "id": id_of(variant),
                "title": variant.spec().title,
                "description": variant.description(),
                "file": !variant.is_built_in(),
            })
        });
        Ok(Json(json!({ "variants": Value::from_iter(variants), "faults": faults, "engines": app.engines })))
    })
    .await
}

pub async fn variant(State(app): State<App>, Path(id): Path<String>) -> Result<Json<Value>> {
    Ok(Json(describe(app.catalogue.find(&id)?)))
}
