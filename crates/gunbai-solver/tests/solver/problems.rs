//! Small problems, each on one rule or convention.

use gunbai_core::{Move, Position};
use gunbai_games::{AnyPosition, Variant};
use gunbai_solver::{Answer, Flaw, Goal, Options};

use crate::{mate, options, shogi, solve};

fn text(position: &AnyPosition, moves: &[Move]) -> String {
    position.spec().moves_text(moves)
}

/// The other mates of a problem, as the book's move that they replace, their first move and their kind.
fn flaws(problem: &str) -> Vec<(usize, String, Flaw)> {
    let position = shogi(problem);
    let found = mate(&position, Goal::All);
    assert_eq!(found.undecided, []);
    found
        .alternatives
        .iter()
        .map(|other| (other.ply, text(&position, &other.moves[..1]), other.flaw))
        .collect()
}

#[test]
fn either_side_mates_without_a_king_of_its_own() {
    for (problem, answer) in
        [("4k4/9/4P4/9/9/9/9/9/9 b G 1", "G*5b"), ("9/9/9/9/9/9/4p4/9/4K4 w g 1", "G*5h")]
    {
        let found = mate(&shogi(problem), Goal::First);
        assert_eq!(
            (text(&shogi(problem), &found.moves).as_str(), found.shortest, found.book),
            (answer, true, None)
        );
    }
}

#[test]
fn a_pawn_drop_may_not_mate() {
    assert_eq!(solve(&shogi("kn7/9/1G7/9/9/9/9/9/9 b P 1"), Goal::Book), Answer::NoMate);
    assert_eq!(mate(&shogi("kn7/9/1G7/9/9/9/9/9/9 b L 1"), Goal::Book).moves.len(), 1);
}

#[test]
fn endless_checks_are_no_mate() {
    for problem in ["8k/9/9/9/9/9/9/9/K6R1 b - 1", "4k4/9/9/9/9/9/9/9/R8 b 4g4s 1"] {
        assert_eq!(solve(&shogi(problem), Goal::Book), Answer::NoMate, "{problem}");
    }
}

#[test]
fn a_position_without_a_check_is_no_mate_in_every_game() {
    for variant in [Variant::SHOGI, Variant::CHESS_BATTLE, Variant::SHAKHBOI] {
        assert_eq!(solve(&variant.start(), Goal::All), Answer::NoMate);
    }
    assert_eq!(solve(&shogi("4K4/9/9/9/9/9/9/9/9 b G 1"), Goal::All), Answer::NoMate);
}

#[test]
fn the_book_leaves_out_futile_interpositions() {
    let position = shogi("8k/9/6NG1/9/9/9/9/9/R8 b 2g 1");
    let found = mate(&position, Goal::Book);
    let book = found.book.unwrap();
    assert_eq!((found.moves.len(), found.shortest), (5, true));
    assert_eq!((book.moves.len(), book.shortest, book.left_over), (1, true, vec![]));
}

#[test]
fn pieces_left_over_are_named() {
    let position = shogi("4k4/9/4P4/9/9/9/9/9/9 b G2P 1");
    let pawn = position.spec().kind_of("P").unwrap();
    assert_eq!(mate(&position, Goal::Book).book.unwrap().left_over, [(pawn, 2)]);
}

#[test]
fn a_sound_problem_has_no_cook() {
    assert_eq!(
        flaws("3sks3/9/4+P4/9/9/8B/9/9/9 b S2rb4gs4n4l17p 1")
            .iter()
            .filter(|flaw| flaw.2 == Flaw::Cook)
            .count(),
        0
    );
}

#[test]
fn cooks_stand_apart_from_duals() {
    assert!(flaws("7kl/5S3/7p1/9/6RN1/9/9/9/9 b P 1").iter().any(|flaw| (flaw.0, flaw.2) == (0, Flaw::Cook)));
    let duals = flaws("7k1/9/9/7P1/9/9/9/9/9 b RG 1");
    let kinds: Vec<_> = duals.iter().map(|flaw| (flaw.0, flaw.2)).collect();
    assert_eq!(kinds, [(4, Flaw::Promotion), (8, Flaw::LastMove), (8, Flaw::LastMove)]);
}

#[test]
fn a_detour_is_no_cook() {
    let found = flaws("4NPk1g/5P2b/3PnG3/3K1+sN2/9/9/9/9/9 b LP 1");
    assert!(found.contains(&(0, "P*3b".to_owned(), Flaw::Detour)), "{found:?}");
}

#[test]
fn a_rook_declines_to_promote_so_that_a_pawn_may_be_dropped() {
    let position = shogi("4R1pkl/5G3/7p1/9/7N1/9/9/9/9 b r2b3g4s3n3l16p 1");
    let found = mate(&position, Goal::Shortest);
    assert_eq!((text(&position, &found.moves[..1]).as_str(), found.moves.len()), ("5a3a", 5));
}

#[test]
fn the_defender_may_move_first() {
    let defending = |problem| {
        let position = shogi(problem);
        assert_eq!(gunbai_solver::problem_attacker(&position), !position.turn());
        let options = Options { attacker: Some(!position.turn()), ..options(Goal::All, 100_000) };
        match gunbai_solver::solve(&position, &options, &|| false, &mut |_| ()).answer {
            Answer::Mate(mate) => {
                Some((text(&position, &mate.moves), mate.shortest, mate.book.unwrap().moves.len()))
            }
            other => (other != Answer::NoMate).then(|| panic!("{other:?}")),
        }
    };
    assert_eq!(defending("4k4/4G4/4P4/9/9/9/9/9/9 w - 1"), Some((String::new(), true, 0)));
    assert_eq!(defending("4k4/4S4/9/9/9/9/9/9/9 w - 1"), None);
    assert_eq!(defending("7nk/7pP/9/7P1/8L/9/9/9/9 w G 1").map(|found| found.2), Some(0));
    assert_eq!(defending("8k/8P/8S/9/9/9/9/9/9 w G 1"), Some(("1a2a G*2b".to_owned(), true, 2)));
}

#[test]
fn a_king_that_can_be_taken_is_taken() {
    for (game, problem, capture) in [
        ("chushogi", "p10k/12/12/12/12/12/12/12/12/12/12/K10R b - 1", "1l1a"),
        ("dobutsu", "1k1/1R1/3/1K1 b - 1", "2b2a"),
    ] {
        let position = Variant::named(game).unwrap().parse_position(problem).unwrap();
        let solution = gunbai_solver::solve(&position, &options(Goal::All, 1000), &|| false, &mut |_| ());
        let Answer::Mate(mate) = solution.answer else { panic!("{solution:?}") };
        assert_eq!(text(&position, &mate.moves).trim_end_matches('+'), capture);
    }
}

#[test]
fn a_tree_keeps_within_its_bound() {
    for puzzle in crate::puzzles(Variant::SHOGI).iter().filter(|it| it.solution.len() > 3).step_by(30) {
        for tree_moves in [1, 12, 60] {
            let limits = Options { tree_moves, ..options(Goal::Book, 30_000) };
            let Answer::Mate(mate) = crate::solve_with(&puzzle.position, &limits).answer else { panic!() };
            let tree = mate.tree.unwrap();
            assert!(
                tree.variations.iter().map(|variation| variation.moves.len()).sum::<usize>() <= tree_moves
            );
            assert!(tree_moves > 1 || !tree.complete, "{}", puzzle.id);
        }
    }
}
