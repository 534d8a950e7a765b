//! `gunbai puzzles`.

use std::borrow::Borrow;
use std::collections::{BTreeMap, HashSet};
use std::fmt::Display;
use std::io::{self, Write};

use gunbai_coach::puzzles::{Miner, Puzzle, Theme, UnknownTheme, plain_game, puzzles};
use gunbai_core::{Position, hash_key};
use gunbai_engine::Level;
use gunbai_games::Variant;
use indicatif::{ProgressBar, ProgressStyle};

use crate::arguments::VariantArg;

const EXAMPLES: &str = "\
Prints a table with the columns position, length, name and solution. --shipped adds themes and rating, and mining
by --theme adds evidence too: the moves that explain the solution.

Examples:
  gunbai puzzles --count 5 --lengths 3,5
  gunbai puzzles --variant chess-battle --theme fork,breakthrough --count 3 --seed 7 > puzzles.tsv
  gunbai puzzles --shipped --theme all";

/// How many of the columns each kind of table has.
const MATE_COLUMNS: usize = 4;
const SHIPPED_COLUMNS: usize = 6;
/// The levels that take turns at playing, unless one is given.
const MATE_LEVELS: &[u8] = &[4];
const THEME_LEVELS: &[u8] = &[3, 4, 5];

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    #[command(flatten)]
    variant: VariantArg,
    /// The themes, with commas between, or `all` [default: mates alone]
    #[arg(long, value_name = "NAME", value_parser = themes, conflicts_with = "lengths")]
    theme: Option<Themes>,
    /// The number of puzzles of each length, or of each theme
    #[arg(long, value_name = "N", default_value_t = 10, value_parser = clap::value_parser!(u32).range(1..))]
    count: u32,
    /// The lengths of mates in plies: odd numbers up to 15
    #[arg(long, value_name = "LIST", default_value = "1,3,5,7", value_delimiter = ',', value_parser = length)]
    lengths: Vec<u8>,
    /// Give up after this many games
    #[arg(long, value_name = "N", default_value_t = 10_000)]
    games: u32,
    /// The players' level; weak ones walk into more mates [default: 4, or 3 to 5 in turn with --theme]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u8).range(1..=10))]
    level: Option<u8>,
    /// The same seed gives the same puzzles
    #[arg(long, value_name = "N", default_value_t = 1)]
    seed: u64,
    /// Print the puzzles that come with Gunbai instead
    #[arg(long, conflicts_with_all = ["count", "lengths", "games", "level", "seed"])]
    shipped: bool,
}

#[derive(Clone)]
struct Themes(Vec<Theme>);

fn themes(text: &str) -> Result<Themes, UnknownTheme> {
    if text.eq_ignore_ascii_case("all") {
        return Ok(Themes(Theme::ALL.to_vec()));
    }
    text.split(',').map(|name| name.trim().parse()).collect::<Result<_, _>>().map(Themes)
}

fn length(text: &str) -> Result<u8, &'static str> {
    text.parse().ok().filter(|plies| plies % 2 == 1 && *plies <= 15).ok_or("expected an odd number up to 15")
}

pub fn run(args: Args) -> anyhow::Result<()> {
    let variant = args.variant.load()?;
    match &args.theme {
        theme if args.shipped => list(variant, theme.as_ref().map_or(&[Theme::Mate], |themes| &themes.0)),
        Some(Themes(themes)) => mine_themes(variant, themes, &args),
        None => mine_mates(variant, &args),
    }
}

fn print_row(cells: &[impl Borrow<str>]) -> io::Result<()> {
    writeln!(io::stdout(), "{}", cells.join("\t"))
}

fn list(variant: Variant, themes: &[Theme]) -> anyhow::Result<()> {
    print_row(&Puzzle::COLUMNS[..SHIPPED_COLUMNS])?;
    let is_listed = |puzzle: &&Puzzle| puzzle.themes.iter().any(|theme| themes.contains(theme));
    Ok(puzzles(variant)
        .iter()
        .filter(is_listed)
        .try_for_each(|it| print_row(&it.row()[..SHIPPED_COLUMNS]))?)
}

impl Args {
    /// The level and the seed of each game to play. The bar counts them.
    fn games(&self, levels: &'static [u8], bar: &ProgressBar) -> impl Iterator<Item = (Level, u64)> {
        (0..self.games).zip(levels.iter().cycle()).map(move |(number, &level)| {
            bar.set_message(number.to_string());
            let level = Level::new(self.level.unwrap_or(level)).unwrap_or_default();
            (level, hash_key(self.seed).wrapping_add(number.into()))
        })
    }

    fn progress_bar(&self, kinds: usize) -> anyhow::Result<ProgressBar> {
        let style = ProgressStyle::with_template("{bar:30} {pos}/{len} puzzles from {msg} games")?;
        Ok(ProgressBar::new(u64::from(self.count) * kinds as u64).with_style(style))
    }

    fn report_lack(&self, what: impl Display, lacking: u32) -> io::Result<()> {
        writeln!(io::stderr(), "after {} games, {what} is {lacking} short of {}", self.games, self.count)
    }
}

fn mine_themes(variant: Variant, themes: &[Theme], args: &Args) -> anyhow::Result<()> {
    print_row(&Puzzle::COLUMNS)?;
    let mut miner = Miner::new(variant, themes, args.count);
    let bar = args.progress_bar(miner.wanted().len())?;
    for (level, seed) in args.games(THEME_LEVELS, &bar) {
        for puzzle in miner.mine(level, seed) {
            bar.suspend(|| print_row(&puzzle.row()))?;
        }
        let lacking: u64 = miner.wanted().values().copied().map(u64::from).sum();
        bar.set_position(bar.length().unwrap_or(lacking) - lacking);
        if lacking == 0 {
            break;
        }
    }
    bar.finish_and_clear();
    Ok(miner.wanted().iter().try_for_each(|(theme, &lacking)| args.report_lack(theme, lacking))?)
}

fn mine_mates(variant: Variant, args: &Args) -> anyhow::Result<()> {
    print_row(&Puzzle::COLUMNS[..MATE_COLUMNS])?;
    let mut wanted: BTreeMap<u8, u32> = args.lengths.iter().map(|&plies| (plies, args.count)).collect();
    let (bar, mut seen) = (args.progress_bar(wanted.len())?, HashSet::new());
    for (level, seed) in args.games(MATE_LEVELS, &bar) {
        let Some(&longest) = wanted.keys().next_back() else { break };
        let game = plain_game(variant, level, seed);
        // One puzzle from a game, as its positions are too much alike. Long ones are the rarest.
        let best = (game.iter().filter_map(|position| Puzzle::sole_mate(position, longest)))
            .filter(|puzzle| wanted.contains_key(&(puzzle.solution.len() as u8)))
            .min_by_key(|puzzle| usize::MAX - puzzle.solution.len());
        if let Some(puzzle) = best.filter(|puzzle| seen.insert(puzzle.position.key())) {
            bar.suspend(|| print_row(&puzzle.row()[..MATE_COLUMNS]))?;
            wanted.entry(puzzle.solution.len() as u8).and_modify(|count| *count -= 1);
            wanted.retain(|_, count| *count > 0);
            bar.inc(1);
        }
    }
    bar.finish_and_clear();
    let report = |(plies, &lacking)| args.report_lack(format_args!("length {plies}"), lacking);
    Ok(wanted.iter().try_for_each(report)?)
}
