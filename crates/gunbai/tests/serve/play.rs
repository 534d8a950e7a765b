//! Games of every mode.

use serde_json::{Value, json};

use crate::client::{Server, Socket, each, length, list, seat};

const ONE_SCREEN: [&str; 2] = ["human", "human"];
const MATE_IN_ONE: &str = "4k4/9/4P4/9/9/9/9/9/4K4 b G 1";

/// The owner, who moves first, and the friend, both seated.
fn by_link(server: &Server, more: Value) -> (Socket, Socket) {
    let mut owner = server.socket(&server.table(["human", "friend"], more));
    let state = owner.first("state");
    assert_eq!(state["waiting"], true);
    let mut friend = server.guest_socket(&seat(&state["links"]["friend"]));
    assert_eq!(friend.first("state")["can"], json!(["join", "view"]));
    friend.send(json!({ "type": "join", "name": "" }));
    assert_eq!(friend.first("state")["you"], json!(["second"]));
    assert_eq!(owner.first("state")["waiting"], false);
    (owner, friend)
}

#[test]
fn a_game_at_one_screen_ends_in_the_library_and_can_be_taken_back() {
    let server = Server::new(&[]);
    let mut line = server.socket(&server.table(ONE_SCREEN, json!({ "position": MATE_IN_ONE })));
    assert_eq!(line.first("state")["you"], json!(["first", "second"]));
    assert_eq!(list(&server.call("tables", json!({}))["tables"]).len(), 1);
    let state = line.play(0, "G*5b");
    let mate = json!({ "winner": "first", "reason": "checkmate" });
    assert_eq!((&state["view"]["result"], &state["view"]["check"]), (&mate, &json!(["5a"])));
    assert_eq!(state["moves"][0]["drop"], "G");
    assert_eq!(server.call("tables", json!({}))["tables"], json!([]));
    assert_eq!(server.call("game", json!({ "id": state["id"] }))["result"], mate);

    line.act("takeback");
    assert_eq!(line.at(0)["view"]["result"], Value::Null);
    line.play(0, "G*4b");
    line.act("resign");
    line.ending();
    let results = each(&server.get("/api/games")["games"], "result");
    assert_eq!(each(&results, "reason"), json!(["resignation", "checkmate"]));
}

#[test]
fn a_refused_move_names_its_rule_and_a_repeated_one_is_played_once() {
    let server = Server::new(&[]);
    let mut line = server.socket(&server.table(ONE_SCREEN, Value::Null));
    line.send(json!({ "type": "move", "move": "2h2c", "ply": 0 }));
    let refusal = line.refusal();
    assert_eq!((&refusal["rule"], &refusal["marks"]), (&json!("blocked"), &json!(["2g"])));
    line.play(0, "7g7f");
    line.send(json!({ "type": "move", "move": "7g7f", "ply": 0 }));
    assert_eq!(line.play(1, "3c3d")["keep"], 1);
    line.send(json!({ "type": "move", "move": "2g2f", "ply": 0 }));
    assert_eq!(line.refusal()["code"], "not-now");
    line.send(json!({ "type": "view", "ply": 1 }));
    assert_eq!(line.first("view")["view"]["last"]["move"], "7g7f");
}

#[test]
fn friends_need_each_others_consent() {
    let server = Server::new(&[]);
    let (mut owner, mut friend) = by_link(&server, Value::Null);
    owner.play(0, "7g7f");
    friend.play(1, "3c3d");
    owner.at(2);

    owner.act("takeback");
    assert_eq!(owner.first("state")["offer"], json!({ "what": "takeback", "by": "first" }));
    owner.act("takeback");
    assert_eq!(length(&owner.first("state")), 2, "nobody accepts an offer of their own");
    friend.act("decline");
    assert_eq!(owner.first("declined")["what"], "takeback");
    owner.act("takeback");
    owner.until(|state| state["offer"].is_object());
    friend.act("takeback");
    owner.at(0);
    friend.at(0);

    owner.act("draw");
    assert_eq!(owner.play(0, "2g2f")["offer"]["what"], "draw");
    assert_eq!(friend.play(1, "8c8d")["offer"], Value::Null, "a move in reply declines");
    assert_eq!(owner.first("declined")["what"], "draw");
    owner.act("takeback");
    friend.until(|state| state["offer"].is_object());
    friend.act("draw");
    assert_eq!(friend.refusal()["message"], "another offer waits for its answer");
    owner.act("decline");
    assert_eq!(friend.first("withdrawn")["what"], "takeback");
    friend.act("draw");
    owner.until(|state| state["offer"]["by"] == "second");
    owner.act("draw");
    assert_eq!(friend.ending()["view"]["result"], json!({ "winner": null, "reason": "agreement" }));

    owner.act("rematch");
    friend.act("rematch");
    assert_eq!(friend.until(|state| state["start"].is_string())["you"], json!(["first"]));
    friend.play(0, "5g5f");
}

