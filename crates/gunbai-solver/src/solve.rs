//! The phases of solving a problem.

use gunbai_core::{Move, Position, Reason, Side};
use gunbai_games::AnyPosition;

use crate::line::MateLine;
use crate::search::{Search, UNSTINTED};
use crate::table::ProofTable;
use crate::value::{Counting, Question};
use crate::watch::{Halt, Watch};
use crate::{Answer, Book, Goal, Mate, Options, Phase, Progress, Solution, Tree, board};

/// More would only wait for each other.
const MOST_THREADS: usize = 256;

/// Finds out whether the [attacker](Options::attacker) mates by checks alone.
///
/// It blocks. Every few hundred positions it asks `stop`, and if so returns what it has. It calls
/// `progress` about ten times a second. Both are called on this thread only.
pub fn solve(
    position: &AnyPosition,
    options: &Options,
    stop: &dyn Fn() -> bool,
    progress: &mut dyn FnMut(&Progress),
) -> Solution {
    searching(position, options, stop, progress, |search| {
        answer(search, position, options).unwrap_or(Answer::Unknown)
    })
}

/// What `work` makes of a search from `position`.
pub(crate) fn searching<A>(
    position: &AnyPosition,
    options: &Options,
    stop: &dyn Fn() -> bool,
    progress: &mut dyn FnMut(&Progress),
    work: impl FnOnce(&mut Search) -> A,
) -> Solution<A> {
    let watch = Watch::new(options, stop, progress);
    let board = board::open(position, options.attacker.unwrap_or(position.turn()));
    let threads = options.threads.clamp(1, MOST_THREADS);
    let table = ProofTable::new(options.memory_mb.saturating_mul(1 << 20), threads);
    let mut search = Search::new(board, table, watch, threads);
    let answer = work(&mut search);
    Solution { answer, nodes: search.watch.nodes, time: search.watch.elapsed(), failure: search.failure }
}

/// Runs `work` on a silent search from `position`.
pub(crate) fn quietly<R>(position: &AnyPosition, nodes: u64, work: impl FnOnce(&mut Search) -> R) -> R {
    let options = Options { time: None, nodes: Some(nodes), memory_mb: 32, ..Options::default() };
    searching(position, &options, &|| false, &mut |_| (), work).answer
}

fn answer(search: &mut Search, position: &AnyPosition, options: &Options) -> Result<Answer, Halt> {
    let (goal, attacker) = (options.goal, options.attacker.unwrap_or(position.turn()));
    if attacker != position.turn() && !position.in_check() {
        return Ok(Answer::NoMate);
    }
    if let Some(capture) = search.board.king_capture() {
        let mate = || Answer::Mate(capture_of_the_king(capture, options));
        return Ok(if attacker == position.turn() { mate() } else { Answer::NoMate });
    }
    let verdict = search.ask(Question::ANY_MATE, UNSTINTED)?.ok_or(Halt)?;
    if !verdict.mate {
        return Ok(Answer::NoMate);
    }
    let mut line = first_line(search, Question::plain(verdict.plies))?;
    search.watch.length = Some(line.moves.len());
    let (has_hands, wants_tree) = (position.spec().has_hands(), goal >= Goal::Book && options.tree_moves > 0);
    let goes_on = goal == Goal::All || wants_tree;
    if goal >= Goal::Shortest {
        search.watch.phase = Phase::Shortening;
        let share = match goal {
            _ if goes_on => 0.3,
            Goal::Book if has_hands => 0.6,
            _ => 1.0,
        };
        search.shorten(&mut line, Counting::Plain, share);
    }
    let moves = line.to_moves();
    if !ends_in_checkmate(position, attacker, &moves) {
        return Err(search.fail("the rules refuse the line of a proven mate"));
    }
    let shortest = line.shortest || moves.len() <= 1;
    let mut mate =
        Mate { moves, shortest, book: None, alternatives: Vec::new(), undecided: Vec::new(), tree: None };
    if goal < Goal::Book {
        return Ok(Answer::Mate(mate));
    }
    if has_hands {
        search.watch.phase = Phase::Book;
        into_book_line(search, &mut line, if goes_on { 0.4 } else { 1.0 });
    }
    let (moves, left_over) = (line.to_moves(), search.left_over(&line.moves));
    if replay(position, attacker, &moves).is_none() {
        search.fail("the rules refuse the book line");
        return Ok(Answer::Mate(mate));
    }
    mate.book = Some(Book { moves, shortest: line.shortest, left_over });
    if wants_tree {
        search.watch.phase = Phase::Tree;
        search.watch.allow(if goal == Goal::All { 0.4 } else { 1.0 }, 0.0);
        mate.tree = Some(search.tree(&line.moves, options.tree_moves));
    }
    if goal == Goal::All {
        search.watch.phase = Phase::Alternatives;
        search.watch.allow(1.0, 0.0);
        (mate.alternatives, mate.undecided) = search.alternatives(&line.moves);
    }
    Ok(Answer::Mate(mate))
}

fn capture_of_the_king(capture: Move, options: &Options) -> Mate {
    let book = Book { moves: vec![capture], shortest: true, left_over: Vec::new() };
    let tree = Tree { variations: Vec::new(), complete: true };
    let has_book = options.goal >= Goal::Book;
    Mate {
        moves: vec![capture],
        shortest: true,
        book: has_book.then_some(book),
        alternatives: Vec::new(),
        undecided: Vec::new(),
        tree: (has_book && options.tree_moves > 0).then_some(tree),
    }
}

/// A line of the first proof that is, if the limits allow, as long as the proof's longest.
fn first_line(search: &mut Search, question: Question) -> Result<MateLine, Halt> {
    let line = search.trace(question, None)?;
    if line.moves.len() == question.bound as usize {
        return Ok(line);
    }
    Ok(search.trace(question, Some(0)).unwrap_or(line))
}

fn into_book_line(search: &mut Search, line: &mut MateLine, share: f64) {
    line.shortest = false;
    search.shorten(line, Counting::Book, share * 0.9);
    search.watch.allow(share, 0.0);
    // A line with pieces left over is still an answer.
    _ = search.spend_the_hand(line);
}

/// Where `moves` lead, if the rules allow them all and each of the attacker's is a check.
fn replay(start: &AnyPosition, attacker: Side, moves: &[Move]) -> Option<AnyPosition> {
    let mut position = start.clone();
    for &mv in moves {
        position.play(mv).ok()?;
        if position.turn() != attacker && !position.in_check() {
            return None;
        }
    }
    (position.turn() != attacker).then_some(position)
}

fn ends_in_checkmate(start: &AnyPosition, attacker: Side, moves: &[Move]) -> bool {
    // Where kings are taken, a mated player still has moves, but each of them loses the king.
    let can_take_king = |position: AnyPosition| {
        successors(&position).any(|next| next.decided().is_some_and(|end| end.reason == Reason::KingCaptured))
    };
    replay(start, attacker, moves).is_some_and(|end| successors(&end).all(can_take_king))
}

fn successors(position: &AnyPosition) -> impl Iterator<Item = AnyPosition> {
    position.legal_moves().into_iter().filter_map(|mv| {
        let mut next = position.clone();
        next.play(mv).ok().map(|()| next)
    })
}
