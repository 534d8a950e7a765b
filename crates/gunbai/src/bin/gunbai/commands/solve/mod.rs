//! `gunbai solve`.

mod batch;
mod json;
mod problem;
mod report;

use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;
use std::time::{Duration, Instant};

use anyhow::Context;
use gunbai::{BrinkmateSolution, Check, Format, Monitor, Record, Solution, Solver, Stop};
use indicatif::{HumanCount, ProgressBar};
use problem::Problem;

use crate::arguments::{PositionArgs, seconds};
use crate::encoding::EncodingArg;
use crate::interrupt;
use crate::output::{Output, warn};

const EXAMPLES: &str = "\
The first line is `mate N` and the moves, `nomate`, or `unknown` if a limit came first.
Then, unless with --first:
  book N MOVES             the line without futile interpositions
  shortest yes|unknown     whether it is proven that no mate is shorter than the first line
  left-over PIECES         what the attacker still holds at the end of the book line
  cook K MOVES             with --all: a second solution from the book's move K
  dual K KIND MOVES        with --all: move-order, detour, promotion, drop-distance or last-move
  undecided K MOVE         with --all: a check that the time did not suffice for

With --check the first line is `sound`, `unsound` or `unknown`. Faults follow, each from the record's move K:
  no-mate K MOVES          the move does not mate; also not-check, and unfinished for a line that stops early
  correction K MOVES       what mates there instead
  shorter K MOVES          another check mates sooner
  longer K MOVES           another defence holds out longer
  cook, left-over          as above
and then what composers tolerate: `equal K MOVES` for a defence that holds out as long, `idle-piece SQUARE`, and duals.

With --brinkmate the first line is `brinkmate N` and the moves, `none`, or `unknown`.
Many problems give a table: the first line, the problem's name and the other lines, with tabs between.

Examples:
  gunbai solve problem.kif
  gunbai solve problem.kif --check --notation japanese
  gunbai solve problem.kif -o solution.kif
  gunbai solve problems/ --check
  gunbai solve --first --position '3sks3/9/4+P4/9/9/8B/9/9/9 b S2rb4gs4n4l17p 1'";

const TIME_BETWEEN_REDRAWS: Duration = Duration::from_millis(100);
/// How often progress is written where it cannot be redrawn.
const TIME_BETWEEN_LOG_LINES: Duration = Duration::from_secs(5);

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// A record or a diagram, a file or a folder of many, or `-` for standard input
    #[arg(conflicts_with = "position")]
    file: Option<PathBuf>,
    #[command(flatten)]
    position: PositionArgs,
    #[command(flatten)]
    encoding: EncodingArg,
    /// Solve the position after this many moves of the record [default: its start, or its end if no check can be given at the start]
    #[arg(long, value_name = "N", requires = "file")]
    ply: Option<usize>,
    /// Only this record of a file that holds several
    #[arg(long, value_name = "N", requires = "file", value_parser = clap::value_parser!(u32).range(1..))]
    number: Option<u32>,
    /// The time allowed for each problem
    #[arg(long, value_name = "SECONDS", default_value = "60", value_parser = seconds)]
    time: Duration,
    /// The memory allowed
    #[arg(long, value_name = "MB", default_value_t = 1024, value_parser = clap::value_parser!(u32).range(1..))]
    memory: u32,
    /// The most positions to expand
    #[arg(long, value_name = "N")]
    nodes: Option<u64>,
    /// The threads that search [default: 1, or for many problems one for each core]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=256))]
    threads: Option<u16>,
    /// Stop at the first mate, however long
    #[arg(long, conflicts_with = "all")]
    first: bool,
    /// List the other mates along the book line
    #[arg(long)]
    all: bool,
    /// Judge the record's own main line as the solution
    #[arg(long, conflicts_with_all = ["first", "all", "brinkmate"])]
    check: bool,
    /// Look for a brinkmate: checks and threats of mate, of which the last cannot be met
    #[arg(long, conflicts_with_all = ["all", "defender_first"])]
    brinkmate: bool,
    /// The longest brinkmate to look for
    #[arg(long, value_name = "N", default_value_t = 7, requires = "brinkmate", value_parser = clap::value_parser!(u8).range(1..100))]
    plies: u8,
    /// The side to move is in check and defends [default: only if the other side has no king]
    #[arg(long)]
    defender_first: bool,
    /// How to write the moves
    #[arg(long, value_name = "STYLE", default_value = "usi")]
    notation: Notation,
    /// Print the whole solution as JSON
    #[arg(long, conflicts_with = "notation")]
    json: bool,
    /// Write the whole solution as a record; `-` prints it instead of the answer, and FOLDER/ takes many
    #[arg(short, long, value_name = "OUT")]
    output: Option<PathBuf>,
    /// The record's format [default: the output's extension, or else pgn]
    #[arg(long, value_name = "FORMAT", requires = "output", value_parser = format_named)]
    to: Option<Format>,
    /// Replace the files of an output folder, whatever they hold
    #[arg(long, requires = "output")]
    force: bool,
    /// The most moves in the variations of -o and --json
    #[arg(long, value_name = "N", default_value_t = 2000)]
    max_moves: usize,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Notation {
    /// The machine form, such as G*5b
    Usi,
    /// Such as ５二金
    Japanese,
    /// Such as G*52
    Western,
}

