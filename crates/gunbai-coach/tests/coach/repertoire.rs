//! Plans, and their veto.

use std::collections::HashSet;
use std::time::Duration;

use gunbai_coach::{Names, Planner, Style, planned_opening};
use gunbai_core::{Position, Side};
use gunbai_engine::{Choice, Control, Engine, Level, Limits, Options};
use gunbai_games::{AnyGame, Variant};

/// An engine that plays in a style.
pub struct Player(Engine, Planner);

impl Player {
    pub fn new(style: Style, level: u8, seed: u64) -> Player {
        let level = Level::new(level).unwrap();
        let options = Options { hash_mb: 1, level, seed: Some(seed), ..Options::default() };
        Player(Engine::new(options), Planner::new(style))
    }

    /// Plays a move, unless the game is over.
    pub fn play(&mut self, game: &mut AnyGame, nodes: u64) -> bool {
        let choice = self.1.think(&mut self.0, game, &Limits::nodes(nodes)).choice;
        matches!(choice, Choice::Play { mv, .. } if game.replay(mv).is_ok())
    }
}

fn reply(style: &str, level: u8, line: &str) -> String {
    let mut game = Variant::SHOGI.parse_game(line).unwrap();
    assert!(Player::new(style.parse().unwrap(), level, 1).play(&mut game, 2_000));
    game.spec().move_text(*game.moves().last().unwrap())
}

/// Whether `side`, playing `style` against `other`, gets its opening and a castle by ply 50. The search
/// may rightly veto a plan, so three games are tried.
fn reaches(start: &str, style: Style, side: Side, other: Style) -> bool {
    (0..3).any(|seed| {
        let mut game = Variant::SHOGI.parse_game(start).unwrap();
        let mut players = [Player::new(style, 3, seed), Player::new(other, 3, seed)];
        while game.moves().len() < 50
            && players[usize::from(game.position().turn() != side)].play(&mut game, 2_000)
        {
            let names = Names::of(&game);
            if style.name().is_none_or(|name| names.has(side, &name.id)) && names.castle(side).is_some() {
                return true;
            }
        }
        println!("{style} falls short in {}", game.text());
        false
    })
}

#[test]
fn every_style_reaches_its_opening_and_a_castle() {
    for (style, side) in Style::all(Variant::SHOGI).into_iter().skip(1).zip(Side::BOTH.into_iter().cycle()) {
        let other = if style.needs_partner() { style } else { "yagura".parse().unwrap() };
        assert!(reaches("startpos", style, side, other), "{style}");
    }
}

#[test]
fn every_chess_battle_system_is_reached() {
    for (style, side) in
        Style::all(Variant::CHESS_BATTLE).into_iter().skip(2).zip(Side::BOTH.into_iter().cycle())
    {
        let is_reached = |seed| {
            let mut game = AnyGame::new(Variant::CHESS_BATTLE.start());
            let mut players = [Player::new(style, 3, seed), Player::new(Style::Varied, 3, seed)];
            (0..20).any(|_| {
                players[usize::from(game.position().turn() != side)].play(&mut game, 2_000)
                    && Names::of(&game).has(side, style.id())
            })
        };
        assert!((0..3).any(is_reached), "{style}");
    }
}

#[test]
fn the_giver_of_a_handicap_plans_with_the_pieces_it_has() {
    let receiver = "yagura".parse().unwrap();
    assert!(reaches("lance", "third-file-rook".parse().unwrap(), Side::Second, receiver));
    assert!(reaches("two-pieces", Style::Varied, Side::Second, receiver));
}

#[test]
fn a_planned_move_that_loses_something_is_vetoed() {
    for level in [3, 10] {
        assert_eq!(reply("fourth-file-rook", level, "startpos moves 7g7f 3c3d 6g6f 7a6b"), "2h6h");
        let recapture = reply("fourth-file-rook", level, "startpos moves 7g7f 3c3d 1g1f 2b8h+");
        assert!(recapture.ends_with("8h"), "{recapture}");
    }
    assert_eq!(reply("yagura", 10, "startpos moves 7g7f 3c3d 2g2f 3a4b"), "8h2b+");
}

