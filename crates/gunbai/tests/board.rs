//! `gunbai` without a command. Only on Linux does an empty `PATH` keep it from opening a browser.

#![cfg(target_os = "linux")]

use std::fs;
use std::io::{BufRead, BufReader};
use std::net::TcpStream;
use std::path::Path;
use std::process::{Child, Command, Stdio};

struct Start(Child);

impl Start {
    fn new(data: &Path) -> Start {
        let mut command = Command::new(env!("CARGO_BIN_EXE_gunbai"));
        command.env("GUNBAI_HOME", data).env("PATH", data).stdout(Stdio::piped()).stderr(Stdio::null());
        Start(command.spawn().unwrap())
    }

    fn address(&mut self) -> String {
        BufReader::new(self.0.stdout.take().unwrap()).lines().next().unwrap().unwrap()
    }
}

impl Drop for Start {
    fn drop(&mut self) {
        let _ = self.0.kill();
        let _ = self.0.wait();
    }
}

fn is_served(address: &str) -> bool {
    TcpStream::connect(address.trim_start_matches("http://").trim_end_matches('/')).is_ok()
}

#[test]
fn a_second_start_names_the_first_ones_board_and_ends() {
    let data = tempfile::tempdir().unwrap();
    let mut first = Start::new(data.path());
    let address = first.address();
    let mut second = Start::new(data.path());
    assert_eq!(second.address(), address);
    assert!(second.0.wait().unwrap().success() && is_served(&address));
}

#[test]
fn starts_in_the_same_instant_share_a_board_whatever_a_killed_one_left() {
    let data = tempfile::tempdir().unwrap();
    Start::new(data.path()).address();
    let stale = "http://127.0.0.1:0/";
    fs::write(data.path().join("board.address"), stale).unwrap();
    let mut starts = [(); 3].map(|()| Start::new(data.path()));
    let addresses = starts.each_mut().map(Start::address);
    assert!(addresses.iter().all(|address| *address == addresses[0] && address != stale), "{addresses:?}");
    assert!(is_served(&addresses[0]));
}

#[test]
fn a_damaged_library_is_an_error_at_each_start() {
    let data = tempfile::tempdir().unwrap();
    fs::write(data.path().join("library.sqlite"), [7; 4096]).unwrap();
    for mut start in [(); 2].map(|()| Start::new(data.path())) {
        assert_eq!(start.0.wait().unwrap().code(), Some(1));
    }
}
