//! The face that a defined position shows to the hot loops.
//!
//! The large methods are compiled once, here, rather than again in each crate that searches. Only the
//! evaluation, which counts many sets, gains enough from the instruction set to be compiled for it.

use gunbai_core::{Isa, Kind, Move, Observer, Searchable, Side, Square, Stage};

use super::packed::DefinedMove;
use super::sink::Counter;
use super::{DefinedPosition, special, tactics};
use crate::rules::Code;

impl DefinedPosition {
    pub(super) fn list(&self, stage: Stage, moves: &mut Vec<DefinedMove>) {
        let first = moves.len();
        viewed!(self.rules, &self.state, |view| view.generate(stage, moves));
        if stage == Stage::Checks {
            let all = moves.split_off(first);
            moves.extend(all.into_iter().filter(|&mv| self.checks(mv)));
        }
    }

    fn count(&self) -> u64 {
        let mut counter = Counter(0);
        viewed!(self.rules, &self.state, |view| view.generate(Stage::All, &mut counter));
        counter.0
    }

    fn allows(&self, mv: DefinedMove) -> bool {
        viewed!(self.rules, &self.state, |view| view.is_legal(mv))
    }

    fn checks(&self, mv: DefinedMove) -> bool {
        viewed!(self.rules, &self.state, |view| view.gives_check(mv))
    }

    fn wins_exchange(&self, mv: DefinedMove, threshold: i32) -> bool {
        viewed!(self.rules, &self.state, |view| view.exchange_at_least(mv, threshold))
    }

    fn quick_mate(&self) -> Option<DefinedMove> {
        viewed!(self.rules, &self.state, |view| view.mate_in_one())
    }
}

impl Searchable for DefinedPosition {
    type Packed = DefinedMove;

    const CELLS: usize = 256;

    #[inline]
    fn cell(&self, square: Square) -> usize {
        self.rules.grid.cell(square).unwrap_or(0).into()
    }

    fn unpack(&self, mv: DefinedMove) -> Move {
        mv.unpack(&self.rules.grid)
    }

    fn pack(&self, mv: Move) -> Option<DefinedMove> {
        let to = self.rules.grid.cell(mv.to())?;
        let like = match mv {
            Move::Board { from, .. } => DefinedMove::plain(self.rules.grid.cell(from)?, to),
            Move::Drop { kind, .. } => DefinedMove::drop(kind, to),
            Move::Pass => return None,
        };
        let mut moves = Vec::new();
        viewed!(self.rules, &self.state, |view| view.generate_like(like, &mut moves));
        moves.into_iter().find(|&packed| self.unpack(packed) == mv)
    }

    #[inline(always)]
    fn generate<I: Isa>(&self, _: I, stage: Stage, moves: &mut Vec<DefinedMove>) {
        self.list(stage, moves);
    }

    #[inline(always)]
    fn count_moves<I: Isa>(&self, _: I) -> u64 {
        self.count()
    }

    #[inline(always)]
    fn is_legal<I: Isa>(&self, _: I, mv: DefinedMove) -> bool {
        self.allows(mv)
    }

    #[inline(always)]
    fn make<I: Isa>(&mut self, _: I, mv: DefinedMove, observer: &mut impl Observer) {
        self.state.apply(self.rules, mv, observer);
        self.state.settle(self.rules);
    }

    #[inline(always)]
    fn pass<I: Isa>(&mut self, _: I) {
        self.state.mark(None);
        self.state.hand_over();
        self.state.settle(self.rules);
    }

    #[inline(always)]
    fn gives_check<I: Isa>(&self, _: I, mv: DefinedMove) -> bool {
        self.checks(mv)
    }

    #[inline(always)]
    fn is_noisy(&self, mv: DefinedMove) -> bool {
        special::is_noisy(self.rules, &self.state, mv)
    }

    fn is_dominated(&self, mv: DefinedMove) -> bool {
        viewed!(self.rules, &self.state, |view| view.is_dominated(mv))
    }

    #[inline(always)]
    fn mover(&self, mv: DefinedMove) -> Kind {
        self.state.mover(mv).kind()
    }

    #[inline(always)]
    fn captured(&self, mv: DefinedMove) -> Option<Kind> {
        let [first, second] = self.state.victims(mv);
        let rank = |code: Code| (self.rules.face(code).royal, self.rules.face(code).value);
        let best = if second != Code::NONE && rank(second) > rank(first) { second } else { first };
        best.piece().map(|piece| piece.kind)
    }

    #[inline(always)]
    fn gain(&self, mv: DefinedMove) -> i32 {
        tactics::gain(self.rules, &self.state, mv)
    }

    #[inline(always)]
    fn exchange_at_least<I: Isa>(&self, _: I, mv: DefinedMove, threshold: i32) -> bool {
        self.wins_exchange(mv, threshold)
    }

    #[inline(always)]
    fn mate_in_one<I: Isa>(&self, _: I) -> Option<DefinedMove> {
        self.quick_mate()
    }

    #[inline(never)]
    fn evaluate<I: Isa>(&self, isa: I) -> i32 {
        isa.run(
            #[inline(always)]
            || viewed!(self.rules, &self.state, |view| view.evaluate()),
        )
    }

    #[inline(always)]
    fn king_cell(&self, side: Side) -> Option<usize> {
        self.state.royals_of(side).first().map(usize::from)
    }

    #[inline(always)]
    fn board_key(&self) -> u64 {
        self.state.board_key
    }

    #[inline(always)]
    fn likely_key_after(&self, mv: DefinedMove) -> Option<u64> {
        Some(self.state.likely_key_after(self.rules, mv))
    }
}
