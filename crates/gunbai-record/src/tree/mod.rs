//! The move tree. Its nodes lie in one vector, so no depth of variations can overflow the stack.

mod compare;
mod cursor;
mod edit;
mod walk;

use std::iter::successors;
use std::num::NonZeroU32;
use std::time::Duration;

use gunbai_core::{Move, Outcome, Position};
use gunbai_games::{AnyGame, AnyPosition, Variant};

pub(crate) use cursor::Cursor;
pub(crate) use edit::is_nameable;
pub use walk::Visit;
pub(crate) use walk::{Nested, mover};

use crate::{Ending, Headers, Notes};

/// The moves for which a reader makes room at once. Most games have fewer.
pub(crate) const USUAL_LENGTH: usize = 160;

/// A place in one [`Record`]. A record's methods panic on the place of another.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct NodeId(NonZeroU32);

impl NodeId {
    /// The start position.
    pub const ROOT: NodeId = NodeId(NonZeroU32::MIN);

    /// A number from 0, in the order in which the nodes were added; see [`Record::node_at`].
    #[must_use]
    pub const fn index(self) -> usize {
        self.0.get() as usize - 1
    }

    fn from_index(index: usize) -> Option<NodeId> {
        NonZeroU32::MIN.checked_add(index.try_into().ok()?).map(NodeId)
    }
}

/// What happens at a node.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Step {
    /// Nothing yet: this is the root.
    Start,
    /// A legal move.
    Move(Move),
    /// An illegal move. Its only child is the ending that it caused.
    Foul(Move),
    /// The line ends. Nothing follows.
    End(Ending),
}

impl Step {
    /// The move, if this is a legal one.
    #[must_use]
    pub const fn legal_move(self) -> Option<Move> {
        match self {
            Step::Move(mv) => Some(mv),
            _ => None,
        }
    }
}

#[derive(Clone, Debug)]
struct Node {
    step: Step,
    parent: Option<NodeId>,
    first_child: Option<NodeId>,
    next_sibling: Option<NodeId>,
    milliseconds: Option<u64>,
    notes: Option<Box<Notes>>,
}

impl Node {
    fn new(step: Step, parent: Option<NodeId>) -> Node {
        Node { step, parent, first_child: None, next_sibling: None, milliseconds: None, notes: None }
    }
}

/// A game with its variations, annotations and headers.
#[derive(Clone, Debug)]
pub struct Record {
    /// Who played, where and when.
    pub headers: Headers,
    start: AnyPosition,
    nodes: Vec<Node>,
    /// The node that [`Record::add_move`] last gave, and its position: a line grows in linear time.
    tip: Option<Box<(NodeId, AnyPosition)>>,
}

impl Record {
    /// A record without moves.
    #[must_use]
    pub fn new(start: AnyPosition) -> Record {
        Record { headers: Headers::default(), start, nodes: vec![Node::new(Step::Start, None)], tip: None }
    }

    /// The record of `game`, with its result if it is over.
    #[must_use]
    pub fn from_game(game: &AnyGame) -> Record {
        let mut record = Record::new(game.start().clone());
        let moves = game.moves().iter().map(|&mv| Step::Move(mv));
        let ending = game.outcome().map(|outcome| Step::End(Ending::Over(outcome)));
        moves.chain(ending).fold(NodeId::ROOT, |parent, step| record.attach(parent, step));
        record
    }

    /// The position at the root.
    #[must_use]
    pub fn start(&self) -> &AnyPosition {
        &self.start
    }

    /// The game that is played.
    #[must_use]
    pub fn variant(&self) -> Variant {
        Variant::of(&self.start)
    }

    /// The node whose [`NodeId::index`] this is.
    #[must_use]
    pub fn node_at(&self, index: usize) -> Option<NodeId> {
        NodeId::from_index(index).filter(|_| index < self.nodes.len())
    }

    /// What happens at `node`.
    #[must_use]
    pub fn step(&self, node: NodeId) -> Step {
        self.node(node).step
    }

    /// The node before `node`; `None` for the root.
    #[must_use]
    pub fn parent(&self, node: NodeId) -> Option<NodeId> {
        self.node(node).parent
    }

