//! The side of our engine that searches, one task at a time.

use std::cell::Cell;
use std::fmt::Display;
use std::io::Write;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{Receiver, Sender};
use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use gunbai_coach::{Planner, Style};
use gunbai_core::{Side, TimeLeft};
use gunbai_engine::{Choice, Control, Engine, Limits, Options, Report};
use gunbai_games::AnyGame;
use gunbai_solver::{Answer, Goal, Progress};

use super::ERROR_PREFIX;
use super::go::Go;
use super::info::{counts, info_lines};
use crate::lines::printable;

/// `go mate` looks for a shorter mate for as long as the first one took, and this much more.
const SHORTENING_TIME: Duration = Duration::from_secs(1);

/// The engine's output, shared by both threads.
pub(super) struct Output {
    writer: Mutex<Box<dyn Write + Send>>,
    closed: AtomicBool,
}

impl Output {
    pub fn new(writer: impl Write + Send + 'static) -> Output {
        Output { writer: Mutex::new(Box::new(writer)), closed: AtomicBool::new(false) }
    }

    pub fn lines(&self, lines: impl IntoIterator<Item = String>) {
        let text: String = lines.into_iter().map(|line| line + "\n").collect();
        let mut writer = lock(&self.writer);
        if writer.write_all(text.as_bytes()).and_then(|()| writer.flush()).is_err() {
            self.closed.store(true, Ordering::Relaxed);
        }
    }

    pub fn line(&self, line: impl Into<String>) {
        self.lines([line.into()]);
    }

    pub fn error(&self, error: impl Display) {
        self.line(format!("{ERROR_PREFIX}{}", printable(&error.to_string())));
    }

    /// Whether the GUI has stopped listening.
    pub fn is_closed(&self) -> bool {
        self.closed.load(Ordering::Relaxed)
    }
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// The listener's handle on one `go`.
pub(super) struct Ticket {
    /// The side that is to move.
    pub turn: Side,
    control: Control,
    infinite: bool,
    /// USI forbids an answer to `go infinite` or `go ponder` until the GUI asks, even if the search is over.
    held: Mutex<bool>,
    released: Condvar,
    answered: AtomicBool,
}

impl Ticket {
    pub fn new(go: &Go, turn: Side) -> Ticket {
        Ticket {
            turn,
            control: if go.ponder { Control::pondering() } else { Control::new() },
            infinite: go.infinite,
            held: Mutex::new(go.infinite || go.ponder),
            released: Condvar::new(),
            answered: AtomicBool::new(false),
        }
    }

    pub fn stop(&self) {
        self.control.stop();
        self.release();
    }

    pub fn ponder_hit(&self, clock: Option<TimeLeft>) {
        if !self.control.is_pondering() {
            return;
        }
        match clock {
            Some(clock) => self.control.ponder_hit_with(clock),
            None => self.control.ponder_hit(),
        }
        if !self.infinite || clock.is_some() {
            self.release();
        }
    }

    /// Whether only another command can end the search.
    pub fn is_endless(&self) -> bool {
        *lock(&self.held)
    }

    pub fn is_answered(&self) -> bool {
        self.answered.load(Ordering::SeqCst)
    }

    fn release(&self) {
        *lock(&self.held) = false;
        self.released.notify_all();
    }

