//! `gunbai solve`.

use std::io::{self, Write};
use std::path::PathBuf;
use std::time::{Duration, Instant};

use anyhow::Context;
use gunbai_core::{Move, Position};
use gunbai_games::AnyPosition;
use gunbai_record::notation::{self, Style};
use gunbai_solver::{Answer, Book, Flaw, Goal, Mate, Options, Progress, Solution};
use indicatif::{HumanCount, ProgressBar};

use crate::arguments::{PositionArgs, seconds};

const EXAMPLES: &str = "\
The first line is `mate N` and the moves, `nomate`, or `unknown` if a limit came first.
Then, unless with --first:
  book N MOVES             the line without futile interpositions
  shortest yes|unknown     whether it is proven that no mate is shorter than the first line
  left-over PIECES         what the attacker still holds at the end of the book line
  cook K MOVES             with --all: a second solution from the book's move K
  dual K KIND MOVES        with --all: last-move, promotion, drop-distance or detour
  undecided K MOVE         with --all: a check that the time did not suffice for

Examples:
  gunbai solve problem.kif
  gunbai solve problem.kif --all --notation japanese
  gunbai solve --first --position '3sks3/9/4+P4/9/9/8B/9/9/9 b S2rb4gs4n4l17p 1'";

/// How often progress is written where it cannot be redrawn.
const TIME_BETWEEN_LOG_LINES: Duration = Duration::from_secs(5);

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// A record or a diagram; `-` reads standard input
    #[arg(conflicts_with = "position")]
    file: Option<PathBuf>,
    #[command(flatten)]
    position: PositionArgs,
    /// Solve the position after this many moves of the record [default: its start, or its end if no check can be given at the start]
    #[arg(long, value_name = "N", requires = "file")]
    ply: Option<usize>,
    /// Which record of a file that holds several
    #[arg(long, value_name = "N", requires = "file", value_parser = clap::value_parser!(u32).range(1..))]
    number: Option<u32>,
    /// The time allowed
    #[arg(long, value_name = "SECONDS", default_value = "60", value_parser = seconds)]
    time: Duration,
    /// The memory allowed
    #[arg(long, value_name = "MB", default_value_t = 1024, value_parser = clap::value_parser!(u32).range(1..))]
    memory: u32,
    /// The most positions to expand
    #[arg(long, value_name = "N")]
    nodes: Option<u64>,
    /// Stop at the first mate, however long
    #[arg(long, conflicts_with = "all")]
    first: bool,
    /// List the other mates along the book line
    #[arg(long)]
    all: bool,
    /// How to write the moves
    #[arg(long, value_name = "STYLE", default_value = "usi")]
    notation: Notation,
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

pub fn run(args: Args) -> anyhow::Result<()> {
    let started = Instant::now();
    let position = problem(&args)?;
    let options = Options {
        goal: match (args.first, args.all) {
            (true, _) => Goal::First,
            (_, true) => Goal::All,
            _ => Goal::Book,
        },
        // Reading counts, unless it waited so long for input that little would be left.
        time: Some(args.time.saturating_sub(started.elapsed()).max(args.time / 2)),
        nodes: args.nodes,
        memory_mb: args.memory as usize,
    };
    let solution = solve_with_progress(&position, &options);
    let mut report = Report { out: io::stdout().lock(), position: &position, notation: args.notation };
    match &solution.answer {
        Answer::Mate(mate) => report.mate(mate)?,
        Answer::NoMate => writeln!(report.out, "nomate")?,
        Answer::Unknown => writeln!(report.out, "unknown")?,
    }
    let (nodes, time) = (HumanCount(solution.nodes), solution.time.as_secs_f64());
    let remark = remark(&position, &solution.answer, options.goal);
    Ok(writeln!(io::stderr(), "{remark} ({nodes} nodes, {time:.2} s)")?)
}

fn problem(args: &Args) -> anyhow::Result<AnyPosition> {
    let Some(path) = &args.file else {
        return Ok(args.position.game()?.position().clone());
    };
    let document = gunbai_record::read_file(path, &[args.position.variant.load()?])?;
    let mut messages = io::stderr();
    document.warnings.iter().try_for_each(|warning| writeln!(messages, "warning: {warning}"))?;
    let (count, number) = (document.records.len(), args.number.unwrap_or(1));
    if count > 1 && args.number.is_none() {
        writeln!(messages, "solving the first of {count} records; --number chooses another")?;
    }
    let record = document.records.get(number as usize - 1);
    let game = record.with_context(|| format!("there is no record {number}: the file holds {count}"))?.game();
    let last = game.moves().len();
    // A problem's moves are its solution, while a game's lead up to the position of interest.
    let ply = args.ply.unwrap_or(if can_check(game.start()) { 0 } else { last });
    if ply > 0 && args.ply.is_none() {
        writeln!(messages, "solving the position after move {ply}; --ply chooses another")?;
    }
    game.positions()
        .get(ply)
        .cloned()
        .with_context(|| format!("there is no move {ply}: the record has {last}"))
}

