//! Exchanges and the hand-made evaluation.

use gunbai_battle::Reading::ChessBattle;
use gunbai_core::Searchable;
use gunbai_core::isa::Portable;

use crate::{mv, placed};

fn value(letter: &str) -> i32 {
    let spec = ChessBattle.spec();
    spec.piece(spec.kind_of(letter).unwrap()).value
}

#[test]
fn exchanges_know_shots_and_immunities() {
    let cases = [
        ("Bd4 sd8", "d4d8", value("S")),
        ("Bd4 sd8 sd9", "d4d8", value("S") - value("B")),
        // A shooter is never taken back, and nothing is left to take back from one.
        ("Md5 sd8 sd9", "d5d8", value("S")),
        ("Sd7 Se7 sd8 gd11", "d7d8", 0),
        ("Sd7 Se7 sd8 sd9", "d7d8", value("S")),
        ("Td6 sd8 sd9 ma8", "d6d8", value("S")),
        ("Bd4 sd8 td10", "d4d8", value("S")),
        ("Cd4 se7 Se6 sf8", "d4e7", 2 * value("S") - value("C")),
        ("Cd4 sf8", "d4e7", -value("C")),
        ("Bf4 sf11", "f4f11", value("S") - value("B")),
        ("Bf4 sf11 Se10", "f4f11", value("S")),
        ("Sd11 gc12 bk7", "d11c12:k7", value("G") + value("B") - value("S")),
    ];
    for (pieces, text, result) in cases {
        let position = placed(ChessBattle, pieces);
        let packed = position.pack(mv(text)).expect(pieces);
        let reaches = |threshold| position.exchange_at_least(Portable, packed, threshold);
        assert!(reaches(result) && !reaches(result + 1), "{pieces}: {text}");
    }
}

#[test]
fn the_evaluation_rewards_progress() {
    let score = |pieces| placed(ChessBattle, pieces).evaluate(Portable);
    assert!(score("Sd10 bk7") > score("Sd8 bk7") && score("Sd8 bk7") > score("Sd4 bk7"));
    assert!(score("Ba5 hj12") > score("Ba5 hh7"), "the quarry belongs on the rim");
    assert!(score("Ba5 hj12 Hi9") > score("Ba5 hj12 Hd2"), "the hunter's headquarters helps");
}
