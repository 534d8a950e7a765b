//! The engines that the owner registered, and the threads on which all searches run.

use std::num::NonZero;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::Path;
use std::sync::{Arc, Mutex, PoisonError};
use std::thread;

use gunbai_app::{
    Code, EngineSlot, Job, JobAnswer, OutsideEngine, OutsideEngines, Result, SearchTerms, Searcher,
};
use gunbai_arena::{Fault, Player, Program, Request, Source};
use gunbai_engine::{Control, Report, Verdict};
use gunbai_games::{AnyGame, Variant};

use crate::StartError;
use crate::state::ServerState;

pub struct Engines(Vec<(OutsideEngine, Program)>);

/// A file's path, or else a program and its arguments.
fn program(command: &str) -> Program {
    let mut words = command.split_whitespace();
    match words.next() {
        Some(path) if !Path::new(command).is_file() => {
            Program { arguments: words.map(str::to_owned).collect(), ..Program::new(path) }
        }
        _ => Program::new(command),
    }
}

impl Engines {
    /// Starts each engine once, to learn its name and to find a wrong path now rather than in a game.
    pub fn register(commands: &[String]) -> Result<Engines, StartError> {
        let mut engines = Vec::<(OutsideEngine, Program)>::new();
        for command in commands {
            let program = program(command);
            let stem = program.path.file_stem().unwrap_or_default().to_string_lossy().into_owned();
            let mut name = match Source::Usi(program.clone()).start(Variant::SHOGI) {
                Ok(player) => player.name().to_owned(),
                Err(Fault::Unsupported(_)) => stem.clone(),
                Err(fault) => {
                    return Err(StartError::Engine { command: command.clone(), cause: fault.to_string() });
                }
            };
            let mut id = stem;
            if engines.iter().any(|(other, _)| other.id == id || other.name == name) {
                (id, name) =
                    (format!("{id}-{}", engines.len() + 1), format!("{name} ({})", engines.len() + 1));
            }
            engines.push((OutsideEngine { id, name }, program));
        }
        Ok(Engines(engines))
    }

    pub fn listed(&self) -> Vec<OutsideEngine> {
        self.0.iter().map(|(engine, _)| engine.clone()).collect()
    }
}

fn failed(fault: Fault) -> gunbai_app::Error {
    Code::Engine.because(fault)
}

impl OutsideEngines for Engines {
    fn start(&self, id: &str, lines: usize, game: &AnyGame, seed: u64) -> Result<Box<dyn Searcher>> {
        let registered = self.0.iter().find(|(engine, _)| engine.id == id);
        let (_, plain) = registered.ok_or_else(|| OutsideEngine::unknown(id))?;
        let (mut several, variant) = (plain.clone(), Variant::of(game.start()));
        several.options.extend((lines > 1).then(|| ("MultiPV".to_owned(), lines.to_string())));
        let started = match Source::Usi(several).start(variant) {
            Err(Fault::Unsupported(_)) if lines > 1 => Source::Usi(plain.clone()).start(variant),
            started => started,
        };
        let mut player = started.map_err(failed)?;
        player.new_game(game, seed).map_err(failed)?;
        Ok(Box::new(Running(Some(player))))
    }
}

/// Another program, until it is dropped.
struct Running(Option<Box<dyn Player>>);

impl Searcher for Running {
    fn search(
        &mut self,
        game: &AnyGame,
        terms: &SearchTerms,
        control: &Control,
        on_report: &mut dyn FnMut(&Report),
    ) -> Result<Verdict> {
        let mut request = Request::from(terms.limits.clone());
        (request.opponent, request.patience) = (terms.opponent, Some(terms.patience));
        let player = self.0.as_mut().ok_or_else(|| Code::Engine.because("the engine has ended"))?;
        player.search(game, &request, control, on_report).map_err(failed)
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        // A process may take a while to leave, and its last owner may be a task that must not wait.
        if let (Some(player), Ok(runtime)) = (self.0.take(), tokio::runtime::Handle::try_current()) {
            runtime.spawn_blocking(move || drop(player));
        }
    }
}

/// Every core but one, which is left to the browser, and no more than a laptop's fan will bear.
fn threads() -> usize {
    (thread::available_parallelism().map_or(1, NonZero::get) - 1).clamp(1, 4)
}

/// Runs one page's or one table's jobs, each in place of the last. No search outlives it.
pub struct JobRunner {
    state: ServerState,
    /// Made at the first job, since most tables never have one.
    slot: Arc<Mutex<Option<EngineSlot>>>,
    control: Control,
}

impl JobRunner {
    pub fn new(state: ServerState) -> JobRunner {
        JobRunner { state, slot: Arc::default(), control: Control::new() }
    }

    /// Runs `job` on a thread of its own once the last has left, as one of the searches that the server allows.
    pub fn start(&mut self, job: Job, mut on_answer: impl FnMut(JobAnswer) + Send + 'static) {
        self.stop();
        self.control = Control::new();
        let (state, slot, control) = (self.state.clone(), self.slot.clone(), self.control.clone());
        tokio::task::spawn_blocking(move || {
            let mut slot = slot.lock().unwrap_or_else(PoisonError::into_inner);
            if control.is_stopped() {
                return on_answer(JobAnswer::last(job.id(), Ok(())));
            }
            let new = || EngineSlot::new(threads()).with_outside_engines(state.engines.clone());
            let ran = state.allowances.searches.take().and_then(|_place| {
                // Without a last answer, a table would wait for this search for ever.
                let run = || slot.get_or_insert_with(new).run(&job, &control, &mut on_answer);
                catch_unwind(AssertUnwindSafe(run)).map_err(|_| Code::Engine.because("the search failed"))
            });
            if ran.is_err() {
                on_answer(JobAnswer::last(job.id(), ran));
            }
        });
    }

    pub fn stop(&self) {
        self.control.stop();
    }
}

impl Drop for JobRunner {
    fn drop(&mut self) {
        self.stop();
    }
}
