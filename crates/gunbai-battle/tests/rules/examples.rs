//! Single rules, each in the smallest position that shows it.

use gunbai_battle::BattlePosition;
use gunbai_battle::Reading::{self, ChessBattle, Shakhboi};
use gunbai_core::{Position, PositionError, Rule, Square, perft};

use crate::{mv, parse, placed, setup_of, sorted_moves};

#[test]
fn counts_from_the_start() {
    let counts =
        |reading: Reading| [1, 2, 3, 4].map(|depth| perft(&parse(reading, &reading.spec().start), depth));
    assert_eq!(counts(ChessBattle), [52, 2704, 167_692, 10_298_071]);
    assert_eq!(counts(Shakhboi)[3], 10_296_543);
}

/// Game libraries store these numbers.
#[test]
fn keys_never_change() {
    let mut position = parse(ChessBattle, &ChessBattle.spec().start);
    let start = position.key();
    position.play(mv("d3d5")).unwrap();
    assert_eq!(
        [start, position.key(), parse(Shakhboi, &Shakhboi.spec().start).key()],
        [4_700_334_175_772_123_892, 2_283_402_569_019_709_445, 3_033_979_667_013_565_979]
    );
}

#[test]
fn each_refusal_names_its_rule_and_marks_its_cause() {
    let cases = [
        (ChessBattle, "Sc3", "c3b2", Rule::OffBoard, ""),
        (ChessBattle, "Ba3", "a3c1", Rule::OffBoard, ""),
        (ChessBattle, "Sc3", "d4d5", Rule::NoPiece, ""),
        (ChessBattle, "sc3", "c3c4", Rule::WrongSide, "c3"),
        (ChessBattle, "Sc3", "c3c5", Rule::Unreachable, ""),
        (ChessBattle, "Sc3", "c3c4+", Rule::CannotPromote, ""),
        (ChessBattle, "Sc3", "S*c4", Rule::NotInHand, ""),
        (ChessBattle, "Sc3 Sc4", "c3c4", Rule::OwnPiece, "c4"),
        (ChessBattle, "Sd3 sd5", "d3d5", Rule::CannotCapture, "d5"),
        (ChessBattle, "Gd5 sd4", "d5d4", Rule::CannotCapture, "d4"),
        (ChessBattle, "Md5 td7", "d5d7", Rule::Immune, "d7"),
        (ChessBattle, "Md4 td5 sd6", "d4d6", Rule::Blocked, "d5"),
        (ChessBattle, "Gd4 Sd5 sd6 sd7", "d4d7", Rule::Blocked, "d6"),
        (ChessBattle, "Bd4 Sd5 Sd6", "d4d7", Rule::Blocked, "d5 d6"),
        (ChessBattle, "Cf4 sf5 sg5", "f4h7", Rule::Blocked, "f5 g5"),
        (ChessBattle, "bg9 sg7 sg5 Md5", "d5g5", Rule::LeavesCheck, "g9"),
        (ChessBattle, "bg9 sg7 sg5 Sd11", "d11d12:g7", Rule::LeavesCheck, "g9"),
        (ChessBattle, "ci4 Sg2 Sh2", "h2i2", Rule::LeavesCheck, "i4"),
        (ChessBattle, "Sd11 sk7", "d11d12", Rule::VictimNeeded, ""),
        (ChessBattle, "Sd11 sk7", "d11d12:g12", Rule::BadVictim, "g12"),
        (ChessBattle, "Sd10 sk7", "d10d11:k7", Rule::BadVictim, "k7"),
        (Shakhboi, "Gd4 Sd5 Sd6 sd7", "d4d7", Rule::Blocked, "d5 d6"),
        (Shakhboi, "Sd11 sk7 md9", "d11d12:k7", Rule::BreakthroughAttacked, "d9"),
        (Shakhboi, "Sd4", "d4d5", Rule::GameOver, ""),
    ];
    for (reading, pieces, text, rule, marks) in cases {
        let refusal = placed(reading, pieces).play(mv(text)).expect_err(text);
        let names: Vec<_> = refusal.marks.iter().map(|&square| reading.spec().square_name(square)).collect();
        assert_eq!((refusal.rule, names.join(" ").as_str()), (rule, marks), "{pieces}: {text}: {refusal}");
    }
}

#[test]
fn a_refusal_reads_as_a_clause() {
    let refusal = placed(ChessBattle, "bg9 Sg5").play(mv("g5f5")).unwrap_err();
    assert_eq!(refusal.message, "Red's headquarters would be in check from the bomber on g9");
}

#[test]
fn a_breakthrough_can_answer_two_checks_at_once() {
    let position = placed(ChessBattle, "Hd8 Se11 gd12 ta8 bl8 hj12");
    let breakthroughs: Vec<_> =
        sorted_moves(&position).into_iter().filter(|text| text.contains(':')).collect();
    assert_eq!(breakthroughs, ["e11d12:l8"]);
}

#[test]
fn every_fault_of_a_setup_is_listed() {
    let faults = |setup| match BattlePosition::from_setup(ChessBattle, &setup) {
        Err(PositionError::Impossible(faults)) => faults,
        other => panic!("{other:?}"),
    };
    assert_eq!(
        faults(setup_of("Hc1 Hd1 Gg8 Ta1")),
        [
            "the tank on a1 stands on a missing square",
            "Red has 2 headquarters",
            "White is in check from the gun on g8, but it is Red's move"
        ]
    );
    let mut headless = setup_of("");
    headless.board[Square::new(6, 0).index()] = None;
    assert_eq!(faults(headless), ["White has no headquarters"]);
}

#[test]
fn a_position_with_thousands_of_moves_works() {
    let crowd = "ssssssssssss/".repeat(7);
    let position = parse(ChessBattle, &format!("**8**/**SSSSSSSS**/12/{crowd}**8**/**H6h** r"));
    assert!(position.legal_moves().len() > 1800);
    assert_eq!(perft(&position, 1), position.legal_moves().len() as u64);
}
