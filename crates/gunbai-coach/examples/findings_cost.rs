//! How much findings add to a review's time, over games between weak levels.
//!
//! `cargo run --release -p gunbai-coach --example findings_cost [MILLISECONDS [GAMES]]`

use std::time::{Duration, Instant};

use gunbai_coach::review::{Judgement, Review, review};
use gunbai_engine::{Control, Engine, Level, Limits, Options};
use gunbai_games::{AnyGame, Variant};

fn self_play(variant: Variant, seed: u64) -> AnyGame {
    let level = Level::new(4).unwrap_or_default();
    let mut engine = Engine::new(Options { hash_mb: 1, level, seed: Some(seed), ..Options::default() });
    let mut game = AnyGame::new(variant.start());
    while game.moves().len() < 160
        && let Some(line) = engine.think(&game, &Limits::depth(4)).report.lines.first()
        && game.play(line.moves[0]).is_ok()
    {}
    game
}

/// The searches that marks alone take: one for each position, and one for the rival of each marked move.
fn search_alone(game: &AnyGame, review: &Review, limits: &Limits) {
    let (mut engine, mut so_far) = (Engine::new(Options::default()), AnyGame::new(game.start().clone()));
    engine.think(&so_far, limits);
    for reviewed in &review.moves {
        let rival = reviewed.best_line.first().filter(|_| Judgement::of(reviewed.loss).is_some());
        if rival.is_some_and(|&rival| so_far.replay(rival).is_ok()) {
            engine.think(&so_far, limits);
            so_far.undo();
        }
        if so_far.replay(reviewed.played).is_ok() && so_far.outcome().is_none() {
            engine.think(&so_far, limits);
        }
    }
}

fn main() {
    let argument =
        |place, usual| std::env::args().nth(place).and_then(|text| text.parse().ok()).unwrap_or(usual);
    let limits = Limits::move_time(Duration::from_millis(argument(1, 200)));
    println!("| Game | Moves | Marks alone | With findings | Added |\n|---|--:|--:|--:|--:|");
    for variant in [Variant::SHOGI, Variant::CHESS_BATTLE] {
        let (mut moves, mut alone, mut whole) = (0, 0.0, 0.0);
        for game in (0..argument(2, 2)).map(|seed| self_play(variant, seed)) {
            let start = Instant::now();
            let review =
                review(&mut Engine::new(Options::default()), &game, &limits, &Control::new(), &mut |_| {});
            whole += start.elapsed().as_secs_f64();
            let start = Instant::now();
            search_alone(&game, &review, &limits);
            alone += start.elapsed().as_secs_f64();
            moves += game.moves().len();
        }
        let added = 100.0 * (whole / alone - 1.0);
        println!("| {} | {moves} | {alone:.1} s | {whole:.1} s | {added:.0}% |", variant.name());
    }
}
