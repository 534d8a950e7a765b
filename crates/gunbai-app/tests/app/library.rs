//! What the library takes, and what it refuses.

use rusqlite::Connection;
use serde_json::{Value, json};

use crate::browser::{Browser, OURS};

#[test]
fn an_added_variant_is_on_the_menu_until_it_is_removed_and_its_games_outlive_that() {
    let mut browser = Browser::new();
    let fault = browser.upload("addVariant", "extend = \"minishogi\"")["error"].take();
    assert!(fault["message"].as_str().unwrap().contains("extend"), "{fault}");
    let id = browser.upload("addVariant", OURS)["id"].take();
    browser.upload("addVariant", OURS);
    let added = |browser: &mut Browser| {
        let menu = browser.call("menu", json!({}));
        let added = menu["variants"].as_array().unwrap().iter().filter(|entry| entry["added"] == true);
        Value::from_iter(added.map(|entry| entry["id"].clone()))
    };
    assert_eq!(added(&mut browser), json!([id]));
    let tree = browser.call("line", json!({ "variant": id, "position": "startpos moves 5d5c" }));
    let game = browser.call("saveGame", json!({ "tree": tree }));
    browser.call("removeVariant", json!({ "id": id }));
    assert_eq!(added(&mut browser), json!([]));
    assert_eq!(browser.call("game", game), tree);
}

#[test]
fn an_endless_line_is_refused_while_it_is_read() {
    let line = format!("startpos moves {}nonsense", "2h3h 8b7b 3h2h 7b8b ".repeat(50_001));
    let refusal = Browser::new().upload("importGames", line);
    assert!(refusal["error"]["message"].as_str().unwrap().contains("200000 moves"), "{refusal}");
}

#[test]
fn a_comment_that_grows_past_the_limit_as_it_is_stored_is_refused() {
    // Half-width kana take one byte in Shift_JIS, and three in the library.
    let file = [b"\x81\xA3\x82\x56\x98\x5A\x95\xE0\n*", &vec![0xB1; 11 << 20][..]].concat();
    let mut browser = Browser::new();
    let refusal = browser.upload("importGames", file);
    assert!(refusal["error"]["message"].as_str().unwrap().contains("32 MB"), "{refusal}");
    assert_eq!(browser.games().len(), 0);
}

#[test]
fn a_game_that_the_first_release_stored_too_large_to_read_can_be_removed() {
    let name = "file:oversized?mode=memory&cache=shared";
    let (library, mut browser) =
        (Connection::open(name).unwrap(), Browser::with(Connection::open(name).unwrap()));
    browser.upload("importGames", "▲７六歩\n*COMMENT");
    library.execute("UPDATE records SET pgn = replace(pgn, 'COMMENT', ?)", ["x".repeat(65 << 20)]).unwrap();
    browser.call("removeGame", json!({ "id": 1 }));
    assert_eq!(
        browser.call("explorer", json!({ "variant": "shogi", "position": "startpos" }))["moves"],
        json!([])
    );
}

#[test]
fn a_game_over_the_limit_of_plies_is_refused_with_all_of_its_file() {
    let mut browser = Browser::new();
    let long = format!("startpos moves {}7g7f", "2h3h 8b7b 3h2h 7b8b ".repeat(5000));
    let refusal = browser.upload("importGames", format!("{}{long}", "startpos moves 7g7f\n".repeat(3000)));
    assert!(refusal["error"]["message"].as_str().unwrap().contains("20000 plies"), "{refusal}");
    assert_eq!(browser.games().len(), 0);
    let viewed = browser.call_with("view", &json!({ "variant": "shogi", "position": long }), b"");
    assert_eq!(viewed["error"]["code"], "too-large");
}
