//! Tests of the solver through its public interface.

mod brinkmates;
mod brute_force;
mod checking;
mod limits;
mod problems;
mod puzzles;
mod reference;

use gunbai_core::{Move, Position, Reason};
use gunbai_games::{AnyPosition, Variant};
use gunbai_solver::{Answer, Goal, Mate, Options, Solution};

fn shogi(text: &str) -> AnyPosition {
    Variant::SHOGI.parse_position(text).unwrap()
}

/// A mate among the coach's puzzles.
struct Puzzle {
    id: &'static str,
    position: AnyPosition,
    solution: Vec<Move>,
}

/// The mates that are shipped for shogi or Chess-Battle, from the shortest.
fn puzzles(variant: Variant) -> Vec<Puzzle> {
    let table = if variant == Variant::SHOGI {
        include_str!("../../../gunbai-coach/puzzles/shogi.tsv")
    } else {
        include_str!("../../../gunbai-coach/puzzles/chess-battle.tsv")
    };
    let rows = table.lines().map(|row| Vec::from_iter(row.split('\t')));
    let read = |row: Vec<&'static str>| Puzzle {
        id: row[2],
        position: variant.parse_position(row[0]).unwrap(),
        solution: row[3].split(' ').map(|text| variant.spec().parse_move(text).unwrap()).collect(),
    };
    rows.filter(|row| row[4].starts_with("mate")).map(read).collect()
}

fn options(goal: Goal, nodes: u64) -> Options {
    Options { goal, time: None, nodes: Some(nodes), memory_mb: 64, ..Options::default() }
}

fn solve_with(position: &AnyPosition, options: &Options) -> Solution {
    let solution = gunbai_solver::solve(position, options, &|| false, &mut |_| ());
    assert_eq!(solution.failure, None, "{}", position.text());
    if let Answer::Mate(mate) = &solution.answer {
        assert_mates(position, &mate.moves);
    }
    solution
}

fn solve(position: &AnyPosition, goal: Goal) -> Answer {
    solve_with(position, &options(goal, 5_000_000)).answer
}

#[track_caller]
fn mate(position: &AnyPosition, goal: Goal) -> Mate {
    match solve(position, goal) {
        Answer::Mate(mate) => mate,
        other => panic!("{other:?} for {}", position.text()),
    }
}

fn after(position: &AnyPosition, mv: Move) -> AnyPosition {
    let mut next = position.clone();
    next.play(mv).unwrap();
    next
}

/// The positions after each answer to a check. Leaving the king to be taken, where that is legal, is none.
fn defences(position: &AnyPosition) -> impl Iterator<Item = AnyPosition> {
    let takes_king = |next: &AnyPosition, mv| {
        after(next, mv).decided().is_some_and(|end| end.reason == Reason::KingCaptured)
    };
    let possible = ["dobutsu", "chushogi"].contains(&position.spec().name.as_str());
    let all = position.legal_moves().into_iter().map(|mv| after(position, mv));
    all.filter(move |next| !possible || !next.legal_moves().into_iter().any(|mv| takes_king(next, mv)))
}

fn assert_mates(start: &AnyPosition, moves: &[Move]) {
    let mut position = start.clone();
    for &mv in moves {
        position = after(&position, mv);
        assert!(position.turn() == start.turn() || position.in_check(), "no check in {}", start.text());
    }
    assert!(moves.len() % 2 == 1 && defences(&position).next().is_none(), "no mate in {}", start.text());
}
