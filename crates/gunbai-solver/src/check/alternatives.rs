//! Other mates along a line: cooks and duals.

use gunbai_core::{Kind, Move, Position, Square};
use gunbai_games::AnyPosition;

use crate::line::{Departure, Ply};
use crate::search::{Search, UNSTINTED};
use crate::value::{Plies, Question};
use crate::watch::Halt;
use crate::{Doubt, Finding, Flaw};

/// How many plies of a line may come in another order, and how many positions are tried for that.
const REORDERED_PLIES: usize = 17;
const REORDERINGS: u32 = 2000;

/// What became of another check.
pub(crate) enum Rival {
    Undecided,
    Fails,
    Mates(Finding),
}

impl Search<'_> {
    /// Tries every other check along `line`. Returns those that mate, and those that the limits left undecided.
    pub fn alternatives(&mut self, line: &[Ply]) -> (Vec<Finding>, Vec<Doubt>) {
        let (mut open, mut found) = (self.departures(line), Vec::new());
        open.retain(|departure| departure.attacking);
        _ = self.in_turns(&mut open, UNSTINTED, |search, check, effort| {
            match search.try_rival(line, check, effort)? {
                Rival::Undecided => return Ok(false),
                Rival::Fails => {}
                Rival::Mates(finding) => found.push(finding),
            }
            Ok(true)
        });
        found.sort_by_key(|finding| (finding.ply, finding.moves[0]));
        (found, open.iter().map(|check| Doubt::Move(check.index, check.ply.mv)).collect())
    }

    /// Plays `check` in place of the line's move.
    pub fn try_rival(&mut self, line: &[Ply], check: &Departure, effort: u64) -> Result<Rival, Halt> {
        // A search without a bound can lose itself beside a short mate.
        let as_short = Question::book((line.len() - check.index - 1) as Plies);
        let verdict =
            self.departing(line, check, |search| match search.ask(Question::ANY_MATE, effort)? {
                None => Ok(search.ask(as_short, effort / 4)?.filter(|verdict| verdict.mate)),
                verdict => Ok(verdict),
            })?;
        let tail = match verdict {
            None => return Ok(Rival::Undecided),
            Some(verdict) if !verdict.mate => return Ok(Rival::Fails),
            Some(proof) => self.departing(line, check, |search| search.side_line(proof.plies))?,
        };
        let (index, position) =
            (check.index, self.after(&line[..check.index], |search| search.board.position()));
        let (intended, other) = (line[index].mv, check.ply.mv);
        let (mut flaw, mut moves) = (Flaw::Cook, check.followed_by(&tail));
        if index + 1 == line.len() {
            flaw = Flaw::LastMove;
        } else if intended.from().is_some() && (intended.from(), intended.to()) == (other.from(), other.to())
        {
            flaw = Flaw::Promotion;
        } else if differ_in_distance(&position, intended, other) {
            flaw = Flaw::DropDistance;
        } else if let Some(reordered) = self.reordering(line, check, effort)? {
            (flaw, moves) = (Flaw::MoveOrder, reordered);
        } else if rejoins_late(line, index, &[&[check.ply], &tail[..]].concat()) {
            flaw = Flaw::Detour;
        }
        Ok(Rival::Mates(Finding::new(flaw, index, moves)))
    }

    /// A line from `check` that makes the checks of `line` in another order, and rejoins it as early.
    fn reordering(
        &mut self,
        line: &[Ply],
        check: &Departure,
        effort: u64,
    ) -> Result<Option<Vec<Move>>, Halt> {
        let rest = &line[check.index..];
        let owed = rest.iter().take(REORDERED_PLIES).step_by(2).map(|ply| Gesture::of(ply.mv)).collect();
        let mut reordering = Reordering { rest, owed, played: Vec::new(), tries: REORDERINGS, effort };
        let rejoined = self.after(&line[..check.index], |search| reordering.attack(search, &check.ply))?;
        let tail = rest.iter().skip(reordering.played.len()).map(|ply| ply.mv);
        Ok(rejoined.then(|| reordering.played.iter().copied().chain(tail).collect()))
    }
}

