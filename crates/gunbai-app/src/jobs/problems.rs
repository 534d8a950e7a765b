//! The solver's jobs: a mate, its whole tree, and the check of a composer's line.

use std::time::Duration;

use gunbai_core::Move;
use gunbai_engine::Control;
use gunbai_games::{AnyGame, AnyPosition};
use gunbai_solver::{Answer, Doubt, Goal, Mate, Options, Soundness, problem_attacker};
use serde::Serialize;

use crate::error::{Code, Error, Result};
use crate::shapes::MoveShape;

const MEMORY_MB: usize = 256;
/// The moves in a solution's variations. More would not be read.
const TREE_MOVES: usize = 600;

fn options(position: &AnyPosition, time: Duration) -> Options {
    Options {
        time: Some(time),
        memory_mb: MEMORY_MB,
        attacker: Some(problem_attacker(position)),
        ..Options::default()
    }
}

fn failed(failure: &str) -> Error {
    Code::Engine.because(format_args!("the solver failed: {failure}"))
}

#[derive(Serialize)]
#[serde(rename_all = "lowercase")]
#[cfg_attr(test, derive(ts_rs::TS))]
enum MateVerdict {
    Mate,
    NoMate,
    Unknown,
}

fn find_mate(game: &AnyGame, options: &Options, control: &Control) -> Result<(MateVerdict, Option<Mate>)> {
    let solution = gunbai_solver::solve(game.position(), options, &|| control.is_stopped(), &mut |_| {});
    match (solution.answer, solution.failure) {
        (Answer::Mate(mate), _) => Ok((MateVerdict::Mate, Some(mate))),
        (Answer::NoMate, _) => Ok((MateVerdict::NoMate, None)),
        (Answer::Unknown, None) => Ok((MateVerdict::Unknown, None)),
        (Answer::Unknown, Some(failure)) => Err(failed(failure)),
    }
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Solved {
    verdict: MateVerdict,
    moves: Vec<MoveShape>,
    /// Whether no mate is shorter.
    shortest: bool,
}

pub fn solve(game: &AnyGame, time: Duration, control: &Control) -> Result<Solved> {
    let options = Options { goal: Goal::Shortest, ..options(game.position(), time) };
    let (verdict, mate) = find_mate(game, &options, control)?;
    let (moves, shortest) = mate.map(|mate| (mate.moves, mate.shortest)).unwrap_or_default();
    Ok(Solved { verdict, moves: MoveShape::line(game, game.moves().len(), &moves), shortest })
}

/// A whole solution.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Unfolded {
    verdict: MateVerdict,
    /// The line that a book prints.
    moves: Vec<MoveShape>,
    /// Whether no such line is shorter.
    shortest: bool,
    /// Each after the one that it leaves.
    variations: Vec<SolutionBranch>,
    /// Whether no variation is left out.
    complete: bool,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct SolutionBranch {
    /// `defence`, `try`, or the kind of a check that mates too.
    kind: &'static str,
    /// The variation that it leaves; null for the book's line.
    parent: Option<usize>,
    /// How many moves lead to it from the position.
    ply: usize,
    moves: Vec<MoveShape>,
}

pub fn unfold(game: &AnyGame, time: Duration, control: &Control) -> Result<Unfolded> {
    let options = Options { tree_moves: TREE_MOVES, ..options(game.position(), time) };
    let (verdict, mate) = find_mate(game, &options, control)?;
    let (book, tree) = mate.map(|mate| (mate.book, mate.tree)).unwrap_or_default();
    let (book, shortest) = book.map(|book| (book.moves, book.shortest)).unwrap_or_default();
    let (mut lines, mut variations): (Vec<Vec<Move>>, _) = (Vec::new(), Vec::new());
    for variation in tree.iter().flat_map(|tree| &tree.variations) {
        let (parent, ply) = (variation.parent, variation.ply);
        let line = [&parent.map_or(&book, |parent| &lines[parent])[..ply], &variation.moves].concat();
        let moves = MoveShape::line(game, game.moves().len(), &line).into_iter().skip(ply).collect();
        variations.push(SolutionBranch { kind: variation.branch.as_str(), parent, ply, moves });
        lines.push(line);
    }
    let (moves, complete) =
        (MoveShape::line(game, game.moves().len(), &book), tree.is_some_and(|tree| tree.complete));
    Ok(Unfolded { verdict, moves, shortest, variations, complete })
}

/// What there is to say of a composer's line.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Checked {
    verdict: CheckVerdict,
    /// The gravest first.
    findings: Vec<LineFinding>,
}

#[derive(Serialize)]
#[serde(rename_all = "lowercase")]
#[cfg_attr(test, derive(ts_rs::TS))]
enum CheckVerdict {
    Sound,
    Unsound,
    Unknown,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct LineFinding {
    /// As `gunbai solve --check` names it.
    kind: &'static str,
    fault: bool,
    /// How many of the line's moves come before it.
    ply: usize,
    moves: Vec<MoveShape>,
    square: Option<String>,
    /// The kinds that are left over, once for each piece.
    pieces: Vec<&'static str>,
}

pub fn check(game: &AnyGame, time: Duration, control: &Control) -> Result<Checked> {
    let (start, spec) = (game.start(), game.spec());
    let solution = gunbai_solver::check(
        start,
        game.moves(),
        &options(start, time),
        &|| control.is_stopped(),
        &mut |_| {},
    );
    if let Some(failure) = solution.failure {
        return Err(failed(failure));
    }
    let found = solution.answer.findings.iter().map(|finding| LineFinding {
        kind: finding.flaw.as_str(),
        fault: finding.flaw.is_fault(),
        ply: finding.ply,
        moves: MoveShape::line(game, finding.ply, &finding.moves),
        square: finding.square.map(|square| spec.square_name(square)),
        pieces: finding
            .pieces
            .iter()
            .flat_map(|&(kind, count)| vec![&*spec.piece(kind).letters; count.into()])
            .collect(),
    });
    let undecided = solution.answer.undecided.iter().map(|&doubt| {
        let (ply, moves, square) = match doubt {
            Doubt::Move(ply, mv) => (ply, MoveShape::line(game, ply, &[mv]), None),
            Doubt::Piece(square) => (0, Vec::new(), Some(spec.square_name(square))),
        };
        LineFinding { kind: "undecided", fault: false, ply, moves, square, pieces: Vec::new() }
    });
    let verdict = match solution.answer.soundness() {
        Soundness::Sound => CheckVerdict::Sound,
        Soundness::Unsound => CheckVerdict::Unsound,
        Soundness::Unknown => CheckVerdict::Unknown,
    };
    Ok(Checked { verdict, findings: found.chain(undecided).collect() })
}
