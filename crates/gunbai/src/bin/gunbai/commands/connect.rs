//! `gunbai connect`.

use std::env;
use std::io::{self, IsTerminal, Write};
use std::path::PathBuf;
use std::time::Duration;

use anyhow::Context;
use gunbai_arena::Source;
use gunbai_arena::csa::{Client, Event, PASSWORD_VARIABLE, Password, ServerGame};
use gunbai_engine::Control;
use gunbai_games::Variant;
use gunbai_record::Format;

use super::engine_match::engine::{self, ProgramWord};
use super::engine_match::folder::Folder;
use crate::arguments::parse_time;
use crate::interrupt;

const HELP: &str = "\
The password comes from the environment variable GUNBAI_CSA_PASSWORD, or else from a prompt.
Ctrl-C saves the game under way and leaves it.

Examples:
  gunbai connect localhost --user my-engine
  gunbai connect localhost --user my-engine --games 0 --ponder --option Threads=4
  gunbai connect localhost --user fairy --engine fairy-stockfish option.Hash=256";

#[derive(clap::Args)]
#[command(after_help = HELP)]
pub struct Args {
    /// The server's name or address
    host: String,
    /// The server's port
    #[arg(long, value_name = "N", default_value_t = 4081)]
    port: u16,
    /// The name to log in under
    #[arg(long, value_name = "NAME")]
    user: String,
    /// How many games to finish; 0 to play until interrupted
    #[arg(long, value_name = "N", default_value_t = 1)]
    games: u64,
    /// Another engine than Gunbai's: PROGRAM, then any of arg=WORD, dir=FOLDER and option.NAME=VALUE
    #[arg(long, value_name = "WORD", num_args = 1.., value_parser = engine::parse_program_word)]
    engine: Vec<ProgramWord>,
    /// Set an option of the engine
    #[arg(long, value_name = "NAME=VALUE", value_parser = engine::parse_option)]
    option: Vec<ProgramWord>,
    /// Think on the opponent's time
    #[arg(long)]
    ponder: bool,
    /// Send each move's score and line, as floodgate takes them
    #[arg(long)]
    send_scores: bool,
    /// Time kept back on each move for the network
    #[arg(long, value_name = "TIME", default_value = "500ms", value_parser = parse_time)]
    latency: Duration,
    /// Send an empty line after this long without sending; the protocol asks for 30s or more
    #[arg(long, value_name = "TIME", default_value = "60s", value_parser = parse_interval)]
    keep_alive: Duration,
    /// The wait before logging in again after a dropped line; it doubles with each failure, up to a minute
    #[arg(long, value_name = "TIME", default_value = "2s", value_parser = parse_interval)]
    retry: Duration,
    /// The folder for the games
    #[arg(short, long, value_name = "DIR", default_value = "csa-games")]
    out: PathBuf,
    /// The format of the games
    #[arg(long, default_value = "csa")]
    format: Format,
    /// Show every line sent and received, without the password
    #[arg(short, long)]
    verbose: bool,
}

fn parse_interval(text: &str) -> Result<Duration, String> {
    Some(parse_time(text)?).filter(|time| !time.is_zero()).ok_or("write a time above 0".to_owned())
}

fn password(user: &str) -> anyhow::Result<Password> {
    if let Some(password) = env::var_os(PASSWORD_VARIABLE) {
        return Ok(Password(password.to_string_lossy().into_owned()));
    }
    anyhow::ensure!(
        io::stdin().is_terminal(),
        "there is no terminal to ask for the password; set {PASSWORD_VARIABLE}"
    );
    Ok(Password(
        rpassword::prompt_password(format!("Password of {user}: ")).context("cannot read the password")?,
    ))
}

/// Prints the result, and saves the game. One that cannot be saved is printed, so that it is not lost.
fn keep(game: &ServerGame, folder: &Folder) -> io::Result<()> {
    let spec = Variant::SHOGI.spec();
    let result = game.outcome.map_or("broken off".to_owned(), |outcome| outcome.describe(spec));
    match folder.save(if game.id.is_empty() { "game" } else { &game.id }, &game.record) {
        Ok(path) => writeln!(io::stdout(), "{}: as {}, {result}", path.display(), spec.side_name(game.side)),
        Err(error) => {
            writeln!(io::stdout(), "position {}", game.record.game().text())?;
            writeln!(io::stderr(), "warning: {error:#}; the game is printed instead: {result}")
        }
    }
}

pub fn run(args: Args) -> anyhow::Result<()> {
    let source = engine::source(args.option.into_iter().chain(args.engine))?;
    anyhow::ensure!(!args.ponder || !matches!(source, Source::XBoard(_)), "--ponder needs a USI engine");
    let password = password(&args.user)?;
    let folder = Folder::create(&args.out, args.format, Variant::SHOGI)?;
    let client = Client {
        host: args.host,
        port: args.port,
        user: args.user,
        password,
        source,
        games: (args.games > 0).then_some(args.games),
        ponder: args.ponder,
        send_scores: args.send_scores,
        latency: args.latency,
        keep_alive: args.keep_alive,
        retry: args.retry,
    };
    let control = Control::new();
    let stop = control.clone();
    interrupt::on_first(move || stop.stop());
    client.run(&control, &mut |event| {
        // A closed terminal is no reason to walk out of a game.
        let _ = match event {
            Event::Notice(text) => writeln!(io::stderr(), "{text}"),
            Event::Traffic(line) if args.verbose => writeln!(io::stderr(), "{line}"),
            Event::Traffic(_) => Ok(()),
            Event::Game(game) => keep(game, &folder),
        };
    })?;
    if interrupt::happened() {
        interrupt::exit();
    }
    Ok(())
}
