//! Who may do what, and the stated limits.

use gunbai_app::Call;
use serde_json::{Value, json};

use crate::client::{Server, Socket, each, list, seat};

/// Asks for the key and still listens on loopback only.
const WITH_KEY: &[&str] = &["--host", "127.0.0.1"];
const UPGRADE: [(&str, &str); 4] = [
    ("Connection", "Upgrade"),
    ("Upgrade", "websocket"),
    ("Sec-WebSocket-Version", "13"),
    ("Sec-WebSocket-Key", "AAAAAAAAAAAAAAAAAAAAAA=="),
];

/// All that a guest may ask, as the manual lists it.
const FOR_GUESTS: [&str; 8] =
    ["session", "variant", "art", "view", "diagram", "line", "openRecord", "export"];

/// Every route but a table's, and whether it is open to all.
fn routes() -> Vec<(String, bool)> {
    let fixed = ["GET /page/engine", "GET /api/games", "POST /api/games", "GET /api/games/1/record"];
    let calls = Call::ALL
        .iter()
        .map(|call| (format!("POST /page/call/{}", call.name), FOR_GUESTS.contains(&call.name)));
    fixed.into_iter().map(|route| (route.to_owned(), false)).chain(calls).collect()
}

#[test]
fn without_host_it_listens_on_loopback_and_answers_only_to_loopback_names() {
    let server = Server::new(&[]);
    let port = server.host.strip_prefix("127.0.0.1:").unwrap();
    assert_eq!(server.call("session", json!({}))["shared"], false);
    for name in ["localhost", "127.0.0.1", "[::1]"] {
        assert_eq!(server.raw("GET /api/games", &[("Host", &format!("{name}:{port}"))], b"").status, 200);
    }
    for name in ["other.invalid", "localhost.other.invalid", "127.0.0.1.other.invalid", ""] {
        server
            .raw("GET /api/games", &[("Host", &format!("{name}:{port}"))], b"")
            .assert_refused(403, "forbidden");
    }
}

#[test]
fn another_web_site_cannot_drive_it() {
    for server in [Server::new(&[]), Server::new(WITH_KEY)] {
        let key = server.key.clone().unwrap_or_default();
        let socket = |origin| {
            server.raw(
                &format!("GET /page/engine?key={key}"),
                &[&UPGRADE[..], &[("Origin", origin)]].concat(),
                b"",
            )
        };
        let own = format!("http://{}", server.host);
        assert_eq!(socket(&own).status, 101);
        for origin in ["http://other.invalid", "http://127.0.0.1:1", "null"] {
            socket(origin).assert_refused(403, "forbidden");
            let import = server.raw(
                &format!("POST /api/games?key={key}"),
                &[("Origin", origin)],
                b"startpos moves 7g7f",
            );
            import.assert_refused(403, "forbidden");
        }
        let embedded =
            server.raw(&format!("GET /api/games?key={key}"), &[("Sec-Fetch-Site", "cross-site")], b"");
        embedded.assert_refused(403, "forbidden");
        assert!(embedded.head.contains("frame-ancestors 'none'"));
        assert_ne!(
            server.raw("GET /", &[("Sec-Fetch-Site", "cross-site")], b"").status,
            403,
            "a link may be followed"
        );
        assert_eq!(server.get("/api/games")["games"], json!([]));
    }
}

#[test]
fn with_host_neither_a_loopback_peer_nor_a_seats_token_is_the_owner() {
    let server = Server::new(WITH_KEY);
    let table = server.table(["human", "friend"], Value::Null);
    let links = server.socket(&table).first("state")["links"].take();
    let routes = routes();
    assert!(routes.len() > 25);
    for (route, open) in routes {
        for token in ["", links["friend"].as_str().unwrap(), links["spectator"].as_str().unwrap()] {
            let answer = server.raw(&format!("{route}?key={token}"), &[], b"");
            assert_eq!(answer.status == 403, !open, "{route}");
        }
    }
    assert_eq!(server.guest_call("session", b"").json()["owner"], false);
    assert_eq!(server.call("session", json!({}))["owner"], true);
    assert_eq!(server.guest_socket(&table).refusal()["code"], "forbidden");
    assert_eq!(server.guest_socket("/page/tables/unknown").refusal()["code"], "not-found");
}

