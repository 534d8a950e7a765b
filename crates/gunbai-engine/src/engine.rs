//! The engine: its options, what it remembers between searches, and its threads.

use std::path::Path;
use std::sync::{Arc, OnceLock};
use std::time::Duration;

use gunbai_core::isa::Portable;
use gunbai_core::{Isa, Position, Spec, with_best_isa};
use gunbai_games::{AnyGame, Concrete, with_position};
use web_time::Instant;

use crate::level::Weakness;
use crate::search::{Histories, Role, Shared, Worker};
use crate::table::TranspositionTable;
use crate::timer::Timer;
use crate::{Choice, Control, Level, Limits, Network, NetworkError, Parameters, Report, Verdict};

/// With a seed, even the full level misjudges this much in the first plies, which varies its openings.
const OPENING_MISJUDGEMENT: i32 = 25;
const OPENING_PLIES: u32 = 12;

/// How positions are judged.
#[derive(Clone, Debug, Default)]
pub enum Evaluation {
    /// The game's embedded network, or the hand-made evaluation if it has none.
    #[default]
    BuiltIn,
    /// The game's hand-made evaluation.
    HandMade,
    /// This network. In a game that it was not trained for, the built-in evaluation stands in.
    File(Arc<Network>),
}

impl Evaluation {
    /// The evaluation called `built-in` or `hand-made`, or else the network in the file `name`.
    ///
    /// # Errors
    /// If that file cannot be used.
    pub fn named(name: &Path) -> Result<Evaluation, NetworkError> {
        Ok(match name.as_os_str().to_str() {
            Some("built-in") => Evaluation::BuiltIn,
            Some("hand-made") => Evaluation::HandMade,
            _ => Evaluation::File(Arc::new(Network::load(name)?)),
        })
    }

    /// The network that judges positions of `spec`, if one does.
    #[must_use]
    pub fn network(&self, spec: &Spec) -> Option<&Network> {
        match self {
            Evaluation::HandMade => None,
            Evaluation::File(network) if network.fits(spec) => Some(network),
            _ => Network::built_in(spec),
        }
    }

    fn is_same(&self, other: &Evaluation) -> bool {
        match (self, other) {
            (Evaluation::File(one), Evaluation::File(other)) => Arc::ptr_eq(one, other),
            _ => std::mem::discriminant(self) == std::mem::discriminant(other),
        }
    }
}

/// The settings of an [`Engine`].
#[derive(Clone, Debug)]
pub struct Options {
    /// The size of the transposition table.
    pub hash_mb: usize,
    /// The threads that search. No more are started than the machine has cores.
    pub threads: usize,
    /// How many lines to report.
    pub multi_pv: usize,
    /// The strength.
    pub level: Level,
    /// Time kept back on the clock for the move to reach the referee.
    pub move_overhead: Duration,
    /// How positions are judged.
    pub evaluation: Evaluation,
    /// Makes a level's mistakes repeatable, and varies the openings of the full level. Without it the
    /// lower levels err differently in each game.
    pub seed: Option<u64>,
    /// The search's margins, in place of the built-in ones.
    pub parameters: Option<Parameters>,
}

impl Options {
    /// The most threads that one search uses.
    pub const MAX_THREADS: usize = 256;
}

impl Default for Options {
    fn default() -> Options {
        Options {
            hash_mb: 64,
            threads: 1,
            multi_pv: 1,
            level: Level::FULL,
            move_overhead: Duration::from_millis(30),
            evaluation: Evaluation::BuiltIn,
            seed: None,
            parameters: None,
        }
    }
}

/// Searches positions of any game. Memory is taken at the first search, or by [`Engine::prepare`].
pub struct Engine {
    options: Options,
    table: Option<TranspositionTable>,
    histories: Vec<Histories>,
    /// The game whose positions fill the table and the histories; `None` while they are empty.
    remembered: Option<&'static Spec>,
    game_seed: u64,
}

impl Engine {
    /// An engine that remembers nothing yet.
    #[must_use]
    pub fn new(options: Options) -> Engine {
        Engine { options, table: None, histories: Vec::new(), remembered: None, game_seed: fastrand::u64(..) }
    }

    /// The present options.
    #[must_use]
    pub fn options(&self) -> &Options {
        &self.options
    }

    /// Changes the options, and forgets what they make stale.
    pub fn set_options(&mut self, options: Options) {
        if options.hash_mb != self.options.hash_mb {
            self.table = None;
        }
        if (options.level, options.parameters) != (self.options.level, self.options.parameters)
            || !options.evaluation.is_same(&self.options.evaluation)
        {
            self.new_game();
        }
        self.options = options;
    }

    /// Takes the memory now, so that the first search does not spend its time on that.
    pub fn prepare(&mut self) {
        self.histories.resize_with(self.thread_count(), Histories::new);
        self.table.get_or_insert_with(|| {
            let mut table = TranspositionTable::new(self.options.hash_mb);
            table.clear();
            table
        });
    }

