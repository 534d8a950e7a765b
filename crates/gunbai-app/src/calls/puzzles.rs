//! Solving one puzzle: its moves, its hints, what it does to the rating, and its explanation.

use gunbai_coach::puzzles::{self, Failing, Judgement, Puzzle, Task, Theme};
use gunbai_core::{Kind, Move, Position, excerpt};
use gunbai_games::AnyGame;
use gunbai_solver::Counting;
use serde::{Deserialize, Serialize};

use super::{Context, Played};
use crate::app::App;
use crate::error::{Code, Error, Result};
use crate::library::puzzles::{self as kept, Standing};
use crate::shapes::MoveShape;

fn shipped(id: &str) -> Result<&'static Puzzle> {
    puzzles::puzzle(id)
        .ok_or_else(|| Code::NotFound.because(format_args!("there is no puzzle `{}`", excerpt(id))))
}

/// What a solver is told beforehand.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct PosedPuzzle {
    id: String,
    position: String,
    task: Task,
    plies: usize,
}

impl PosedPuzzle {
    pub fn new(puzzle: &Puzzle) -> PosedPuzzle {
        let Puzzle { id, position, solution, .. } = puzzle;
        PosedPuzzle { id: id.clone(), position: position.text(), task: puzzle.task(), plies: solution.len() }
    }
}

/// What a solver is told afterwards.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct PuzzleExplanation {
    themes: Vec<Theme>,
    /// An estimate of the difficulty.
    rating: u16,
    /// Of a gain: the piece that strikes and those that it strikes at, each by its square and letters.
    pieces: Vec<(String, String)>,
    /// Of a gain: the letters of the pieces won, and of those given for them.
    won: Vec<String>,
    given: Vec<String>,
    /// The rest of a gain, the mate that a brinkmate threatens, or the one that a defence has met.
    line: Vec<MoveShape>,
}

impl PuzzleExplanation {
    fn new(puzzle: &Puzzle) -> PuzzleExplanation {
        let (spec, tactic) = (puzzle.position.spec(), puzzle.tactic());
        let letters = |&kind: &Kind| spec.piece(kind).letters.clone();
        let (lead, shown) = match (puzzle.task(), &tactic) {
            (Task::Defence, _) => (vec![Move::Pass], puzzle.evidence.len()),
            (Task::Brinkmate, _) => ([&puzzle.solution[..], &[Move::Pass]].concat(), puzzle.evidence.len()),
            (_, tactic) => {
                let plies = tactic.as_ref().map_or(0, |tactic| tactic.plies);
                (puzzle.solution.clone(), plies.saturating_sub(puzzle.solution.len()))
            }
        };
        let moves = [&lead[..], &puzzle.evidence].concat();
        let line = MoveShape::line(&AnyGame::new(puzzle.position.clone()), 0, &moves);
        let (pieces, trade) = tactic.map(|tactic| (tactic.pieces, tactic.trade)).unwrap_or_default();
        PuzzleExplanation {
            themes: puzzle.themes.clone(),
            rating: puzzle.rating,
            pieces: pieces.iter().map(|(square, kind)| (spec.square_name(*square), letters(kind))).collect(),
            won: trade.won.iter().map(letters).collect(),
            given: trade.given.iter().map(letters).collect(),
            line: line.into_iter().skip(lead.len()).take(shown).collect(),
        }
    }
}

#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct PuzzleId {
    id: String,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct OpenedPuzzle {
    puzzle: PosedPuzzle,
    explanation: PuzzleExplanation,
    standing: Standing,
}

pub fn open(&Context { app, .. }: &Context<'_>, PuzzleId { id }: PuzzleId) -> Result<OpenedPuzzle> {
    let puzzle = shipped(&id)?;
    let standing = app.library.read(|connection| kept::standing(connection, puzzle))?;
    Ok(OpenedPuzzle {
        puzzle: PosedPuzzle::new(puzzle),
        explanation: PuzzleExplanation::new(puzzle),
        standing,
    })
}

#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(optional_fields = nullable))]
pub struct PuzzleMoves {
    id: String,
    /// A problem of the user's own with its solution, in place of the shipped puzzle.
    problem: Option<Played>,
    /// All the moves so far.
    moves: Vec<String>,
    /// Whether a first try at a shipped puzzle counts for the rating.
    rated: Option<bool>,
}

/// A puzzle in the middle of its solving.
struct Solving {
    puzzle: Puzzle,
    /// A composed problem is counted as books do, without futile interpositions.
    counting: Counting,
    is_rated: bool,
    game: AnyGame,
}

