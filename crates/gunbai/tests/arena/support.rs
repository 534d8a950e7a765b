use std::path::{Path, PathBuf};
use std::process::{Command, Output};
use std::sync::LazyLock;
use std::time::Duration;
use std::{env, fs};

use gunbai_record::Record;

/// A wait that only a broken program outlasts.
pub const PATIENCE: Duration = Duration::from_secs(60);

/// The program in `mock_engine.rs`. Cargo builds no helper programs for tests, so this asks rustc.
pub static MOCK_ENGINE: LazyLock<String> = LazyLock::new(|| {
    let program = format!("{}/mock-engine{}", env!("CARGO_TARGET_TMPDIR"), env::consts::EXE_SUFFIX);
    let source = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/arena/mock_engine.rs");
    let mut rustc = Command::new(env::var_os("RUSTC").unwrap_or("rustc".into()));
    assert!(rustc.args(["--edition", "2024", "-o", &program]).arg(source).status().unwrap().success());
    program
});

/// `gunbai` with `arguments` split at spaces, run in `folder`. `MOCK` stands for the mock engine.
pub fn gunbai(folder: &Path, arguments: &str) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_gunbai"));
    command.args(arguments.split_whitespace().map(|word| if word == "MOCK" { &MOCK_ENGINE } else { word }));
    command.current_dir(folder).env_remove("GUNBAI_CSA_PASSWORD");
    command
}

pub fn stderr(output: &Output) -> String {
    String::from_utf8_lossy(&output.stderr).into_owned()
}

/// The games saved in `folder`, in the order of their names.
pub fn saved_games(folder: &Path) -> Vec<Record> {
    let mut paths: Vec<PathBuf> = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()).collect();
    paths.sort();
    paths.iter().flat_map(|path| gunbai_record::read_file(path, &[]).unwrap().records).collect()
}