#[test]
fn a_pawn_is_taken_back_before_the_plan_goes_on() {
    let line = "startpos moves 2g2f 8c8d 2f2e 4a3b 6i7h 8d8e 2e2d 2c2d";
    for level in [3, 10] {
        assert_eq!(reply("reclining-silver", level, line), "2h2d");
    }
}

#[test]
fn gokigen_leaves_no_hole_for_a_bishop() {
    assert_eq!(reply("gokigen", 10, "startpos moves 7g7f 3c3d"), "2h5h");
}

#[test]
fn a_static_rook_castles_though_its_silver_cannot_come_out() {
    let line =
        "startpos moves 2g2f 8c8d 7g7f 8d8e 6i7h 4a3b 3i4h 7a7b 4g4f 3c3d 4h4g 5a5b 4g5f 6a6b 4i5h 1c1d";
    assert_eq!(reply("reclining-silver", 3, line), "5i6h");
}

#[test]
fn varied_carries_on_the_opening_that_is_on_the_board() {
    let game = Variant::SHOGI
        .parse_game("startpos moves 7g7f 3c3d 6g6f 7a6b 2h6h 5a4b 8h7g 4b3b 7i7h 6a5b")
        .unwrap();
    for seed in 0..4 {
        let mut game = game.clone();
        Player::new(Style::Varied, 3, seed).play(&mut game, 2_000);
        assert_eq!(game.spec().move_text(game.moves()[10]), "5i4h");
    }
}

#[test]
fn analysis_and_other_games_follow_no_plan() {
    let minishogi = Variant::named("minishogi").unwrap();
    for (variant, multi_pv) in [(Variant::SHOGI, 2), (minishogi, 1)] {
        let game = AnyGame::new(variant.start());
        let engine = || Engine::new(Options { hash_mb: 1, multi_pv, ..Options::default() });
        let planned =
            Planner::new("central-rook".parse().unwrap()).think(&mut engine(), &game, &Limits::depth(3));
        assert_eq!(planned.report.lines, engine().think(&game, &Limits::depth(3)).report.lines);
    }
}

#[test]
fn a_stopped_or_hurried_planner_still_moves() {
    let game = AnyGame::new(Variant::SHOGI.start());
    let stopped = Control::new();
    stopped.stop();
    for (limits, control) in
        [(Limits::default(), stopped), (Limits::move_time(Duration::ZERO), Control::new())]
    {
        let Player(mut engine, mut planner) = Player::new(Style::Varied, 10, 1);
        let verdict = planner.search(&mut engine, &game, &limits, &control, &mut |_| {});
        assert!(matches!(verdict.choice, Choice::Play { .. }));
    }
}

#[test]
fn styles_read_back_and_a_wrong_one_lists_them() {
    for style in Style::of_every_game() {
        assert_eq!(style.to_string().parse(), Ok(style));
    }
    let error = "mino".parse::<Style>().unwrap_err().to_string();
    assert!(
        error.starts_with("`mino` is not a style; the styles are none, varied, static-rook, ranging-rook, ")
    );
}

#[test]
fn planned_openings_repeat_by_seed_and_vary_across_seeds() {
    let line = |seed| planned_opening(Variant::SHOGI, seed, 20);
    assert_eq!(line(3).moves(), line(3).moves());
    let games: Vec<_> = (0..30).map(line).collect();
    assert!(games.iter().all(|game| game.moves().len() == 20));
    assert!(games.iter().map(|game| game.position().key()).collect::<HashSet<_>>().len() >= 25);
    let ranging = games.iter().filter(|game| Names::of(game).has(Side::First, "ranging-rook")).count();
    assert!((6..=20).contains(&ranging), "{ranging}");
}
