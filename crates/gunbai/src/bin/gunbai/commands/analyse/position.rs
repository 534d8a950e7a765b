//! The best lines of one position.

use std::time::Duration;

use gunbai_core::Position;
use gunbai_engine::{Choice, Control, Engine, Options, Report};
use gunbai_games::{AnyGame, Variant};
use gunbai_record::notation;
use indicatif::ProgressBar;
use serde_json::{Value, json};

use super::{Args, score_json};
use crate::commands::status::outcome_json;

/// What the command prints for the present position of `game`.
pub fn analyse(args: &Args, game: &AnyGame) -> anyhow::Result<String> {
    let options =
        Options { multi_pv: args.lines.into(), ..args.engine.options(Variant::of(game.position()))? };
    let (mut report, mut best) = (Report::default(), None);
    if game.outcome().is_none() {
        let spinner = ProgressBar::new_spinner();
        let mut show =
            |report: &Report| spinner.set_message(format!("depth {}, {} nodes", report.depth, report.nodes));
        let verdict = Engine::new(options).search(
            game,
            &args.limits(Duration::from_secs(2)),
            &Control::new(),
            &mut show,
        );
        spinner.finish_and_clear();
        (report, best) = (verdict.report, Some(verdict.choice));
    }
    Ok(if args.json {
        format!("{}\n", as_json(game, best, &report))
    } else {
        as_text(args, game, best, &report)
    })
}

fn as_text(args: &Args, game: &AnyGame, best: Option<Choice>, report: &Report) -> String {
    let spec = game.spec();
    let mover = spec.side_name(game.position().turn());
    if let Some(outcome) = game.outcome() {
        return format!("The game is over: {}.\n", outcome.describe(spec));
    }
    if best == Some(Choice::Declare) {
        return format!("{mover} wins by declaring an entering king.\n");
    }
    let Report { depth, nodes, time, .. } = report;
    let mut text = format!("{mover} to move; depth {depth}, {nodes} nodes, {:.1} s\n", time.as_secs_f64());
    for (number, line) in (1..).zip(&report.lines) {
        let moves = match args.notation {
            Some(_) => notation::marked_line(
                game.position(),
                &line.moves,
                game.moves().last().copied(),
                args.style(),
            )
            .join(" "),
            None => spec.moves_text(&line.moves),
        };
        text += &format!("{number:>2}. {:>11}  {moves}\n", line.score);
    }
    text
}

fn as_json(game: &AnyGame, best: Option<Choice>, report: &Report) -> Value {
    let spec = game.spec();
    let lines = report.lines.iter().map(|line| {
        json!({ "score": score_json(line.score), "moves": line.moves.iter().map(|&mv| spec.move_text(mv)).collect::<Vec<_>>() })
    });
    json!({
        "position": game.position().text(),
        "turn": game.position().turn().as_str(),
        "result": game.outcome().map(outcome_json),
        "best": best.map(|choice| match choice {
            Choice::Play { mv, .. } => spec.move_text(mv),
            Choice::Resign => "resign".to_owned(),
            Choice::Declare => "win".to_owned(),
        }),
        "depth": report.depth,
        "nodes": report.nodes,
        "seconds": report.time.as_secs_f64(),
        "lines": lines.collect::<Vec<_>>(),
    })
}
