//! A path through a record, with the position at its end.

use gunbai_core::{Move, Position, Refusal};
use gunbai_games::AnyPosition;

use super::{NodeId, Record, USUAL_LENGTH};

/// Positions are kept at every so many plies: going back replays fewer moves than this, and a
/// very long line needs little memory.
const CHECKPOINT_SPACING: usize = 32;

pub(crate) struct Cursor {
    /// The nodes from the root on.
    path: Vec<NodeId>,
    checkpoints: Vec<AnyPosition>,
    position: AnyPosition,
}

impl Cursor {
    pub(crate) fn new(start: &AnyPosition) -> Cursor {
        let mut path = Vec::with_capacity(USUAL_LENGTH);
        let mut checkpoints = Vec::with_capacity(USUAL_LENGTH / CHECKPOINT_SPACING);
        path.push(NodeId::ROOT);
        checkpoints.push(start.clone());
        Cursor { path, checkpoints, position: start.clone() }
    }

    pub(crate) fn position(&self) -> &AnyPosition {
        &self.position
    }

    pub(crate) fn node(&self) -> NodeId {
        self.path[self.depth()]
    }

    pub(crate) fn depth(&self) -> usize {
        self.path.len() - 1
    }

    /// Plays `mv`, and goes on to the node that `node_for` gives if it is legal.
    #[inline]
    pub(crate) fn play(&mut self, mv: Move, node_for: impl FnOnce(NodeId) -> NodeId) -> Result<(), Refusal> {
        self.position.play(mv)?;
        self.push(node_for(self.node()));
        Ok(())
    }

    /// The node at `depth` on the path, and its position.
    pub(crate) fn at(&self, record: &Record, depth: usize) -> (NodeId, AnyPosition) {
        let checkpoint = depth / CHECKPOINT_SPACING;
        let mut position = self.checkpoints[checkpoint].clone();
        for &node in &self.path[checkpoint * CHECKPOINT_SPACING + 1..depth + 1] {
            replay(&mut position, record, node);
        }
        (self.path[depth], position)
    }

    /// Goes back to the node at `depth` on the path.
    pub(crate) fn rewind(&mut self, record: &Record, depth: usize) {
        if depth < self.depth() {
            self.position = self.at(record, depth).1;
            self.path.truncate(depth + 1);
            self.checkpoints.truncate(depth / CHECKPOINT_SPACING + 1);
        }
    }

    /// Goes to `node`, which lies at `depth` and whose parent is on the path.
    pub(crate) fn seek(&mut self, record: &Record, node: NodeId, depth: usize) {
        if self.path.get(depth) == Some(&node) {
            self.rewind(record, depth);
        } else {
            self.rewind(record, depth - 1);
            replay(&mut self.position, record, node);
            self.push(node);
        }
    }

    #[inline]
    fn push(&mut self, node: NodeId) {
        if self.path.len().is_multiple_of(CHECKPOINT_SPACING) {
            self.checkpoints.push(self.position.clone());
        }
        self.path.push(node);
    }
}

fn replay(position: &mut AnyPosition, record: &Record, node: NodeId) {
    if let Some(mv) = record.step(node).legal_move() {
        position.play(mv).expect("a record holds checked moves");
    }
}