#[test]
fn a_link_opens_one_seat_or_a_view_and_no_engine() {
    let server = Server::new(WITH_KEY);
    let table = server.table(["human", "friend"], Value::Null);
    let mut owner = server.socket(&table);
    let links = owner.first("state")["links"].take();
    let [mut friend, mut spectator] =
        ["friend", "spectator"].map(|link| server.guest_socket(&seat(&links[link])));
    for state in [friend.first("state"), spectator.first("state")] {
        for token in [table.rsplit('/').next(), links["friend"].as_str(), server.key.as_deref()] {
            assert!(token.unwrap().len() >= 24 && !state.to_string().contains(token.unwrap()));
        }
    }
    let first_move = json!({ "type": "move", "move": "7g7f", "ply": 0, "name": "x" });
    friend.send(json!({ "type": "join", "name": "" }));
    friend.send(first_move.clone());
    assert_eq!(friend.refusal()["code"], "not-now");
    for action in
        "move resign draw takeback rematch decline declare impasse hint name join pause resume".split(' ')
    {
        let mut request = first_move.clone();
        request["type"] = json!(action);
        spectator.send(request);
        assert_eq!(spectator.refusal()["code"], "forbidden", "{action}");
    }
    owner.play(0, "7g7f");
    spectator.at(1);
    friend.act("hint");
    assert_eq!(friend.refusal()["code"], "not-now");
}

#[test]
fn the_key_lasts_until_it_is_replaced() {
    let folder = tempfile::tempdir().unwrap();
    let key =
        |more: &[&str]| Server::in_folder(folder.path(), &[WITH_KEY, more].concat()).key.clone().unwrap();
    let first = key(&[]);
    assert_eq!(key(&[]), first);
    assert_ne!(key(&["--new-key"]), first);
}

#[test]
fn no_route_starts_a_program_or_reads_a_file() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("own.toml");
    std::fs::write(&file, "name = \"own\"\nextends = \"minishogi\"\n").unwrap();
    let server = Server::new(&[]);
    let program = env!("CARGO_BIN_EXE_gunbai-usi");
    let order = json!({ "variant": "shogi", "players": [{ "kind": "human" }, { "kind": "engine", "engine": program }] });
    server.try_call("newTable", &order).assert_refused(404, "not-found");
    let mut line = server.socket("/page/engine");
    line.send(json!({ "type": "analyse", "variant": "shogi", "position": "startpos", "engine": program }));
    assert_eq!(line.refusal()["code"], "not-found");
    let view = json!({ "variant": file, "position": "startpos" });
    server.try_call("view", &view).assert_refused(404, "not-found");
    server.send("GET /../Cargo.toml", b"").assert_refused(404, "not-found");
}

#[test]
fn an_oversized_body_is_refused_before_it_is_sent() {
    let server = Server::new(&[]);
    for (route, limit) in [
        ("POST /page/call/view", 1 << 20),
        ("POST /api/games", 64 << 20),
        ("POST /page/call/export", 64 << 20),
    ] {
        server
            .raw(route, &[("Content-Length", &(limit + 1).to_string())], b"")
            .assert_refused(413, "too-large");
    }
    server.send("POST /page/call/view", &vec![b' '; 1 << 20]).assert_refused(400, "bad-request");
}

