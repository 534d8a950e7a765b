use std::time::Duration;

use gunbai_core::{EnteringKingRule, Position, Settings, Side};
use gunbai_engine::{Choice, Control, Engine, Limits, Options, Score, TimeLeft, Verdict, level_opening};
use gunbai_games::{AnyGame, Variant};

fn options() -> Options {
    Options { hash_mb: 2, ..Options::default() }
}

fn shogi(line: &str) -> AnyGame {
    Variant::SHOGI.parse_game(line).unwrap()
}

fn think(game: &AnyGame, depth: u32) -> Verdict {
    Engine::new(options()).think(game, &Limits::depth(depth))
}

fn best(game: &AnyGame, verdict: &Verdict) -> (String, Score) {
    let line = &verdict.report.lines[0];
    (game.spec().move_text(line.moves[0]), line.score)
}

#[test]
fn finds_a_mate_by_sacrifice_and_sees_it_coming() {
    let game = shogi("3sks3/9/4S4/9/7B1/9/9/9/4K4 b S 1");
    let verdict = think(&game, 7);
    assert_eq!(best(&game, &verdict), ("2e5b+".to_owned(), Score::Mate(3)));
    let mut defence = game.clone();
    defence.play(verdict.report.lines[0].moves[0]).unwrap();
    assert_eq!(best(&defence, &think(&defence, 6)).1, Score::Mate(-2));
}

#[test]
fn resigns_when_mated_and_declares_when_it_may() {
    assert_eq!(think(&shogi("4k4/9/4P4/9/9/9/9/9/4K4 b G 1 moves G*5b"), 2).choice, Choice::Resign);
    let entered = shogi("K+P+P+P+P+P+P+P+P/RB7/9/9/9/9/9/9/7k1 b RB 1");
    assert_eq!(think(&entered, 2).choice, Choice::Declare);
    let without_rule =
        entered.with_settings(Settings { entering_king: EnteringKingRule::None, move_limit: None });
    assert!(matches!(think(&without_rule, 2).choice, Choice::Play { .. }));
}

#[test]
fn does_not_lose_by_perpetual_check() {
    let cycle = " 2i1i 1a2a 1i2i 2a1a";
    let game = shogi(&format!("8k/9/9/9/9/9/9/9/K6R1 b 4g4s 1 moves{}{} 2i1i 1a2a", cycle, cycle));
    let mv = game.spec().parse_move("1i2i").unwrap();
    let forced = Engine::new(options()).think(&game, &Limits { only_moves: vec![mv], ..Limits::depth(3) });
    assert!(best(&game, &forced).1.value() < -20_000);
    assert_ne!(best(&game, &think(&game, 3)).0, "1i2i");
}

#[test]
fn an_earlier_position_is_searched_until_it_occurs_for_the_last_time() {
    // Fleeing back to 9a repeats the start, where sente mates by a drop rather than check for ever.
    let (start, cycle) = ("k8/9/9/9/9/9/9/9/1R6K b 3G 1 moves", " 8i9i 9a8a 9i8i 8a9a");
    let score = |cycles: usize| {
        let game = shogi(&format!("{start}{} 8i9i 9a8a 9i8i", cycle.repeat(cycles)));
        let only_moves = vec![game.spec().parse_move("8a9a").unwrap()];
        best(&game, &Engine::new(options()).think(&game, &Limits { only_moves, ..Limits::depth(4) })).1
    };
    assert_eq!([score(0), score(1)], [Score::Mate(-2); 2]);
    assert!(score(2).value() > 20_000);
}

#[test]
fn a_cycle_seen_by_one_search_does_not_mislead_the_next() {
    let mut engine = Engine::new(Options { multi_pv: 600, ..options() });
    let mut game = shogi("k8/9/9/9/9/9/9/9/1R6K b 3G 1");
    for mv in ["8i9i", "9a8a", "9i8i", "8a9a"] {
        let loser = game.position().turn() == Side::Second;
        let lines = engine.think(&game, &Limits::depth(5)).report.lines;
        assert_eq!(lines[0].score.value() < 0, loser, "{}", game.text());
        game.play(game.spec().parse_move(mv).unwrap()).unwrap();
    }
}

#[test]
fn scores_the_move_limit_as_a_draw() {
    let game = shogi("4k4/9/9/9/9/9/9/9/4K4 b 2R 1")
        .with_settings(Settings { move_limit: Some(2), ..Settings::default() });
    assert_eq!(best(&game, &think(&game, 4)).1, Score::Centipawns(0));
}

