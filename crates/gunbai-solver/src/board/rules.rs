//! The one [`Board`]. This is the only code that is compiled once for each game and instruction set.

use gunbai_core::{Isa, Kind, Move, PackedMove, Reason, Searchable, Setup, Side, Stage, hash_key};
use gunbai_games::{AnyPosition, Concrete, Variant};

use super::{Board, Survey};
use crate::edge::{Edge, Role};
use crate::estimate::{self, Estimator, Forces};
use crate::hand::Hand;
use crate::table::ProofTable;
use crate::value::{Counting, ENDLESS, Plies, Question, Spot, Verdict};

#[derive(Clone)]
struct Node<P> {
    position: P,
    spot: Spot,
    /// The cell on which a piece was just interposed, where a book may count its capture as free.
    block: Option<usize>,
}

pub(super) struct Rules<P: Searchable, I> {
    isa: I,
    nodes: Vec<Node<P>>,
    attacker: Side,
    /// The kinds in a [`Hand`]; none if hands cannot be compared, and are part of the key.
    kinds: Vec<Kind>,
    /// For each kind, its place in a [`Hand`] once captured.
    slots: [u8; 256],
    has_hands: bool,
    /// Whether moves that leave the king to be taken are legal. They count as no defence.
    kings_are_taken: bool,
    /// How many more checks are tried to find that out.
    probes: u8,
    estimator: Estimator,
    moves: Vec<P::Packed>,
    replies: Vec<P::Packed>,
}

impl<P: Concrete, I: Isa> Rules<P, I> {
    pub fn new(position: &P, attacker: Side, isa: I) -> Rules<P, I> {
        let spec = position.spec();
        let mut moves = Vec::new();
        Self::list(isa, position, Stage::All, &mut moves);
        let comparable = spec.hand_order.len() <= Hand::KINDS
            && moves.first().is_some_and(|&mv| position.board_key_after(mv).is_some());
        let kinds = if comparable { spec.hand_order.clone() } else { Vec::new() };
        let mut slots = [0; 256];
        for kind in spec.kinds() {
            let captured = spec.piece(kind).promoted_from.unwrap_or(kind);
            slots[kind.index()] = kinds.iter().position(|&held| held == captured).unwrap_or(0) as u8;
        }
        let mut rules = Rules {
            isa,
            nodes: Vec::new(),
            attacker,
            kinds,
            slots,
            has_hands: spec.has_hands(),
            kings_are_taken: false,
            probes: if comparable { 0 } else { 4 },
            estimator: Estimator::new(position),
            moves,
            replies: Vec::new(),
        };
        rules.kings_are_taken = !comparable && position.in_check() && Self::may_ignore_check(position);
        rules.push_position(position.clone());
        rules
    }

    fn push_position(&mut self, position: P) {
        let key = if self.kinds.is_empty() { position.key() } else { position.board_key() };
        let spot = Spot { key, hand: self.hand(&position, self.attacker) };
        self.nodes.push(Node { position, spot, block: None });
    }

    #[inline(always)]
    fn node(&self) -> &Node<P> {
        &self.nodes[self.nodes.len() - 1]
    }

    #[inline(always)]
    fn hand(&self, position: &P, side: Side) -> Hand {
        let mut hand = Hand::EMPTY;
        hand.0.iter_mut().zip(&self.kinds).for_each(|(count, &kind)| *count = position.in_hand(side, kind));
        hand
    }

    #[inline(never)]
    fn make(isa: I, position: &mut P, mv: P::Packed) {
        isa.run(
            #[inline(always)]
            || position.make(isa, mv, &mut ()),
        );
    }

    #[inline(never)]
    fn list(isa: I, position: &P, stage: Stage, moves: &mut Vec<P::Packed>) {
        moves.clear();
        if stage == Stage::Checks {
            isa.run(
                #[inline(always)]
                || position.generate(isa, Stage::Checks, moves),
            );
        } else {
            isa.run(
                #[inline(always)]
                || position.generate(isa, Stage::All, moves),
            );
        }
    }

    #[inline(always)]
    fn after(&self, position: &P, mv: P::Packed) -> P {
        let mut next = position.clone();
        Self::make(self.isa, &mut next, mv);
        next
    }

    /// Whether the game would let the side to move, which is in check, leave it unanswered.
    fn may_ignore_check(position: &P) -> bool {
        let ignored = Setup { turn: !position.turn(), ..position.setup() };
        Variant::of(&position.clone().into()).position(&ignored).is_ok()
    }

