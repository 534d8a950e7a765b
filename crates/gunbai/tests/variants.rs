//! `gunbai variants`, and variant files on the command line.

mod common;

use std::fs;
use std::path::Path;
use std::process::Command;

use common::{complaint, gunbai, output};

/// The definitions that the manual shows.
fn examples() -> Vec<String> {
    let manual = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../docs/variants.md");
    let manual = fs::read_to_string(manual).unwrap();
    manual
        .split("```toml")
        .skip(1)
        .map(|rest| rest.split("```").next().unwrap().trim_start().to_owned())
        .collect()
}

fn write(folder: &Path, name: &str, text: &str) -> String {
    fs::create_dir_all(folder).unwrap();
    fs::write(folder.join(name), text).unwrap();
    folder.join(name).to_str().unwrap().to_owned()
}

#[test]
fn the_manuals_examples_can_be_played() {
    let folder = tempfile::tempdir().unwrap();
    let files: Vec<String> = (1..)
        .zip(examples())
        .map(|(number, text)| write(folder.path(), &format!("{number}.toml"), &text))
        .collect();
    for file in &files {
        assert!(output(&["analyse", "--variant", file, "--depth", "3"]).contains("depth 3"));
    }
    let far_target = "**7h**/**8**/12/4s7/12/12/12/12/12/12/**2G5**/**H7** r 0 1";
    let shoots =
        |variant| output(&["moves", "--variant", variant, "--position", far_target]).contains("e2e9");
    assert!(shoots(&files[0]) && !shoots("chess-battle"));
}

#[test]
fn a_file_in_the_data_folder_is_listed_and_answers_to_its_name() {
    let data = tempfile::tempdir().unwrap();
    let folder = data.path().join("variants");
    write(&folder, "mine.toml", &examples()[0]);
    let list = ["variants", "--data", data.path().to_str().unwrap()];
    let names =
        |out: &str| out.lines().map(|line| line.split(' ').next().unwrap()).collect::<Vec<_>>().join(" ");
    let expected =
        "shogi chess-battle shakhboi chushogi minishogi kyotoshogi dobutsu judkins gorogoro long-guns";
    assert_eq!(names(&output(&list)), expected);

    let mut perft = Command::new(env!("CARGO_BIN_EXE_gunbai"));
    perft.env("GUNBAI_HOME", data.path()).args(["perft", "1", "--variant", "long-guns"]);
    assert_eq!(String::from_utf8(perft.output().unwrap().stdout).unwrap().trim(), "52");

    write(&folder, "broken.toml", "extends = 'shoji'");
    let run = gunbai(&list);
    assert_eq!((run.code, names(&run.out).as_str()), (Some(1), expected));
    assert!(run.err.contains("broken.toml:1: "), "{}", run.err);
}

#[test]
fn a_printed_definition_is_a_working_file() {
    let folder = tempfile::tempdir().unwrap();
    let file = write(folder.path(), "copy.toml", &output(&["variants", "minishogi"]));
    assert_eq!(output(&["perft", "3", "--variant", &file]).trim(), "2512");
}

#[test]
fn a_faulty_file_gets_its_line_and_the_likely_key() {
    let folder = tempfile::tempdir().unwrap();
    let file = write(folder.path(), "long-guns.toml", &examples()[0].replace("range", "rnage"));
    let message = complaint(&["moves", "--variant", &file]);
    assert!(
        message.contains("long-guns.toml:10: unknown key `rnage` in `moves`; did you mean `range`?"),
        "{message}"
    );
    assert!(complaint(&["moves", "--variant", "absent.toml"]).contains("cannot read the file"));
}
