//! Kept reviews, the queue, insights and drills.

use rusqlite::Connection;
use serde_json::{Value, json};

use crate::browser::{Browser, run_elsewhere};

const TODAY: u16 = 20_000;
/// The first player leaves a mate in 1, which the solver finds however short the search is.
const MISSED: &str = "4k4/9/4P4/9/9/9/9/9/4K4 b Gr 1";

fn record(first: &str, second: &str, moves: &str) -> String {
    format!(
        "[First \"{first}\"]\n[Second \"{second}\"]\n[Date \"2025/03/01\"]\n[Position \"{MISSED}\"]\n{moves} 0-1\n"
    )
}

/// The answers to a message for the engine, without the last.
fn ask(browser: &Browser, request: &Value) -> Vec<Value> {
    let answers = run_elsewhere(&json!(browser.local.job(&request.to_string()).unwrap()));
    let mut answers = Vec::from_iter(answers.iter().map(|text| serde_json::from_str::<Value>(text).unwrap()));
    assert_eq!(answers.pop().unwrap()["type"], "done");
    answers
}

fn kept(answers: &[Value]) -> Vec<Value> {
    let mut kept = Vec::new();
    for answer in answers.iter().filter(|answer| answer["type"] == "reviewed") {
        kept.extend((answer["ply"] == kept.len() + 1).then(|| answer["kept"].clone()));
    }
    kept
}

/// Does as the page does until the queue is done, and tells how many tasks that took.
fn drain(browser: &mut Browser) -> usize {
    browser.call("setQueue", json!({ "time": 1 }));
    for tasks in 0.. {
        let task = browser.call("nextTask", json!({ "skipped": [] }));
        if task["type"] == "done" {
            return tasks;
        }
        let answers = ask(browser, &task);
        match task["type"].as_str() {
            Some("review") => {
                browser.call("keepReview", json!({ "game": task["game"], "kept": kept(&answers) }))
            }
            _ => browser.call("keepCard", json!({ "at": task, "kept": answers[0]["review"]["kept"] })),
        };
        assert!(tasks < 100, "{task}");
    }
    unreachable!()
}

fn state(browser: &mut Browser, today: u16) -> Value {
    browser.call("coach", json!({ "today": today }))
}

/// Akiko's two games, in which she misses the same mate, and one of other people.
fn reviewed() -> (Browser, String) {
    let mut browser = Browser::new();
    let file =
        record("Akiko", "Boris", "5i5h") + &record("Akiko", "Chen", "5i5h") + &record("Dana", "Emil", "5i4h");
    browser.upload("importGames", &file);
    browser.call("claimName", json!({ "name": "Akiko", "own": true }));
    assert_eq!(browser.call("nextTask", json!({ "skipped": [] })), Value::Null, "the queue is off");
    assert_eq!(drain(&mut browser), 3, "two games, and one mistake to confirm");
    (browser, file)
}

fn findings(browser: &mut Browser) -> Value {
    let insights = browser.call("insights", json!({ "variant": "shogi" }));
    Value::from_iter(
        insights["findings"].as_array().unwrap().iter().map(|it| json!([it["key"], it["games"]])),
    )
}

#[test]
fn a_review_is_saved_exported_and_opened_again() {
    let mut browser = Browser::new();
    let position = format!("{MISSED} moves 5i5h 5a4a");
    let mut request = json!({ "type": "review", "variant": "shogi", "position": position, "time": 1 });
    let answers = ask(&browser, &request);
    let mut tree = browser.call("line", request.clone());
    let plain = browser.call("saveGame", json!({ "tree": tree }))["id"].take();
    for (index, line) in kept(&answers).into_iter().enumerate() {
        tree["nodes"][index + 1]["review"] = line;
    }
    let saved = browser.call("saveGame", json!({ "tree": tree }));
    assert_eq!(saved["id"], plain, "it is the same game");
    let opened = browser.call("game", saved);
    let file = browser.call("export", json!({ "tree": tree, "format": "kifu" }))["text"].take();
    assert!(file.as_str().unwrap().contains("**判定="), "other programs see the mark: {file}");
    let imported = browser.upload("openRecord", file.as_str().unwrap())["trees"][0].take();
    for review in [&opened["nodes"][1]["review"], &imported["nodes"][1]["review"]] {
        for field in ["mark", "chances", "findings", "evidence", "kept"] {
            assert!(!review[field].is_null() && review[field] == answers[0][field], "{field}: {review}");
        }
    }

    // The search would not find this score, so the line is taken as it is.
    let line = answers[1]["kept"].as_str().unwrap();
    let mut parts = Vec::from_iter(line.split(';'));
    parts[2] = "12345";
    request["kept"] = json!([null, parts.join(";")]);
    assert_eq!(ask(&browser, &request)[1]["score"], json!({ "cp": 12345 }));
}

