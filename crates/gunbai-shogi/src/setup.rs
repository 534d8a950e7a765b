//! From free-form data to a valid position.

use gunbai_core::{Kind, PositionError, Setup, Side};

use crate::bitboard::Cell;
use crate::piece::{GOLD, KINDS, KING, PAWN, PROMOTION, Token};
use crate::{ShogiPosition, spec};

impl ShogiPosition {
    /// The position that `setup` describes. Composers' oddities pass: up to 18 pawns and four of any
    /// other kind, doubled pawns, pieces that can never move, and a missing king.
    ///
    /// # Errors
    /// Every reason why play cannot go on from it.
    pub fn from_setup(setup: &Setup) -> Result<ShogiPosition, PositionError> {
        let mut faults = Vec::new();
        let mut position = ShogiPosition::empty(setup.turn, setup.ply);
        let mut totals = [0; PROMOTION as usize];
        position.fill_board(setup, &mut totals, &mut faults);
        position.fill_hands(setup, &mut totals, &mut faults);
        for kind in (0..=GOLD.0).map(Kind) {
            let (total, most) = (totals[kind.index()], most_of(kind));
            if total > most {
                faults
                    .push(format!("there are {total} {}s, and shogi allows {most}", spec().piece(kind).name));
            }
        }
        if setup.marked.is_some() {
            faults.push("shogi has no marked square".to_owned());
        }
        if let Some(checker) = position.checkers_of(!setup.turn).first() {
            let (waiting, moving) = (spec().side_name(!setup.turn), spec().side_name(setup.turn));
            faults.push(format!(
                "{waiting} is in check from {}, but {moving} is to move",
                position.describe(checker)
            ));
        }
        position.find_checks();
        if faults.is_empty() { Ok(position) } else { Err(PositionError::Impossible(faults)) }
    }

    fn fill_board(&mut self, setup: &Setup, totals: &mut [u32], faults: &mut Vec<String>) {
        let mut kings = [0; 2];
        for (square, piece) in setup.pieces() {
            match Cell::of(square) {
                None => faults.push("a piece stands outside the board".to_owned()),
                Some(_) if piece.kind.0 >= KINDS => {
                    faults.push(format!("the piece on {} is not a shogi piece", spec().square_name(square)));
                }
                Some(cell) => {
                    let token = Token::new(piece.side, piece.kind);
                    totals[token.unpromoted().index()] += 1;
                    kings[piece.side.index()] += u32::from(piece.kind == KING);
                    self.put(piece.side, token, cell, &mut ());
                }
            }
        }
        for (side, kings) in Side::BOTH.into_iter().zip(kings).filter(|&(_, kings)| kings > 1) {
            faults.push(format!("{} has {kings} kings", spec().side_name(side)));
        }
    }

    fn fill_hands(&mut self, setup: &Setup, totals: &mut [u32], faults: &mut Vec<String>) {
        for side in Side::BOTH {
            let counts = (0..=u8::MAX).map(Kind).zip(&setup.hands[side.index()]);
            for (kind, &count) in counts.filter(|&(_, &count)| count > 0) {
                if kind > GOLD {
                    let name =
                        spec().pieces.get(kind.index()).map_or("piece of another game", |piece| &piece.name);
                    faults.push(format!("{}'s hand cannot hold a {name}", spec().side_name(side)));
                    continue;
                }
                totals[kind.index()] += u32::from(count);
                for _ in 0..u32::from(count).min(most_of(kind)) {
                    self.add_to_hand(side, kind, &mut ());
                }
            }
        }
    }
}

/// How many pieces of `kind` a position may hold, promoted or not. The move list's size rests on this.
fn most_of(kind: Kind) -> u32 {
    if kind == PAWN { 18 } else { 4 }
}
