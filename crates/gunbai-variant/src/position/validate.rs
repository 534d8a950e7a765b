//! From a free-form setup to a position. Only what play cannot go on from is refused, so a composer
//! may double pawns or leave a piece without moves.

use gunbai_core::{PositionError, Setup, Side};

use super::State;
use crate::Rules;
use crate::definition::HAND_SLOTS;
use crate::rules::Code;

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
        if !rules.end.by_capture {
            state.check_royals(rules, &mut faults);
        }
        if faults.is_empty() { Ok(state) } else { Err(PositionError::Impossible(faults)) }
    }

    /// The move generator counts on one king a side, which cannot be captured.
    fn check_royals(&self, rules: &Rules, faults: &mut Vec<String>) {
        for side in Side::BOTH.into_iter().filter(|&side| self.royals_of(side).len() > 1) {
            let owner = rules.spec.side_name(side);
            faults.push(format!("{owner} has more than one royal piece, in a game won by checkmate"));
        }
        if viewed!(rules, self, |view| view.is_checked(!self.turn)) {
            faults
                .push(format!("{} is in check, but it is not their turn", rules.spec.side_name(!self.turn)));
        }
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
