//! The built-in engine and those that the owner registered, kept between searches.

use std::path::Path;
use std::sync::{Arc, Mutex, PoisonError};

use gunbai_arena::{Fault, Player, Program, Request, Source};
use gunbai_core::excerpt;
use gunbai_engine::{Control, Options, Report, Verdict};
use gunbai_games::{AnyGame, Variant};
use serde::Serialize;

use crate::app::App;
use crate::error::{Code, Result};
use crate::{StartError, secrets};

/// An engine from the command line. The page learns its id and name, never its command.
#[derive(Serialize)]
pub struct Registered {
    id: String,
    pub name: String,
    #[serde(skip)]
    program: Program,
}

#[derive(Serialize)]
pub struct Engines(Vec<Registered>);

/// A file's path, or else a program and its arguments. An engine runs in its own folder, where its data is.
fn program(command: &str) -> Program {
    let mut words = command.split_whitespace();
    let mut program = match words.next() {
        Some(path) if !Path::new(command).is_file() => {
            Program { arguments: words.map(str::to_owned).collect(), ..Program::new(path) }
        }
        _ => Program::new(command),
    };
    let folder = program.path.parent().filter(|folder| folder.is_dir() && program.arguments.is_empty());
    program.directory = folder.map(Path::to_owned);
    program
}

impl Engines {
    /// Starts each engine once, to learn its name and to find a wrong path now rather than in a game.
    pub fn register(commands: &[String]) -> Result<Engines, StartError> {
        let mut engines = Vec::<Registered>::new();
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
            if engines.iter().any(|other| other.id == id || other.name == name) {
                (id, name) =
                    (format!("{id}-{}", engines.len() + 1), format!("{name} ({})", engines.len() + 1));
            }
            engines.push(Registered { id, name, program });
        }
        Ok(Engines(engines))
    }

    pub fn find(&self, id: &str) -> Result<&Registered> {
        self.0.iter().find(|engine| engine.id == id).ok_or_else(|| {
            Code::NotFound
                .because(format_args!("no engine `{}` was given to `gunbai serve --engine`", excerpt(id)))
        })
    }

    fn start(&self, choice: &EngineChoice, variant: Variant) -> Result<Box<dyn Player>> {
        let started = match &choice.registered {
            None => {
                let EngineChoice { level, lines, threads, hash_mb, .. } = *choice;
                Source::InProcess(Options { level, multi_pv: lines, threads, hash_mb, ..Options::default() })
                    .start(variant)
            }
            Some(id) => {
                let plain = &self.find(id)?.program;
                let mut several = plain.clone();
                several
                    .options
                    .extend((choice.lines > 1).then(|| ("MultiPV".to_owned(), choice.lines.to_string())));
                match Source::Usi(several).start(variant) {
                    Err(Fault::Unsupported(_)) if choice.lines > 1 => {
                        Source::Usi(plain.clone()).start(variant)
                    }
                    started => started,
                }
            }
        };
        started.map_err(|fault| Code::Engine.because(fault))
    }
}

/// Which engine is to search, and how.
#[derive(Clone, PartialEq, Eq)]
pub struct EngineChoice {
    pub registered: Option<String>,
    pub level: gunbai_engine::Level,
    pub lines: usize,
    pub threads: usize,
    pub hash_mb: usize,
}

impl Default for EngineChoice {
    fn default() -> EngineChoice {
        EngineChoice {
            registered: None,
            level: gunbai_engine::Level::FULL,
            lines: 1,
            threads: 1,
            hash_mb: 16,
        }
    }
}

/// Stops its search when it is dropped, so that no search outlives whoever wanted it.
#[derive(Default)]
pub struct Leash(pub Control);

impl Drop for Leash {
    fn drop(&mut self) {
        self.0.stop();
    }
}

/// A place for one job at a time, which keeps the last engine with what it has learned.
#[derive(Clone, Default)]
pub struct Desk(Arc<Mutex<Occupant>>);

#[derive(Default)]
pub struct Occupant(Option<(EngineChoice, Variant, Box<dyn Player>)>);

impl Drop for Occupant {
    fn drop(&mut self) {
        // A process may take a while to leave, and the last owner of a desk is a task that must not wait.
        if let (Some((.., player)), Ok(runtime)) = (self.0.take(), tokio::runtime::Handle::try_current()) {
            runtime.spawn_blocking(move || drop(player));
        }
    }
}

impl Desk {
    /// Blocks until the last job has left, and runs `job` as one of the searches that the server allows.
    pub fn run<T>(
        &self,
        app: &App,
        control: &Control,
        job: impl FnOnce(&mut Occupant) -> Result<T>,
    ) -> Result<T> {
        let mut occupant = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        if control.is_stopped() {
            return Err(Code::NotNow.because("the search was stopped"));
        }
        let _place = app.searches.take()?;
        job(&mut occupant)
    }
}

/// A search to make.
pub struct Question {
    pub engine: EngineChoice,
    pub game: AnyGame,
    pub request: Request,
}

impl Occupant {
    pub fn search(
        &mut self,
        app: &App,
        Question { engine, game, request }: &Question,
        control: &Control,
        on_report: &mut dyn FnMut(&Report),
    ) -> Result<Verdict> {
        let variant = Variant::of(game.start());
        let kept = self.0.take().filter(|(kept, plays, _)| kept == engine && *plays == variant);
        let mut player = match kept {
            Some((.., player)) => player,
            None => {
                let mut player = app.engines.start(engine, variant)?;
                player.new_game(game, secrets::seed()?).map_err(|fault| Code::Engine.because(fault))?;
                player
            }
        };
        let verdict =
            player.search(game, request, control, on_report).map_err(|fault| Code::Engine.because(fault))?;
        self.0 = Some((engine.clone(), variant, player));
        Ok(verdict)
    }
}
