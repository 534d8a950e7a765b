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
    let data = data_folder(args.data)?;
    let config =
        Config { host: args.host, port: args.port, data, engines: args.engine, new_key: args.new_key };
    announce_and_run(Server::bind(&config)?, &config, !args.no_open)
}

pub fn data_folder(given: Option<PathBuf>) -> anyhow::Result<PathBuf> {
    let data = given.or_else(gunbai_games::default_data_dir);
    data.context("this system names no data folder; give one with `gunbai serve --data`")
}

pub fn announce_and_run(server: Server, config: &Config, opens: bool) -> anyhow::Result<()> {
    print_address(server.address())?;
    if config.host.is_some() {
        eprintln!("That address is yours alone. To invite a friend, start a game by link in the page.");
    }
    eprintln!("Games are kept in {}. Press Ctrl-C to stop.", config.data.display());
    if opens {
        open_browser(server.address());
    }
    Ok(server.run()?)
}

pub fn print_address(address: &str) -> io::Result<()> {
    writeln!(io::stdout(), "{address}")
}

/// Returns whether a browser was started.
pub fn open_browser(address: &str) -> bool {
    let opened = open::that_detached(address).is_ok();
    if !opened {
        eprintln!("No browser opened; open the address above in yours.");
    }
    opened
}
