//! Turns what a position tells of itself into the numbers of the features that one side sees.

use gunbai_core::{Cues, Isa, Observer, Piece, Searchable, Side};

use super::features::{RADIUS, WINDOW};
use super::kernel::Update;
use super::{Features, Network};

/// A full board has fewer features than this.
const CAPACITY: usize = 1024;

/// Rows lie this far apart in a [`Place::point`], so that the difference of two points names one offset.
const PITCH: i32 = 32;
/// The point of a missing king, which no piece is near.
const NOWHERE: i32 = -8 * PITCH;
const OUTSIDE: u8 = u8::MAX;

/// By the difference of a point from the corner of the king's window: its number in the window, or [`OUTSIDE`].
static OFFSETS: [u8; 256] = {
    let mut table = [OUTSIDE; 256];
    let mut offset = 0;
    while offset < WINDOW * WINDOW {
        table[(offset / WINDOW * PITCH + offset % WINDOW) as usize] = offset as u8;
        offset += 1;
    }
    table
};

/// A cell as it is seen from one seat.
#[derive(Clone, Copy, Default)]
struct Place {
    /// Its number among the squares.
    square: u16,
    point: u16,
}

/// Collects the features that pieces add and remove.
pub struct FeatureIndexer {
    features: Features,
    /// The places of the cells for each side, as they are and mirrored.
    seats: Box<[[Place; 256]; 4]>,
    seat: usize,
    side: Side,
    /// The point at the top left of the window around the king.
    corner: i32,
    /// Copies of what `features` would have to work out.
    stride: u32,
    area: u32,
    hand_start: u32,
    /// The removed features, then the added ones.
    lists: Box<[[u32; CAPACITY]; 2]>,
    lengths: [usize; 2],
    /// Room for each side's cues.
    pub(super) cues: [Cues; 2],
}

impl FeatureIndexer {
    /// For the game of `position`.
    #[must_use]
    pub fn new<P: Searchable>(position: &P) -> FeatureIndexer {
        let features = Features::of(position.spec());
        let Features { width, height, .. } = features;
        let mut seats = Box::new([[Place::default(); 256]; 4]);
        for square in position.spec().squares() {
            let (column, row) = (i32::from(square.column()), i32::from(square.row()));
            let (far_column, far_row) = (width - 1 - column, height - 1 - row);
            let seen = [(column, row), (far_column, row), (far_column, far_row), (column, far_row)];
            for (seat, (column, row)) in seats.iter_mut().zip(seen) {
                seat[position.cell(square)] =
                    Place { square: (row * width + column) as u16, point: (row * PITCH + column) as u16 };
            }
        }
        FeatureIndexer {
            features,
            seats,
            seat: 0,
            side: Side::First,
            corner: NOWHERE,
            stride: features.stride() as u32,
            area: (width * height) as u32,
            hand_start: features.hand_start() as u32,
            lists: Box::new([[0; CAPACITY]; 2]),
            lengths: [0; 2],
            cues: Default::default(),
        }
    }

    /// Appends to `seen` all that the mover sees in `position`, and then all that the other side sees.
    /// Returns how many features each does.
    pub fn list<P: Searchable>(&mut self, isa: impl Isa, position: &P, seen: &mut Vec<u32>) -> [usize; 2] {
        position.cues(isa, &mut self.cues);
        let first_cue = self.features.placements() as u32;
        [position.turn(), !position.turn()].map(|side| {
            let before = seen.len();
            self.take_seat(side, position.king_cell(side));
            position.describe(self);
            seen.extend_from_slice(self.take()[1]);
            seen.extend(self.cues[side.index()].take().iter().map(|cue| first_cue + cue));
            seen.len() - before
        })
    }

    /// Sees from now on as `side` does with its king on `king_cell`.
    #[inline(always)]
    pub(super) fn take_seat(&mut self, side: Side, king_cell: Option<usize>) {
        (self.side, self.seat, self.corner) = (side, 2 * side.index(), NOWHERE);
        if let Some(cell) = king_cell {
            let column = i32::from(self.place(cell).point) % PITCH;
            self.seat += usize::from(self.features.mirrors & (2 * column >= self.features.width));
            self.corner = i32::from(self.place(cell).point) - RADIUS * (PITCH + 1);
        }
    }

    /// The rows of the features collected since the last call.
    #[inline(always)]
    pub(super) fn update<'a>(&'a mut self, network: &'a Network) -> Update<'a> {
        let [removed, added] = self.take();
        Update { weights: &network.rows, added, removed }
    }

    #[inline(always)]
    fn take(&mut self) -> [&[u32]; 2] {
        let [removed, added] = std::mem::take(&mut self.lengths);
        [&self.lists[0][..removed.min(CAPACITY)], &self.lists[1][..added.min(CAPACITY)]]
    }

    #[inline(always)]
    fn place(&self, cell: usize) -> Place {
        self.seats[self.seat % 4][cell % 256]
    }

    #[inline(always)]
    fn first_feature(&self, piece: Piece) -> u32 {
        (2 * u32::from(piece.kind.0) + u32::from(piece.side != self.side)) * self.stride
    }

    /// Writes the feature even when it is not seen, and counts it only if it is: that needs no branch.
    #[inline(always)]
    fn push_if(&mut self, seen: bool, feature: u32, added: bool) {
        let (list, length) = (&mut self.lists[usize::from(added)], &mut self.lengths[usize::from(added)]);
        list[*length % CAPACITY] = feature;
        *length += usize::from(seen);
    }
}

impl Observer for FeatureIndexer {
    #[inline(always)]
    fn board(&mut self, piece: Piece, cell: usize, added: bool) {
        let (first, place) = (self.first_feature(piece), self.place(cell));
        let offset = OFFSETS[((i32::from(place.point) - self.corner) as u32).min(255) as usize];
        self.push_if(true, first + u32::from(place.square), added);
        self.push_if(offset != OUTSIDE, first + self.area + u32::from(offset), added);
    }

    #[inline(always)]
    fn hand(&mut self, piece: Piece, nth: u8, added: bool) {
        let feature = self.first_feature(piece) + self.hand_start + u32::from(nth);
        self.push_if(usize::from(nth) < self.features.hand_depth, feature, added);
    }
}