    /// Finds out from `checks` in the present position whether kings are taken.
    #[cold]
    fn probe(&mut self, checks: &[P::Packed]) {
        for &check in checks.iter().take(self.probes.into()) {
            self.probes -= 1;
            let checked = self.after(&self.node().position, check);
            self.kings_are_taken =
                self.kings_are_taken || checked.in_check() && Self::may_ignore_check(&checked);
        }
    }

    /// The move by which the side to move wins by taking a royal piece.
    fn takes_king(&self, position: &P) -> Option<P::Packed> {
        let mut moves = Vec::new();
        Self::list(self.isa, position, Stage::All, &mut moves);
        moves.into_iter().filter(|&mv| position.captured(mv).is_some()).find(|&mv| {
            self.after(position, mv).decided().is_some_and(|outcome| outcome.reason == Reason::KingCaptured)
        })
    }

    /// The position after the capture `mv`, with what it took back in the defender's hand.
    fn refunded(&self, position: &P, mv: P::Packed) -> P {
        let next = self.after(position, mv);
        let mut setup = next.setup();
        for &kind in &position.spec().hand_order {
            let taken =
                next.in_hand(self.attacker, kind).saturating_sub(position.in_hand(self.attacker, kind));
            setup.hands[self.attacker.index()][kind.index()] -= taken;
            setup.hands[(!self.attacker).index()][kind.index()] += taken;
        }
        let rebuilt = Variant::of(&next.clone().into()).position(&setup);
        P::inside(&rebuilt.expect("moving a piece between the hands keeps a position valid"))
            .expect("a variant's positions have one type")
            .clone()
    }

    /// Where the move `mv` of the side to move leads.
    #[inline(always)]
    fn spot_after(&self, position: &P, hand: Hand, mv: P::Packed) -> Spot {
        let Some(key) = position.board_key_after(mv).filter(|_| !self.kinds.is_empty()) else {
            return Spot { key: self.after(position, mv).key(), hand };
        };
        let hand = if position.turn() != self.attacker {
            hand
        } else if mv.origin().is_none() {
            hand.minus(self.slots[position.mover(mv).index()])
        } else {
            position.captured(mv).map_or(hand, |kind| hand.plus(self.slots[kind.index()]))
        };
        Spot { key, hand }
    }

    #[inline(always)]
    fn edge(&self, mv: P::Packed, role: Role) -> Edge {
        let Node { position, spot, .. } = self.node();
        Edge {
            spot: self.spot_after(position, spot.hand, mv),
            bits: mv.to_bits(),
            group: (mv.origin().unwrap_or(mv.target()) << 8 | mv.target()) as u16,
            deferred: position.is_dominated(mv),
            woken: false,
            role,
            slot: self.slots[position.mover(mv).index()],
            estimate: estimate::REFUND,
        }
    }

    /// Appends the checks that are left in `moves`.
    #[inline(never)]
    fn add_checks(&self, edges: &mut Vec<Edge>, table: &ProofTable) {
        let (position, first) = (&self.node().position, edges.len());
        let mut forces = Forces::new();
        self.isa.run(
            #[inline(always)]
            || {
                for &mv in &self.moves {
                    let edge = self.edge(mv, Role::Ordinary);
                    table.prefetch(edge.spot.key);
                    edges.push(edge);
                }
                for (edge, &mv) in edges[first..].iter_mut().zip(&self.moves) {
                    let forces = forces.on(position, self.isa, mv.target());
                    edge.estimate = self.estimator.check(position, mv, forces, edge.spot.hand);
                }
            },
        );
    }

    #[inline(never)]
    fn add_refunds(&self, edges: &mut Vec<Edge>) {
        let Node { position, spot, block: Some(cell) } = self.node() else { return };
        for &mv in self.moves.iter().filter(|mv| mv.target() == *cell) {
            let mut edge = self.edge(mv, Role::Refund);
            edge.spot.hand = spot.hand;
            if self.kinds.is_empty() {
                edge.spot.key = self.refunded(position, mv).key();
            }
            edges.push(edge);
        }
    }

    #[inline(always)]
    fn role_of_defence(&self, position: &P, mv: P::Packed) -> Role {
        match mv.origin() {
            None => Role::DropBlock,
            from if self.has_hands
                && from != position.king_cell(position.turn())
                && position.captured(mv).is_none() =>
            {
                Role::Block
            }
            _ => Role::Ordinary,
        }
    }

