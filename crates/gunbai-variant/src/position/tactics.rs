//! What the search asks about a move before it plays it.

use gunbai_core::Side;

use super::State;
use super::packed::{DefinedMove, Form};
use super::sink::Finder;
use super::view::{Armies, View};
use crate::Rules;
use crate::rules::{Code, Face};
use crate::set::Set;

/// What an exchange counts for the loss of a side's last royal piece.
const GAME: i32 = 20_000;

#[inline(always)]
fn prize(rules: &Rules, state: &State, code: Code) -> i32 {
    let face = rules.face(code);
    if face.royal && state.royals_of(code.side()).single().is_some() {
        GAME
    } else {
        face.prize.max(1000 * i32::from(face.royal))
    }
}

/// The material that `mv` wins at once.
#[inline(always)]
pub(super) fn gain(rules: &Rules, state: &State, mv: DefinedMove) -> i32 {
    let [first, second] = state.victims(mv);
    let mut gain = prize(rules, state, first) + prize(rules, state, second);
    if mv.promotes() || mv.form() == Form::Breakthrough {
        let face = rules.face(state.at(mv.from()));
        gain += face.promoted.filter(|_| mv.promotes()).map_or(0, |promoted| rules.face(promoted).value)
            - face.value;
    }
    gain
}

impl<'a, const W: usize> View<'a, W> {
    pub fn exchange_at_least(&self, mv: DefinedMove, threshold: i32) -> bool {
        let View { rules, state, .. } = *self;
        let mut balance = gain(rules, state, mv) - threshold;
        if balance < 0 || balance + threshold >= GAME || matches!(mv.form(), Form::Shot | Form::Breakthrough)
        {
            return balance >= 0;
        }
        let (cell, mut standing, mut side) = (mv.to(), self.arrival(mv), !state.turn);
        if balance >= prize(rules, state, standing.code) {
            return true;
        }
        let second = mv.second_target().map_or(Set::EMPTY, Set::of);
        let mut armies = self.armies(state.turn).moved(self.origin(mv), cell).swapped();
        armies.own -= second;
        // `balance` is the mover's surplus. Each side takes only while the result is against it.
        while let Some((from, taker, stays)) = self.cheapest_taker(side, cell, standing, armies) {
            let won = prize(rules, state, standing.code);
            let is_mover = side == state.turn;
            balance += if is_mover { won } else { -won };
            if stays || won == GAME || (balance >= 0) != is_mover {
                break;
            }
            armies = armies.moved(Set::of(from), cell).swapped();
            (standing, side) = (taker, !side);
        }
        balance >= 0
    }

    /// The best piece with which `side` could take `victim` on `cell`, and whether it need not land there.
    #[inline(always)]
    fn cheapest_taker(
        &self,
        side: Side,
        cell: u8,
        victim: &Face,
        armies: Armies<W>,
    ) -> Option<(u8, &'a Face, bool)> {
        let mut best = (None, i32::MAX);
        for from in self.candidates(side, cell, armies.own) {
            let face = self.face_at(from);
            if !self.threatens(face, from, cell, victim.code.kind(), armies) {
                continue;
            }
            if face.special
                && (self.double_steps(from, Set::of(cell)).next().is_some()
                    || self.bearing(face, from, armies).shots.has(cell))
            {
                return Some((from, face, true));
            }
            let cost = if face.royal { GAME } else { face.prize };
            if cost < best.1 {
                best = (Some((from, face, false)), cost);
            }
        }
        best.0
    }

    pub fn is_legal(&self, mv: DefinedMove) -> bool {
        let mut finder = Finder { sought: Some(mv), found: false };
        self.generate_like(mv, &mut finder);
        finder.found
    }

    pub fn is_dominated(&self, mv: DefinedMove) -> bool {
        let View { rules, state, .. } = *self;
        if rules.end.by_capture && state.in_check && self.royals(state.turn).single().is_some() {
            let next = state.after(rules, mv);
            let view = View::<W>::new(rules, &next);
            if next.decided.is_none()
                && view.royals(state.turn).single().is_some_and(|king| view.is_in_danger(king))
            {
                return true;
            }
        }
        let (from, to) = (mv.from(), mv.to());
        match mv.form() {
            Form::Plain => {
                let face = self.face_at(from);
                face.outclassed && !mv.promotes() && face.may_promote(from, to, state.at(to) != Code::NONE)
            }
            // A first step that takes nothing only spells a leap or a pass in another way.
            Form::Double if state.at(mv.extra()) == Code::NONE => {
                let empty = Set::FULL - self.armies(state.turn).all();
                let is_first_pass =
                    || self.double_steps(from, empty).next().is_some_and(|(via, _)| via == mv.extra());
                to != from || !is_first_pass()
            }
            _ => false,
        }
    }

    /// A capture of the last royal piece, or a mate by a drop next to it.
    pub fn mate_in_one(&self) -> Option<DefinedMove> {
        let View { rules, state, .. } = *self;
        let us = state.turn;
        let royal = self.royals(!us).single().filter(|_| !state.is_won())?;
        if rules.end.by_capture {
            let takers = if self.is_in_danger(royal) { self.attackers(royal) } else { return None };
            let captures = takers.into_iter().map(|from| DefinedMove::plain(from, royal));
            return captures.flat_map(|mv| [mv, mv.promoting()]).find(|&mv| self.is_legal(mv));
        }
        if state.hands[us.index()] == [0; _] { None } else { self.mating_drop(royal) }
    }

    fn mating_drop(&self, royal: u8) -> Option<DefinedMove> {
        let View { rules, state, .. } = *self;
        let us = state.turn;
        let armies = Armies { own: self.pieces(us), enemy: self.pieces(!us) - Set::of(royal) };
        let steps = self.get(self.face_at(royal).ways.leaps, royal) - armies.enemy;
        let mut covered = Set::EMPTY;
        for from in armies.own {
            let face = self.face_at(from);
            if (self.get(face.ways.span, from) & steps).any() {
                covered |= self.threats(face, from, armies);
            }
        }
        let (flights, supported) = (steps - covered, (steps & covered) - armies.own);
        if !supported.any() {
            return None;
        }
        for (slot, _) in rules.slots.iter().zip(state.hands[us.index()]).filter(|&(_, count)| count > 0) {
            for &code in slot.faces[us.index()].iter().filter(|code| !rules.drops.no_mate.has(code.kind())) {
                let face = rules.face(code);
                for to in supported & self.get(face.ways.sources, royal) {
                    let mv = DefinedMove::drop(code.kind(), to);
                    if !(flights - self.get(face.ways.span, to)).any()
                        && !self.is_attacked(!us, to, code.kind(), armies.swapped())
                        && self.is_legal(mv)
                        && self.mates(mv)
                    {
                        return Some(mv);
                    }
                }
            }
        }
        None
    }
}
