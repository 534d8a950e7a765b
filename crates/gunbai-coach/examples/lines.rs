//! Prints different opening lines from the repertoire, as `gunbai match --openings` reads them.
//!
//! `cargo run --release -p gunbai-coach --example lines -- VARIANT COUNT`

use std::collections::HashSet;
use std::error::Error;

use gunbai_coach::planned_opening;
use gunbai_core::Position;
use gunbai_games::Variant;

fn main() -> Result<(), Box<dyn Error>> {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let [variant, count] = arguments.as_slice() else { return Err("expected VARIANT COUNT".into()) };
    let (variant, count) = (Variant::named(variant)?, count.parse::<usize>()?);
    let mut seen = HashSet::new();
    let games = (0..count as u64 * 10).map(|seed| planned_opening(variant, seed, 16 + (seed % 25) as u32));
    for game in
        games.filter(|game| game.outcome().is_none() && seen.insert(game.position().key())).take(count)
    {
        println!("startpos moves {}", variant.spec().moves_text(game.moves()));
    }
    Ok(())
}
