//! `moves`, `status`, `perft`, `analyse` for a position, and `bench`, as scripts use them.

mod common;

use common::{complaint, gunbai, gunbai_with_input, output};
use serde_json::{Value, json};

const START: &str = "lnsgkgsnl/1r5b1/ppppppppp/9/9/9/PPPPPPPPP/1B5R1/LNSGKGSNL b - 1";
const BATTLE: &str =
    "**gcmbhmcg**/**sssstsss**/2ssssssss2/12/12/12/12/12/12/2SSSSSSSS2/**SSSSTSSS**/**GCMBHMCG** r 0 1";
const MOST_MOVES: &str = "R8/2K1S1SSk/4B4/9/9/9/9/9/1L1L1L3 b RBGSNLP3g3n17p 1";
const MATE_IN_ONE: &str = "4k4/9/4P4/9/9/9/9/9/4K4 b G 1";
const KING_SHUFFLE: &str = " 5i5h 5a5b 5h5i 5b5a";

fn json_of(arguments: &[&str]) -> Value {
    serde_json::from_str(&output(arguments)).unwrap()
}

fn status(position: &str) -> Value {
    json_of(&["status", "--position", position])
}

#[test]
fn status_has_the_documented_shape() {
    assert_eq!(
        status("startpos"),
        json!({ "position": START, "turn": "first", "check": false, "result": null })
    );
    let mated = status(&format!("{MATE_IN_ONE} moves G*5b"));
    assert_eq!((&mated["turn"], &mated["check"]), (&json!("second"), &json!(true)));
    assert_eq!(mated["result"], json!({ "winner": "first", "reason": "checkmate" }));
}

#[test]
fn a_pasted_line_is_ordinary_input() {
    let board = START.strip_suffix(" - 1").unwrap();
    for line in [
        "position startpos".to_owned(),
        "startpos moves".to_owned(),
        format!("position sfen {START}"),
        format!("  fen\t{board}   - \r\n"),
        board.to_owned(),
    ] {
        assert_eq!(status(&line)["position"], START, "{line}");
    }
    assert_eq!(status("4k4/9/9/9/9/9/9/9/4K4 w pG2PrP")["position"], "4k4/9/9/9/9/9/9/9/4K4 w G3Prp 1");
    assert_eq!(status("two-pieces")["turn"], "second");
    let bare = BATTLE.strip_suffix(" 0 1").unwrap();
    assert_eq!(json_of(&["status", "--variant", "shakhboi", "--position", bare])["position"], BATTLE);
}

#[test]
fn a_bad_position_gets_one_message_that_names_the_cause() {
    let misplaced = BATTLE.replacen("**g", "s*g", 1);
    for (variant, position, cause) in [
        ("shogi", "", "empty"),
        ("shogi", "4k4/9/9 b -", "9 ranks"),
        ("shogi", "4k4/9/9/9/9/9/9/9/4K5 b -", "more than 9 squares"),
        ("shogi", "4k4/9/9/9/9/9/9/9/4K3 b -", "has 8 squares"),
        ("shogi", "4k4/9/9/9/9/9/9/9/4王4 b -", "no piece `王`"),
        ("shogi", "4k4/9/9/9/9/9/9/9/4K3+ b -", "no piece `+`"),
        ("shogi", "4k4/9/9/9/9/9/9/9/4K4 x -", "side to move"),
        ("shogi", "4k4/9/9/9/9/9/9/9/4K4 b 999999999999P", "too large"),
        ("shogi", "4k4/9/9/9/9/9/9/9/4K4 b 19P", "pawn"),
        ("shogi", "4k4/9/9/9/9/9/9/9/4K4 b K", "cannot hold a king"),
        ("shogi", "4k4/9/9/9/9/9/9/9/4K4 b - 99999999999999999999", "larger than"),
        ("shogi", "4k4/9/9/9/9/9/9/9/3KK4 b -", "king"),
        ("shogi", "4k4/4R4/9/9/9/9/9/9/4K4 b -", "check"),
        ("shogi", "startpos 7g7f", "begins with `moves`"),
        ("shogi", "startpos moves 7g7f 0a0b", "move 2: `0a0b` is not a move"),
        ("shogi", "startpos moves 7g7e", "move 1: 7g7e is illegal"),
        ("shogi", "4k4/9/9/9/9/9/4P4/9/4K4 b P 1 moves P*5d", "pawn on file 5"),
        ("chess-battle", &misplaced, "a12 stands on a missing square"),
        ("chess-battle", START, "12 ranks"),
        ("go", "startpos", "unknown variant"),
    ] {
        let message = complaint(&["moves", "--variant", variant, "--position", position]);
        assert!(message.contains(cause) && message.lines().count() == 1, "{position}: {message}");
    }
}

