//! The seeded pieces of work that `gunbai.cluster` hands out: a shard of self-play, and a pair of games of a match.

use std::path::PathBuf;

use gunbai_arena::{Entrant, Match, Openings, Pace, Program, Source, Tally};
use gunbai_engine::Options;
use gunbai_games::Variant;
use gunbai_train::{Folder, SelfPlay, Shard};
use pyo3::exceptions::PyOSError;
use pyo3::prelude::*;
use pyo3::types::PyBytes;

use crate::arguments::{self, bad, check_fit, megabytes, within};
use crate::record::Record;
use crate::variant::rules;
use crate::waiting::interruptible;

/// The engine's games against itself, as a shard file of `gunbai train`. The same arguments give the same bytes.
#[pyfunction]
#[pyo3(signature = (seed, *, variant=None, games=None, nodes=None, evaluation=None))]
pub fn play_shard<'py>(
    py: Python<'py>,
    seed: i128,
    variant: Option<&Bound<'py, PyAny>>,
    games: Option<i128>,
    nodes: Option<i128>,
    evaluation: Option<&Bound<'py, PyAny>>,
) -> PyResult<Bound<'py, PyBytes>> {
    let (seed, usual) = (arguments::seed(seed)?, SelfPlay::new(rules(variant)?));
    let self_play = SelfPlay {
        games: games.map_or(Ok(usual.games), |games| within("games", games, 1..=1_000_000))?,
        nodes: arguments::nodes(nodes)?.unwrap_or(usual.nodes),
        evaluation: arguments::evaluation(evaluation)?,
        ..usual
    };
    check_fit(&self_play.evaluation, self_play.variant)?;
    let shard = interruptible(py, |control| self_play.play(seed, &mut |_| !control.is_stopped()))?;
    Ok(PyBytes::new(py, &shard.map(|shard| shard.to_bytes()).unwrap_or_default()))
}

pub fn os_error(error: impl ToString) -> PyErr {
    PyOSError::new_err(error.to_string())
}

#[pyfunction]
pub fn save_shard(folder: PathBuf, variant: &Bound<'_, PyAny>, seed: u64, bytes: &[u8]) -> PyResult<()> {
    let folder = Folder::open(&folder, rules(Some(variant))?).map_err(os_error)?;
    folder.save_shard(seed, &Shard::from_bytes(bytes).map_err(bad)?).map_err(os_error)
}

/// The variant's sound shards in `folder`, which is created if need be.
#[pyfunction]
pub fn saved_shards(folder: PathBuf, variant: &Bound<'_, PyAny>) -> PyResult<Vec<PathBuf>> {
    let folder = Folder::open(&folder, rules(Some(variant))?).map_err(os_error)?;
    Ok(folder.shards(&mut drop).map_err(os_error)?.into_iter().map(|file| file.path).collect())
}

/// The attributes of a `gunbai.cluster.Player`.
#[derive(FromPyObject)]
pub struct Player<'py> {
    name: Option<String>,
    depth: Option<i128>,
    nodes: Option<i128>,
    time: Option<f64>,
    level: i128,
    evaluation: Bound<'py, PyAny>,
    hash_mb: i128,
    program: Option<PathBuf>,
    options: std::collections::BTreeMap<String, String>,
}

impl Player<'_> {
    fn entrant(self, variant: Variant) -> PyResult<Entrant> {
        let (depth, nodes) = (arguments::depth(self.depth)?, arguments::nodes(self.nodes)?);
        let pace = Pace { depth, nodes, move_time: arguments::time(self.time)?, clock: None };
        let source = if let Some(path) = self.program {
            Source::Usi(Program { options: self.options.into_iter().collect(), ..Program::new(path) })
        } else {
            let (level, hash_mb) = (arguments::level(self.level)?, megabytes("hash_mb", self.hash_mb)?);
            let evaluation = arguments::evaluation(Some(&self.evaluation))?;
            check_fit(&evaluation, variant)?;
            Source::InProcess(Options { level, hash_mb, evaluation, ..Options::default() })
        };
        Ok(Entrant { name: self.name, ..Entrant::new(source, pace) })
    }
}

/// Wins, draws, losses, and how many pairs made each number of half points.
type Counts = (u64, u64, u64, [u64; 5]);

/// Plays the pair numbered `pair` of the match that `seed` decides.
#[pyfunction]
pub fn play_pair<'py>(
    variant: &Bound<'py, PyAny>,
    players: (Player<'py>, Player<'py>),
    seed: i128,
    pair: u32,
    openings: Option<&str>,
    move_limit: i128,
) -> PyResult<(Counts, Vec<Record>)> {
    let (py, variant) = (variant.py(), rules(Some(variant))?);
    let mut terms = Match::new(variant, [players.0.entrant(variant)?, players.1.entrant(variant)?], 1);
    (terms.seed, terms.pairs) = (arguments::seed(seed)?, u64::from(pair)..u64::from(pair) + 1);
    terms.settings.move_limit = Some(within("move_limit", move_limit, 1..=u32::MAX)?);
    if let Some(text) = openings {
        terms.openings = Openings::parse(variant, text).map_err(|error| bad(format!("openings: {error}")))?;
    }
    let mut games = Vec::new();
    let tally =
        interruptible(py, |control| terms.run(control, &mut |game, _| games.push(Record(game.record()))))?;
    let tally = tally.map_err(bad)?;
    Ok(((tally.wins, tally.draws, tally.losses, tally.pairs), games))
}

/// The estimate of the difference in strength, and the ends of its 95% interval.
#[pyfunction]
pub fn elo(wins: u64, draws: u64, losses: u64, pairs: [u64; 5]) -> (f64, f64, f64) {
    let elo = Tally::from_counts(wins, draws, losses, pairs).elo();
    (elo.estimate, elo.low, elo.high)
}
