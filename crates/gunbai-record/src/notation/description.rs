//! From what a text says about a move to the move itself. Every notation goes through here.

use std::cmp::Ordering;

use gunbai_core::{Kind, Move, Position, Refusal, Rule, Searchable, Side, Spec, Square};
use gunbai_games::{AnyPosition, with_position};

use super::names::Kinds;
use super::{NotationError, Style};

/// Which of several like pieces moves, as its owner sees them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Flank {
    /// 左
    Left,
    /// 直
    Straight,
    /// 右
    Right,
}

/// Which way the piece moves, as its owner sees it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Motion {
    /// 上
    Forward,
    /// 寄
    Sideways,
    /// 引
    Back,
}

impl Flank {
    /// Where `from` lies beside `to`.
    pub(crate) fn of(side: Side, from: Square, to: Square) -> Flank {
        match as_seen_by(side, from.column().cmp(&to.column())) {
            Ordering::Less => Flank::Left,
            Ordering::Equal => Flank::Straight,
            Ordering::Greater => Flank::Right,
        }
    }
}

impl Motion {
    pub(crate) fn of(side: Side, from: Square, to: Square) -> Motion {
        match as_seen_by(side, to.row().cmp(&from.row())) {
            Ordering::Less => Motion::Forward,
            Ordering::Equal => Motion::Sideways,
            Ordering::Greater => Motion::Back,
        }
    }
}

fn as_seen_by(side: Side, ordering: Ordering) -> Ordering {
    if side == Side::First { ordering } else { ordering.reverse() }
}

/// A square that a text names.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Target {
    At(Square),
    /// 同: where the last move ended.
    Same,
}

/// All that a text says about a move.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Description {
    pub side: Option<Side>,
    pub kinds: Kinds,
    pub from: Option<Square>,
    pub via: Option<Target>,
    pub to: Target,
    pub victim: Option<Square>,
    pub promotes: Option<bool>,
    /// Whether the piece comes from the hand, if the text says.
    pub drops: Option<bool>,
    pub flank: Option<Flank>,
    pub motion: Option<Motion>,
}

impl Description {
    #[inline]
    pub(crate) fn new(kinds: Kinds, to: Target) -> Description {
        let (side, from, via, victim) = (None, None, None, None);
        Description {
            side,
            kinds,
            from,
            via,
            to,
            victim,
            promotes: None,
            drops: None,
            flank: None,
            motion: None,
        }
    }

    /// The one move that fits. It may be illegal, as a foul is. `text` and `style` serve messages.
    #[inline]
    pub(crate) fn identify(
        &self,
        position: &AnyPosition,
        last_target: Option<Square>,
        text: &str,
        style: Style,
    ) -> Result<Move, NotationError> {
        let square = |target| match target {
            Target::At(square) => Ok(square),
            Target::Same => {
                last_target.ok_or_else(|| NotationError::malformed(text, "同 needs a move before it"))
            }
        };
        let (via, to) = (self.via.map(square).transpose()?, square(self.to)?);
        let refused = |refusal| NotationError::illegal(text, refusal);
        if let Some(from) = self.from {
            let kind = self.check_piece(position, from).map_err(refused)?;
            let goes_unsaid = || style == Style::Japanese && turns_over(position.spec(), kind);
            return Ok(Move::Board {
                from,
                via,
                to,
                promotes: self.promotes.unwrap_or_else(goes_unsaid),
                victim: self.victim,
            });
        }
        check_turn(position, self.side).map_err(refused)?;
        if self.drops == Some(true) {
            return Ok(self.drop(position, to));
        }
        match self.candidates(position, via, to)[..] {
            [] => Err(refused(self.nothing_reaches(position, via.unwrap_or(to)))),
            [mv] => Ok(mv),
            ref moves => {
                let choices = moves.iter().map(|&mv| super::write(position, mv, None, style)).collect();
                Err(NotationError::Ambiguous { text: gunbai_core::excerpt(text), choices })
            }
        }
    }

    #[inline]
    fn check_piece(&self, position: &AnyPosition, from: Square) -> Result<Kind, Refusal> {
        match position.piece_at(from) {
            Some(piece) if self.kinds.contains(piece.kind) && self.side != Some(!piece.side) => {
                Ok(piece.kind)
            }
            _ => Err(self.wrong_piece(position, from)),
        }
    }

    #[cold]
    fn wrong_piece(&self, position: &AnyPosition, from: Square) -> Refusal {
        let spec = position.spec();
        let square = spec.square_name(from);
        let refusal = match position.piece_at(from) {
            None => Refusal::new(Rule::NoPiece, format!("there is no piece on {square}")),
            Some(piece) if self.kinds.contains(piece.kind) => {
                let (name, owner) = (&spec.piece(piece.kind).name, spec.side_name(piece.side));
                Refusal::new(Rule::WrongSide, format!("the {name} on {square} is {owner}'s"))
            }
            Some(piece) => {
                let (found, named) = (&spec.piece(piece.kind).name, &spec.piece(self.kinds.first()).name);
                Refusal::new(Rule::NoPiece, format!("the piece on {square} is a {found}, not a {named}"))
            }
        };
        refusal.marking([from])
    }

    fn drop(&self, position: &AnyPosition, to: Square) -> Move {
        let mut drops = position
            .spec()
            .kinds()
            .filter(|&kind| self.kinds.contains(kind))
            .map(|kind| Move::Drop { kind, to });
        drops.find(|&mv| is_legal(position, mv)).unwrap_or(Move::Drop { kind: self.kinds.first(), to })
    }