fn can_check(position: &AnyPosition) -> bool {
    position.legal_moves().into_iter().any(|mv| {
        let mut next = position.clone();
        next.play(mv).is_ok() && next.in_check()
    })
}

fn solve_with_progress(position: &AnyPosition, options: &Options) -> Solution {
    let spinner = ProgressBar::new_spinner();
    let mut next_line = TIME_BETWEEN_LOG_LINES;
    let solution = gunbai_solver::solve(position, options, &|| false, &mut |progress| {
        if !spinner.is_hidden() {
            spinner.set_message(describe(progress));
            spinner.tick();
        } else if progress.time >= next_line {
            next_line += TIME_BETWEEN_LOG_LINES;
            // Progress that cannot be shown is no reason to give up.
            _ = writeln!(io::stderr(), "{}", describe(progress));
        }
    });
    spinner.finish_and_clear();
    solution
}

fn describe(progress: &Progress) -> String {
    let Progress { phase, nodes, time, hash_permille, length } = *progress;
    let best = length.map_or(String::new(), |plies| format!("mate in {plies}, "));
    format!("{best}{phase}: {} s, {} nodes, table {}%", time.as_secs(), HumanCount(nodes), hash_permille / 10)
}

/// The answer in words.
fn remark(position: &AnyPosition, answer: &Answer, goal: Goal) -> String {
    let attacker = position.spec().side_name(position.turn());
    match answer {
        Answer::Unknown => "no answer within the limits; more --time or --memory may find one".to_owned(),
        Answer::NoMate if !can_check(position) => format!("{attacker} is to move and cannot give check"),
        Answer::NoMate => format!("{attacker} cannot mate by checks alone"),
        Answer::Mate(mate) => {
            let length = if mate.shortest { "proven shortest" } else { "not proven shortest" };
            let cooked = mate.alternatives.iter().any(|other| other.flaw == Flaw::Cook);
            let soundness = match (goal, cooked, mate.undecided.is_empty()) {
                (Goal::All, true, _) => "; the book line is cooked",
                (Goal::All, false, true) => "; the book line has no cook",
                (Goal::All, false, false) => "; no cook found, but some checks are undecided",
                _ => "",
            };
            let unproven_book = mate.book.as_ref().is_some_and(|book| !book.shortest);
            let book = if unproven_book { "; a shorter book line may exist" } else { "" };
            format!("{attacker} mates in {}, {length}{book}{soundness}", mate.moves.len())
        }
    }
}

struct Report<'a> {
    out: io::StdoutLock<'static>,
    position: &'a AnyPosition,
    notation: Notation,
}

impl Report<'_> {
    /// The text of `moves`, which are played after `before`.
    fn line(&self, before: &[Move], moves: &[Move]) -> String {
        let style = match self.notation {
            Notation::Usi => return self.position.spec().moves_text(moves),
            Notation::Japanese => Style::Japanese,
            Notation::Western => Style::Western,
        };
        let texts = notation::line(self.position, &[before, moves].concat(), None, style);
        let words = texts.iter().skip(before.len()).map(|text| text.replace(char::is_whitespace, ""));
        words.collect::<Vec<_>>().join(" ")
    }

    fn mate(&mut self, mate: &Mate) -> io::Result<()> {
        writeln!(self.out, "mate {} {}", mate.moves.len(), self.line(&[], &mate.moves))?;
        let Some(book) = &mate.book else { return Ok(()) };
        writeln!(self.out, "book {} {}", book.moves.len(), self.line(&[], &book.moves))?;
        writeln!(self.out, "shortest {}", if mate.shortest { "yes" } else { "unknown" })?;
        if !book.left_over.is_empty() {
            writeln!(self.out, "left-over {}", self.left_over(book))?;
        }
        let (cooks, duals): (Vec<_>, Vec<_>) =
            mate.alternatives.iter().partition(|other| other.flaw == Flaw::Cook);
        for other in cooks.into_iter().chain(duals) {
            let (number, line) = (other.ply + 1, self.line(&book.moves[..other.ply], &other.moves));
            match other.flaw {
                Flaw::Cook => writeln!(self.out, "cook {number} {line}")?,
                flaw => writeln!(self.out, "dual {number} {} {line}", flaw.as_str())?,
            }
        }
        for &(ply, mv) in &mate.undecided {
            writeln!(self.out, "undecided {} {}", ply + 1, self.line(&book.moves[..ply], &[mv]))?;
        }
        Ok(())
    }

    /// The pieces as a position's text writes a hand.
    fn left_over(&self, book: &Book) -> String {
        let text = |&(kind, count)| {
            let letters = &self.position.spec().piece(kind).letters;
            if count > 1 { format!("{count}{letters}") } else { letters.clone() }
        };
        book.left_over.iter().map(text).collect()
    }
}
