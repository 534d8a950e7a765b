//! The rules for kings that enter the enemy camp.

use gunbai_core::{EnteringKingRule, Kind, Outcome, Reason, Side};

use crate::ShogiPosition;
use crate::bitboard::{Bitboard, Cell};
use crate::piece::{BISHOP, GOLD, KING, KNIGHT, LANCE, PAWN, ROOK, SILVER, Token};

/// The points of one side's pieces at the start of an even game.
const FULL_ARMY: u32 = 27;

/// The piece on `cell` at the start of an even game.
fn starting_token(cell: Cell) -> Token {
    const HOME_RANK: [Kind; 9] = [LANCE, KNIGHT, SILVER, GOLD, KING, GOLD, SILVER, KNIGHT, LANCE];
    let (side, own) = match cell.row() {
        5.. => (Side::First, cell),
        _ => (Side::Second, Cell::clamped(80 - cell.index())),
    };
    match (own.column(), own.row()) {
        (column, 8) => Token::new(side, HOME_RANK[column as usize]),
        (1, 7) => Token::new(side, BISHOP),
        (7, 7) => Token::new(side, ROOK),
        (_, 6) => Token::new(side, PAWN),
        _ => Token::NONE,
    }
}

impl ShogiPosition {
    /// The points of the hand of `side` and of its pieces in `area`.
    fn points(&self, side: Side, area: Bitboard) -> u32 {
        let pieces = self.side(side) & area;
        let large = pieces & (self.moving_as(BISHOP) | self.moving_as(ROOK));
        let kings = u32::from(self.king(side).is_some_and(|king| area.has(king)));
        pieces.len() - kings + 4 * large.len() + self.hand(side).weighed([1, 1, 1, 1, 5, 5, 1, 0])
    }

    #[inline(always)]
    fn has_entered(&self, side: Side) -> bool {
        self.king(side).is_some_and(|king| Bitboard::zone(side).has(king))
    }

    /// The points that each side has given, if this is the usual start less some pieces of one side.
    pub(crate) fn points_given(&self) -> [u8; 2] {
        let unplayed = self.hands.iter().all(|hand| hand.is_empty())
            && self.occupied().into_iter().all(|cell| self.at(cell) == starting_token(cell));
        let missing = Side::BOTH.map(|side| FULL_ARMY.saturating_sub(self.points(side, Bitboard::ALL)) as u8);
        if unplayed && missing.contains(&0) { missing } else { [0; 2] }
    }

    #[inline(always)]
    pub(crate) fn declared(&self, rule: EnteringKingRule, given: [u8; 2]) -> Option<Outcome> {
        if self.has_entered(self.turn) { self.declared_after_entering(rule, given) } else { None }
    }

    fn declared_after_entering(&self, rule: EnteringKingRule, given: [u8; 2]) -> Option<Outcome> {
        let (us, zone) = (self.turn, Bitboard::zone(self.turn));
        let companions = (self.side(us) & zone).len() - 1;
        if companions < 10 || !self.checkers.is_empty() {
            return None;
        }
        match (rule, us, self.points(us, zone) + u32::from(given[us.index()])) {
            (EnteringKingRule::Points27, Side::First, 28..)
            | (EnteringKingRule::Points27, Side::Second, 27..)
            | (EnteringKingRule::Points24, _, 31..) => Some(Outcome::win(us, Reason::Declaration)),
            (EnteringKingRule::Points24, _, 24..) => Some(Outcome::draw(Reason::Declaration)),
            _ => None,
        }
    }

    /// The side whose king is on the other king's starting square. If both are, the side to move came first.
    #[inline(always)]
    pub(crate) fn side_on_throne(&self) -> Option<Side> {
        [self.turn, !self.turn]
            .into_iter()
            .find(|&side| self.king(side) == Cell::at(4, 8 * side.index() as i32))
    }

    pub(crate) fn counted_impasse(&self, given: [u8; 2]) -> Option<Outcome> {
        let enough = |side: Side| self.points(side, Bitboard::ALL) + u32::from(given[side.index()]) >= 24;
        Side::BOTH.iter().all(|&side| self.has_entered(side)).then(|| match Side::BOTH.map(enough) {
            [true, false] => Outcome::win(Side::First, Reason::Impasse),
            [false, true] => Outcome::win(Side::Second, Reason::Impasse),
            _ => Outcome::draw(Reason::Impasse),
        })
    }
}
