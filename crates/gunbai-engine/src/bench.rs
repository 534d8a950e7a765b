//! A fixed amount of search, whose node count signs the search's behaviour.

use std::hint::black_box;

use gunbai_core::isa::Portable;
use gunbai_core::{Isa, Searchable, Stage, with_best_isa};
use gunbai_games::{AnyGame, Variant, with_position};
use web_time::Instant;

use crate::nnue::{Evaluator, Kernel};
use crate::{Choice, Engine, Evaluation, Limits, Network, Options, Report, level_opening};

/// How often [`bench_evaluation`] evaluates each position.
const REPEATS: u64 = 2_000;

/// Openings, middle games and endings of `variant`, from quick games of the hand-made evaluation.
#[must_use]
pub fn bench_games(variant: Variant) -> Vec<AnyGame> {
    let mut player =
        Engine::new(Options { hash_mb: 1, evaluation: Evaluation::HandMade, ..Options::default() });
    let mut games = Vec::new();
    for seed in 0..3 {
        let mut game = level_opening(variant, seed, 4);
        while game.outcome().is_none() && game.moves().len() <= 70 {
            if game.moves().len() % 22 == 4 {
                games.push(game.clone());
            }
            let Choice::Play { mv, .. } = player.think(&game, &Limits::depth(3)).choice else { break };
            if game.play(mv).is_err() {
                break;
            }
        }
    }
    games
}

/// Searches each of `games` to `depth` with an empty table, and sums the nodes and the time.
/// On one thread the nodes are the same on every machine.
pub fn bench(engine: &mut Engine, games: &[AnyGame], depth: u32) -> Report {
    engine.prepare();
    let mut total = Report::default();
    for game in games {
        engine.new_game();
        let report = engine.think(game, &Limits::depth(depth)).report;
        total.nodes += report.nodes;
        total.time += report.time;
    }
    total
}

/// Evaluates the position after each legal move of `games`, as the search would on a processor that has
/// no more than `kernel`: by updating the accumulators, adding the cues and weighing them. Making the moves is not timed.
/// The report's nodes are the evaluations.
#[must_use]
pub fn bench_evaluation(network: &Network, kernel: Kernel, games: &[AnyGame]) -> Report {
    let mut total = Report::default();
    for game in games {
        with_position!(game.position(), |position| {
            let evaluator = Evaluator::new(network, position).with_kernel(kernel);
            if kernel == Kernel::PORTABLE {
                evaluate_children(Portable, evaluator, position, &mut total);
            } else {
                with_best_isa!(|isa| evaluate_children(isa, evaluator, position, &mut total));
            }
        });
    }
    total
}

fn evaluate_children<P: Searchable>(
    isa: impl Isa,
    mut evaluator: Evaluator,
    position: &P,
    total: &mut Report,
) {
    let mut moves = Vec::new();
    position.generate(isa, Stage::All, &mut moves);
    evaluator.evaluate(isa, position);
    for mv in moves {
        let mut next = position.clone();
        evaluator.make(isa, &mut next, mv);
        let started = Instant::now();
        for _ in 0..REPEATS {
            evaluator.forget();
            black_box(evaluator.evaluate(isa, &next));
        }
        total.time += started.elapsed();
        total.nodes += REPEATS;
        evaluator.unmake();
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Control;

    fn search(isa: impl Isa, position: &impl gunbai_games::Concrete, game: &AnyGame) -> Report {
        let mut engine = Engine::new(Options { hash_mb: 1, ..Options::default() });
        engine.search_with(isa, position, game, &Limits::depth(5), &Control::new(), &mut |_| {}).report
    }

    #[test]
    fn every_instruction_set_visits_the_same_nodes() {
        for variant in [Variant::SHOGI, Variant::CHESS_BATTLE] {
            for game in bench_games(variant).iter().take(4) {
                with_position!(game.position(), |position| {
                    let best = with_best_isa!(|isa| search(isa, position, game));
                    let portable = search(Portable, position, game);
                    assert_eq!((best.nodes, best.lines), (portable.nodes, portable.lines));
                });
            }
        }
    }
}
