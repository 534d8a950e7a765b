//! `gunbai analyse`.

mod folder;
mod position;
mod record;

use std::path::PathBuf;
use std::time::Duration;

use gunbai::{Engine, Format, Limits};

use crate::arguments::{self, EngineArgs, PositionArgs, RefereeArgs};
use crate::output::{Output, warn};

#[derive(Clone, Copy, clap::ValueEnum)]
enum Notation {
    /// P-7f
    Western,
    /// ▲７六歩
    Japanese,
}

#[derive(clap::Args)]
#[command(after_help = "Examples:
  gunbai analyse game.kif                            mark the mistakes of a game
  gunbai analyse game.kif --time 2 -o reviewed.kif   save it with evaluations and better lines
  gunbai analyse games/ --player Akiko               what she keeps getting wrong
  gunbai analyse --position 'startpos moves 7g7f 3c3d' --lines 3
  gunbai analyse --variant chess-battle --time 5 --json")]
pub struct Args {
    /// A record to review move by move, `-` for standard input, or a folder of games to sum up
    #[arg(conflicts_with = "position")]
    file: Option<PathBuf>,
    /// Sum up the games of this player [default for a folder: whoever is in most of them]
    #[arg(long, value_name = "NAME", requires = "file")]
    player: Option<String>,
    #[command(flatten)]
    position: PositionArgs,
    /// Search each position for this long [default: 2 for a position, 0.5 in a record]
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
    /// How moves are shown [default: western in a review, the machine form for a position]
    #[arg(long, value_name = "STYLE")]
    notation: Option<Notation>,
    /// Write the reviewed record, with its annotations, in this format of `gunbai convert`
    #[arg(long, value_name = "FORMAT", requires = "file", conflicts_with = "json", value_parser = format)]
    to: Option<Format>,
    /// Write the review to this file, in the format that its extension names
    #[arg(short, long, value_name = "OUT", requires = "file")]
    output: Option<PathBuf>,
    /// Which game of a file that holds several, from 1
    #[arg(long, value_name = "N", requires = "file", value_parser = clap::value_parser!(u32).range(1..))]
    game: Option<u32>,
    #[command(flatten)]
    encoding: crate::encoding::EncodingArg,
    #[command(flatten)]
    engine: EngineArgs,
    #[command(flatten)]
    referee: RefereeArgs,
}

impl Args {
    /// The limits asked for, or else `usual_time`.
    fn limits(&self, usual_time: Duration) -> Limits {
        let time = self.time.or((self.depth.is_none() && self.nodes.is_none()).then_some(usual_time));
        let limits = time.into_iter().fold(Limits::new(), Limits::time);
        let limits = self.depth.into_iter().fold(limits, Limits::depth);
        self.nodes.into_iter().fold(limits, Limits::nodes)
    }

    fn notation(&self) -> gunbai::Notation {
        match self.notation {
            Some(Notation::Japanese) => gunbai::Notation::Japanese,
            Some(Notation::Western) | None => gunbai::Notation::Western,
        }
    }
}

fn format(name: &str) -> Result<Format, &'static str> {
    Format::named(name).ok_or("expected a format of records, as `gunbai convert --help` lists them")
}

fn warn_of_reduced_hash(engine: &Engine) {
    if let Some(megabytes) = engine.reduced_hash_mb() {
        warn(format_args!("the system granted only {megabytes} MB of the --hash that was asked for"));
    }
}

pub fn run(args: Args) -> anyhow::Result<()> {
    if let Some(path) = &args.file {
        let sums_up = path.is_dir() || args.player.is_some();
        return if sums_up { folder::run(&args, path) } else { record::run(&args, path) };
    }
    let game = args.referee.apply(args.position.open()?);
    Output::new(None)?.write(position::analyse(&args, &game)?.as_bytes())
}
