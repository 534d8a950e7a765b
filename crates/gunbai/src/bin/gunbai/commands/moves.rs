//! `gunbai moves`.

use std::io::{self, Write};

use crate::arguments::PositionArgs;

#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  gunbai moves --position 'startpos moves 7g7f'\n  gunbai moves --variant chess-battle"
)]
pub struct Args {
    #[command(flatten)]
    position: PositionArgs,
}

pub fn run(args: Args) -> anyhow::Result<()> {
    let game = args.position.open()?;
    let mut lines: Vec<String> = game.legal_moves().iter().map(|mv| format!("{mv}\n")).collect();
    lines.sort_unstable();
    Ok(io::stdout().write_all(lines.concat().as_bytes())?)
}
