//! Limits give `unknown`, and a small table only costs time.

use std::cell::Cell;
use std::time::Duration;

use gunbai_solver::{Answer, Goal, Options};

use crate::{options, shogi, solve_with};

/// A bare king against a whole hand, which takes millions of nodes.
const HARD: &str = "4k4/9/9/9/9/9/9/9/9 b B4G2S9P2rb2s4n4l9p 1";

/// From the engine's games, each hard enough for threads to start.
const MINED: [&str; 4] = [
    "7+R1/+P1p2k3/3g1psp1/+L1nPp1p1g/1P3P1P1/lpP1PSP2/+rLKS2N2/2G1G2+b1/5+n1+l1 w SN4Pb 144",
    "1+R1g4l/2lk3g1/3pp4/p1ps1L1p1/1N3K2p/PPPG2p2/4P1PPP/+rB+B2P1SL/3s3N1 b GS2N2Pp 161",
    "l1s6/1kg1+R4/2nG5/p1pp5/1p2p1p2/P1PPS1P2/3SP4/9/9 b 2GSN5Pr2b2n3l2p 105",
    "ln3+P1nl/2g1+P4/2kpB2sp/ppp6/4Pp2P/1PP6/PG1P1K1g1/1S1+bS4/LN2rG1N1 w RSPl3p 100",
];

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
    let position = &crate::puzzles(gunbai_games::Variant::SHOGI).pop().unwrap().position;
    let first = solve_with(position, &options(Goal::First, u64::MAX)).nodes;
    for extra in [0, 10, 300, 3000] {
        assert!(matches!(solve_with(position, &options(Goal::All, first + extra)).answer, Answer::Mate(_)));
    }
}

#[test]
fn the_smallest_and_the_largest_table_give_the_same_lengths() {
    for puzzle in crate::puzzles(gunbai_games::Variant::SHOGI).iter().rev().take(12) {
        for memory_mb in [0, usize::MAX] {
            let limits = Options { memory_mb, ..options(Goal::Book, 3_000_000) };
            let Answer::Mate(mate) = solve_with(&puzzle.position, &limits).answer else {
                panic!("{}", puzzle.id)
            };
            assert_eq!((mate.moves.len(), mate.shortest), (puzzle.solution.len(), true), "{}", puzzle.id);
        }
    }
}

#[test]
fn several_threads_keep_the_limits() {
    let limits = Options { threads: 3, ..options(Goal::All, 30_000) };
    let solution = solve_with(&shogi(HARD), &limits);
    assert!(solution.answer == Answer::Unknown && solution.nodes >= 30_000);
}

#[test]
fn several_threads_give_the_same_answers_in_any_table() {
    for problem in MINED {
        let length = |threads, memory_mb| {
            let limits = Options { threads, memory_mb, ..options(Goal::Shortest, u64::MAX) };
            let solution = solve_with(&shogi(problem), &limits);
            assert!(solution.nodes > 5000, "{problem} is too easy for threads to start");
            match solution.answer {
                Answer::Mate(mate) if mate.shortest => Some(mate.moves.len()),
                other => (other != Answer::NoMate).then(|| panic!("{other:?}")),
            }
        };
        assert_eq!([length(2, 64), length(4, 1)], [length(1, 64); 2], "{problem}");
    }
}
