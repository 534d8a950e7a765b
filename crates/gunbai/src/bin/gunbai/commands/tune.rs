//! `gunbai tune`.

use std::io::{self, Write};
use std::path::PathBuf;

use gunbai_engine::{Options, Parameters};
use gunbai_train::{Estimate, Folder, Tuning};

use super::long_run::{GateArgs, begin, describe_judgement, progress_bar, say, thread_count};
use crate::arguments::{self, VariantArg};

#[derive(clap::Args)]
#[command(after_help = "Examples:
  gunbai tune --dir tuning --games 4000
  gunbai tune --dir tuning --variant minishogi --nodes 2000 --games 200 --match-games 0

Run the same command again to resume. It prints each parameter with its built-in and its tuned value.")]
pub struct Args {
    #[command(flatten)]
    variant: VariantArg,
    /// The folder in which the run is kept
    #[arg(long, value_name = "DIR", default_value = "gunbai-training")]
    dir: PathBuf,
    /// Stop when the folder has seen this many games. A longer run takes smaller steps
    #[arg(long, value_name = "N", default_value_t = 4_000)]
    games: u64,
    /// The nodes searched for each move
    #[arg(long, value_name = "N", default_value_t = Tuning::USUAL_NODES, value_parser = clap::value_parser!(u64).range(1..))]
    nodes: u64,
    /// The evaluation: `built-in`, `hand-made`, or a network file
    #[arg(long, value_name = "EVAL", default_value = "built-in")]
    eval: String,
    /// The threads [default: all cores]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024))]
    threads: Option<u16>,
    #[command(flatten)]
    gate: GateArgs,
}

pub fn run(args: Args) -> anyhow::Result<()> {
    let variant = args.variant.load()?;
    let tuning =
        Tuning { variant, evaluation: arguments::evaluation(&args.eval, variant)?, nodes: args.nodes };
    let (folder, threads, bar) =
        (Folder::open(&args.dir, variant)?, thread_count(args.threads), progress_bar()?);
    let trials = args.games.div_ceil(2);
    let left = trials.saturating_sub(folder.estimate()?.trials).saturating_mul(2);
    begin(&bar, "tuning", left, &format!("{left} games"));
    let estimate = tuning.run(&folder, trials, threads, &|_| bar.inc(2));
    bar.finish_and_clear();
    let (tuned, built_in) = (estimate?.parameters(), Estimate::built_in(variant).parameters());
    for ((parameter, before), after) in Parameters::ALL.iter().zip(built_in.values()).zip(tuned.values()) {
        writeln!(io::stdout(), "{}\t{before}\t{after}", parameter.name)?;
    }

    let gate = args.gate.gate();
    if gate.most_pairs > 0 {
        let games = 2 * gate.most_pairs;
        begin(&bar, "match", games, &format!("up to {games} games against the built-in values"));
        let players = [Some(tuned), None].map(|parameters| Options {
            parameters,
            evaluation: tuning.evaluation.clone(),
            ..Options::default()
        });
        let judgement = gate.judge(variant, players, threads, &|| bar.inc(1));
        bar.finish_and_clear();
        say(&bar, &format!("  the tuned values scored {}", describe_judgement(judgement?)));
    }
    Ok(())
}
