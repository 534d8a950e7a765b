//! Running the `gunbai` program as a user does.

#![allow(dead_code, reason = "each test program uses some of these")]

use std::io::Write;
use std::path::PathBuf;
use std::process::{Command, Stdio};

/// What a run left behind.
#[derive(Debug)]
pub struct Run {
    pub code: Option<i32>,
    pub out: String,
    pub err: String,
}

/// Runs `gunbai` with `input` on its standard input.
pub fn gunbai_with_input(arguments: &[&str], input: &[u8]) -> Run {
    let mut command = Command::new(env!("CARGO_BIN_EXE_gunbai"));
    command.args(arguments).stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    let mut child = command.spawn().unwrap();
    let mut stdin = child.stdin.take().unwrap();
    let output = std::thread::scope(|scope| {
        // The program may end without reading it all.
        scope.spawn(move || stdin.write_all(input).ok());
        child.wait_with_output().unwrap()
    });
    let text = |bytes: &[u8]| String::from_utf8_lossy(bytes).into_owned();
    Run { code: output.status.code(), out: text(&output.stdout), err: text(&output.stderr) }
}

/// Runs `gunbai`.
pub fn gunbai(arguments: &[&str]) -> Run {
    gunbai_with_input(arguments, b"")
}

/// The standard output of a run that must succeed.
pub fn output(arguments: &[&str]) -> String {
    let run = gunbai(arguments);
    assert_eq!(run.code, Some(0), "{arguments:?}: {}", run.err);
    run.out
}

/// The message of a run that must fail on bad input, and print no result.
pub fn complaint(arguments: &[&str]) -> String {
    let run = gunbai(arguments);
    assert_eq!((run.code, run.out.as_str()), (Some(1), ""), "{arguments:?}: {}", run.err);
    run.err
}

/// A file of the reference data.
pub fn reference_path(name: &str) -> PathBuf {
    PathBuf::from(std::env::var_os("GUNBAI_DATA").expect("GUNBAI_DATA names the reference data's folder"))
        .join(name)
}

/// The rows of a reference table, without its header.
pub fn reference_rows(name: &str) -> Vec<Vec<String>> {
    let text = std::fs::read_to_string(reference_path(name)).unwrap();
    let rows: Vec<Vec<_>> =
        text.lines().skip(1).map(|line| line.split('\t').map(str::to_owned).collect()).collect();
    assert!(!rows.is_empty(), "{name} has no rows");
    rows
}
