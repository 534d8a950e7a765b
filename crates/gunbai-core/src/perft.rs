//! Counting legal move sequences.

use crate::{Isa, Searchable, Stage, with_best_isa};

/// The number of legal sequences of `depth` moves, ignoring the drawing rules.
#[must_use]
pub fn perft<P: Searchable>(position: &P, depth: u8) -> u64 {
    with_best_isa!(|isa| perft_with(isa, position, depth))
}

/// [`perft`] on a given instruction set.
#[must_use]
pub fn perft_with<P: Searchable, I: Isa>(isa: I, position: &P, depth: u8) -> u64 {
    match depth {
        0 => 1,
        1 => position.count_moves(isa),
        _ => descend(isa, position, depth, &mut Vec::with_capacity(4096)),
    }
}

/// Each ply keeps its moves on top of the one `stack`.
fn descend<P: Searchable, I: Isa>(isa: I, position: &P, depth: u8, stack: &mut Vec<P::Packed>) -> u64 {
    isa.run(
        #[inline(always)]
        || {
            let first = stack.len();
            position.generate(isa, Stage::All, stack);
            let mut count = 0;
            for index in first..stack.len() {
                let mut next = position.clone();
                next.make(isa, stack[index], &mut ());
                count +=
                    if depth == 2 { next.count_moves(isa) } else { descend(isa, &next, depth - 1, stack) };
            }
            stack.truncate(first);
            count
        },
    )
}
