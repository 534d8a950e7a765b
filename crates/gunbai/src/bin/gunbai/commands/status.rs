//! `gunbai status`.

use std::io::{self, Write};

use gunbai_core::{Position, Side};
use serde_json::json;

use crate::arguments::{PositionArgs, RefereeArgs};

#[derive(clap::Args)]
#[command(after_help = "Example:\n  gunbai status --position 'startpos moves 7g7f 3c3d 8h3c+'")]
pub struct Args {
    #[command(flatten)]
    position: PositionArgs,
    #[command(flatten)]
    referee: RefereeArgs,
}

pub fn run(args: Args) -> anyhow::Result<()> {
    let game = args.position.game()?.with_settings(args.referee.settings());
    let position = game.position();
    let result = game.outcome().map(
        |outcome| json!({ "winner": outcome.winner.map(Side::as_str), "reason": outcome.reason.as_str() }),
    );
    let status = json!({
        "position": position.text(),
        "turn": position.turn().as_str(),
        "check": position.in_check(),
        "result": result,
    });
    Ok(writeln!(io::stdout(), "{status}")?)
}
