//! The hand-made evaluation. Material and placement are kept up by each move; the rest is read off
//! the pieces' threats, so it needs no knowledge of any one game.

use gunbai_core::Side;

use super::view::View;
use super::weights::{Danger, WITH_DROPS, WITHOUT_DROPS, Weights};
use crate::set::Set;

/// A piece worth less than this counts as a pawn.
const LESSER: i32 = 200;

/// What one side holds and threatens.
struct Army<const W: usize> {
    side: Side,
    /// 0 for the side to move, and 1 for the other.
    waits: usize,
    threats: Set<W>,
    /// The threats of all but the royal pieces, of the lesser pieces, and of two pieces at once.
    by_men: Set<W>,
    by_lesser: Set<W>,
    twice: Set<W>,
    /// The pieces that are neither royal nor lesser.
    greater: Set<W>,
    /// The material in hand, counting at most two of a kind.
    reserves: i32,
    activity: i32,
}

impl<const W: usize> View<'_, W> {
    #[inline(always)]
    pub fn evaluate(&self) -> i32 {
        let weights = if self.rules.slots.is_empty() { &WITHOUT_DROPS } else { &WITH_DROPS };
        let us = self.state.turn;
        let (ours, theirs) = (self.survey(us, weights), self.survey(!us, weights));
        let material = if us == Side::First { self.state.score } else { -self.state.score };
        material + weights.tempo + self.standing(&ours, &theirs, weights)
            - self.standing(&theirs, &ours, weights)
    }

    #[inline(always)]
    fn survey(&self, side: Side, weights: &Weights) -> Army<W> {
        let (armies, grid, none) = (self.armies(side), &self.rules.grid, Set::EMPTY);
        let (own_king, enemy_king) = (self.royals(side).first(), self.royals(!side).first());
        let waits = usize::from(side != self.state.turn);
        let mut army = Army {
            side,
            waits,
            threats: none,
            by_men: none,
            by_lesser: none,
            twice: none,
            greater: none,
            reserves: 0,
            activity: 0,
        };
        for from in armies.own {
            let face = self.face_at(from);
            let threats = self.threats(face, from, armies);
            army.twice |= army.threats & threats;
            army.threats |= threats;
            if face.royal {
                continue;
            }
            army.by_men |= threats;
            if face.value < LESSER {
                army.by_lesser |= threats;
            } else {
                army.greater |= Set::of(from);
                army.activity +=
                    weights.mobility[usize::from(face.short_range)] * (threats - armies.own).len();
            }
            if face.short_range {
                let by_distance = |table: &[i32], king: Option<u8>| {
                    king.and_then(|king| table.get(usize::from(grid.distance(from, king)) - 1))
                        .map_or(0, |&bonus| bonus)
                };
                let approach = by_distance(&weights.approach, enemy_king) * face.value.min(1200);
                army.activity +=
                    (approach + by_distance(&weights.shelter, own_king) * face.value.min(400)) / 400;
            }
        }
        for (slot, &count) in self.rules.slots.iter().zip(&self.state.hands[side.index()]) {
            army.reserves += slot.value * i32::from(count.min(2));
            army.activity += weights.variety * i32::from(count > 0);
        }
        army
    }

    #[inline(always)]
    fn standing(&self, own: &Army<W>, enemy: &Army<W>, weights: &Weights) -> i32 {
        let armies = self.armies(own.side);
        let loose = armies.own - self.state.royals.narrow() - own.threats;
        let space = own.threats - enemy.threats - armies.all();
        let zone = self.rules.zones[own.side.index()].narrow();
        let mut score = own.activity + weights.reserves[own.waits] * own.reserves / 1000;
        score += weights.space[0] * space.len() + weights.space[1] * (space & zone).len();
        score -= weights.loose * loose.len()
            + weights.hanging[own.waits] * (loose & own.greater & enemy.threats).len()
            + weights.harried[own.waits] * (own.greater & enemy.by_lesser).len();
        if let Some(king) = self.royals(own.side).single() {
            score += weights.room * self.get(self.rules.neighbours, king).len();
            score -= self.king_danger(king, own, enemy, &weights.danger);
        }
        score
    }

    #[inline(always)]
    fn king_danger(&self, king: u8, own: &Army<W>, enemy: &Army<W>, weights: &Danger) -> i32 {
        let (rules, armies) = (self.rules, self.armies(own.side));
        let ring = self.get(rules.neighbours, king);
        let weak = (ring & enemy.threats) - own.by_men;
        let mut danger = weights.base[own.waits]
            + weights.attacked * (ring & enemy.threats).len()
            + weights.weak * weak.len()
            + weights.attacked_twice * (ring & enemy.twice).len()
            + weights.undefended * (ring - own.by_men).len()
            + weights.reserves * enemy.reserves.min(2500) / 1000
            + weights.flights[(ring - armies.own - enemy.threats).len().min(3) as usize];
        let safe = rules.grid.all.narrow() - armies.all() - own.by_men - (ring - enemy.threats);
        for (slot, &count) in rules.slots.iter().zip(&self.state.hands[enemy.side.index()]) {
            // Where its own such piece would strike from the king's cell, the enemy's gives check.
            let mirror = rules.face(slot.faces[own.side.index()][0]);
            if count > 0 && (self.plain_reach(mirror, king, armies.all()) & safe).any() {
                danger += weights.drop_check[usize::from(slot.value >= LESSER)];
            }
        }
        let danger = danger.clamp(0, 900);
        weights.linear * danger / 64 + weights.quadratic * danger * danger / 16_384
    }
}
