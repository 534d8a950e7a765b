//! The phases of solving a problem.

use gunbai_core::{Move, Position, Reason};
use gunbai_games::AnyPosition;

use crate::line::Line;
use crate::search::{Search, UNSTINTED};
use crate::table::Table;
use crate::value::{Counting, Question};
use crate::watch::{Halt, Watch};
use crate::{Answer, Book, Goal, Mate, Options, Phase, Progress, Solution, board};

/// Finds out whether the side to move mates by checks alone.
///
/// It blocks. Every few hundred positions it asks `stop`, and if so returns what it has. It calls
/// `progress` about ten times a second.
pub fn solve(
    position: &AnyPosition,
    options: &Options,
    stop: &dyn Fn() -> bool,
    progress: &mut dyn FnMut(&Progress),
) -> Solution {
    let mut search = start(position, options, Watch::new(options, stop, progress));
    let answer = answer(&mut search, position, options.goal).unwrap_or(Answer::Unknown);
    Solution { answer, nodes: search.watch.nodes, time: search.watch.elapsed() }
}

/// Runs `work` on a silent search from `position`.
pub(crate) fn quietly<R>(position: &AnyPosition, nodes: u64, work: impl FnOnce(&mut Search) -> R) -> R {
    let options = Options { time: None, nodes: Some(nodes), memory_mb: 32, ..Options::default() };
    work(&mut start(position, &options, Watch::new(&options, &|| false, &mut |_| ())))
}

fn start<'a>(position: &AnyPosition, options: &Options, watch: Watch<'a>) -> Search<'a> {
    Search::new(board::open(position), Table::new(options.memory_mb.saturating_mul(1 << 20)), watch)
}

fn answer(search: &mut Search, position: &AnyPosition, goal: Goal) -> Result<Answer, Halt> {
    let verdict = search.ask(Question::ANY_MATE, UNSTINTED)?.ok_or(Halt)?;
    if !verdict.mate {
        return Ok(Answer::NoMate);
    }
    let mut line = first_line(search, Question { bound: verdict.plies, counting: Counting::Plain })?;
    search.watch.length = Some(line.moves.len());
    let has_hands = position.spec().has_hands();
    if goal >= Goal::Shortest {
        search.watch.phase = Phase::Shortening;
        let share = match goal {
            Goal::All => 0.3,
            Goal::Book if has_hands => 0.6,
            _ => 1.0,
        };
        search.shorten(&mut line, Counting::Plain, share);
    }
    let moves = line.to_moves();
    if !ends_in_checkmate(position, &moves) {
        return Err(Halt);
    }
    let shortest = line.shortest || moves.len() == 1;
    let mut mate = Mate { moves, shortest, book: None, alternatives: Vec::new(), undecided: Vec::new() };
    if goal >= Goal::Book {
        if has_hands {
            search.watch.phase = Phase::Book;
            into_book_line(search, &mut line, if goal == Goal::All { 0.4 } else { 1.0 });
        }
        let (moves, left_over) = (line.to_moves(), search.left_over(&line.moves));
        mate.book = replay(position, &moves).map(|_| Book { moves, shortest: line.shortest, left_over });
    }
    if goal == Goal::All {
        search.watch.phase = Phase::Alternatives;
        search.watch.allow(1.0, 0.0);
        (mate.alternatives, mate.undecided) = search.alternatives(&line);
    }
    Ok(Answer::Mate(mate))
}

/// A line of the first proof that is, if the limits allow, as long as the proof's longest.
fn first_line(search: &mut Search, question: Question) -> Result<Line, Halt> {
    let line = search.trace(question, None)?;
    if line.moves.len() == question.bound as usize {
        return Ok(line);
    }
    Ok(search.trace(question, Some(0)).unwrap_or(line))
}

fn into_book_line(search: &mut Search, line: &mut Line, share: f64) {
    line.shortest = false;
    search.shorten(line, Counting::Book, share * 0.9);
    search.watch.allow(share, 0.0);
    // A line with pieces left over is still an answer.
    _ = search.spend_the_hand(line);
}

/// Where `moves` lead, if the rules allow them all and each of the attacker's is a check.
fn replay(start: &AnyPosition, moves: &[Move]) -> Option<AnyPosition> {
    let mut position = start.clone();
    for &mv in moves {
        position.play(mv).ok()?;
        if position.turn() != start.turn() && !position.in_check() {
            return None;
        }
    }
    (position.turn() != start.turn()).then_some(position)
}

fn ends_in_checkmate(start: &AnyPosition, moves: &[Move]) -> bool {
    // Where kings are taken, a mated player still has moves, but each of them loses the king.
    let can_take_king = |position: AnyPosition| {
        successors(&position).any(|next| next.decided().is_some_and(|end| end.reason == Reason::KingCaptured))
    };
    replay(start, moves).is_some_and(|end| successors(&end).all(can_take_king))
}

fn successors(position: &AnyPosition) -> impl Iterator<Item = AnyPosition> {
    position.legal_moves().into_iter().filter_map(|mv| {
        let mut next = position.clone();
        next.play(mv).ok().map(|()| next)
    })
}