    /// The legal moves that fit; if there is none, the illegal ones that come nearest.
    fn candidates(&self, position: &AnyPosition, via: Option<Square>, to: Square) -> Vec<Move> {
        let move_from = |from| {
            let mv = |promotes| Move::Board { from, via, to, promotes, victim: self.victim };
            // A promotion that the rules force may go without saying.
            mv(self
                .promotes
                .unwrap_or_else(|| !is_legal(position, mv(false)) && is_legal(position, mv(true))))
        };
        let mut moves: Vec<Move> = match via {
            Some(_) => own_pieces(position, self.kinds).map(move_from).collect(),
            None => self
                .narrow(position, origins(position, self.kinds, to), to)
                .into_iter()
                .map(move_from)
                .collect(),
        };
        let is_bare =
            (self.flank, self.motion, self.promotes, self.drops, via) == (None, None, None, None, None);
        let drop = self.drop(position, to);
        let is_held = position.in_hand(position.turn(), self.kinds.first()) > 0;
        if moves.iter().any(|&mv| is_legal(position, mv)) {
            moves.retain(|&mv| is_legal(position, mv));
        } else if is_bare && (is_legal(position, drop) || (moves.is_empty() && is_held)) {
            moves = vec![drop];
        } else if moves.is_empty() && (self.flank, self.motion) == (None, None) {
            // With a single such piece the text is clear, and the rules can say what is wrong.
            moves.extend(own_pieces(position, self.kinds).map(move_from));
            moves.truncate(usize::from(moves.len() == 1));
        } else if via.is_some() {
            moves.clear();
        }
        moves
    }

    /// Those of `origins` that 左, 上 and the like leave.
    pub(crate) fn narrow(&self, position: &AnyPosition, mut origins: Vec<Square>, to: Square) -> Vec<Square> {
        let side = position.turn();
        let motion = self.motion.or((self.flank == Some(Flank::Straight)).then_some(Motion::Forward));
        origins.retain(|&from| motion.is_none_or(|motion| Motion::of(side, from, to) == motion));
        let Some(flank) = self.flank else { return origins };
        // Pieces that range are left or right of each other; the others, of the target as well.
        origins.retain(|&from| match Flank::of(side, from, to) {
            found if flank == Flank::Straight => found == flank,
            found => found == flank || found == Flank::Straight || ranges(position, from),
        });
        let columns = origins.iter().map(|from| from.column());
        let outermost =
            if (flank == Flank::Left) == (side == Side::First) { columns.min() } else { columns.max() };
        origins.retain(|from| Some(from.column()) == outermost);
        origins
    }

    fn nothing_reaches(&self, position: &AnyPosition, to: Square) -> Refusal {
        let spec = position.spec();
        let (side, name) = (spec.side_name(position.turn()), &spec.piece(self.kinds.first()).name);
        let manner = if (self.flank, self.motion) == (None, None) { "" } else { " in that way" };
        let message = format!("{side} has no {name} that can go to {}{manner}", spec.square_name(to));
        Refusal::new(Rule::Unreachable, message).marking([to])
    }
}

/// Refuses a move whose text names the `side` that is not to move.
#[inline]
pub(crate) fn check_turn(position: &AnyPosition, side: Option<Side>) -> Result<(), Refusal> {
    if side == Some(!position.turn()) {
        let name = position.spec().side_name(position.turn());
        return Err(Refusal::new(Rule::WrongSide, format!("it is {name}'s turn")));
    }
    Ok(())
}

pub(crate) fn is_legal(position: &AnyPosition, mv: Move) -> bool {
    with_position!(position, |position| position.pack(mv).is_some())
}

/// The piece that `mv` moves or drops, before any promotion.
pub(crate) fn moving_kind(position: &AnyPosition, mv: Move) -> Option<Kind> {
    match mv {
        Move::Board { from, .. } => position.piece_at(from).map(|piece| piece.kind),
        Move::Drop { kind, .. } => Some(kind),
        Move::Pass => None,
    }
}

/// Whether `mv` does not promote, though it could.
pub(crate) fn declines_promotion(position: &AnyPosition, mv: Move) -> bool {
    match mv {
        Move::Board { from, via, to, promotes: false, victim } => {
            is_legal(position, Move::Board { from, via, to, promotes: true, victim })
        }
        _ => false,
    }
}

/// Whether `kind` changes its face with every move, as in Kyoto Shogi.
#[inline]
pub(crate) fn turns_over(spec: &Spec, kind: Kind) -> bool {
    spec.piece(kind).promotes_to.is_some_and(|face| spec.piece(face).promotes_to == Some(kind))
}

/// Whether the piece on `square` can go more than one step along some line.
pub(crate) fn ranges(position: &AnyPosition, square: Square) -> bool {
    let patterns = position.piece_at(square).map(|piece| &position.spec().piece(piece.kind).patterns);
    patterns.into_iter().flatten().any(|pattern| pattern.range > 1)
}

/// Every move that is written asks this, so the loop is compiled for each kind of position.
fn own_pieces(position: &AnyPosition, kinds: Kinds) -> impl Iterator<Item = Square> {
    let (turn, mut own) = (position.turn(), Vec::with_capacity(16));
    with_position!(position, |position| position.spec().squares().for_each(|square| {
        if position.piece_at(square).is_some_and(|piece| piece.side == turn && kinds.contains(piece.kind)) {
            own.push(square);
        }
    }));
    own.into_iter()
}

/// The mover's pieces of `kinds` that bear on `to`. A pinned one counts, as it does in print.
pub(crate) fn origins(position: &AnyPosition, kinds: Kinds, to: Square) -> Vec<Square> {
    let is_empty = position.piece_at(to).is_none();
    let bears = |&from: &Square| {
        let reach = position.reach(from);
        if is_empty {
            reach.moves.contains(&to)
        } else {
            reach.captures.contains(&to) || reach.shots.contains(&to)
        }
    };
    own_pieces(position, kinds).filter(bears).collect()
}
