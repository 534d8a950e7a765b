//! `gunbai match`.

pub mod engine;
pub mod folder;
mod summary;

use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::thread;
use std::time::Duration;

use anyhow::Context;
use gunbai_arena::{Entrant, Match, Openings, PlayedGame, Source, Sprt, Tally};
use gunbai_core::Settings;
use gunbai_engine::Control;
use gunbai_games::Variant;
use gunbai_record::Format;
use indicatif::{ProgressBar, ProgressStyle};

use self::engine::{EntrantWord, Limits, ProgramWord};
use self::folder::Folder;
use self::summary::Summary;
use crate::arguments::{RefereeArgs, VariantArg, parse_time};
use crate::interrupt;

const HELP: &str = "\
The words that describe an engine:
  PROGRAM, cmd=PROGRAM  the program; without one, Gunbai's own engine
  arg=WORD              an argument for it (repeat for more)
  dir=FOLDER            where it runs; by default, in its own folder
  protocol=xboard       if it speaks XBoard rather than USI
  option.NAME=VALUE     one of its options
  name=NAME             what to call it
  byoyomi= time= increment= movetime= nodes= depth=
                        limits of its own, which replace all the shared ones
  margin=TIME           a margin of its own

An engine that hangs, dies, moves illegally or declares falsely loses that game. 512 plies draw
unless --move-limit says otherwise. Ctrl-C ends the match with the result so far.

Examples:
  gunbai match --games 20 --opponent option.Level=5
  gunbai match --opponent fairy-stockfish movetime=100ms
  gunbai match --variant chess-battle --nodes 5000 --sprt 0,10 --opponent option.EvalFile=hand-made
  gunbai match --variant chushogi --opponent hachu protocol=xboard movetime=300ms";

#[derive(clap::Args)]
#[command(after_help = HELP)]
pub struct Args {
    /// The engine whose results are reported, in the words below
    #[arg(long, value_name = "WORD", num_args = 1.., value_parser = engine::parse_entrant_word)]
    engine: Vec<EntrantWord>,
    /// The other engine
    #[arg(long, value_name = "WORD", num_args = 1.., value_parser = engine::parse_entrant_word)]
    opponent: Vec<EntrantWord>,
    /// Set an option of both engines
    #[arg(long, value_name = "NAME=VALUE", value_parser = engine::parse_option)]
    option: Vec<ProgramWord>,
    #[command(flatten)]
    variant: VariantArg,
    /// How many games, rounded up to whole pairs [default: 100, or 100000 with --sprt]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..))]
    games: Option<u32>,
    /// How many games to play at once
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = clap::value_parser!(u16).range(1..=1024))]
    concurrency: u16,
    /// Stop once the engine is shown to be ELO1 stronger rather than ELO0, or the reverse; ALPHA and BETA default to 0.05
    #[arg(long, value_name = "ELO0,ELO1[,ALPHA,BETA]", allow_hyphen_values = true, value_parser = parse_sprt)]
    sprt: Option<Sprt>,
    /// A file with an opening on each line, as --position takes it; without one, random level openings
    #[arg(long, value_name = "FILE")]
    openings: Option<PathBuf>,
    /// The length of a random opening
    #[arg(long, value_name = "PLIES", default_value_t = Openings::DEFAULT_PLIES, conflicts_with = "openings")]
    #[arg(value_parser = clap::value_parser!(u32).range(..=100))]
    opening_plies: u32,
    /// Chooses the openings
    #[arg(long, value_name = "N", default_value_t = 1)]
    seed: u64,
    #[command(flatten)]
    referee: RefereeArgs,
    /// The folder for the games [default: a new one, match-1, match-2 and so on]
    #[arg(short, long, value_name = "DIR")]
    out: Option<PathBuf>,
    /// The format of the games [default: kifu for shogi, otherwise pgn]
    #[arg(long)]
    format: Option<Format>,
    /// Do not save the games
    #[arg(long, conflicts_with_all = ["out", "format"])]
    no_save: bool,
    /// Print the result as JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    limits: Limits,
    /// How late a move may come [default: 100ms on a clock, 5s after a movetime, 60s for nodes or depth]
    #[arg(long, value_name = "TIME", value_parser = parse_time)]
    margin: Option<Duration>,
}

