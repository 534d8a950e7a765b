//! `gunbai completions`.

use std::io::{self, Write};

use clap::CommandFactory;

#[derive(clap::Args)]
#[command(
    after_help = "Example:\n  gunbai completions bash > ~/.local/share/bash-completion/completions/gunbai"
)]
pub struct Args {
    /// The shell
    shell: clap_complete::Shell,
}

pub fn run(args: Args) -> anyhow::Result<()> {
    // The generator panics on a failed write, so it writes to memory.
    let mut script = Vec::new();
    clap_complete::generate(args.shell, &mut crate::Cli::command(), "gunbai", &mut script);
    Ok(io::stdout().write_all(&script)?)
}