#[test]
fn a_look_at_the_invitation_takes_no_seat_and_starts_no_clock() {
    let server = Server::new(&[]);
    let mut owner = server.socket(&server.table(["human", "friend"], json!({ "clock": { "main": 60_000 } })));
    let mut visitor = server.guest_socket(&seat(&owner.first("state")["links"]["friend"]));
    let state = visitor.first("state");
    assert_eq!((&state["waiting"], &state["clock"]["running"]), (&json!(true), &Value::Null));
    visitor.act("resign");
    assert_eq!(visitor.refusal()["message"], "join the game first");
    visitor.send(json!({ "type": "join", "name": "Aya" }));
    let state = owner.first("state");
    assert_eq!((&state["players"][1]["name"], &state["clock"]["running"]), (&json!("Aya"), &json!("first")));
    visitor.send(json!({ "type": "join", "name": "Boris" }));
    assert_eq!(visitor.refusal()["message"], "the seat is taken");
}

#[test]
fn the_server_keeps_the_clock_from_when_the_friend_comes() {
    let server = Server::new(&[]);
    let clock = json!({ "clock": { "main": 100, "byoyomi": 100 } });
    let mut alone = server.socket(&server.table(["human", "friend"], clock.clone()));
    assert_eq!(alone.first("state")["clock"]["running"], Value::Null);
    let (_owner, mut friend) = by_link(&server, clock);
    let state = friend.ending();
    assert_eq!(state["view"]["result"], json!({ "winner": "second", "reason": "timeout" }));
    assert!(state["clock"]["elapsed"].as_u64() >= Some(200), "the byoyomi is gone too");
    alone.play(0, "7g7f");
}

#[test]
fn the_engine_replies_hints_and_lets_a_move_be_taken_back() {
    let server = Server::new(&[]);
    for variant in ["shogi", "chess-battle"] {
        let mut line = server.socket(&server.table(["human", "engine"], json!({ "variant": variant })));
        line.act("draw");
        line.first("declined");
        line.act("hint");
        let hint = line.first("hint");
        line.play(0, hint["move"]["move"].as_str().unwrap());
        line.at(2);
        line.act("takeback");
        line.at(0);
    }
}

#[test]
fn two_engines_play_to_the_move_limit_and_one_may_be_another_program() {
    let server = Server::new(&["--engine", env!("CARGO_BIN_EXE_gunbai-usi")]);
    let id = &server.call("menu", json!({}))["engines"][0]["id"];
    let players = json!([{ "kind": "engine", "level": 1 }, { "kind": "engine", "engine": id }]);
    let mut line = server.socket(&server.table(ONE_SCREEN, json!({ "players": players, "moveLimit": 2 })));
    let state = line.ending();
    assert_eq!((&state["view"]["result"]["reason"], &state["you"]), (&json!("move-limit"), &json!([])));
}

#[test]
fn an_entered_king_declares_or_both_agree_to_count() {
    let server = Server::new(&[]);
    let position = "+R+R+B+BGGSS1/4K4/+P+P7/9/9/9/9/4k4/9 b 2P2g2s4n4l14p 1";
    for (action, reason) in [("declare", "declaration"), ("impasse", "impasse")] {
        let mut line = server.socket(&server.table(ONE_SCREEN, json!({ "position": position })));
        assert!(list(&line.first("state")["can"]).contains(&json!(action)));
        line.act(action);
        assert_eq!(line.ending()["view"]["result"]["reason"], reason);
    }
}

#[test]
fn a_handicap_starts_with_the_giver_and_a_bad_order_says_why() {
    let server = Server::new(&[]);
    let mut line = server.socket(&server.table(ONE_SCREEN, json!({ "position": "two-pieces" })));
    assert_eq!(line.first("state")["view"]["turn"], "second");
    let human = json!({ "kind": "human" });
    for (field, value, code) in [
        ("variant", json!("go"), "not-found"),
        ("position", json!("9/9"), "bad-position"),
        ("position", json!(format!("{MATE_IN_ONE} moves G*5b")), "bad-position"),
        ("clock", json!({ "main": u64::MAX }), "bad-request"),
        ("clock", json!({}), "bad-request"),
        ("players", json!([human, { "kind": "engine", "level": 11 }]), "bad-request"),
        ("players", json!([human, { "kind": "human", "name": "x".repeat(61) }]), "bad-request"),
        ("players", json!([{ "kind": "friend" }, { "kind": "engine", "level": 1 }]), "bad-request"),
    ] {
        let mut order = json!({ "variant": "shogi", "players": [human, human] });
        order[field] = value;
        assert_eq!(server.try_call("newTable", &order).json()["error"]["code"], code, "{order}");
    }
}

#[test]
fn removing_a_table_sends_its_players_away() {
    let server = Server::new(&[]);
    let table = server.table(ONE_SCREEN, Value::Null);
    let mut line = server.socket(&table);
    line.first("state");
    server.call("removeTable", json!({ "token": table.rsplit('/').next() }));
    assert_eq!(line.refusal()["code"], "not-found");
    assert_eq!(server.call("tables", json!({}))["tables"], json!([]));
}