fn parse_sprt(text: &str) -> Result<Sprt, String> {
    let numbers: Result<Vec<f64>, _> = text.split(',').map(|number| number.trim().parse()).collect();
    let sprt = match *numbers.unwrap_or_default() {
        [elo0, elo1] => Sprt { elo0, elo1, alpha: 0.05, beta: 0.05 },
        [elo0, elo1, alpha, beta] => Sprt { elo0, elo1, alpha, beta },
        _ => return Err("write two or four numbers, such as 0,10 or 0,10,0.05,0.1".to_owned()),
    };
    if !(-2000.0 <= sprt.elo0 && sprt.elo0 < sprt.elo1 && sprt.elo1 <= 2000.0) {
        return Err("ELO0 must be less than ELO1, and both within 2000 of 0".to_owned());
    }
    if ![sprt.alpha, sprt.beta].iter().all(|&chance| 0.0 < chance && chance < 0.5) {
        return Err("ALPHA and BETA must lie between 0 and 0.5".to_owned());
    }
    Ok(sprt)
}

impl Args {
    fn entrant(&self, words: &[EntrantWord]) -> anyhow::Result<Entrant> {
        let (mut name, mut margin, mut limits) = (None, self.margin, None);
        let mut program = self.option.clone();
        if Variant::named(&self.variant.variant).is_err() {
            // An engine can find a game of the user's only by its file.
            let path = fs::canonicalize(&self.variant.variant).map(|path| path.display().to_string());
            program.insert(
                0,
                ProgramWord::Option("USI_Variant".into(), path.unwrap_or(self.variant.variant.clone())),
            );
        }
        for word in words.iter().cloned() {
            match word {
                EntrantWord::Program(word) => program.push(word),
                EntrantWord::Name(text) => name = Some(text),
                EntrantWord::Margin(time) => margin = Some(time),
                EntrantWord::Limit(limit) => limits = Some(limit.or(limits.unwrap_or_default())),
            }
        }
        let (source, pace) = (engine::source(program)?, limits.unwrap_or(self.limits).pace());
        anyhow::ensure!(
            pace.nodes.is_none() || !matches!(source, Source::XBoard(_)),
            "the XBoard protocol has no limit on nodes; give that engine a time or a depth"
        );
        Ok(Entrant { name, source, pace, margin })
    }

    fn terms(&self) -> anyhow::Result<Match> {
        let variant = self.variant.load()?;
        let games = self.games.unwrap_or(if self.sprt.is_some() { 100_000 } else { 100 });
        let entrants = [self.entrant(&self.engine)?, self.entrant(&self.opponent)?];
        let usual = Match::new(variant, entrants, games.div_ceil(2).into());
        let asked = self.referee.settings();
        let move_limit =
            if self.referee.move_limit.is_some() { asked.move_limit } else { usual.settings.move_limit };
        let openings = match &self.openings {
            Some(path) => read_openings(path, variant).with_context(|| path.display().to_string())?,
            None => Openings::Random { plies: self.opening_plies },
        };
        Ok(Match {
            settings: Settings { move_limit, ..asked },
            openings,
            seed: self.seed,
            concurrency: self.concurrency.into(),
            sprt: self.sprt,
            ..usual
        })
    }

    fn folder(&self, variant: Variant) -> anyhow::Result<Option<Folder>> {
        let unused =
            || (1_u64..).map(|number| PathBuf::from(format!("match-{number}"))).find(|path| !path.exists());
        let format =
            self.format.unwrap_or(if variant == Variant::SHOGI { Format::Kifu } else { Format::Pgn });
        let path = self.out.clone().or_else(unused).filter(|_| !self.no_save);
        path.map(|path| Folder::create(&path, format, variant)).transpose()
    }
}

