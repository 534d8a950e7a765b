//! A position seen through sets of the width that its board needs, and who attacks what in it.

use gunbai_core::{Action, Kind, Side};

use super::State;
use super::packed::{DefinedMove, Form};
use crate::Rules;
use crate::rules::{Face, SetsByCell, Shape, Way};
use crate::set::Set;

#[derive(Clone, Copy)]
pub(crate) struct View<'a, const W: usize> {
    pub rules: &'a Rules,
    pub state: &'a State,
    pool: &'a [[u64; W]],
}

/// Who stands where, as one side sees it. It may differ from the state's, to ask "what if".
#[derive(Clone, Copy)]
pub(crate) struct Armies<const W: usize> {
    pub own: Set<W>,
    pub enemy: Set<W>,
}

impl<const W: usize> Armies<W> {
    #[inline(always)]
    pub fn all(self) -> Set<W> {
        self.own | self.enemy
    }

    #[inline(always)]
    pub fn swapped(self) -> Armies<W> {
        Armies { own: self.enemy, enemy: self.own }
    }

    /// The armies after one's own piece has left `origin` and taken `to`.
    #[inline(always)]
    pub fn moved(self, origin: Set<W>, to: u8) -> Armies<W> {
        Armies { own: (self.own - origin) | Set::of(to), enemy: self.enemy - Set::of(to) }
    }
}

/// The cells on which a piece could act in each way, whatever stands on them.
#[derive(Clone, Copy)]
pub(crate) struct Bearing<const W: usize> {
    pub moves: Set<W>,
    pub captures: Set<W>,
    pub shots: Set<W>,
}

impl<'a, const W: usize> View<'a, W> {
    #[inline(always)]
    pub fn new(rules: &'a Rules, state: &'a State) -> Self {
        View { rules, state, pool: rules.pool.as_chunks().0 }
    }

    #[inline(always)]
    pub fn get(&self, table: SetsByCell, cell: u8) -> Set<W> {
        Set(self.pool[table.0 as usize + usize::from(cell)])
    }

    #[inline(always)]
    fn holds(&self, table: SetsByCell, cell: u8, member: u8) -> bool {
        self.pool[table.0 as usize + usize::from(cell)][usize::from(member >> 6) % W] >> (member & 63) & 1
            == 1
    }

