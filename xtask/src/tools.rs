//! The programs that the tasks run, and the files that they read.

use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::{env, fs};

use anyhow::{Context, Result, ensure};

pub fn read(path: &Path) -> Result<Vec<u8>> {
    fs::read(path).with_context(|| format!("cannot read {}", path.display()))
}

/// The cargo that runs this task, in `repository`.
pub fn cargo(repository: &Path) -> Command {
    let mut command = Command::new(env::var_os("CARGO").unwrap_or_else(|| "cargo".into()));
    command.current_dir(repository);
    command
}

pub fn is_installed(program: &str) -> bool {
    Command::new(program).arg("--version").output().is_ok()
}

/// What `command` prints. Its complaints go to the user.
pub fn output(command: &mut Command) -> Result<String> {
    let name = Path::new(command.get_program()).file_stem().unwrap_or_default().display().to_string();
    let ended = command.stderr(Stdio::inherit()).output().with_context(|| format!("cannot run {name}"))?;
    ensure!(ended.status.success(), "{name} failed");
    Ok(String::from_utf8(ended.stdout)?)
}

/// The answer to `rustc --print`.
pub fn rustc_prints(request: &[&str]) -> Result<String> {
    let mut rustc = Command::new(env::var_os("RUSTC").unwrap_or_else(|| "rustc".into()));
    Ok(output(rustc.arg("--print").args(request))?.trim().to_owned())
}

/// Whether Rust has its standard library for `target`.
pub fn has_target(target: &str) -> Result<bool> {
    Ok(PathBuf::from(rustc_prints(&["target-libdir", "--target", target])?).is_dir())
}
