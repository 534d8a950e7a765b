//! The engine, and what bounds a search.

use std::fmt;
use std::path::Path;
use std::sync::Arc;
use std::time::Duration;

use gunbai_coach::{Planner, Style};
use gunbai_engine::{Control, Evaluation, Level, Network, Options, TimeLeft};

use crate::{Analysis, Choice, Error, ErrorKind, Game, Move, Result, Variant};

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
    ///
    /// ```
    /// # use gunbai::{Engine, Game, Limits, Stop, Variant};
    /// let stop = Stop::new();
    /// let limits = Limits::new().until(&stop);
    /// let search = std::thread::spawn(move || Engine::new().search(&Game::new(Variant::SHOGI), &limits));
    /// stop.stop();
    /// assert!(search.join().unwrap().best_move().is_some());
    /// ```
    pub fn stop(&self) {
        self.0.stop();
    }
}

/// The bounds of one search. The first one reached ends it; with none it may never end.
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct Limits {
    pub(crate) inner: gunbai_engine::Limits,
    pub(crate) stop: Stop,
}

impl Limits {
    /// No bound yet.
    pub fn new() -> Limits {
        Limits::default()
    }

    /// Ends after this iteration.
    ///
    /// ```
    /// # use gunbai::{Engine, Game, Limits, Variant};
    /// assert_eq!(Engine::new().search(&Game::new(Variant::SHOGI), &Limits::new().depth(3)).depth, 3);
    /// ```
    pub fn depth(mut self, plies: u32) -> Limits {
        self.inner.depth = Some(plies);
        self
    }

    /// Ends after about this many positions.
    ///
    /// ```
    /// # use gunbai::{Engine, Game, Limits, Variant};
    /// assert!(Engine::new().search(&Game::new(Variant::SHOGI), &Limits::new().nodes(1_000)).nodes < 10_000);
    /// ```
    pub fn nodes(mut self, nodes: u64) -> Limits {
        self.inner.nodes = Some(nodes);
        self
    }

    /// Ends after this time.
    ///
    /// ```
    /// # use gunbai::Limits;
    /// # use std::time::Duration;
    /// let limits = Limits::new().time(Duration::from_millis(500)).depth(20);
    /// ```
    pub fn time(mut self, time: Duration) -> Limits {
        self.inner.move_time = Some(time);
        self
    }

    /// Lets the engine budget its own time from the mover's clock.
    ///
    /// ```
    /// # use gunbai::Limits;
    /// # use std::time::Duration;
    /// let ten_minutes_and_byoyomi =
    ///     Limits::new().clock(Duration::from_secs(600), Duration::from_secs(30), Duration::ZERO);
    /// ```
    pub fn clock(mut self, main: Duration, byoyomi: Duration, increment: Duration) -> Limits {
        self.inner.clock = Some(TimeLeft { main, byoyomi, increment });
        self
    }

    /// Chooses among these moves; among all, if none of these is legal.
    ///
    /// ```
    /// # use gunbai::{Engine, Game, Limits, Variant};
    /// let game = Game::new(Variant::SHOGI);
    /// let edge_pawn = game.parse_move("1g1f")?;
    /// let analysis = Engine::new().search(&game, &Limits::new().depth(2).only_moves([edge_pawn]));
    /// assert_eq!(analysis.best_move(), Some(edge_pawn));
    /// # Ok::<(), gunbai::Error>(())
    /// ```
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
pub struct Engine(pub(crate) gunbai_engine::Engine, pub(crate) Planner);

impl Engine {
    /// An engine at full strength, with one thread and a table of 64 MB.
    #[must_use]
    pub fn new() -> Engine {
        Engine(gunbai_engine::Engine::new(Options::default()), Planner::new(Style::None))
    }

    /// The same engine with a table of this size, which it takes at the next search.
    #[must_use]
    pub fn with_hash_mb(self, megabytes: usize) -> Engine {
        self.with(|options| options.hash_mb = megabytes)
    }

    /// The same engine with this many threads, from 1 to 256.
    ///
    /// ```
    /// # use gunbai::Engine;
    /// let engine = Engine::new().with_threads(4).with_hash_mb(1024);
    /// ```
    #[must_use]
    pub fn with_threads(self, threads: usize) -> Engine {
        self.with(|options| options.threads = threads)
    }

    /// The same engine, reporting this many best lines.
    ///
    /// ```
    /// # use gunbai::{Engine, Game, Limits, Variant};
    /// let analysis = Engine::new().with_lines(2).search(&Game::new(Variant::SHOGI), &Limits::new().depth(2));
    /// assert_eq!(analysis.lines.len(), 2);
    /// ```
    #[must_use]
    pub fn with_lines(self, lines: usize) -> Engine {
        self.with(|options| options.multi_pv = lines)
    }

    /// The same engine with a seed, which makes a level's mistakes repeatable and varies the openings.
    ///
    /// ```
    /// # use gunbai::{Engine, Game, Limits, Variant};
    /// let first_move = |seed| {
    ///     Engine::new().with_seed(seed).search(&Game::new(Variant::SHOGI), &Limits::new().depth(2)).best_move()
    /// };
    /// assert_eq!(first_move(7), first_move(7));
    /// ```
    #[must_use]
    pub fn with_seed(self, seed: u64) -> Engine {
        self.with(|options| options.seed = Some(seed))
    }

