//! The review of a record, move by move.

use std::io::{self, IsTerminal};
use std::path::Path;
use std::time::Duration;

use anyhow::Context;
use gunbai_arena::annotation::{SHOWN_PLIES, annotate, criticism, evaluation, mark, texts};
use gunbai_core::{Position, Side};
use gunbai_engine::review::{Judgement, Review, review};
use gunbai_engine::{Control, Engine};
use gunbai_games::AnyGame;
use gunbai_record::notation::{self, Style};
use gunbai_record::{Field, Format, Record, WriteError, read_file};
use indicatif::ProgressBar;
use serde_json::{Value, json};

use super::{Args, score_json};
use crate::commands::convert::{bad_usage, deliver, pick_game, warn};
use crate::commands::status::outcome_json;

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
    if let Some(format) = format.filter(|format| !format.holds(record.variant())) {
        // Better now than after the search.
        return Err(WriteError::Variant { format, title: record.start().spec().title.clone() }.into());
    }
    let game = record.game().with_settings(args.referee.settings());
    if game.moves().is_empty() && format.is_none() {
        return deliver(super::position::analyse(args, &game)?.as_bytes(), output);
    }
    let mut engine = Engine::new(args.engine.options(record.variant())?);
    let progress = ProgressBar::new(game.moves().len() as u64);
    let review =
        review(&mut engine, &game, &args.limits(USUAL_TIME), &Control::new(), &mut |_| progress.inc(1));
    progress.finish_and_clear();
    let bytes = match format {
        Some(format) => {
            annotate(&mut record, &game, &review, args.style());
            let on_terminal = output.is_none() && io::stdout().is_terminal();
            let written = gunbai_record::write(&record, if on_terminal { format.in_utf8() } else { format })?;
            written.losses.iter().for_each(warn);
            written.bytes()
        }
        None if args.json => format!("{}\n", as_json(&record, &game, &review, args.style())).into_bytes(),
        None => as_text(&record, &game, &review, args.style()).into_bytes(),
    };
    deliver(&bytes, output)
}

fn read_record(args: &Args, path: &Path) -> anyhow::Result<Record> {
    let document = read_file(path, &[args.position.variant.load()?])?;
    document.warnings.iter().for_each(warn);
    if document.records.len() > 1 && args.game.is_none() {
        warn(format_args!(
            "reviewing the first of {} games; choose another with --game N",
            document.records.len()
        ));
    }
    pick_game(document.records, args.game.unwrap_or(1)).with_context(|| path.display().to_string())
}

fn as_text(record: &Record, game: &AnyGame, review: &Review, style: Style) -> String {
    let spec = game.spec();
    let mut text = format!(
        "Evaluations are for {}; percentages are the mover's winning chances.\n\n",
        spec.side_name(Side::First)
    );
    for reviewed in &review.moves {
        let played = texts(game, reviewed.index, &[reviewed.played], style).concat()
            + reviewed.judgement.map_or("", |judgement| mark(judgement).symbol());
        let columns: usize = played.chars().map(|letter| if letter.is_ascii() { 1 } else { 2 }).sum();
        let evaluation = evaluation(reviewed).map_or("end".to_owned(), |evaluation| evaluation.to_string());
        let remark = criticism(game, reviewed, SHOWN_PLIES, style).or_else(|| {
            let best = reviewed.best_line.first().filter(|&&best| best != reviewed.played)?;
            Some(format!("best was {}", texts(game, reviewed.index, &[*best], style).concat()))
        });
        let number = notation::number(&game.positions()[reviewed.index]);
        let padding = 16usize.saturating_sub(columns);
        text += format!("{number:>6} {played}{:padding$}{evaluation:>7}  {}", "", remark.unwrap_or_default())
            .trim_end();
        text.push('\n');
    }
    if let Some(foul) = record.foul() {
        let position = game.position();
        let played = notation::write_marked(position, foul, None, style);
        let refusal = position.clone().play(foul).err().map(|refusal| refusal.message).unwrap_or_default();
        text += &format!("{:>6} {played} is illegal: {refusal}\n", notation::number(position));
    }
    if let Some(ending) = record.ending() {
        text += &format!("       {}\n", ending.describe(spec));
    }
    text += "\naccuracy  inaccuracies  mistakes  blunders\n";
    for side in Side::BOTH {
        let summary = review.summary(side);
        let name = record
            .headers
            .get(&Field::player(side))
            .map_or(String::new(), |name| format!(" ({})", gunbai_core::excerpt(name)));
        let (inaccuracies, mistakes, blunders) = (summary.inaccuracies, summary.mistakes, summary.blunders);
        text += &format!(
            "{:7.0}%{inaccuracies:14}{mistakes:10}{blunders:10}  {}{name}\n",
            summary.accuracy,
            spec.side_name(side)
        );
    }
    text
}

fn as_json(record: &Record, game: &AnyGame, review: &Review, style: Style) -> Value {
    let spec = game.spec();
    let rounded = |value: f64| (value * 1000.0).round() / 1000.0;
    let moves = review.moves.iter().map(|reviewed| {
        json!({
            "ply": reviewed.index + 1,
            "side": reviewed.side.as_str(),
            "move": spec.move_text(reviewed.played),
            "text": texts(game, reviewed.index, &[reviewed.played], style).concat(),
            "score": score_json(reviewed.after),
            "best": reviewed.best_line.first().map_or("win".to_owned(), |&best| spec.move_text(best)),
            "best_score": score_json(reviewed.before),
            "best_line": reviewed.best_line.iter().map(|&mv| spec.move_text(mv)).collect::<Value>(),
            "loss": rounded(reviewed.loss),
            "mark": reviewed.judgement.map(Judgement::as_str),
        })
    });
    let players = Side::BOTH.map(|side| {
        let summary = review.summary(side);
        let player = json!({
            "name": record.headers.get(&Field::player(side)),
            "accuracy": rounded(summary.accuracy),
            "inaccuracies": summary.inaccuracies,
            "mistakes": summary.mistakes,
            "blunders": summary.blunders,
        });
        (side.as_str(), player)
    });
    json!({
        "variant": spec.name,
        "start": game.start().text(),
        "moves": moves.collect::<Value>(),
        "result": game.outcome().map(outcome_json),
        "players": Value::from_iter(players),
    })
}
