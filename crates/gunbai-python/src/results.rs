//! Our results as the data classes of `gunbai._results`.

use gunbai_coach::insights::{Group, Insights};
use gunbai_coach::review::{FindingReport, Review};
use gunbai_core::{Outcome, Piece, Side, Spec};
use gunbai_engine::{Report, Score};
use gunbai_games::AnyGame;
use gunbai_record::notation::Style;
use gunbai_solver::{Answer, BrinkmateAnswer};
use pyo3::call::PyCallArgs;
use pyo3::prelude::*;

use crate::moves::Moves;

pub type Object<'py> = PyResult<Bound<'py, PyAny>>;

pub fn make<'py>(py: Python<'py>, class: &str, fields: impl PyCallArgs<'py>) -> Object<'py> {
    py.import("gunbai._results")?.getattr(class)?.call1(fields)
}

pub fn outcome(py: Python<'_>, outcome: Option<Outcome>) -> PyResult<Option<Bound<'_, PyAny>>> {
    outcome
        .map(|outcome| make(py, "Outcome", (outcome.winner.map(Side::index), outcome.reason.as_str())))
        .transpose()
}

pub fn piece<'py>(py: Python<'py>, spec: &Spec, piece: Piece) -> Object<'py> {
    let face = spec.piece(piece.kind);
    make(py, "Piece", (piece.side.index(), &face.letters, &face.name))
}

fn score(py: Python<'_>, score: Score) -> Object<'_> {
    let (centipawns, mate) = match score {
        Score::Centipawns(value) => (Some(value), None),
        Score::Mate(plies) => (None, Some(plies)),
    };
    make(py, "Score", (centipawns, mate, score.winning_chances()))
}

pub fn analysis<'py>(py: Python<'py>, moves: &Moves, report: &Report, declares: bool) -> Object<'py> {
    let lines = report
        .lines
        .iter()
        .map(|line| make(py, "Line", (score(py, line.score)?, moves.list(py, &line.moves)?)));
    let lines = lines.collect::<PyResult<Vec<_>>>()?;
    make(py, "Analysis", (lines, declares, report.depth, report.nodes, report.time.as_secs_f64()))
}

pub fn solution<'py>(py: Python<'py>, moves: &Moves, answer: &Answer) -> Object<'py> {
    let Answer::Mate(mate) = answer else {
        let status = if *answer == Answer::NoMate { "nomate" } else { "unknown" };
        return make(py, "Solution", (status, moves.list(py, &[])?, false, py.None()));
    };
    let book = mate.book.as_ref().map(|book| moves.list(py, &book.moves)).transpose()?;
    make(py, "Solution", ("mate", moves.list(py, &mate.moves)?, mate.shortest, book))
}

pub fn brinkmate<'py>(py: Python<'py>, moves: &Moves, answer: &BrinkmateAnswer) -> Object<'py> {
    let BrinkmateAnswer::Found(found) = answer else {
        let status = if matches!(answer, BrinkmateAnswer::None) { "none" } else { "unknown" };
        return make(py, "Brinkmate", (status, moves.list(py, &[])?, false, moves.list(py, &[])?, false));
    };
    let (line, threat) = (moves.list(py, &found.moves)?, moves.list(py, &found.threat)?);
    make(py, "Brinkmate", ("brinkmate", line, found.shortest, threat, found.is_mate))
}

pub fn review<'py>(py: Python<'py>, moves: &Moves, game: &AnyGame, review: &Review) -> Object<'py> {
    let reviewed = review.moves.iter().map(|one| {
        let (before, after) = (score(py, one.before)?, score(py, one.after)?);
        let (played, best) = (moves.get(py, one.played)?, moves.list(py, &one.best_line)?);
        let judgement = one.judgement.map(|judgement| judgement.as_str());
        let findings = one.findings.iter().map(|finding| {
            let FindingReport { kind, text, squares, .. } =
                FindingReport::new(game, one.index, finding, Style::Western);
            make(py, "Finding", (kind.as_str(), text, squares, moves.list(py, &finding.moves)?))
        });
        let findings = findings.collect::<PyResult<Vec<_>>>()?;
        make(py, "MoveReview", (one.side.index(), played, before, after, best, one.loss, judgement, findings))
    });
    let [first, second] = Side::BOTH.map(|side| review.summary(side).accuracy);
    make(py, "Review", (reviewed.collect::<PyResult<Vec<_>>>()?, (first, second)))
}

pub fn insights<'py>(py: Python<'py>, insights: &Insights) -> Object<'py> {
    let group = |Group { key, games, few, wins, draws, losses, moves, mistakes, accuracy }: &Group| {
        make(py, "Group", (key, games, few, wins, draws, losses, moves, mistakes, accuracy))
    };
    let Insights { all, sides, openings, castles, phases, months, findings, clock } = insights;
    let [sides, openings, castles, phases, months, findings, clock] =
        [sides, openings, castles, phases, months, findings, clock]
            .map(|chart| chart.iter().map(group).collect::<PyResult<Vec<_>>>());
    make(py, "Insights", (group(all)?, sides?, openings?, castles?, phases?, months?, findings?, clock?))
}
