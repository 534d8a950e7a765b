//! `gunbai puzzles`.

use std::collections::{BTreeMap, HashSet};
use std::io::{self, Write};

use gunbai_core::{Position, hash_key};
use gunbai_engine::{Choice, Engine, Evaluation, Level, Limits, Options, random_opening};
use gunbai_games::{AnyGame, Variant};
use gunbai_solver::{Puzzle, vet};
use indicatif::{ProgressBar, ProgressStyle};

use crate::arguments::VariantArg;

const EXAMPLES: &str = "\
Prints a table with the columns position, length, name and solution.

Examples:
  gunbai puzzles --count 5 --lengths 3,5
  gunbai puzzles --variant chess-battle --lengths 1,3 --seed 7 > puzzles.tsv
  gunbai puzzles --shipped";

const OPENING_PLIES: u32 = 8;
const LONGEST_GAME: usize = 400;
const NODES_FOR_A_MOVE: u64 = 20_000;
/// Harder positions are passed over, so that judging a move in a puzzle stays instant.
const NODES_FOR_A_PUZZLE: u64 = 40_000;

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    #[command(flatten)]
    variant: VariantArg,
    /// The number of puzzles of each length
    #[arg(long, value_name = "N", default_value_t = 10, value_parser = clap::value_parser!(u32).range(1..))]
    count: u32,
    /// The lengths in plies: odd numbers up to 15
    #[arg(long, value_name = "LIST", default_value = "1,3,5,7", value_delimiter = ',', value_parser = length)]
    lengths: Vec<u8>,
    /// Give up after this many games
    #[arg(long, value_name = "N", default_value_t = 10_000)]
    games: u32,
    /// The players' level; weak ones walk into more mates
    #[arg(long, value_name = "N", default_value_t = 4, value_parser = clap::value_parser!(u8).range(1..=10))]
    level: u8,
    /// The same seed gives the same puzzles
    #[arg(long, value_name = "N", default_value_t = 1)]
    seed: u64,
    /// Print the puzzles that come with Gunbai instead
    #[arg(long, conflicts_with_all = ["count", "lengths", "games", "level", "seed"])]
    shipped: bool,
}

fn length(text: &str) -> Result<u8, &'static str> {
    text.parse().ok().filter(|plies| plies % 2 == 1 && *plies <= 15).ok_or("expected an odd number up to 15")
}

pub fn run(args: Args) -> anyhow::Result<()> {
    let variant = args.variant.load()?;
    let mut out = io::stdout().lock();
    writeln!(out, "{}", Puzzle::HEADER)?;
    let mut print = |puzzle: &Puzzle| writeln!(out, "{}", puzzle.row());
    if args.shipped {
        gunbai_solver::puzzles(variant).iter().try_for_each(print)?;
        return Ok(());
    }
    let mut wanted: BTreeMap<u8, u32> = args.lengths.iter().map(|&plies| (plies, args.count)).collect();
    let bar = ProgressBar::new(u64::from(args.count) * wanted.len() as u64)
        .with_style(ProgressStyle::with_template("{bar:30} {pos}/{len} puzzles from {msg} games")?);
    let mut seen = HashSet::new();
    for number in 0..args.games {
        let Some(&longest) = wanted.keys().next_back() else { break };
        let game = play(variant, args.level, hash_key(args.seed).wrapping_add(number.into()));
        // One puzzle from a game, as its positions are too much alike. Long ones are the rarest.
        let found = game
            .iter()
            .flat_map(AnyGame::positions)
            .filter_map(|position| vet(position, longest, NODES_FOR_A_PUZZLE));
        let best = found
            .filter(|puzzle| wanted.contains_key(&(puzzle.solution.len() as u8)))
            .min_by_key(|puzzle| usize::MAX - puzzle.solution.len());
        if let Some(puzzle) = best.filter(|puzzle| seen.insert(puzzle.position.key())) {
            bar.suspend(|| print(&puzzle))?;
            wanted.entry(puzzle.solution.len() as u8).and_modify(|count| *count -= 1);
            wanted.retain(|_, count| *count > 0);
            bar.inc(1);
        }
        bar.set_message((number + 1).to_string());
    }
    bar.finish_and_clear();
    for (plies, count) in wanted {
        writeln!(
            io::stderr(),
            "after {} games, length {plies} is {count} short of {}",
            args.games,
            args.count
        )?;
    }
    Ok(())
}

/// A game of the engine against itself. The hand-made evaluation keeps it apart from the network.
fn play(variant: Variant, level: u8, seed: u64) -> Option<AnyGame> {
    let mut random = fastrand::Rng::with_seed(seed);
    let mut game = random_opening(&AnyGame::new(variant.start()), OPENING_PLIES, &mut random)?;
    let mut engine = Engine::new(Options {
        hash_mb: 1,
        level: Level::new(level)?,
        evaluation: Evaluation::HandMade,
        seed: Some(seed),
        ..Options::default()
    });
    while game.outcome().is_none() && game.moves().len() < LONGEST_GAME {
        let Choice::Play { mv, .. } = engine.think(&game, &Limits::nodes(NODES_FOR_A_MOVE)).choice else {
            break;
        };
        game.play(mv).ok()?;
    }
    Some(game)
}
