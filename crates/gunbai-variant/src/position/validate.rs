//! From a free-form setup to a position.

use gunbai_core::{PositionError, Setup, Side};

use super::State;
use super::view::View;
use crate::Rules;
use crate::definition::HAND_SLOTS;
use crate::rules::{Code, Face};

impl State {
    pub fn from_setup(rules: &Rules, setup: &Setup) -> Result<State, PositionError> {
        let mut state = State::empty();
        let mut faults = Vec::new();
        state.place_pieces(rules, setup, &mut faults);
        state.fill_hands(rules, setup, &mut faults);
        (state.ply, state.quiet_plies) = (setup.ply, setup.quiet_plies);
        if setup.turn == Side::Second {
            state.hand_over();
        }
        if let Some(square) = setup.marked {
            match rules.grid.cell(square).filter(|_| rules.lions.counter_strike_ban) {
                Some(cell) => state.mark(Some(cell)),
                None => faults.push("this game has no rule that marks that square".to_owned()),
            }
        }
        state.settle(rules);
        viewed!(rules, &state, |view| view.find_faults(&mut faults));
        if faults.is_empty() { Ok(state) } else { Err(PositionError::Impossible(faults)) }
    }

    fn place_pieces(&mut self, rules: &Rules, setup: &Setup, faults: &mut Vec<String>) {
        for (square, piece) in setup.pieces() {
            match rules.grid.cell(square).filter(|_| piece.kind.index() < rules.spec.pieces.len()) {
                Some(cell) => self.change(rules, Code::new(piece.side, piece.kind), cell, true, &mut ()),
                None => faults.push("a piece is not one of this game's, or is off its board".to_owned()),
            }
        }
    }

    fn fill_hands(&mut self, rules: &Rules, setup: &Setup, faults: &mut Vec<String>) {
        let mut totals = [0usize; HAND_SLOTS];
        for slot in
            (self.sides[0] | self.sides[1]).into_iter().filter_map(|cell| rules.face(self.at(cell)).slot)
        {
            totals[usize::from(slot)] += 1;
        }
        for side in Side::BOTH {
            for (index, &count) in
                setup.hands[side.index()].iter().enumerate().filter(|&(_, &count)| count > 0)
            {
                let Some(slot) = rules.drops.hand.iter().position(|kind| kind.index() == index) else {
                    let name =
                        rules.spec.pieces.get(index).map_or("piece of another game", |piece| &piece.name);
                    faults.push(format!("a hand cannot hold a {name}"));
                    continue;
                };
                totals[slot] += usize::from(count);
                (0..count).for_each(|_| self.change_hand(rules, side, slot as u8, true, &mut ()));
            }
        }
        // One side could capture them all, and a hand counts in bytes.
        for (&kind, _) in rules.drops.hand.iter().zip(totals).filter(|&(_, total)| total > u8::MAX.into()) {
            faults.push(format!("there are more than {} of the {}", u8::MAX, rules.spec.piece(kind).name));
        }
    }
}

impl<const W: usize> View<'_, W> {
    fn find_faults(&self, faults: &mut Vec<String>) {
        let View { rules, state, .. } = *self;
        let (spec, grid) = (&rules.spec, &rules.grid);
        for side in Side::BOTH {
            let owner = spec.side_name(side);
            if !rules.end.by_capture && self.royals(side).len() > 1 {
                faults.push(format!("{owner} has more than one royal piece, in a game won by checkmate"));
            }
            for cell in self.pieces(side) {
                let (face, square) = (self.face_at(cell), grid.square(cell));
                let (kind, name) = (face.code.kind(), &spec.piece(face.code.kind()).name);
                if self.is_impossible(face, cell) {
                    faults.push(format!("{owner}'s {name} cannot stand on {}", spec.square_name(square)));
                }
                let file = state.sides[side.index()] & grid.files[usize::from(square.column())];
                let twins = || file.filtered(|other| state.at(other) == face.code).into_iter();
                if self.can_never_double(face)
                    && rules.drops.one_per_file.has(kind)
                    && twins().nth(1) == Some(cell)
                {
                    faults.push(format!(
                        "{owner} has more than one {name} on file {}",
                        spec.column_name(square.column())
                    ));
                }
            }
        }
        if !rules.end.by_capture && self.is_checked(!state.turn) {
            faults.push(format!("{} is in check, but it is not their turn", spec.side_name(!state.turn)));
        }
    }

    /// Whether no move or drop could have left the piece on `cell`.
    fn is_impossible(&self, face: &Face, cell: u8) -> bool {
        let rules = self.rules;
        let leaves = rules.breakthrough.pieces.has(face.code.kind()) && !rules.breakthrough.optional;
        if leaves && rules.last_rank[face.code.side().index()].has(cell) && rules.drops.hand.is_empty() {
            return true;
        }
        let promotes = face.promoted.is_some() && face.must_promote.has(cell) && face.zone.has(cell);
        promotes && face.ways.stuck.has(cell) && !rules.drops.allow_stuck && !self.is_promoted_to(face)
    }

    fn is_promoted_to(&self, face: &Face) -> bool {
        self.rules.spec.pieces.iter().any(|piece| piece.promotes_to == Some(face.code.kind()))
    }

    /// Whether only a drop could bring a second such piece to a file.
    fn can_never_double(&self, face: &Face) -> bool {
        let patterns = &self.rules.spec.piece(face.code.kind()).patterns;
        patterns.iter().all(|pattern| pattern.right == 0) && !self.is_promoted_to(face)
    }
}
