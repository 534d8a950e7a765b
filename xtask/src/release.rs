//! Builds the two programs for each target, and packs them with their licences.

use std::path::{self, Path, PathBuf};
use std::process::Command;
use std::{env, fs};

use anyhow::{Context, Result, ensure};
use serde_json::Value;
use sha2::{Digest, Sha256};

use crate::archive::{self, Member};
use crate::tools::{cargo, has_target, is_installed, output, read, rustc_prints};

const USUAL_TARGETS: [&str; 3] =
    ["x86_64-pc-windows-gnu", "x86_64-unknown-linux-gnu", "aarch64-unknown-linux-gnu"];
const PROGRAMS: [&str; 2] = ["gunbai", "gunbai-usi"];
const INSTALL_ABOUT: &str = "cargo install --locked --features cli cargo-about";

pub fn build(repository: &Path, target_dir: &Path, targets: &[String]) -> Result<()> {
    let target_dir = path::absolute(target_dir)?;
    let targets = match targets {
        [] => USUAL_TARGETS.to_vec(),
        named => named.iter().map(String::as_str).collect(),
    };
    // Whatever is missing is named before anything takes minutes.
    let builds = targets.iter().map(|target| compilation(repository, &target_dir, target));
    let builds = builds.collect::<Result<Vec<_>>>()?;
    let (version, notices) = (version(repository)?, notices(repository, &targets)?);

    let dist = target_dir.join("dist");
    fs::create_dir_all(&dist).with_context(|| format!("cannot make {}", dist.display()))?;
    for (target, mut build) in targets.into_iter().zip(builds) {
        output(&mut build).with_context(|| format!("cannot compile for {target}"))?;
        let is_windows = target.contains("-windows-");
        let members = members(repository, &target_dir.join(target).join("archive"), &notices, is_windows)?;
        let folder = format!("gunbai-{version}-{target}");
        if is_windows {
            write(&dist.join(format!("{folder}.zip")), &archive::zip(&folder, &members)?)?;
        } else {
            write(&dist.join(format!("{folder}.tar.gz")), &archive::tar_gz(&folder, &members)?)?;
        }
    }
    write(&dist.join("SHA256SUMS"), checksums(&dist, &version)?.as_bytes())
}

/// The command that compiles the programs for `target`, once all that it needs is found.
fn compilation(repository: &Path, target_dir: &Path, target: &str) -> Result<Command> {
    let is_known = rustc_prints(&["target-list"])?.lines().any(|known| known == target);
    ensure!(is_known, "`{target}` is not a target; the usual ones are {}", USUAL_TARGETS.join(", "));
    let mut build = cargo(repository);
    build.args(["build", "--locked", "--package", "gunbai", "--profile", "archive", "--target", target]);
    build.arg("--target-dir").arg(target_dir);
    if !has_target(target)? {
        let source = PathBuf::from(rustc_prints(&["sysroot"])?).join("lib/rustlib/src/rust/library");
        ensure!(source.is_dir(), "Rust lacks the target: run `rustup target add {target}`");
        eprintln!("Rust lacks {target}, so its standard library is compiled too.");
        build.env("RUSTC_BOOTSTRAP", "1").arg("-Zbuild-std");
    }
    let linker = format!("CARGO_TARGET_{}_LINKER", target.to_uppercase().replace('-', "_"));
    let is_foreign = target != rustc_prints(&["host-tuple"])? && env::var_os(&linker).is_none();
    if let Some(compiler) = cross_compiler(target).filter(|_| is_foreign) {
        ensure!(is_installed(&compiler), "{target} needs {compiler} on the PATH, or a linker in {linker}");
        build.env(linker, compiler);
    }
    // These keep the builder's folders out of the programs, and outrank any RUSTFLAGS for the builder's processor.
    let home = env::var_os("CARGO_HOME").map(PathBuf::from).or_else(|| Some(env::home_dir()?.join(".cargo")));
    let private = [home, Some(rustc_prints(&["sysroot"])?.into())].into_iter().flatten();
    let flags = Vec::from_iter(private.map(|folder| format!("--remap-path-prefix={}=.", folder.display())));
    build.env("CARGO_ENCODED_RUSTFLAGS", flags.join("\x1f"));
    Ok(build)
}

