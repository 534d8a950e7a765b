//! Problems that others published.

use gunbai_games::AnyPosition;
use gunbai_solver::{Answer, Goal, Options};

use crate::brute_force::is_lost_within;
use crate::{after, mate, shogi, solve};

/// Each row's position, length and name.
fn rows(file: &str) -> Vec<(AnyPosition, Option<usize>, String)> {
    let folder = std::env::var("GUNBAI_DATA").expect("GUNBAI_DATA names the reference data");
    let table = std::fs::read_to_string(format!("{folder}/mates/{file}")).unwrap();
    let fields = table.lines().skip(1).map(|row| row.split('\t').collect::<Vec<_>>());
    fields.map(|fields| (shogi(fields[0]), fields[1].parse().ok(), fields[2].to_owned())).collect()
}

#[test]
#[ignore = "needs the reference data"]
fn reference_short_mates_have_their_length() {
    let rows = rows("short.tsv");
    assert_eq!(rows.len(), 1800);
    let mut shorter = Vec::new();
    for (position, length, name) in rows {
        let mate = mate(&position, Goal::Shortest);
        assert!(mate.shortest && Some(mate.moves.len()) <= length, "{name}");
        if Some(mate.moves.len()) < length {
            assert!(is_lost_within(&after(&position, mate.moves[0]), mate.moves.len() - 1), "{name}");
            shorter.push(name);
        }
    }
    // The table overstates these by two plies, as brute force has just shown.
    assert_eq!(shorter, ["mate5-287", "mate7-119", "mate7-164", "mate9-104"]);
}

#[test]
#[ignore = "needs the reference data"]
fn reference_positions_without_mate_are_disproved() {
    for (position, _, name) in rows("no-mate.tsv") {
        assert_eq!(solve(&position, Goal::Book), Answer::NoMate, "{name}");
    }
}

#[test]
#[ignore = "needs the reference data"]
fn reference_classics_have_their_published_length_in_the_book() {
    let chosen = ["zuko002", "zuko036", "zuko064", "muso077", "muso091"];
    let rows: Vec<_> = rows("classics.tsv").into_iter().filter(|row| chosen.contains(&&*row.2)).collect();
    assert_eq!(rows.len(), chosen.len());
    for (position, length, name) in rows {
        let Answer::Mate(mate) = crate::solve_with(&position, &crate::options(Goal::Book, 3_000_000)).answer
        else {
            panic!("no mate in {name}");
        };
        let book = mate.book.unwrap();
        assert_eq!((Some(book.moves.len()), book.left_over), (length, vec![]), "{name}");
    }
}

#[test]
#[ignore = "needs the reference data"]
fn reference_two_threads_give_the_verdicts_of_one() {
    // The classics that are harder than this are left to `benchmarks/solver/threads.py`.
    for (file, nodes) in [("short.tsv", 5_000_000), ("no-mate.tsv", 5_000_000), ("classics.tsv", 60_000)] {
        for (position, _, name) in rows(file) {
            let [one, two] = [1, 2].map(|threads| {
                match crate::solve_with(&position, &Options { threads, ..crate::options(Goal::First, nodes) })
                    .answer
                {
                    Answer::Unknown => None,
                    answer => Some(answer != Answer::NoMate),
                }
            });
            assert!(one == two || file == "classics.tsv" && one.and(two).is_none(), "{name}");
        }
    }
}
