//! Searching the library, and its explorer.

use std::fs;
use std::io::{Read, Write};

use serde_json::{Value, json};

use crate::client::{Server, defining, each, list};

fn csa(first: &str, date: &str, moves: &str) -> String {
    format!("V2.2\nN+{first}\nN-Другой\n$START_TIME:{date}\nPI\n+\n{}\n", moves.replace(' ', "\n"))
}

fn stocked() -> Server {
    let server = Server::new(&[]);
    let games = [
        csa("Ann", "2020/01/05", "+7776FU -3334FU +2726FU %TORYO"),
        csa("Ben", "2021/06/30", "+2726FU -3334FU +7776FU -8384FU %TORYO"),
        csa("Anna", "2022/12/31", "+7776FU -8384FU %SENNICHITE"),
    ];
    assert_eq!(server.ask("POST /api/games", games.join("/\n").as_bytes())["ids"], json!([1, 2, 3]));
    assert_eq!(server.ask("POST /api/games", games[1].as_bytes())["duplicates"], 1);
    server
}

fn found(server: &Server, query: &str) -> Value {
    each(&server.get(&format!("/api/games?{}", query.replace(' ', "+")))["games"], "id")
}

fn explored(server: &Server, position: &str) -> Value {
    let answer = server.call("explorer", json!({ "variant": "shogi", "position": position }));
    list(&answer["moves"])
        .iter()
        .map(|row| json!([row["move"]["move"], row["games"], row["wins"], row["draws"]]))
        .collect()
}

#[test]
fn games_are_found_by_player_date_and_position() {
    let server = stocked();
    assert_eq!(found(&server, "player=ANN&from=&limit="), json!([3, 1]));
    assert_eq!(found(&server, "player=%D0%B4%D0%A0"), json!([3, 2, 1]), "case is folded beyond ASCII");
    assert_eq!(found(&server, "from=2021-06-30&to=2022-12-30"), json!([2]));
    assert_eq!(found(&server, "variant=chess-battle"), json!([]));
    let transposed = "variant=shogi&position=startpos moves 7g7f 3c3d 2g2f";
    assert_eq!(found(&server, transposed), json!([2, 1]));
    assert_eq!(found(&server, &format!("{transposed}&player=ann")), json!([1]));
    assert_eq!(server.get("/api/games?limit=2")["next"], 2);
    assert_eq!(found(&server, "variant=shogi&position=startpos&before=2"), json!([1]));
    assert_eq!(server.get("/api/games?limit=3")["next"], Value::Null);
    server.send("POST /api/games", b"PI\n+\n+7775FU\n+7776FU\n-3334FU\n").assert_refused(422, "bad-record");
}

#[test]
fn a_name_is_found_whatever_its_spaces_and_width() {
    let server = Server::new(&[]);
    let names = ["羽生 善治", "羽生　善治", "羽生善治", "Ｇｕｎｂａｉ ９", "ｸﾞﾝﾊﾞｲ"];
    server
        .ask("POST /api/games", names.map(|name| csa(name, "2020/01/05", "+7776FU")).join("/\n").as_bytes());
    let by_name = |name: &str| {
        found(&server, &name.bytes().fold("player=".to_owned(), |query, byte| format!("{query}%{byte:02X}")))
    };
    for name in &names[..3] {
        assert_eq!(by_name(name), json!([3, 2, 1]), "{name}");
    }
    assert_eq!((by_name("gunbai9"), by_name("グンバイ")), (json!([4]), json!([5])));
    assert_eq!(by_name("治Другой"), json!([]), "the two names do not run together");
}

#[test]
fn a_stored_game_comes_as_a_record_or_a_picture() {
    let server = stocked();
    for (format, media_type, part) in [
        ("csa", "text/plain; charset=utf-8", &b"N+Ann"[..]),
        ("kif", "text/plain; charset=shift_jis", b"Ann"),
        ("svg", "image/svg+xml", b"<svg"),
        ("png", "image/png", b"\x89PNG"),
    ] {
        let file = server.send(&format!("GET /api/games/1/record?format={format}"), b"");
        assert!(file.head.contains(&format!("content-type: {media_type}\r")), "{}", file.head);
        assert!(file.body.windows(part.len()).any(|bytes| bytes == part), "{format}");
    }
}