    /// The megabytes of the table, if the system granted fewer than the options ask for.
    #[must_use]
    pub fn reduced_hash_mb(&self) -> Option<usize> {
        self.table
            .as_ref()
            .map(TranspositionTable::megabytes)
            .filter(|&granted| granted < self.options.hash_mb)
    }

    /// Forgets earlier searches.
    pub fn new_game(&mut self) {
        self.game_seed = fastrand::u64(..);
        if self.remembered.take().is_some() {
            self.table.iter_mut().for_each(TranspositionTable::clear);
            self.histories.iter_mut().for_each(Histories::clear);
        }
    }

    /// Searches the present position of `game`, calling `on_report` after each iteration.
    pub fn search(
        &mut self,
        game: &AnyGame,
        limits: &Limits,
        control: &Control,
        on_report: &mut dyn FnMut(&Report),
    ) -> Verdict {
        let verdict = with_position!(game.position(), |position| {
            // Each instruction set is another copy of the search to compile, which a debug build can do without.
            if cfg!(debug_assertions) {
                self.search_with(Portable, position, game, limits, control, on_report)
            } else {
                with_best_isa!(|isa| self.search_with(isa, position, game, limits, control, on_report))
            }
        });
        while control.is_pondering() && !control.is_stopped() {
            std::thread::sleep(Duration::from_millis(1));
        }
        verdict
    }

    /// [`Engine::search`] with nobody steering or listening.
    pub fn think(&mut self, game: &AnyGame, limits: &Limits) -> Verdict {
        self.search(game, limits, &Control::new(), &mut |_| {})
    }

    pub(crate) fn search_with<P: Concrete, I: Isa>(
        &mut self,
        isa: I,
        position: &P,
        game: &AnyGame,
        limits: &Limits,
        control: &Control,
        on_report: &mut dyn FnMut(&Report),
    ) -> Verdict {
        if game.declaration().is_some_and(|outcome| outcome.winner.is_some()) && limits.only_moves.is_empty()
        {
            return Verdict { choice: Choice::Declare, report: Report::default() };
        }
        if !position.has_moves() {
            return Verdict { choice: Choice::Resign, report: Report::default() };
        }
        let (shared, timer, histories) = self.begin(game, limits, control);
        let (own, others) = histories.split_at_mut(1);
        let report = std::thread::scope(|scope| {
            for histories in others {
                let shared = &shared;
                let help = move || {
                    Worker::new(isa, shared, position, histories, timer, Role::Helper)
                        .deepen(position, &mut |_| {})
                };
                // If the system refuses a thread, the others still finish the search.
                let _ = std::thread::Builder::new().spawn_scoped(scope, help);
            }
            let report = Worker::new(isa, &shared, position, &mut own[0], timer, Role::Main)
                .deepen(position, on_report);
            shared.finish();
            report
        });
        let choice = report.lines.first().map_or(Choice::Resign, |line| Choice::Play {
            mv: line.moves[0],
            ponder: line.moves.get(1).copied(),
        });
        Verdict { choice, report }
    }

    fn begin<'a>(
        &'a mut self,
        game: &'a AnyGame,
        limits: &'a Limits,
        control: &'a Control,
    ) -> (Shared<'a>, Timer, &'a mut [Histories]) {
        let started = Instant::now();
        if self.remembered.is_some_and(|spec| !std::ptr::eq(spec, game.spec())) {
            self.new_game();
        }
        self.remembered = Some(game.spec());
        self.histories.resize_with(self.thread_count(), Histories::new);
        let (weakness, seed) = (self.weakness(game), self.seed());
        let table = self.table.get_or_insert_with(|| TranspositionTable::new(self.options.hash_mb));
        table.grow_older();
        let shared = Shared {
            game,
            limits,
            control,
            table,
            network: self.options.evaluation.network(game.spec()),
            lines: self.options.multi_pv.max(1),
            weakness,
            parameters: self.options.parameters.as_ref(),
            seed,
            started,
            nodes: 0.into(),
            finished: false.into(),
        };
        (shared, Timer::new(limits, self.options.move_overhead, started), &mut self.histories)
    }

    fn seed(&self) -> u64 {
        self.options.seed.unwrap_or(self.game_seed)
    }

    fn weakness(&self, game: &AnyGame) -> Weakness {
        let mut weakness = self.options.level.weakness(game, self.seed());
        let varies = self.options.seed.is_some() || self.options.level != Level::FULL;
        if varies && game.position().ply() < OPENING_PLIES {
            weakness.misjudgement = weakness.misjudgement.max(OPENING_MISJUDGEMENT);
        }
        weakness
    }

    /// Helper threads would make a lower level stronger than its number, and those beyond the cores only hold up the main one.
    fn thread_count(&self) -> usize {
        static CORES: OnceLock<usize> = OnceLock::new();
        if self.options.level != Level::FULL || self.options.threads <= 1 {
            return 1;
        }
        let cores = CORES.get_or_init(|| std::thread::available_parallelism().map_or(1, usize::from));
        self.options.threads.min(*cores).min(Options::MAX_THREADS)
    }
}
