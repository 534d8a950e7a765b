//! The place where jobs run.

use std::sync::Arc;
use std::time::Duration;

use gunbai_coach::{Planner, Style};
use gunbai_core::{Position, Side, TimeLeft};
use gunbai_engine::{Control, Engine, Level, Limits, Options, Report, Verdict};
use gunbai_games::{AnyGame, Variant};

use super::answers::{Analysis, Chosen, JobAnswer, News};
use super::{Job, MoveTask, Pace, Work, problems, reviews};
use crate::app::OutsideEngine;
use crate::error::Result;
use crate::limits::LONGEST_SEARCH;

const MOST_LINES: usize = 5;
const SOLVING_TIME: Duration = Duration::from_secs(10);
const CHECKING_TIME: Duration = Duration::from_secs(30);
const REVIEW_TIME: Duration = Duration::from_millis(200);
const JUDGING_TIME: Duration = Duration::from_millis(500);
const STUDY_HASH_MB: usize = 64;
const PLAY_HASH_MB: usize = 16;
/// How much longer than its time another program may take before it counts as hung.
const GRACE: Duration = Duration::from_secs(10);

/// What an engine is told besides the game.
pub struct SearchTerms {
    /// When to stop.
    pub limits: Limits,
    /// The other side's clock.
    pub opponent: Option<TimeLeft>,
    /// How long to wait for another program.
    pub patience: Duration,
}

impl SearchTerms {
    fn fixed(time: Duration) -> SearchTerms {
        SearchTerms { limits: Limits::move_time(time), opponent: None, patience: time + GRACE }
    }
}

/// An engine that is ready for one game.
pub trait Searcher: Send {
    /// Searches the present position of `game`, as [`Engine::search`] does.
    ///
    /// # Errors
    /// If the engine fails, after which it is dropped.
    fn search(
        &mut self,
        game: &AnyGame,
        terms: &SearchTerms,
        control: &Control,
        on_report: &mut dyn FnMut(&Report),
    ) -> Result<Verdict>;
}

impl Searcher for (Planner, Engine) {
    fn search(
        &mut self,
        game: &AnyGame,
        terms: &SearchTerms,
        control: &Control,
        on_report: &mut dyn FnMut(&Report),
    ) -> Result<Verdict> {
        Ok(self.0.search(&mut self.1, game, &terms.limits, control, on_report))
    }
}

/// The other programs that a host can run.
pub trait OutsideEngines: Send + Sync {
    /// Starts the engine with this id for `game`, to report up to so many `lines`.
    ///
    /// # Errors
    /// If there is none, or it does not start.
    fn start(&self, id: &str, lines: usize, game: &AnyGame, seed: u64) -> Result<Box<dyn Searcher>>;
}

/// Which engine is to search. While it stays the same, the engine keeps what it has learned.
#[derive(PartialEq, Eq)]
struct EngineChoice {
    variant: Variant,
    outside: Option<String>,
    level: Level,
    style: Style,
    lines: usize,
    threads: usize,
    hash_mb: usize,
    seed: Option<u64>,
}

/// Runs one job at a time, and keeps its engines from one to the next.
pub struct EngineSlot {
    threads: usize,
    outside: Option<Arc<dyn OutsideEngines>>,
    /// One for each side of a table. An analysis uses the first.
    kept: [Option<(EngineChoice, Box<dyn Searcher>)>; 2],
}

fn time_or(given: Option<u64>, usual: Duration) -> Duration {
    given.map_or(usual, Duration::from_millis).min(LONGEST_SEARCH)
}

impl EngineSlot {
    /// A slot whose analyses and reviews use so many threads. With one, it starts none.
    #[must_use]
    pub fn new(threads: usize) -> EngineSlot {
        EngineSlot { threads, outside: None, kept: [None, None] }
    }

    /// Lets jobs ask for these programs.
    #[must_use]
    pub fn with_outside_engines(self, engines: Arc<dyn OutsideEngines>) -> EngineSlot {
        EngineSlot { outside: Some(engines), ..self }
    }

    /// Runs `job` on this thread until it ends or `control` stops it.
    pub fn run(&mut self, job: &Job, control: &Control, on_answer: &mut dyn FnMut(JobAnswer)) {
        let end = self.work(job, control, &mut |news| on_answer(JobAnswer { id: job.id, news }));
        on_answer(JobAnswer::last(job.id, end));
    }

