//! Keeps a network's accumulators up to date along a line of play.
//!
//! A move only notes what it changed. The sums follow when a position is evaluated, which many never are.

use gunbai_core::{Isa, Observer, Piece, Searchable, Side, Square};

use super::kernel::{Block, Update};
use super::{Features, Kernel, LANES, Network, View};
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

/// Turns changes into the rows of weights that one side adds and removes.
struct Rows {
    view: View,
    squares: [Square; 256],
    blocks: usize,
    /// The removed rows, then the added ones. A full board has fewer than 1,024 in all.
    lists: Box<[[u32; 1024]; 2]>,
    lengths: [usize; 2],
}

impl Rows {
    /// Writes the row even when there is none, and counts it only if there is: that needs no branch.
    #[inline(always)]
    fn push(&mut self, feature: Option<usize>, added: bool) {
        let (list, length) = (&mut self.lists[usize::from(added)], &mut self.lengths[usize::from(added)]);
        list[*length % list.len()] = (feature.unwrap_or(0) * self.blocks) as u32;
        *length += usize::from(feature.is_some());
    }

    /// The rows pushed since the last call.
    #[inline(always)]
    fn take<'a>(&'a mut self, network: &'a Network) -> Update<'a> {
        let [removed, added] = std::mem::take(&mut self.lengths).map(|length| length.min(1024));
        Update { weights: &network.rows, added: &self.lists[1][..added], removed: &self.lists[0][..removed] }
    }
}

impl Observer for Rows {
    #[inline(always)]
    fn board(&mut self, piece: Piece, cell: usize, added: bool) {
        let (on_square, near_king) = self.view.board(piece, self.squares[cell % 256]);
        self.push(Some(on_square), added);
        self.push(near_king, added);
    }

    #[inline(always)]
    fn hand(&mut self, piece: Piece, nth: u8, added: bool) {
        self.push(self.view.hand(piece, nth), added);
    }
}

/// One position on the line.
#[derive(Clone, Copy)]
struct Step {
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
    features: Features,
    rows: Rows,
    changes: Changes,
    steps: Vec<Step>,
    /// For each side, an accumulator for each step.
    sums: [Vec<Block>; 2],
}

impl<'a> Evaluator<'a> {
    /// Starts at `root`, which must be of a game that `network` has the features of.
    #[must_use]
    pub fn new<P: Searchable>(network: &'a Network, root: &P) -> Evaluator<'a> {
        let features = Features::of(root.spec());
        let mut squares = [Square::from_index(0); 256];
        root.spec().squares().for_each(|square| squares[root.cell(square)] = square);
        let blocks = network.biases.len();
        let view = features.view(Side::First, None);
        let mut evaluator = Evaluator {
            network,
            kernel: Kernel::best(),
            features,
            rows: Rows { view, squares, blocks, lists: Box::new([[0; 1024]; 2]), lengths: [0; 2] },
            changes: Changes(Vec::with_capacity(6 * MAX_PLY)),
            steps: Vec::with_capacity(MAX_PLY + 1),
            sums: [Vec::new(), Vec::new()],
        };
        evaluator.push_step(kings(root));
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
        self.push_step(kings(position));
    }

    /// Follows a null move.
    #[inline(always)]
    pub fn pass(&mut self) {
        self.push_step(self.steps[self.steps.len() - 1].kings);
    }

    /// Goes back to the position before the last [`Evaluator::make`] or [`Evaluator::pass`].
    #[inline(always)]
    pub fn unmake(&mut self) {
        self.steps.pop();
        self.changes.0.truncate(self.steps[self.steps.len() - 1].changes_end);
    }

    /// Makes the next evaluation sum the present position again, for timing it.
    pub(crate) fn forget(&mut self) {
        self.steps.last_mut().into_iter().for_each(|step| step.summed = [false; 2]);
    }

    /// The score of `position`, which is the present one, for its side to move.
    #[inline(never)]
    pub fn evaluate<P: Searchable, I: Isa>(&mut self, isa: I, position: &P) -> i32 {
        isa.run(
            #[inline(always)]
            || {
                let (blocks, last) = (self.rows.blocks, self.steps.len() - 1);
                let mut sum = 0_i32;
                for (side, weights) in
                    [position.turn(), !position.turn()].into_iter().zip(self.network.output.chunks(blocks))
                {
                    self.catch_up(position, side);
                    sum = sum.wrapping_add(
                        self.kernel.weigh(&self.sums[side.index()][last * blocks..][..blocks], weights),
                    );
                }
                self.network.score(sum)
            },
        )
    }

    #[inline(always)]
    fn push_step(&mut self, kings: [Option<u8>; 2]) {
        self.steps.push(Step { changes_end: self.changes.0.len(), kings, summed: [false; 2] });
    }

    /// Brings the present accumulator of `side` up to date: from the nearest earlier one with the king
    /// on the same square, or else from nothing.
    #[inline(always)]
    fn catch_up<P: Searchable>(&mut self, position: &P, side: Side) {
        let (blocks, last, own) = (self.rows.blocks, self.steps.len() - 1, side.index());
        let king = self.steps[last].kings[own];
        self.rows.view = self.features.view(side, king.map(|cell| self.rows.squares[usize::from(cell)]));
        let sums = &mut self.sums[own];
        if sums.len() <= last * blocks {
            sums.resize((last + 16) * blocks, Block([0; LANES]));
        }
        let same_king = self.steps.iter().enumerate().rev().take_while(|(_, step)| step.kings[own] == king);
        let Some(known) = same_king.filter(|(_, step)| step.summed[own]).map(|(index, _)| index).next()
        else {
            position.describe(&mut self.rows);
            self.kernel.apply(
                &mut sums[last * blocks..][..blocks],
                &self.network.biases,
                &self.rows.take(self.network),
            );
            self.steps[last].summed[own] = true;
            return;
        };
        for index in known + 1..=last {
            for change in &self.changes.0[self.steps[index - 1].changes_end..self.steps[index].changes_end] {
                if change.in_hand {
                    self.rows.hand(change.piece, change.place, change.added);
                } else {
                    self.rows.board(change.piece, change.place.into(), change.added);
                }
            }
            let (source, target) = sums[(index - 1) * blocks..][..2 * blocks].split_at_mut(blocks);
            self.kernel.apply(target, source, &self.rows.take(self.network));
            self.steps[index].summed[own] = true;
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