/// What stays of a move when the order changes: another piece may reach the square first.
#[derive(Clone, Copy, PartialEq, Eq)]
struct Gesture(Square, Option<Kind>);

impl Gesture {
    fn of(mv: Move) -> Gesture {
        Gesture(mv.to(), if let Move::Drop { kind, .. } = mv { Some(kind) } else { None })
    }
}

struct Reordering<'a> {
    /// The line from where the order changes.
    rest: &'a [Ply],
    /// Its checks that are not yet made.
    owed: Vec<Gesture>,
    played: Vec<Move>,
    tries: u32,
    effort: u64,
}

impl Reordering<'_> {
    /// Whether `check` is owed, mates, and rejoins the line after some defence. If so, `played` leads there.
    fn attack(&mut self, search: &mut Search, check: &Ply) -> Result<bool, Halt> {
        let place = self.owed.iter().position(|&gesture| gesture == Gesture::of(check.mv));
        let Some(place) = place.filter(|_| self.tries > 0) else { return Ok(false) };
        self.tries -= 1;
        self.owed.swap_remove(place);
        let is_back = self.rest[self.played.len()].edge.spot == check.edge.spot;
        self.played.push(check.mv);
        let rejoins = is_back
            || search.after(&[*check], |search| {
                Ok(self.defend(search)? && search.mates(Question::ANY_MATE, self.effort)? == Some(true))
            })?;
        Ok(rejoins)
    }

    fn defend(&mut self, search: &mut Search) -> Result<bool, Halt> {
        let (depth, owed) = (self.played.len(), self.owed.clone());
        for defence in if owed.is_empty() { Vec::new() } else { search.list_plies() } {
            for check in search.after(&[defence], Search::list_plies) {
                self.played.truncate(depth);
                self.played.push(defence.mv);
                self.owed.clone_from(&owed);
                if search.after(&[defence], |search| self.attack(search, &check))? {
                    return Ok(true);
                }
            }
        }
        Ok(false)
    }
}

/// Whether both moves drop the same kind on the same line from the king.
fn differ_in_distance(position: &AnyPosition, intended: Move, other: Move) -> bool {
    let (Move::Drop { kind, to }, Move::Drop { kind: other_kind, to: other_to }) = (intended, other) else {
        return false;
    };
    let spec = position.spec();
    let is_king = |square: &Square| {
        position
            .piece_at(*square)
            .is_some_and(|piece| piece.side != position.turn() && spec.piece(piece.kind).royal)
    };
    let offset = |king: Square, square: Square| {
        (
            i32::from(square.column()) - i32::from(king.column()),
            i32::from(square.row()) - i32::from(king.row()),
        )
    };
    kind == other_kind
        && spec.squares().filter(is_king).any(|king| {
            let ((x, y), (other_x, other_y)) = (offset(king, to), offset(king, other_to));
            x * other_y == y * other_x && x * other_x + y * other_y > 0
        })
}

/// Whether `line`, which leaves the book at `index`, comes to one of its boards later than the book does.
fn rejoins_late(book: &[Ply], index: usize, line: &[Ply]) -> bool {
    line.iter().enumerate().any(|(offset, ply)| {
        book.iter().take(index + offset).any(|earlier| earlier.edge.spot.key == ply.edge.spot.key)
    })
}

#[cfg(test)]
mod tests {
    use gunbai_games::Variant;

    use super::*;

    #[test]
    fn a_drop_differs_in_distance_only_on_the_same_side_of_the_king() {
        let position = Variant::SHOGI.parse_position("4k4/9/9/9/9/9/9/9/9 b RL 1").unwrap();
        let mv = |text| position.spec().parse_move(text).unwrap();
        let differ = |one, other| differ_in_distance(&position, mv(one), mv(other));
        assert!(differ("R*5c", "R*5i") && differ("R*3a", "R*1a"));
        assert!(!differ("R*3a", "R*7a") && !differ("R*5c", "R*3a") && !differ("R*5c", "L*5d"));
    }
}
