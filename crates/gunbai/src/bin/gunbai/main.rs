//! The `gunbai` command line.

mod arguments;
mod commands;
mod console;
mod encoding;
mod folders;
mod interrupt;
mod output;

use std::io;
use std::process::ExitCode;

use clap::{Parser, Subcommand};

/// Learn, play and study Shogi and Chess-Battle. Without a command, opens the board in your browser.
#[derive(Parser)]
#[command(name = "gunbai", version, after_help = EXAMPLES)]
struct Cli {
    #[command(subcommand)]
    command: Option<Command>,
}

const EXAMPLES: &str = "\
Examples:
  gunbai                                     open the board
  gunbai play --variant chess-battle         play in the terminal
  gunbai analyse game.kif                    find the mistakes in a game
  gunbai convert game.kif --to csa           change a record's format
  gunbai solve problem.kif                   solve a mate problem
  gunbai moves --position 'startpos moves 7g7f'";

#[derive(Subcommand)]
enum Command {
    /// Serve the board and open it in the browser
    Serve(commands::serve::Args),
    /// Play in the terminal
    Play(commands::play::Args),
    /// Find the best lines in a position, or review a record move by move
    #[command(alias = "analyze")]
    Analyse(commands::analyse::Args),
    /// Convert records to another format, or draw a diagram
    Convert(commands::convert::Args),
    /// Name the openings and castles of a game, or list them all
    Openings(commands::openings::Args),
    /// Solve a mate problem
    Solve(commands::solve::Args),
    /// List the puzzles, or mine more from self-play
    Puzzles(commands::puzzles::Args),
    /// Print each legal move on a line
    Moves(commands::moves::Args),
    /// Print the position, the turn, check and the result as JSON
    Status(commands::status::Args),
    /// Count legal move sequences
    Perft(commands::perft::Args),
    /// List the games that can be played
    Variants(commands::variants::Args),
    /// Play two engines against each other and report Elo
    Match(commands::engine_match::Args),
    /// Play on a CSA server
    Connect(commands::connect::Args),
    /// Generate games and train an evaluation
    Train(commands::train::Args),
    /// Tune the search's margins by self-play
    Tune(commands::tune::Args),
    /// Search fixed positions and print the speed
    Bench(commands::bench::Args),
    /// Print completions for a shell
    Completions(commands::completions::Args),
}

fn run(command: Command) -> anyhow::Result<()> {
    match command {
        Command::Serve(args) => commands::serve::run(args),
        Command::Play(args) => commands::play::run(args),
        Command::Analyse(args) => commands::analyse::run(args),
        Command::Convert(args) => commands::convert::run(args),
        Command::Openings(args) => commands::openings::run(args),
        Command::Solve(args) => commands::solve::run(args),
        Command::Puzzles(args) => commands::puzzles::run(args),
        Command::Moves(args) => commands::moves::run(args),
        Command::Status(args) => commands::status::run(args),
        Command::Perft(args) => commands::perft::run(args),
        Command::Variants(args) => commands::variants::run(args),
        Command::Match(args) => commands::engine_match::run(args),
        Command::Connect(args) => commands::connect::run(args),
        Command::Train(args) => {
            interrupt::watch();
            commands::train::run(args)
        }
        Command::Tune(args) => {
            interrupt::watch();
            commands::tune::run(args)
        }
        Command::Bench(args) => commands::bench::run(args),
        Command::Completions(args) => commands::completions::run(args),
    }
}

/// Whether the reader of our output went away, as `head` does. That is no failure.
fn is_closed_pipe(error: &anyhow::Error) -> bool {
    error
        .chain()
        .filter_map(|cause| cause.downcast_ref::<io::Error>())
        .any(|cause| cause.kind() == io::ErrorKind::BrokenPipe)
}

fn main() -> ExitCode {
    let cli = Cli::try_parse().unwrap_or_else(|error| {
        // A file that was dropped on the program ends here.
        let _ = error.print();
        console::hold();
        std::process::exit(error.exit_code())
    });
    match cli.command.map_or_else(commands::board::run, run) {
        Err(error) if !is_closed_pipe(&error) => {
            eprintln!("error: {error:#}");
            console::hold();
            ExitCode::FAILURE
        }
        _ => ExitCode::SUCCESS,
    }
}
