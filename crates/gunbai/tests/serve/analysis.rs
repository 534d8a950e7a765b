//! The engine's socket.

use serde_json::json;

use crate::client::{Server, list};

/// The second player mates at once with G*5h.
const SECOND_MATES: &str = "4k4/9/9/9/9/9/4p4/9/4K4 w g 1";

#[test]
fn a_new_job_replaces_the_last_and_scores_are_the_first_players() {
    let server = Server::new(&["--engine", env!("CARGO_BIN_EXE_gunbai-usi")]);
    for engine in [json!(null), server.call("menu", json!({}))["engines"][0]["id"].take()] {
        let mut line = server.socket("/page/engine");
        let job = |id, position| json!({ "type": "analyse", "id": id, "variant": "shogi", "position": position, "lines": 3, "engine": engine });
        line.send(job(1, "startpos"));
        line.until(|answer| answer["lines"].as_array().is_some_and(|lines| lines.len() == 3));
        line.send(job(2, SECOND_MATES));
        let answer = line.until(|answer| answer["id"] == 2);
        assert_eq!(answer["lines"][0]["score"], json!({ "centipawns": null, "mate": -1, "chances": 0.0 }));
        assert_eq!(answer["lines"][0]["moves"][0]["move"], "G*5h");
        line.act("stop");
        line.until(|answer| answer["type"] == "done" && answer["id"] == 2);
    }
}

#[test]
fn it_solves_and_reviews() {
    let server = Server::new(&[]);
    let mut line = server.socket("/page/engine");
    line.send(json!({ "type": "solve", "variant": "shogi", "position": SECOND_MATES }));
    let solved = line.first("solved");
    assert_eq!((&solved["verdict"], list(&solved["moves"]).len()), (&json!("mate"), 1));
    line.first("done");

    let position = "4k4/9/4P4/9/9/9/4p4/9/4K4 b Gg 1 moves G*1e G*5h";
    line.send(json!({ "type": "review", "variant": "shogi", "position": position, "time": 20 }));
    let first = line.first("reviewed");
    assert_eq!(
        (&first["ply"], &first["mark"], &first["line"][0]["move"]),
        (&json!(1), &json!("blunder"), &json!("G*5b"))
    );
    assert_eq!((&first["best"], &first["findings"][0]["kind"]), (&json!("G*5b"), &json!("missed-mate")));
    assert_eq!(line.first("reviewed")["mark"], json!(null));
    line.first("summary");
}

#[test]
fn an_engine_that_does_not_start_is_named_at_once() {
    let folder = tempfile::tempdir().unwrap();
    let mut command = crate::client::command(folder.path());
    let output =
        command.args(["--port", "0", "--engine"]).arg(folder.path().join("absent")).output().unwrap();
    assert_eq!(output.status.code(), Some(1));
    assert!(String::from_utf8_lossy(&output.stderr).contains("cannot use the engine"));
}
