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
    assert_eq!(browser.call("game", game)["nodes"], tree["nodes"]);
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

fn commented(tree: &Value, comment: &str) -> Value {
    let mut tree = tree.clone();
    tree["nodes"][0]["comment"] = json!(comment);
    tree
}

#[test]
fn a_game_that_was_changed_or_deleted_since_it_was_opened_is_not_saved_over() {
    let mut browser = Browser::new();
    browser.upload("importGames", "startpos moves 7g7f");
    let opened = browser.call("game", json!({ "id": 1 }));
    let save = |browser: &mut Browser, comment: &str| {
        let (tree, revision) = (commented(&opened, comment), &opened["kept"]["revision"]);
        browser.call("saveGame", json!({ "tree": tree, "id": 1, "revision": revision }))["verdict"].take()
    };
    assert_eq!(save(&mut browser, "first tab"), "stored");
    assert_eq!(save(&mut browser, "first tab"), "stored", "a request may be sent again");
    assert_eq!(save(&mut browser, "second tab"), "changed");
    assert_eq!(browser.call("game", json!({ "id": 1 }))["nodes"][0]["comment"], "first tab");
    browser.call("removeGame", json!({ "id": 1 }));
    assert_eq!(save(&mut browser, "second tab"), "gone");
    assert_eq!(browser.games().len(), 0);
}

#[test]
fn a_file_that_the_library_holds_opens_as_that_game_and_is_not_saved_twice() {
    let file = "先手：甲\n備考：一\n備考：二\n1 ７六歩(77) ( 0:03/00:00:03)\n&栞\n2 ３五歩(33)\n3 反則勝ち\n*終わり\n";
    let mut browser = Browser::new();
    assert_eq!(browser.upload("openRecord", file)["trees"][0]["kept"], Value::Null);
    browser.upload("importGames", file);
    let tree = browser.upload("openRecord", file)["trees"][0].take();
    assert_eq!(tree["kept"], browser.call("game", json!({ "id": 1 }))["kept"]);
    assert_eq!(tree["nodes"][1]["extra"]["closings"][0]["labels"], json!(["P3c-3e", "３五歩(33)"]));
    let saved = browser.call("saveGame", json!({ "tree": tree }));
    assert_eq!((&saved["verdict"], &saved["id"]), (&json!("held"), &json!(1)));
    assert_eq!(browser.games().len(), 1);
}

fn found(browser: &mut Browser, query: Value) -> Vec<i64> {
    let list = browser.call("games", query);
    list["games"].as_array().unwrap().iter().map(|game| game["id"].as_i64().unwrap()).collect()
}

#[test]
fn games_are_found_by_title_composer_event_and_file_even_after_an_edit() {
    let mut browser = Browser::new();
    for (name, file) in [
        ("zuko-001.kif", "作品名：将棋図巧\n作者：伊藤 看寿\n▲７六歩"),
        ("Club.kif", "棋戦：Ｓｐｒｉｎｇ Cup\n先手：羽生 善治\n▲２六歩"),
    ] {
        browser.call_with("importGames", &json!({ "name": name }), file.as_bytes());
    }
    let tree = commented(&browser.call("game", json!({ "id": 1 })), "edited");
    browser.call("saveGame", json!({ "tree": tree, "id": 1 }));
    for (text, ids) in [
        ("図巧", &[1][..]),
        ("伊藤看寿", &[1]),
        ("zuko", &[1]),
        ("cup spring 羽生善治", &[2]),
        (".KIF", &[2, 1]),
        ("zuko cup", &[]),
    ] {
        assert_eq!(found(&mut browser, json!({ "text": text })), ids, "{text}");
    }
    assert_eq!(found(&mut browser, json!({ "ids": "1,7" })), [1]);
    assert_eq!(found(&mut browser, json!({ "ids": "2", "position": "startpos" })), [2]);
    let mut restored = Browser::new();
    restored.upload("restore", browser.backup());
    let problem = &restored.games()[1];
    assert_eq!((&problem["title"], &problem["file"]), (&json!("将棋図巧"), &json!("zuko-001.kif")));
}

#[test]
fn the_games_of_a_version_1_library_get_their_titles_and_events() {
    let connection = Connection::open_in_memory().unwrap();
    connection.execute_batch(include_str!("library-1.sql")).unwrap();
    let tagged = "UPDATE records SET pgn = replace(pgn, '[Gunbai \"1\"]', '[Gunbai \"1\"]' || char(10) || ?) WHERE game = ?";
    connection.execute(tagged, ("[Event \"Spring Cup\"]", 2)).unwrap();
    connection.execute(tagged, ("[Title \"Small study\"]", 4)).unwrap();
    let mut browser = Browser::with(connection);
    assert_eq!(found(&mut browser, json!({ "text": "spring" })), [2]);
    assert_eq!(found(&mut browser, json!({ "text": "small" })), [4]);
}

#[test]
fn a_position_without_its_variant_is_sought_in_every_game_that_has_it() {
    let mut browser = Browser::new();
    for variant in ["chess-battle", "shogi", "minishogi"] {
        browser.call_with("importGames", &json!({ "variant": variant }), b"startpos");
    }
    let battle = browser.call("game", json!({ "id": 1 }))["start"].take();
    assert_eq!(found(&mut browser, json!({ "position": battle })), [1]);
    let first_page = browser.call("games", json!({ "position": "startpos", "limit": "2" }));
    assert_eq!(first_page["next"], 2);
    assert_eq!(found(&mut browser, json!({ "position": "startpos", "before": "2" })), [1]);
    assert_eq!(
        browser.call_with("games", &json!({ "position": "9/9" }), b"")["error"]["code"],
        "bad-position"
    );
}

#[test]
fn the_defender_of_a_problem_is_given_the_rest_and_a_position_keeps_its_number() {
    let mut browser = Browser::new();
    let (board, hands) = (json!({ "5a": "k", "5c": "+P" }), json!([{ "G": 1 }, { "P": 18 }]));
    let mut arranged = |rest: bool| {
        let setup = json!({ "variant": "shogi", "board": board, "hands": hands, "turn": "first", "ply": 40, "rest": rest });
        browser.call("setup", setup)
    };
    assert_eq!(arranged(false)["lacksRest"], true);
    let problem = arranged(true);
    assert_eq!(problem["position"], "4k4/9/4+P4/9/9/9/9/9/9 b G2r2b3g4s4n4l17p 41");
    assert_eq!((&problem["hands"][1]["P"], &problem["lacksRest"]), (&json!(17), &json!(false)));
    let tree = browser.call("line", json!({ "variant": "shogi", "position": problem["position"] }));
    assert_eq!(tree["ply"], 40);
}