    fn wait_for_release(&self) {
        drop(self.released.wait_while(lock(&self.held), |held| *held));
    }
}

pub(super) enum Task {
    /// Take these options and allocate the table, then drop the sender.
    Prepare(Box<Options>, Sender<()>),
    /// Forget earlier searches.
    Forget,
    Search(Box<Job>),
}

pub(super) struct Job {
    pub game: Option<AnyGame>,
    pub go: Go,
    pub options: Options,
    pub style: Style,
    pub ticket: Arc<Ticket>,
    pub received: Instant,
}

pub(super) fn run(tasks: Receiver<Task>, output: &Output) {
    let mut engine = Engine::new(Options::default());
    let mut planner = Planner::new(Style::None);
    let mut last_answer: Option<Instant> = None;
    for task in tasks {
        match task {
            Task::Prepare(options, _done) => prepare(&mut engine, *options, output),
            Task::Forget => {
                engine.new_game();
                planner.new_game();
            }
            Task::Search(mut job) => {
                // A script's `go` that waited for the one before it still gets all its time.
                job.received = job.received.max(last_answer.unwrap_or(job.received));
                let answer = answer(&mut engine, &mut planner, &job, output);
                if !job.go.mate {
                    job.ticket.wait_for_release();
                }
                last_answer = Some(Instant::now());
                job.ticket.answered.store(true, Ordering::SeqCst);
                output.line(answer);
            }
        }
    }
}

/// Sets the options and allocates the table, and says so when that comes out smaller than was asked.
fn prepare(engine: &mut Engine, options: Options, output: &Output) {
    let asked = options.hash_mb;
    engine.set_options(options);
    let known = engine.reduced_hash_mb();
    engine.prepare();
    if let Some(granted) = engine.reduced_hash_mb().filter(|&granted| known != Some(granted)) {
        output.line(format!("info string USI_Hash is {asked} MB, but the system gave only {granted} MB"));
    }
}

fn answer(engine: &mut Engine, planner: &mut Planner, job: &Job, output: &Output) -> String {
    let Some(game) = &job.game else {
        output.error("there is nothing to search, because the last `position` was refused");
        return if job.go.mate { "checkmate timeout" } else { "bestmove resign" }.to_owned();
    };
    if job.go.mate {
        // The solver takes the memory of the search's table.
        *engine = Engine::new(job.options.clone());
        return solve(game, job, output);
    }
    prepare(engine, job.options.clone(), output);
    let (spec, control) = (game.spec(), &job.ticket.control);
    // Clearing or allocating the table has taken some of the time.
    let clock = job.go.limits.clock.map(|clock| clock.less(job.received.elapsed()));
    let limits = Limits { clock, ..job.go.limits.clone() };
    let mut shown = Report::default();
    let mut show = |report: &Report| {
        // The verdict's report often says nothing new.
        if (report.nodes, &report.lines) != (shown.nodes, &shown.lines) {
            shown.clone_from(report);
            output.lines(info_lines(report, spec, job.options.multi_pv > 1));
        }
        if output.is_closed() {
            job.ticket.stop();
        }
    };
    planner.set_style(job.style);
    let verdict = planner.search(engine, game, &limits, control, &mut show);
    show(&verdict.report);
    match verdict.choice {
        Choice::Play { mv, ponder: None } => format!("bestmove {}", spec.move_text(mv)),
        Choice::Play { mv, ponder: Some(reply) } => {
            format!("bestmove {} ponder {}", spec.move_text(mv), spec.move_text(reply))
        }
        Choice::Resign => "bestmove resign".to_owned(),
        Choice::Declare => "bestmove win".to_owned(),
    }
}

fn solve(game: &AnyGame, job: &Job, output: &Output) -> String {
    let options = gunbai_solver::Options {
        goal: Goal::Shortest,
        time: job.go.limits.move_time,
        nodes: job.go.limits.nodes,
        memory_mb: job.options.hash_mb,
        threads: job.options.threads,
        ..Default::default()
    };
    let (enough, mut seconds_shown) = (Cell::new(false), 0);
    let mut first_mate = None;
    let mut show = |progress: &Progress| {
        if progress.length.is_some() {
            enough.set(progress.time > *first_mate.get_or_insert(progress.time) * 2 + SHORTENING_TIME);
        }
        if progress.time.as_secs() > seconds_shown {
            seconds_shown = progress.time.as_secs();
            output.line(format!(
                "info {}",
                counts(progress.nodes, progress.time, progress.hash_permille.into())
            ));
        }
    };
    let stop = || enough.get() || job.ticket.control.is_stopped() || output.is_closed();
    let solution = gunbai_solver::solve(game.position(), &options, &stop, &mut show);
    if let Some(failure) = solution.failure {
        output.line(format!("info string the solver failed: {failure}"));
    }
    match solution.answer {
        Answer::Mate(mate) => format!("checkmate {}", game.spec().moves_text(&mate.moves)),
        Answer::NoMate => "checkmate nomate".to_owned(),
        Answer::Unknown => "checkmate timeout".to_owned(),
    }
}
