//! Limits give `unknown`, and a small table only costs time.

use std::cell::Cell;
use std::time::Duration;

use gunbai_solver::{Answer, Goal, Options};

use crate::{options, shogi, solve_with};

/// A bare king against a whole hand, which takes millions of nodes.
const HARD: &str = "4k4/9/9/9/9/9/9/9/9 b B4G2S9P2rb2s4n4l9p 1";

#[test]
fn running_out_of_nodes_or_time_is_unknown() {
    for nodes in [0, 1, 1000] {
        let solution = solve_with(&shogi(HARD), &options(Goal::All, nodes));
        assert_eq!((solution.answer, solution.nodes), (Answer::Unknown, nodes));
    }
    let no_time = Options { time: Some(Duration::ZERO), ..Options::default() };
    assert_eq!(solve_with(&shogi(HARD), &no_time).answer, Answer::Unknown);
}

#[test]
fn a_stop_ends_the_search() {
    let asked = Cell::new(0);
    let stop = || asked.replace(asked.get() + 1) == 3;
    let solution = gunbai_solver::solve(&shogi(HARD), &options(Goal::Book, u64::MAX), &stop, &mut |_| ());
    assert!(solution.answer == Answer::Unknown && solution.nodes < 2000);
}

#[test]
fn a_limit_after_the_first_proof_keeps_the_mate() {
    let position = &gunbai_solver::puzzles(gunbai_games::Variant::SHOGI).last().unwrap().position;
    let first = solve_with(position, &options(Goal::First, u64::MAX)).nodes;
    for extra in [0, 10, 300, 3000] {
        assert!(matches!(solve_with(position, &options(Goal::All, first + extra)).answer, Answer::Mate(_)));
    }
}

#[test]
fn the_smallest_and_the_largest_table_give_the_same_lengths() {
    for puzzle in gunbai_solver::puzzles(gunbai_games::Variant::SHOGI).iter().rev().take(12) {
        for memory_mb in [0, usize::MAX] {
            let limits = Options { memory_mb, ..options(Goal::Book, 3_000_000) };
            let Answer::Mate(mate) = solve_with(&puzzle.position, &limits).answer else {
                panic!("{}", puzzle.id)
            };
            assert_eq!((mate.moves.len(), mate.shortest), (puzzle.solution.len(), true), "{}", puzzle.id);
        }
    }
}
