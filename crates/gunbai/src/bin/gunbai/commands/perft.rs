//! `gunbai perft`.

use std::io::{self, Write};
use std::time::Instant;

use crate::arguments::PositionArgs;

#[derive(clap::Args)]
#[command(after_help = "Examples:\n  gunbai perft 5\n  gunbai perft 3 --divide --variant chess-battle")]
pub struct Args {
    /// The number of plies
    #[arg(value_parser = clap::value_parser!(u8).range(..=64))]
    depth: u8,
    /// Print the count below each first move too
    #[arg(long)]
    divide: bool,
    /// Share the first moves among this many threads
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = clap::value_parser!(u16).range(1..=1024))]
    threads: u16,
    #[command(flatten)]
    position: PositionArgs,
}

pub fn run(args: Args) -> anyhow::Result<()> {
    let game = args.position.open()?;
    let mut out = io::stdout().lock();
    if args.depth == 0 {
        return Ok(writeln!(out, "1")?);
    }
    let started = Instant::now();
    let mut counts = game.perft_divide(args.depth, args.threads.into());
    let seconds = started.elapsed().as_secs_f64();

    let total: u64 = counts.iter().map(|(_, count)| count).sum();
    if args.divide {
        counts.sort_by_cached_key(|(mv, _)| mv.to_string());
        counts.iter().try_for_each(|(mv, count)| writeln!(out, "{mv}: {count}"))?;
    }
    eprintln!("{seconds:.3} s, {:.0} million nodes a second", total as f64 / seconds.max(1e-9) / 1e6);
    Ok(writeln!(out, "{total}")?)
}