/// The name under which Linux distributions offer GCC for `target`.
fn cross_compiler(target: &str) -> Option<String> {
    match target.split_once('-')? {
        (processor, "pc-windows-gnu") => Some(format!("{processor}-w64-mingw32-gcc")),
        (processor, "unknown-linux-gnu") => Some(format!("{processor}-linux-gnu-gcc")),
        _ => None,
    }
}

fn version(repository: &Path) -> Result<String> {
    let metadata = output(cargo(repository).args(["metadata", "--no-deps", "--format-version", "1"]))?;
    let metadata: Value = serde_json::from_str(&metadata)?;
    let package = metadata["packages"].as_array().into_iter().flatten().find(|it| it["name"] == "gunbai");
    Ok(package.and_then(|it| it["version"].as_str()).context("the workspace has no `gunbai`")?.to_owned())
}

/// The licences of all that the programs contain on any of `targets`.
fn notices(repository: &Path, targets: &[&str]) -> Result<String> {
    let probe = cargo(repository).args(["about", "--version"]).output();
    ensure!(probe.is_ok_and(|it| it.status.success()), "the notices need cargo-about: run `{INSTALL_ABOUT}`");
    output(cargo(repository).args(["fetch", "--locked"]))?;
    // It refuses to print into PowerShell, whatever the output leads to.
    let written = tempfile::NamedTempFile::new()?.into_temp_path();
    let mut about = cargo(repository);
    about.args(["about", "generate", "--frozen", "--fail", "--manifest-path", "crates/gunbai/Cargo.toml"]);
    about.args(["--config", "xtask/archive/about.toml", "xtask/archive/notices.hbs"]);
    about.args(targets.iter().flat_map(|target| ["--target", target])).arg("--output-file").arg(&written);
    output(&mut about).context("cannot gather the notices")?;
    Ok(fs::read_to_string(written)?)
}

fn members(repository: &Path, compiled: &Path, notices: &str, is_windows: bool) -> Result<Vec<Member>> {
    let (ending, line_end) = if is_windows { (".exe", "\r\n") } else { ("", "\n") };
    let mut members = Vec::new();
    for name in PROGRAMS.map(|program| format!("{program}{ending}")) {
        members.push(Member { content: read(&compiled.join(&name))?, name, is_program: true });
    }
    let text = |path: &str| -> Result<String> { Ok(String::from_utf8(read(&repository.join(path))?)?) };
    for (name, text) in [
        ("README.txt", text("xtask/archive/README.txt")?),
        ("LICENSE-APACHE.txt", text("LICENSE-APACHE")?),
        ("LICENSE-MIT.txt", text("LICENSE-MIT")?),
        ("NOTICES.txt", notices.to_owned()),
    ] {
        let content = text.lines().flat_map(|line| [line, line_end]).collect::<String>().into_bytes();
        members.push(Member { name: name.to_owned(), content, is_program: false });
    }
    Ok(members)
}

/// As `sha256sum` lists them, for this version's archives of this run and of earlier ones.
fn checksums(dist: &Path, version: &str) -> Result<String> {
    let names = fs::read_dir(dist)?.flatten().filter(|entry| entry.path().is_file());
    let mut names = Vec::from_iter(names.filter_map(|entry| entry.file_name().into_string().ok()));
    names.retain(|name| name.starts_with(&format!("gunbai-{version}-")));
    names.sort();
    names.iter().map(|name| Ok(format!("{:x}  {name}\n", Sha256::digest(read(&dist.join(name))?)))).collect()
}

fn write(path: &Path, content: &[u8]) -> Result<()> {
    fs::write(path, content).with_context(|| format!("cannot write {}", path.display()))?;
    println!("{}", path.display());
    Ok(())
}
