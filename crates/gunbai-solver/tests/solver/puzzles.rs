//! The shipped mates, and judging moves in them.

use gunbai_core::{Move, Position, Refusal};
use gunbai_games::{AnyPosition, Variant};
use gunbai_solver::{Attempt, Counting, vet};

use crate::brute_force::{is_lost_within, mates_within};
use crate::{after, assert_mates, puzzles, shogi};

const GAMES: [Variant; 2] = [Variant::SHOGI, Variant::CHESS_BATTLE];

fn attempt(position: &AnyPosition, mv: Move, plies_left: usize) -> Result<Attempt, Refusal> {
    gunbai_solver::attempt(position, mv, plies_left, Counting::Plain)
}

fn hint(position: &AnyPosition, plies_left: usize) -> Option<Move> {
    gunbai_solver::hint(position, plies_left, Counting::Plain)
}

#[test]
fn in_a_book_futile_interpositions_do_not_count() {
    let position = shogi("8k/9/6NG1/9/9/9/9/9/R8 b 2g 1");
    let mv = position.spec().parse_move("9i9a").unwrap();
    assert!(matches!(attempt(&position, mv, 1), Ok(Attempt::Escapes { .. })) && hint(&position, 1).is_none());
    assert_eq!(gunbai_solver::attempt(&position, mv, 1, Counting::Book), Ok(Attempt::Mated));
    assert!(gunbai_solver::hint(&position, 1, Counting::Book).is_some());
}

#[test]
fn every_puzzle_has_one_solution() {
    for shipped in GAMES.into_iter().flat_map(puzzles) {
        assert_mates(&shipped.position, &shipped.solution);
        let vetted = vet(&shipped.position, 15, 1_000_000).unwrap_or_else(|| panic!("{}", shipped.id));
        assert_eq!(vetted.len(), shipped.solution.len(), "{}", shipped.id);
    }
}

#[test]
fn following_the_hints_solves_a_puzzle() {
    for shipped in GAMES.into_iter().flat_map(puzzles).step_by(12) {
        let mut position = shipped.position.clone();
        for left in (1..=shipped.solution.len()).rev().step_by(2) {
            let mv = hint(&position, left).unwrap();
            match attempt(&position, mv, left).unwrap() {
                Attempt::Continues { defence } if left > 1 => {
                    position = after(&after(&position, mv), defence)
                }
                judged => assert_eq!((judged, left), (Attempt::Mated, 1), "{}", shipped.id),
            }
        }
    }
}

#[test]
fn every_other_move_fails_and_brute_force_agrees() {
    let short = GAMES.into_iter().flat_map(puzzles).filter(|puzzle| puzzle.solution.len() == 3);
    for shipped in short.step_by(20) {
        let position = &shipped.position;
        for mv in position.legal_moves().into_iter().filter(|&mv| mv != shipped.solution[0]) {
            let next = after(position, mv);
            assert!(!is_lost_within(&next, 2));
            match attempt(position, mv, 3).unwrap() {
                Attempt::Escapes { defence } => assert!(!mates_within(&after(&next, defence.unwrap()), 1)),
                judged => assert!(judged == Attempt::NotCheck && !next.in_check(), "{}", shipped.id),
            }
        }
    }
}

#[test]
fn odd_requests_get_plain_answers() {
    let position = shogi("4k4/9/4P4/9/9/9/9/9/9 b G 1");
    let mv = |text| position.spec().parse_move(text).unwrap();
    assert!(attempt(&position, mv("R*5b"), 1).is_err());
    assert_eq!(attempt(&position, mv("G*5b"), 0), Ok(Attempt::Mated));
    assert_eq!(attempt(&position, mv("G*5b"), usize::MAX), Ok(Attempt::Mated));
    assert_eq!((hint(&position, 0), hint(&position, 2)), (None, Some(mv("G*5b"))));
}
