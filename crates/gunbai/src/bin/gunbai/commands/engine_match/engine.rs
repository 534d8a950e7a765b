//! How the command line describes an engine: a program and `KEY=VALUE` words.

use std::env;
use std::path::PathBuf;
use std::time::Duration;

use gunbai_arena::usi::Configuration;
use gunbai_arena::{Pace, Program, Source};
use gunbai_core::{TimeControl, excerpt};

use crate::arguments::parse_time;

/// The keys that choose and set up a program.
const PROGRAM_KEYS: &str = "cmd, arg, dir, protocol, option.NAME";

/// A word that chooses or sets up a program.
#[derive(Clone, Debug)]
pub enum ProgramWord {
    Command(PathBuf),
    Argument(String),
    Directory(PathBuf),
    XBoard(bool),
    Option(String, String),
}

/// A word after `--engine` or `--opponent` in a match.
#[derive(Clone, Debug)]
pub enum EntrantWord {
    Program(ProgramWord),
    Name(String),
    Margin(Duration),
    Limit(Limits),
}

#[derive(Clone, Copy, Debug, Default, PartialEq, clap::Args)]
#[command(next_help_heading = "Limits (a TIME is written 100ms, 1.5s or 10m) [default: --byoyomi 100ms]")]
pub struct Limits {
    /// Time for each move, after any main time
    #[arg(long, value_name = "TIME", value_parser = parse_time)]
    byoyomi: Option<Duration>,
    /// Main time for the game
    #[arg(long, value_name = "TIME", value_parser = parse_time)]
    time: Option<Duration>,
    /// Time added for each move
    #[arg(long, value_name = "TIME", value_parser = parse_time)]
    increment: Option<Duration>,
    /// Time to spend on each move
    #[arg(long, value_name = "TIME", value_parser = parse_time)]
    movetime: Option<Duration>,
    /// Nodes to search for each move
    #[arg(long, value_name = "N", value_parser = parse_count::<u64>)]
    nodes: Option<u64>,
    /// Plies to search for each move
    #[arg(long, value_name = "N", value_parser = parse_count::<u32>)]
    depth: Option<u32>,
}

impl Limits {
    /// These limits, with those of `other` where these have none.
    pub fn or(self, other: Limits) -> Limits {
        Limits {
            byoyomi: self.byoyomi.or(other.byoyomi),
            time: self.time.or(other.time),
            increment: self.increment.or(other.increment),
            movetime: self.movetime.or(other.movetime),
            nodes: self.nodes.or(other.nodes),
            depth: self.depth.or(other.depth),
        }
    }

    pub fn pace(mut self) -> Pace {
        if self == Limits::default() {
            self.byoyomi = Some(Duration::from_millis(100));
        }
        let [main, byoyomi, increment] =
            [self.time, self.byoyomi, self.increment].map(Option::unwrap_or_default);
        Pace {
            depth: self.depth,
            nodes: self.nodes,
            move_time: self.movetime.filter(|time| !time.is_zero()),
            clock: Some(TimeControl { main, byoyomi, increment })
                .filter(|&clock| clock != TimeControl::default()),
        }
    }
}

fn parse_count<T: TryFrom<u64>>(text: &str) -> Result<T, String> {
    let count = text.parse::<u64>().ok().filter(|&count| count > 0);
    count.and_then(|count| count.try_into().ok()).ok_or_else(|| "write a whole number from 1".to_owned())
}

/// Reads `NAME=VALUE`.
pub fn parse_option(text: &str) -> Result<ProgramWord, String> {
    let (name, value) = text.split_once('=').ok_or("write NAME=VALUE")?;
    Ok(ProgramWord::Option(name.to_owned(), value.to_owned()))
}

pub fn parse_program_word(word: &str) -> Result<ProgramWord, String> {
    if let Some(option) = word.strip_prefix("option.") {
        return parse_option(option);
    }
    Ok(match word.split_once('=').unwrap_or(("cmd", word)) {
        ("cmd", path) => ProgramWord::Command(path.into()),
        ("arg", argument) => ProgramWord::Argument(argument.to_owned()),
        ("dir", path) => ProgramWord::Directory(path.into()),
        ("protocol", "usi") => ProgramWord::XBoard(false),
        ("protocol", "xboard") => ProgramWord::XBoard(true),
        ("protocol", _) => return Err("the protocols are usi and xboard".to_owned()),
        (key, _) => return Err(format!("`{}` is no key; the keys are {PROGRAM_KEYS}", excerpt(key))),
    })
}

pub fn parse_entrant_word(word: &str) -> Result<EntrantWord, String> {
    let mut limits = Limits::default();
    match word.split_once('=') {
        Some(("name", name)) => return Ok(EntrantWord::Name(name.to_owned())),
        Some(("margin", time)) => return parse_time(time).map(EntrantWord::Margin),
        Some(("byoyomi", time)) => limits.byoyomi = Some(parse_time(time)?),
        Some(("time", time)) => limits.time = Some(parse_time(time)?),
        Some(("increment", time)) => limits.increment = Some(parse_time(time)?),
        Some(("movetime", time)) => limits.movetime = Some(parse_time(time)?),
        Some(("nodes", count)) => limits.nodes = Some(parse_count(count)?),
        Some(("depth", count)) => limits.depth = Some(parse_count(count)?),
        _ => {
            let all_keys =
                format!("{PROGRAM_KEYS}, name, margin, byoyomi, time, increment, movetime, nodes, depth");
            let word = parse_program_word(word).map_err(|error| error.replace(PROGRAM_KEYS, &all_keys));
            return word.map(EntrantWord::Program);
        }
    }
    Ok(EntrantWord::Limit(limits))
}

/// The engine that `words` describe. Without a program it is ours: the `gunbai-usi` beside this
/// program or, where only this one was built, the same engine in this process.
pub fn source(words: impl IntoIterator<Item = ProgramWord>) -> anyhow::Result<Source> {
    let (mut program, mut path, mut xboard) = (Program::default(), None, false);
    for word in words {
        match word {
            ProgramWord::Command(command) => {
                if let Some(first) = path.replace(command.clone()) {
                    let (first, second) = (first.display(), command.display());
                    anyhow::bail!(
                        "both `{first}` and `{second}` name a program; write an argument as arg={second}"
                    );
                }
            }
            ProgramWord::Argument(argument) => program.arguments.push(argument),
            ProgramWord::Directory(directory) => program.directory = Some(directory),
            ProgramWord::XBoard(wanted) => xboard = wanted,
            ProgramWord::Option(name, value) => program.options.push((name, value)),
        }
    }
    anyhow::ensure!(path.is_some() || !xboard, "protocol=xboard needs a program; ours speaks USI");
    if path.is_none() {
        // Ours has no files of its own, and the user's are here.
        program.directory.get_or_insert_with(|| ".".into());
    }
    let Some(path) = path.or_else(own_engine) else {
        let mut configuration = Configuration::default();
        program.options.iter().try_for_each(|(name, value)| configuration.set(name, value))?;
        return Ok(Source::InStyle(configuration.engine, configuration.style));
    };
    program.path = path;
    Ok(if xboard { Source::XBoard(program) } else { Source::Usi(program) })
}

fn own_engine() -> Option<PathBuf> {
    let path = env::current_exe().ok()?.with_file_name(format!("gunbai-usi{}", env::consts::EXE_SUFFIX));
    path.is_file().then_some(path)
}
