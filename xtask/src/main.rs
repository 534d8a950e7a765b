//! Gunbai's build steps beyond `cargo build`.

mod archive;
mod icons;
mod release;
mod site;
mod tools;
mod wasm;

use std::env;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

const USAGE: &str = "\
Usage: cargo xtask site                   Builds the static site in target/site.
       cargo xtask release [TARGET...]    Builds the archives in target/dist.
See site.md and releasing.md in docs/programmers.";

fn main() -> ExitCode {
    let arguments: Vec<String> = env::args().skip(1).collect();
    let asks_for_help = arguments.iter().any(|argument| argument == "--help" || argument == "-h");
    let repository = Path::new(env!("CARGO_MANIFEST_DIR")).with_file_name("");
    let target = env::var_os("CARGO_TARGET_DIR").map_or_else(|| repository.join("target"), PathBuf::from);
    let built = match arguments.split_first().filter(|_| !asks_for_help) {
        Some((task, [])) if task == "site" => site::build(&repository, &target),
        Some((task, targets)) if task == "release" => release::build(&repository, &target, targets),
        _ => {
            eprintln!("{USAGE}");
            return ExitCode::from(if asks_for_help { 0 } else { 2 });
        }
    };
    match built {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("error: {error:#}");
            ExitCode::FAILURE
        }
    }
}
