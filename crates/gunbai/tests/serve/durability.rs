//! Nothing that was confirmed or stored is lost.

use std::path::Path;
use std::sync::mpsc;
use std::time::Duration;
use std::{fs, thread};

use rusqlite::Connection;
use serde_json::{Value, json};

use crate::client::{Server, Socket, command, each, list};

struct Game {
    table: String,
    confirmed: Vec<Value>,
}

impl Game {
    fn new(server: &Server, variant: &str) -> Game {
        Game { table: server.table(["human", "human"], json!({ "variant": variant })), confirmed: Vec::new() }
    }

    /// Sits down again and checks that every confirmed move is there. One more may be, stored but unconfirmed.
    fn resume(&mut self, server: &Server) -> (Socket, Value) {
        let mut line = server.socket(&self.table);
        let state = line.first("state");
        let stored = list(&each(&state["moves"], "move")).to_vec();
        assert!(stored.starts_with(&self.confirmed) && stored.len() <= self.confirmed.len() + 1);
        self.confirmed = stored;
        (line, state)
    }

    fn play_until_cut_off(
        &mut self,
        (mut line, mut state): (Socket, Value),
        seed: u64,
        moved: mpsc::Sender<()>,
    ) {
        let mut random = fastrand::Rng::with_seed(seed);
        while state["view"]["result"].is_null() {
            let text = random.choice(list(&state["view"]["moves"])).unwrap()["move"].clone();
            line.send(json!({ "type": "move", "move": text, "ply": self.confirmed.len() }));
            let Some(next) = line.next().filter(|next| next["error"]["code"] != "too-fast") else { return };
            assert_eq!(next["moves"][0]["move"], text, "{next}");
            self.confirmed.push(text);
            let _ = moved.send(());
            state = next;
        }
    }
}

#[test]
fn no_confirmed_move_is_lost_in_twenty_kills() {
    let (folder, mut random) = (tempfile::tempdir().unwrap(), fastrand::Rng::with_seed(1));
    let mut server = Server::in_folder(folder.path(), &[]);
    let mut games = Vec::<Game>::new();
    for _ in 0..20 {
        let mut seats = Vec::from_iter(games.iter_mut().map(|game| game.resume(&server)));
        while seats.iter().filter(|(_, state)| state["view"]["result"].is_null()).count() < 3 {
            games.push(Game::new(&server, ["shogi", "chess-battle"][games.len() % 2]));
            seats.push(games.last_mut().unwrap().resume(&server));
        }
        thread::scope(|scope| {
            let (moved, under_way) = mpsc::channel();
            for (game, seat) in games.iter_mut().zip(seats) {
                let (seed, moved) = (random.u64(..), moved.clone());
                scope.spawn(move || game.play_until_cut_off(seat, seed, moved));
            }
            drop(moved);
            under_way.recv().unwrap();
            thread::sleep(Duration::from_micros(random.u64(..60_000)));
            server.kill();
        });
        server = Server::in_folder(folder.path(), &[]);
    }
    games.iter_mut().for_each(|game| drop(game.resume(&server)));
}

#[test]
fn an_adjourned_game_keeps_its_offer_and_its_clock_waits_for_both_but_runs_on_when_one_leaves() {
    let folder = tempfile::tempdir().unwrap();
    let server = Server::in_folder(folder.path(), &[]);
    let table = server.table(["human", "friend"], json!({ "clock": { "main": 3_600_000 } }));
    let mut owner = server.socket(&table);
    let link = crate::client::seat(&owner.first("state")["links"]["friend"]);
    let mut friend = server.socket(&link);
    friend.send(json!({ "type": "join", "name": "" }));
    assert_eq!(owner.first("state")["clock"]["running"], "first");
    friend.act("draw");
    friend.until(|state| state["offer"].is_object());
    drop(friend);
    let alone = owner.until(|state| state["players"][1]["present"] == false);
    assert_eq!(alone["clock"]["running"], "first");
    drop(server);

    let server = Server::in_folder(folder.path(), &[]);
    let mut owner = server.socket(&table);
    let state = owner.first("state");
    assert_eq!((&state["clock"]["running"], &state["halt"]), (&Value::Null, &json!("adjourned")));
    assert_eq!(state["offer"], json!({ "what": "draw", "by": "second" }));
    let _friend = server.socket(&link);
    assert_eq!(owner.first("state")["clock"]["running"], "first");
}

#[test]
fn a_move_that_cannot_be_stored_is_not_confirmed() {
    let folder = tempfile::tempdir().unwrap();
    let server = Server::in_folder(folder.path(), &[]);
    let table = server.table(["human", "human"], Value::Null);
    let mut line = server.socket(&table);
    line.play(0, "7g7f");
    let library = Connection::open(folder.path().join("library.sqlite")).unwrap();
    library
        .execute_batch("CREATE TRIGGER full BEFORE UPDATE ON tables BEGIN SELECT RAISE(FAIL, 'full'); END")
        .unwrap();
    line.send(json!({ "type": "move", "move": "3c3d", "ply": 1 }));
    assert_eq!(line.next().unwrap()["error"]["code"], "storage");
    library.execute_batch("DROP TRIGGER full").unwrap();
    server.socket(&table).play(1, "8c8d");
}

