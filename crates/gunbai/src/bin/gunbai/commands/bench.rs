//! `gunbai bench`.

use std::io::{self, Write};

use anyhow::Context;
use gunbai_engine::nnue::Kernel;
use gunbai_engine::{Engine, bench, bench_evaluation, bench_games};

use crate::arguments::{EngineArgs, VariantArg};

#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  gunbai bench\n  gunbai bench --variant chess-battle --depth 10\n  gunbai bench --kernels"
)]
pub struct Args {
    #[command(flatten)]
    variant: VariantArg,
    /// Search each position to this depth
    #[arg(long, value_name = "PLIES", default_value_t = 12, value_parser = clap::value_parser!(u32).range(1..))]
    depth: u32,
    /// Time the network on each set of vector instructions instead of searching
    #[arg(long)]
    kernels: bool,
    #[command(flatten)]
    engine: EngineArgs,
}

pub fn run(args: Args) -> anyhow::Result<()> {
    let variant = args.variant.load()?;
    let options = args.engine.options(variant)?;
    let network = options.evaluation.network(variant.spec());
    let games = bench_games(variant);
    let mut out = io::stdout().lock();
    if args.kernels {
        let network = network
            .with_context(|| format!("{} has no network here; give one with --eval", variant.name()))?;
        for kernel in Kernel::available() {
            let result = bench_evaluation(network, kernel, &games);
            writeln!(out, "{}: {} evaluations a second", kernel.name(), result.nodes_per_second())?;
        }
        return Ok(());
    }
    let evaluation = network.map_or("hand-made".to_owned(), |network| {
        format!("network of width {} on {}", network.width(), Kernel::best().name())
    });
    let result = bench(&mut Engine::new(options), &games, args.depth);
    writeln!(out, "instruction set: {}", gunbai_core::isa::best_name())?;
    writeln!(out, "evaluation: {evaluation}")?;
    writeln!(out, "positions: {} at depth {}", games.len(), args.depth)?;
    writeln!(out, "nodes: {}", result.nodes)?;
    Ok(writeln!(out, "nodes a second: {}", result.nodes_per_second())?)
}
