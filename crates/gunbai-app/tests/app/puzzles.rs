//! Puzzle training: the rating, the choice of the next puzzle, timed runs, and perfect defence.

use std::collections::HashSet;

use gunbai_coach::puzzles::puzzle;
use gunbai_core::Position;
use serde_json::{Value, json};

use crate::browser::Browser;

fn next(browser: &mut Browser, variant: &str, shelf: Value) -> String {
    browser.call("nextPuzzle", json!({ "variant": variant, "shelf": shelf }))["id"]
        .as_str()
        .unwrap()
        .to_owned()
}

/// Plays the solution, and gives the last answer.
fn solve(browser: &mut Browser, id: &str, rated: bool) -> Value {
    let (shipped, mut moves) = (puzzle(id).unwrap(), Vec::new());
    let mut helper = Browser::new();
    for _ in shipped.solution.chunks(2) {
        moves.push(helper.call("puzzleHint", json!({ "id": id, "moves": moves }))["move"]["move"].take());
        let judged = browser.call("tryPuzzle", json!({ "id": id, "moves": moves, "rated": rated }));
        if judged["verdict"] == "solved" {
            return judged;
        }
        moves.push(judged["reply"]["move"].clone());
    }
    panic!("{id} is not solved by its hints")
}

fn miss(browser: &mut Browser, id: &str) -> Value {
    let shipped = puzzle(id).unwrap();
    let wrong =
        shipped.position.legal_moves().into_iter().find(|mv| mv.target() != shipped.solution[0].target());
    let moves = [shipped.position.spec().move_text(wrong.unwrap())];
    browser.call("tryPuzzle", json!({ "id": id, "moves": moves, "rated": true }))
}

fn training(browser: &mut Browser, variant: &str) -> Value {
    browser.call("puzzleTraining", json!({ "variant": variant }))
}

fn change(answer: &Value) -> i64 {
    answer["standing"]["change"].as_i64().unwrap()
}

#[test]
fn only_the_first_try_is_rated_and_a_hint_is_a_miss() {
    let mut browser = Browser::new();
    for variant in ["shogi", "chess-battle"] {
        let fork = || json!({ "theme": "fork" });
        let id = next(&mut browser, variant, fork());
        let won = solve(&mut browser, &id, true);
        assert!(change(&won) > 0 && miss(&mut browser, &id)["standing"] == won["standing"]);

        let id = next(&mut browser, variant, fork());
        let lost = miss(&mut browser, &id);
        assert!(change(&lost) < 0 && lost["verdict"] == "wrong");
        assert_eq!(solve(&mut browser, &id, true)["standing"]["rating"], lost["standing"]["rating"]);

        let id = next(&mut browser, variant, fork());
        let hinted = browser.call("puzzleHint", json!({ "id": id, "moves": [], "rated": true }));
        assert!(change(&hinted) < 0);

        let id = next(&mut browser, variant, fork());
        assert!(solve(&mut browser, &id, false)["standing"].is_null());
        let all = training(&mut browser, variant);
        let shelf =
            all["shelves"].as_array().unwrap().iter().find(|it| it["shelf"]["theme"] == "fork").unwrap();
        assert_eq!((&all["rating"], &shelf["solved"]), (&hinted["standing"]["rating"], &json!(3)));
        assert_eq!(browser.call("rating", json!({ "variant": variant }))["games"], 0);
    }
}

#[test]
fn the_next_puzzle_is_new_and_follows_the_rating() {
    let (mut browser, mut seen) = (Browser::new(), HashSet::new());
    // This player solves all that are easier than 1,400.
    for _ in 0..30 {
        let id = next(&mut browser, "shogi", json!({ "theme": "exchange" }));
        assert!(seen.insert(id.clone()));
        if puzzle(&id).unwrap().rating < 1_400 {
            solve(&mut browser, &id, true)
        } else {
            miss(&mut browser, &id)
        };
    }
    let rating = training(&mut browser, "shogi")["rating"].as_i64().unwrap();
    let id = next(&mut browser, "shogi", Value::Null);
    assert!(
        rating.abs_diff(1_400) < 250 && rating.abs_diff(puzzle(&id).unwrap().rating.into()) < 250,
        "{rating}"
    );
    let id = next(&mut browser, "shogi", json!({ "theme": "mate", "plies": 5 }));
    assert_eq!(puzzle(&id).unwrap().solution.len(), 5);
}

#[test]
fn what_the_release_kept_of_a_puzzle_still_counts() {
    let (mut browser, id) = (Browser::new(), "shogi-c0e1ff0e8a");
    browser.call("keepProgress", json!({ "key": format!("puzzle:{id}"), "value": true }));
    assert_eq!(browser.call("puzzle", json!({ "id": id }))["standing"]["solved"], true);
    assert!(miss(&mut browser, id)["standing"]["change"].is_null());
}

#[test]
fn a_run_gets_harder_and_the_best_one_and_the_rating_go_along_with_a_backup() {
    let mut browser = Browser::new();
    let run = browser.call("startPuzzleRun", json!({ "variant": "shogi" }));
    let rating = |index: usize| puzzle(run["puzzles"][index]["id"].as_str().unwrap()).unwrap().rating;
    assert!([0, 20, 40].map(rating).is_sorted_by(|easier, harder| easier + 200 < *harder));
    for (id, solved, best) in [("a", 7, 7), ("b", 4, 7), ("b", 9, 7), ("c", 8, 8)] {
        assert_eq!(
            browser.call("keepRun", json!({ "variant": "shogi", "id": id, "solved": solved }))["solved"],
            best
        );
    }
    let id = next(&mut browser, "shogi", Value::Null);
    solve(&mut browser, &id, true);
    let mut other = Browser::new();
    other.upload("restore", browser.backup());
    assert_eq!(training(&mut other, "shogi"), training(&mut browser, "shogi"));
    assert!(training(&mut other, "chess-battle")["bestRun"].is_null());
}

#[test]
fn odd_requests_are_refused() {
    let mut browser = Browser::new();
    let id = next(&mut browser, "shogi", Value::Null);
    for (name, args, code) in [
        ("puzzle", json!({ "id": "shogi-0" }), "not-found"),
        ("nextPuzzle", json!({ "variant": "minishogi" }), "not-found"),
        ("nextPuzzle", json!({ "variant": "shogi", "shelf": { "theme": "breakthrough" } }), "not-found"),
        ("tryPuzzle", json!({ "id": id, "moves": [] }), "bad-request"),
        ("keepRun", json!({ "variant": "shogi", "id": "a", "solved": 60_000 }), "bad-request"),
        ("perfectPlay", json!({ "variant": "chess-battle", "position": "startpos" }), "not-found"),
    ] {
        assert_eq!(browser.call_with(name, &args, b"")["error"]["code"], code, "{name}");
    }
}

#[test]
fn perfect_defence_takes_a_piece_that_is_left_to_it() {
    let start = "**8**/**2h5**/12/3B8/12/12/12/12/12/12/**8**/**4H3** r 0 1";
    let answer = |mv: &str| {
        let asked = json!({ "variant": "chess-battle", "position": format!("{start} moves {mv}") });
        Browser::new().call("perfectPlay", asked)
    };
    let (careless, careful) = (answer("d9d10"), answer("d9c9"));
    assert_eq!((&careless["plies"], &careless["move"]["move"]), (&Value::Null, &json!("e11d10")));
    assert!(careful["plies"].as_u64().unwrap() > 2);
}