    fn work(&mut self, job: &Job, control: &Control, tell: &mut dyn FnMut(News)) -> Result<()> {
        let game = job.game()?;
        match &job.work {
            Work::Analyse { time, lines, engine } => {
                let choice = EngineChoice {
                    variant: Variant::of(game.start()),
                    outside: engine.clone(),
                    level: Level::FULL,
                    style: Style::None,
                    lines: lines.unwrap_or(1).clamp(1, MOST_LINES),
                    threads: self.threads,
                    hash_mb: STUDY_HASH_MB,
                    seed: None,
                };
                let terms = SearchTerms::fixed(time_or(*time, LONGEST_SEARCH));
                let mut report = |report: &Report| tell(News::Lines(Analysis::new(&game, report)));
                self.search(Side::First, choice, &game, &terms, control, &mut report)?;
            }
            Work::Solve { time } => {
                tell(News::Solved(problems::solve(&game, time_or(*time, SOLVING_TIME), control)?))
            }
            Work::Unfold { time } => {
                tell(News::Unfolded(problems::unfold(&game, time_or(*time, SOLVING_TIME), control)?))
            }
            Work::Check { time } => {
                tell(News::Checked(problems::check(&game, time_or(*time, CHECKING_TIME), control)?))
            }
            Work::Review { time, kept } => {
                let positions = u32::try_from(game.positions().len()).unwrap_or(u32::MAX);
                let limits = Limits::move_time(time_or(*time, REVIEW_TIME).min(LONGEST_SEARCH / positions));
                reviews::review(&mut self.reviewer(), &game, kept, &limits, control, tell);
            }
            Work::Judge { time, answer, mistake } => {
                let limits = Limits::move_time(time_or(*time, JUDGING_TIME));
                let judged =
                    reviews::judge(&mut self.reviewer(), &game, [answer, mistake], &limits, control)?;
                judged.into_iter().map(News::Judged).for_each(tell);
            }
            Work::Move(task) => tell(News::Chosen(self.choose(game, task, control)?)),
        }
        Ok(())
    }

    fn reviewer(&self) -> Engine {
        Engine::new(Options { threads: self.threads, hash_mb: STUDY_HASH_MB, ..Options::default() })
    }

    fn choose(&mut self, game: AnyGame, task: &MoveTask, control: &Control) -> Result<Chosen> {
        let game = game.with_settings(task.entering_king.settings(task.move_limit));
        let choice = EngineChoice {
            variant: Variant::of(game.start()),
            outside: task.engine.clone(),
            level: task.rating.map(Level::rated).or(task.level.and_then(Level::new)).unwrap_or(Level::FULL),
            style: task.style.as_ref().and_then(|style| style.parse().ok()).unwrap_or_default(),
            lines: 1,
            threads: 1,
            hash_mb: PLAY_HASH_MB,
            seed: Some(task.seed.into()),
        };
        let terms = match task.pace {
            Pace::Fixed(time) => SearchTerms::fixed(Duration::from_millis(time)),
            Pace::Clocks(own, other) => SearchTerms {
                limits: Limits { clock: Some(own.into()), ..Limits::default() },
                opponent: Some(other.into()),
                patience: TimeLeft::from(own).allowance().saturating_add(GRACE),
            },
        };
        let verdict = self.search(game.position().turn(), choice, &game, &terms, control, &mut |_| {})?;
        Ok(Chosen::new(&game, &verdict))
    }

    fn search(
        &mut self,
        side: Side,
        choice: EngineChoice,
        game: &AnyGame,
        terms: &SearchTerms,
        control: &Control,
        on_report: &mut dyn FnMut(&Report),
    ) -> Result<Verdict> {
        let mut engine = match self.kept[side.index()].take().filter(|(kept, _)| *kept == choice) {
            Some((_, engine)) => engine,
            None => self.start(&choice, game)?,
        };
        let verdict = engine.search(game, terms, control, on_report)?;
        self.kept[side.index()] = Some((choice, engine));
        Ok(verdict)
    }

    fn start(&self, choice: &EngineChoice, game: &AnyGame) -> Result<Box<dyn Searcher>> {
        let EngineChoice { level, lines, threads, hash_mb, seed, .. } = *choice;
        if let Some(id) = &choice.outside {
            let engines = self.outside.as_ref().ok_or_else(|| OutsideEngine::unknown(id))?;
            return engines.start(id, lines, game, seed.unwrap_or(0));
        }
        let mut engine =
            Engine::new(Options { level, multi_pv: lines, threads, hash_mb, seed, ..Options::default() });
        engine.prepare();
        Ok(Box::new((Planner::new(choice.style), engine)))
    }
}
