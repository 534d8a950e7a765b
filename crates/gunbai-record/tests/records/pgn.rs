//! Our PGN-style text.

use std::time::Duration;

use gunbai_core::{Outcome, Reason, Side};
use gunbai_games::Variant;
use gunbai_record::{Eval, Field, Format, Mark, Record, write};

use crate::common::{document, error, main_line, record};

#[test]
fn version_1_still_opens() {
    let record = record(include_str!("../fixtures/version-1.pgn"));
    assert_eq!((record.variant(), main_line(&record).as_str()), (Variant::CHESS_BATTLE, "d3d5 d10d9 d5d6"));
    assert_eq!(record.headers.get(&Field::First), Some("Anna \"the Gun\""));
    assert_eq!(record.headers.get(&Field::named("Result")), Some("a header of that name"));
    assert_eq!(
        (record.outcome(), record.move_count()),
        (Some(Outcome::win(Side::First, Reason::Resignation)), 4)
    );
    let line: Vec<_> = record.main_line().collect();
    assert_eq!(record.time(line[0]), Some(Duration::from_millis(1500)));
    assert_eq!(record.notes(line[0]).evaluation, Some(Eval::Centipawns(35)));
    let notes = record.notes(line[1]);
    assert_eq!((notes.mark, notes.bookmark.as_str()), (Some(Mark::Mistake), "here"));
    assert_eq!(notes.comment, "Two\nlines, with } and [%eval 1].");
}

#[test]
fn a_newer_version_is_refused_by_name() {
    assert!(error("[Gunbai \"2\"]\n*").starts_with("line 1: the record has format version 2"));
}

#[test]
fn a_text_typed_by_hand_may_use_any_notation() {
    let records = document(
        "My games\n\n1. 7g7f P34 ; aside\n2.Bx2b+! $1 同　銀 0-1\n\nThe next\n[Event \"x\"]\n1. P-2f",
    )
    .records;
    assert_eq!(records.iter().map(main_line).collect::<Vec<_>>(), ["7g7f 3c3d 8h2b+ 3a2b", "2g2f"]);
    assert_eq!(records[0].outcome(), Some(Outcome::win(Side::Second, Reason::Resignation)));
}

#[test]
fn what_is_left_open_is_reported_where_it_began() {
    assert_eq!(error("1. P-7f\n{never\n\n"), "line 2: a comment is never closed");
    assert_eq!(error("1. P-7f\n(1. P-2f\n"), "line 2: a variation is never closed");
    assert!(error("1. P-7f\nQ-3d").starts_with("line 2: `Q-3d` is not a move"));
}

#[test]
fn a_record_of_a_users_game_carries_its_rules() {
    let variant =
        Variant::from_definition("version = 1\nname = \"house\"\nextends = \"minishogi\"\n").unwrap();
    let original = Record::from_game(&variant.parse_game("startpos moves 1e1b").unwrap());
    assert!(record(&write(&original, Format::Pgn).unwrap().text) == original);
    assert!(write(&original, Format::Kif).unwrap_err().to_string().contains("use pgn"));
}
