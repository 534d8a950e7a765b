//! The USI engine. It is a program of its own because shogi GUIs start an engine without arguments.

use std::io;
use std::process::ExitCode;

use clap::Parser;

/// Gunbai's engine, for shogi GUIs and match runners. It speaks USI on standard input and output.
#[derive(Parser)]
#[command(name = "gunbai-usi", version, after_help = EXAMPLES)]
struct Cli {}

const EXAMPLES: &str = r"Examples:
  echo usi | gunbai-usi                                              list the options
  printf 'position startpos moves 7g7f\ngo depth 10\n' | gunbai-usi  search one position";

fn main() -> ExitCode {
    Cli::parse();
    match gunbai_arena::usi::serve(io::stdin().lock(), io::stdout()) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("error: cannot read standard input: {error}");
            ExitCode::FAILURE
        }
    }
}
