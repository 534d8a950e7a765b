//! `gunbai.Engine`.

use std::time::Duration;

use gunbai_coach::insights::{Insights, Shares, shares, side_of};
use gunbai_coach::review::{Review, annotate, review};
use gunbai_coach::{Names, Planner};
use gunbai_engine::{Choice, Level, Limits, Options, Report};
use gunbai_games::{AnyGame, Variant};
use gunbai_record::notation::Style;
use pyo3::prelude::*;

use crate::arguments::{self, check_fit, megabytes, within};
use crate::board::Board;
use crate::moves::Moves;
use crate::record::Record;
use crate::results::{self, Object};
use crate::waiting::{interruptible, reporting};

const SEARCH_TIME: Duration = Duration::from_secs(1);
const REVIEW_TIME: Duration = Duration::from_millis(500);

/// Searches boards of any variant, and remembers what it learns from one search to the next.
#[pyclass(module = "gunbai")]
pub struct Engine(gunbai_engine::Engine, Planner);

/// The limits given, or else `usual_time`.
fn limits(
    depth: Option<i128>,
    nodes: Option<i128>,
    time: Option<f64>,
    usual_time: Duration,
) -> PyResult<Limits> {
    let (depth, nodes, move_time) =
        (arguments::depth(depth)?, arguments::nodes(nodes)?, arguments::time(time)?);
    let limits = Limits { depth, nodes, move_time, ..Limits::default() };
    Ok(if limits == Limits::default() { Limits::move_time(usual_time) } else { limits })
}

/// A copy of the board's game, so that other threads may use the board during a search.
pub fn snapshot(board: &Bound<'_, Board>) -> PyResult<(AnyGame, &'static Moves)> {
    let board = board.try_borrow()?;
    Ok((board.game.clone(), board.moves))
}

#[pymethods]
impl Engine {
    #[new]
    #[pyo3(signature = (*, hash_mb=64, threads=1, multi_pv=1, level=10, evaluation=None, seed=None, style="none", rating=None))]
    #[expect(clippy::too_many_arguments, reason = "they are keywords in Python")]
    fn new(
        hash_mb: i128,
        threads: i128,
        multi_pv: i128,
        level: i128,
        evaluation: Option<&Bound<'_, PyAny>>,
        seed: Option<i128>,
        style: &str,
        rating: Option<i128>,
    ) -> PyResult<Engine> {
        let rated =
            rating.map(|rating| within("rating", rating, 1..=u16::MAX).map(Level::rated)).transpose()?;
        let options = Options {
            hash_mb: megabytes("hash_mb", hash_mb)?,
            threads: within("threads", threads, 1..=Options::MAX_THREADS)?,
            multi_pv: within("multi_pv", multi_pv, 1..=10_000)?,
            level: rated.unwrap_or(arguments::level(level)?),
            evaluation: arguments::evaluation(evaluation)?,
            seed: seed.map(arguments::seed).transpose()?,
            ..Options::default()
        };
        Ok(Engine(gunbai_engine::Engine::new(options), Planner::new(style.parse().map_err(arguments::bad)?)))
    }

    /// Forgets earlier searches.
    fn new_game(&mut self) {
        self.0.new_game();
        self.1.new_game();
    }

    /// Searches until the first limit is reached; for one second if none is given.
    ///
    /// `on_iteration` is called with what is known after each iteration.
    #[pyo3(signature = (board, *, depth=None, nodes=None, time=None, on_iteration=None))]
    fn search<'py>(
        &mut self,
        board: &Bound<'py, Board>,
        depth: Option<i128>,
        nodes: Option<i128>,
        time: Option<f64>,
        on_iteration: Option<&Bound<'py, PyAny>>,
    ) -> Object<'py> {
        let (py, (game, moves)) = (board.py(), snapshot(board)?);
        let limits = limits(depth, nodes, time, SEARCH_TIME)?;
        check_fit(&self.0.options().evaluation, moves.variant)?;
        let verdict = reporting(
            py,
            |control, tell| {
                self.1.search(&mut self.0, &game, &limits, control, &mut |report| tell(report.clone()))
            },
            |report: Report| match on_iteration {
                Some(callback) => callback.call1((results::analysis(py, moves, &report, false)?,)).map(drop),
                None => Ok(()),
            },
        )?;
        results::analysis(py, moves, &verdict.report, verdict.choice == Choice::Declare)
    }

    /// Judges each move played on `board`. The limits are for each position; half a second if none is given.
    #[pyo3(signature = (board, *, depth=None, nodes=None, time=None))]
    fn review<'py>(
        &mut self,
        board: &Bound<'py, Board>,
        depth: Option<i128>,
        nodes: Option<i128>,
        time: Option<f64>,
    ) -> Object<'py> {
        let (py, (game, moves)) = (board.py(), snapshot(board)?);
        results::review(py, moves, &game, &self.judge(py, &game, &limits(depth, nodes, time, REVIEW_TIME)?)?)
    }

    /// Reviews a record's main line, and writes evaluations, marks and better lines into the record.
    #[pyo3(signature = (record, *, depth=None, nodes=None, time=None))]
    fn annotate<'py>(
        &mut self,
        record: &Bound<'py, Record>,
        depth: Option<i128>,
        nodes: Option<i128>,
        time: Option<f64>,
    ) -> Object<'py> {
        let (py, record) = (record.py(), &mut record.try_borrow_mut()?.0);
        let game = record.game();
        let review = self.judge(py, &game, &limits(depth, nodes, time, REVIEW_TIME)?)?;
        annotate(record, &game, &review, Style::default());
        results::review(py, Moves::of(record.variant()), &game, &review)
    }

    /// Sums up the games of `player` among `records`, which must be of one variant.
    ///
    /// A game is reviewed as by `review`. Without a limit, one whose record keeps a review takes no search.
    #[pyo3(signature = (records, player, *, depth=None, nodes=None, time=None))]
    fn insights<'py>(
        &mut self,
        records: &Bound<'py, PyAny>,
        player: &str,
        depth: Option<i128>,
        nodes: Option<i128>,
        time: Option<f64>,
    ) -> Object<'py> {
        let (py, reuses) = (records.py(), depth.is_none() && nodes.is_none() && time.is_none());
        let limits = limits(depth, nodes, time, REVIEW_TIME)?;
        let (mut sums, mut variant) = (Shares::default(), None);
        for record in records.try_iter()? {
            let record = record?.cast_into::<Record>()?.try_borrow()?.0.clone();
            let game = record.game();
            let Some(side) = side_of(&record, player).filter(|_| !game.moves().is_empty()) else { continue };
            if *variant.get_or_insert(record.variant()) != record.variant() {
                return Err(arguments::bad("the player's games are of several variants"));
            }
            let kept = reuses.then(|| Review::kept_in(&record, &game)).flatten();
            let review = kept.map_or_else(|| self.judge(py, &game, &limits), Ok)?;
            sums.merge(shares(&record, &game, &Names::of(&game), &review, side));
        }
        results::insights(py, &Insights::new(&sums))
    }
}

impl Engine {
    fn judge(&mut self, py: Python<'_>, game: &AnyGame, limits: &Limits) -> PyResult<Review> {
        check_fit(&self.0.options().evaluation, Variant::of(game.start()))?;
        interruptible(py, |control| review(&mut self.0, game, limits, control, &mut |_| {}))
    }
}
