//! Tables and jobs.

mod coaching;
mod rating;

use std::time::Duration;

use rusqlite::Connection;
use serde_json::{Value, json};

use crate::browser::{Browser, OURS, run_elsewhere};

fn against_the_engine(variant: &Value) -> Value {
    json!({ "variant": variant, "players": [{ "kind": "human" }, { "kind": "engine", "level": 1 }] })
}

#[test]
fn the_engine_plays_an_added_variant_elsewhere_and_its_reply_waits_a_moment() {
    let mut browser = Browser::new();
    let variant = browser.upload("addVariant", OURS)["id"].take();
    browser.sit(against_the_engine(&variant));
    browser.play(0, "5d5c");
    let search = browser.asked.pop().unwrap();
    for answer in run_elsewhere(&search["job"]) {
        browser.local.heed(search["search"].as_u64().unwrap() as u32, &answer);
    }
    assert_eq!(browser.last_message(), Value::Null);
    let pause = browser.local.wake_in().unwrap();
    assert_eq!(browser.wait(pause)["moves"][0]["side"], "second");
    assert_eq!(browser.local.wake_in(), None);
}

#[test]
fn a_take_back_stops_the_search_and_its_answer_is_not_played() {
    let mut browser = Browser::new();
    browser.sit(against_the_engine(&json!("shogi")));
    browser.play(0, "7g7f");
    let number = browser.asked.pop().unwrap()["search"].take();
    browser.local.receive(1, r#"{"type": "takeback"}"#);
    browser.play(0, "2g2f");
    assert_eq!(browser.asked[0], json!({ "type": "stop", "search": number }));
    browser
        .local
        .heed(number.as_u64().unwrap() as u32, r#"{"type": "chosen", "decision": {"play": "3c3d"}}"#);
    assert_eq!(browser.wait(Duration::from_secs(5)), Value::Null);
}

#[test]
fn an_engine_that_fails_stops_the_clock_and_says_why_until_it_is_tried_again() {
    let mut browser = Browser::new();
    let mut order = against_the_engine(&json!("shogi"));
    order["clock"] = json!({ "main": 10_000 });
    let token = browser.sit(order);
    browser.play(0, "7g7f");
    let crash = json!({ "type": "error", "error": { "code": "engine", "message": "gone" } });
    let nonsense = json!({ "type": "chosen", "decision": { "play": "1a1i" } });
    for (answer, code) in [(&crash, "engine"), (&nonsense, "illegal-move")] {
        let state = browser.answer(answer);
        assert_eq!((&state["halt"], &state["failure"]["code"]), (&json!("engine-failed"), &json!(code)));
        assert_eq!((&state["clock"]["running"], browser.local.wake_in()), (&Value::Null, None));
        let state = browser.act("resume");
        assert_eq!((&state["halt"], &state["clock"]["running"]), (&Value::Null, &json!("second")));
    }
    browser.answer(&crash);
    browser.local.join(2, &token);
    assert_eq!(browser.last_message()["clock"]["running"], "second");
    browser.answer(&crash);
    assert_eq!(browser.act("takeback")["clock"]["running"], "first");
}

#[test]
fn two_engines_stay_paused_through_a_reload_and_a_player_cannot_pause() {
    let mut browser = Browser::new();
    let engine = json!({ "kind": "engine", "level": 1 });
    let token = browser.sit(json!({ "players": [engine, engine] }));
    assert_eq!(browser.act("pause")["halt"], "paused");
    assert_eq!(browser.asked.pop().unwrap()["type"], "stop");
    browser.asked.clear();
    assert_eq!(browser.reload(&token)["halt"], "paused");
    assert!(browser.asked.is_empty());
    browser.act("resume");
    assert_eq!(browser.reply("7g7f")["moves"][0]["move"], "7g7f");

    browser.local.leave(1);
    browser.sit(against_the_engine(&json!("shogi")));
    assert_eq!(browser.act("pause")["error"]["code"], "not-now");
}

#[test]
fn discarding_takes_the_librarys_copy_unless_it_is_finished_or_was_saved_anew() {
    for (ending, is_saved, left) in [("hint", false, 0), ("hint", true, 1), ("resign", false, 1)] {
        let mut browser = Browser::new();
        let token = browser.sit(Value::Null);
        browser.play(0, "7g7f");
        browser.act(ending);
        browser.local.leave(1);
        let id = browser.games()[0]["id"].take();
        if is_saved {
            let tree = browser.call("game", json!({ "id": id }));
            browser.call("saveGame", json!({ "tree": tree, "id": id }));
        }
        browser.call("removeTable", json!({ "token": token }));
        assert_eq!(browser.games().len(), left, "{ending} {is_saved}");
    }
}

#[test]
fn every_handicap_is_named_at_the_table_and_in_the_list() {
    let mut browser = Browser::new();
    for variant in browser.call("menu", json!({}))["variants"].as_array().unwrap() {
        let id = &variant["id"];
        for handicap in browser.call("variant", json!({ "id": id }))["handicaps"].as_array().unwrap() {
            browser.sit(json!({ "variant": id, "position": handicap["position"] }));
            assert_eq!(browser.last_message()["conditions"]["handicap"]["name"], handicap["name"]);
            assert_eq!(browser.call("tables", json!({}))["tables"][0]["handicap"]["name"], handicap["name"]);
            browser.local.leave(1);
        }
    }
    assert!(browser.call("tables", json!({}))["tables"].as_array().unwrap().len() > 5);
}

#[test]
fn the_first_move_has_its_increment_and_the_flag_falls_by_the_hosts_clock() {
    let mut browser = Browser::new();
    let token = browser.sit(json!({ "clock": { "main": 10_000, "increment": 2000 } }));
    assert_eq!(browser.last_message()["clock"]["remaining"], json!([12_000, 12_000]));
    browser.wait(Duration::from_secs(5));
    assert_eq!(browser.play(0, "7g7f")["clock"]["remaining"], json!([9000, 12_000]));
    browser.wait(Duration::from_secs(4));
    browser.local.leave(1);
    browser.wait(Duration::from_secs(3600));
    browser.local.join(1, &token);
    assert_eq!(browser.local.wake_in(), Some(Duration::from_secs(8)));
    let state = browser.wait(Duration::from_secs(8));
    assert_eq!(state["view"]["result"], json!({ "winner": "first", "reason": "timeout" }));
    assert_eq!(browser.games()[0]["date"], "2024-03-09");
}

#[test]
fn a_removed_table_and_an_unknown_token_close_the_socket_for_good() {
    let mut browser = Browser::new();
    let token = browser.sit(Value::Null);
    browser.call("removeTable", json!({ "token": token }));
    assert_eq!(browser.last_message()["error"]["code"], "not-found");
    browser.local.join(2, &token);
    assert_eq!(browser.last_message()["error"]["code"], "not-found");
    assert_eq!(
        browser.asked,
        [1, 2].map(|socket| json!({ "type": "close", "socket": socket, "forGood": true }))
    );
}

#[test]
fn a_game_by_link_needs_the_server() {
    let order = json!({ "variant": "shogi", "players": [{ "kind": "human" }, { "kind": "friend" }] });
    let refusal = Browser::new().call_with("newTable", &order, b"")["error"].take();
    assert!(refusal["message"].as_str().unwrap().contains("needs the server"), "{refusal}");
}

#[test]
fn a_move_that_cannot_be_stored_is_confirmed_only_if_other_storage_takes_it() {
    for has_fallback in [false, true] {
        // Three connections to one database in memory, of which the app's refuses every move.
        let name = format!("file:full-{has_fallback}?mode=memory&cache=shared");
        let (_keeper, failing) = (Connection::open(&name).unwrap(), Connection::open(&name).unwrap());
        drop(Browser::with(Connection::open(&name).unwrap()));
        let full = "CREATE TEMP TRIGGER full BEFORE UPDATE ON tables BEGIN SELECT RAISE(FAIL, 'full'); END";
        failing.execute_batch(full).unwrap();
        let mut browser = Browser::with(failing);
        if has_fallback {
            browser.local.on_storage_failure(Box::new(move |_, _| Connection::open(&name).ok()));
        }
        browser.sit(Value::Null);
        let answer = browser.play(0, "7g7f");
        assert_eq!(answer["type"], if has_fallback { "state" } else { "error" });
        assert_eq!(browser.call("tables", json!({}))["tables"][0]["game"]["plies"], u8::from(has_fallback));
    }
}

#[test]
fn a_job_of_the_page_carries_its_id_and_ends_with_done_or_an_error() {
    let browser = Browser::new();
    for (position, kinds) in [("4k4/9/4P4/9/9/9/9/9/4K4 b G 1", &["solved", "done"][..]), ("9/9", &["error"])]
    {
        let request = json!({ "type": "solve", "id": 7, "variant": "shogi", "position": position });
        let answers = run_elsewhere(&json!(browser.local.job(&request.to_string()).unwrap()));
        let answers = answers.iter().map(|answer| serde_json::from_str::<Value>(answer).unwrap());
        let heads = Vec::from_iter(answers.map(|answer| json!([answer["id"], answer["type"]])));
        assert_eq!(heads, Vec::from_iter(kinds.iter().map(|kind| json!([7, kind]))));
    }
}