fn format_named(name: &str) -> Result<Format, &'static str> {
    Format::named(name).ok_or("expected a format of records, such as kif, kifu, ki2, jkf or pgn")
}

/// What was found out about a problem.
enum Answer {
    Mate(Solution),
    Brinkmate(BrinkmateSolution),
    Check(Check),
}

/// A problem, its answer and what that cost.
struct Solved<'a> {
    problem: &'a Problem,
    answer: Answer,
    cost: Monitor,
}

impl Args {
    fn solver(&self, stop: &Stop) -> Solver {
        let mut solver = Solver::new().with_time(self.time).with_memory_mb(self.memory as usize).until(stop);
        if let Some(nodes) = self.nodes {
            solver = solver.with_nodes(nodes);
        }
        if self.first {
            solver = solver.first_mate();
        } else if self.all {
            solver = solver.with_alternatives();
        }
        if self.json || self.output.is_some() {
            solver = solver.with_variations(self.max_moves);
        }
        if self.defender_first { solver.defender_first() } else { solver }
    }

    fn solve<'a>(&self, solver: &Solver, problem: &'a Problem, cost: &Monitor) -> anyhow::Result<Solved<'a>> {
        let solver = solver.clone().watched_by(cost);
        let answer = if self.check {
            Answer::Check(solver.check(&problem.line))
        } else if self.brinkmate {
            Answer::Brinkmate(solver.brinkmate(&problem.start, self.plies.into()))
        } else {
            Answer::Mate(solver.solve(&problem.start))
        };
        let failure = |what| format!("the solver failed, which is a bug in Gunbai: {what}");
        match &answer {
            Answer::Mate(Solution::Failed(what)) | Answer::Brinkmate(BrinkmateSolution::Failed(what)) => {
                anyhow::bail!(failure(what))
            }
            Answer::Check(Check { failure: Some(what), .. }) => anyhow::bail!(failure(what)),
            Answer::Mate(Solution::Mate(gunbai::Mate { failure: Some(what), .. })) => {
                warn(format_args!("the mate is proven, but then {}", failure(what)));
            }
            _ => {}
        }
        Ok(Solved { problem, answer, cost: cost.clone() })
    }

    fn prints_record(&self) -> bool {
        self.output.as_deref() == Some(Path::new("-"))
    }

    fn format(&self) -> anyhow::Result<Format> {
        match (self.to, self.output.as_deref().filter(|path| !path.is_dir()).and_then(Path::extension)) {
            (Some(format), _) => Ok(format),
            (None, None) => Ok(Format::Pgn),
            (None, Some(extension)) => extension.to_str().and_then(Format::named).with_context(|| {
                format!("`{}` is no format of records; name one with --to", extension.display())
            }),
        }
    }

    /// The file that `-o` names, for so many solutions.
    fn open_output(&self, count: usize) -> anyhow::Result<Output> {
        let mut output = Output::new(self.output.as_deref())?;
        if let Some(input) = &self.file {
            output = output.sparing(input, self.encoding)?;
        }
        output.check_games(count).map(|()| output)
    }
}

