//! What a guest of a shared server gets of a link that holds a position or a game.

use serde_json::json;

use crate::client::{Server, defining};

fn shared() -> Server {
    Server::new(&["--host", "127.0.0.1"])
}

#[test]
fn a_guest_opens_a_game_looks_through_it_and_stores_nothing() {
    let server = shared();
    let ask = |name, args: serde_json::Value| server.guest_call(name, args.to_string().as_bytes()).json();
    assert_eq!(ask("session", json!({}))["can"], json!([]));
    let record = "▲７六歩\n*<b>要所</b>\n△３四歩";
    let tree = server.guest_call("openRecord", record.as_bytes()).json()["trees"][0].take();
    assert_eq!(tree["nodes"][1]["comment"], "<b>要所</b>");
    assert_eq!(ask("variant", json!({ "id": tree["variant"] }))["width"], 9);
    let played = json!({ "variant": "shogi", "position": "startpos moves 7g7f" });
    assert_eq!(ask("view", played.clone())["turn"], "second");
    assert_eq!(ask("line", played.clone())["nodes"][1]["move"]["move"], "7g7f");
    assert!(ask("diagram", played)["svg"].is_string());
    assert!(
        ask("export", json!({ "tree": tree, "format": "usi" }))["text"].as_str().unwrap().contains("3c3d")
    );
    assert_eq!(ask("saveGame", json!({ "tree": tree }))["error"]["code"], "forbidden");
    assert_eq!(server.get("/api/games")["games"], json!([]));
}

#[test]
fn links_bring_their_own_rules_up_to_a_limit_that_spares_the_owner() {
    let server = shared();
    let open = |number| server.guest_call("openRecord", defining(number).as_bytes()).json();
    for number in 0..32 {
        let id = open(number)["trees"][0]["variant"].take();
        assert_eq!(
            server.guest_call("variant", json!({ "id": id }).to_string().as_bytes()).json()["width"],
            5
        );
    }
    assert_eq!((&open(32)["error"]["code"], &open(0)["total"]), (&json!("bad-record"), &json!(1)));
    assert_eq!(server.ask("POST /api/games", defining(32).as_bytes())["ids"], json!([1]));
    assert!(!server.call("menu", json!({})).to_string().contains("game-0"));
}

#[test]
fn a_guest_may_send_less_than_the_owner() {
    let server = shared();
    for (name, limit) in [("openRecord", 256 << 10), ("export", 1 << 20)] {
        let length = (limit + 1).to_string();
        let route = format!("POST /page/call/{name}");
        server.raw(&route, &[("Content-Length", &length)], b"").assert_refused(413, "too-large");
        assert_ne!(server.send(&route, &vec![b' '; limit + 1]).status, 413);
    }
}
