//! Measures `gunbai serve` over loopback, against servers that it starts. See `docs/measurements.md`.

mod library;
mod links;
mod server;

use std::time::Duration;

use gunbai_core::Position;
use gunbai_games::{AnyGame, Variant};

fn main() -> anyhow::Result<()> {
    rlimit::increase_nofile_limit(16_384)?;
    let arguments = Vec::from_iter(std::env::args().skip(1));
    match Vec::from_iter(arguments.iter().map(String::as_str))[..] {
        ["links", program] => links::measure(program),
        ["library", program] => library::measure(program),
        ["echo"] => links::echo(),
        _ => anyhow::bail!("usage: server-benchmark (links | library) PATH_OF_GUNBAI"),
    }
}

/// The moves of a game of shogi that is not over after `plies`. The first twelve favour a few
/// choices, so that games share their openings as real ones do; the rest are uniform.
fn random_game(random: &mut fastrand::Rng, plies: usize) -> Vec<String> {
    loop {
        let mut game = AnyGame::new(Variant::SHOGI.start());
        for ply in 0..plies {
            let moves = game.position().legal_moves();
            let favoured = std::iter::repeat_with(|| random.bool()).take_while(|&on| on).count();
            let index = if ply < 12 { favoured } else { random.usize(..) };
            if moves.is_empty() || game.play(moves[index % moves.len()]).is_err() {
                break;
            }
        }
        if game.outcome().is_none() {
            return game.moves().iter().map(|&mv| game.spec().move_text(mv)).collect();
        }
    }
}

/// In milliseconds.
fn percentile(times: &mut [Duration], percent: usize) -> f64 {
    times.sort_unstable();
    times[(times.len() - 1) * percent / 100].as_secs_f64() * 1e3
}
