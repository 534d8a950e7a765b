//! No command destroys a game.

mod common;

use std::fs;
use std::path::{Path, PathBuf};

use common::{complaint, gunbai, output};

const TWO_GAMES: &str = "PI\n+\n+7776FU\n/\nPI\n+\n+2726FU\n";
const QUICK: [&str; 6] = ["--depth", "1", "--hash", "1", "--eval", "hand-made"];

fn file(folder: &Path, name: &str, contents: &str) -> String {
    let path = folder.join(name);
    fs::write(&path, contents).unwrap();
    path.to_str().unwrap().to_owned()
}

fn contents(path: impl AsRef<Path>) -> String {
    fs::read_to_string(path).unwrap()
}

fn names(folder: &Path) -> Vec<PathBuf> {
    fs::read_dir(folder).into_iter().flatten().map(|entry| entry.unwrap().file_name().into()).collect()
}

#[test]
fn a_folder_conversion_keeps_a_file_that_only_shares_a_name() {
    let folder = tempfile::tempdir().unwrap();
    let (source, other) =
        (file(folder.path(), "b.csa", TWO_GAMES), file(folder.path(), "b-1.kifu", "▲５六歩"));
    let place = folder.path().to_str().unwrap();
    let convert = |more: &[&str]| gunbai(&[&["convert", place, "--to", "kifu", "-o", place], more].concat());
    let refused = convert(&[]);
    assert!(refused.code == Some(1) && refused.err.contains("b-1.kifu exists, and is kept"), "{refused:?}");
    assert!(contents(&other) == "▲５六歩" && contents(folder.path().join("b-2.kifu")).contains("２六歩"));
    assert_eq!(convert(&["--force"]).code, Some(0));
    // The same games again, or more of them, replace what an earlier run wrote.
    assert_eq!(convert(&[]).code, Some(0));
    fs::write(&source, TWO_GAMES.replace("/", "-3334FU\n/")).unwrap();
    assert!(convert(&[]).code == Some(0) && contents(&other).contains("３四歩"));
    fs::write(&other, contents(&other) + "*my note\n").unwrap();
    assert!(convert(&[]).err.contains("it would lose its comments") && contents(&other).contains("my note"));
}

#[test]
fn an_input_is_replaced_only_if_it_loses_nothing() {
    let folder = tempfile::tempdir().unwrap();
    let two = file(folder.path(), "two.csa", TWO_GAMES);
    let other_name = format!("{}/./two.csa", folder.path().display());
    for arguments in [
        &["convert", &two, "--to", "kifu"][..],
        &["convert", &two, "--game", "2"],
        &[&["analyse", &two], &QUICK[..]].concat(),
    ] {
        let message = complaint(&[arguments, &["-o", &other_name]].concat());
        assert!(message.contains("it would keep 1 of its 2 games"), "{message}");
    }
    assert!(complaint(&["convert", &two, "--to", "svg", "-o", &two]).contains("is the input"));
    assert_eq!(contents(&two), TWO_GAMES);
    output(&["convert", &two, "-o", &two]);
    assert_eq!(output(&["convert", &two, "--to", "usi"]).lines().count(), 2);

    let study = file(folder.path(), "study.kifu", "▲７六歩\n変化：1手\n▲２六歩");
    assert!(complaint(&["convert", &study, "--to", "csa", "-o", &study]).contains("lose its variations"));
    assert!(complaint(&["convert", &study, "--ply", "0", "-o", &study]).contains("lose its moves"));
    output(&[&["analyse", &study, "-o", &study], &QUICK[..]].concat());
    assert!(contents(&study).contains("評価値") && contents(&study).contains("２六歩"));
}

#[test]
fn a_read_only_file_is_kept() {
    let folder = tempfile::tempdir().unwrap();
    let (input, kept) = (file(folder.path(), "a.ki2u", "▲７六歩"), file(folder.path(), "kept.csa", "mine"));
    let mut permissions = fs::metadata(&kept).unwrap().permissions();
    permissions.set_readonly(true);
    fs::set_permissions(&kept, permissions).unwrap();
    for arguments in [&["convert", &input, "--force"][..], &["analyse", &input]] {
        assert!(complaint(&[arguments, &["-o", &kept]].concat()).contains("the file is read-only"));
    }
    assert_eq!((contents(&kept).as_str(), names(folder.path()).len()), ("mine", 2));
}

#[test]
fn a_file_too_large_to_read_back_is_announced() {
    let folder = tempfile::tempdir().unwrap();
    // Each control character becomes six.
    let input = file(folder.path(), "a.pgn", &format!("1. P-7f {{{}}}", "\u{1}".repeat(11 << 20)));
    let run = gunbai(&["convert", &input, "-o", folder.path().join("b.pgn").to_str().unwrap()]);
    assert!(run.code == Some(0) && run.err.contains("cannot read back a file larger than 64 MB"), "{run:?}");
}

#[cfg(unix)]
#[test]
fn a_full_disk_leaves_the_old_file_and_no_other() {
    let folder = tempfile::tempdir().unwrap();
    let (input, old) = (file(folder.path(), "a.ki2u", "▲７六歩"), file(folder.path(), "old.csa", "mine"));
    let mut shell = std::process::Command::new("sh");
    shell.args(["-c", "trap '' XFSZ; ulimit -f 0; exec \"$@\"", "sh", env!("CARGO_BIN_EXE_gunbai")]);
    let run = shell.args(["convert", &input, "-o", &old]).output().unwrap();
    assert!(run.status.code() == Some(1) && String::from_utf8_lossy(&run.stderr).contains("cannot write"));
    assert_eq!((contents(&old).as_str(), names(folder.path()).len()), ("mine", 2));
}

#[cfg(unix)]
#[test]
fn ctrl_c_leaves_only_whole_files() {
    use std::process::{Command, Stdio};

    let folder = tempfile::tempdir().unwrap();
    let (input, out) = (
        file(folder.path(), "many.usi", &"startpos moves 7g7f\n".repeat(20_000)),
        folder.path().join("out/"),
    );
    let mut command = Command::new(env!("CARGO_BIN_EXE_gunbai"));
    let mut child = command
        .args(["convert", &input, "--to", "kifu", "-o"])
        .arg(&out)
        .stderr(Stdio::null())
        .spawn()
        .unwrap();
    while names(&out).is_empty() && child.try_wait().unwrap().is_none() {
        std::thread::sleep(std::time::Duration::from_millis(1));
    }
    Command::new("sh").args(["-c", &format!("kill -INT {}", child.id())]).status().unwrap();
    // On a busy machine it may have finished first.
    assert!(matches!(child.wait().unwrap().code(), Some(130 | 0)));
    for name in names(&out) {
        assert!(
            name.extension().is_some() && contents(out.join(&name)).ends_with("７六歩(77)\n"),
            "{name:?}"
        );
    }
}
