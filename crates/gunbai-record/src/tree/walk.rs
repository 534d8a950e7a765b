//! Visiting every node with its position, in linear time and without recursion.

use gunbai_core::{Move, Position, Side};
use gunbai_games::AnyPosition;

use super::{Cursor, NodeId, Record, Step};

/// A node other than the root, with what is needed to write it.
#[derive(Clone, Copy, Debug)]
pub struct Visit<'a> {
    /// The node.
    pub node: NodeId,
    /// What happens there.
    pub step: Step,
    /// How far it is from the root: 1 for the first move.
    pub depth: usize,
    /// The position in which it happens.
    pub before: &'a AnyPosition,
    /// The legal move that led there.
    pub previous: Option<Move>,
    /// The side that moves; at an ending, the side that would have.
    pub side: Side,
    /// Whether it is not its parent's first child.
    pub starts_variation: bool,
}

/// A record as a text with variations in brackets has it.
pub(crate) enum Nested<'a> {
    Node(Visit<'a>),
    /// A variation begins, which replaces the last node of the line around it.
    Open,
    /// It ends; `is_last` tells that no other replaces the same node.
    Close {
        is_last: bool,
    },
}

/// What is left to do in [`Record::walk_nested`]: a node at a depth, or a closing bracket.
enum Task {
    Visit(NodeId, usize),
    Close { is_last: bool },
}

impl Record {
    /// Visits the nodes after the root in the order of [`Record::nodes`].
    pub fn walk(&self, mut visit: impl FnMut(Visit<'_>)) {
        let mut cursor = Cursor::new(&self.start);
        let mut pending = Vec::from_iter(self.node(NodeId::ROOT).first_child.map(|child| (child, 1)));
        while let Some((node, depth)) = pending.pop() {
            visit(self.visit(&mut cursor, node, depth));
            pending.extend(self.node(node).next_sibling.map(|sibling| (sibling, depth)));
            pending.extend(self.node(node).first_child.map(|child| (child, depth + 1)));
        }
    }

    /// Visits the main line alone.
    pub fn walk_main_line(&self, mut visit: impl FnMut(Visit<'_>)) {
        let mut cursor = Cursor::new(&self.start);
        for (index, node) in self.main_line().enumerate() {
            visit(self.visit(&mut cursor, node, index + 1));
        }
    }

    /// Visits each node, then the variations that replace it, and then the rest of its line.
    pub(crate) fn walk_nested(&self, mut visit: impl FnMut(Nested<'_>)) {
        let mut cursor = Cursor::new(&self.start);
        let mut pending =
            Vec::from_iter(self.node(NodeId::ROOT).first_child.map(|child| Task::Visit(child, 1)));
        while let Some(task) = pending.pop() {
            let (node, depth) = match task {
                Task::Visit(node, depth) => (node, depth),
                Task::Close { is_last } => {
                    visit(Nested::Close { is_last });
                    continue;
                }
            };
            let here = self.visit(&mut cursor, node, depth);
            let line = self.node(node).first_child.map(|child| Task::Visit(child, depth + 1));
            let variation = self.node(node).next_sibling.map(|sibling| Task::Visit(sibling, depth));
            if here.starts_variation {
                visit(Nested::Open);
                let close = Task::Close { is_last: variation.is_none() };
                pending.extend([variation, Some(close), line].into_iter().flatten());
            } else {
                pending.extend([line, variation].into_iter().flatten());
            }
            visit(Nested::Node(here));
        }
    }

    fn visit<'a>(&self, cursor: &'a mut Cursor, node: NodeId, depth: usize) -> Visit<'a> {
        let parent = self.parent(node).unwrap_or(NodeId::ROOT);
        cursor.seek(self, parent, depth - 1);
        let (step, before) = (self.step(node), cursor.position());
        let side = match (self.step(parent), step) {
            (Step::Foul(mv), _) => !mover(before, mv),
            (_, Step::Foul(mv)) => mover(before, mv),
            _ => before.turn(),
        };
        let starts_variation = self.node(parent).first_child != Some(node);
        Visit { node, step, depth, before, previous: self.step(parent).legal_move(), side, starts_variation }
    }
}

/// Who makes `mv`. A foul can be to move out of turn.
pub(crate) fn mover(position: &AnyPosition, mv: Move) -> Side {
    mv.from().and_then(|from| position.piece_at(from)).map_or(position.turn(), |piece| piece.side)
}
