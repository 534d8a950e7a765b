//! The rules as the search sees them. This is the only code that is compiled once for each game.

use gunbai_core::{Isa, Kind, Move, PackedMove, Searchable, Side, Stage, hash_key, with_best_isa};
use gunbai_games::{AnyPosition, Concrete, Variant, with_position};

use crate::estimate::{self, Estimator};
use crate::hand::Hand;
use crate::value::{Counting, ENDLESS, Numbers, Plies, Question, Spot, Verdict};

/// What a move is to the solver.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Role {
    /// A check, or a defence that is no interposition.
    Ordinary,
    /// A piece moves into the line of a check, in a game with hands.
    Block,
    /// A piece is dropped into it.
    DropBlock,
    /// An interposed piece is captured and handed back, which costs no plies in a book.
    Refund,
}

/// A move, and the position that it leads to.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Step {
    pub spot: Spot,
    pub bits: u32,
    /// Of the steps that share a group, the deferred ones wait until the one before has failed.
    pub group: u16,
    pub deferred: bool,
    pub woken: bool,
    pub role: Role,
    /// Where a dropped piece comes from in the hand.
    pub slot: u8,
    pub estimate: [u8; 2],
}

impl Step {
    #[inline(always)]
    pub fn cost(&self) -> Plies {
        if self.role == Role::Refund { -1 } else { 1 }
    }

    #[inline(always)]
    pub fn blocks(&self) -> bool {
        matches!(self.role, Role::Block | Role::DropBlock)
    }

    #[inline(always)]
    pub fn numbers(&self) -> Numbers {
        Numbers { proof: self.estimate[0].into(), disproof: self.estimate[1].into() }
    }
}

/// What a look at a position shows.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Survey {
    /// The side to move has won, or lost, whatever the steps.
    Settled(Verdict),
    /// It depends on the steps. If they all fail, the side to move has lost by this verdict and theirs.
    Open(Verdict),
}

/// A line of play from the problem's position, whose last position is the present one.
pub(crate) trait Board {
    fn spot(&self) -> Spot;
    fn attacking(&self) -> bool;
    fn position(&self) -> AnyPosition;
    fn unpack(&self, step: &Step) -> Move;
    fn push(&mut self, step: &Step, counting: Counting);
    fn pop(&mut self);
    /// Appends every check of the attacker, or every move of the defender.
    fn steps(&mut self, counting: Counting, steps: &mut Vec<Step>);
    /// Appends the steps that `question` depends on.
    fn survey(&mut self, question: Question, steps: &mut Vec<Step>) -> Survey;
    /// The proof of a mate in one after the defender's `step`, if it is cheap to find.
    fn mate_after(&self, step: &Step) -> Option<Verdict>;
    /// The greatest attacker's hand that leaves the defender the piece that `step` drops.
    fn hand_sparing(&self, step: &Step) -> Hand;
}

/// A board at `position`, whose side to move attacks.
pub(crate) fn open(position: &AnyPosition) -> Box<dyn Board> {
    with_position!(position, |position| with_best_isa!(
        |isa| Box::new(Line::new(position, isa)) as Box<dyn Board>
    ))
}

#[derive(Clone)]
struct Node<P> {
    position: P,
    spot: Spot,
    /// The cell on which a piece was just interposed, where a book may count its capture as free.
    block: Option<usize>,
}

struct Line<P: Searchable, I> {
    isa: I,
    nodes: Vec<Node<P>>,
    attacker: Side,
    /// The kinds in a [`Hand`]; none if hands cannot be compared, and are part of the key.
    kinds: Vec<Kind>,
    /// For each kind, its place in a [`Hand`] once captured.
    slots: [u8; 256],
    has_hands: bool,
    estimator: Estimator,
    moves: Vec<P::Packed>,
    replies: Vec<P::Packed>,
}

