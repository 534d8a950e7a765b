//! The hand-made evaluation. Material and placement are kept up by each move; the rest is read off
//! the pieces' threats, so it needs no knowledge of any one game.

use gunbai_core::Side;

use super::view::View;
use crate::set::Set;

/// The weights that differ between games with drops and games without.
struct Weights {
    tempo: i32,
    /// For each square that a long-range piece bears on, and that a short-range one does.
    mobility: [i32; 2],
    /// For a short-range piece, by its distance from the enemy king and from its own.
    approach: [i32; 8],
    shelter: [i32; 4],
    loose: i32,
    hanging: i32,
}

const WITH_DROPS: Weights = Weights {
    tempo: 40,
    mobility: [9, 5],
    approach: [0, 50, 40, 15, 0, 0, 0, 0],
    shelter: [0, 35, 20, 0],
    loose: 15,
    hanging: 40,
};

const WITHOUT_DROPS: Weights = Weights {
    tempo: 15,
    mobility: [4, 1],
    approach: [0, 40, 40, 30, 20, 12, 6, 2],
    shelter: [0, 22, 8, 0],
    loose: 4,
    hanging: 25,
};

/// The cells that one side threatens.
#[derive(Clone, Copy)]
struct Control<const W: usize> {
    /// With any piece but a royal one.
    by_men: Set<W>,
    all: Set<W>,
    twice: Set<W>,
}

impl<const W: usize> View<'_, W> {
    pub fn evaluate(&self) -> i32 {
        let weights = if self.rules.slots.is_empty() { &WITHOUT_DROPS } else { &WITH_DROPS };
        let us = self.state.turn;
        let (ours, our_control) = self.activity(us, weights);
        let (theirs, their_control) = self.activity(!us, weights);
        let material = if us == Side::First { self.state.score } else { -self.state.score };
        material + weights.tempo + ours - theirs - self.trouble(us, our_control, their_control, weights)
            + self.trouble(!us, their_control, our_control, weights)
    }

    #[inline(always)]
    fn activity(&self, side: Side, weights: &Weights) -> (i32, Control<W>) {
        let (armies, grid) = (self.armies(side), &self.rules.grid);
        let (own_king, enemy_king) = (self.royals(side).first(), self.royals(!side).first());
        let mut control = Control { by_men: Set::EMPTY, all: Set::EMPTY, twice: Set::EMPTY };
        let mut score = 0;
        for from in armies.own {
            let face = self.face_at(from);
            let threats = self.threats(face, from, armies);
            control.twice |= control.all & threats;
            control.all |= threats;
            if face.royal {
                continue;
            }
            control.by_men |= threats;
            score += weights.mobility[usize::from(face.short_range)] * (threats - armies.own).len();
            if face.short_range {
                let by_distance = |table: &[i32], king: Option<u8>| {
                    king.and_then(|king| table.get(usize::from(grid.distance(from, king))).copied())
                        .unwrap_or(0)
                };
                score += by_distance(&weights.approach, enemy_king) * face.value.min(1200) / 400
                    + by_distance(&weights.shelter, own_king) * face.value.min(400) / 400;
            }
        }
        (score, control)
    }

    /// What `side` should fear.
    #[inline(always)]
    fn trouble(&self, side: Side, own: Control<W>, enemy: Control<W>, weights: &Weights) -> i32 {
        let loose = self.pieces(side) - self.state.royals.narrow() - own.all;
        let danger = self.royals(side).single().map_or(0, |king| self.king_danger(side, king, own, enemy));
        danger + weights.loose * loose.len() + weights.hanging * (loose & enemy.all).len()
    }

    #[inline(always)]
    fn king_danger(&self, side: Side, king: u8, own: Control<W>, enemy: Control<W>) -> i32 {
        let View { rules, state, .. } = *self;
        let armies = self.armies(side);
        let ring = self.get(rules.neighbours, king);
        let attacked = ring & enemy.all;
        let flights = (ring - armies.own - enemy.all).len().min(3);
        let mut danger =
            22 * attacked.len() + 22 * (attacked - own.by_men).len() + 22 * (ring & enemy.twice).len();
        let safe = rules.grid.all.narrow() - armies.all() - own.by_men - (ring - enemy.all);
        let mut reserves = 0;
        for (slot, count) in
            rules.slots.iter().zip(state.hands[(!side).index()]).filter(|&(_, count)| count > 0)
        {
            reserves += slot.value * i32::from(count.min(2));
            let face = rules.face(slot.faces[(!side).index()][0]);
            // Where its own such piece would strike from the king's cell, the enemy's gives check.
            let mirror = rules.face(slot.faces[side.index()][0]);
            if (self.plain_reach(mirror, king, armies.all()) & safe).any() {
                danger += 10 + face.value.min(500) / 20;
            }
        }
        danger += reserves.min(2000) / 30;
        let danger = danger * (8 - flights) / 6;
        (danger / 2 + danger * danger / 400).min(1500)
    }
}
