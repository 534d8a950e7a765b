//! The arguments that several commands share.

use std::io::{self, Read};
use std::time::Duration;

use anyhow::Context;
use gunbai::{Engine, Game};
use gunbai_core::{EnteringKingRule, Settings};
use gunbai_engine::{Evaluation, Options};
use gunbai_games::{AnyGame, Variant};

/// The longest position with moves that standard input may hold.
const LONGEST_LINE: u64 = 64 << 20;
const LONGEST_TIME: Duration = Duration::from_secs(1000 * 3600);

#[derive(clap::Args)]
pub struct VariantArg {
    /// The game: shogi, chess-battle, shakhboi, another name from `gunbai variants`, or a variant file
    #[arg(long, value_name = "V", default_value = "shogi")]
    pub variant: String,
}

impl VariantArg {
    pub fn variant(&self) -> anyhow::Result<gunbai::Variant> {
        Ok(gunbai::Variant::load(&self.variant)?)
    }

    /// The same for a command that works behind the library.
    pub fn load(&self) -> anyhow::Result<Variant> {
        Ok(Variant::load(&self.variant)?)
    }
}

#[derive(clap::Args)]
pub struct PositionArgs {
    #[command(flatten)]
    pub variant: VariantArg,
    /// `startpos`, a handicap's name or a position's text, optionally followed by `moves m1 m2 ...`; `-` reads it from standard input
    #[arg(long, value_name = "P", default_value = "startpos")]
    pub position: String,
}

impl PositionArgs {
    pub fn open(&self) -> anyhow::Result<Game> {
        Ok(Game::parse(self.variant.variant()?, &self.text()?)?)
    }

    /// The same for a command that works behind the library.
    pub fn game(&self) -> anyhow::Result<AnyGame> {
        Ok(self.variant.load()?.parse_game(&self.text()?)?)
    }

    fn text(&self) -> anyhow::Result<String> {
        if self.position != "-" {
            return Ok(self.position.clone());
        }
        let mut line = String::new();
        let length = io::stdin()
            .take(LONGEST_LINE + 1)
            .read_to_string(&mut line)
            .context("cannot read the position")?;
        anyhow::ensure!(
            length as u64 <= LONGEST_LINE,
            "the position is longer than {} MB",
            LONGEST_LINE >> 20
        );
        Ok(line)
    }
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum EnteringKing {
    /// A declaration wins with 28 points for sente and 27 for gote
    #[value(name = "27")]
    Points27,
    /// A declaration wins with 31 points and draws with 24
    #[value(name = "24")]
    Points24,
    /// A king that reaches the other king's starting square wins
    Try,
    /// An entering king does not end the game
    None,
}

#[derive(clap::Args)]
pub struct RefereeArgs {
    /// Shogi's rule for entering kings
    #[arg(long, value_name = "RULE", default_value = "27")]
    entering_king: EnteringKing,
    /// Draw when the game reaches this many plies; 0 for no limit
    #[arg(long, value_name = "PLIES")]
    pub move_limit: Option<u32>,
}

impl RefereeArgs {
    pub fn apply(&self, game: Game) -> Game {
        let rule = match self.entering_king {
            EnteringKing::Points27 => gunbai::EnteringKing::Points27,
            EnteringKing::Points24 => gunbai::EnteringKing::Points24,
            EnteringKing::Try => gunbai::EnteringKing::Try,
            EnteringKing::None => gunbai::EnteringKing::None,
        };
        game.with_entering_king(rule).with_move_limit(self.move_limit.unwrap_or(0))
    }

    /// The same for a command that works behind the library.
    pub fn settings(&self) -> Settings {
        let entering_king = match self.entering_king {
            EnteringKing::Points27 => EnteringKingRule::Points27,
            EnteringKing::Points24 => EnteringKingRule::Points24,
            EnteringKing::Try => EnteringKingRule::Try,
            EnteringKing::None => EnteringKingRule::None,
        };
        Settings { entering_king, move_limit: self.move_limit.filter(|&limit| limit > 0) }
    }
}

#[derive(clap::Args)]
pub struct EngineArgs {
    /// The threads that search
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = clap::value_parser!(u16).range(1..=Options::MAX_THREADS as i64))]
    threads: u16,
    /// The size of the transposition table
    #[arg(long, value_name = "MB", default_value_t = 64, value_parser = clap::value_parser!(u32).range(1..=1 << 20))]
    hash: u32,
    /// `built-in`, `hand-made`, or a network file
    #[arg(long, value_name = "EVAL", default_value = "built-in")]
    eval: String,
}

impl EngineArgs {
    pub fn engine(&self, variant: gunbai::Variant) -> anyhow::Result<Engine> {
        let engine = Engine::new().with_threads(self.threads.into()).with_hash_mb(self.hash as usize);
        Ok(engine.with_evaluation(&self.eval, variant)?)
    }

    /// The same for a command that works behind the library.
    pub fn options(&self, variant: Variant) -> anyhow::Result<Options> {
        let evaluation = evaluation(&self.eval, variant)?;
        Ok(Options {
            threads: self.threads.into(),
            hash_mb: self.hash as usize,
            evaluation,
            ..Options::default()
        })
    }
}

/// The evaluation that `--eval` means by `name`.
pub fn evaluation(name: &str, variant: Variant) -> anyhow::Result<Evaluation> {
    match Evaluation::named(name.as_ref())? {
        Evaluation::File(network) if !network.fits(variant.spec()) => anyhow::bail!(
            "{name}: the network was trained for {}, not for this {}",
            network.variant(),
            variant.name()
        ),
        evaluation => Ok(evaluation),
    }
}

/// Reads a time in seconds, such as `0.5`.
pub fn seconds(text: &str) -> Result<Duration, String> {
    let seconds = text.parse().ok().filter(|&seconds| seconds > 0.0 && seconds <= 1e9);
    seconds.map(Duration::from_secs_f64).ok_or_else(|| "expected a positive number of seconds".to_owned())
}

/// Reads a time. It needs a unit, because match runners disagree on what a bare number means.
pub fn parse_time(text: &str) -> Result<Duration, String> {
    let (number, unit) = text.split_at(text.find(char::is_alphabetic).unwrap_or(text.len()));
    let seconds_in_unit = match unit {
        "ms" => 0.001,
        "s" => 1.0,
        "m" | "min" => 60.0,
        "h" => 3600.0,
        "" if number == "0" => 0.0,
        _ => return Err("write a number with a unit, such as 100ms, 1.5s or 10m".to_owned()),
    };
    let milliseconds = number.trim().parse::<f64>().map(|number| (number * seconds_in_unit * 1000.0).round());
    match milliseconds {
        Ok(count) if (0.0..=LONGEST_TIME.as_millis() as f64).contains(&count) => {
            Ok(Duration::from_millis(count as u64))
        }
        _ => Err("write a time from 0 to 1000h, such as 100ms, 1.5s or 10m".to_owned()),
    }
}