    #[inline(always)]
    pub fn face_at(&self, cell: u8) -> &'a Face {
        self.rules.face(self.state.at(cell))
    }

    #[inline(always)]
    pub fn pieces(&self, side: Side) -> Set<W> {
        self.state.sides[side.index()].narrow()
    }

    #[inline(always)]
    pub fn royals(&self, side: Side) -> Set<W> {
        self.pieces(side) & self.state.royals.narrow()
    }

    #[inline(always)]
    pub fn armies(&self, side: Side) -> Armies<W> {
        Armies { own: self.pieces(side), enemy: self.pieces(!side) }
    }

    /// The cells of a piece's plain leaps and slides.
    #[inline(always)]
    pub fn plain_reach(&self, face: &Face, from: u8, occupied: Set<W>) -> Set<W> {
        let mut reach = self.get(face.ways.leaps, from);
        if face.ways.blockable {
            for &ray in &face.ways.rising {
                reach |= self.get(ray, from).until(occupied, true);
            }
            for &ray in &face.ways.falling {
                reach |= self.get(ray, from).until(occupied, false);
            }
        }
        reach
    }

    fn along(&self, way: &Way, from: u8, armies: Armies<W>) -> Set<W> {
        let targets = self.get(way.targets, from);
        match way.shape {
            Shape::Leaps => targets,
            Shape::Ray { ascending, friends } => {
                let mut blockers = armies.own & targets;
                for _ in 0..blockers.len().min(friends.into()) {
                    blockers -= blockers.until(blockers, ascending);
                }
                targets.until(blockers | armies.enemy, ascending)
            }
            Shape::Route { passes, friends } => {
                let passed = self.get(passes, from);
                let open = !(passed & armies.enemy).any() && (passed & armies.own).len() <= friends.into();
                if open { targets } else { Set::EMPTY }
            }
        }
    }

    pub fn bearing(&self, face: &Face, from: u8, armies: Armies<W>) -> Bearing<W> {
        let plain = self.plain_reach(face, from, armies.all());
        let mut bearing = Bearing { moves: plain, captures: plain, shots: Set::EMPTY };
        for way in &face.ways.others {
            let reach = self.along(way, from, armies);
            match way.action {
                Action::Move => bearing.moves |= reach,
                Action::Capture => bearing.captures |= reach,
                Action::Shoot => bearing.shots |= reach,
                _ => (bearing.moves, bearing.captures) = (bearing.moves | reach, bearing.captures | reach),
            }
        }
        bearing
    }

    /// The cells on which a piece could capture or shoot an enemy.
    #[inline(always)]
    pub fn threats(&self, face: &Face, from: u8, armies: Armies<W>) -> Set<W> {
        if face.ways.others.is_empty() {
            return self.plain_reach(face, from, armies.all());
        }
        let bearing = self.bearing(face, from, armies);
        bearing.captures | bearing.shots
    }

    /// Whether a piece could capture or shoot a `victim` on `cell`.
    #[inline(always)]
    pub fn threatens(&self, face: &Face, from: u8, cell: u8, victim: Kind, armies: Armies<W>) -> bool {
        self.holds(face.ways.span, from, cell)
            && !face.cannot_take.has(victim)
            && (!face.ways.blockable || self.is_unblocked(face, from, cell, armies))
    }

    fn is_unblocked(&self, face: &Face, from: u8, cell: u8, armies: Armies<W>) -> bool {
        let ascending = cell > from;
        let rays = if ascending { &face.ways.rising } else { &face.ways.falling };
        let slides = |&ray| {
            self.holds(ray, from, cell) && self.get(ray, from).until(armies.all(), ascending).has(cell)
        };
        let reaches = |way: &Way| {
            way.action != Action::Move
                && self.holds(way.targets, from, cell)
                && self.along(way, from, armies).has(cell)
        };
        self.holds(face.ways.leaps, from, cell)
            || rays.iter().any(slides)
            || face.ways.others.iter().any(reaches)
    }

    /// Those of `pieces`, which are of `side`, that stand where some kind could threaten `cell`.
    #[inline(always)]
    pub fn candidates(&self, side: Side, cell: u8, pieces: Set<W>) -> Set<W> {
        pieces & self.get(self.rules.sources[side.index()], cell)
    }

    /// Whether a piece of `side`, whose `armies` these are, threatens a `victim` on `cell`.
    /// Each of its pieces must stand where the state has it.
    #[inline]
    pub fn is_attacked(&self, side: Side, cell: u8, victim: Kind, armies: Armies<W>) -> bool {
        for from in self.candidates(side, cell, armies.own) {
            if self.threatens(self.face_at(from), from, cell, victim, armies) {
                return true;
            }
        }
        false
    }

    /// The enemies that threaten the piece on `cell`.
    pub fn attackers(&self, cell: u8) -> Set<W> {
        let victim = self.state.at(cell);
        let armies = self.armies(!victim.side());
        armies.own.filtered(|from| self.threatens(self.face_at(from), from, cell, victim.kind(), armies))
    }

    /// Whether the piece on `cell` is attacked.
    #[inline(always)]
    pub fn is_in_danger(&self, cell: u8) -> bool {
        let victim = self.state.at(cell);
        self.is_attacked(!victim.side(), cell, victim.kind(), self.armies(!victim.side()))
    }

    /// Whether any royal piece of `side` is attacked.
    #[inline(always)]
    pub fn is_checked(&self, side: Side) -> bool {
        for royal in self.royals(side) {
            if self.is_in_danger(royal) {
                return true;
            }
        }
        false
    }

    /// Calls `visit` with the cells on each way by which a piece could threaten `cell`, if it can be blocked.
    #[inline(always)]
    pub fn paths(&self, face: &Face, from: u8, cell: u8, mut visit: impl FnMut(Set<W>)) {
        if !face.ways.blockable || !self.holds(face.ways.span, from, cell) {
            return;
        }
        let (ascending, goal) = (cell > from, Set::of(cell));
        let between = |ray| self.get(ray, from).until(goal, ascending) - goal;
        for &ray in if ascending { &face.ways.rising } else { &face.ways.falling } {
            if self.holds(ray, from, cell) {
                visit(between(ray));
            }
        }
        for way in face.ways.others.iter().filter(|way| self.holds(way.targets, from, cell)) {
            match way.shape {
                Shape::Leaps => {}
                Shape::Ray { .. } => visit(between(way.targets)),
                Shape::Route { passes, .. } => visit(self.get(passes, from)),
            }
        }
    }

    /// The piece that `mv` leaves on its target.
    #[inline(always)]
    pub fn arrival(&self, mv: DefinedMove) -> &'a Face {
        self.rules.face(self.state.arrival(self.rules, mv))
    }

    /// The cell that `mv` starts from; none for a drop.
    #[inline(always)]
    pub fn origin(&self, mv: DefinedMove) -> Set<W> {
        if mv.form() == Form::Drop { Set::EMPTY } else { Set::of(mv.from()) }
    }

    pub fn gives_check(&self, mv: DefinedMove) -> bool {
        if !matches!(mv.form(), Form::Plain | Form::Drop) {
            return self.state.after(self.rules, mv).in_check;
        }
        let (us, to, face) = (self.state.turn, mv.to(), self.arrival(mv));
        let armies = self.armies(us).moved(self.origin(mv), to);
        // Where check must be answered, the opponent is not in check yet, and a drop uncovers nothing.
        let others_matter = mv.form() != Form::Drop || self.rules.end.by_capture;
        for royal in self.royals(!us) - Set::of(to) {
            let victim = self.state.at(royal).kind();
            if self.threatens(face, to, royal, victim, armies) {
                return true;
            }
            if others_matter {
                for from in self.candidates(us, royal, armies.own - Set::of(to)) {
                    if self.threatens(self.face_at(from), from, royal, victim, armies) {
                        return true;
                    }
                }
            }
        }
        false
    }
}
