//! `gunbai openings`, and styles wherever the engine plays.

mod common;

use std::io::{BufRead, BufReader, Write};
use std::process::{Command, Stdio};

use common::{complaint, gunbai, gunbai_with_input, output};
use serde_json::{Value, json};

const MINO: &str = "startpos moves 7g7f 8c8d 2h6h 7a6b 5i4h 5a4b 4h3h 4b3b 3h2h 6a5b 3i3h";

fn parsed(arguments: &[&str]) -> Value {
    serde_json::from_str(&output(arguments)).unwrap()
}

#[test]
fn a_position_is_named_in_text_and_json() {
    assert_eq!(
        output(&["openings", "--position", MINO]),
        "sente:\n    3  opening  Fourth File Rook (四間飛車)\n   11  castle   Half Mino (片美濃囲い)\n\
         gote:\n   10  castle   Boat (舟囲い)\n"
    );
    let boat = json!({
        "id": "boat", "kind": "castle", "english": "Boat", "japanese": "舟囲い", "russian": "Лодка", "ply": 10
    });
    assert_eq!(parsed(&["openings", "--json", "--position", MINO])["second"], json!([boat]));
    assert_eq!(parsed(&["openings", "--json", "--position", "startpos"]), json!({"first": [], "second": []}));
}

#[test]
fn a_record_is_named() {
    let run = gunbai_with_input(&["openings", "-"], "▲７六歩 △５二飛".as_bytes());
    assert_eq!(run.out, "sente: no named opening or castle\ngote:\n    2  opening  Central Rook (中飛車)\n");
    assert!(complaint(&["openings", "no-such-game.kif"]).contains("no-such-game.kif"));
    assert!(complaint(&["openings", "--position", "startpos moves 7g7e"]).contains("7g7e is illegal"));
    assert_eq!(gunbai(&["openings", "game.kif", "--position", "startpos"]).code, Some(2));
}

#[test]
fn without_a_game_all_names_are_listed() {
    let list = parsed(&["openings", "--json"]);
    let list = list.as_array().unwrap();
    assert_eq!(output(&["openings"]).lines().count(), list.len());
    let style = |id: &str| list.iter().find(|name| name["id"] == id).unwrap()["style"].as_bool();
    assert_eq!((style("ishida"), style("mino")), (Some(true), Some(false)));
    assert_eq!(parsed(&["openings", "--json", "--variant", "minishogi"]), json!([]));
}

/// What the USI engine says to `commands`, up to its first move.
fn usi(commands: &str) -> String {
    let mut command = Command::new(env!("CARGO_BIN_EXE_gunbai-usi"));
    let mut engine = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    write!(engine.stdin.take().unwrap(), "usi\nsetoption name USI_Hash value 1\n{commands}\n").unwrap();
    let lines: Vec<_> = BufReader::new(engine.stdout.take().unwrap()).lines().map(Result::unwrap).collect();
    assert!(engine.wait().unwrap().success());
    lines.join("\n")
}

#[test]
fn usi_takes_a_style() {
    let go = "position startpos moves 7g7f 3c3d 6g6f 7a6b\ngo depth 4";
    let styled = usi(&format!("setoption name Style value third-file-rook\n{go}"));
    assert!(styled.contains("option name Style type combo default none var none var varied var static-rook"));
    assert!(styled.contains("bestmove 2h7h"), "{styled}");
    let refused = usi(&format!("setoption name Style value mino\n{go}"));
    assert!(refused.contains("Style is unchanged: `mino` is not a style"), "{refused}");
    assert_eq!(refused.lines().last(), usi(go).lines().last());
}

#[test]
fn the_terminal_game_takes_a_style() {
    let position = "startpos moves 7g7f 3c3d 2g2f 4c4d";
    let arguments = ["play", "--style", "fourth-file-rook", "--seed", "1", "--position", position];
    let run = gunbai_with_input(&arguments, b"3i4h\nquit\n");
    assert!(run.out.contains("R-4b") && run.out.contains("Fourth File Rook"), "{}", run.out);
    let error = complaint(&["play", "--variant", "minishogi", "--style", "yagura"]);
    assert!(error.contains("minishogi has no style `yagura`"), "{error}");
}