impl Solving {
    fn resume(app: &App, asked: &PuzzleMoves, moves: &[String]) -> Result<Solving> {
        let (puzzle, counting) = match &asked.problem {
            Some(problem) => {
                let line = problem.game(app)?;
                (Puzzle::mate(line.start().clone(), line.moves().to_vec()), Counting::Book)
            }
            None => (shipped(&asked.id)?.clone(), Counting::Plain),
        };
        if moves.len() >= puzzle.solution.len() || moves.len() % 2 == 1 {
            return Err(Code::BadRequest.because("it is not the solver's move within the puzzle's length"));
        }
        let (mut game, spec) = (AnyGame::new(puzzle.position.clone()), puzzle.position.spec());
        for text in moves {
            game.replay(spec.parse_move(text)?).map_err(|refusal| Error::refused(spec, refusal))?;
        }
        Ok(Solving { puzzle, counting, is_rated: asked.rated == Some(true) && asked.problem.is_none(), game })
    }

    /// The rest of the solution, where that needs no search. A composer's line needs none, however long it is.
    fn intended(&self) -> &[Move] {
        let rest = match (self.puzzle.task(), self.counting) {
            (Task::Mate, Counting::Book) => self.puzzle.solution.strip_prefix(self.game.moves()),
            (Task::Mate, Counting::Plain) => None,
            _ => self.puzzle.solution.get(self.game.moves().len()..),
        };
        rest.unwrap_or_default()
    }

    /// Keeps that the puzzle is `solved`, or else missed, and tells what that has done to the rating.
    fn settle(&self, app: &App, solved: bool) -> Result<Option<Standing>> {
        if !solved && !self.is_rated {
            return Ok(None);
        }
        app.library.write(|connection| {
            if self.is_rated {
                kept::rate(connection, &self.puzzle, solved, app.host.date())?;
            }
            if solved {
                kept::mark_solved(connection, &self.puzzle)?;
            }
            self.is_rated.then(|| kept::standing(connection, &self.puzzle)).transpose()
        })
    }
}

/// What the app makes of the last move.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Judged {
    verdict: PuzzleVerdict,
    failing: Option<Failing>,
    /// The defence or the refutation.
    reply: Option<MoveShape>,
    /// Once a rated puzzle is solved or missed.
    standing: Option<Standing>,
}

#[derive(Serialize)]
#[serde(rename_all = "lowercase")]
#[cfg_attr(test, derive(ts_rs::TS))]
enum PuzzleVerdict {
    Wrong,
    /// It is no miss, but the piece should promote.
    Unpromoted,
    Right,
    Solved,
}

pub fn try_move(&Context { app, .. }: &Context<'_>, asked: PuzzleMoves) -> Result<Judged> {
    let (last, earlier) =
        asked.moves.split_last().ok_or_else(|| Code::BadRequest.because("there is no move to judge"))?;
    let solving = Solving::resume(app, &asked, earlier)?;
    let (mut game, spec) = (solving.game.clone(), solving.game.spec());
    let (mv, refused) = (spec.parse_move(last)?, |refusal| Error::refused(spec, refusal));
    let judgement = match *solving.intended() {
        [intended] if intended == mv => Judgement::Solved,
        [intended, defence, ..] if intended == mv => Judgement::Right(defence),
        _ => solving.puzzle.judge(game.position(), earlier.len(), mv, solving.counting).map_err(refused)?,
    };
    game.replay(mv).map_err(refused)?;
    let (verdict, failing, reply, standing) = match judgement {
        Judgement::Solved => (PuzzleVerdict::Solved, None, None, solving.settle(app, true)?),
        Judgement::Right(reply) => (PuzzleVerdict::Right, None, Some(reply), None),
        Judgement::Unpromoted => (PuzzleVerdict::Unpromoted, None, None, None),
        Judgement::Wrong(failing, reply) => {
            (PuzzleVerdict::Wrong, Some(failing), reply, solving.settle(app, false)?)
        }
        Judgement::Unknown => return Err(Code::Busy.because("the solver could not judge that move in time")),
    };
    Ok(Judged { verdict, failing, reply: reply.and_then(|reply| MoveShape::next(&game, reply)), standing })
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct PuzzleHint {
    /// A move that solves the puzzle.
    #[serde(rename = "move")]
    mv: MoveShape,
    /// For the rating, a hint is a miss.
    standing: Option<Standing>,
}

pub fn hint(&Context { app, .. }: &Context<'_>, asked: PuzzleMoves) -> Result<PuzzleHint> {
    let solving = Solving::resume(app, &asked, &asked.moves)?;
    let plies_left = solving.puzzle.solution.len() - asked.moves.len();
    let search = || gunbai_solver::hint(solving.game.position(), plies_left, solving.counting);
    let mv =
        solving.intended().first().copied().or_else(search).and_then(|mv| MoveShape::next(&solving.game, mv));
    let mv = mv.ok_or_else(|| Code::NotNow.because("no move solves the puzzle from here"))?;
    Ok(PuzzleHint { mv, standing: solving.settle(app, false)? })
}
