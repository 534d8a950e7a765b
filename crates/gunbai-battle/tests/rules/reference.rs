//! Move lists and counts from an independent implementation.

use gunbai_battle::BattlePosition;
use gunbai_core::{Position, perft};

use crate::{READINGS, parse, sorted_moves};

/// Each row's position and its remaining fields.
fn rows(file: &str) -> Vec<(BattlePosition, Vec<String>)> {
    let folder = std::env::var("GUNBAI_DATA").expect("GUNBAI_DATA names the folder of reference data");
    let table = std::fs::read_to_string(format!("{folder}/chess-battle/{file}")).unwrap();
    let row = |line: &str| {
        let fields: Vec<_> = line.split('\t').map(str::to_owned).collect();
        let reading = READINGS.into_iter().find(|reading| reading.spec().name == fields[0]).unwrap();
        (parse(reading, &fields[1]), fields[2..].to_vec())
    };
    let rows: Vec<_> = table.lines().skip(1).map(row).collect();
    assert!(!rows.is_empty());
    rows
}

#[test]
#[ignore = "needs the reference data"]
fn reference_move_lists() {
    for (position, fields) in rows("moves.tsv") {
        assert_eq!(sorted_moves(&position).join(" "), fields[0], "{}", position.text());
    }
}

#[test]
#[ignore = "needs the reference data"]
fn reference_counts() {
    for (position, fields) in rows("perft.tsv") {
        assert_eq!(
            perft(&position, fields[0].parse().unwrap()).to_string(),
            fields[1],
            "{}",
            position.text()
        );
    }
}
