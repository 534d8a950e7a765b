//! `gunbai serve`.

use std::io::{self, Write};
use std::path::PathBuf;

use anyhow::Context;
use gunbai_server::{Config, Server};

const EXAMPLES: &str = "\
Examples:
  gunbai serve                             play and study on this computer
  gunbai serve --host 0.0.0.0              let friends on your network join a game by link
  gunbai serve --engine fairy-stockfish    play against another engine, or analyse with it
  gunbai serve --data club --port 9000     keep a separate library";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// Listen on this address instead of loopback; the printed address then carries your key
    #[arg(long, value_name = "H")]
    host: Option<String>,
    /// The port; 0 for any free one [default: 8181, or the next free one]
    #[arg(long, value_name = "N")]
    port: Option<u16>,
    /// The folder of the game library and of your variant files [default: your data folder]
    #[arg(long, value_name = "DIR")]
    data: Option<PathBuf>,
    /// Offer this USI engine in the page: its path, or a program with arguments; may be repeated
    #[arg(long, value_name = "COMMAND")]
    engine: Vec<String>,
    /// Replace your key, so that an address printed earlier no longer works
    #[arg(long)]
    new_key: bool,
    /// Do not open the browser
    #[arg(long)]
    no_open: bool,
}

pub fn run(args: Args) -> anyhow::Result<()> {
    let data = args.data.or_else(gunbai_games::default_data_dir);
    let data = data.context("this system names no data folder; give one with --data")?;
    let config =
        Config { host: args.host, port: args.port, data, engines: args.engine, new_key: args.new_key };
    let server = Server::bind(&config)?;
    writeln!(io::stdout(), "{}", server.address())?;
    if config.host.is_some() {
        eprintln!("That address is yours alone. To invite a friend, start a game by link in the page.");
    }
    eprintln!("Games are kept in {}. Press Ctrl-C to stop.", config.data.display());
    if !args.no_open && open::that_detached(server.address()).is_err() {
        eprintln!("No browser opened; open the address above in yours.");
    }
    Ok(server.run()?)
}
