//! `gunbai openings`: the names of a game's openings and castles.

use std::path::{Path, PathBuf};

use anyhow::Context;
use gunbai::{Earned, Game, Name, Record, Side, Variant};
use serde_json::{Value, json};

use crate::arguments::{PositionArgs, VariantArg};
use crate::commands::convert::pick_game;
use crate::encoding::EncodingArg;
use crate::output::{Output, warn};

#[derive(clap::Args)]
#[command(after_help = "Examples:
  gunbai openings game.kif                   name each side's openings and castles
  gunbai openings --position 'startpos moves 7g7f 3c3d 2h6h' --json
  gunbai openings                            list all that are known")]
pub struct Args {
    /// A record, or `-` for standard input
    #[arg(conflicts_with = "position")]
    file: Option<PathBuf>,
    #[command(flatten)]
    variant: VariantArg,
    /// `startpos`, a handicap's name or a position's text, optionally followed by `moves m1 m2 ...`; `-` reads it from standard input
    #[arg(long, value_name = "P")]
    position: Option<String>,
    /// Which game of a file that holds several, from 1
    #[arg(long, value_name = "N", requires = "file", value_parser = clap::value_parser!(u32).range(1..))]
    game: Option<u32>,
    /// Print JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    encoding: EncodingArg,
}

pub fn run(args: Args) -> anyhow::Result<()> {
    let json = args.json;
    let named = |game: Game| if json { game_json(&game) } else { game_text(&game) };
    let text = match (&args.file, args.position.clone()) {
        (Some(path), _) => named(read_game(&args, path)?),
        (None, Some(position)) => named(PositionArgs { variant: args.variant, position }.open()?),
        (None, None) if json => list_json(args.variant.variant()?),
        (None, None) => list_text(args.variant.variant()?),
    };
    Output::new(None)?.write(text.as_bytes())
}

fn read_game(args: &Args, path: &Path) -> anyhow::Result<Game> {
    let records = args.encoding.reader()?.variant(args.variant.variant()?).open(path)?;
    records.iter().flat_map(Record::warnings).for_each(warn);
    if records.len() > 1 && args.game.is_none() {
        warn(format_args!("naming the first of {} games; choose another with --game N", records.len()));
    }
    Ok(pick_game(records, args.game.unwrap_or(1)).with_context(|| path.display().to_string())?.game())
}

fn game_text(game: &Game) -> String {
    let mut text = String::new();
    for side in [Side::First, Side::Second] {
        let names = game.openings(side);
        let none = if names.is_empty() { " no named opening or castle" } else { "" };
        text += &format!("{}:{none}\n", game.variant().side_name(side));
        for Earned { name, ply, .. } in names {
            text += &format!("{ply:5}  {:7}  {name} ({})\n", name.kind(), name.japanese());
        }
    }
    text
}

fn game_json(game: &Game) -> String {
    let names = |side| -> Vec<_> {
        game.openings(side).iter().map(|earned| name_json(earned.name, "ply", earned.ply.into())).collect()
    };
    format!("{}\n", json!({ "first": names(Side::First), "second": names(Side::Second) }))
}

fn list_text(variant: Variant) -> String {
    let Some(width) = variant.openings().map(|name| name.id().len()).max() else {
        warn(format_args!("no openings are known in {variant}"));
        return String::new();
    };
    let row = |name: Name| format!("{:width$}  {:7}  {name} ({})\n", name.id(), name.kind(), name.japanese());
    variant.openings().map(row).collect()
}

fn list_json(variant: Variant) -> String {
    let styles: Vec<_> = variant.styles().collect();
    let names = variant.openings().map(|name| name_json(name, "style", styles.contains(&name.id()).into()));
    format!("{}\n", names.collect::<Value>())
}

/// The fields of `name`, and one more.
fn name_json(name: Name, key: &str, value: Value) -> Value {
    json!({
        "id": name.id(),
        "kind": name.kind().to_string(),
        "english": name.english(),
        "japanese": name.japanese(),
        "russian": name.russian(),
        key: value,
    })
}