    /// The same engine at a strength from 1, for a beginner, to 10, which holds nothing back.
    ///
    /// ```
    /// # use gunbai::Engine;
    /// let beginner = Engine::new().with_level(1)?;
    /// assert!(Engine::new().with_level(11).is_err());
    /// # Ok::<(), gunbai::Error>(())
    /// ```
    ///
    /// # Errors
    /// If there is no such level.
    pub fn with_level(self, level: u8) -> Result<Engine> {
        let missing = || Error::new(ErrorKind::Setting, format!("the level is from 1 to 10, not {level}"));
        let level = Level::new(level).ok_or_else(missing)?;
        Ok(self.with(|options| options.level = level))
    }

    /// The same engine at a strength on the levels' own Elo scale, in place of a level. The scale starts at 100,
    /// which is level 1; a rating beyond either end plays as that end.
    ///
    /// ```
    /// # use gunbai::Engine;
    /// let between_two_levels = Engine::new().with_rating(1_250);
    /// ```
    #[must_use]
    pub fn with_rating(self, rating: u16) -> Engine {
        self.with(|options| options.level = Level::rated(rating))
    }

    /// The same engine with a network from `gunbai train`. In other variants than the network's own,
    /// the built-in evaluation stands in.
    ///
    /// ```
    /// # use gunbai::{Engine, ErrorKind};
    /// let error = Engine::new().with_network("no-such-network").unwrap_err();
    /// assert_eq!(error.kind(), ErrorKind::Setting);
    /// ```
    ///
    /// # Errors
    /// If the file is unreadable, damaged, or from a newer release.
    pub fn with_network(self, path: impl AsRef<Path>) -> Result<Engine> {
        let network = Network::load(path).map_err(|error| Error::new(ErrorKind::Setting, error))?;
        Ok(self.with(|options| options.evaluation = Evaluation::File(Arc::new(network))))
    }

    /// The same engine with the evaluation that `--eval` means: `built-in`, `hand-made`, or a network file,
    /// which must be one for `variant`.
    ///
    /// ```
    /// # use gunbai::{Engine, Variant};
    /// let engine = Engine::new().with_evaluation("hand-made", Variant::SHOGI)?;
    /// # Ok::<(), gunbai::Error>(())
    /// ```
    ///
    /// # Errors
    /// If [`Engine::with_network`] would fail, or the network was trained for another game.
    pub fn with_evaluation(self, name: impl AsRef<Path>, variant: Variant) -> Result<Engine> {
        let name = name.as_ref();
        let evaluation = Evaluation::named(name).map_err(|error| Error::new(ErrorKind::Setting, error))?;
        if let Evaluation::File(network) = &evaluation
            && !network.fits(variant.0.spec())
        {
            let (name, own) = (name.display(), network.variant());
            let message = format!("{name}: the network was trained for {own}, not for this {variant}");
            return Err(Error::new(ErrorKind::Setting, message));
        }
        Ok(self.with(|options| options.evaluation = evaluation))
    }

    /// The table's size in megabytes, if the system granted a search less than was asked for.
    #[must_use]
    pub fn reduced_hash_mb(&self) -> Option<usize> {
        self.0.reduced_hash_mb()
    }

    /// Forgets earlier searches.
    pub fn new_game(&mut self) {
        self.0.new_game();
        self.1.new_game();
    }

    /// Searches the present position of `game`, under its rules for repetition and entering kings.
    ///
    /// ```
    /// # use gunbai::{Choice, Engine, Game, Limits, Variant};
    /// let mut game = Game::new(Variant::SHOGI);
    /// if let Choice::Play(mv) = Engine::new().search(&game, &Limits::new().depth(3)).choice {
    ///     game.play(mv)?;
    /// }
    /// # Ok::<(), gunbai::Error>(())
    /// ```
    pub fn search(&mut self, game: &Game, limits: &Limits) -> Analysis {
        self.search_reporting(game, limits, |_| {})
    }

    /// [`Engine::search`], calling `on_iteration` with what is known after each iteration.
    ///
    /// ```
    /// # use gunbai::{Engine, Game, Limits, Variant};
    /// let mut depths = Vec::new();
    /// let limits = Limits::new().depth(3);
    /// Engine::new().search_reporting(&Game::new(Variant::SHOGI), &limits, |so_far| depths.push(so_far.depth));
    /// assert_eq!(depths.last(), Some(&3));
    /// ```
    pub fn search_reporting(
        &mut self,
        game: &Game,
        limits: &Limits,
        mut on_iteration: impl FnMut(&Analysis),
    ) -> Analysis {
        let variant = game.variant();
        let on_report = &mut |report: &_| on_iteration(&Analysis::wrap(variant, report));
        let verdict = self.1.search(&mut self.0, &game.0, &limits.inner, &limits.stop.0, on_report);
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