#[test]
fn records_never_use_up_the_room_for_variant_files() {
    let server = Server::new(&[]);
    let import = |numbers: std::ops::Range<usize>| {
        server.send("POST /api/games", String::from_iter(numbers.map(defining)).as_bytes())
    };
    import(1000..1300).assert_refused(413, "too-large");
    assert_eq!(server.get("/api/games")["games"], json!([]));
    for first in (0..128).step_by(16) {
        assert_eq!(list(&import(first..first + 16).json()["ids"]).len(), 16, "the refusal took no room");
    }
    import(128..129).assert_refused(422, "bad-record");
    assert_eq!(import(0..16).json()["duplicates"], 16);
    server.ask("POST /page/call/addVariant", b"name = 'ours'\nextends = 'minishogi'")["id"].as_str().unwrap();
}

#[test]
fn uploads_that_stall_hold_up_no_other() {
    let server = Server::new(&[]);
    let stall = |_| {
        let mut stream = server.connect();
        let head = "Host: localhost\r\nContent-Length: 60000000\r\nExpect: 100-continue";
        write!(stream, "POST /api/games HTTP/1.1\r\n{head}\r\n\r\n").unwrap();
        // The server asks for the body once it is ready to read it.
        let mut status = [0; 12];
        stream.read_exact(&mut status).unwrap();
        assert_eq!(&status, b"HTTP/1.1 100");
        stream.write_all(b"startpos").unwrap();
        stream
    };
    let _stalled = Vec::from_iter((0..8).map(stall));
    assert_eq!(server.ask("POST /api/games", b"startpos moves 7g7f")["ids"], json!([1]));
}

#[test]
fn the_explorer_follows_imports_edits_and_removals() {
    let server = stocked();
    assert_eq!(explored(&server, "startpos"), json!([["7g7f", 2, [1, 0], 1], ["2g2f", 1, [0, 1], 0]]));
    server.call("removeGame", json!({ "id": 2 }));
    let mut tree = server.call("game", json!({ "id": 3 }));
    tree["nodes"][1]["move"] = json!("5g5f");
    assert_eq!(server.call("saveGame", json!({ "tree": tree, "id": 3 }))["id"], 3);
    assert_eq!(explored(&server, "startpos"), json!([["5g5f", 1, [0, 0], 1], ["7g7f", 1, [1, 0], 0]]));
    assert_eq!(found(&server, "variant=shogi&position=startpos"), json!([3, 1]));
    server.send("GET /api/games/2/record", b"").assert_refused(404, "not-found");
}

#[test]
fn a_position_counts_alike_early_and_late_in_a_game_and_across_the_index() {
    let folder = tempfile::tempdir().unwrap();
    let server = Server::in_folder(folder.path(), &[]);
    let detour = "2h3h 8b7b 3h4h 7b6b 4h5h 6b5b 5h6h 5b4b 6h7h 4b3b 7h1h 3b9b 1h3h 9b6b 3h2h 6b8b";
    server.ask("POST /api/games", b"startpos moves 7g7f 3c3d");
    let library = rusqlite::Connection::open(folder.path().join("library.sqlite")).unwrap();
    library.execute("UPDATE sqlite_sequence SET seq = 50000 WHERE name = 'games'", []).unwrap();
    server.ask("POST /api/games", format!("startpos moves {detour} 7g7f 3c3d").as_bytes());
    server.ask("POST /api/games", b"startpos moves 7g7f 8c8d");
    assert_eq!(
        explored(&server, "startpos moves 7g7f"),
        json!([["3c3d", 2, [0, 0], 0], ["8c8d", 1, [0, 0], 0]])
    );
    assert_eq!(found(&server, "variant=shogi&position=startpos moves 7g7f"), json!([50_002, 50_001, 1]));
}

#[test]
fn a_game_of_a_variant_file_outlives_the_file() {
    let folder = tempfile::tempdir().unwrap();
    let variants = folder.path().join("variants");
    let server = Server::in_folder(folder.path(), &[]);
    fs::create_dir(&variants).unwrap();
    fs::write(variants.join("ours.toml"), "name = \"ours\"\nextends = \"minishogi\"\n").unwrap();
    fs::write(variants.join("faulty.toml"), "name = \"faulty\"\nextend = \"minishogi\"\n").unwrap();
    let menu = server.call("menu", json!({}));
    assert!(menu["faults"][0]["message"].as_str().unwrap().contains("extend"), "{menu}");
    let id = &list(&menu["variants"]).iter().find(|variant| variant["file"] == true).unwrap()["id"];
    let table = server.table(["human", "human"], json!({ "variant": id }));
    server.socket(&table).play(0, "5d5c");
    drop(server);

    fs::remove_dir_all(variants).unwrap();
    let server = Server::in_folder(folder.path(), &[]);
    let mut line = server.socket(&table);
    line.act("resign");
    let tree = server.call("game", json!({ "id": line.ending()["id"] }));
    assert_eq!((&tree["variant"], &tree["nodes"][1]["move"]["move"]), (id, &json!("5d5c")));
}
