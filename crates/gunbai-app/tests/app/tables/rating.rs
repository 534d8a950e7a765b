//! Which games count for the rating, and that each counts once.

use rusqlite::Connection;
use serde_json::{Value, json};

use crate::browser::Browser;

/// Ten plies, which is enough for a game to count.
const OPENING: &str = "1g1f 1c1d 2g2f 2c2d 3g3f 3c3d 4g4f 4c4d 5g5f 5c5d";

fn sit(browser: &mut Browser, more: &Value) -> String {
    let mut order = json!({ "players": [{ "kind": "human" }, { "kind": "engine", "level": 3 }] });
    order.as_object_mut().unwrap().extend(more.as_object().cloned().unwrap_or_default());
    browser.local.leave(1);
    browser.sit(order)
}

fn play_opening(browser: &mut Browser, plies: usize) {
    for (ply, text) in OPENING.split(' ').take(plies).enumerate() {
        let state = if ply % 2 == 0 { browser.play(ply, text) } else { browser.reply(text) };
        assert_eq!(state["moves"][0]["move"], text);
    }
}

fn win(browser: &mut Browser) -> Value {
    play_opening(browser, 10);
    browser.play(10, "6g6f");
    browser.answer(&json!({ "type": "chosen", "decision": "resign" }))
}

fn rating(browser: &mut Browser) -> Value {
    browser.call("rating", json!({ "variant": "shogi" }))
}

fn results(browser: &mut Browser) -> Vec<Value> {
    rating(browser)["latest"].as_array().unwrap().iter().map(|game| game["result"].clone()).collect()
}

#[test]
fn a_win_counts_once_for_its_variant_and_the_rematch_follows_the_new_rating() {
    let mut browser = Browser::new();
    let first = rating(&mut browser);
    assert_eq!((&first["games"], &first["provisional"]), (&json!(0), &json!(true)));
    let token = sit(&mut browser, &json!({ "matchMe": true }));
    assert_eq!(browser.last_message()["players"][1]["name"], format!("Gunbai {}", first["evenMatch"]));
    let stake = win(&mut browser)["conditions"]["stake"]["rated"].take();
    assert_eq!(stake["opponent"], first["evenMatch"]);
    browser.reload(&token);
    browser.local.receive(1, r#"{"type": "name", "name": "Aya"}"#);

    let second = rating(&mut browser);
    let game = &second["latest"][0];
    assert_eq!((&second["games"], &game["id"], &game["result"]), (&json!(1), &stake["id"], &json!("win")));
    assert!(game["after"].as_i64() > game["before"].as_i64());
    assert!(second["evenMatch"].as_u64() > first["evenMatch"].as_u64());
    assert_eq!(browser.call("rating", json!({ "variant": "chess-battle" }))["games"], 0);

    let next = browser.act("rematch")["conditions"]["stake"]["rated"].take();
    assert_ne!(next["id"], stake["id"]);
    assert_eq!(next["opponent"], second["evenMatch"]);
    assert_eq!(browser.asked.pop().unwrap()["job"]["work"]["move"]["rating"], second["evenMatch"]);
}

#[test]
fn a_loss_stands_although_the_game_is_then_taken_back_and_won() {
    let mut browser = Browser::new();
    sit(&mut browser, &Value::Null);
    play_opening(&mut browser, 10);
    browser.act("resign");
    assert_eq!(browser.act("takeback")["conditions"]["stake"], json!({ "unrated": "takeback" }));
    browser.play(8, "5g5f");
    browser.answer(&json!({ "type": "chosen", "decision": "resign" }));
    assert_eq!(results(&mut browser), ["loss"]);
}

#[test]
fn help_and_uneven_terms_leave_a_game_unrated_and_it_says_why() {
    let mut browser = Browser::new();
    for (more, why) in [
        (json!({ "position": "two-pieces" }), "start"),
        (json!({ "position": "startpos moves 7g7f 3c3d" }), "start"),
        (json!({ "moveLimit": 100 }), "move-limit"),
        (Value::Null, "short"),
    ] {
        sit(&mut browser, &more);
        assert_eq!(browser.act("resign")["conditions"]["stake"]["unrated"], why);
    }
    let token = sit(&mut browser, &Value::Null);
    browser.act("hint");
    browser.reply("1g1f");
    browser.reload(&token);
    assert_eq!(win(&mut browser)["conditions"]["stake"]["unrated"], "hint");
    sit(&mut browser, &json!({ "players": [{ "kind": "human" }, { "kind": "human" }] }));
    assert_eq!(browser.act("resign")["conditions"]["stake"], Value::Null);
    assert_eq!(rating(&mut browser)["games"], 0);
}

#[test]
fn a_game_that_is_left_waits_and_one_that_is_discarded_is_lost_once_it_is_under_way() {
    for (plies, lost) in [(9, 0), (10, 1)] {
        let mut browser = Browser::new();
        let token = sit(&mut browser, &Value::Null);
        play_opening(&mut browser, plies);
        browser.local.leave(1);
        assert_eq!(rating(&mut browser)["games"], 0);
        assert_eq!(browser.call("tables", json!({}))["tables"][0]["forfeits"], lost == 1);
        browser.call("removeTable", json!({ "token": token }));
        assert_eq!(results(&mut browser), ["loss"][..lost]);
    }
}

#[test]
fn a_backup_merges_two_libraries_results_however_often_it_is_restored() {
    let (mut here, mut there) = (Browser::new(), Browser::new());
    sit(&mut here, &Value::Null);
    win(&mut here);
    // Both hosts have the same random numbers, so this one must be further on in them.
    sit(&mut there, &Value::Null);
    sit(&mut there, &Value::Null);
    play_opening(&mut there, 10);
    there.act("resign");
    for _ in 0..2 {
        there.upload("restore", here.backup());
        here.upload("restore", there.backup());
    }
    assert_eq!(rating(&mut here)["games"], 2);
    assert_eq!(rating(&mut here), rating(&mut there));
}

#[test]
fn a_result_that_cannot_be_stored_changes_no_rating() {
    let connection = Connection::open("file:unrated?mode=memory&cache=shared").unwrap();
    drop(Browser::with(Connection::open("file:unrated?mode=memory&cache=shared").unwrap()));
    let full = "CREATE TEMP TRIGGER full BEFORE UPDATE ON tables WHEN new.finished BEGIN SELECT RAISE(FAIL, 'full'); END";
    connection.execute_batch(full).unwrap();
    let mut browser = Browser::with(connection);
    sit(&mut browser, &Value::Null);
    assert_eq!(win(&mut browser)["error"]["code"], "storage");
    assert_eq!(rating(&mut browser)["games"], 0);
}
