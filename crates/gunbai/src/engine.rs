//! The engine, and what bounds a search.

use std::fmt;
use std::path::Path;
use std::sync::Arc;
use std::time::Duration;

use gunbai_engine::{Control, Evaluation, Level, Network, Options, TimeLeft};

use crate::{Analysis, Choice, Error, ErrorKind, Game, Move, Result};

/// Ends a search or a solver's work from another thread. Clones are the same signal, and it stays raised.
#[derive(Clone, Debug, Default)]
pub struct Stop(pub(crate) Control);

impl Stop {
    /// A signal that is not raised.
    #[must_use]
    pub fn new() -> Stop {
        Stop::default()
    }

    /// Makes the work return what it has, as soon as possible.
    pub fn stop(&self) {
        self.0.stop();
    }
}

/// The bounds of one search. The first one reached ends it; with none it may never end.
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct Limits {
    inner: gunbai_engine::Limits,
    stop: Stop,
}

impl Limits {
    /// No bound yet.
    pub fn new() -> Limits {
        Limits::default()
    }

    /// Ends after this iteration.
    pub fn depth(mut self, plies: u32) -> Limits {
        self.inner.depth = Some(plies);
        self
    }

    /// Ends after about this many positions.
    pub fn nodes(mut self, nodes: u64) -> Limits {
        self.inner.nodes = Some(nodes);
        self
    }

    /// Ends after this time.
    pub fn time(mut self, time: Duration) -> Limits {
        self.inner.move_time = Some(time);
        self
    }

    /// Lets the engine budget its own time from the mover's clock.
    pub fn clock(mut self, main: Duration, byoyomi: Duration, increment: Duration) -> Limits {
        self.inner.clock = Some(TimeLeft { main, byoyomi, increment });
        self
    }

    /// Chooses among these moves; among all, if none of these is legal.
    pub fn only_moves(mut self, moves: impl IntoIterator<Item = Move>) -> Limits {
        self.inner.only_moves = moves.into_iter().map(|mv| mv.inner).collect();
        self
    }

    /// Ends when `stop` is raised.
    pub fn until(self, stop: &Stop) -> Limits {
        Limits { stop: stop.clone(), ..self }
    }
}

/// Searches positions of any variant, and remembers what it learns from one search to the next.
///
/// ```
/// use gunbai::{Engine, Game, Limits, Stop, Variant};
///
/// let mut engine = Engine::new().with_hash_mb(16).with_lines(3);
/// let stop = Stop::new();
/// let analysis = engine.search_reporting(&Game::new(Variant::SHOGI), &Limits::new().until(&stop), |so_far| {
///     if so_far.depth >= 4 {
///         stop.stop();
///     }
/// });
/// assert_eq!(analysis.lines.len(), 3);
/// ```
pub struct Engine(gunbai_engine::Engine);

impl Engine {
    /// An engine at full strength, with one thread and a table of 64 MB.
    #[must_use]
    pub fn new() -> Engine {
        Engine(gunbai_engine::Engine::new(Options::default()))
    }

    /// The same engine with a table of this size, which it takes at the next search.
    #[must_use]
    pub fn with_hash_mb(self, megabytes: usize) -> Engine {
        self.with(|options| options.hash_mb = megabytes)
    }

    /// The same engine with this many threads, from 1 to 256.
    #[must_use]
    pub fn with_threads(self, threads: usize) -> Engine {
        self.with(|options| options.threads = threads)
    }

    /// The same engine, reporting this many best lines.
    #[must_use]
    pub fn with_lines(self, lines: usize) -> Engine {
        self.with(|options| options.multi_pv = lines)
    }

    /// The same engine with a seed, which makes a level's mistakes repeatable and varies the openings.
    #[must_use]
    pub fn with_seed(self, seed: u64) -> Engine {
        self.with(|options| options.seed = Some(seed))
    }

    /// The same engine at a strength from 1, for a beginner, to 10, which holds nothing back.
    ///
    /// # Errors
    /// If there is no such level.
    pub fn with_level(self, level: u8) -> Result<Engine> {
        let missing = || Error::new(ErrorKind::Setting, format!("the level is from 1 to 10, not {level}"));
        let level = Level::new(level).ok_or_else(missing)?;
        Ok(self.with(|options| options.level = level))
    }

    /// The same engine with a network from `gunbai train`. In other variants than the network's own,
    /// the built-in evaluation stands in.
    ///
    /// # Errors
    /// If the file is unreadable, damaged, or from a newer release.
    pub fn with_network(self, path: impl AsRef<Path>) -> Result<Engine> {
        let network = Network::load(path).map_err(|error| Error::new(ErrorKind::Setting, error))?;
        Ok(self.with(|options| options.evaluation = Evaluation::File(Arc::new(network))))
    }

    /// Forgets earlier searches.
    pub fn new_game(&mut self) {
        self.0.new_game();
    }

    /// Searches the present position of `game`, under its rules for repetition and entering kings.
    pub fn search(&mut self, game: &Game, limits: &Limits) -> Analysis {
        self.search_reporting(game, limits, |_| {})
    }

    /// [`Engine::search`], calling `on_iteration` with what is known after each iteration.
    pub fn search_reporting(
        &mut self,
        game: &Game,
        limits: &Limits,
        mut on_iteration: impl FnMut(&Analysis),
    ) -> Analysis {
        let variant = game.variant();
        let on_report = &mut |report: &_| on_iteration(&Analysis::wrap(variant, report));
        let verdict = self.0.search(&game.0, &limits.inner, &limits.stop.0, on_report);
        let choice = match verdict.choice {
            gunbai_engine::Choice::Play { mv, .. } => Choice::Play(Move { variant, inner: mv }),
            gunbai_engine::Choice::Resign => Choice::Resign,
            gunbai_engine::Choice::Declare => Choice::Declare,
        };
        Analysis { choice, ..Analysis::wrap(variant, &verdict.report) }
    }

    fn with(mut self, change: impl FnOnce(&mut Options)) -> Engine {
        let mut options = self.0.options().clone();
        change(&mut options);
        self.0.set_options(options);
        self
    }
}

impl Default for Engine {
    fn default() -> Engine {
        Engine::new()
    }
}

impl fmt::Debug for Engine {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_struct("Engine").finish_non_exhaustive()
    }
}
