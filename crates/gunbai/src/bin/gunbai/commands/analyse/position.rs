//! The best lines of one position.

use std::time::Duration;

use gunbai::{Analysis, Choice, Game, Move, Score};
use indicatif::ProgressBar;
use serde_json::{Value, json};

use super::{Args, warn_of_reduced_hash};
use crate::commands::status::outcome_json;

const USUAL_TIME: Duration = Duration::from_secs(2);

/// What the command prints for the present position of `game`.
pub fn analyse(args: &Args, game: &Game) -> anyhow::Result<String> {
    let mut engine = args.engine.engine(game.variant())?.with_lines(args.lines.into());
    if let Some(outcome) = game.outcome() {
        return Ok(if args.json {
            format!("{}\n", as_json(game, None))
        } else {
            format!("The game is over: {}.\n", outcome.describe(game.variant()))
        });
    }
    let spinner = ProgressBar::new_spinner();
    let analysis = engine.search_reporting(game, &args.limits(USUAL_TIME), |so_far| {
        spinner.set_message(format!("depth {}, {} nodes", so_far.depth, so_far.nodes));
    });
    spinner.finish_and_clear();
    warn_of_reduced_hash(&engine);
    if args.json {
        Ok(format!("{}\n", as_json(game, Some(&analysis))))
    } else {
        as_text(args, game, &analysis)
    }
}

fn as_text(args: &Args, game: &Game, analysis: &Analysis) -> anyhow::Result<String> {
    let mover = game.variant().side_name(game.turn());
    if analysis.choice == Choice::Declare {
        return Ok(format!("{mover} wins by declaring an entering king.\n"));
    }
    let Analysis { depth, nodes, time, .. } = analysis;
    let mut text = format!("{mover} to move; depth {depth}, {nodes} nodes, {:.1} s\n", time.as_secs_f64());
    for (number, line) in (1..).zip(&analysis.lines) {
        let moves = match args.notation {
            Some(_) => game.write_line(&line.moves, args.notation())?,
            None => machine_form(&line.moves).join(" "),
        };
        text += &format!("{number:>2}. {:>11}  {moves}\n", line.score);
    }
    Ok(text)
}

/// A game that is over has no `analysis`.
fn as_json(game: &Game, analysis: Option<&Analysis>) -> Value {
    let lines = analysis.iter().flat_map(|analysis| &analysis.lines);
    let lines =
        lines.map(|line| json!({ "score": score_json(line.score), "moves": machine_form(&line.moves) }));
    json!({
        "position": game.position(),
        "turn": game.turn().to_string(),
        "result": game.outcome().map(outcome_json),
        "best": analysis.map(|analysis| match analysis.choice {
            Choice::Play(mv) => mv.to_string(),
            Choice::Declare => "win".to_owned(),
            _ => "resign".to_owned(),
        }),
        "depth": analysis.map_or(0, |analysis| analysis.depth),
        "nodes": analysis.map_or(0, |analysis| analysis.nodes),
        "seconds": analysis.map_or(0.0, |analysis| analysis.time.as_secs_f64()),
        "lines": Value::from_iter(lines),
    })
}

fn score_json(score: Score) -> Value {
    match score {
        Score::Centipawns(value) => json!({ "cp": value }),
        Score::Mate(plies) => json!({ "mate": plies }),
        _ => Value::Null,
    }
}

fn machine_form(moves: &[Move]) -> Vec<String> {
    moves.iter().map(Move::to_string).collect()
}
