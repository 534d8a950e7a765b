//! What the library takes, and what it refuses.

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
fn a_game_over_the_limit_of_plies_is_refused_with_all_of_its_file() {
    let mut browser = Browser::new();
    let long = format!("startpos moves {}7g7f", "2h3h 8b7b 3h2h 7b8b ".repeat(5000));
    let refusal = browser.upload("importGames", format!("{}{long}", "startpos moves 7g7f\n".repeat(3000)));
    assert!(refusal["error"]["message"].as_str().unwrap().contains("20000 plies"), "{refusal}");
    assert_eq!(browser.games().len(), 0);
    let viewed = browser.call_with("view", &json!({ "variant": "shogi", "position": long }), b"");
    assert_eq!(viewed["error"]["code"], "too-large");
}
