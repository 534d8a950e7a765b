//! Names in the library, the explorer and at a table, and the engine's style.

use rusqlite::Connection;
use serde_json::{Value, json};

use crate::browser::{Browser, run_elsewhere};

/// Game 1 is Ann's Fourth File Rook against Bob, game 2 her Third File Rook as gote, game 3 is of
/// Chess-Battle and game 4 of minishogi.
fn migrated() -> Browser {
    let connection = Connection::open_in_memory().unwrap();
    connection.execute_batch(include_str!("library-1.sql")).unwrap();
    Browser::with(connection)
}

fn each(list: &Value, field: impl Fn(&Value) -> &Value) -> Value {
    list.as_array().unwrap().iter().map(|item| field(item).clone()).collect()
}

fn ids(list: &Value) -> Value {
    each(list, |item| &item["id"])
}

#[test]
fn the_games_of_a_version_1_library_get_their_names() {
    let games = migrated().games();
    let names = |game: &Value| json!([ids(&game["openings"][0]), ids(&game["openings"][1])]);
    assert_eq!(
        Value::from_iter(games.iter().map(names)),
        json!([
            [[], []],
            [["left-gun-sortie"], []],
            [[], ["third-file-rook"]],
            [["fourth-file-rook", "half-mino"], ["boat"]]
        ])
    );
}

#[test]
fn games_are_found_by_opening_family_player_and_side() {
    let mut browser = migrated();
    for (query, found) in [
        (json!({ "opening": "boat" }), json!([1])),
        (json!({ "opening": "ranging-rook" }), json!([2, 1])),
        (json!({ "opening": "ranging-rook", "side": "second" }), json!([2])),
        (json!({ "opening": "ranging-rook", "player": "bob" }), json!([])),
        (json!({ "opening": "", "player": "bob", "side": "first" }), json!([2])),
    ] {
        assert_eq!(ids(&browser.call("games", query.clone())["games"]), found, "{query}");
    }
    let refusal = browser.call_with("games", &json!({ "opening": "sicilian" }), b"");
    assert!(refusal["error"]["message"].as_str().unwrap().contains("`sicilian` is not"), "{refusal}");
}

#[test]
fn a_replaced_game_has_only_its_new_names() {
    let mut browser = migrated();
    let tree = browser.call("line", json!({ "variant": "shogi", "position": "startpos moves 2h5h" }));
    browser.call("saveGame", json!({ "tree": tree, "id": 1 }));
    assert_eq!(browser.call("games", json!({ "opening": "boat" }))["games"], json!([]));
    assert_eq!(ids(&browser.call("games", json!({ "opening": "central-rook" }))["games"]), json!([1]));
}

#[test]
fn the_explorer_filters_by_player_and_side() {
    let mut browser = migrated();
    let mut explored = |player: &str, side: Value| {
        let query = json!({ "variant": "shogi", "position": "startpos", "player": player, "side": side });
        each(&browser.call("explorer", query)["moves"], |entry| &entry["move"]["move"])
    };
    assert_eq!(explored("ann", Value::Null), json!(["2g2f", "7g7f"]));
    assert_eq!(explored("ann", json!("first")), json!(["7g7f"]));
    assert_eq!(explored("ann", json!("second")), json!(["2g2f"]));
    assert_eq!(explored("carol", Value::Null), json!([]));
}

#[test]
fn the_repertoire_fills_an_empty_explorer() {
    let query = json!({ "variant": "chess-battle", "position": "startpos" });
    let plans = Browser::new().call("explorer", query.clone())["plans"].take();
    assert_eq!(plans[0]["move"]["move"], "c2a4");
    assert_eq!(ids(&plans[0]["openings"]), json!(["left-gun-sortie", "centre-gun", "both-guns"]));
    assert_eq!(migrated().call("explorer", query)["plans"], json!([]));
}

#[test]
fn the_engine_at_a_table_plays_its_style_and_the_move_is_named() {
    let mut browser = Browser::new();
    let players = |style| json!([{ "kind": "engine", "level": 3, "style": style }, { "kind": "human" }]);
    browser.sit(
        json!({ "position": "startpos moves 7g7f 3c3d 6g6f 7a6b", "players": players("third-file-rook") }),
    );
    browser.last_message();
    let search = browser.asked.pop().unwrap();
    for answer in run_elsewhere(&search["job"]) {
        browser.local.heed(search["search"].as_u64().unwrap() as u32, &answer);
    }
    let pause = browser.local.wake_in().unwrap();
    let earned = browser.wait(pause)["view"]["names"][0]["earned"][0].take();
    assert_eq!((&earned["name"]["id"], &earned["ply"]), (&json!("third-file-rook"), &json!(5)));

    let order = json!({ "variant": "minishogi", "players": players("yagura") });
    assert_eq!(browser.call_with("newTable", &order, b"")["error"]["code"], "bad-request");
}
