//! Whether a position makes a puzzle.

use gunbai_core::{Move, Position};
use gunbai_games::AnyPosition;

use crate::edge::Edge;
use crate::search::{Search, UNSTINTED};
use crate::solve::quietly;
use crate::value::{Counting, Plies, Question};
use crate::watch::Halt;

/// The mate by checks in `position`, against a longest defence, if it is within `longest` plies and has one solution.
///
/// That is: against every longest defence, exactly one move at each turn mates in time. Futile
/// interpositions must not add to the length, and the solver must not be in check. A position that
/// needs more than `nodes` is passed over.
#[must_use]
pub fn vet(position: &AnyPosition, longest: u8, nodes: u64) -> Option<Vec<Move>> {
    if position.in_check() {
        return None;
    }
    quietly(position, nodes, |search| sole_solution(search, longest.into(), nodes / 20)).ok()?
}

fn sole_solution(search: &mut Search, longest: Plies, screening: u64) -> Result<Option<Vec<Move>>, Halt> {
    // Most positions have no mate, and a search without a bound shows it soonest.
    if !search.ask(Question::ANY_MATE, screening)?.is_some_and(|verdict| verdict.mate) {
        return Ok(None);
    }
    let Some(plies) = search.distance(Question::plain(longest))? else { return Ok(None) };
    let in_a_book = Question::book(plies - 2);
    if search.ask(in_a_book, UNSTINTED)?.ok_or(Halt)?.mate {
        return Ok(None);
    }
    sole_line(search, plies)
}

/// The line from a position that is mate in exactly `plies`, unless the attacker has a choice somewhere.
fn sole_line(search: &mut Search, plies: Plies) -> Result<Option<Vec<Move>>, Halt> {
    let edges = if search.board.attacking() {
        mating_checks(search, plies)?
    } else {
        search.longest_defences(Question::plain(plies))?
    };
    if search.board.attacking() && edges.len() != 1 {
        return Ok(None);
    }
    let mut first_line = None;
    for edge in edges {
        let mv = search.board.unpack(&edge);
        search.board.push(&edge, Counting::Plain);
        let rest = sole_line(search, plies - 1);
        search.board.pop();
        let Some(rest) = rest? else { return Ok(None) };
        first_line.get_or_insert_with(|| [vec![mv], rest].concat());
    }
    Ok(Some(first_line.unwrap_or_default()))
}

fn mating_checks(search: &mut Search, plies: Plies) -> Result<Vec<Edge>, Halt> {
    let mut mating = Vec::new();
    for edge in search.list_edges(Counting::Plain) {
        if mating.len() < 2 && search.ask_after(&edge, Question::plain(plies), UNSTINTED)?.ok_or(Halt)?.mate {
            mating.push(edge);
        }
    }
    Ok(mating)
}
