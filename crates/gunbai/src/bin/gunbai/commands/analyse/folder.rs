//! The insights of a player's games.

use std::cmp::Reverse;
use std::path::Path;

use anyhow::{bail, ensure};
use gunbai::{Insights, Record, Side, Variant};
use gunbai_core::excerpt;
use indicatif::ProgressBar;

use super::record::USUAL_TIME;
use super::{Args, warn_of_reduced_hash};
use crate::commands::convert::bad_usage;
use crate::folders::walk;
use crate::output::{Output, warn};

const SIDES: [Side; 2] = [Side::First, Side::Second];
const SUGGESTED_NAMES: usize = 5;

pub fn run(args: &Args, path: &Path) -> anyhow::Result<()> {
    if args.to.is_some() || args.game.is_some() {
        bad_usage("--to and --game are for one record, not for a folder or a player");
    }
    let output = Output::new(args.output.as_deref().filter(|&path| path != Path::new("-")))?;
    let mut records = read_games(args, path)?;
    let player = choose_player(args, path, &records)?;
    let sides = |record: &Record| match &player {
        Some(player) => Vec::from_iter(record.side_of(player)),
        None => SIDES.to_vec(),
    };
    records.retain(|record| !sides(record).is_empty());
    let variant = choose_variant(args.position.variant.variant()?, &mut records);

    // Whoever names a limit wants a search.
    let reuses = args.time.is_none() && args.depth.is_none() && args.nodes.is_none();
    let (mut engine, mut insights) = (args.engine.engine(variant)?, Insights::new(variant));
    let progress = ProgressBar::new(records.iter().map(|record| record.game().moves().len() as u64).sum());
    for record in &records {
        let kept =
            reuses.then(|| record.review()).flatten().inspect(|kept| progress.inc(kept.moves().len() as u64));
        let review = kept.unwrap_or_else(|| {
            engine.new_game();
            engine.review_reporting(&args.referee.apply(record.game()), &args.limits(USUAL_TIME), |_| {
                progress.inc(1)
            })
        });
        sides(record).into_iter().try_for_each(|side| insights.add(record, &review, side))?;
    }
    progress.finish_and_clear();
    warn_of_reduced_hash(&engine);
    let text = match &player {
        _ if args.json => insights.json(player.as_deref()) + "\n",
        Some(player) => format!("{}: {}", excerpt(player), insights.text()),
        None => format!("Every player, so each game counts twice: {}", insights.text()),
    };
    output.write(text.as_bytes())
}

/// Every game with a move. A folder's other files are passed over.
fn read_games(args: &Args, path: &Path) -> anyhow::Result<Vec<Record>> {
    let reader = args.encoding.reader()?.variant(args.position.variant.variant()?);
    let mut records = Vec::new();
    if path.is_dir() {
        let contents = walk(path, None);
        contents.failures.iter().for_each(|failure| warn(format_args!("{failure:#}")));
        for file in contents.files {
            records.extend(
                reader
                    .open(file)
                    .inspect_err(|error| warn(format_args!("skipped {error}")))
                    .unwrap_or_default(),
            );
        }
    } else {
        records = reader.open(path)?;
    }
    records.retain(|record| record.game().moves().len() > 0);
    ensure!(!records.is_empty(), "{} holds no game", path.display());
    Ok(records)
}

/// Each of `items` with how often it comes, the commonest first.
fn counted<T: Ord + Copy>(items: impl Iterator<Item = T>) -> Vec<(T, usize)> {
    let mut items = Vec::from_iter(items);
    items.sort();
    let mut counts = Vec::from_iter(items.chunk_by(T::eq).map(|alike| (alike[0], alike.len())));
    counts.sort_by_key(|&(_, count)| Reverse(count));
    counts
}

/// The player who was asked for, or else the one who stands out with more than half of the games.
fn choose_player(args: &Args, path: &Path, records: &[Record]) -> anyhow::Result<Option<String>> {
    let names = counted(
        records.iter().flat_map(|record| ["First", "Second"].map(|side| record.header(side))).flatten(),
    );
    let games_of = |name: &str| records.iter().filter(|record| record.side_of(name).is_some()).count();
    let Some(player) = &args.player else {
        let stands_out = |&&(name, count): &&(&str, usize)| {
            2 * games_of(name) > records.len() && names.get(1).is_none_or(|next| next.1 < count)
        };
        return Ok(names.first().filter(stands_out).map(|&(name, _)| name.to_owned()));
    };
    if games_of(player) == 0 {
        let known = Vec::from_iter(
            names.iter().take(SUGGESTED_NAMES).map(|(name, _)| format!("`{}`", excerpt(name))),
        );
        let hint = if known.is_empty() {
            "its records name nobody".to_owned()
        } else {
            format!("it has {}", known.join(", "))
        };
        bail!("{} holds no game of `{}`; {hint}", path.display(), excerpt(player));
    }
    Ok(Some(player.clone()))
}

/// Keeps the games of the variant that was `asked` for, or without any, those of the commonest.
fn choose_variant(asked: Variant, records: &mut Vec<Record>) -> Variant {
    let variants = Vec::from_iter(records.iter().map(|record| record.game().variant()));
    let commonest = counted(variants.iter().map(|variant| variant.name()))[0].0;
    let other = variants.iter().copied().find(|it| it.name() == commonest && !variants.contains(&asked));
    let (variant, all) = (other.unwrap_or(asked), records.len());
    records.retain(|record| record.game().variant() == variant);
    if records.len() < all {
        warn(format_args!(
            "{} of {all} games are not of {}; choose theirs with --variant",
            all - records.len(),
            variant.name()
        ));
    }
    variant
}
