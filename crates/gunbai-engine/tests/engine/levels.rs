use gunbai_core::{Move, Position, Settings, Side};
use gunbai_engine::{Choice, Engine, Level, Limits, Options};
use gunbai_games::{AnyGame, Variant};

fn engine(level: Level, seed: u64) -> Engine {
    Engine::new(Options { hash_mb: 1, level, seed: Some(seed), ..Options::default() })
}

fn numbered(number: u8) -> Level {
    Level::new(number).unwrap()
}

/// The game played on by `levels`, for the first and the second player, until it ends or has `plies`.
fn play(game: AnyGame, levels: [Level; 2], seed: u64, plies: u32) -> AnyGame {
    let mut game = game.with_settings(Settings { move_limit: Some(plies), ..Settings::default() });
    let mut engines = levels.map(|level| engine(level, seed));
    while game.outcome().is_none() {
        match engines[game.position().turn().index()].think(&game, &Limits::default()).choice {
            Choice::Play { mv, .. } => game.play(mv).unwrap(),
            _ => drop(game.declare()),
        }
    }
    game
}

#[test]
fn only_level_one_takes_a_defended_pawn_with_its_bishop() {
    let game = Variant::SHOGI.parse_game("startpos moves 7g7f 5a5b").unwrap();
    let choice = |level| {
        let report = engine(numbered(level), 1).think(&game, &Limits::depth(4)).report;
        game.spec().move_text(report.lines[0].moves[0])
    };
    assert_eq!(choice(1), "8h3c+");
    assert_ne!(choice(3), "8h3c+");
}

#[test]
fn a_levels_rating_plays_as_that_level_and_one_beyond_the_scale_as_its_end() {
    for variant in [Variant::SHOGI, Variant::CHESS_BATTLE] {
        let moves = |level| play(AnyGame::new(variant.start()), [level; 2], 3, 30).moves().to_vec();
        for level in [1, 3, 5].map(numbered) {
            assert_eq!(moves(Level::rated(level.rating(variant.spec()))), moves(level));
        }
        assert_eq!(moves(Level::rated(1)), moves(numbered(1)));
        assert_eq!(Level::rated(u16::MAX).rating(variant.spec()), Level::FULL.rating(variant.spec()));
    }
}

#[test]
fn the_lowest_levels_seldom_move_a_piece_straight_back() {
    for variant in [Variant::SHOGI, Variant::CHESS_BATTLE] {
        for level in [1, 2, 3].map(numbered) {
            let games = (0..20).map(|seed| play(AnyGame::new(variant.start()), [level; 2], seed, 30));
            let goes_back = |moves: &&[Move]| {
                moves[0].from() == Some(moves[2].to()) && moves[2].from() == Some(moves[0].to())
            };
            let returns: usize = games.map(|game| game.moves().windows(3).filter(goes_back).count()).sum();
            assert!(returns <= 6, "{returns} of 600 moves in {} at {level:?}", variant.name());
        }
    }
}

#[test]
fn level_one_finishes_a_won_ending_against_a_better_defender() {
    let endings = [
        (Variant::CHESS_BATTLE, "**8**/**8**/12/12/5h6/12/12/12/12/4SSS5/**8**/**G1M1H3** r 0 1"),
        (Variant::SHOGI, "9/9/4k4/9/9/9/2PPP4/1B1G1S1R1/4K4 b - 1"),
    ];
    for (variant, position) in endings {
        for seed in 0..4 {
            let game = play(variant.parse_game(position).unwrap(), [numbered(1), numbered(4)], seed, 120);
            assert_eq!(game.outcome().unwrap().winner, Some(Side::First), "{}", game.text());
        }
    }
}
