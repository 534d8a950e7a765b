//! Compiles `gunbai-web`, and makes its JavaScript bindings.

use std::env;
use std::path::Path;
use std::process::Command;

use anyhow::{Context, Result, ensure};
use wasm_bindgen_cli_support::Bindgen;

const TARGET: &str = "wasm32-unknown-unknown";

fn require_tools() -> Result<()> {
    let rustc = env::var_os("RUSTC").unwrap_or_else(|| "rustc".into());
    let printed = Command::new(rustc).args(["--print", "target-libdir", "--target", TARGET]).output();
    let folder = String::from_utf8(printed.context("cannot run rustc")?.stdout)?;
    ensure!(Path::new(folder.trim()).is_dir(), "Rust lacks the target: run `rustup target add {TARGET}`");
    let chosen = env::var_os("CC_wasm32_unknown_unknown").is_some();
    ensure!(
        chosen || Command::new("clang").arg("--version").output().is_ok(),
        "compiling SQLite for the browser needs clang on the PATH"
    );
    Ok(())
}

/// Writes `gunbai.js`, `gunbai.d.ts` and `gunbai_bg.wasm` into `output`.
pub fn build(repository: &Path, target: &Path, output: &Path) -> Result<()> {
    require_tools()?;
    let built = Command::new(env::var_os("CARGO").unwrap_or_else(|| "cargo".into()))
        .current_dir(repository)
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