#[test]
fn two_servers_on_one_library_never_overwrite_each_others_moves() {
    let folder = tempfile::tempdir().unwrap();
    let servers = [(); 2].map(|()| Server::in_folder(folder.path(), &[]));
    let table = servers[0].table(["human", "human"], Value::Null);
    let [mut one, mut other] = servers.each_ref().map(|server| server.socket(&table));
    other.first("state");
    one.play(0, "7g7f");
    other.send(json!({ "type": "move", "move": "2g2f", "ply": 0 }));
    assert_eq!(other.refusal()["code"], "storage");
    assert_eq!(servers[1].socket(&table).first("state")["moves"][0]["move"], "7g7f");
}

#[track_caller]
fn assert_refused_untouched(data: &Path, cause: &str) {
    let before = fs::read(data.join("library.sqlite")).unwrap();
    let output = command(data).args(["--port", "0"]).output().unwrap();
    let message = String::from_utf8_lossy(&output.stderr);
    assert!(output.status.code() == Some(1) && message.contains(cause), "{message}");
    assert!(fs::read(data.join("library.sqlite")).unwrap() == before);
}

fn version_1(data: &Path) -> Connection {
    let library = Connection::open(data.join("library.sqlite")).unwrap();
    library.execute_batch(include_str!("library-1.sql")).unwrap();
    library
}

#[test]
fn a_newer_damaged_or_foreign_library_is_refused_untouched() {
    let folder = tempfile::tempdir().unwrap();
    let (data, file) = (folder.path(), folder.path().join("library.sqlite"));
    drop(version_1(data));
    let sound = fs::read(&file).unwrap();
    Connection::open(&file).unwrap().execute_batch("PRAGMA user_version = 999").unwrap();
    assert_refused_untouched(data, "a newer Gunbai wrote it (version 999");

    let mut overwritten = sound.clone();
    overwritten[8192..16_384].fill(0x55);
    for damaged in
        [&overwritten[..], &sound[..sound.len() / 2], b"This is no database, though long enough for one."]
    {
        fs::write(&file, damaged).unwrap();
        assert_refused_untouched(data, "damaged");
    }
    fs::remove_file(&file).unwrap();
    Connection::open(&file).unwrap().execute_batch("CREATE TABLE recipes (name)").unwrap();
    assert_refused_untouched(data, "another program's");
}

#[test]
fn a_library_of_version_1_opens() {
    let folder = tempfile::tempdir().unwrap();
    drop(version_1(folder.path()));
    let server = Server::in_folder(folder.path(), &[]);
    for game in list(&server.get("/api/games")["games"]) {
        let tree = server.call("game", json!({ "id": game["id"] }));
        let played =
            server.call("explorer", json!({ "variant": tree["variant"], "position": tree["start"] }));
        assert_eq!(played["moves"][0]["move"], tree["nodes"][1]["move"], "a position's key has changed");
    }
    assert_eq!(each(&server.get("/api/games")["games"], "id"), json!([4, 3, 2, 1]));
    assert_eq!(server.call("progress", json!({})), json!({ "lesson:shogi:pawn": true }));
    let table = crate::client::seat(&server.call("tables", json!({}))["tables"][0]["token"]);
    assert_eq!(server.socket(&table).play(1, "3c3d")["clock"]["byoyomi"], 30_000);
}

#[cfg(unix)]
#[test]
fn a_server_that_is_asked_to_end_leaves_one_whole_file() {
    for signal in ["INT", "TERM"] {
        let folder = tempfile::tempdir().unwrap();
        let mut server = Server::in_folder(folder.path(), &[]);
        server.ask("POST /api/games", b"startpos moves 7g7f");
        let mut playing = server.socket(&server.table(["human", "human"], Value::Null));
        playing.play(0, "2g2f");
        assert!(server.signal(signal).success());
        let files =
            Vec::from_iter(fs::read_dir(folder.path()).unwrap().map(|file| file.unwrap().file_name()));
        assert_eq!(files, ["library.sqlite"], "{signal}");
        let server = Server::in_folder(folder.path(), &[]);
        assert_eq!(each(&server.get("/api/games")["games"], "plies"), json!([1]));
        assert_eq!(server.call("tables", json!({}))["tables"][0]["game"]["plies"], 1);
    }
}

#[test]
fn a_backup_carries_a_library_of_version_1_to_another_server() {
    let folder = tempfile::tempdir().unwrap();
    drop(version_1(folder.path()));
    let (old, new) = (Server::in_folder(folder.path(), &[]), Server::new(&[]));
    let backup = old.try_call("backup", &json!({}));
    assert!(backup.head.contains(".gunbai-backup\""), "{}", backup.head);
    let restored = new.ask("POST /page/call/restore", &backup.body);
    assert_eq!((&restored["games"], &restored["warnings"]), (&json!(4), &json!([])));
    assert_eq!(new.get("/api/games"), old.get("/api/games"));
    assert_eq!(new.call("progress", json!({})), old.call("progress", json!({})));
    let table = crate::client::seat(&new.call("tables", json!({}))["tables"][0]["token"]);
    assert_eq!(new.socket(&table).play(1, "3c3d")["clock"]["byoyomi"], 30_000);
    assert_eq!(old.ask("POST /page/call/restore", &backup.body)["duplicates"], 4);
}

#[test]
fn a_taken_port_is_named() {
    let (server, folder) = (Server::new(&[]), tempfile::tempdir().unwrap());
    let output =
        command(folder.path()).args(["--port", server.host.rsplit(':').next().unwrap()]).output().unwrap();
    assert_eq!(output.status.code(), Some(1));
    assert!(String::from_utf8_lossy(&output.stderr).contains(&format!("cannot listen on {}", server.host)));
}
