//! `gunbai status`.

use std::io::{self, Write};

use gunbai::Outcome;
use serde_json::{Value, json};

use crate::arguments::{PositionArgs, RefereeArgs};

#[derive(clap::Args)]
#[command(after_help = "Example:\n  gunbai status --position 'startpos moves 7g7f 3c3d 8h3c+'")]
pub struct Args {
    #[command(flatten)]
    position: PositionArgs,
    #[command(flatten)]
    referee: RefereeArgs,
}

pub fn outcome_json(outcome: Outcome) -> Value {
    json!({ "winner": outcome.winner.map(|side| side.to_string()), "reason": outcome.reason })
}

pub fn run(args: Args) -> anyhow::Result<()> {
    let game = args.referee.apply(args.position.open()?);
    let status = json!({
        "position": game.position(),
        "turn": game.turn().to_string(),
        "check": game.is_check(),
        "result": game.outcome().map(outcome_json),
    });
    Ok(writeln!(io::stdout(), "{status}")?)
}
