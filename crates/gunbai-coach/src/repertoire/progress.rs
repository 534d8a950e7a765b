//! How far a side has come with its plan, and which moves would take it further.
//!
//! All of it is read off the game, so take-backs and games that are taken up halfway need no care.

use gunbai_core::{Move, Piece, Position, Square, hash_key};
use gunbai_games::{AnyGame, AnyPosition, Variant};

use super::Style;
use super::plan::{CastlePlan, Plan, Repertoire, Waypoint};
use crate::pattern::{Viewpoint, rectangle};
use crate::{Names, knowledge};

/// No plan is followed after this ply.
const LAST_PLY: u32 = 60;

/// What the plan of the side to move asks for now.
#[derive(Debug)]
pub(super) struct Agenda {
    /// Legal moves that further the plan, the most pressing first. It may be that none does yet.
    pub moves: Vec<Move>,
    /// The squares of the pieces that the plan still has to bring or keep somewhere.
    pub reserved: Vec<Square>,
    /// Whether the opening, or a first castle, is still to come.
    pub pressing: bool,
    /// Whether the fight has not begun.
    pub in_opening: bool,
}

/// A piece that a plan names, followed through the game.
struct Trail {
    /// Where it is now.
    square: Square,
    /// Where each of its moves ended.
    visited: Vec<Square>,
}

/// A waypoint that its piece has yet to reach, in the board's own squares.
struct Errand {
    home: Square,
    /// Where the piece is now, or the waypoint before.
    from: Square,
    to: Square,
    /// Whether it is the piece's next.
    next: bool,
    /// Whether the piece has left its route, as it does to recapture.
    astray: bool,
}

impl Agenda {
    /// The agenda under the plan that `seed` draws from `style`, unless that plan is finished.
    pub fn of(game: &AnyGame, style: Style, seed: u64) -> Option<Agenda> {
        let position = game.position();
        if style == Style::None || position.ply() > LAST_PLY {
            return None;
        }
        let repertoire = knowledge::repertoire(Variant::of(position))?;
        let viewpoint = repertoire.viewpoints[position.turn().index()];
        let (side, names) = (viewpoint.side, Names::of(game));
        let mut random = fastrand::Rng::with_seed(hash_key(seed));
        let plan = choose_plan(repertoire, style, game, &names, &mut random)?;
        let castle = choose_castle(repertoire, plan, game, &mut random);

        let castle_moves = castle.iter().flat_map(|castle| &castle.moves);
        let waypoints: Vec<_> = plan.moves.iter().chain(castle_moves.clone()).chain(&plan.then).collect();
        let unbuilt = castle.is_some_and(|castle| !names.has(side, &castle.castle.id));
        let kept: Vec<_> = castle_moves.filter(|_| unbuilt).map(|it| viewpoint.square(it.home)).collect();
        let errands = errands(game, viewpoint, &waypoints, &kept);
        if errands.is_empty() {
            return None;
        }

        let legal = position.legal_moves();
        let replies =
            plan.replies.iter().filter(|(when, _)| names.in_opening() && when.matches(position, viewpoint));
        let mut moves: Vec<_> =
            replies.map(|&(_, mv)| viewpoint.turn_move(mv)).filter(|mv| legal.contains(mv)).collect();
        for (index, errand) in errands.iter().enumerate().filter(|(_, errand)| errand.next) {
            let obstructs = |mv: &Move| errands[..index].iter().any(|earlier| earlier.needs(mv.to()));
            moves.extend(errand.first_move(position, &legal).filter(|mv| !obstructs(mv)));
        }

        let placed = waypoints.iter().filter_map(|waypoint| Trail::of(game, viewpoint, waypoint));
        let has_opening = if plan.needs_partner {
            names.opening(side).is_some()
        } else {
            names.has(side, &plan.opening.id)
        };
        Some(Agenda {
            moves,
            reserved: placed.map(|trail| trail.square).collect(),
            pressing: (names.in_opening() && !has_opening)
                || (castle.is_some() && names.castle(side).is_none()),
            in_opening: names.in_opening(),
        })
    }
}

/// The plan that is drawn, unless the game has already become the opening of another, as it may have if it
/// was begun without us.
fn choose_plan(
    repertoire: &'static Repertoire,
    style: Style,
    game: &AnyGame,
    names: &Names,
    random: &mut fastrand::Rng,
) -> Option<&'static Plan> {
    let side = game.position().turn();
    let viewpoint = repertoire.viewpoints[side.index()];
    let mut plans: Vec<_> = repertoire.plans.iter().filter(|plan| style.allows(plan)).collect();
    // A handicap may take away a piece that a plan needs.
    let is_equipped = |plan: &&Plan| plan.moves.iter().all(|it| starts_at_home(game, viewpoint, it));
    if plans.iter().any(is_equipped) {
        plans.retain(is_equipped);
    }
    let mut lot = random.u32(..plans.iter().map(|plan| plan.weight).sum::<u32>().max(1));
    let drawn = *plans.iter().find(|plan| lot.checked_sub(plan.weight).map(|rest| lot = rest).is_none())?;
    let catalogue = knowledge::catalogue(Variant::of(game.start()))?;
    let played =
        names.earned(side).iter().find_map(|earned| plans.iter().find(|plan| plan.opening == earned.name));
    let other = played.filter(|plan| !catalogue.refines(&drawn.opening.id, &plan.opening.id));
    Some(other.copied().unwrap_or(drawn))
}

