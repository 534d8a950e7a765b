//! Compiles `gunbai-web`, and makes its JavaScript bindings.

use std::env;
use std::path::Path;

use anyhow::{Context, Result, ensure};
use wasm_bindgen_cli_support::Bindgen;

use crate::tools::{cargo, has_target, is_installed};

const TARGET: &str = "wasm32-unknown-unknown";

fn require_tools() -> Result<()> {
    ensure!(has_target(TARGET)?, "Rust lacks the target: run `rustup target add {TARGET}`");
    let chosen = env::var_os("CC_wasm32_unknown_unknown").is_some();
    ensure!(chosen || is_installed("clang"), "compiling SQLite for the browser needs clang on the PATH");
    Ok(())
}

/// Writes `gunbai.js`, `gunbai.d.ts` and `gunbai_bg.wasm` into `output`.
pub fn build(repository: &Path, target: &Path, output: &Path) -> Result<()> {
    require_tools()?;
    let built = cargo(repository)
        .args(["build", "--locked", "--package", "gunbai-web", "--profile", "web", "--target", TARGET])
        .arg("--target-dir")
        .arg(target)
        // This outranks any RUSTFLAGS, which would be meant for this computer's processor.
        .env("CARGO_ENCODED_RUSTFLAGS", "-Ctarget-feature=+simd128")
        .status()
        .context("cannot run cargo")?;
    ensure!(built.success(), "gunbai-web did not compile");
    Bindgen::new()
        .input_path(target.join(TARGET).join("web/gunbai_web.wasm"))
        .out_name("gunbai")
        .web(true)?
        .typescript(true)
        .omit_default_module_path(true)
        .remove_name_section(true)
        .generate(output)
}
