//! What a lesson says of a move, and what the solver or a deep search say of it.

use gunbai_coach::findings::Tactic;
use gunbai_coach::puzzles::distinct_moves;
use gunbai_core::{Effects, Move, Piece, Position, Square};
use gunbai_engine::{Engine, Limits, Line, Options};
use gunbai_games::{AnyGame, AnyPosition};
use gunbai_solver::{Answer, Attempt, BrinkmateTry, Counting, Goal, attempt, solve, threat, try_brinkmate};
use serde::Deserialize;

const SOLVER_NODES: u64 = 300_000;
/// In centipawns: what an accepted move may cost, and what a refused one must. Between the two, either will do.
const AS_GOOD: i32 = 250;
const WORSE: i32 = 80;
/// The score from which a position counts as won.
const WINNING: i32 = 500;

#[derive(Clone, Debug, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Claim {
    /// The moves mate by checks within so many plies.
    Mate(usize),
    /// They threaten mate.
    Threat,
    /// They make a brinkmate within so many plies.
    Brinkmate(usize),
    /// They stop a mate, and not by giving check.
    Defence,
    /// They take the piece on this square to where it cannot be taken.
    Escapes(String),
    /// They attack the piece on this square, with a piece that cannot be taken.
    Aims(String),
    /// They are as good as any, and all others are worse.
    Best,
    /// They are as good as any, and win the piece with these letters as soon as any.
    Wins(String),
    /// They belong to a plan, and cost nothing.
    Sound,
    /// The learner is well ahead in the position, or level.
    Ahead,
    Level,
}

pub fn after(position: &AnyPosition, mv: Move) -> AnyPosition {
    let mut next = position.clone();
    next.play(mv).unwrap_or_else(|refusal| panic!("{}: {refusal}", position.text()));
    next
}

fn is_mate(answer: &Answer) -> bool {
    assert_ne!(*answer, Answer::Unknown, "the solver ran out of nodes");
    matches!(answer, Answer::Mate(_))
}

fn solving() -> gunbai_solver::Options {
    let nodes = Some(SOLVER_NODES);
    gunbai_solver::Options { goal: Goal::First, time: None, nodes, memory_mb: 16, ..Default::default() }
}

fn mates(position: &AnyPosition) -> bool {
    is_mate(&solve(position, &solving(), &|| false, &mut |_| {}).answer)
}

fn is_threatened(position: &AnyPosition) -> bool {
    is_mate(&threat(position, &solving(), &|| false, &mut |_| {}).answer)
}

/// The best line for each of the `count` best of `moves`, or of all moves if there are none.
fn search(position: &AnyPosition, moves: &[Move], count: usize, nodes: u64) -> Vec<Line> {
    let mut engine = Engine::new(Options { hash_mb: 8, multi_pv: count, ..Options::default() });
    let limits = Limits { only_moves: moves.to_vec(), ..Limits::nodes(nodes) };
    engine.think(&AnyGame::new(position.clone()), &limits).report.lines
}

fn value(position: &AnyPosition, moves: &[Move], nodes: u64) -> i32 {
    search(position, moves, 1, nodes)[0].score.value()
}

fn key_after(position: &AnyPosition, mv: Move) -> u64 {
    after(position, mv).key()
}

fn can_take(position: &AnyPosition, square: Square) -> bool {
    let takes =
        |mv| Effects::between(position, mv, &after(position, mv)).removed.iter().any(|it| it.0 == square);
    position.legal_moves().into_iter().any(takes)
}

/// Whether the piece that makes `mv` cannot be taken afterwards.
fn is_safe(position: &AnyPosition, mv: Move) -> bool {
    let next = after(position, mv);
    let stands = if Effects::between(position, mv, &next).shot { mv.from() } else { mv.target() };
    !can_take(&next, stands.unwrap())
}

/// The ply of `line` at which the side to move first takes a piece with these letters.
fn capture(position: &AnyPosition, line: &[Move], letters: &str) -> Option<usize> {
    let (prize, mut at) =
        (Piece { side: !position.turn(), kind: position.spec().kind_of(letters)? }, position.clone());
    line.iter().position(|&mv| {
        let before = at.clone();
        at = after(&before, mv);
        Effects::between(&before, mv, &at).removed.iter().any(|&(_, piece)| piece == prize)
    })
}