    #[inline(never)]
    fn add_defences(&self, counting: Counting, edges: &mut Vec<Edge>, table: &ProofTable) {
        let Node { position, spot, .. } = self.node();
        let first = edges.len();
        let mut forces = Forces::new();
        self.isa.run(
            #[inline(always)]
            || {
                for &mv in &self.moves {
                    let mut edge = self.edge(mv, self.role_of_defence(position, mv));
                    if counting == Counting::Book && edge.blocks() {
                        // What may be refunded is part of the position.
                        edge.spot.key ^= hash_key(!(mv.target() as u64));
                    }
                    // Most drops will wait, and never be looked up.
                    if edge.role != Role::DropBlock {
                        table.prefetch(edge.spot.key);
                    }
                    edges.push(edge);
                }
                for (edge, &mv) in edges[first..].iter_mut().zip(&self.moves) {
                    let by_king = mv.origin() == position.king_cell(position.turn());
                    let forces = if by_king { [0; 2] } else { forces.on(position, self.isa, mv.target()) };
                    edge.estimate = self.estimator.defence(position, mv, forces, spot.hand);
                }
            },
        );
        if edges[first..].iter().any(Edge::blocks) {
            self.estimator.defer_drops(&mut edges[first..], position.king_cell(position.turn()).unwrap_or(0));
            if let Some(drop) = edges[first..].iter().find(|edge| edge.role == Role::DropBlock) {
                table.prefetch(drop.spot.key);
            }
        }
    }

    /// What the attacker, who holds `hand`, must keep from the defender, who is in check in `position`.
    #[inline(always)]
    fn withheld(&self, position: &P, hand: Hand) -> Hand {
        if hand != Hand::EMPTY && position.check_can_be_blocked() {
            hand.kinds_not_in(self.hand(position, !self.attacker))
        } else {
            Hand::EMPTY
        }
    }

    /// The proof that `mv` mates at once, leading from `position` to `mated`.
    #[inline(always)]
    fn proof_of_mate(&self, position: &P, hand: Hand, mv: P::Packed) -> Verdict {
        if self.kinds.is_empty() {
            return Verdict::mate(Hand::EMPTY, 1);
        }
        let left = self.spot_after(position, hand, mv).hand;
        Verdict::mate(self.withheld(&self.after(position, mv), left).undone(hand, left), 1)
    }

    #[inline(always)]
    fn quick_mate(&self, position: &P, hand: Hand) -> Option<Verdict> {
        let mv = if position.in_check() { None } else { position.mate_in_one(self.isa) }?;
        Some(self.proof_of_mate(position, hand, mv))
    }

    /// Fills `moves` with the attacker's checks, or the defender's answers.
    #[inline(never)]
    fn generate(&mut self) {
        let mut moves = std::mem::take(&mut self.moves);
        let (position, attacking) = (&self.node().position, self.attacking());
        Self::list(self.isa, position, if attacking { Stage::Checks } else { Stage::All }, &mut moves);
        if self.kings_are_taken && !attacking {
            moves.retain(|&mv| self.takes_king(&self.after(position, mv)).is_none());
        } else if attacking && self.probes > 0 {
            self.probe(&moves);
        }
        self.moves = moves;
    }

    /// Whether `mv` drops a piece where the king can simply take it.
    #[inline(always)]
    fn is_gift(&self, position: &P, mv: P::Packed) -> bool {
        !self.kinds.is_empty()
            && mv.origin().is_none()
            && position
                .king_cell(!self.attacker)
                .is_some_and(|king| self.estimator.distance(king, mv.target()) == 1)
            && position.attacker_count(self.isa, mv.target(), self.attacker) == 0
    }

    /// Whether `check` has an answer that needs no second look: one that no book calls futile.
    #[inline(always)]
    fn is_plainly_answered(&self, check: P::Packed, replies: &mut Vec<P::Packed>) -> bool {
        let position = &self.node().position;
        if self.is_gift(position, check) {
            return true;
        }
        let next = self.after(position, check);
        Self::list(self.isa, &next, Stage::All, replies);
        replies.iter().any(|&reply| self.role_of_defence(&next, reply) == Role::Ordinary)
    }

