//! `gunbai analyse`.

mod position;

use std::time::Duration;

use gunbai_engine::Limits;

use crate::arguments::{self, EngineArgs, PositionArgs, RefereeArgs};

#[derive(clap::Args)]
#[command(after_help = "Examples:
  gunbai analyse --position 'startpos moves 7g7f 3c3d' --lines 3
  gunbai analyse --variant chess-battle --time 5 --json")]
pub struct Args {
    #[command(flatten)]
    position: PositionArgs,
    /// Search each position for this long [default: 2 for a position]
    #[arg(long, value_name = "SECONDS", value_parser = arguments::seconds)]
    time: Option<Duration>,
    /// Search each position to this depth
    #[arg(long, value_name = "PLIES", value_parser = clap::value_parser!(u32).range(1..))]
    depth: Option<u32>,
    /// Search this many nodes in each position
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..))]
    nodes: Option<u64>,
    /// How many lines to show for a position
    #[arg(long, alias = "multipv", value_name = "N", default_value_t = 3, value_parser = clap::value_parser!(u16).range(1..))]
    lines: u16,
    /// Print JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    engine: EngineArgs,
    #[command(flatten)]
    referee: RefereeArgs,
}

impl Args {
    /// The limits asked for, or else `usual_time`.
    fn limits(&self, usual_time: Duration) -> Limits {
        let move_time = self.time.or((self.depth.is_none() && self.nodes.is_none()).then_some(usual_time));
        Limits { depth: self.depth, nodes: self.nodes, move_time, ..Limits::default() }
    }
}

pub fn run(args: Args) -> anyhow::Result<()> {
    position::run(&args)
}
