//! Shogi's rules for kings that enter the enemy camp, in games that keep them.

use gunbai_core::{EnteringKingRule, Kind, Outcome, Reason, Side};

use super::DefinedPosition;
use crate::set::Wide;

impl DefinedPosition {
    fn points_of(&self, kind: Kind) -> u32 {
        match self.rules.spec.piece(kind).royal {
            true => 0,
            false if self.rules.end.five_points.has(kind) => 5,
            false => 1,
        }
    }

    /// The points of the hand of `side` and of its pieces in `area`.
    fn points(&self, side: Side, area: Wide) -> u32 {
        let placed = (self.state.sides[side.index()] & area)
            .into_iter()
            .map(|cell| self.points_of(self.state.at(cell).kind()));
        let held = self.rules.drops.hand.iter().zip(self.state.hands[side.index()]);
        placed.chain(held.map(|(&kind, count)| self.points_of(kind) * u32::from(count))).sum()
    }

    /// The enemy camp, if the king of `side` stands in it.
    #[inline]
    fn camp_entered(&self, side: Side) -> Option<Wide> {
        let king = self.state.royals_of(side).first()?;
        Some(self.rules.face(self.state.at(king)).zone).filter(|zone| zone.has(king))
    }

    /// The points that each side has given, if this is the usual start less some pieces of one side.
    pub(super) fn points_given(&self) -> [u8; 2] {
        let start = DefinedPosition::start(self.rules);
        let occupied = self.state.sides[0] | self.state.sides[1];
        let unplayed = self.state.hands == start.state.hands
            && occupied.into_iter().all(|cell| self.state.at(cell) == start.state.at(cell));
        let missing = Side::BOTH.map(|side| {
            start
                .points(side, Wide::FULL)
                .saturating_sub(self.points(side, Wide::FULL))
                .try_into()
                .unwrap_or(u8::MAX)
        });
        if unplayed && missing.contains(&0) { missing } else { [0; 2] }
    }

    pub(super) fn declared(&self, rule: EnteringKingRule, given: [u8; 2]) -> Option<Outcome> {
        let us = self.state.turn;
        let camp = self.camp_entered(us)?;
        if self.state.in_check || (self.state.sides[us.index()] & camp).len() <= 10 {
            return None;
        }
        match (rule, us, self.points(us, camp) + u32::from(given[us.index()])) {
            (EnteringKingRule::Points27, Side::First, 28..)
            | (EnteringKingRule::Points27, Side::Second, 27..)
            | (EnteringKingRule::Points24, _, 31..) => Some(Outcome::win(us, Reason::Declaration)),
            (EnteringKingRule::Points24, _, 24..) => Some(Outcome::draw(Reason::Declaration)),
            _ => None,
        }
    }

    pub(super) fn side_on_throne(&self) -> Option<Side> {
        let sits = |side: Side| {
            self.rules.thrones[(!side).index()].is_some_and(|cell| self.state.royals_of(side).has(cell))
        };
        [self.state.turn, !self.state.turn].into_iter().find(|&side| sits(side))
    }

    pub(super) fn counted_impasse(&self, given: [u8; 2]) -> Option<Outcome> {
        let enough = |side: Side| self.points(side, Wide::FULL) + u32::from(given[side.index()]) >= 24;
        Side::BOTH.iter().all(|&side| self.camp_entered(side).is_some()).then(|| {
            match Side::BOTH.map(enough) {
                [true, false] => Outcome::win(Side::First, Reason::Impasse),
                [false, true] => Outcome::win(Side::Second, Reason::Impasse),
                _ => Outcome::draw(Reason::Impasse),
            }
        })
    }
}
