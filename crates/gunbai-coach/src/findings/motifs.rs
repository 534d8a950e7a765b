//! The tactics by which a piece is won: forks, pins, skewers, discovered attacks and traps.

use std::iter::successors;

use gunbai_core::{Action, Kind, Move, Path, Pattern, Position, Side, Square};
use gunbai_games::AnyPosition;

use super::replay::{Ply, Replay, least_gain, worth};
use super::{FindingKind, pieces_on};

/// The tactic that wins the piece which ply `index` of `line` takes on `square`, and the pieces in it.
pub fn behind(line: &Replay, index: usize, square: Square) -> Option<(FindingKind, Vec<(Square, Kind)>)> {
    let (mut taker, mut prize) = (line.plies[index].mv.from()?, square);
    // The blow is one of the winner's last moves, since the loser may put off the loss with a check.
    for blow in (0..index.saturating_sub(1)).rev().step_by(2) {
        let (ply, reply) = (&line.plies[blow], &line.plies[blow + 1]);
        let fled = reply.stands_on() == Some(prize);
        if fled {
            prize = reply.mv.from()?;
        }
        let blow = Blow { ply, reply, striker: ply.stands_on()?, taker, prize };
        let found = if fled { blow.trap() } else { blow.attack().or_else(|| blow.trap()) };
        if let Some((kind, squares)) = found {
            return Some((kind, pieces_on(&ply.after, squares)));
        }
        if blow.striker == taker {
            taker = ply.mv.from()?;
        }
    }
    None
}

/// A pin on the king that was there already, and lets ply `index` of `line` take on `square`: the piece there
/// could not flee from its attacker, or its guard cannot take back.
pub fn standing_pin(
    line: &Replay,
    index: usize,
    square: Square,
) -> Option<(FindingKind, Vec<(Square, Kind)>)> {
    let capture = &line.plies[index];
    let pin = |position: &AnyPosition, pinned: Square| {
        let squares = pieces_of(position, capture.side()).find_map(|pinner| {
            let rear = shielded_by(position, pinner, pinned)?;
            line.spec.piece(position.piece_at(rear)?.kind).royal.then_some([pinner, pinned, rear])
        })?;
        Some((FindingKind::Pin, pieces_on(position, squares)))
    };
    let is_guard = |&guard: &Square| capture.stands_on().is_some_and(|at| attacks(&capture.after, guard, at));
    let of_guard =
        || pieces_of(&capture.after, !capture.side()).filter(is_guard).find_map(|at| pin(&capture.after, at));
    let of_prize = || {
        let blow = &line.plies[index.checked_sub(2)?];
        let was_pinned =
            pin(&blow.before, square).is_some() && attacks(&blow.after, blow.stands_on()?, square);
        pin(&blow.after, square).filter(|_| was_pinned)
    };
    of_prize().or_else(|| of_guard().filter(|_| !capture.can_be_taken()))
}

/// Whether a piece that slides passes over one of its own side.
pub fn flies_over_friend(ply: &Ply) -> bool {
    let flies = || {
        let (from, to) = (ply.mv.from()?, ply.mv.target()?);
        let is_friend = |square| ply.before.piece_at(square).is_some_and(|piece| piece.side == ply.side());
        Some(slide(&ply.before, from, to)?.path == Path::OverFriends && between(from, to).any(is_friend))
    };
    flies() == Some(true)
}

type Motif = (FindingKind, Vec<Square>);

/// A move by the side that goes on to win a piece, and the squares as they are after it.
struct Blow<'a> {
    ply: &'a Ply,
    reply: &'a Ply,
    /// The piece that moved.
    striker: Square,
    /// The piece that will take.
    taker: Square,
    /// The piece that will be taken.
    prize: Square,
}

