//! Shots, double moves, breakthroughs, and the bans on captures.

use gunbai_core::{Rule, Stage};

use super::generate::Generator;
use super::packed::{DefinedMove, Form};
use super::sink::Sink;
use super::view::{Armies, View};
use crate::rules::{Code, Face};
use crate::set::Set;

impl<const W: usize> View<'_, W> {
    /// The rule, if any, that keeps the piece on `from` from taking the enemy on `to`, after a first step to `via`.
    #[inline]
    pub fn ban(&self, from: u8, via: Option<u8>, to: u8) -> Option<Rule> {
        let (taker, victim, lions) = (self.face_at(from), self.state.at(to).kind(), &self.rules.lions);
        if taker.cannot_take.has(victim) {
            Some(Rule::Immune)
        } else if !lions.pieces.has(victim) {
            None
        } else if lions.pieces.has(taker.code.kind()) {
            (lions.protection && self.protects_lion(from, via, to)).then_some(Rule::ProtectedLion)
        } else {
            self.state.marked.is_some_and(|marked| marked != to).then_some(Rule::CounterStrike)
        }
    }

    fn protects_lion(&self, from: u8, via: Option<u8>, to: u8) -> bool {
        let first_prey = via.and_then(|via| self.state.at(via).piece());
        if self.rules.grid.distance(from, to) <= 1
            || first_prey.is_some_and(|prey| !self.rules.lions.small_pieces.has(prey.kind))
        {
            return false;
        }
        let (taker, them) = (self.state.at(from), !self.state.turn);
        let before = Armies { own: self.pieces(them), enemy: self.pieces(!them) - Set::of(from) };
        // A small piece that is taken on the way still protects, but no longer blocks another protector.
        let after = via.map(|via| Armies { own: before.own - Set::of(via), ..before });
        [before].into_iter().chain(after).any(|armies| self.is_attacked(them, to, taker.kind(), armies))
    }

    /// Whether the piece on `from` would be attacked once it stood on `to`.
    pub fn would_be_attacked(&self, from: u8, to: u8) -> bool {
        let piece = self.state.at(from);
        let armies = self.armies(piece.side()).moved(Set::of(from), to);
        self.is_attacked(!piece.side(), to, piece.kind(), armies.swapped())
    }

    /// The pieces that a breakthrough on `to` could take along.
    pub fn breakthrough_victims(&self, to: u8) -> Set<W> {
        self.pieces(!self.state.turn) - self.state.royals.narrow() - Set::of(to)
    }

    /// Each double move of the piece on `from` that begins with one of `first_steps` and stays on the board, as its two cells.
    pub fn double_steps(&self, from: u8, first_steps: Set<W>) -> impl Iterator<Item = (u8, u8)> {
        let (face, grid) = (self.face_at(from), &self.rules.grid);
        let step = move |cell, vector| grid.offset(cell, face.code.side(), vector);
        let begun = face.ways.doubles.iter().filter_map(move |(first, seconds)| {
            Some((step(from, *first).filter(|&via| first_steps.has(via))?, seconds))
        });
        begun.flat_map(move |(via, seconds)| {
            seconds.iter().filter_map(move |&second| Some((via, step(via, second)?)))
        })
    }
}

impl<const W: usize> Generator<'_, W> {
    /// Adds the piece's moves that are not plain, and returns the targets of its plain ones.
    #[inline(never)]
    pub(super) fn special_moves(&self, face: &Face, from: u8, sink: &mut impl Sink) -> Set<W> {
        let (view, rules) = (&self.view, self.view.rules);
        let bearing = view.bearing(face, from, self.armies);
        let prey = ((bearing.captures | bearing.shots) & self.armies.enemy)
            .filtered(|to| view.ban(from, None, to).is_none());
        for to in prey & bearing.shots & self.within {
            self.offer(DefinedMove::new(Form::Shot, from, to, 0), sink);
        }
        if !face.ways.doubles.is_empty() {
            self.double_moves(face, from, prey, sink);
        }
        // A shot and a capture on one cell are written alike, so the shot stands for both.
        let mut targets = (bearing.moves & self.empty) | (prey - bearing.shots);
        if rules.breakthrough.pieces.has(face.code.kind()) {
            let arrivals = targets & self.within & rules.last_rank[view.state.turn.index()].narrow();
            arrivals.into_iter().for_each(|to| self.breakthroughs(from, to, sink));
            if !rules.breakthrough.optional {
                targets -= arrivals;
            }
        }
        targets
    }

    fn double_moves(&self, face: &Face, from: u8, prey: Set<W>, sink: &mut impl Sink) {
        let (view, enemy) = (&self.view, self.armies.enemy);
        if self.stage == Stage::Noisy && !(view.get(face.ways.leaps, from) & enemy).any() && !face.weighty {
            return;
        }
        for (via, to) in view.double_steps(from, self.empty | prey).filter(|&(_, to)| self.within.has(to)) {
            if !(to == from || self.empty.has(to) || enemy.has(to) && view.ban(from, Some(via), to).is_none())
            {
                continue;
            }
            let mv = DefinedMove::new(Form::Double, from, to, via);
            let may_promote =
                face.promoted.is_some() && face.may_promote(from, to, enemy.has(via) || enemy.has(to));
            if may_promote {
                self.offer(mv.promoting(), sink);
            }
            if !(may_promote && face.must_promote.has(to)) {
                self.offer(mv, sink);
            }
        }
    }

    fn breakthroughs(&self, from: u8, to: u8, sink: &mut impl Sink) {
        let rule = self.view.rules.breakthrough;
        if rule.only_if_safe && self.view.would_be_attacked(from, to) {
            return;
        }
        let victims = self.view.breakthrough_victims(to);
        for victim in if victims.any() || rule.optional { victims } else { Set::of(to) } {
            self.offer(DefinedMove::new(Form::Breakthrough, from, to, victim), sink);
        }
    }

    /// Adds `mv` if it is wanted and does not leave the king attacked.
    #[inline(always)]
    fn offer(&self, mv: DefinedMove, sink: &mut impl Sink) {
        let wanted = match self.stage {
            Stage::Noisy => is_noisy(self.view.rules, self.view.state, mv),
            Stage::Quiet => !is_noisy(self.view.rules, self.view.state, mv),
            Stage::All | Stage::Checks => true,
        };
        if wanted && (self.king.is_none() || !self.exposes_king(mv)) {
            sink.add(mv);
        }
    }

    #[inline(never)]
    fn exposes_king(&self, mv: DefinedMove) -> bool {
        let View { rules, state, .. } = self.view;
        let mut next = state.clone();
        next.apply(rules, mv, &mut ());
        View::<W>::new(rules, &next).is_checked(state.turn)
    }
}

#[inline(always)]
pub(super) fn is_noisy(rules: &crate::Rules, state: &super::State, mv: DefinedMove) -> bool {
    state.victims(mv) != [Code::NONE; 2] || mv.promotes() && rules.face(state.at(mv.from())).weighty
}