#[test]
fn shoots_a_bomber_and_breaks_through() {
    let battle = |text| Variant::CHESS_BATTLE.parse_game(text).unwrap();
    let game = battle("**6h1**/**5sss**/12/12/12/4b7/12/12/4G7/12/**SSS5**/**H7** r 0 1");
    assert_eq!(best(&game, &think(&game, 4)).0, "e4e7");
    let game = battle("**7h**/**S4sss**/12/12/12/12/12/11b/12/12/**SSS5**/**H7** r 0 1");
    assert!(best(&game, &think(&game, 3)).0.ends_with(":l5"));
}

#[test]
fn several_lines_are_distinct_legal_and_in_order() {
    let game = shogi("startpos moves 7g7f 3c3d");
    let lines = Engine::new(Options { multi_pv: 4, threads: 2, ..options() })
        .think(&game, &Limits::depth(5))
        .report
        .lines;
    let firsts: std::collections::HashSet<_> = lines.iter().map(|line| line.moves[0]).collect();
    assert_eq!(firsts.len(), 4);
    assert!(lines.is_sorted_by_key(|line| -line.score.value()));
    for line in lines {
        let mut game = game.clone();
        line.moves.iter().for_each(|&mv| game.replay(mv).unwrap());
    }
}

#[test]
fn keeps_to_a_node_limit() {
    let nodes = Engine::new(options()).think(&shogi("startpos"), &Limits::nodes(5_000)).report.nodes;
    assert!((5_000..5_050).contains(&nodes), "{nodes}");
}

#[test]
fn far_more_threads_than_cores_keep_to_a_node_limit() {
    let mut engine = Engine::new(Options { threads: Options::MAX_THREADS, ..options() });
    let nodes = engine.think(&shogi("startpos"), &Limits::nodes(100)).report.nodes;
    let cores = std::thread::available_parallelism().unwrap().get() as u64;
    assert!(nodes <= 200 * cores, "{nodes}");
}

#[test]
fn tells_of_a_table_that_the_system_refuses() {
    let mut engine = Engine::new(options());
    engine.prepare();
    assert_eq!(engine.reduced_hash_mb(), None);
    engine.set_options(Options { hash_mb: usize::MAX, ..options() });
    engine.think(&shogi("startpos"), &Limits::depth(1));
    assert!(engine.reduced_hash_mb().is_some());
}

#[test]
fn has_a_move_even_when_stopped_at_once() {
    let control = Control::new();
    control.stop();
    let game = shogi("R8/2K1S1SSk/4B4/9/9/9/9/9/1L1L1L3 b RBGSNLP3g3n17p 1");
    let verdict = Engine::new(options()).search(&game, &Limits::default(), &control, &mut |_| {});
    assert!(matches!(verdict.choice, Choice::Play { .. }));
}

#[test]
fn finds_a_mate_in_one_with_no_time_at_all() {
    let game = shogi("4k4/9/4P4/9/9/9/9/9/4K4 b G 1");
    let verdict = Engine::new(options()).think(&game, &Limits::move_time(Duration::ZERO));
    assert_eq!(best(&game, &verdict), ("G*5b".to_owned(), Score::Mate(1)));
}

#[test]
fn pondering_ignores_the_clock_until_the_hit() {
    let control = Control::pondering();
    let mut hit_at_depth_six = |report: &gunbai_engine::Report| {
        if report.depth == 6 {
            control.ponder_hit();
        }
    };
    let limits = Limits::move_time(Duration::ZERO);
    let verdict = Engine::new(options()).search(&shogi("startpos"), &limits, &control, &mut hit_at_depth_six);
    assert_eq!(verdict.report.depth, 6);
}

#[test]
fn plays_whole_games_of_every_variant_legally() {
    let mut engine = Engine::new(options());
    for variant in Variant::built_in() {
        let mut game = level_opening(variant, 5, 4)
            .with_settings(Settings { move_limit: Some(160), ..Settings::default() });
        while game.outcome().is_none() {
            match engine.think(&game, &Limits::nodes(300)).choice {
                Choice::Play { mv, .. } => game.play(mv).unwrap(),
                Choice::Declare => assert_eq!(game.declare().winner, Some(game.position().turn())),
                Choice::Resign => panic!("resigned with a move left in {}", game.text()),
            }
        }
    }
}

