//! An engine's line played through the rules, and the material that changes hands in it.

use std::cmp::Reverse;

use gunbai_core::{Effects, Kind, Move, Piece, Position, Side, Spec, Square};
use gunbai_games::AnyPosition;

use super::Trade;

/// The far end of an engine's line is not to be trusted, and no player would have seen it.
const HORIZON: usize = 12;
/// A gain counts if its chief piece is taken within this many plies.
const LATEST_CAPTURE: usize = 7;
/// A longer way to a gain explains nothing to a player.
const LONGEST_GAIN: usize = 9;
/// Nor does a trade of more pieces.
const LARGEST_TRADE: usize = 4;
/// A gain counts if it is still there this many plies later.
const HOLDS_FOR: usize = 3;

/// What it is worth to take a piece. Where pieces go to the hand, a promoted one costs its owner more
/// than it brings.
pub fn worth(spec: &Spec, kind: Kind) -> i32 {
    (spec.piece(kind).value + spec.piece(as_taken(spec, kind)).value) / 2
}

/// The least gain that explains a mistake. In a game with drops, pawns come and go.
pub fn least_gain(spec: &Spec) -> i32 {
    if spec.has_hands() { 200 } else { 100 }
}

fn as_taken(spec: &Spec, kind: Kind) -> Kind {
    spec.piece(kind).promoted_from.filter(|_| spec.has_hands()).unwrap_or(kind)
}

/// A legal move with what it did.
pub struct Ply {
    pub before: AnyPosition,
    pub mv: Move,
    pub after: AnyPosition,
    pub effects: Effects,
}

impl Ply {
    pub fn new(before: &AnyPosition, mv: Move) -> Option<Ply> {
        let mut after = before.clone();
        after.play(mv).ok()?;
        Some(Ply { effects: Effects::between(before, mv, &after), before: before.clone(), mv, after })
    }

    /// Each legal move of `position`.
    pub fn all(position: &AnyPosition) -> impl Iterator<Item = Ply> + '_ {
        position.legal_moves().into_iter().filter_map(|mv| Ply::new(position, mv))
    }

    pub fn side(&self) -> Side {
        self.before.turn()
    }

    /// Where the piece that moved is now, if it is on the board.
    pub fn stands_on(&self) -> Option<Square> {
        let square = if self.effects.shot { self.mv.from() } else { self.mv.target() };
        square.filter(|_| !self.effects.breakthrough)
    }

    pub fn takes(&self, square: Square) -> bool {
        self.effects.removed.iter().any(|&(taken, _)| taken == square)
    }

    /// Whether the opponent could now take the piece that moved.
    pub fn can_be_taken(&self) -> bool {
        self.stands_on().is_some_and(|square| Ply::all(&self.after).any(|reply| reply.takes(square)))
    }
}

/// Material that a side wins in a line, and keeps.
pub struct Gain {
    /// How many plies it takes.
    pub plies: usize,
    pub worth: i32,
    pub trade: Trade,
    /// The ply that takes the best piece of the trade, and that piece's square.
    pub capture: (usize, Square),
}

/// A piece that leaves the board.
struct Casualty {
    ply: usize,
    square: Square,
    /// Not promoted, if it promoted only on the move by which it came there.
    piece: Piece,
}

pub struct Replay {
    pub spec: &'static Spec,
    pub plies: Vec<Ply>,
}

impl Replay {
    /// `moves` from `position`, as far as they are legal and within the horizon.
    pub fn new(position: &AnyPosition, moves: &[Move]) -> Replay {
        let mut plies: Vec<Ply> = Vec::new();
        for &mv in moves.iter().take(HORIZON) {
            let Some(ply) = Ply::new(plies.last().map_or(position, |last| &last.after), mv) else { break };
            plies.push(ply);
        }
        Replay { spec: position.spec(), plies }
    }

    /// The first `count` moves.
    pub fn moves(&self, count: usize) -> Vec<Move> {
        self.plies[..count].iter().map(|ply| ply.mv).collect()
    }

