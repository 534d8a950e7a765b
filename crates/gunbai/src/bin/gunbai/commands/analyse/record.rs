//! The review of a record, move by move.

use std::io::{self, IsTerminal};
use std::path::Path;
use std::time::Duration;

use anyhow::Context;
use gunbai_coach::review::{ReviewReport, annotate, review, table};
use gunbai_core::Position;
use gunbai_engine::{Control, Engine};
use gunbai_record::{Format, Reader, Record, WriteError};
use indicatif::ProgressBar;

use super::Args;
use crate::commands::convert::{bad_usage, pick_game};
use crate::output::{Output, warn};

const USUAL_TIME: Duration = Duration::from_millis(500);

pub fn run(args: &Args, path: &Path) -> anyhow::Result<()> {
    let output = args.output.as_deref().filter(|&path| path != Path::new("-"));
    let format = args.to.or_else(|| {
        let extension = output.filter(|_| !args.json)?.extension().and_then(|extension| extension.to_str());
        let named = extension.and_then(Format::from_name);
        Some(named.unwrap_or_else(|| {
            bad_usage("the output's name tells no format; name one with --to, or ask for --json")
        }))
    });
    let mut record = read_record(args, path)?;
    let output = Output::new(output)?.sparing(path, args.encoding)?;
    output.check_games(1)?;
    if let Some(format) = format.filter(|format| !format.holds(record.variant())) {
        // Better now than after the search.
        return Err(WriteError::Variant { format, title: record.start().spec().title.clone() }.into());
    }
    let game = record.game().with_settings(args.referee.settings());
    if game.moves().is_empty() && format.is_none() {
        return output.write(super::position::analyse(args, &game)?.as_bytes());
    }
    let mut engine = Engine::new(args.engine.options(record.variant())?);
    let progress = ProgressBar::new(game.moves().len() as u64);
    let review =
        review(&mut engine, &game, &args.limits(USUAL_TIME), &Control::new(), &mut |_| progress.inc(1));
    progress.finish_and_clear();
    let bytes = match format {
        Some(format) => {
            annotate(&mut record, &game, &review, args.style());
            let on_terminal = output.path().is_none() && io::stdout().is_terminal();
            let written = gunbai_record::write(&record, if on_terminal { format.in_utf8() } else { format })?;
            written.losses.iter().for_each(warn);
            written.bytes()
        }
        None if args.json => {
            format!("{}\n", serde_json::to_string(&ReviewReport::new(&record, &game, &review, args.style()))?)
                .into_bytes()
        }
        None => table(&record, &game, &review, args.style()).into_bytes(),
    };
    output.write(&bytes)
}

fn read_record(args: &Args, path: &Path) -> anyhow::Result<Record> {
    let document = Reader { variants: vec![args.position.variant.load()?], encoding: args.encoding.encoding }
        .read_file(path)?;
    document.warnings.iter().for_each(warn);
    if document.records.len() > 1 && args.game.is_none() {
        warn(format_args!(
            "reviewing the first of {} games; choose another with --game N",
            document.records.len()
        ));
    }
    pick_game(document.records, args.game.unwrap_or(1)).with_context(|| path.display().to_string())
}
