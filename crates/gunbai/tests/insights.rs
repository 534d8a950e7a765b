//! `gunbai analyse FOLDER`.

mod common;

use std::fs;

use common::{complaint, gunbai, output};
use serde_json::{Value, json};

const BLUNDER: &str = "▲７六歩 △３四歩 ▲４四角 △同角\nまで4手で後手の勝ち";

#[test]
fn a_folder_gives_one_players_insights() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().to_str().unwrap();
    for (name, text) in [
        ("a.ki2u", format!("開始日時：2025/01/05\n先手：Akiko Sato\n後手：Boris\n{BLUNDER}")),
        ("b.ki2u", format!("開始日時：2025/02/05\n先手：Chen\n後手：Akiko Sato\n{BLUNDER}")),
        ("c.ki2u", format!("先手：Chen\n後手：Dana\n{BLUNDER}")),
        ("d.pgn", "[Variant \"chess-battle\"]\n[First \"Akiko Sato\"]\n1. Sd3-d5 *".to_owned()),
        ("notes.txt", "to buy: a board".to_owned()),
    ] {
        fs::write(folder.path().join(name), text).unwrap();
    }
    let run = gunbai(&["analyse", path, "--player", "ａｋｉｋｏsato", "--depth", "4", "--json"]);
    assert!(
        run.err.contains("notes.txt") && run.err.contains("1 of 3 games are not of shogi"),
        "{}",
        run.err
    );
    let all: Value = serde_json::from_str(&run.out).unwrap();
    let column = |chart: &str, field: &str| {
        Value::from_iter(all[chart].as_array().unwrap().iter().map(|it| it[field].clone()))
    };
    assert_eq!([&all["all"]["games"], &all["all"]["moves"], &all["all"]["mistakes"]], [2, 4, 1]);
    assert_eq!([column("sides", "losses"), column("sides", "wins")], [json!([1, 0]), json!([0, 1])]);
    assert_eq!(column("months", "key"), json!(["2025-01", "2025-02"]));
    assert_eq!(
        [column("findings", "key"), column("findings", "few")],
        [json!(["hanging-piece"]), json!([true])]
    );

    let text = output(&["analyse", path, "--depth", "4"]);
    assert!(
        text.starts_with("Akiko Sato: 2 games of Shogi: 1 won") && text.contains("hanging piece"),
        "{text}"
    );
    assert!(complaint(&["analyse", path, "--player", "Emil"]).contains("it has `Akiko Sato`, `Chen`"));
}
