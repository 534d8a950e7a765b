use std::path::{Path, PathBuf};
use std::process::{Command, Output};
use std::sync::LazyLock;
use std::time::{Duration, Instant};
use std::{env, fs, thread};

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

/// `gunbai` with `arguments` split at spaces, run in `folder`. `MOCK` stands for the mock engine,
/// run there too.
pub fn gunbai(folder: &Path, arguments: &str) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_gunbai"));
    for word in arguments.split_whitespace() {
        if word == "MOCK" {
            command.args([&MOCK_ENGINE, "dir=."])
        } else {
            command.arg(word)
        };
    }
    command.current_dir(folder).env_remove("GUNBAI_CSA_PASSWORD");
    command
}

/// Has `command` start in a process group of its own, as a shell does, so that [`signal`] can reach it.
#[cfg(unix)]
pub fn as_a_job(command: &mut Command) -> &mut Command {
    std::os::unix::process::CommandExt::process_group(command, 0)
}

/// Signals the job's whole process group, as a terminal does with `INT` on Ctrl-C, and `timeout` with `TERM`.
#[cfg(unix)]
pub fn signal(job: &std::process::Child, name: &str) {
    let kill = format!("kill -s {name} -- -{}", job.id());
    assert!(Command::new("sh").args(["-c", &kill]).status().unwrap().success());
}

/// Waits until the mock engine that runs in `folder` has heard `text` so many `times`.
pub fn await_heard(folder: &Path, text: &str, times: usize) {
    let began = Instant::now();
    while fs::read_to_string(folder.join("heard.txt")).unwrap_or_default().matches(text).count() < times {
        assert!(began.elapsed() < PATIENCE, "the engine never heard {text}");
        thread::sleep(Duration::from_millis(5));
    }
}

/// A game at two pieces in which gote, to move, may declare only if the handicap counts: 18 points and 10.
pub fn entered_with_a_handicap() -> String {
    let pawns = (1..=9).map(|file| format!("{file}c{file}d {file}d{file}e {file}e{file}f {file}f{file}g+ "));
    let gote = String::from_iter(pawns) + "3g3h 4g3g P*1h 5a5b 5b5c 5c5d 5d5e 5e5f 5f4g";
    let moves = gote.split(' ').zip(["6i6h", "6h6i"].into_iter().cycle());
    format!("two-pieces moves{}", String::from_iter(moves.map(|(gote, sente)| format!(" {gote} {sente}"))))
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
