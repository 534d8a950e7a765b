//! CSA, from its first version to 3.0.

use std::time::Duration;

use gunbai_core::{Outcome, Position, Reason, Side};
use gunbai_games::Variant;
use gunbai_record::{Eval, Field, Format, csa, write_all};

use crate::common::{assert_survives, document, error, main_line, record};

#[test]
fn a_position_is_read_in_each_of_its_forms() {
    let start = |text: &str| record(text).start().text();
    assert_eq!(start("PI82HI22KA\n-"), "lnsgkgsnl/9/ppppppppp/9/9/9/PPPPPPPPP/1B5R1/LNSGKGSNL w - 1");
    assert_eq!(start("P-51OU\nP-00AL\nP+53TO00KI\n+"), "4k4/9/4+P4/9/9/9/9/9/9 b G2r2b3g4s4n4l17p 1");
    let position = Variant::SHOGI.parse_game("startpos moves 7g7f 3c3d 8h2b+").unwrap().position().clone();
    let rows = csa::position_text(&position);
    for text in [rows.replace(" \n", "\n"), rows.replace("  ", " "), rows] {
        assert_eq!(record(&text).start().key(), position.key(), "{text}");
    }
    assert_eq!(error("V2\nPI82KA\n-"), "line 2: the start position has no 82KA to take away");
    assert!(error("P1-KY-KE\n+").starts_with("line 1: row P1 is too short"));
}

#[test]
fn version_3_gives_milliseconds_evaluations_and_notes() {
    let record = record(
        "'CSA encoding=UTF-8\nV3.0\nN+a,b\n$NOTE:x\\ny\\\\n\nPI\n+\n+7776FU,T1.25\n'*hello, T5\n'** 30\n%MAX_MOVES",
    );
    let first = record.main_line().next().unwrap();
    assert_eq!(
        (record.headers.get(&Field::First), record.headers.get(&Field::Note)),
        (Some("a,b"), Some("x\ny\\n"))
    );
    assert_eq!(record.time(first), Some(Duration::from_millis(1250)));
    let notes = record.notes(first);
    assert_eq!((notes.comment.as_str(), notes.evaluation), ("hello, T5", Some(Eval::Centipawns(30))));
    assert_eq!(record.outcome(), Some(Outcome::draw(Reason::MoveLimit)));
}

#[test]
fn a_file_holds_several_games() {
    let records =
        document("V2.2\nN+a\nPI\n+\n+7776FU\n%TORYO\n/\nN+b\nPI\n+\n+2726FU -8384FU\nV2.2\nPI\n+\n/\n")
            .records;
    assert_eq!(records.iter().map(main_line).collect::<Vec<_>>(), ["7g7f", "2g2f 8c8d", ""]);
    assert!(document(&write_all(&records, Format::Csa).unwrap().text).records == records);
    let one = write_all(&records, Format::Kifu).unwrap();
    assert_eq!(one.losses, ["kifu cannot hold several games; only the first of 3 is written"]);
}

#[test]
fn moving_twice_is_a_foul_only_if_the_file_says_so() {
    let foul = record("PI\n+\n+7776FU\n+2726FU\n%+ILLEGAL_ACTION");
    assert_eq!(foul.outcome(), Some(Outcome::win(Side::Second, Reason::IllegalMove)));
    assert!(foul.foul().is_some());
    assert!(error("PI\n+\n+7776FU\n+2726FU").starts_with("line 4: +2726FU is illegal"));
}

#[test]
fn a_broken_move_is_reported() {
    assert!(error("PI\n+\n+7776XX").starts_with("line 3: `+7776XX` is not a move"));
    assert!(error("PI\n+\n+7776KI\n-3334FU").ends_with("the piece on 7g is a pawn, not a gold"));
    assert_eq!(document("PI\n+\n7776FU").warnings[0].line, Some(3));
}

#[test]
fn a_first_move_out_of_turn_stays_a_foul_below_a_diagram() {
    assert_survives(&record("PI82HI\n+\n-3334FU\n%-ILLEGAL_ACTION"), Format::Ki2, "gote moves first");
}