    #[inline(always)]
    fn survey_attack(&mut self, bound: Plies, edges: &mut Vec<Edge>, table: &ProofTable) -> Survey {
        let Node { position, spot, .. } = self.node();
        let hand = spot.hand;
        if bound >= 1
            && let Some(proof) = self.quick_mate(position, hand)
        {
            return Survey::Settled(proof);
        }
        self.generate();
        if self.node().block.is_some() {
            self.add_refunds(edges);
        }
        let all = self.moves.len();
        if bound < 1 {
            self.moves.clear();
        } else if bound == 1 && !self.kings_are_taken {
            let (mut checks, mut replies) =
                (std::mem::take(&mut self.moves), std::mem::take(&mut self.replies));
            checks.retain(|&check| !self.is_plainly_answered(check, &mut replies));
            (self.moves, self.replies) = (checks, replies);
        }
        self.add_checks(edges, table);
        // A kind that the attacker lacks might have given another check.
        let failure =
            Verdict::escape(Hand::ANY.kinds_in(hand), if self.moves.len() < all { bound } else { ENDLESS });
        Survey::Open(failure)
    }
}

impl<P: Concrete, I: Isa> Board for Rules<P, I> {
    fn spot(&self) -> Spot {
        self.node().spot
    }

    fn attacking(&self) -> bool {
        self.node().position.turn() == self.attacker
    }

    fn position(&self) -> AnyPosition {
        self.node().position.clone().into()
    }

    fn unpack(&self, edge: &Edge) -> Move {
        self.node().position.unpack(packed::<P>(edge))
    }

    fn push(&mut self, edge: &Edge, counting: Counting) {
        let mv = packed::<P>(edge);
        let block = (counting == Counting::Book && edge.blocks()).then(|| mv.target());
        if edge.role == Role::Refund {
            let position = self.refunded(&self.node().position, mv);
            return self.nodes.push(Node { position, spot: edge.spot, block });
        }
        let last = self.nodes.len() - 1;
        self.nodes.extend_from_within(last..);
        let node = &mut self.nodes[last + 1];
        (node.spot, node.block) = (edge.spot, block);
        Self::make(self.isa, &mut node.position, mv);
    }

    fn pop(&mut self) {
        self.nodes.truncate(self.nodes.len() - 1);
    }

    fn edges(&mut self, counting: Counting, edges: &mut Vec<Edge>, table: &ProofTable) {
        self.generate();
        if self.attacking() {
            self.add_checks(edges, table);
            self.add_refunds(edges);
        } else {
            self.add_defences(counting, edges, table);
        }
    }

    fn survey(&mut self, question: Question, edges: &mut Vec<Edge>, table: &ProofTable) -> Survey {
        self.isa.run(
            #[inline(always)]
            || {
                if self.node().position.decided().is_some() {
                    return Survey::Settled(Verdict::escape(self.spot().hand, ENDLESS));
                }
                if self.attacking() {
                    return self.survey_attack(question.bound, edges, table);
                }
                self.generate();
                self.add_defences(question.counting, edges, table);
                Survey::Open(Verdict::mate(self.withheld(&self.node().position, self.spot().hand), 0))
            },
        )
    }

    fn hand_sparing(&self, edge: &Edge) -> Hand {
        let mut hand = Hand::ANY;
        let slot = usize::from(edge.slot);
        if let (Role::DropBlock, Some(&kind)) = (edge.role, self.kinds.get(slot)) {
            hand.0[slot] = edge.spot.hand.0[slot] + self.node().position.in_hand(!self.attacker, kind) - 1;
        }
        hand
    }

    fn fork(&self) -> Box<dyn Board> {
        Box::new(Rules {
            nodes: vec![self.node().clone()],
            kinds: self.kinds.clone(),
            estimator: self.estimator.clone(),
            moves: Vec::new(),
            replies: Vec::new(),
            ..*self
        })
    }

    fn king_capture(&self) -> Option<Move> {
        let position = &self.node().position;
        // Where hands can be compared, no piece ever leaves play.
        self.kinds.is_empty().then(|| self.takes_king(position)).flatten().map(|mv| position.unpack(mv))
    }

    fn in_check(&self) -> bool {
        self.node().position.in_check()
    }

    fn all_moves(&mut self) -> Vec<Edge> {
        let (position, mut moves) = (&self.node().position, Vec::new());
        if position.decided().is_none() {
            Self::list(self.isa, position, Stage::All, &mut moves);
        }
        let king = position.king_cell(!self.attacker).unwrap_or(0);
        moves
            .sort_by_key(|&mv| (self.estimator.distance(king, mv.target()), position.captured(mv).is_none()));
        moves.into_iter().map(|mv| self.edge(mv, Role::Ordinary)).collect()
    }

    fn pass(&mut self) {
        let mut position = self.node().position.clone();
        position.pass(self.isa);
        self.push_position(position);
    }
}

#[inline(always)]
fn packed<P: Searchable>(edge: &Edge) -> P::Packed {
    P::Packed::from_bits(edge.bits).expect("an edge is made from a move")
}
