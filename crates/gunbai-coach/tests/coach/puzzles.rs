//! The shipped puzzles, and judging moves in them.

use std::collections::{BTreeMap, HashSet};

use gunbai_coach::puzzles::{Failing, Judgement, Puzzle, Task, Theme, distinct_moves, puzzle, puzzles};
use gunbai_core::{Move, Position};
use gunbai_engine::{Engine, Limits, Options};
use gunbai_games::{AnyGame, Variant};
use gunbai_solver::{BrinkmateTry, Counting, try_brinkmate};

const GAMES: [Variant; 2] = [Variant::SHOGI, Variant::CHESS_BATTLE];

fn with_task(task: Task) -> impl Iterator<Item = &'static Puzzle> {
    GAMES.into_iter().flat_map(puzzles).filter(move |puzzle| puzzle.task() == task)
}

fn judge_first(puzzle: &Puzzle, mv: Move) -> Judgement {
    puzzle.judge(&puzzle.position, 0, mv, Counting::Plain).unwrap()
}

#[test]
fn both_games_have_enough_of_each_theme() {
    for (variant, least, themes) in [(Variant::SHOGI, 2_000, 10), (Variant::CHESS_BATTLE, 800, 6)] {
        let mut counts = BTreeMap::<Theme, usize>::new();
        puzzles(variant)
            .iter()
            .flat_map(|puzzle| &puzzle.themes)
            .for_each(|&it| *counts.entry(it).or_default() += 1);
        assert!(puzzles(variant).len() >= least && counts.len() >= themes, "{counts:?}");
        assert!(counts.values().all(|&count| count >= 20), "{counts:?}");
    }
    assert!(puzzle("shogi-0").is_none() && puzzles(Variant::SHAKHBOI).is_empty());
}

#[test]
fn ids_follow_from_positions_and_released_ones_stay() {
    let mut ids = HashSet::new();
    for shipped in GAMES.into_iter().flat_map(puzzles) {
        assert!(
            ids.insert(shipped.id.as_str()) && shipped.id == Puzzle::id_of(&shipped.position),
            "{}",
            shipped.id
        );
    }
    let released = Vec::from_iter(include_str!("puzzles-0.1.txt").split_whitespace());
    assert_eq!(released.len(), 360);
    assert!(released.iter().all(|id| puzzle(id).is_some_and(|puzzle| puzzle.task() == Task::Mate)));
}

#[test]
fn every_gain_is_plain_from_its_line_and_is_judged_solved() {
    for shipped in with_task(Task::Gain) {
        let tactic = shipped.tactic().unwrap_or_else(|| panic!("{}", shipped.id));
        assert!(
            !tactic.trade.won.is_empty() && tactic.capture <= shipped.solution.len() + 1,
            "{}",
            shipped.id
        );
        let mut position = shipped.position.clone();
        for (moves, ply) in shipped.solution.chunks(2).zip((0..).step_by(2)) {
            let wanted = moves.get(1).map_or(Judgement::Solved, |&reply| Judgement::Right(reply));
            assert_eq!(
                shipped.judge(&position, ply, moves[0], Counting::Plain),
                Ok(wanted),
                "{}",
                shipped.id
            );
            moves.iter().for_each(|&mv| position.play(mv).unwrap());
        }
    }
}

#[test]
fn a_fresh_search_finds_the_first_move_of_sampled_gains() {
    let sample = Vec::from_iter(with_task(Task::Gain).step_by(40));
    let agrees = |shipped: &&&Puzzle| {
        let mut engine = Engine::new(Options { hash_mb: 4, ..Options::default() });
        let verdict = engine.think(&AnyGame::new(shipped.position.clone()), &Limits::nodes(20_000));
        !matches!(judge_first(shipped, verdict.report.lines[0].moves[0]), Judgement::Wrong(..))
    };
    assert!(10 * sample.iter().filter(agrees).count() >= 9 * sample.len());
}

#[test]
fn the_solver_proves_every_brinkmate_and_a_quiet_move_is_told_so() {
    for shipped in with_task(Task::Brinkmate) {
        let tried = try_brinkmate(&shipped.position, shipped.solution[0], shipped.solution.len(), 1_000_000);
        assert_eq!(tried, BrinkmateTry::Forced, "{}", shipped.id);
    }
    let shipped = with_task(Task::Brinkmate).next().unwrap();
    let mut moves = distinct_moves(&shipped.position).into_iter();
    assert!(moves.any(|mv| judge_first(shipped, mv) == Judgement::Wrong(Failing::NoThreat, None)));
}

#[test]
fn a_defence_has_one_right_move_and_others_are_shown_the_mate() {
    for shipped in with_task(Task::Defence).filter(|it| it.position.in_check()).take(4) {
        let judged =
            Vec::from_iter(distinct_moves(&shipped.position).into_iter().map(|mv| judge_first(shipped, mv)));
        assert_eq!(judged.iter().filter(|&&it| it == Judgement::Solved).count(), 1, "{}", shipped.id);
        assert!(
            judged.iter().any(|it| matches!(it, Judgement::Wrong(Failing::Mated, Some(_)))),
            "{}",
            shipped.id
        );
    }
}

#[test]
fn difficulty_is_repeatable_and_grows_with_a_mates_length() {
    let sample = Vec::from_iter(GAMES.into_iter().flat_map(puzzles).step_by(400));
    let estimates = || Vec::from_iter(sample.iter().map(|&shipped| shipped.clone().rated().rating));
    let fresh = estimates();
    assert_eq!(fresh, estimates());
    // Players' ratings rest on the shipped estimates, so those stay when a new network moves the levels a little.
    let drift: u16 = sample.iter().zip(fresh).map(|(shipped, fresh)| shipped.rating.abs_diff(fresh)).sum();
    assert!(usize::from(drift) <= 100 * sample.len(), "{drift}");
    let mean = |plies| {
        let ratings =
            Vec::from_iter(with_task(Task::Mate).filter(|it| it.solution.len() == plies).map(|it| it.rating));
        ratings.iter().map(|&rating| usize::from(rating)).sum::<usize>() / ratings.len()
    };
    assert!([1, 3, 5, 7].map(mean).is_sorted());
}
