//! The review of a record, move by move.

use std::io::{self, IsTerminal};
use std::path::Path;
use std::time::Duration;

use anyhow::Context;
use gunbai::{Format, Record};
use indicatif::ProgressBar;

use super::{Args, warn_of_reduced_hash};
use crate::commands::convert::{bad_usage, pick_game};
use crate::output::{Output, warn};

pub const USUAL_TIME: Duration = Duration::from_millis(500);

pub fn run(args: &Args, path: &Path) -> anyhow::Result<()> {
    let output = args.output.as_deref().filter(|&path| path != Path::new("-"));
    let format = args.to.or_else(|| {
        let extension = output.filter(|_| !args.json)?.extension().and_then(|extension| extension.to_str());
        let named = extension.and_then(Format::named);
        Some(named.unwrap_or_else(|| {
            bad_usage("the output's name tells no format; name one with --to, or ask for --json")
        }))
    });
    let mut record = read_record(args, path)?;
    let output = Output::new(output)?.sparing(path, args.encoding)?;
    output.check_games(1)?;
    // A format that cannot hold the game is better refused now than after the search.
    format.map(|format| record.write(format)).transpose()?;
    let game = args.referee.apply(record.game());
    if game.moves().len() == 0 && format.is_none() {
        return output.write(super::position::analyse(args, &game)?.as_bytes());
    }
    let mut engine = args.engine.engine(game.variant())?;
    let progress = ProgressBar::new(game.moves().len() as u64);
    let review = engine.review_reporting(&game, &args.limits(USUAL_TIME), |_| progress.inc(1));
    progress.finish_and_clear();
    warn_of_reduced_hash(&engine);
    let bytes = match format {
        Some(format) => {
            review.annotate(&mut record, args.notation())?;
            let on_terminal = output.path().is_none() && io::stdout().is_terminal();
            let written = record.write(match format {
                Format::Kif if on_terminal => Format::Kifu,
                Format::Ki2 if on_terminal => Format::Ki2u,
                format => format,
            })?;
            written.losses().iter().for_each(warn);
            written.bytes()
        }
        None if args.json => (review.json(&record, args.notation())? + "\n").into_bytes(),
        None => review.text(&record, args.notation())?.into_bytes(),
    };
    output.write(&bytes)
}

fn read_record(args: &Args, path: &Path) -> anyhow::Result<Record> {
    let records = args.encoding.reader()?.variant(args.position.variant.variant()?).open(path)?;
    records.iter().flat_map(Record::warnings).for_each(warn);
    if records.len() > 1 && args.game.is_none() {
        warn(format_args!("reviewing the first of {} games; choose another with --game N", records.len()));
    }
    pick_game(records, args.game.unwrap_or(1)).with_context(|| path.display().to_string())
}
