//! What a position stores, and how a move changes it.

use gunbai_core::{Kind, Observer, Outcome, Piece, Side, hash_key};

use super::packed::{DefinedMove, Form};
use crate::Rules;
use crate::definition::HAND_SLOTS;
use crate::rules::Code;
use crate::set::Wide;

const TURN_KEY: u64 = hash_key(0);

/// A position without its rules, so that a start can be checked before they are kept for good.
#[derive(Clone, Debug)]
pub(crate) struct State {
    board: [Code; 256],
    pub sides: [Wide; 2],
    pub royals: Wide,
    pub hands: [[u8; HAND_SLOTS]; 2],
    pub board_key: u64,
    /// A sum, so that a count needs no key of its own.
    pub hand_key: u64,
    /// Material and placement, for the first player.
    pub score: i32,
    pub ply: u32,
    pub quiet_plies: u32,
    pub turn: Side,
    /// Where a lion was just taken by a piece that is not one.
    pub marked: Option<u8>,
    pub in_check: bool,
    pub decided: Option<Outcome>,
}

const _: () = assert!(size_of::<State>() <= 424);

impl State {
    pub fn empty() -> State {
        State {
            board: [Code::NONE; 256],
            sides: [Wide::EMPTY; 2],
            royals: Wide::EMPTY,
            hands: [[0; HAND_SLOTS]; 2],
            board_key: 0,
            hand_key: 0,
            score: 0,
            ply: 0,
            quiet_plies: 0,
            turn: Side::First,
            marked: None,
            in_check: false,
            decided: None,
        }
    }

    #[inline(always)]
    pub fn at(&self, cell: u8) -> Code {
        self.board[usize::from(cell)]
    }

    #[inline(always)]
    pub fn royals_of(&self, side: Side) -> Wide {
        self.royals & self.sides[side.index()]
    }

    /// Whether someone has won, so that there are no moves.
    #[inline(always)]
    pub fn is_won(&self) -> bool {
        self.decided.is_some_and(|outcome| outcome.winner.is_some())
    }

    /// The piece that makes `mv`, before any promotion.
    #[inline(always)]
    pub fn mover(&self, mv: DefinedMove) -> Code {
        if mv.form() == Form::Drop { Code::new(self.turn, Kind(mv.extra())) } else { self.at(mv.from()) }
    }

    /// The piece that makes `mv`, after any promotion.
    #[inline(always)]
    pub fn arrival(&self, rules: &Rules, mv: DefinedMove) -> Code {
        let code = self.mover(mv);
        rules.face(code).promoted.filter(|_| mv.promotes()).unwrap_or(code)
    }

    /// What `mv` takes from its target and from its second target; either may be [`Code::NONE`].
    #[inline(always)]
    pub fn victims(&self, mv: DefinedMove) -> [Code; 2] {
        let first = if mv.to() == mv.from() { Code::NONE } else { self.at(mv.to()) };
        [first, mv.second_target().map_or(Code::NONE, |cell| self.at(cell))]
    }

    /// Puts `code` on the empty `cell`, or takes it off.
    #[inline(always)]
    pub fn change(&mut self, rules: &Rules, code: Code, cell: u8, added: bool, observer: &mut impl Observer) {
        let placement = rules.placement(code, cell);
        self.board[usize::from(cell)] = if added { code } else { Code::NONE };
        self.sides[code.side().index()].toggle(cell);
        if rules.face(code).royal {
            self.royals.toggle(cell);
        }
        self.board_key ^= placement.key;
        self.score += if added { placement.score } else { -placement.score };
        observer.board(Piece { side: code.side(), kind: code.kind() }, cell.into(), added);
    }

    /// Adds one piece to a `slot` of the hand of `side`, or takes one out.
    #[inline(always)]
    pub fn change_hand(
        &mut self,
        rules: &Rules,
        side: Side,
        slot: u8,
        added: bool,
        observer: &mut impl Observer,
    ) {
        let held = &rules.slots[usize::from(slot)];
        let (count, key) = (&mut self.hands[side.index()][usize::from(slot)], held.keys[side.index()]);
        let nth = if added { *count } else { *count - 1 };
        *count = nth + u8::from(added);
        self.hand_key = if added { self.hand_key.wrapping_add(key) } else { self.hand_key.wrapping_sub(key) };
        self.score += if added == (side == Side::First) { held.value } else { -held.value };
        observer.hand(Piece { side, kind: rules.drops.hand[usize::from(slot)] }, nth, added);
    }

