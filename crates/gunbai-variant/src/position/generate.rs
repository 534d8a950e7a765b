//! The legal moves.
//!
//! A plain move can expose its king only by leaving a cell: whatever it captures, it blocks in turn.
//! So only the king, a lone blocker, and answers to a check are tested. Moves that take a piece
//! without landing on it are rare enough to be played out; `special` has those.

use gunbai_core::Stage;

use super::packed::{DefinedMove, Form};
use super::sink::{Finder, Sink};
use super::view::{Armies, View};
use crate::rules::Face;
use crate::set::Set;

/// One run of the generator.
pub(super) struct Generator<'a, const W: usize> {
    pub view: View<'a, W>,
    pub armies: Armies<W>,
    pub empty: Set<W>,
    /// Which moves are wanted; `Checks` counts as `All`.
    pub stage: Stage,
    /// The targets that are wanted.
    pub within: Set<W>,
    /// The royal piece that may not be left attacked.
    pub king: Option<u8>,
    /// The pieces whose moves could leave it so.
    suspects: Set<W>,
    /// The cells on which a piece could answer a check; all if there is none.
    answers: Set<W>,
}

impl<const W: usize> View<'_, W> {
    pub fn generate(&self, stage: Stage, sink: &mut impl Sink) {
        if self.state.is_won() {
            return;
        }
        let generator = Generator::new(*self, stage, Set::FULL);
        // The king goes first because it is the likeliest to show that a check is not mate.
        let king = generator.king.map_or(Set::EMPTY, Set::of);
        generator.board_moves(king, sink);
        generator.board_moves(generator.armies.own - king, sink);
        if stage != Stage::Noisy && !sink.is_done() {
            generator.drops(sink);
        }
    }

    pub fn has_moves(&self) -> bool {
        let mut finder = Finder { sought: None, found: false };
        self.generate(Stage::All, &mut finder);
        finder.found
    }

    /// Generates the moves that share the origin and the target of `mv`, which may be anything.
    pub fn generate_like(&self, mv: DefinedMove, sink: &mut impl Sink) {
        let cells = self.rules.grid.cells;
        if self.state.is_won() || usize::from(mv.from().max(mv.to())) >= cells {
            return;
        }
        let generator = Generator::new(*self, Stage::All, Set::of(mv.to()));
        if mv.form() == Form::Drop {
            generator.drops(sink);
        } else {
            generator.board_moves(generator.armies.own & Set::of(mv.from()), sink);
        }
    }

    /// The files on which a piece with this face stands.
    pub fn files_of(&self, face: &Face) -> Set<W> {
        let (grid, mut files) = (&self.rules.grid, Set::EMPTY);
        for cell in self.pieces(face.code.side()) {
            if self.state.at(cell) == face.code {
                files |= grid.files[usize::from(grid.square(cell).column())].narrow();
            }
        }
        files
    }

    #[inline(never)]
    pub fn mates(&self, mv: DefinedMove) -> bool {
        let next = self.state.after(self.rules, mv);
        next.in_check && !next.is_won() && !View::<W>::new(self.rules, &next).has_moves()
    }
}

impl<'a, const W: usize> Generator<'a, W> {
    #[inline(always)]
    fn new(view: View<'a, W>, stage: Stage, within: Set<W>) -> Self {
        let us = view.state.turn;
        let armies = view.armies(us);
        let empty = view.rules.grid.all.narrow() - armies.all();
        let king = view.royals(us).first().filter(|_| !view.rules.end.by_capture);
        let (mut suspects, mut answers) = (Set::EMPTY, Set::FULL);
        if let Some(king) = king {
            let victim = view.state.at(king).kind();
            for from in view.candidates(!us, king, armies.enemy) {
                let face = view.face_at(from);
                let mut line = Set::of(from);
                view.paths(face, from, king, |path| {
                    line |= path;
                    if (path & armies.own).single().is_some() {
                        suspects |= path;
                    }
                });
                if view.state.in_check && view.threatens(face, from, king, victim, armies.swapped()) {
                    answers &= line;
                    suspects = Set::FULL;
                }
            }
        }
        Generator { view, armies, empty, stage, within, king, suspects, answers }
    }

