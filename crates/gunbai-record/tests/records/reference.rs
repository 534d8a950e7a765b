//! Records as people saved them, with values from other programs.

use std::fs;
use std::path::PathBuf;

use encoding_rs::{EUC_JP, SHIFT_JIS};
use gunbai_core::{Outcome, Position, Reason};
use gunbai_record::{Format, Record, read, read_file};
use serde_json::Value;

use crate::common::{assert_survives, main_line};

fn folder() -> PathBuf {
    PathBuf::from(std::env::var_os("GUNBAI_DATA").expect("GUNBAI_DATA names the reference data"))
        .join("records")
}

/// Each row of the table with its file's path and first game.
fn rows(table: &str) -> Vec<(Value, PathBuf, Record)> {
    let row = |line| {
        let row: Value = serde_json::from_str(line).unwrap();
        let path = folder().join(row["file"].as_str().unwrap());
        let record = read_file(&path, &[]).unwrap_or_else(|error| panic!("{error}")).records.remove(0);
        (row, path, record)
    };
    fs::read_to_string(folder().join(table)).unwrap().lines().map(row).collect()
}

fn all_rows() -> impl Iterator<Item = (Value, PathBuf, Record)> {
    rows("expected.jsonl").into_iter().chain(rows("fouls.jsonl"))
}

#[test]
#[ignore = "needs the reference data"]
fn reference_records_give_their_start_moves_and_nodes() {
    let rows = rows("expected.jsonl");
    assert_eq!(rows.len(), 256);
    let without_number = |text: &str| text.split(' ').take(3).collect::<Vec<_>>().join(" ");
    for (row, path, record) in rows {
        let moves: Vec<&str> =
            row["moves"].as_array().unwrap().iter().map(|mv| mv.as_str().unwrap()).collect();
        assert_eq!(record.start().text(), row["start"], "{path:?}");
        assert_eq!(main_line(&record), moves.join(" "), "{path:?}");
        let last = record.game().position().text();
        assert_eq!(without_number(&last), without_number(row["final"].as_str().unwrap()), "{path:?}");
        assert_eq!(record.move_count(), row["nodes"], "{path:?}");
        assert_eq!(record.foul(), None, "{path:?}");
    }
}

#[test]
#[ignore = "needs the reference data"]
fn reference_fouls_are_kept() {
    let rows = rows("fouls.jsonl");
    assert_eq!(rows.len(), 3);
    for (row, path, record) in rows {
        let game = record.game();
        assert_eq!(game.spec().move_text(record.foul().unwrap()), row["move"], "{path:?}");
        assert_eq!(game.moves().len() + 1, row["ply"], "{path:?}");
        assert_eq!(game.position().text(), row["position_before"], "{path:?}");
        assert_eq!(record.outcome(), Some(Outcome::win(!game.position().turn(), Reason::IllegalMove)));
    }
}

#[test]
#[ignore = "needs the reference data"]
fn reference_records_survive_every_format() {
    for (_, path, record) in all_rows() {
        for &format in Format::ALL {
            assert_survives(&record, format, &path.display().to_string());
        }
    }
}

/// The text as other systems, editors and people would save it.
fn other_savings(text: &str) -> Vec<(&'static str, Vec<u8>)> {
    let utf16 = |text: &str, bytes: fn(u16) -> [u8; 2]| text.encode_utf16().flat_map(bytes).collect();
    let marked = format!("\u{feff}{text}");
    let mut savings = vec![
        ("UTF-8 with a BOM", marked.clone().into()),
        ("UTF-16LE with a BOM", utf16(&marked, u16::to_le_bytes)),
        ("UTF-16BE with a BOM", utf16(&marked, u16::to_be_bytes)),
        ("UTF-16LE", utf16(text, u16::to_le_bytes)),
        ("UTF-16BE", utf16(text, u16::to_be_bytes)),
        ("CR LF", text.replace('\n', "\r\n").into()),
        ("CR", text.replace('\n', "\r").into()),
        ("blank lines", format!("\n\n{}", text.replace('\n', "\n\n")).into()),
        ("trailing spaces", text.replace('\n', "  \t\n").into()),
        ("trimmed lines", text.lines().map(str::trim_end).collect::<Vec<_>>().join("\n").into()),
        ("a title", format!("2024 年度 名局集（第１局）\n\n{text}").into()),
        ("an English title", format!("Tokyo Open, round 3\n{text}").into()),
    ];
    for encoding in [SHIFT_JIS, EUC_JP] {
        let (bytes, ..) = encoding.encode(text);
        if encoding.decode(&bytes).0 == text {
            savings.push((encoding.name(), bytes.into_owned()));
        }
    }
    savings
}

#[test]
#[ignore = "needs the reference data"]
fn reference_records_saved_another_way_read_the_same() {
    for (_, path, record) in all_rows() {
        let bytes = fs::read(&path).unwrap();
        let (text, ..) = [encoding_rs::UTF_8, SHIFT_JIS, EUC_JP]
            .map(|encoding| encoding.decode(&bytes))
            .into_iter()
            .find(|(.., damaged)| !damaged)
            .unwrap();
        for (way, bytes) in other_savings(&text.replace("\r\n", "\n")) {
            let document = read(&bytes, &[]).unwrap_or_else(|error| panic!("{path:?} with {way}: {error}"));
            assert!(document.records[0] == record, "{path:?} with {way}");
        }
    }
}
