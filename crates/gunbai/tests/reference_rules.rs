//! The reference positions of every game, through the command line.

mod common;

use common::{output, reference_rows};
use serde_json::Value;

/// Larger counts take too long for every run.
const MOST_NODES: u64 = 3_000_000;

fn moves(variant: &str, position: &str) -> Vec<String> {
    output(&["moves", "--variant", variant, "--position", position]).lines().map(str::to_owned).collect()
}

fn result(variant: &str, position: &str) -> Value {
    serde_json::from_str::<Value>(&output(&["status", "--variant", variant, "--position", position])).unwrap()
        ["result"]
        .take()
}

#[test]
#[ignore = "needs the reference data"]
fn reference_perft_of_the_tuned_games() {
    let shogi = reference_rows("perft.tsv").into_iter().filter(|row| row[0] == "shogi");
    for row in shogi.chain(reference_rows("chess-battle/perft.tsv")) {
        if row[3].parse::<u64>().unwrap() <= MOST_NODES {
            let printed = output(&["perft", &row[2], "--variant", &row[0], "--position", &row[1]]);
            assert_eq!(printed.lines().last(), Some(row[3].as_str()), "{row:?}");
        }
    }
}

#[test]
#[ignore = "needs the reference data"]
fn reference_moves_of_chess_battle() {
    for row in reference_rows("chess-battle/moves.tsv") {
        assert_eq!(moves(&row[0], &row[1]).join(" "), row[2], "{} {}", row[0], row[1]);
    }
}

#[test]
#[ignore = "needs the reference data"]
fn reference_cases() {
    for row in reference_rows("cases.tsv") {
        let (variant, position) = (row[0].as_str(), row[1].as_str());
        let holds = match row[2].split_once(' ').unwrap_or((&row[2], "")) {
            ("legal", mv) => moves(variant, position).contains(&mv.to_owned()),
            ("illegal", mv) => !moves(variant, position).contains(&mv.to_owned()),
            ("mate", mv) => result(variant, &format!("{position} moves {mv}"))["reason"] == "checkmate",
            ("playing", _) => result(variant, position).is_null(),
            ("draw", _) => result(variant, position).get("winner") == Some(&Value::Null),
            (winner, _) => result(variant, position)["winner"] == winner,
        };
        assert!(holds, "{row:?}");
    }
}
