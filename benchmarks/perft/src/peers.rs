//! Perft with each peer, in the fastest ways that it offers. None makes the moves of the last ply.

use rsshogi::board::movegen::{Move32Sink, generate_legal_all_move32, generate_legal_all_move32_into};
use rsshogi::board::{Bitboard, Move32List, Position};
use rsshogi::types::{Color, Move32, PieceType};

use crate::Result;

/// `depth` is at least 2.
pub fn haitaka(sfen: &str, depth: u8) -> Result<u64> {
    Ok(haitaka_below(&haitaka::Board::from_sfen(sfen).map_err(|error| error.to_string())?, depth))
}

fn haitaka_below(board: &haitaka::Board, depth: u8) -> u64 {
    let mut nodes = 0;
    board.generate_moves(|moves| {
        for mv in moves {
            let mut next = board.clone();
            next.play_unchecked(mv);
            nodes += if depth == 2 { haitaka_leaves(&next) } else { haitaka_below(&next, depth - 1) };
        }
        false
    });
    nodes
}

#[inline(always)]
fn haitaka_leaves(board: &haitaka::Board) -> u64 {
    let mut nodes = 0;
    board.generate_board_moves(|moves| {
        nodes += moves.into_iter().len();
        false
    });
    board.generate_drops(|moves| {
        nodes += moves.len();
        false
    });
    nodes as u64
}

/// The crate's own perft, which lists the last ply.
pub fn rsshogi_own(sfen: &str, depth: u8) -> Result<u64> {
    rsshogi::board::init();
    Ok(rsshogi::board::perft::perft(&rsshogi::board::position_from_sfen(sfen)?, depth)?.nodes)
}

/// The same with a sink that only counts the last ply.
pub fn rsshogi_counting(sfen: &str, depth: u8) -> Result<u64> {
    rsshogi::board::init();
    let mut position = rsshogi::board::position_from_sfen(sfen)?;
    position.init_stack();
    let mut lists: Vec<_> = (1..depth).map(|_| Move32List::new()).collect();
    Ok(rsshogi_below(&mut position, &mut lists))
}

fn rsshogi_below(position: &mut Position, lists: &mut [Move32List]) -> u64 {
    let Some((moves, deeper)) = lists.split_first_mut() else {
        let mut counter = Counter(0);
        generate_legal_all_move32_into(position, &mut counter);
        return counter.0;
    };
    generate_legal_all_move32(position, moves);
    let mut nodes = 0;
    for &mv in moves.iter() {
        position.apply_move32(mv);
        nodes += rsshogi_below(position, deeper);
        // SAFETY: `mv` is the last move made.
        unsafe { position.undo_move32_unchecked(mv) };
    }
    nodes
}

struct Counter(u64);

impl Move32Sink for Counter {
    fn push_move32(&mut self, _: Move32) {
        self.0 += 1;
    }

    fn retain_unordered<F: FnMut(Move32) -> bool>(&mut self, _: F) {
        unreachable!("the legal generator takes no move back");
    }

    fn push_drop_targets(&mut self, _: PieceType, targets: Bitboard, _: Color) {
        self.0 += u64::from(targets.count());
    }
}
