//! Keeps a network's accumulators up to date along a line of play.
//!
//! A move only notes what it changed. The sums follow when a position is prepared or evaluated.
//! Cues change too much from move to move to be followed, so they are added afresh to a copy of the sums.

use gunbai_core::{Isa, Observer, Piece, Searchable, Side};

use super::indexer::FeatureIndexer;
use super::kernel::{Block, Update};
use super::{Features, Kernel, LANES, Network};
use crate::value::MAX_PLY;

/// A piece that came to a cell or a place in hand, or left it.
#[derive(Clone, Copy)]
struct Change {
    piece: Piece,
    /// The cell, or which of its kind in the hand.
    place: u8,
    in_hand: bool,
    added: bool,
}

/// The changes of every move on the line, in order.
struct Changes(Vec<Change>);

impl Observer for Changes {
    #[inline(always)]
    fn board(&mut self, piece: Piece, cell: usize, added: bool) {
        self.0.push(Change { piece, place: cell as u8, in_hand: false, added });
    }

    #[inline(always)]
    fn hand(&mut self, piece: Piece, nth: u8, added: bool) {
        self.0.push(Change { piece, place: nth, in_hand: true, added });
    }
}

/// One position on the line.
#[derive(Clone, Copy)]
struct Ply {
    /// Where the changes that led here end.
    changes_end: usize,
    kings: [Option<u8>; 2],
    /// Whether each side's accumulator is up to date.
    summed: [bool; 2],
}

/// A network applied to a position, and to the positions that moves lead to from it.
pub struct Evaluator<'a> {
    network: &'a Network,
    kernel: Kernel,
    /// Where the rows of the cues begin. A network of format version 1 ends there.
    first_cue_block: usize,
    /// How many cues the network knows, if not all.
    known_cues: Option<u32>,
    indexer: FeatureIndexer,
    changes: Changes,
    plies: Vec<Ply>,
    /// For each side, an accumulator for each ply.
    sums: [Vec<Block>; 2],
    /// An accumulator with its cues.
    cued: Vec<Block>,
}

impl<'a> Evaluator<'a> {
    /// Starts at `root`, which must be of a game that `network` has the features of.
    #[must_use]
    pub fn new<P: Searchable>(network: &'a Network, root: &P) -> Evaluator<'a> {
        let features = Features::of(root.spec());
        let known_cues = network.feature_count().saturating_sub(features.placements());
        let mut evaluator = Evaluator {
            network,
            kernel: Kernel::best(),
            first_cue_block: features.placements() * network.biases.len(),
            known_cues: (network.feature_count() < features.count()).then_some(known_cues as u32),
            indexer: FeatureIndexer::new(root),
            changes: Changes(Vec::with_capacity(6 * MAX_PLY)),
            plies: Vec::with_capacity(MAX_PLY + 1),
            sums: [Vec::new(), Vec::new()],
            cued: network.biases.clone(),
        };
        evaluator.push_ply(kings(root));
        evaluator
    }

    /// The same evaluator on another kernel.
    #[must_use]
    pub fn with_kernel(self, kernel: Kernel) -> Evaluator<'a> {
        Evaluator { kernel, ..self }
    }

    /// Plays `mv` on `position`, which is the present one.
    #[inline(always)]
    pub fn make<P: Searchable, I: Isa>(&mut self, isa: I, position: &mut P, mv: P::Packed) {
        position.make(isa, mv, &mut self.changes);
        self.push_ply(kings(position));
    }

    /// Follows a null move.
    #[inline(always)]
    pub fn pass(&mut self) {
        self.push_ply(self.plies[self.plies.len() - 1].kings);
    }

    /// Goes back to the position before the last [`Evaluator::make`] or [`Evaluator::pass`].
    #[inline(always)]
    pub fn unmake(&mut self) {
        self.plies.pop();
        self.changes.0.truncate(self.plies[self.plies.len() - 1].changes_end);
    }

