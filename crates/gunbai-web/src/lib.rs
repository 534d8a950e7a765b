//! The application in a browser: what the workers in `site/workers/` call. See `docs/programmers/site.md`.
//!
//! One worker has an [`App`], with the library. Others have an [`Engine`] each, and search.
//!
//! Internal to Gunbai: any release may change it.

#![cfg(target_family = "wasm")]

mod app;
mod browser;
mod engine;
mod storage;

use wasm_bindgen::prelude::*;

pub use app::App;
pub use engine::Engine;

/// A panic would otherwise show only as "unreachable".
#[wasm_bindgen(start)]
fn report_panics() {
    std::panic::set_hook(Box::new(|panic| browser::log_error(&panic.to_string())));
}
