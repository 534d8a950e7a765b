//! Backup and Restore.

use std::io::{Read, Write};

use flate2::Compression;
use flate2::read::GzDecoder;
use flate2::write::GzEncoder;
use serde_json::{Value, json};

use crate::browser::{Browser, OURS};

fn packed(text: &str) -> Vec<u8> {
    let mut file = GzEncoder::new(Vec::new(), Compression::fast());
    file.write_all(text.as_bytes()).unwrap();
    file.finish().unwrap()
}

fn unpacked(file: &[u8]) -> String {
    let mut text = String::new();
    GzDecoder::new(file).read_to_string(&mut text).unwrap();
    text
}

/// A library with an imported game, a lesson done, and an unfinished game of an added variant, with its token.
fn used() -> (Browser, String) {
    let mut browser = Browser::new();
    browser.upload("importGames", "▲７六歩\n*一行目\n*\"二\"行目\n△３四歩");
    browser.call("keepProgress", json!({ "key": "lesson", "value": { "step": 2 } }));
    let variant = browser.upload("addVariant", OURS)["id"].take();
    let token = browser.sit(json!({ "variant": variant }));
    browser.play(0, "5d5c");
    browser.local.leave(1);
    (browser, token)
}

fn counts(games: usize, duplicates: usize, others: usize) -> Value {
    json!({ "games": games, "duplicates": duplicates, "tables": others, "variants": others, "progress": others, "warnings": [] })
}

fn resume(browser: &mut Browser) -> Value {
    let token = browser.call("tables", json!({}))["tables"][0]["token"].take();
    browser.local.join(1, token.as_str().unwrap());
    browser.last_message()
}

#[test]
fn a_backup_carries_everything_but_the_tokens_and_restoring_twice_adds_nothing() {
    let ((mut old, token), mut new) = (used(), Browser::new());
    let backup = old.backup();
    assert!(!unpacked(&backup).contains(&token));
    assert_eq!(new.upload("restore", &backup), counts(2, 0, 1));
    assert_eq!(new.upload("restore", &backup), counts(0, 2, 0));
    assert_eq!(new.backup(), backup);
    let line = json!({ "variant": "shogi", "position": "startpos" });
    for (name, args) in [("menu", json!({})), ("game", json!({ "id": 1 })), ("explorer", line)] {
        assert_eq!(new.call(name, args.clone()), old.call(name, args));
    }
    resume(&mut new);
    new.play(1, "1b1c");
    new.local.leave(1);
    assert_eq!(Value::from_iter(new.games().iter().map(|game| game["plies"].clone())), json!([2, 2]));
}

#[test]
fn restoring_changes_nothing_that_is_there() {
    let (mut home, _) = used();
    let mut away = Browser::new();
    away.upload("importGames", "startpos moves 5g5f");
    away.call("keepProgress", json!({ "key": "lesson", "value": "further" }));
    away.upload("restore", home.backup());
    assert_eq!(away.call("progress", json!({})), json!({ "lesson": "further" }));
    assert_eq!(away.call("game", json!({ "id": 1 }))["nodes"][1]["move"]["move"], "5g5f");

    resume(&mut away);
    away.play(1, "1b1c");
    assert_eq!(away.upload("restore", home.backup())["tables"], 0, "it is further on here");
    assert_eq!(home.upload("restore", away.backup())["tables"], 1);
    let tables = home.call("tables", json!({}))["tables"].take();
    assert_eq!([&tables[0]["game"]["plies"], &tables[1]["game"]["plies"]], [2, 1]);
}

#[test]
fn a_file_that_is_cut_short_or_has_a_wrong_byte_restores_nothing() {
    let (backup, mut browser) = (used().0.backup(), Browser::new());
    let empty = browser.backup();
    // The first ten bytes of gzip hold a time and the like, which matter to nobody.
    for place in (10..backup.len()).step_by(7) {
        let mut changed = backup.clone();
        changed[place] ^= 0x01;
        for file in [&changed[..], &backup[..place]] {
            assert_eq!(browser.upload("restore", file)["error"]["code"], "bad-record", "{place}");
        }
    }
    assert_eq!(browser.backup(), empty);
}

#[test]
fn a_newer_foreign_or_forged_file_is_refused_with_its_cause() {
    let (text, mut browser) = (unpacked(&used().0.backup()), Browser::new());
    let empty = browser.backup();
    for (file, cause) in [
        (packed(&text.replace("backup\":1", "backup\":2")), "a newer Gunbai wrote this backup (version 2"),
        (b"startpos moves 7g7f".to_vec(), "not a Gunbai backup"),
        (Vec::new(), "not a Gunbai backup"),
        (packed(&format!("{text}{{\"recipe\": 1}}\n")), "damaged"),
        (packed(&text.replace("ours~", "ours~0")), "damaged"),
        (packed(&text.replace("\"times\":[", "\"times\":[1,")), "damaged"),
    ] {
        let refusal = browser.upload("restore", file)["error"].take();
        assert!(
            refusal["message"].as_str().is_some_and(|message| message.contains(cause)),
            "{cause}: {refusal}"
        );
    }
    assert_eq!(browser.backup(), empty);
}

#[test]
fn more_games_than_one_part_holds_all_arrive() {
    let (mut old, mut new) = (Browser::new(), Browser::new());
    let games = Vec::from_iter((0..2100).map(|number| format!("N+{number}\nPI\n+\n+7776FU\n")));
    old.upload("importGames", games.join("/\n"));
    assert_eq!(new.upload("restore", old.backup()), counts(2100, 0, 0));
}

/// The file pins version 1, and never changes.
#[test]
fn version_1_is_restored_with_stand_ins_for_players_that_need_the_server() {
    let mut browser = Browser::new();
    let restored = browser.upload("restore", packed(include_str!("backup-1.jsonl")));
    assert_eq!([&restored["games"], &restored["tables"], &restored["progress"]], [1, 2, 1], "{restored}");
    let state = resume(&mut browser);
    assert_eq!((&state["you"], &state["waiting"]), (&json!(["first", "second"]), &json!(false)));
    let tables = browser.call("tables", json!({}))["tables"].take();
    assert_eq!(tables[1]["game"]["players"][1], "Gunbai level 10");
}