    /// Makes the next evaluation sum the present position again, for timing it.
    pub(crate) fn forget(&mut self) {
        self.plies.last_mut().into_iter().for_each(|ply| ply.summed = [false; 2]);
    }

    /// Does now the part of evaluating `position`, the present one, that the positions after it would need as well.
    #[inline(never)]
    pub(crate) fn prepare<P: Searchable, I: Isa>(&mut self, isa: I, position: &P) {
        isa.run(
            #[inline(always)]
            || {
                for side in Side::BOTH {
                    self.catch_up(position, side);
                }
            },
        );
    }

    /// The score of `position`, which is the present one, for its side to move.
    #[inline(never)]
    pub fn evaluate<P: Searchable, I: Isa>(&mut self, isa: I, position: &P) -> i32 {
        if self.plies[self.plies.len() - 1].summed != [true; 2] {
            self.prepare(isa, position);
        }
        isa.run(
            #[inline(always)]
            || {
                let (network, last) = (self.network, self.plies.len() - 1);
                let (blocks, cue_rows) = (network.biases.len(), &network.rows[self.first_cue_block..]);
                if !cue_rows.is_empty() {
                    position.cues(isa, &mut self.indexer.cues);
                    if let Some(known) = self.known_cues {
                        self.indexer.cues.iter_mut().for_each(|cues| cues.keep_below(known));
                    }
                }
                let mut sum = 0_i32;
                for (side, weights) in [
                    (position.turn(), &network.output[..blocks]),
                    (!position.turn(), &network.output[blocks..]),
                ] {
                    let cues = Update {
                        weights: cue_rows,
                        added: self.indexer.cues[side.index()].take(),
                        removed: &[],
                    };
                    self.kernel.apply(
                        &mut self.cued,
                        &self.sums[side.index()][last * blocks..][..blocks],
                        &cues,
                    );
                    sum = sum.wrapping_add(self.kernel.weigh(&self.cued, weights));
                }
                self.network.score(sum)
            },
        )
    }

    #[inline(always)]
    fn push_ply(&mut self, kings: [Option<u8>; 2]) {
        self.plies.push(Ply { changes_end: self.changes.0.len(), kings, summed: [false; 2] });
    }

    /// Brings the present accumulator of `side` up to date: from the nearest earlier one with the king
    /// on the same square, or else from nothing.
    #[inline(always)]
    fn catch_up<P: Searchable>(&mut self, position: &P, side: Side) {
        let (blocks, last, own) = (self.network.biases.len(), self.plies.len() - 1, side.index());
        let king = self.plies[last].kings[own];
        self.indexer.take_seat(side, king.map(usize::from));
        let sums = &mut self.sums[own];
        if sums.len() <= last * blocks {
            sums.resize((last + 16) * blocks, Block([0; LANES]));
        }
        let same_king = self.plies.iter().enumerate().rev().take_while(|(_, ply)| ply.kings[own] == king);
        let Some(known) = same_king.filter(|(_, ply)| ply.summed[own]).map(|(index, _)| index).next() else {
            position.describe(&mut self.indexer);
            self.kernel.apply(
                &mut sums[last * blocks..][..blocks],
                &self.network.biases,
                &self.indexer.update(self.network),
            );
            self.plies[last].summed[own] = true;
            return;
        };
        for index in known + 1..=last {
            for change in &self.changes.0[self.plies[index - 1].changes_end..self.plies[index].changes_end] {
                if change.in_hand {
                    self.indexer.hand(change.piece, change.place, change.added);
                } else {
                    self.indexer.board(change.piece, change.place.into(), change.added);
                }
            }
            let (source, target) = sums[(index - 1) * blocks..][..2 * blocks].split_at_mut(blocks);
            self.kernel.apply(target, source, &self.indexer.update(self.network));
            self.plies[index].summed[own] = true;
        }
    }
}

#[inline(always)]
fn kings<P: Searchable>(position: &P) -> [Option<u8>; 2] {
    [
        position.king_cell(Side::First).map(|cell| cell as u8),
        position.king_cell(Side::Second).map(|cell| cell as u8),
    ]
}
