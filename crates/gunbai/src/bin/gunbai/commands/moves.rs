//! `gunbai moves`.

use std::io::{self, Write};

use gunbai_core::Position;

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
    let game = args.position.game()?;
    let mut lines: Vec<String> =
        game.position().legal_moves().into_iter().map(|mv| game.spec().move_text(mv) + "\n").collect();
    lines.sort_unstable();
    Ok(io::stdout().write_all(lines.concat().as_bytes())?)
}
