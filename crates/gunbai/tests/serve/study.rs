//! Positions, the editor, pictures and trees.

use serde_json::{Value, json};

use crate::client::{Server, list};

#[test]
fn every_game_has_a_board_art_and_a_record_that_comes_back() {
    let server = Server::new(&[]);
    for variant in list(&server.call("menu", json!({}))["variants"]) {
        let id = variant["id"].as_str().unwrap();
        let described = server.call("variant", json!({ "id": id }));
        let kind = list(&described["pieces"]).last().unwrap()["kind"].as_str().unwrap();
        for set in ["kanji", "shapes"] {
            let art = server.call("art", json!({ "variant": id, "set": set }));
            for picture in
                [&art["pieces"][kind][1], &art["pieces"][kind.to_lowercase()][0], &art["cards"][kind]]
            {
                assert!(picture.as_str().unwrap().starts_with("<svg"), "{id}");
            }
        }
        let first = server.call("view", json!({ "variant": id, "position": "startpos" }))["moves"][0].take();
        let position = format!("startpos moves {}", first["move"].as_str().unwrap());
        let tree = server.call("line", json!({ "variant": id, "position": position }));
        for format in list(&described["formats"]).iter().filter(|&format| format != "bod" && format != "sfen")
        {
            let text = server.call("export", json!({ "tree": tree, "format": format }))["text"].take();
            let back = server.ask(
                &format!("POST /page/call/openRecord?args=%7B%22variant%22:%22{id}%22%7D"),
                text.as_str().unwrap().as_bytes(),
            );
            assert_eq!(back["trees"][0]["nodes"][1]["move"], first, "{id} as {format}: {back}");
        }
    }
}

#[test]
fn a_view_tells_the_parts_of_each_move_and_the_threats() {
    let server = Server::new(&[]);
    let view = |variant, position, text| {
        server.call("view", json!({ "variant": variant, "position": position, "move": text }))
    };
    let opened = view("shogi", "startpos moves 7g7f", "3c3d");
    assert_eq!(opened["threatened"], json!(["2b", "8h"]));
    let taken = view("shogi", "startpos moves 7g7f 3c3d", "8h2b+");
    assert_eq!((&taken["last"]["becomes"], &taken["hands"]), (&json!("+B"), &json!([{ "B": 1 }, {}])));
    assert_eq!(
        view("shogi", "startpos moves 7g7f 3c3d 8h2b+", "3a2b")["last"]["japanese"]
            .as_str()
            .unwrap()
            .chars()
            .next(),
        Some('同')
    );
    assert_eq!(view("shogi", "startpos", "P*5e")["error"]["rule"], "not-in-hand");

    let field = "**7h**/**2S5**/12/12/12/2s6t2/12/12/2G9/12/**8**/**H7** r 0 1";
    let shot = view("chess-battle", field, "c4c7")["last"].take();
    assert_eq!((&shot["shot"], &shot["takes"]), (&json!(true), &json!([{ "square": "c7", "piece": "s" }])));
    let through = view("chess-battle", field, "e11e12:j7")["last"].take();
    assert_eq!(
        (&through["breakthrough"], &through["victim"], &through["becomes"]),
        (&json!(true), &json!("j7"), &Value::Null)
    );
}

#[test]
fn the_editor_gets_a_position_or_its_faults() {
    let server = Server::new(&[]);
    let setup = |board| {
        server.call(
            "setup",
            json!({ "variant": "shogi", "board": board, "hands": [{ "G": 2 }, {}], "turn": "first" }),
        )
    };
    let sound = setup(json!({ "5a": "k", "5c": "+P" }));
    assert_eq!(sound["position"], "4k4/9/4+P4/9/9/9/9/9/9 b 2G 1");
    assert_eq!((&sound["faults"], &sound["lacksRest"]), (&json!([]), &json!(true)));
    assert_eq!(list(&setup(json!({ "5a": "k", "1a": "k" }))["faults"]).len(), 1);
    let picture = json!({ "variant": "shogi", "position": sound["position"], "set": "shapes" });
    assert!(server.call("diagram", picture)["svg"].as_str().unwrap().starts_with("<svg"));
}

/// Whether a record comes through the page's tree with all that it holds.
fn assert_survives_the_page(server: &Server, file: &[u8], name: &str) {
    let direct = server.ask("POST /api/games", file)["ids"].get(0).cloned();
    let tree = server.ask("POST /page/call/openRecord", file)["trees"][0].take();
    let exported = server.call("export", json!({ "tree": tree, "format": "pgn" }));
    // A duplicate has no id, and its twin has been checked.
    if let Some(direct) = direct {
        let stored = server.send(&format!("GET /api/games/{direct}/record?format=pgn"), b"").body;
        assert_eq!(exported["text"], String::from_utf8(stored).unwrap(), "{name}");
    }
}

#[test]
fn a_tree_keeps_variations_times_bookmarks_and_endings() {
    let kif = "先手：甲\n棋戦：例\n手数----指手---------消費時間--\n*冒頭\n1 ７六歩(77) ( 0:07/00:00:07)\n&要所\n2 投了 ( 0:03/00:00:03)\n*早い\n\n\
               変化：2手\n2 ３四歩(33)\n3 ７四歩(76)\n4 反則勝ち\n\n変化：1手\n1 ２六歩(27)\n2 中断\n";
    assert_survives_the_page(&Server::new(&[]), kif.as_bytes(), "the example");
}

#[test]
#[ignore = "needs the reference data"]
fn reference_records_survive_the_page() {
    let server = Server::new(&[]);
    let mut folders = vec![crate::common::reference_path("records")];
    let mut checked = 0;
    while let Some(folder) = folders.pop() {
        for path in folder.read_dir().unwrap().map(|entry| entry.unwrap().path()) {
            if path.is_dir() {
                folders.push(path);
            } else if path.extension().is_none_or(|extension| extension != "jsonl") {
                assert_survives_the_page(&server, &std::fs::read(&path).unwrap(), &path.to_string_lossy());
                checked += 1;
            }
        }
    }
    assert_eq!(checked, 259);
}

#[test]
fn a_game_of_ten_thousand_plies_is_stored_and_opened() {
    let server = Server::new(&[]);
    let position = format!("startpos moves {}", "2h3h 8b7b 3h2h 7b8b ".repeat(2500));
    let tree = server.call("line", json!({ "variant": "shogi", "position": position }));
    let nodes = list(&tree["nodes"])
        .iter()
        .map(|node| json!({ "parent": node["parent"], "move": node["move"]["move"] }));
    server.call(
        "saveGame",
        json!({ "tree": { "variant": "shogi", "start": "startpos", "nodes": Value::from_iter(nodes) } }),
    );
    assert_eq!(server.get("/api/games")["games"][0]["plies"], 10_000);
}

#[test]
fn the_page_and_the_lessons_are_inside_the_program() {
    let server = Server::new(&[]);
    assert!(server.send("GET /", b"").head.contains("text/html"));
    assert!(!list(&server.get("/lessons/chess-battle/rules.json")["lessons"]).is_empty());
}