    /// The first material that `side` wins and keeps.
    pub fn gain(&self, side: Side) -> Option<Gain> {
        let settled: Vec<usize> = (1..=self.plies.len()).filter(|&count| self.is_settled(count)).collect();
        let holds = |&count: &usize| {
            let mut soon = settled.iter().filter(|later| (count..=count + HOLDS_FOR).contains(later));
            soon.all(|&later| self.balance(side, later) >= least_gain(self.spec))
        };
        let settled_at = settled.iter().copied().find(holds)?;
        let plies = self.plies[..settled_at].iter().rposition(|ply| !ply.effects.removed.is_empty())? + 1;
        let trade = self.trade(side, plies);
        let prize = Piece { side: !side, kind: *trade.won.first()? };
        let capture = self
            .casualties(plies.min(LATEST_CAPTURE))
            .find(|casualty| casualty.piece == prize && self.plies[casualty.ply].side() == side)?;
        let capture = (capture.ply, capture.square);
        let counts = plies <= LONGEST_GAIN
            && trade.won.len() + trade.given.len() <= LARGEST_TRADE
            && worth(self.spec, prize.kind) >= least_gain(self.spec)
            && !self.is_sacrifice(capture);
        counts.then(|| Gain { plies, worth: self.balance(side, plies), trade, capture })
    }

    /// Whether the engine, later in its line, puts the piece that is taken in the way of its own accord:
    /// not to take back, to answer a check or to flee. That tells nothing about the move under review.
    fn is_sacrifice(&self, (index, square): (usize, Square)) -> bool {
        let [.., earlier, offer] = &self.plies[..index] else { return false };
        let takes_back = !earlier.effects.removed.is_empty() && earlier.stands_on() == Some(square);
        let flees = || {
            let pass = Ply::new(&offer.before, Move::Pass).zip(offer.mv.from());
            pass.is_some_and(|(pass, from)| Ply::all(&pass.after).any(|ply| ply.takes(from)))
        };
        offer.stands_on() == Some(square) && !takes_back && !offer.before.in_check() && !flees()
    }

    /// Whether no exchange is under way after `count` plies. A check may only put off a recapture.
    fn is_settled(&self, count: usize) -> bool {
        let last = &self.plies[count - 1];
        match self.plies.get(count) {
            Some(next) => next.effects.removed.is_empty() && !last.after.in_check() && !next.after.in_check(),
            None => !last.effects.removed.is_empty() && !last.can_be_taken(),
        }
    }

    /// The pieces of either side that leave the board in the first `count` plies.
    fn casualties(&self, count: usize) -> impl Iterator<Item = Casualty> + '_ {
        self.plies[..count].iter().enumerate().flat_map(move |(index, ply)| {
            let breaks_through = ply.mv.from().filter(|_| ply.effects.breakthrough);
            let own = breaks_through.and_then(|from| Some((from, ply.before.piece_at(from)?)));
            ply.effects.removed.iter().copied().chain(own).map(move |(square, piece)| {
                let arrival = self.plies[..index].iter().rfind(|earlier| earlier.stands_on() == Some(square));
                let promotion = arrival.filter(|arrival| arrival.mv.promotes());
                let plain = promotion.and_then(|promotion| promotion.before.piece_at(promotion.mv.from()?));
                Casualty { ply: index, square, piece: plain.unwrap_or(piece) }
            })
        })
    }

    fn balance(&self, side: Side, count: usize) -> i32 {
        let signed = |piece: Piece| worth(self.spec, piece.kind) * if piece.side == side { -1 } else { 1 };
        self.casualties(count).map(|casualty| signed(casualty.piece)).sum()
    }

    fn trade(&self, side: Side, count: usize) -> Trade {
        let mut trade = Trade::default();
        for Casualty { piece, .. } in self.casualties(count) {
            let Trade { won, given } = &mut trade;
            let (own, other) = if piece.side == side { (given, won) } else { (won, given) };
            let is_alike = |&kind: &Kind| as_taken(self.spec, kind) == as_taken(self.spec, piece.kind);
            match other.iter().position(is_alike) {
                Some(place) => drop(other.remove(place)),
                None => own.push(piece.kind),
            }
        }
        for kinds in [&mut trade.won, &mut trade.given] {
            kinds.sort_by_key(|&kind| (Reverse(worth(self.spec, kind)), kind));
        }
        trade
    }
}
