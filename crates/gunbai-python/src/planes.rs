//! Boards and moves as arrays for neural networks, from the side of the player to move.
//!
//! Networks that users have trained depend on this layout, so it never changes.

use gunbai_core::{Move, Position, Side, Spec, Square};
use gunbai_games::AnyPosition;
use pyo3::prelude::*;
use pyo3::types::PyByteArray;

use crate::arguments::bad;
use crate::board::Board;

const LAST_PLANES: [&str; 5] = ["board", "second", "check", "marked", "quiet plies"];

pub fn names(spec: &Spec) -> Vec<String> {
    let mut names = Vec::new();
    for owner in ["own", "enemy"] {
        names.extend(spec.pieces.iter().map(|piece| format!("{owner} {}", piece.letters)));
    }
    for owner in ["own", "enemy"] {
        names
            .extend(spec.hand_order.iter().map(|&kind| format!("{owner} hand {}", spec.piece(kind).letters)));
    }
    names.into_iter().chain(LAST_PLANES.map(String::from)).collect()
}

#[inline]
fn area(spec: &Spec) -> usize {
    usize::from(spec.width) * usize::from(spec.height)
}

#[inline]
fn place(spec: &Spec, square: Square) -> usize {
    usize::from(square.row()) * usize::from(spec.width) + usize::from(square.column())
}

/// `square` as the side to move sees it.
fn seen(position: &AnyPosition, square: Square) -> Square {
    if position.turn() == Side::First { square } else { position.spec().rotated(square) }
}

pub fn move_space(spec: &Spec) -> usize {
    area(spec) * (2 * area(spec) + if spec.has_hands() { spec.pieces.len() } else { 0 })
}

/// The place of a legal move in the move space, once `view` has turned its squares.
#[inline]
pub fn move_index(spec: &Spec, mv: Move, view: impl Fn(Square) -> Square) -> usize {
    let source = match mv {
        Move::Board { from, promotes, .. } => usize::from(promotes) * area(spec) + place(spec, view(from)),
        Move::Drop { kind, .. } => 2 * area(spec) + kind.index(),
        Move::Pass => unreachable!("a pass is not a legal move"),
    };
    source * area(spec) + place(spec, view(mv.to()))
}

/// The place of a legal move of `position` in its mask.
pub fn mask_index(position: &AnyPosition, mv: Move) -> usize {
    move_index(position.spec(), mv, |square| seen(position, square))
}

fn fill_features(position: &AnyPosition, planes: &mut [[u8; 4]]) {
    let (spec, us) = (position.spec(), position.turn());
    let at = |plane: usize, square| plane * area(spec) + place(spec, seen(position, square));
    let hands = [us, !us].into_iter().flat_map(|side| spec.hand_order.iter().map(move |&kind| (side, kind)));
    let first_hand = 2 * spec.pieces.len();
    let board = first_hand + 2 * spec.hand_order.len();
    let one = 1f32.to_ne_bytes();
    for square in spec.squares() {
        planes[at(board, square)] = one;
        if let Some(piece) = position.piece_at(square) {
            planes[at(usize::from(piece.side != us) * spec.pieces.len() + piece.kind.index(), square)] = one;
        }
    }
    if let Some(square) = position.marked() {
        planes[at(board + 3, square)] = one;
    }
    let quiet =
        spec.endings.no_progress_plies.map_or(0.0, |limit| position.quiet_plies() as f32 / limit as f32);
    let constants = [
        (board + 1, f32::from(us == Side::Second)),
        (board + 2, position.in_check().into()),
        (board + 4, quiet),
    ];
    let counts = (first_hand..).zip(hands.map(|(side, kind)| f32::from(position.in_hand(side, kind))));
    for (plane, value) in counts.chain(constants).filter(|&(_, value)| value != 0.0) {
        planes[plane * area(spec)..][..area(spec)].fill(value.to_ne_bytes());
    }
}

/// A row of `row_bytes` for each board, which `fill` writes without the GIL.
fn rows<'py>(
    py: Python<'py>,
    boards: &[PyRef<'py, Board>],
    row_bytes: impl Fn(&Spec) -> usize,
    fill: impl Fn(&AnyPosition, &mut [u8]) + Sync,
) -> PyResult<Bound<'py, PyByteArray>> {
    let variant = boards.first().ok_or_else(|| bad("a batch needs at least one board"))?.moves.variant;
    if let Some(other) = boards.iter().find(|board| board.moves.variant != variant) {
        return Err(bad(format!(
            "a batch holds one variant, not {} and {}",
            variant.name(),
            other.moves.variant.name()
        )));
    }
    let positions: Vec<AnyPosition> = boards.iter().map(|board| board.game.position().clone()).collect();
    let length = row_bytes(variant.spec());
    PyByteArray::new_with(py, length * positions.len(), |bytes| {
        py.detach(|| {
            positions
                .iter()
                .zip(bytes.chunks_exact_mut(length))
                .for_each(|(position, row)| fill(position, row))
        });
        Ok(())
    })
}

#[pyfunction]
pub fn feature_bytes<'py>(
    py: Python<'py>,
    boards: Vec<PyRef<'py, Board>>,
) -> PyResult<Bound<'py, PyByteArray>> {
    let row_bytes = |spec: &Spec| size_of::<f32>() * names(spec).len() * area(spec);
    rows(py, &boards, row_bytes, |position, row| fill_features(position, row.as_chunks_mut().0))
}

#[pyfunction]
pub fn mask_bytes<'py>(py: Python<'py>, boards: Vec<PyRef<'py, Board>>) -> PyResult<Bound<'py, PyByteArray>> {
    rows(py, &boards, move_space, |position, row| {
        position.legal_moves().into_iter().for_each(|mv| row[mask_index(position, mv)] = 1);
    })
}