fn read_openings(path: &Path, variant: Variant) -> anyhow::Result<Openings> {
    let text = if path == Path::new("-") {
        io::read_to_string(io::stdin())?
    } else {
        String::from_utf8_lossy(&fs::read(path)?).into_owned()
    };
    Ok(Openings::parse(variant, &text)?)
}

/// Shows a game's end: in the bar on a terminal, or else as a line for a log.
fn show_progress(bar: &ProgressBar, terms: &Match, game: &PlayedGame, tally: &Tally) {
    let llr = terms.sprt.map(|sprt| format!(", LLR {:.2}", sprt.llr(tally))).unwrap_or_default();
    let elo = if tally.pairs == [0; 5] { String::new() } else { format!(", Elo {}", tally.elo()) };
    let score = format!("+{} ={} -{}{elo}{llr}", tally.wins, tally.draws, tally.losses);
    if bar.is_hidden() || game.remark.is_some() {
        let [first, second] = &game.names;
        let (result, plies) = (game.outcome.describe(game.game().spec()), game.game().moves().len());
        let remark = game.remark.as_ref().map(|remark| format!("\n  {remark}")).unwrap_or_default();
        let line =
            format!("game {}, {first} v {second}: {result} in {plies} plies; {score}{remark}", game.number);
        // Progress that cannot be shown is no reason to stop a match.
        let _ = bar.suspend(|| writeln!(io::stderr(), "{line}"));
    }
    bar.set_message(score);
    bar.inc(1);
}

fn warn_of_bias(terms: &Match) {
    let openings = match &terms.openings {
        Openings::Listed(games) => games.len() as u64,
        Openings::Random { plies: 0 } => 1,
        Openings::Random { .. } => u64::MAX,
    };
    if openings < terms.pairs.end && terms.sprt.is_none() {
        eprintln!(
            "warning: there are more pairs of games than openings, and repeated games overstate the certainty"
        );
    }
    let is_timed = terms.entrants.iter().any(|entrant| entrant.pace.is_timed());
    if is_timed && thread::available_parallelism().is_ok_and(|cores| cores.get() < terms.concurrency) {
        eprintln!("warning: there are more games at once than cores, so engines may lose on time");
    }
}

pub fn run(args: Args) -> anyhow::Result<()> {
    let terms = args.terms()?;
    warn_of_bias(&terms);
    let folder = args.folder(terms.variant)?;
    let bar = ProgressBar::new(terms.pairs.end * 2)
        .with_style(ProgressStyle::with_template("{bar:20} {pos}/{len} {elapsed_precise} {wide_msg}")?);
    bar.enable_steady_tick(Duration::from_secs(1));
    let (control, mut summary, mut saved) = (Control::new(), Summary::default(), Ok(()));
    let stop = control.clone();
    interrupt::on_first(move || stop.stop());
    let played = terms.run(&control, &mut |game, tally| {
        summary.add(game);
        show_progress(&bar, &terms, game, tally);
        if let Some(Err(error)) =
            folder.as_ref().map(|folder| folder.save(&format!("game-{:04}", game.number), &game.record()))
        {
            control.stop();
            let moves = game.game().text();
            let _ =
                bar.suspend(|| writeln!(io::stderr(), "game {} is not saved: position {moves}", game.number));
            saved = Err(error);
        }
    });
    bar.finish_and_clear();
    // A folder that we named goes if it is still empty.
    let folder = folder.filter(|folder| args.out.is_some() || fs::remove_dir(&folder.path).is_err());
    let tally = played?;
    let mut out = io::stdout().lock();
    if args.json {
        writeln!(out, "{}", summary.json(&terms, &tally))?;
    } else if tally.games() == 0 {
        writeln!(out, "No game was finished.")?;
    } else {
        summary.write(&mut out, &terms, &tally)?;
    }
    out.flush()?;
    saved?;
    if let Some(folder) = folder {
        eprintln!("The games are in {}.", folder.path.display());
    }
    if interrupt::happened() {
        interrupt::exit();
    }
    Ok(())
}