/// The castle is settled by the position in which the king first moves.
fn choose_castle(
    repertoire: &'static Repertoire,
    plan: &Plan,
    game: &AnyGame,
    random: &mut fastrand::Rng,
) -> Option<&'static CastlePlan> {
    let side = game.position().turn();
    let moves_king = |(position, mv): &(&AnyPosition, &Move)| {
        let piece = mv.from().and_then(|from| position.piece_at(from));
        piece.is_some_and(|piece| piece.side == side && game.spec().piece(piece.kind).royal)
    };
    let position =
        game.positions().iter().zip(game.moves()).find(moves_king).map_or(game.position(), |it| it.0);
    let mut castles: Vec<_> = plan.castles.iter().map(|&index| &repertoire.castles[index]).collect();
    random.shuffle(&mut castles);
    castles.into_iter().min_by_key(|castle| match &castle.when {
        Some(when) if when.matches(position, repertoire.viewpoints[side.index()]) => 0,
        None => 1,
        Some(_) => 2,
    })
}

/// What is left of `waypoints`, in their order. A piece whose home is in `kept` goes back to its
/// last waypoint if it was drawn away, but only once.
fn errands(game: &AnyGame, viewpoint: Viewpoint, waypoints: &[&Waypoint], kept: &[Square]) -> Vec<Errand> {
    let mut errands: Vec<Errand> = Vec::new();
    for (index, waypoint) in waypoints.iter().enumerate() {
        let Some(trail) = Trail::of(game, viewpoint, waypoint) else { continue };
        let (home, to) = (viewpoint.square(waypoint.home), viewpoint.square(waypoint.to));
        let route = |part: &[&Waypoint]| -> Vec<_> {
            part.iter().filter(|it| it.home == waypoint.home).map(|it| viewpoint.square(it.to)).collect()
        };
        let (behind, ahead) = (route(&waypoints[..index]), route(&waypoints[index..]));
        let visits =
            |square| trail.visited.iter().filter(|&&it| it == square).count() + usize::from(square == home);
        let returns = ahead.iter().all(|&it| it == to) && kept.contains(&home) && visits(to) == 1;
        if trail.square == to || (ahead.iter().any(|&square| visits(square) > 0) && !returns) {
            continue;
        }
        let before = errands.iter().rfind(|errand| errand.home == home).map(|errand| errand.to);
        let astray = trail.square != behind.last().copied().unwrap_or(home);
        errands.push(Errand {
            home,
            from: before.unwrap_or(trail.square),
            to,
            next: before.is_none(),
            astray,
        });
    }
    errands
}

fn starts_at_home(game: &AnyGame, viewpoint: Viewpoint, waypoint: &Waypoint) -> bool {
    game.start().piece_at(viewpoint.square(waypoint.home))
        == Some(Piece { side: viewpoint.side, kind: waypoint.kind })
}

impl Trail {
    /// The trail of the piece of `waypoint`, unless it is missing, captured or promoted.
    fn of(game: &AnyGame, viewpoint: Viewpoint, waypoint: &Waypoint) -> Option<Trail> {
        let piece = Some(Piece { side: viewpoint.side, kind: waypoint.kind });
        let mut trail = Trail { square: viewpoint.square(waypoint.home), visited: Vec::new() };
        for (mv, after) in game.moves().iter().zip(&game.positions()[1..]) {
            // A piece that shoots stays where it is.
            if mv.from() == Some(trail.square) && after.piece_at(trail.square).is_none() {
                trail.square = mv.to();
                trail.visited.push(trail.square);
            }
            if after.piece_at(trail.square) != piece {
                return None;
            }
        }
        starts_at_home(game, viewpoint, waypoint).then_some(trail)
    }
}

impl Errand {
    /// Whether another piece on `square` would be in the way.
    fn needs(&self, square: Square) -> bool {
        let straight = self.from.row() == self.to.row() || self.from.column() == self.to.column();
        square == self.to || (straight && rectangle(self.from, self.to).any(|it| it == square))
    }

    /// The move to the waypoint. A piece that is astray may take two.
    fn first_move(&self, position: &AnyPosition, legal: &[Move]) -> Option<Move> {
        let mut own: Vec<_> = legal.iter().copied().filter(|mv| mv.from() == Some(self.from)).collect();
        own.retain(|mv| !mv.promotes() && position.piece_at(mv.to()).is_none());
        // The order of generation may change between releases; the choice should not.
        own.sort_unstable();
        let leads_on = |mv: &&Move| {
            let mut next = position.clone();
            self.astray && next.play(**mv).is_ok() && next.reach(mv.to()).moves.contains(&self.to)
        };
        own.iter().find(|mv| mv.to() == self.to).or_else(|| own.iter().find(leads_on)).copied()
    }
}