impl Solved<'_> {
    /// The solution with the problem's headers; `None` if there is none.
    fn record(&self) -> anyhow::Result<Option<Record>> {
        let mut record = match &self.answer {
            Answer::Mate(Solution::Mate(mate)) => mate.record(&self.problem.start)?,
            Answer::Brinkmate(BrinkmateSolution::Brinkmate(found)) => found.record(&self.problem.start)?,
            Answer::Check(check) => check.record(&self.problem.line)?,
            _ => return Ok(None),
        };
        self.problem.headers.iter().for_each(|(name, value)| record.set_header(name, value));
        Ok(Some(record))
    }
}

pub fn run(args: Args) -> anyhow::Result<()> {
    let (started, stop) = (Instant::now(), Stop::new());
    args.format()?;
    anyhow::ensure!(!(args.json && args.prints_record()), "--json and `-o -` cannot share standard output");
    let mut entries = problem::read(&args)?;
    interrupt::on_first({
        let stop = stop.clone();
        move || stop.stop()
    });
    if entries.len() > 1 || args.file.as_deref().is_some_and(Path::is_dir) || batch::folder(&args).is_some() {
        batch::run(&args, &stop, &entries)?;
    } else if let Some(entry) = entries.pop() {
        // Reading counts, unless it waited so long for input that little would be left.
        let time = args.time.saturating_sub(started.elapsed()).max(args.time / 2);
        let solver = args.solver(&stop).with_time(time).with_threads(args.threads.unwrap_or(1).into());
        solve_one(&args, &solver, &entry.problem?)?;
    }
    if interrupt::happened() {
        interrupt::exit();
    }
    Ok(())
}

fn solve_one(args: &Args, solver: &Solver, problem: &Problem) -> anyhow::Result<()> {
    let output = args.output.is_some().then(|| args.open_output(1)).transpose()?;
    if output.is_some() {
        // A format that is not for this game is refused before the search.
        Record::from_game(&problem.start).write(args.format()?)?;
    }
    if let Some(note) = &problem.note {
        writeln!(io::stderr(), "{note}")?;
    }
    let cost = Monitor::new();
    let solved = showing_progress(&cost, || args.solve(solver, problem, &cost))?;
    if args.json {
        writeln!(io::stdout(), "{}", json::of(&solved, solver))?;
    } else if !args.prints_record() {
        writeln!(io::stdout(), "{}", report::lines(&solved, args)?.join("\n"))?;
    }
    let (nodes, time) = (HumanCount(cost.nodes()), cost.time().as_secs_f64());
    writeln!(io::stderr(), "{} ({nodes} nodes, {time:.2} s)", report::remark(&solved, args, solver))?;
    match (output, solved.record()?) {
        (Some(output), Some(record)) => {
            let written = record.write(args.format()?)?;
            written.losses().iter().for_each(warn);
            output.write(&written.bytes())?;
        }
        (Some(_), None) => warn("there is no solution, so no record is written"),
        (None, _) => {}
    }
    Ok(())
}

fn showing_progress<R>(monitor: &Monitor, work: impl FnOnce() -> R) -> R {
    let (working, finished) = mpsc::channel::<()>();
    thread::scope(|scope| {
        scope.spawn(move || {
            let (spinner, mut next_line) = (ProgressBar::new_spinner(), TIME_BETWEEN_LOG_LINES);
            while finished.recv_timeout(TIME_BETWEEN_REDRAWS) == Err(RecvTimeoutError::Timeout) {
                if !spinner.is_hidden() {
                    spinner.set_message(monitor.to_string());
                    spinner.tick();
                } else if monitor.time() >= next_line {
                    next_line += TIME_BETWEEN_LOG_LINES;
                    // Progress that cannot be shown is no reason to give up.
                    _ = writeln!(io::stderr(), "{monitor}");
                }
            }
            spinner.finish_and_clear();
        });
        let _working = working;
        work()
    })
}
