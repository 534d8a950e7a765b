//! What the search and the solver ask about a move.

use gunbai_core::isa::Portable;
use gunbai_core::{Position, Searchable, Stage};
use gunbai_shogi::spec;

use crate::model::POSITIONS;
use crate::properties::{after, generated};
use crate::{parse_move, position};

#[test]
fn a_mate_in_one_is_never_wrong_and_seldom_missed() {
    let (mut found, mut existing) = (0, 0);
    for root in POSITIONS.iter() {
        for mv in generated(Portable, root, Stage::All).into_iter().step_by(8) {
            let position = after(root, mv);
            let mut mates = generated(Portable, &position, Stage::Checks);
            mates.retain(|&check| !after(&position, check).has_moves());
            if let Some(mate) = position.mate_in_one(Portable) {
                assert!(mates.contains(&mate), "{position:?} {:?}", position.unpack(mate));
                found += 1;
            }
            existing += usize::from(!mates.is_empty() && !position.in_check());
        }
    }
    assert!(existing > 1000 && 10 * found > 8 * existing, "found {found} of {existing}");
}

#[test]
fn a_pawn_drop_is_no_mate() {
    assert_eq!(position("kn7/9/1G7/9/9/9/9/9/9 b P 1").mate_in_one(Portable), None);
    assert!(position("kn7/9/1G7/9/9/9/9/9/9 b L 1").mate_in_one(Portable).is_some());
}

#[test]
fn only_a_single_distant_check_can_be_blocked() {
    for (sfen, expected) in [
        ("4k4/9/9/9/4R4/9/9/9/9 w - 1", true),
        ("4k4/4R4/9/9/9/9/9/9/9 w - 1", false),
        ("4k4/9/3N5/9/9/9/9/9/9 w - 1", false),
        ("4k4/9/9/9/B3R4/9/9/9/9 w - 1", false),
    ] {
        assert_eq!(position(sfen).check_can_be_blocked(), expected, "{sfen}");
    }
}

#[test]
fn exchanges_come_to_the_pieces_won_and_lost() {
    let value = |letters| spec().piece(spec().kind_of(letters).unwrap()).value;
    let taken = |letters| 2 * value(letters);
    for (sfen, mv, balance) in [
        ("9/9/9/4p4/9/9/9/4R4/9 b - 1", "5h5d", taken("P")),
        ("9/9/4g4/4p4/9/9/9/4R4/9 b - 1", "5h5d", taken("P") - taken("R")),
        ("9/9/4g4/4p4/4P4/9/9/4R4/9 b - 1", "5e5d", taken("P")),
        ("9/4l4/4g4/4p4/4S4/9/9/4L4/9 b - 1", "5e5d", taken("P") - taken("S") + taken("G") - taken("L")),
        ("9/9/4k4/4p4/9/9/9/4R4/4L4 b - 1", "5h5d", taken("P")),
        ("9/9/4k4/4p4/9/9/9/4R4/9 b - 1", "5h5d", taken("P") - taken("R")),
        ("9/9/4p4/9/9/9/9/9/9 b G 1", "G*5d", -taken("G")),
        ("9/9/9/4P4/9/9/9/9/9 b - 1", "5d5c+", value("+P") - value("P")),
    ] {
        let position = position(sfen);
        let mv = position.pack(parse_move(mv)).unwrap();
        assert!(position.exchange_at_least(Portable, mv, balance), "{sfen}");
        assert!(!position.exchange_at_least(Portable, mv, balance + 1), "{sfen}");
    }
}

#[test]
fn only_pointless_refusals_to_promote_are_dominated() {
    let position = position("9/9/9/P1S3N2/9/6N2/9/3B4R/1L7 b - 1");
    let is_dominated = |text| position.is_dominated(position.pack(parse_move(text)).unwrap());
    assert!(["9d9c", "8i8b", "1h1c", "6h1c"].into_iter().all(is_dominated));
    assert!(!["9d9c+", "8i8c", "7d7c", "1h1d"].into_iter().any(is_dominated));
}

#[test]
fn the_evaluation_likes_material_and_a_castle() {
    let score = |sfen: &str| position(sfen).evaluate(Portable);
    assert!(score(&spec().start).abs() < 50);
    assert!(spec().handicaps.iter().all(|handicap| score(&handicap.position) < -200));
    let castled = "lnsgkgsnl/1r5b1/ppppppppp/9/9/9/PPPPPPPPP/1BSRG1SK1/LN3G1NL b - 1";
    assert!(score(castled) > score(&spec().start) + 50);
}
