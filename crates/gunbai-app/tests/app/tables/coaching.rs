//! The coach during a game against the engine.

use std::time::Duration;

use serde_json::{Value, json};

use crate::browser::{Browser, run_elsewhere};

/// G*5b mates at once, and G*4b gives the gold away.
const MATE_IN_ONE: &str = "4k4/9/4P4/9/8b/9/9/9/K8 b Gr 1";

fn coached(position: &str) -> (Browser, String) {
    let mut browser = Browser::new();
    let players = json!([{ "kind": "human" }, { "kind": "engine", "level": 1 }]);
    let clock = json!({ "main": 10_000 });
    let token =
        browser.sit(json!({ "players": players, "position": position, "clock": clock, "coach": true }));
    (browser, token)
}

/// What the newest search is for.
fn work(browser: &Browser) -> &str {
    browser.asked.last().unwrap()["job"]["work"].as_object().unwrap().keys().next().unwrap()
}

fn judge(browser: &mut Browser) -> Value {
    assert_eq!(work(browser), "judge");
    let answers = run_elsewhere(&browser.asked.last().unwrap()["job"]);
    browser.answer(&serde_json::from_str(&answers[0]).unwrap())
}

#[test]
fn a_blunder_is_doubted_with_its_cause_and_the_question_outlasts_the_clock_and_a_reload() {
    let (mut browser, token) = coached(MATE_IN_ONE);
    browser.wait(Duration::from_secs(3));
    let state = browser.play(0, "G*4b");
    assert_eq!((&state["halt"], &state["clock"]["running"]), (&json!("coach"), &Value::Null));
    assert_eq!(state["conditions"]["stake"], json!({ "unrated": "coach" }));
    assert_eq!(browser.reload(&token)["halt"], "coach");
    let doubt = judge(&mut browser)["doubt"].take();
    assert_eq!(doubt["findings"][0]["kind"], "missed-mate");
    assert_eq!(doubt["evidence"][0][0]["move"], "G*5b");

    browser.asked.clear();
    assert_eq!(browser.wait(Duration::from_secs(3600)), Value::Null);
    assert_eq!(browser.reload(&token)["doubt"], doubt);
    browser.local.join(2, &token);
    assert_eq!(browser.last_message()["doubt"], doubt);
    assert!(browser.asked.is_empty(), "neither the coach nor the engine searches");

    let state = browser.act("takeback");
    assert_eq!((&state["doubt"], &state["clock"]["running"]), (&Value::Null, &json!("first")));
    assert_eq!(state["clock"]["remaining"], json!([10_000, 10_000]));
    browser.local.receive(2, r#"{"type": "resume"}"#);
    assert_eq!(browser.last_message()["error"]["code"], "not-now");
    assert_eq!(browser.play(0, "G*5b")["view"]["result"]["reason"], "checkmate");
}

#[test]
fn the_engine_answers_a_sound_move_and_one_that_is_kept() {
    let (mut browser, _) = coached("startpos");
    browser.play(0, "7g7f");
    assert_eq!(judge(&mut browser)["doubt"], Value::Null);
    assert_eq!(browser.reply("3c3d")["halt"], Value::Null);
    browser.play(2, "8h4d");
    assert_eq!(judge(&mut browser)["doubt"]["mark"], "blunder");
    assert_eq!(browser.act("resume")["clock"]["running"], "second");
    assert_eq!(work(&browser), "move");
}

#[test]
fn a_busy_coach_is_asked_again_and_one_that_fails_lets_the_move_stand() {
    let (mut browser, _) = coached("startpos");
    browser.play(0, "7g7f");
    browser.answer(&json!({ "type": "error", "error": { "code": "busy", "message": "" } }));
    assert_eq!(work(&browser), "judge");
    assert_eq!(browser.answer(&json!({ "type": "done" }))["halt"], Value::Null);
    assert_eq!(work(&browser), "move");
}