impl<P: Concrete, I: Isa> Line<P, I> {
    fn new(position: &P, isa: I) -> Line<P, I> {
        let spec = position.spec();
        let mut moves = Vec::new();
        position.generate(isa, Stage::Checks, &mut moves);
        let comparable = spec.hand_order.len() <= Hand::KINDS
            && moves.first().is_some_and(|&mv| position.board_key_after(mv).is_some());
        let kinds = if comparable { spec.hand_order.clone() } else { Vec::new() };
        let mut slots = [0; 256];
        for kind in spec.kinds() {
            let captured = spec.piece(kind).promoted_from.unwrap_or(kind);
            slots[kind.index()] = kinds.iter().position(|&held| held == captured).unwrap_or(0) as u8;
        }
        let (attacker, has_hands) = (position.turn(), spec.has_hands());
        let (nodes, replies, estimator) = (Vec::new(), Vec::new(), Estimator::new(position));
 let mut line = Line { isa, nodes, attacker, kinds, slots, has_hands, estimator, moves, replies };
        let key = if line.kinds.is_empty() { position.key() } else { position.board_key() };
        let spot = Spot { key, hand: line.hand(position, attacker) };
        line.nodes.push(Node { position: position.clone(), spot, block: None });
        line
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

    #[inline(always)]
    fn after(&self, position: &P, mv: P::Packed) -> P {
        let mut next = position.clone();
        next.make(self.isa, mv, &mut ());
        next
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
    fn step(&self, mv: P::Packed, role: Role) -> Step {
        let Node { position, spot, .. } = self.node();
        Step {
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

    #[inline(always)]
    fn add_check(&self, mv: P::Packed, steps: &mut Vec<Step>) {
        let step = self.step(mv, Role::Ordinary);
 let estimate = self.estimator.check(&self.node().position, self.isa, mv, step.spot.hand);
 steps.push(Step { estimate, ..step });
    }

    #[inline(always)]
    fn add_refunds(&self, steps: &mut Vec<Step>) {
        let Node { position, spot, block: Some(cell) } = self.node() else { return };
        for &mv in self.moves.iter().filter(|mv| mv.target() == *cell) {
            let mut step = self.step(mv, Role::Refund);
            step.spot.hand = spot.hand;
            if self.kinds.is_empty() {
                step.spot.key = self.refunded(position, mv).key();
            }
            steps.push(step);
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

    #[inline(always)]
    fn add_defences(&self, counting: Counting, steps: &mut Vec<Step>) {
        let Node { position, spot, .. } = self.node();
        let first = steps.len();
        // All drops on a cell get one guess.
        let mut guesses = [(usize::MAX, [0; 2]); 13];
        for &mv in &self.moves {
            let mut step = self.step(mv, self.role_of_defence(position, mv));
            let (cell, guess) = &mut guesses[mv.target() % 13];
            if step.role == Role::DropBlock && *cell == mv.target() {
                step.estimate = *guess;
            } else {
                step.estimate = self.estimator.defence(position, self.isa, mv, spot.hand);
                if step.role == Role::DropBlock {
                    (*cell, *guess) = (mv.target(), step.estimate);
                }
            }
            if counting == Counting::Book && step.blocks() {
                // What may be refunded is part of the position.
                step.spot.key ^= hash_key(!(mv.target() as u64));
            }
            steps.push(step);
        }
        if steps[first..].iter().any(Step::blocks) {
            self.estimator.defer_drops(&mut steps[first..], position.king_cell(position.turn()).unwrap_or(0));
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

    #[inline(always)]
    fn generate(&mut self) {
        let position = &self.nodes[self.nodes.len() - 1].position;
        let stage = if position.turn() == self.attacker { Stage::Checks } else { Stage::All };
        self.moves.clear();
        position.generate(self.isa, stage, &mut self.moves);
    }

    /// Whether `check` has an answer that needs no second look: one that no book calls futile.
    #[inline(always)]
    fn is_plainly_answered(&mut self, check: P::Packed) -> bool {
        let next = self.after(&self.node().position, check);
        if !self.has_hands || !next.check_can_be_blocked() {
            return next.count_moves(self.isa) > 0;
        }
        self.replies.clear();
        next.generate(self.isa, Stage::All, &mut self.replies);
        self.replies.iter().any(|&reply| self.role_of_defence(&next, reply) == Role::Ordinary)
    }

    #[inline(always)]
    fn survey_attack(&mut self, bound: Plies, steps: &mut Vec<Step>) -> Survey {
        let Node { position, spot, .. } = self.node();
        let hand = spot.hand;
        if bound >= 1
            && let Some(proof) = self.quick_mate(position, hand)
        {
            return Survey::Settled(proof);
        }
        self.generate();
        self.add_refunds(steps);
        // A kind that the attacker lacks might have given another check.
        let mut failure = Verdict::escape(Hand::ANY.kinds_in(hand), ENDLESS);
        for index in 0..self.moves.len() {
            let check = self.moves[index];
            if bound < 1 || bound == 1 && self.is_plainly_answered(check) {
                failure.plies = bound;
            } else {
                self.add_check(check, steps);
            }
        }
        Survey::Open(failure)
    }
}

impl<P: Concrete, I: Isa> Board for Line<P, I> {
    fn spot(&self) -> Spot {
        self.node().spot
    }

    fn attacking(&self) -> bool {
        self.node().position.turn() == self.attacker
    }

    fn position(&self) -> AnyPosition {
        self.node().position.clone().into()
    }

    fn unpack(&self, step: &Step) -> Move {
        self.node().position.unpack(packed::<P>(step))
    }

    fn push(&mut self, step: &Step, counting: Counting) {
        let mv = packed::<P>(step);
        let block = (counting == Counting::Book && step.blocks()).then(|| mv.target());
        if step.role == Role::Refund {
            let position = self.refunded(&self.node().position, mv);
            return self.nodes.push(Node { position, spot: step.spot, block });
        }
        let last = self.nodes.len() - 1;
        self.nodes.extend_from_within(last..);
        let node = &mut self.nodes[last + 1];
        (node.spot, node.block) = (step.spot, block);
        self.isa.run(
            #[inline(always)]
            || node.position.make(self.isa, mv, &mut ()),
        );
    }

    fn pop(&mut self) {
        self.nodes.truncate(self.nodes.len() - 1);
    }

    fn steps(&mut self, counting: Counting, steps: &mut Vec<Step>) {
        self.generate();
        if self.attacking() {
            self.moves.iter().for_each(|&check| self.add_check(check, steps));
            self.add_refunds(steps);
        } else {
            self.add_defences(counting, steps);
        }
    }

    fn survey(&mut self, question: Question, steps: &mut Vec<Step>) -> Survey {
        self.isa.run(
            #[inline(always)]
            || {
                if self.node().position.decided().is_some() {
                    return Survey::Settled(Verdict::escape(self.spot().hand, ENDLESS));
                }
                if self.attacking() {
                    return self.survey_attack(question.bound, steps);
                }
                self.generate();
                self.add_defences(question.counting, steps);
                Survey::Open(Verdict::mate(self.withheld(&self.node().position, self.spot().hand), 0))
            },
        )
    }

    fn mate_after(&self, step: &Step) -> Option<Verdict> {
        self.isa.run(
            #[inline(always)]
            || {
                let next = self.after(&self.node().position, packed::<P>(step));
                if next.decided().is_some() { None } else { self.quick_mate(&next, step.spot.hand) }
            },
        )
    }

    fn hand_sparing(&self, step: &Step) -> Hand {
        let mut hand = Hand::ANY;
        let slot = usize::from(step.slot);
        if let (Role::DropBlock, Some(&kind)) = (step.role, self.kinds.get(slot)) {
            hand.0[slot] = step.spot.hand.0[slot] + self.node().position.in_hand(!self.attacker, kind) - 1;
        }
        hand
    }
}

#[inline(always)]
fn packed<P: Searchable>(step: &Step) -> P::Packed {
    P::Packed::from_bits(step.bits).expect("a step is made from a move")
}