    #[inline(never)]
    fn board_moves(&self, origins: Set<W>, sink: &mut impl Sink) {
        let general = self.view.state.marked.is_some();
        for from in origins {
            if sink.is_done() {
                return;
            }
            let face = self.view.face_at(from);
            let targets = if face.special || general {
                self.special_moves(face, from, sink)
            } else {
                self.view.plain_reach(face, from, self.armies.all()) - self.armies.own
            };
            self.plain_moves(face, from, targets & self.within, sink);
        }
    }

    /// Adds the wanted and legal moves among those from `from` to `targets`.
    #[inline(always)]
    fn plain_moves(&self, face: &Face, from: u8, targets: Set<W>, sink: &mut impl Sink) {
        let enemy = self.armies.enemy;
        let mut promoting = face.promotions(from, targets, enemy);
        let mut staying = targets - (promoting & face.must_promote.narrow());
        let noisy_promotions = if face.weighty { Set::FULL } else { enemy };
        match self.stage {
            Stage::Noisy => (staying, promoting) = (staying & enemy, promoting & noisy_promotions),
            Stage::Quiet => (staying, promoting) = (staying - enemy, promoting - noisy_promotions),
            Stage::All | Stage::Checks => {}
        }
        if !(staying | promoting).any() {
            return;
        }
        if self.king == Some(from) {
            staying = self.refuges(face, from, staying);
        } else if self.suspects.has(from) {
            let safe = self.shielding(Set::of(from), staying | promoting);
            (staying, promoting) = (staying & safe, promoting & safe);
        }
        let unaimed = DefinedMove::plain(from, 0);
        if promoting.any() {
            sink.add_each(unaimed.promoting(), promoting);
        }
        sink.add_each(unaimed, staying);
    }

    /// Those of `targets` on which the king would not be attacked.
    fn refuges(&self, king: &Face, from: u8, mut targets: Set<W>) -> Set<W> {
        let armies = Armies { own: self.armies.enemy, enemy: self.armies.own - Set::of(from) };
        for cell in armies.own {
            let face = self.view.face_at(cell);
            if (self.view.get(face.ways.span, cell) & targets).any()
                && !face.cannot_take.has(king.code.kind())
            {
                targets -= self.view.threats(face, cell, armies);
            }
        }
        targets
    }

    /// Those of `targets` to which another piece can go from `origin` and leave the king unattacked.
    fn shielding(&self, origin: Set<W>, targets: Set<W>) -> Set<W> {
        let Some(king) = self.king else { return targets };
        let (them, victim) = (!self.view.state.turn, self.view.state.at(king).kind());
        (targets & self.answers).filtered(|to| {
            !self.view.is_attacked(them, king, victim, self.armies.moved(origin, to).swapped())
        })
    }

    fn drops(&self, sink: &mut impl Sink) {
        let View { rules, state, .. } = self.view;
        let (us, hand) = (state.turn, &state.hands[state.turn.index()]);
        if *hand == [0; _] {
            return;
        }
        let open = self.empty & self.within;
        let open = if state.in_check { self.shielding(Set::EMPTY, open) } else { open };
        if !open.any() {
            return;
        }
        for (slot, _) in rules.slots.iter().zip(hand).filter(|&(_, &count)| count > 0) {
            for &code in &slot.faces[us.index()] {
                let (face, kind) = (rules.face(code), code.kind());
                let mut targets = open & face.drop_cells.narrow();
                if rules.drops.one_per_file.has(kind) {
                    targets -= self.view.files_of(face);
                }
                if rules.drops.no_mate.has(kind)
                    && let Some(royal) = self.view.royals(!us).first()
                {
                    let checks = targets & self.view.get(face.ways.sources, royal);
                    targets -= checks.filtered(|to| self.drop_mates(face, to, royal));
                }
                sink.add_each(DefinedMove::drop(kind, 0), targets);
            }
        }
    }

    fn drop_mates(&self, face: &Face, to: u8, royal: u8) -> bool {
        let (view, king) = (&self.view, self.view.face_at(royal));
        let armies = Armies { own: self.armies.own, enemy: self.armies.enemy - Set::of(royal) };
        let is_taken = !king.special
            && view.get(king.ways.leaps, royal).has(to)
            && !view.is_attacked(view.state.turn, to, king.code.kind(), armies);
        !is_taken && view.mates(DefinedMove::drop(face.code.kind(), to))
    }
}