impl Blow<'_> {
    fn position(&self) -> &AnyPosition {
        &self.ply.after
    }

    fn attack(&self) -> Option<Motif> {
        self.fork().or_else(|| self.skewer()).or_else(|| self.pin()).or_else(|| self.discovery())
    }

    fn fork(&self) -> Option<Motif> {
        if self.striker != self.taker || !attacks(self.position(), self.striker, self.prize) {
            return None;
        }
        let others = self.enemies().filter(|&other| other != self.prize && self.is_threatened(other));
        let other = others.max_by_key(|&other| self.rank(other))?;
        let mut targets = [other, self.prize];
        targets.sort_by_key(|&target| -self.rank(target));
        Some((FindingKind::Fork, vec![self.striker, targets[0], targets[1]]))
    }

    fn skewer(&self) -> Option<Motif> {
        let front = self.reply.mv.from()?;
        (self.striker == self.taker
            && self.is_threatened(front)
            && shielded_by(self.position(), self.striker, front)? == self.prize)
            .then(|| (FindingKind::Skewer, vec![self.striker, front, self.prize]))
    }

    fn pin(&self) -> Option<Motif> {
        let rear = shielded_by(self.position(), self.striker, self.prize)?;
        (self.rank(rear) >= self.rank(self.prize) + least_gain(self.position().spec()))
            .then(|| (FindingKind::Pin, vec![self.striker, self.prize, rear]))
    }

    /// The move uncovers an attack on the prize, or a check that gives it time to take the prize itself.
    fn discovery(&self) -> Option<Motif> {
        let vacated = self.ply.mv.from()?;
        let is_uncovered = |attacker, target| {
            attacker != self.striker
                && between(attacker, target).any(|square| square == vacated)
                && attacks(self.position(), attacker, target)
                && !attacks(&self.ply.before, attacker, target)
        };
        let (attacker, target) = if self.striker == self.taker {
            let king = self.enemies().find(|&square| self.rank(square) == ROYAL)?;
            (pieces_of(self.position(), self.ply.side()).find(|&own| is_uncovered(own, king))?, king)
        } else {
            is_uncovered(self.taker, self.prize).then_some((self.taker, self.prize))?
        };
        Some((FindingKind::DiscoveredAttack, vec![attacker, target]))
    }

    fn trap(&self) -> Option<Motif> {
        if self.position().in_check() || !attacks(self.position(), self.striker, self.prize) {
            return None;
        }
        let flights: Vec<Ply> =
            Ply::all(self.position()).filter(|ply| ply.mv.from() == Some(self.prize)).collect();
        // A pawn or a knight has so few squares that nobody would call it trapped.
        (flights.len() > 2 && flights.iter().all(Ply::can_be_taken))
            .then(|| (FindingKind::TrappedPiece, vec![self.striker, self.prize]))
    }

    fn enemies(&self) -> impl Iterator<Item = Square> + '_ {
        pieces_of(self.position(), !self.ply.side())
    }

    /// The worth of the piece on `square`, where a royal one is above all others.
    fn rank(&self, square: Square) -> i32 {
        let spec = self.position().spec();
        let rank = |kind| if spec.piece(kind).royal { ROYAL } else { worth(spec, kind) };
        self.position().piece_at(square).map_or(0, |piece| rank(piece.kind))
    }

    /// Whether the striker attacks the enemy on `target`, and would gain by taking it.
    fn is_threatened(&self, target: Square) -> bool {
        let least = least_gain(self.position().spec());
        let is_free = || {
            Ply::new(self.position(), Move::Pass).is_some_and(|pass| {
                let is_capture = |ply: &Ply| ply.mv.from() == Some(self.striker) && ply.takes(target);
                Ply::all(&pass.after).filter(is_capture).any(|capture| !capture.can_be_taken())
            })
        };
        attacks(self.position(), self.striker, target)
            && self.rank(target) >= least
            && (self.rank(target) > self.rank(self.striker) || is_free())
    }
}

/// The enemy behind the one on `front`, on a line along which the piece on `striker` slides.
fn shielded_by(position: &AnyPosition, striker: Square, front: Square) -> Option<Square> {
    slide(position, striker, front).filter(|_| attacks(position, striker, front))?;
    let rear = ray(front, direction(striker, front)?)
        .take_while(|&square| position.spec().contains(square))
        .find(|&square| position.piece_at(square).is_some())?;
    (position.piece_at(rear)?.side != position.piece_at(striker)?.side).then_some(rear)
}

const ROYAL: i32 = 1 << 20;

fn pieces_of(position: &AnyPosition, side: Side) -> impl Iterator<Item = Square> + '_ {
    let is_own = move |&square: &Square| position.piece_at(square).is_some_and(|piece| piece.side == side);
    position.spec().squares().filter(is_own)
}

fn attacks(position: &AnyPosition, from: Square, target: Square) -> bool {
    let reach = position.reach(from);
    reach.captures.contains(&target) || reach.shots.contains(&target)
}

/// The pattern by which the piece on `from` slides towards `to` and captures, however far.
fn slide(position: &AnyPosition, from: Square, to: Square) -> Option<Pattern> {
    let (piece, (right, down)) = (position.piece_at(from)?, direction(from, to)?);
    let way = if piece.side == Side::First { (right, -down) } else { (-right, down) };
    position.spec().piece(piece.kind).patterns.iter().copied().find(|pattern| {
        (pattern.right, pattern.forward) == way
            && pattern.range == Pattern::UNLIMITED
            && matches!(pattern.action, Action::MoveOrCapture | Action::Capture)
    })
}

/// One step from `from` towards `to`, in columns and rows, if they share a rank, a file or a diagonal.
fn direction(from: Square, to: Square) -> Option<(i8, i8)> {
    let (right, down) = (to.column() as i8 - from.column() as i8, to.row() as i8 - from.row() as i8);
    (from != to && (right == 0 || down == 0 || right.abs() == down.abs()))
        .then(|| (right.signum(), down.signum()))
}

/// The squares after `from`, to the edge of the largest board.
fn ray(from: Square, (right, down): (i8, i8)) -> impl Iterator<Item = Square> {
    let step = move |square: &Square| {
        let (column, row) =
            (square.column().checked_add_signed(right)?, square.row().checked_add_signed(down)?);
        (column < Square::SPAN && row < Square::SPAN).then(|| Square::new(column, row))
    };
    successors(step(&from), step)
}

fn between(from: Square, to: Square) -> impl Iterator<Item = Square> {
    direction(from, to)
        .into_iter()
        .flat_map(move |way| ray(from, way))
        .take_while(move |&square| square != to)
}