impl Claim {
    /// Every move that does the job `ply` plies into the step, where that can be proven.
    fn proven_moves(&self, position: &AnyPosition, ply: usize) -> Option<Vec<Move>> {
        let all =
            |does: &dyn Fn(Move) -> bool| position.legal_moves().into_iter().filter(|&mv| does(mv)).collect();
        let square = |name: &str| position.spec().parse_square(name).unwrap();
        Some(match *self {
            Claim::Mate(plies) => all(&|mv| {
                let tried = attempt(position, mv, plies - ply, Counting::Plain).unwrap();
                assert_ne!(tried, Attempt::Unknown);
                matches!(tried, Attempt::Mated | Attempt::Continues { .. })
            }),
            Claim::Threat => {
                assert!(!mates(position), "there is a mate already");
                all(&|mv| is_threatened(&after(position, mv)))
            }
            Claim::Brinkmate(plies) => {
                assert!(!mates(position), "there is a mate already");
                all(&|mv| {
                    let tried = try_brinkmate(position, mv, plies - ply, SOLVER_NODES);
                    assert_ne!(tried, BrinkmateTry::Unknown);
                    tried == BrinkmateTry::Forced
                })
            }
            Claim::Defence => {
                assert!(position.in_check() || is_threatened(position), "no mate is threatened");
                all(&|mv| Some(after(position, mv)).is_some_and(|next| !next.in_check() && !mates(&next)))
            }
            Claim::Escapes(ref name) => all(&|mv| mv.from() == Some(square(name)) && is_safe(position, mv)),
            Claim::Aims(ref name) => {
                assert!(!can_take(position, square(name)), "it is attacked already");
                let aims = |mv| can_take(&after(&after(position, mv), Move::Pass), square(name));
                all(&|mv| !after(position, mv).in_check() && aims(mv) && is_safe(position, mv))
            }
            _ => return None,
        })
    }

    /// Holds the claim to the moves that are accepted `ply` plies into the step, whose `line` goes on from there.
    pub fn check_turn(
        &self,
        position: &AnyPosition,
        ply: usize,
        accepted: &[Move],
        line: &[Move],
        nodes: u64,
    ) -> Result<(), String> {
        let texts = |moves: &[Move]| position.spec().moves_text(moves);
        if let Some(right) = self.proven_moves(position, ply) {
            let is_whole = right.len() == accepted.len() && accepted.iter().all(|mv| right.contains(mv));
            return is_whole.then_some(()).ok_or_else(|| format!("the right moves are {}", texts(&right)));
        }
        let nodes = if matches!(self, Claim::Sound) { nodes / 4 } else { nodes };
        let own = Vec::from_iter(accepted.iter().map(|&mv| value(position, &[mv], nodes / 2)));
        let rivals = self.rivals(position, accepted, nodes);
        let best = own.iter().copied().chain(rivals.iter().map(|rival| rival.score.value())).max().unwrap();
        let missing = rivals
            .iter()
            .find(|it| best - it.score.value() < WORSE && self.does_the_job(position, &it.moves, line));
        match missing.or(rivals.first()) {
            Some(rival) if missing.is_some() || own.iter().any(|value| best - value > AS_GOOD) => {
                Err(format!("{} score {own:?}, and {} {}", texts(accepted), texts(&rival.moves), rival.score))
            }
            _ => Ok(()),
        }
    }

    /// The best lines that start with none of the `accepted` moves.
    fn rivals(&self, position: &AnyPosition, accepted: &[Move], nodes: u64) -> Vec<Line> {
        let mut others = distinct_moves(position);
        others.retain(|&mv| !accepted.iter().any(|&own| key_after(position, own) == key_after(position, mv)));
        let count = if matches!(self, Claim::Wins(_)) { 2 } else { 1 };
        if others.is_empty() { Vec::new() } else { search(position, &others, count, nodes) }
    }

    /// Whether a `rival` line that is as good as the lesson's `line` does what the step asks for.
    fn does_the_job(&self, position: &AnyPosition, rival: &[Move], line: &[Move]) -> bool {
        let Claim::Wins(letters) = self else { return matches!(self, Claim::Best) };
        // A step may end with the blow, and leave the capture to the next move.
        let latest = capture(position, line, letters).unwrap_or(line.len() + 1);
        capture(position, rival, letters).is_some_and(|ply| ply <= latest)
    }

    /// Holds the claim to the step's whole `line` from `position`.
    pub fn check_line(&self, position: &AnyPosition, line: &[Move], nodes: u64) -> Result<(), String> {
        let end = line.iter().fold(position.clone(), |position, &mv| after(&position, mv));
        let (holds, found) = match self {
            Claim::Mate(_) => (end.in_check() && !end.has_moves(), end.text()),
            Claim::Wins(letters) => {
                let rest = search(&end, &[], 1, nodes / 2).remove(0);
                let whole = [line, &rest.moves].concat();
                let won =
                    Tactic::in_line(position, &whole).map(|tactic| tactic.trade.won).unwrap_or_default();
                // The gain must not rest on a poor reply.
                let reached = rest.score.value() * if line.len().is_multiple_of(2) { 1 } else { -1 };
                let is_forced =
                    line.len() == 1 || reached - value(position, &line[..1], nodes / 2) <= 2 * AS_GOOD;
                let is_won = won.contains(&position.spec().kind_of(letters).unwrap());
                (is_won && is_forced, format!("{} {reached}", position.spec().moves_text(&whole)))
            }
            Claim::Ahead | Claim::Level => {
                let score = value(position, &[], nodes);
                let holds =
                    if matches!(self, Claim::Ahead) { score >= WINNING } else { score.abs() < WINNING };
                (holds, score.to_string())
            }
            Claim::Escapes(_) | Claim::Aims(_) => {
                return Claim::Sound.check_turn(position, 0, &line[..1], line, nodes);
            }
            _ => return Ok(()),
        };
        holds.then_some(()).ok_or_else(|| format!("{self:?} is not borne out by {found}"))
    }
}