#[test]
fn a_line_that_says_too_much_is_closed_and_the_game_goes_on() {
    let server = Server::new(&[]);
    let table = server.table(["human", "friend"], Value::Null);
    let mut wordy = server.socket(&table);
    wordy.first("state");
    wordy.send(json!({ "type": "name", "name": "x".repeat(1024) }));
    assert_eq!(wordy.refusal()["code"], "too-large");
    assert_eq!(wordy.next(), None);

    let mut hasty = server.socket(&table);
    (0..1000).for_each(|_| hasty.send(json!("nonsense")));
    let codes = Vec::from_iter(
        std::iter::from_fn(|| hasty.next()).map(|mut message| message["error"]["code"].take()),
    );
    assert_eq!(codes.last().unwrap(), "too-fast");
    assert!(codes.iter().filter(|&code| code == "bad-request").count() >= 200);
    server.socket(&table).play(0, "7g7f");
}

#[test]
fn a_link_holds_only_so_many_lines() {
    let server = Server::new(&[]);
    let mut owner =
        server.socket(&server.table(["human", "friend"], json!({ "position": "k8/9/9/9/9/9/9/9/8K b - 1" })));
    let links = owner.first("state")["links"].take();
    for (link, limit) in [("friend", 8), ("spectator", 64)] {
        let mut lines: Vec<Socket> = (0..limit).map(|_| server.guest_socket(&seat(&links[link]))).collect();
        lines.iter_mut().for_each(|line| drop(line.first("state")));
        assert_eq!(server.guest_socket(&seat(&links[link])).refusal()["code"], "busy");
    }
}

#[test]
fn searches_are_limited_block_nothing_and_stop_with_their_page() {
    let server = Server::new(&[]);
    let analyse = |running: &mut Vec<Socket>| {
        running.iter_mut().for_each(Socket::ping);
        let mut line = server.socket("/page/engine");
        line.send(json!({ "type": "analyse", "variant": "shogi", "position": "startpos" }));
        let first = line.next().unwrap();
        running.extend((first["type"] == "lines").then_some(line));
        first["error"]["code"].clone()
    };
    let mut running = Vec::new();
    (0..8).for_each(|_| assert_eq!(analyse(&mut running), Value::Null));
    assert_eq!(analyse(&mut running), "busy");
    server.socket(&server.table(["human", "human"], Value::Null)).play(0, "7g7f");
    // Left alone, each search would hold its place for ten minutes.
    running.pop();
    let mut tries = (0..600).map(|_| std::thread::sleep(std::time::Duration::from_millis(50)));
    assert!(tries.any(|()| analyse(&mut running).is_null()));
}

#[test]
fn names_and_comments_stay_text() {
    let server = Server::new(&[]);
    let (name, comment) = ("<b>\"%_'; --]", "} 1. e4 <script>\n[First \"x\"]");
    let nodes = json!([{ "comment": comment }, { "parent": 0, "move": "7g7f", "comment": comment }]);
    let tree = json!({ "variant": "shogi", "start": "startpos", "players": [name, "b"], "nodes": nodes });
    let id = &server.call("saveGame", json!({ "tree": tree }))["id"];
    let stored = server.call("game", json!({ "id": id }));
    assert_eq!(
        (&stored["players"][0], each(&stored["nodes"], "comment")),
        (&json!(name), json!([comment, comment]))
    );
    assert_eq!(list(&server.get("/api/games?player=%25_%27")["games"]).len(), 1);
    assert_eq!(server.get("/api/games?player=b%25b")["games"], json!([]), "% is no wildcard");
    let record = server.send(&format!("GET /api/games/{id}/record?format=kifu"), b"");
    assert!(record.head.contains("content-type: text/plain") && record.head.contains("nosniff"));
}

#[test]
fn every_route_answers_nonsense_with_an_error_in_our_shape() {
    let server = Server::new(&[]);
    for (route, _) in routes().into_iter().filter(|(route, _)| !route.starts_with("GET")) {
        let answer = server.send(&format!("{route}?args=%5B"), b"\xff{[");
        assert!(answer.status < 500 && answer.json()["error"]["message"].is_string(), "{route}");
    }
    server.send("GET /api/games/x/record", b"").assert_refused(400, "bad-request");
    server.send("GET /api/games?from=soon", b"").assert_refused(400, "bad-request");
    server.send("PUT /api/games", b"").assert_refused(405, "bad-request");
}
