//! `gunbai convert`.

mod folder;
mod target;

use std::io::{self, IsTerminal};
use std::path::{Path, PathBuf};

use anyhow::Context;
use clap::error::ErrorKind;
use gunbai::{Pieces, Reader, Record, Variant};

use crate::encoding::EncodingArg;
use crate::output::Output;
pub use crate::output::warn;
use target::Target;

#[derive(clap::Args)]
#[command(after_help = "Examples:
  gunbai convert game.kif --to csa                   print a record in another format
  gunbai convert game.csa -o game.kifu               the output's extension names its format
  gunbai convert games --to kifu -o converted        every record in a folder
  gunbai convert game.kif --to png --ply 40 -o 40.png
  echo 'startpos moves 7g7f 3c3d' | gunbai convert - --to ki2u")]
pub struct Args {
    /// A record in any format and encoding, a folder of them, or `-` for standard input
    file: PathBuf,
    /// The format to write [default: the output's extension]
    #[arg(long, value_name = "FORMAT", ignore_case = true, required_unless_present = "output")]
    to: Option<Target>,
    /// The file or folder to write [default: standard output]
    #[arg(short, long, value_name = "OUT")]
    output: Option<PathBuf>,
    /// Which game of a file that holds several, from 1
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..))]
    game: Option<u32>,
    /// Stop after this many moves of the main line; 0 is the start position
    #[arg(long, value_name = "N")]
    ply: Option<usize>,
    /// Draw the board from the second player's side
    #[arg(long)]
    flip: bool,
    /// Draw as a problem book does: in black and white, and a problem with one king at its start
    #[arg(long)]
    book: bool,
    /// The pieces of a diagram [default: kanji if the system has a Japanese font]
    #[arg(long, value_name = "SET", value_parser = piece_set)]
    pieces: Option<Pieces>,
    /// Replace an existing file even if something in it is lost; a read-only one is still kept
    #[arg(long)]
    force: bool,
    #[command(flatten)]
    encoding: EncodingArg,
    /// The game of a position or line that does not name it [default: the first that fits]
    #[arg(long, value_name = "V")]
    variant: Option<String>,
}

fn piece_set(name: &str) -> Result<Pieces, &'static str> {
    match name {
        "kanji" => Ok(Pieces::Kanji),
        "shapes" => Ok(Pieces::Shapes),
        _ => Err("expected `kanji` or `shapes`"),
    }
}

/// What is to be done with each file.
struct Job<'a> {
    args: &'a Args,
    target: Target,
    reader: Reader,
}

impl Job<'_> {
    /// Those of the games in `path` that are asked for, as far as they are asked for.
    fn select(&self, path: &Path, mut records: Vec<Record>) -> anyhow::Result<Vec<Record>> {
        if let Some(number) = self.args.game {
            records = vec![pick_game(records, number).with_context(|| shown(path))?];
        }
        if let Some(ply) = self.args.ply {
            records.iter_mut().try_for_each(|record| record.truncate(ply)).with_context(|| shown(path))?;
        }
        Ok(records)
    }
}

/// Game `number`, from 1, of a file's `records`.
pub fn pick_game<R>(records: Vec<R>, number: u32) -> anyhow::Result<R> {
    let count = records.len();
    records
        .into_iter()
        .nth(number as usize - 1)
        .with_context(|| format!("there is no game {number}: the last is {count}"))
}

/// What a message calls the input.
fn shown(path: &Path) -> String {
    if path == Path::new("-") { "<stdin>".to_owned() } else { path.display().to_string() }
}

/// Ends the program as clap does for a bad argument.
pub fn bad_usage(message: &str) -> ! {
    clap::Error::raw(ErrorKind::MissingRequiredArgument, format!("{message}\n")).exit()
}

pub fn run(args: Args) -> anyhow::Result<()> {
    let output = args.output.as_deref().filter(|&path| path != Path::new("-"));
    let Some(target) = args.to.or_else(|| Target::from_extension(output?)) else {
        bad_usage("the output's name tells no format; name one with --to")
    };
    let mut reader = args.encoding.reader()?;
    if let Some(name) = &args.variant {
        reader = reader.variant(Variant::load(name)?);
    }
    let mut job = Job { args: &args, target, reader };
    let names_folder =
        |path: &Path| path.is_dir() || path.to_string_lossy().ends_with(std::path::is_separator);
    if (args.file.is_dir() && args.file != Path::new("-")) || output.is_some_and(names_folder) {
        return folder::run(&job, output);
    }
    if output.is_none() && io::stdout().is_terminal() {
        job.target = target
            .for_terminal()
            .unwrap_or_else(|| bad_usage("a terminal cannot show a PNG; name a file with -o"));
    }
    let records = job.reader.open(&args.file)?;
    records[0].warnings().iter().for_each(warn);
    let records = job.select(&args.file, records)?;
    let output = Output::new(output)?;
    let output = if args.force { output } else { output.sparing(&args.file, args.encoding)? };
    let (bytes, losses) = job.render(&records).with_context(|| shown(&args.file))?;
    losses.iter().for_each(|loss| warn(format_args!("{}: {loss}", shown(&args.file))));
    if records.len() > 1 && !target.holds_several() {
        warn("choose a game with --game N, or write them all with -o FOLDER/");
    }
    output.write(&bytes)
}