#[test]
fn any_move_as_good_as_the_answer_counts() {
    let browser = Browser::new();
    let judge = |tried: &str| {
        let position = format!("4k4/9/4GG3/9/9/9/9/9/4K4 b G 1 moves {tried}");
        let job = json!({ "type": "judge", "variant": "shogi", "position": position, "time": 1, "answer": "G*5b", "mistake": "5i5h" });
        let judged = ask(&browser, &job).remove(0);
        (judged["good"] == true, judged["review"]["findings"][0]["kind"].clone())
    };
    assert_eq!(["G*5b", "5c5b"].map(judge), [(true, Value::Null), (true, Value::Null)]);
    assert_eq!(["5i5h", "5i4h"].map(judge), [(false, Value::Null), (false, json!("missed-mate"))]);
}

#[test]
fn a_threat_of_mate_is_shown_with_its_line() {
    let threat = |position: &str| {
        Browser::new().call("threat", json!({ "variant": "shogi", "position": position }))["line"].take()
    };
    assert_eq!(threat(&format!("{MISSED} moves 5i5h"))[0]["move"], "G*5b");
    assert_eq!([threat("startpos"), threat(&format!("{MISSED} moves G*4a"))], [json!([]), json!([])]);
}

#[test]
fn insights_follow_the_games_and_lead_back_to_them() {
    let (mut browser, file) = reviewed();
    let now = state(&mut browser, TODAY);
    assert_eq!([&now["games"], &now["reviewed"], &now["drills"]["cards"]], [2, 2, 1]);
    assert_eq!(findings(&mut browser), json!([["missed-mate", 2]]));
    let group = json!({ "variant": "shogi", "chart": "findings", "key": "missed-mate" });
    let games = browser.call("groupGames", group)["games"].take();
    assert_eq!(
        [&games[0]["id"], &games[1]["id"], &games[0]["ply"], &games[0]["own"]["losses"]],
        [2, 1, 1, 1]
    );

    assert_eq!(browser.upload("importGames", file)["duplicates"], 3, "a review makes no other game of it");
    browser.call("removeGame", json!({ "id": 2 }));
    assert_eq!(findings(&mut browser), json!([["missed-mate", 1]]));
    browser.call("claimName", json!({ "name": "Akiko", "own": false }));
    assert_eq!(
        (findings(&mut browser), &state(&mut browser, TODAY)["drills"]["due"]),
        (json!([]), &json!(0))
    );
}

#[test]
fn a_review_that_comes_for_a_game_that_has_changed_is_dropped() {
    let (mut browser, _) = reviewed();
    let line = browser.call("game", json!({ "id": 1 }))["nodes"][1]["review"]["kept"].take();
    browser.call("keepReview", json!({ "game": 3, "kept": [line, line, line] }));
    assert_eq!(browser.call("game", json!({ "id": 3 }))["nodes"][1]["review"], Value::Null);
}

#[test]
fn a_drill_takes_one_answer_and_comes_due_again() {
    let (mut browser, _) = reviewed();
    let drill = browser.call("nextDrill", json!({ "today": TODAY }))["drill"].take();
    assert_eq!([&drill["mistake"]["move"], &drill["review"]["best"]], ["5i5h", "G*5b"]);
    let mut answer = |right: bool| {
        browser.call("answerDrill", json!({ "at": drill["at"], "today": TODAY, "right": right }))["wait"]
            .take()
    };
    let wait = answer(true);
    assert!(wait.as_u64() > Some(1) && answer(false) == wait);
    let back = TODAY + wait.as_u64().unwrap() as u16;
    assert_eq!(
        browser.call("nextDrill", json!({ "today": back - 1 }))["counts"],
        json!({ "unchecked": 0, "cards": 1, "due": 0, "wait": 1 })
    );
    assert_eq!(browser.call("nextDrill", json!({ "today": back }))["drill"], drill);
}

#[test]
fn a_backup_carries_reviews_names_and_schedules_even_to_games_that_are_there() {
    let ((mut old, file), mut new) = (reviewed(), Browser::new());
    old.call("answerDrill", json!({ "at": { "game": 1, "ply": 1 }, "today": TODAY, "right": true }));
    new.upload("importGames", file);
    assert_eq!(new.upload("restore", old.backup())["duplicates"], 3);
    assert_eq!(drain(&mut new), 0);
    assert_eq!((state(&mut new, TODAY), findings(&mut new)), (state(&mut old, TODAY), findings(&mut old)));
}

#[test]
fn the_released_librarys_games_can_be_reviewed() {
    let connection = Connection::open_in_memory().unwrap();
    connection.execute_batch(include_str!("library-1.sql")).unwrap();
    let mut browser = Browser::with(connection);
    let name = browser.call("players", json!({ "part": "" }))[0]["name"].take();
    browser.call("claimName", json!({ "name": name, "own": true }));
    assert!(drain(&mut browser) > 0);
    let now = state(&mut browser, TODAY);
    assert!(now["reviewed"] == now["games"] && now["variants"] != json!([]), "{now}");
}
