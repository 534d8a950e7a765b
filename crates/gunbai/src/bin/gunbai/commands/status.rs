//! `gunbai status`.

use std::io::{self, Write};

use gunbai_core::{Outcome, Position, Side};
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
    json!({ "winner": outcome.winner.map(Side::as_str), "reason": outcome.reason.as_str() })
}

pub fn run(args: Args) -> anyhow::Result<()> {
    let game = args.position.game()?.with_settings(args.referee.settings());
    let position = game.position();
    let status = json!({
        "position": position.text(),
        "turn": position.turn().as_str(),
        "check": position.in_check(),
        "result": game.outcome().map(outcome_json),
    });
    Ok(writeln!(io::stdout(), "{status}")?)
}