#[test]
fn bad_usage_exits_with_2() {
    for arguments in [
        &["perft"][..],
        &["perft", "-1"],
        &["perft", "2", "--threads", "0"],
        &["analyse", "--time", "nan"],
        &["fly"],
    ] {
        assert_eq!(gunbai(arguments).code, Some(2), "{arguments:?}");
    }
}

#[test]
fn moves_lists_the_position_with_the_most() {
    assert_eq!(output(&["moves", "--position", MOST_MOVES]).lines().count(), 593);
}

#[test]
fn moves_ignores_a_repetition_that_status_reports() {
    let repeated = format!("startpos moves{}", KING_SHUFFLE.repeat(3));
    assert_eq!(status(&repeated)["result"], json!({ "winner": null, "reason": "repetition" }));
    assert_eq!(output(&["moves", "--position", &repeated]).lines().count(), 30);
}

#[test]
fn a_game_of_ten_thousand_plies_works() {
    let line = format!("startpos moves{} 7g7f", KING_SHUFFLE.repeat(2_500));
    let run = gunbai_with_input(&["analyse", "--depth", "3", "--json", "--position", "-"], line.as_bytes());
    let analysis: Value = serde_json::from_str(&run.out).unwrap();
    assert!(analysis["position"].as_str().unwrap().ends_with(" w - 10002"));
    assert_eq!(analysis["lines"].as_array().unwrap().len(), 3);
}

#[test]
fn status_applies_the_referee_settings() {
    let reason = |arguments: &[&str]| json_of(&[&["status"], arguments].concat())["result"]["reason"].take();
    assert_eq!(reason(&["--position", "startpos moves 7g7f 3c3d", "--move-limit", "2"]), "move-limit");
    assert_eq!(reason(&["--position", "startpos moves 7g7f", "--move-limit", "2"]), Value::Null);
    assert_eq!(
        reason(&["--position", "9/4K4/9/9/k8/9/9/9/9 b - 1 moves 5b5a", "--entering-king", "try"]),
        "try"
    );
}

#[test]
fn perft_ends_with_the_count_alone() {
    assert_eq!(output(&["perft", "0"]), "1\n");
    assert_eq!(output(&["perft", "3", "--threads", "2"]), "25470\n");
    let divided = output(&["perft", "2", "--divide", "--variant", "chess-battle"]);
    assert_eq!((divided.lines().count(), divided.lines().last()), (53, Some("2704")));
    assert_eq!(output(&["perft", "2", "--position", &format!("{MATE_IN_ONE} moves G*5b")]), "0\n");
}

#[test]
fn analyse_finds_a_mate_and_knows_a_finished_game() {
    let analysis = json_of(&["analyse", "--position", MATE_IN_ONE, "--depth", "4", "--json"]);
    assert_eq!(analysis["best"], "G*5b");
    assert_eq!(analysis["lines"][0]["score"], json!({ "mate": 1 }));
    let over = output(&["analyse", "--position", &format!("{MATE_IN_ONE} moves G*5b")]);
    assert!(over.contains("sente wins (checkmate)"), "{over}");
}

#[test]
fn bench_counts_the_same_nodes_every_time() {
    let nodes = || {
        output(&["bench", "--depth", "4", "--hash", "1"])
            .lines()
            .find(|line| line.starts_with("nodes: "))
            .unwrap()
            .to_owned()
    };
    assert_eq!(nodes(), nodes());
}
