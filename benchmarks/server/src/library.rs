//! Importing and looking up positions, with 10,000 games in the library and with 100,000.

use std::time::Instant;

use anyhow::{Result, ensure};
use serde_json::json;

use crate::server::Gunbai;
use crate::{percentile, random_game};

const FILE_GAMES: usize = 10_000;
const SIZES: [usize; 2] = [FILE_GAMES, 10 * FILE_GAMES];
const PLIES: usize = 100;
const LOOKUPS: usize = 1000;

/// A server with a new library that holds `games`, and the seconds that importing them took.
fn stocked(program: &str, games: &[String]) -> Result<(Gunbai, f64)> {
    let (mut server, mut seconds) = (Gunbai::start(program)?, 0.0);
    for file in games.chunks(FILE_GAMES).map(|games| games.join("\n")) {
        let start = Instant::now();
        let answer = server.ask("POST /api/games", &file)?;
        seconds += start.elapsed().as_secs_f64();
        ensure!(answer["ids"].as_array().is_some_and(|ids| ids.len() == FILE_GAMES), "games were left out");
    }
    Ok((server, seconds))
}

fn row(name: &str, [small, large]: [f64; 2], unit: &str) {
    println!("| {name} | {small:.2} {unit} | {large:.2} {unit} | {:.2} |", large / small);
}

pub fn measure(program: &str) -> Result<()> {
    let mut random = fastrand::Rng::with_seed(1);
    let game = |_| format!("startpos moves {}", random_game(&mut random, PLIES).join(" "));
    let games = Vec::from_iter((0..SIZES[1]).map(game));
    let (small, large) = (stocked(program, &games[..SIZES[0]])?, stocked(program, &games)?);
    println!("| | 10,000 games | 100,000 games | Ratio |\n|---|---|---|---|");
    row("Import", [small.1, large.1], "s");
    let mut servers = [small.0, large.0];
    servers.iter_mut().try_for_each(Gunbai::reconnect)?;
    for ply in [0, 4, 12, 60] {
        // The two libraries take turns at going first, so that other load and cold caches fall on both alike.
        let mut times: [[Vec<_>; 2]; 2] = Default::default();
        for (round, game) in games[..LOOKUPS].iter().enumerate() {
            let position = Vec::from_iter(game.split(' ').take(2 + ply)).join(" ");
            let query = position.replace('+', "%2B").replace(' ', "+");
            let requests = [
                (format!("GET /api/games?variant=shogi&position={query}"), String::new()),
                (
                    "POST /page/call/explorer".to_owned(),
                    json!({ "variant": "shogi", "position": position }).to_string(),
                ),
            ];
            for ((route, body), times) in requests.iter().zip(&mut times) {
                for index in [round % 2, 1 - round % 2] {
                    let start = Instant::now();
                    let answer = servers[index].send(route, body)?;
                    times[index].push(start.elapsed());
                    ensure!(answer.windows(2).any(|bytes| bytes == b"[{"), "{route} found nothing");
                }
            }
        }
        for (name, times) in ["Games that reach a position", "Explorer"].into_iter().zip(times) {
            row(&format!("{name}, ply {ply}"), times.map(|mut times| percentile(&mut times, 50)), "ms");
        }
    }
    let size =
        |server: &Gunbai| server.data.path().join("library.sqlite").metadata().map_or(0, |file| file.len());
    row("File", servers.each_ref().map(|server| size(server) as f64 / 1e6), "MB");
    Ok(())
}
