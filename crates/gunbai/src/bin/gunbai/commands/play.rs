//! `gunbai play`: a game in the terminal.

mod board;
mod console;
mod request;
mod session;
mod sheet;

use std::io::{self, IsTerminal};
use std::path::PathBuf;
use std::time::Duration;

use gunbai_coach::{Planner, Style};
use gunbai_core::{Side, TimeControl};
use gunbai_engine::{Engine, Level, Options};
use gunbai_games::Variant;

use crate::arguments::{EngineArgs, PositionArgs, RefereeArgs, parse_time};
use board::Look;
use session::{Opponent, Session};
use sheet::{Notation, Sheet};

const EXAMPLES: &str = "\
Examples:
  gunbai play                                  shogi against the engine
  gunbai play --variant chess-battle --level 1
  gunbai play --style ranging-rook --level 6
  gunbai play --side second --time 10m --byoyomi 30s
  gunbai play --position two-pieces --level 10 the engine gives a handicap
  gunbai play --friend --notation japanese --save game.kif
  gunbai play --position \"$(gunbai convert game.kif --to usi)\"

During the game, `help` lists the commands.";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    #[command(flatten)]
    position: PositionArgs,
    /// Your side, shown at the bottom
    #[arg(long, default_value = "first")]
    side: Seat,
    /// The engine's strength, from 1 for a first game to 10 for all it has
    #[arg(long, value_name = "N", default_value_t = 3, value_parser = clap::value_parser!(u8).range(1..=10))]
    level: u8,
    /// Its strength on the levels' Elo scale instead, on which level 1 is 100
    #[arg(long, value_name = "ELO", conflicts_with_all = ["level", "friend"])]
    rating: Option<u16>,
    /// The engine's openings: none, varied, static-rook, ranging-rook, or an id such as fourth-file-rook
    #[arg(long, default_value = "none", conflicts_with = "friend")]
    style: Style,
    /// Play a friend at this keyboard instead of the engine
    #[arg(long, conflicts_with = "level")]
    friend: bool,
    /// Each side's main time, such as 10m [default: no clock]
    #[arg(long, value_name = "TIME", value_parser = parse_time)]
    time: Option<Duration>,
    /// Time for each move once the main time is gone
    #[arg(long, value_name = "TIME", value_parser = parse_time, conflicts_with = "increment")]
    byoyomi: Option<Duration>,
    /// Time added for each move, the first too
    #[arg(long, value_name = "TIME", value_parser = parse_time)]
    increment: Option<Duration>,
    /// The longest that the engine thinks for a hint, or for a move without a clock
    #[arg(long, value_name = "TIME", value_parser = parse_time, default_value = "1s")]
    movetime: Duration,
    /// How moves are shown; you may type any of these. `japanese` also shows the pieces as kanji
    #[arg(long, default_value = "western")]
    notation: Notation,
    /// When to colour the board
    #[arg(long, alias = "color", value_name = "WHEN", default_value = "auto")]
    colour: clap::ColorChoice,
    /// Keep the record in this new file, after every move. The extension names the format
    #[arg(long, value_name = "FILE")]
    save: Option<PathBuf>,
    /// Makes the engine's choices, and a random side, repeatable
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    #[command(flatten)]
    referee: RefereeArgs,
    #[command(flatten)]
    engine: EngineArgs,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Seat {
    /// Sente or Red
    #[value(aliases = ["sente", "red"])]
    First,
    /// Gote or White
    #[value(aliases = ["gote", "white"])]
    Second,
    /// Either
    Random,
}

impl Args {
    fn time_control(&self) -> Option<TimeControl> {
        let [main, byoyomi, increment] =
            [self.time, self.byoyomi, self.increment].map(Option::unwrap_or_default);
        Some(TimeControl { main, byoyomi, increment }).filter(|&control| control != TimeControl::default())
    }

    fn uses_colour(&self) -> bool {
        let variable = |name| std::env::var_os(name).filter(|value| !value.is_empty());
        // Of the consoles of Windows, only its Terminal is sure to know the colour codes.
        let capable =
            variable("TERM").map_or(variable("WT_SESSION").is_some(), |terminal| terminal != "dumb");
        match self.colour {
            clap::ColorChoice::Always => true,
            clap::ColorChoice::Never => false,
            clap::ColorChoice::Auto => {
                capable && variable("NO_COLOR").is_none() && io::stdout().is_terminal()
            }
        }
    }
}

pub fn run(args: Args) -> anyhow::Result<()> {
    let game = args.position.game()?.with_settings(args.referee.settings());
    let mut rng = args.seed.map_or_else(fastrand::Rng::new, fastrand::Rng::with_seed);
    let side = match args.side {
        Seat::First => Side::First,
        Seat::Second => Side::Second,
        Seat::Random => Side::BOTH[rng.usize(..2)],
    };
    let variant = Variant::of(game.position());
    anyhow::ensure!(args.style.suits(variant), "{} has no style `{}`", variant.name(), args.style);
    let options = args.engine.options(variant)?;
    let mut players = [String::new(), String::new()];
    let level = args.rating.map(Level::rated).or(Level::new(args.level));
    let opponent = level.filter(|_| !args.friend).map(|level| {
        players[(!side).index()] = level.name(variant.spec());
        Opponent {
            side: !side,
            planner: Planner::new(args.style),
            engine: Engine::new(Options { level, seed: Some(rng.u64(..)), ..options.clone() }),
        }
    });
    let mut sheet = Sheet::new(game, args.time_control(), args.notation, players);
    if let Some(path) = &args.save {
        sheet.save_as(path, false)?;
    }
    let look = Look { bottom: side, colour: args.uses_colour(), kanji: args.notation == Notation::Japanese };
    Session::new(sheet, look, opponent, Engine::new(options), args.movetime).run()
}