    /// What may follow `node`. The first continues its line, and the others are variations.
    pub fn children(&self, node: NodeId) -> impl Iterator<Item = NodeId> + '_ {
        successors(self.node(node).first_child, |&child| self.node(child).next_sibling)
    }

    /// The child of the same parent that comes after `node`.
    #[must_use]
    pub fn next_variation(&self, node: NodeId) -> Option<NodeId> {
        self.node(node).next_sibling
    }

    /// The nodes of the main line, after the root.
    pub fn main_line(&self) -> impl Iterator<Item = NodeId> + '_ {
        successors(self.node(NodeId::ROOT).first_child, |&node| self.node(node).first_child)
    }

    /// The legal moves of the main line.
    pub fn main_moves(&self) -> impl Iterator<Item = Move> + '_ {
        self.main_line().map_while(|node| self.step(node).legal_move())
    }

    /// Every node from the root on, each before its children, and a line before its variations.
    pub fn nodes(&self) -> impl Iterator<Item = NodeId> + '_ {
        successors(Some(NodeId::ROOT), |&node| {
            let next_branch = || self.ancestry(node).find_map(|above| self.node(above).next_sibling);
            self.node(node).first_child.or_else(next_branch)
        })
    }

    /// The number of legal moves in the whole tree.
    #[must_use]
    pub fn move_count(&self) -> usize {
        self.nodes().filter_map(|node| self.step(node).legal_move()).count()
    }

    /// Whether any node has more than one child.
    #[must_use]
    pub fn has_variations(&self) -> bool {
        self.main_line().any(|node| self.node(node).next_sibling.is_some())
    }

    /// The annotations of `node`. The root's speak of the whole game.
    #[must_use]
    pub fn notes(&self, node: NodeId) -> &Notes {
        self.node(node).notes.as_deref().unwrap_or(Notes::NONE)
    }

    /// How long the player took over `node`.
    #[must_use]
    pub fn time(&self, node: NodeId) -> Option<Duration> {
        self.node(node).milliseconds.map(Duration::from_millis)
    }

    /// How the main line ends, if the record says.
    #[must_use]
    pub fn ending(&self) -> Option<Ending> {
        match self.step(self.main_line().last()?) {
            Step::End(ending) => Some(ending),
            _ => None,
        }
    }

    /// The result that the record states.
    #[must_use]
    pub fn outcome(&self) -> Option<Outcome> {
        self.ending()?.outcome()
    }

    /// The illegal move that ended the main line.
    #[must_use]
    pub fn foul(&self) -> Option<Move> {
        self.main_line().find_map(|node| match self.step(node) {
            Step::Foul(mv) => Some(mv),
            _ => None,
        })
    }

    /// The legal moves of the main line as a game, with the record's result.
    #[must_use]
    pub fn game(&self) -> AnyGame {
        self.game_at(self.main_line().last().unwrap_or(NodeId::ROOT))
    }

    /// The game up to and including `node`.
    #[must_use]
    pub fn game_at(&self, node: NodeId) -> AnyGame {
        let mut game = AnyGame::new(self.start.clone());
        for mv in self.moves_to(node) {
            game.replay(mv).expect("a record holds checked moves");
        }
        if let Step::End(Ending::Over(outcome)) = self.step(node) {
            game.conclude(outcome);
        }
        game
    }

    /// The position after `node`. A foul leaves it as it was.
    #[must_use]
    pub fn position_at(&self, node: NodeId) -> AnyPosition {
        if let Some(tip) = self.tip.as_ref().filter(|tip| tip.0 == node) {
            return tip.1.clone();
        }
        let mut position = self.start.clone();
        for mv in self.moves_to(node) {
            position.play(mv).expect("a record holds checked moves");
        }
        position
    }

    /// The legal moves that lead from the root to `node`.
    #[must_use]
    pub fn moves_to(&self, node: NodeId) -> Vec<Move> {
        let mut moves: Vec<Move> =
            self.ancestry(node).filter_map(|above| self.step(above).legal_move()).collect();
        moves.reverse();
        moves
    }

    fn ancestry(&self, node: NodeId) -> impl Iterator<Item = NodeId> + '_ {
        successors(Some(node), |&node| self.parent(node))
    }

    fn node(&self, node: NodeId) -> &Node {
        &self.nodes[node.index()]
    }

    fn node_mut(&mut self, node: NodeId) -> &mut Node {
        &mut self.nodes[node.index()]
    }
}

impl PartialEq for Record {
    /// Whether the two hold the same, in whatever order their nodes were added.
    fn eq(&self, other: &Record) -> bool {
        fn contents(record: &Record) -> impl Iterator<Item = (Step, usize, Option<Duration>, &Notes)> {
            record.nodes().map(|node| {
                (record.step(node), record.children(node).count(), record.time(node), record.notes(node))
            })
        }
        self.variant() == other.variant()
            && self.start.setup() == other.start.setup()
            && self.headers == other.headers
            && contents(self).eq(contents(other))
    }
}
