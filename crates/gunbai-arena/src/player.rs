//! Whatever can choose a move: our engine in this process, or another program.

use std::time::Duration;

use gunbai_coach::{Planner, Style};
use gunbai_core::{Outcome, Side, TimeLeft};
use gunbai_engine::{Control, Engine, Limits, Options, Report, Verdict};
use gunbai_games::{AnyGame, MoveError, Variant};

use crate::usi::ENGINE_NAME;
use crate::{Program, UsiEngine, XBoardEngine};

/// An engine, asked in the same way wherever it runs. After a [`Fault`], drop it and start another.
pub trait Player: Send {
    /// What it calls itself.
    fn name(&self) -> &str;

    /// Forgets earlier games and takes on the settings of `game`. A player that plays by chance seeds it with `seed`.
    ///
    /// # Errors
    /// If the engine fails.
    fn new_game(&mut self, game: &AnyGame, seed: u64) -> Result<(), Fault>;

    /// Searches the present position of `game`, as [`Engine::search`] does. A move that it returns is legal.
    ///
    /// # Errors
    /// If the engine dies, hangs or names an illegal move.
    fn search(
        &mut self,
        game: &AnyGame,
        request: &Request,
        control: &Control,
        on_report: &mut dyn FnMut(&Report),
    ) -> Result<Verdict, Fault>;

    /// Hears the result of a game in which it had `side`.
    fn game_over(&mut self, _outcome: Outcome, _side: Side) {}
}

/// What a player is told besides the game.
#[derive(Clone, Debug, Default)]
pub struct Request {
    /// When to stop. The main time on a clock includes any increment that this move may use.
    pub limits: Limits,
    /// The other side's clock.
    pub opponent: Option<TimeLeft>,
    /// How long to wait for another program before it counts as hung; `None` for ever.
    pub patience: Option<Duration>,
}

impl From<Limits> for Request {
    fn from(limits: Limits) -> Request {
        Request { limits, opponent: None, patience: None }
    }
}

/// How an engine failed.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Fault {
    /// The program could not be run.
    #[error("cannot start {program}: {cause}")]
    Start {
        /// Its path.
        program: String,
        /// What the system said.
        cause: String,
    },
    /// It lacks the game, an option or a kind of limit.
    #[error("{0}")]
    Unsupported(String),
    /// Its process ended.
    #[error("the engine ended{0}")]
    Died(String),
    /// It did not answer.
    #[error("the engine did not send {awaited} in time")]
    Hung {
        /// What it should have sent.
        awaited: &'static str,
    },
    /// It named a move that cannot be played.
    #[error(transparent)]
    IllegalMove(#[from] MoveError),
    /// It would not take a legal move or position, or an option.
    #[error("the engine objected: {0}")]
    Objected(String),
}

/// Where a [`Player`] comes from.
#[derive(Clone, Debug)]
pub enum Source {
    /// Our engine, on the caller's thread.
    InProcess(Options),
    /// The same, playing openings from its repertoire.
    InStyle(Options, Style),
    /// A program that speaks USI.
    Usi(Program),
    /// A program that speaks the XBoard protocol.
    XBoard(Program),
}

impl Source {
    /// Starts a player for `variant`.
    ///
    /// # Errors
    /// If the program does not start, or lacks the game or one of the options.
    pub fn start(&self, variant: Variant) -> Result<Box<dyn Player>, Fault> {
        Ok(match self {
            Source::InProcess(options) => Box::new(InProcess::new(options, Style::None)),
            Source::InStyle(options, style) => Box::new(InProcess::new(options, *style)),
            Source::Usi(program) => Box::new(UsiEngine::start(program, variant)?),
            Source::XBoard(program) => Box::new(XBoardEngine::start(program, variant)?),
        })
    }
}

/// Readies the player in `slot` for `game`, starting another if it has failed or has left since the last game.
pub(crate) fn renew(
    slot: &mut Option<Box<dyn Player>>,
    source: &Source,
    game: &AnyGame,
    seed: u64,
) -> Result<(), Fault> {
    if slot.as_mut().is_none_or(|player| player.new_game(game, seed).is_err()) {
        *slot = None;
        let mut player = source.start(Variant::of(game.start()))?;
        player.new_game(game, seed)?;
        *slot = Some(player);
    }
    Ok(())
}

struct InProcess {
    engine: Engine,
    planner: Planner,
    options: Options,
}

impl InProcess {
    fn new(options: &Options, style: Style) -> InProcess {
        InProcess {
            engine: Engine::new(options.clone()),
            planner: Planner::new(style),
            options: options.clone(),
        }
    }
}

impl Player for InProcess {
    fn name(&self) -> &str {
        ENGINE_NAME
    }

    fn new_game(&mut self, _game: &AnyGame, seed: u64) -> Result<(), Fault> {
        let seed = Some(seed ^ self.options.seed.unwrap_or(0));
        self.engine.set_options(Options { seed, ..self.options.clone() });
        self.engine.new_game();
        self.planner.new_game();
        self.engine.prepare();
        Ok(())
    }

    fn search(
        &mut self,
        game: &AnyGame,
        request: &Request,
        control: &Control,
        on_report: &mut dyn FnMut(&Report),
    ) -> Result<Verdict, Fault> {
        Ok(self.planner.search(&mut self.engine, game, &request.limits, control, on_report))
    }
}