    #[inline(always)]
    pub fn mark(&mut self, cell: Option<u8>) {
        for changed in [std::mem::replace(&mut self.marked, cell), cell].into_iter().flatten() {
            self.board_key ^= hash_key(1 + u64::from(changed));
        }
    }

    #[inline(always)]
    pub fn hand_over(&mut self) {
        self.turn = !self.turn;
        self.board_key ^= TURN_KEY;
    }

    /// Moves the pieces and hands the turn over. [`State::settle`] must follow before play goes on.
    #[inline(always)]
    pub fn apply(&mut self, rules: &Rules, mv: DefinedMove, observer: &mut impl Observer) {
        let (form, code, arrival) = (mv.form(), self.mover(mv), self.arrival(rules, mv));
        self.quiet_plies = self.quiet_plies.saturating_add(1);
        self.ply = self.ply.saturating_add(1);
        if self.marked.is_some() {
            self.mark(None);
        }
        match form {
            Form::Drop => {
                self.change_hand(rules, self.turn, rules.face(code).slot.unwrap_or(0), false, observer)
            }
            Form::Shot => {}
            _ => self.change(rules, code, mv.from(), false, observer),
        }
        if let Some(cell) = mv.second_target() {
            self.take(rules, code, cell, observer);
        }
        self.take(rules, code, mv.to(), observer);
        match form {
            Form::Shot => {}
            Form::Breakthrough => self.quiet_plies = 0,
            _ => self.change(rules, arrival, mv.to(), true, observer),
        }
        self.hand_over();
    }

    /// The key after `mv`, if that is a plain move or a drop and no lion is marked.
    #[inline(always)]
    pub fn likely_key_after(&self, rules: &Rules, mv: DefinedMove) -> u64 {
        let (code, victim) = (self.mover(mv), self.at(mv.to()));
        let held = |code| {
            rules.face(code).slot.map_or(0, |slot| rules.slots[usize::from(slot)].keys[self.turn.index()])
        };
        let board_key = self.board_key ^ TURN_KEY ^ rules.placement(self.arrival(rules, mv), mv.to()).key;
        if mv.form() == Form::Drop {
            return board_key ^ self.hand_key.wrapping_sub(held(code));
        }
        let board_key = board_key ^ rules.placement(code, mv.from()).key;
        if victim == Code::NONE {
            return board_key ^ self.hand_key;
        }
        board_key ^ rules.placement(victim, mv.to()).key ^ self.hand_key.wrapping_add(held(victim))
    }

    /// `taker` removes whatever stands on `cell`.
    #[inline(always)]
    fn take(&mut self, rules: &Rules, taker: Code, cell: u8, observer: &mut impl Observer) {
        let victim = self.at(cell);
        if victim == Code::NONE {
            return;
        }
        self.change(rules, victim, cell, false, observer);
        self.quiet_plies = 0;
        if let Some(slot) = rules.face(victim).slot {
            self.change_hand(rules, self.turn, slot, true, observer);
        }
        let lions = &rules.lions;
        if lions.counter_strike_ban && lions.pieces.has(victim.kind()) && !lions.pieces.has(taker.kind()) {
            self.mark(Some(cell));
        }
    }

    /// Finds whether the side to move is in check, and whether the game is decided.
    #[inline(never)]
    pub fn settle(&mut self, rules: &Rules) {
        (self.in_check, self.decided) = viewed!(rules, self, |view| {
            (view.is_checked(self.turn), if rules.ends_early { view.ending() } else { None })
        });
    }

    /// The settled state after `mv`.
    #[inline(never)]
    pub fn after(&self, rules: &Rules, mv: DefinedMove) -> State {
        let mut next = self.clone();
        next.apply(rules, mv, &mut ());
        next.settle(rules);
        next
    }
}
