//! Changing a record.

use std::time::Duration;

use gunbai_core::{Move, Outcome, Position, Reason, Refusal, Rule, Side};
use gunbai_games::AnyPosition;

use super::{Node, NodeId, Record, Step, mover};
use crate::{Ending, Notes};

impl Record {
    /// Adds `mv` after `parent`, as its last variation, unless it is there already.
    ///
    /// # Errors
    /// If the move is illegal, or `parent` is a foul or an ending.
    pub fn add_move(&mut self, parent: NodeId, mv: Move) -> Result<NodeId, Refusal> {
        if matches!(self.step(parent), Step::Foul(_) | Step::End(_)) {
            return Err(Refusal::new(Rule::GameOver, "the line has ended"));
        }
        let known = self.tip.take().filter(|tip| tip.0 == parent);
        let mut tip = known.unwrap_or_else(|| Box::new((parent, self.position_at(parent))));
        tip.1.play(mv)?;
        tip.0 = self.attach(parent, Step::Move(mv));
        Ok(self.tip.insert(tip).0)
    }

    /// Adds `moves` after `parent`, as far as they are legal, and gives the last node. `position` must be
    /// the one after `parent`: a caller that has it spares the replay from the root.
    pub fn add_line(&mut self, parent: NodeId, position: &AnyPosition, moves: &[Move]) -> NodeId {
        if matches!(self.step(parent), Step::Foul(_) | Step::End(_)) {
            return parent;
        }
        let mut position = position.clone();
        let legal = moves.iter().take_while(|&&mv| position.play(mv).is_ok());
        legal.fold(parent, |node, &mv| self.attach(node, Step::Move(mv)))
    }

    /// Takes out all that follows `node`.
    pub fn cut_after(&mut self, node: NodeId) {
        if !matches!(self.step(node), Step::Foul(_)) {
            self.node_mut(node).first_child = None;
        }
    }

    /// Ends the line at `parent` with the side to move losing by the illegal move `mv`, and returns
    /// the ending. A move that no notation can name, as from an empty square, becomes a comment.
    pub fn add_foul(&mut self, parent: NodeId, mv: Move) -> NodeId {
        let position = self.position_at(parent);
        let is_own = mover(&position, mv) == position.turn();
        let is_open = matches!(self.step(parent), Step::Start | Step::Move(_));
        if is_open && is_own && is_nameable(&position, mv) && position.clone().play(mv).is_err() {
            return self.attach_foul(parent, mv, position.turn()).1;
        }
        let end = self.add_ending(parent, Ending::Over(Outcome::win(!position.turn(), Reason::IllegalMove)));
        if !matches!(mv, Move::Drop { kind, .. } if kind.index() >= position.spec().pieces.len()) {
            self.notes_mut(end).comment = format!("Illegal move: {}", position.spec().move_text(mv));
        }
        end
    }

    /// Ends a line after `parent`. A line that has ended keeps its ending, which is returned.
    pub fn add_ending(&mut self, parent: NodeId, ending: Ending) -> NodeId {
        match self.step(parent) {
            Step::End(_) => parent,
            Step::Foul(_) => self.node(parent).first_child.unwrap_or(parent),
            Step::Start | Step::Move(_) => self.attach(parent, Step::End(ending)),
        }
    }

    /// Makes `node` the first of its parent's children.
    pub fn promote(&mut self, node: NodeId) {
        if let Some(parent) = self.unlink(node) {
            self.node_mut(node).next_sibling = self.node_mut(parent).first_child.replace(node);
        }
    }

    /// Takes `node` and all that follows it out of the tree. A foul goes with its ending, and the
    /// root stays.
    pub fn remove(&mut self, node: NodeId) {
        let foul = self.parent(node).filter(|&parent| matches!(self.step(parent), Step::Foul(_)));
        self.unlink(foul.unwrap_or(node));
    }

    /// The annotations of `node`, to change.
    pub fn notes_mut(&mut self, node: NodeId) -> &mut Notes {
        self.node_mut(node).notes.get_or_insert_default()
    }

    /// Notes how long the player took over `node`, to the millisecond. The root takes no time.
    pub fn set_time(&mut self, node: NodeId, time: Option<Duration>) {
        let time = time.filter(|_| node != NodeId::ROOT);
        self.node_mut(node).milliseconds = time.map(|time| time.as_millis().try_into().unwrap_or(u64::MAX));
    }

    /// The child of `parent` with `step`, which the caller has checked. It is added if need be.
    #[inline]
    pub(crate) fn attach(&mut self, parent: NodeId, step: Step) -> NodeId {
        let mut last = None;
        for child in self.children(parent) {
            if self.step(child) == step {
                return child;
            }
            last = Some(child);
        }
        let node = NodeId::from_index(self.nodes.len()).expect("memory runs out before the nodes' numbers");
        self.nodes.push(Node::new(step, Some(parent)));
        match last {
            Some(last) => self.node_mut(last).next_sibling = Some(node),
            None => self.node_mut(parent).first_child = Some(node),
        }
        node
    }

    /// Adds the foul of `culprit` and its ending, and returns both.
    pub(crate) fn attach_foul(&mut self, parent: NodeId, mv: Move, culprit: Side) -> (NodeId, NodeId) {
        let foul = self.attach(parent, Step::Foul(mv));
        (foul, self.attach(foul, Step::End(Ending::Over(Outcome::win(!culprit, Reason::IllegalMove)))))
    }

    /// Gives the ending `node` another meaning, and tells which node has that now. A line ends in each way once.
    pub(crate) fn restate(&mut self, node: NodeId, ending: Ending) -> NodeId {
        let parent = self.parent(node).unwrap_or(NodeId::ROOT);
        let both: Vec<NodeId> = self
            .children(parent)
            .filter(|&child| child == node || self.step(child) == Step::End(ending))
            .collect();
        if let [_, later] = both[..] {
            self.unlink(later);
        }
        let kept = both.first().copied().unwrap_or(node);
        self.node_mut(kept).step = Step::End(ending);
        kept
    }

    pub(crate) fn reserve(&mut self, nodes: usize) {
        self.nodes.reserve(nodes);
    }

    /// Gives back the room that was reserved in vain, which matters in a file of many short games.
    pub(crate) fn trim_memory(&mut self) {
        self.nodes.shrink_to_fit();
    }

    pub(crate) fn all_notes_mut(&mut self) -> impl Iterator<Item = &mut Notes> {
        self.nodes.iter_mut().filter_map(|node| node.notes.as_deref_mut())
    }

    /// Takes `node` out of its parent's children, and returns the parent if it was among them.
    fn unlink(&mut self, node: NodeId) -> Option<NodeId> {
        let parent = self.parent(node)?;
        let place = self.children(parent).position(|child| child == node)?;
        let before = place.checked_sub(1).and_then(|place| self.children(parent).nth(place));
        let after = self.node_mut(node).next_sibling.take();
        match before {
            Some(before) => self.node_mut(before).next_sibling = after,
            None => self.node_mut(parent).first_child = after,
        }
        Some(parent)
    }
}

/// Whether every notation can write `mv`, legal or not, so that it reads back the same.
pub(crate) fn is_nameable(position: &AnyPosition, mv: Move) -> bool {
    let spec = position.spec();
    spec.contains(mv.to())
        && match mv {
            Move::Drop { kind, .. } => spec.has_hands() && kind.index() < spec.pieces.len(),
            Move::Board { from, via: None, victim: None, promotes, .. } => position
                .piece_at(from)
                .is_some_and(|piece| !promotes || spec.piece(piece.kind).promotes_to.is_some()),
            Move::Board { .. } | Move::Pass => false,
        }
}
