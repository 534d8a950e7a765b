//! Gunbai's build steps beyond `cargo build`.

mod icons;
mod site;
mod wasm;

use std::env;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

const USAGE: &str = "Usage: cargo xtask site\n\nBuilds the static site in target/site. See docs/site.md.";

fn main() -> ExitCode {
    let arguments: Vec<String> = env::args().skip(1).collect();
    if arguments != ["site"] {
        eprintln!("{USAGE}");
        return ExitCode::from(if arguments == ["--help"] || arguments == ["-h"] { 0 } else { 2 });
    }
    let repository = Path::new(env!("CARGO_MANIFEST_DIR")).with_file_name("");
    let target = env::var_os("CARGO_TARGET_DIR").map_or_else(|| repository.join("target"), PathBuf::from);
    match site::build(&repository, &target) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("error: {error:#}");
            ExitCode::FAILURE
        }
    }
}