#[test]
fn a_board_full_of_queens_is_searched_to_depth_one() {
    let ranks = |letter: &str| vec![letter.repeat(16); 6].join("/");
    let start = format!("k{}/{}/16/16/{}/{}K b - 1", "q".repeat(15), ranks("q"), ranks("Q"), "Q".repeat(15));
    let definition = format!(
        r#"version = 1
        name = "queens"
        start = "{start}"
        board = {{ files = 16, ranks = 16 }}
        pieces.K = {{ name = "king", royal = true, moves = [{{ step = "all" }}] }}
        pieces.Q = {{ name = "queen", moves = [{{ slide = "all" }}] }}"#
    );
    let game = AnyGame::new(Variant::from_definition(&definition).unwrap().start());
    let report = think(&game, 1).report;
    assert!(report.depth == 1 && report.nodes < 200_000, "{} nodes", report.nodes);
}

/// From self-play. S*4a mates in more plies than a search of these sizes follows.
const LONG_MATE: &str = "lR7/2+B2skg1/p4pnp1/6p1p/4p2Pl/2P2+B1SP/PP+nS1PP1R/7+n1/L3K2N1 b 2GSL5Pg 97";

#[test]
fn a_long_mate_is_proved_and_played_out_unless_the_move_limit_comes_first() {
    let (mut game, limits) = (shogi(LONG_MATE), Limits::nodes(100_000));
    let limited = game.clone().with_settings(Settings { move_limit: Some(100), ..Settings::default() });
    assert!(matches!(
        best(&limited, &Engine::new(options()).think(&limited, &limits)).1,
        Score::Centipawns(_)
    ));

    let mut engine = Engine::new(options());
    assert!(matches!(best(&game, &engine.think(&game, &limits)).1, Score::Mate(11..)));
    while let Choice::Play { mv, .. } = engine.think(&game, &limits).choice {
        game.play(mv).unwrap();
        assert!(game.moves().len() < 30);
    }
    assert_eq!(game.outcome().unwrap().winner, Some(Side::First));
}

#[test]
fn a_forced_move_is_scored_truly_without_using_up_the_clock() {
    let game = shogi(&format!("{LONG_MATE} moves S*4a"));
    let clock = TimeLeft { byoyomi: Duration::from_secs(3_600), ..TimeLeft::default() };
    for mv in game.position().legal_moves() {
        let limits = Limits { clock: Some(clock), only_moves: vec![mv], ..Limits::default() };
        let verdict = Engine::new(options()).think(&game, &limits);
        assert!(matches!(best(&game, &verdict).1, Score::Mate(..0)) && verdict.report.nodes < 500_000);
    }
}

#[test]
fn a_favoured_move_is_played_early_with_its_true_score_but_not_in_place_of_a_mate() {
    let favouring = |line: &str, bonus| {
        let game = shogi(line);
        let favoured = vec![(game.spec().parse_move("9i9h").unwrap(), bonus)];
        let verdict = Engine::new(options()).think(&game, &Limits { favoured, ..Limits::depth(40) });
        (best(&game, &verdict), verdict.report.nodes)
    };
    let ((mv, score), nodes) =
        favouring("lnsgkgsnl/1r5b1/ppppppppp/9/9/9/PPPPPPPPP/1B5R1/LNSGKGSNL b - 1", 1_000);
    assert!(mv == "9i9h" && score.value().abs() < 400 && nodes < 1_000_000, "{mv} {score} {nodes}");
    let ((mv, score), _) = favouring("8k/9/8P/9/9/9/9/9/L7K b G 1", 10_000);
    assert_eq!((mv.as_str(), score), ("G*1b", Score::Mate(1)));
}

#[test]
fn a_search_that_is_cut_short_still_shows_how_its_line_goes_on() {
    let game = shogi("lns1k2nl/1r1g2s2/pppp1gppp/4sp3/9/9/PPPP1PPPP/1KS1R1G2/LN1G4L b N 1 moves N*4f");
    for nodes in (4_000..12_000).step_by(200) {
        let report = Engine::new(options()).think(&game, &Limits::nodes(nodes)).report;
        assert!(report.lines[0].moves.len() > 1, "{nodes}");
    }
}

#[test]
fn a_bare_king_is_mated_because_it_must_move() {
    let game = Variant::CHESS_BATTLE
        .parse_game("**H7**/**3b4**/12/12/12/6h5/12/12/12/12/**8**/**8** w 10 6")
        .unwrap();
    let verdict = Engine::new(options()).think(&game, &Limits::nodes(100_000));
    assert_eq!(best(&game, &verdict).1, Score::Mate(7));
}
