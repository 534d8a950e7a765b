//! The endings that the pieces alone show.

use gunbai_core::{Outcome, Reason, Side};

use super::view::View;
use crate::set::Set;

impl<const W: usize> View<'_, W> {
    pub fn ending(&self) -> Option<Outcome> {
        let (end, waiting) = (&self.rules.end, self.state.turn);
        let mover = !waiting;
        if end.by_capture
            && self.rules.has_royals
            && let Some(loser) = [waiting, mover].into_iter().find(|&side| !self.royals(side).any())
        {
            return Some(Outcome::win(!loser, Reason::KingCaptured));
        }
        if end.essential.any()
            && let Some(loser) = [mover, waiting].into_iter().find(|&side| self.lacks_essentials(side))
        {
            return Some(Outcome::win(!loser, Reason::NoSoldiers));
        }
        if self.rules.goal.pieces.any()
            && let Some(winner) = [mover, waiting].into_iter().find(|&side| self.has_reached_goal(side))
        {
            return Some(Outcome::win(winner, Reason::Try));
        }
        if end.bare_king_loses || end.bare_kings_draw { self.baring() } else { None }
    }

    fn lacks_essentials(&self, side: Side) -> bool {
        let essential = self.rules.end.essential;
        let mut held = self.rules.drops.hand.iter().zip(self.state.hands[side.index()]);
        !self.pieces(side).into_iter().any(|cell| essential.has(self.state.at(cell).kind()))
            && !held.any(|(&kind, count)| count > 0 && essential.has(kind))
    }

    fn has_reached_goal(&self, side: Side) -> bool {
        let goal = self.rules.goal;
        (self.pieces(side) & self.rules.goal_cells[side.index()].narrow()).into_iter().any(|cell| {
            goal.pieces.has(self.state.at(cell).kind()) && !(goal.only_if_safe && self.is_in_danger(cell))
        })
    }

    fn is_alive(&self, cell: u8) -> bool {
        !self.face_at(cell).ways.stuck.has(cell)
    }

    /// The royal piece of `side`, if that is all it has that could ever move.
    fn bare_king(&self, side: Side) -> Option<u8> {
        let king = self.royals(side).single()?;
        let alone = !(self.pieces(side) - Set::of(king)).into_iter().any(|cell| self.is_alive(cell));
        (alone && self.state.hands[side.index()] == [0; _]).then_some(king)
    }

    fn baring(&self) -> Option<Outcome> {
        let end = &self.rules.end;
        match Side::BOTH.map(|side| self.bare_king(side)) {
            [None, None] => None,
            [Some(first), Some(second)] => {
                let is_calm = !self.is_in_danger(first) && !self.is_in_danger(second);
                (end.bare_kings_draw && is_calm).then_some(Outcome::draw(Reason::BareKings))
            }
            [Some(king), None] | [None, Some(king)] => {
                let winner = !self.state.at(king).side();
                (end.bare_king_loses && self.is_past_hope(king, winner))
                    .then_some(Outcome::win(winner, Reason::BareKing))
            }
        }
    }

    /// Whether the bare `king` can neither take a royal piece nor bare the other king in return.
    fn is_past_hope(&self, king: u8, winner: Side) -> bool {
        let ignored = self.rules.end.bare_king_ignores;
        let army = self
            .pieces(winner)
            .filtered(|cell| self.is_alive(cell) && !ignored.has(self.state.at(cell).kind()));
        let held: i32 = self.state.hands[winner.index()].iter().map(|&count| i32::from(count)).sum();
        let within_reach = army & self.threats(self.face_at(king), king, self.armies(!winner));
        self.royals(winner).any()
            && !self.is_checked(winner)
            && army.len() + held > 1 + i32::from(within_reach.any())
    }
}
