//! The two faces that every game's position shows: [`Position`] and [`Searchable`].

use gunbai_core::{
    AttackMap, Cues, EnteringKingRule, Isa, Kind, Move, MoveObserver, Observer, Outcome, Piece, Position,
    Reach, RecentTargets, Refusal, Searchable, Side, Spec, Square, Stage, fold_key, with_best_isa,
};

use crate::bitboard::{Bitboard, CELLS, Cell};
use crate::generate::promotion_targets;
use crate::packed::{MoveList, ShogiMove, Source};
use crate::piece::{BISHOP, GOLD, LANCE, PAWN, ROOK, Token};
use crate::{ShogiPosition, attacks};

impl Position for ShogiPosition {
    #[inline]
    fn spec(&self) -> &'static Spec {
        crate::spec()
    }

    #[inline(always)]
    fn turn(&self) -> Side {
        self.turn
    }

    #[inline(always)]
    fn ply(&self) -> u32 {
        self.ply
    }

    #[inline]
    fn piece_at(&self, square: Square) -> Option<Piece> {
        let token = self.at(Cell::of(square)?);
        (token != Token::NONE).then_some(token.piece())
    }

    #[inline(always)]
    fn in_hand(&self, side: Side, kind: Kind) -> u8 {
        if kind <= GOLD { self.hand(side).count(kind) } else { 0 }
    }

    #[inline(always)]
    fn key(&self) -> u64 {
        self.board_key ^ self.hand_key
    }

    #[inline(always)]
    fn in_check(&self) -> bool {
        !self.checkers.is_empty()
    }

    fn legal_moves(&self) -> Vec<Move> {
        let mut moves = Vec::new();
        with_best_isa!(|isa| self.generate(isa, Stage::All, &mut moves));
        moves.iter().map(|mv| mv.unpacked()).collect()
    }

    fn has_moves(&self) -> bool {
        self.pawn_pushes(self.turn).meets(self.open_targets(self.turn))
            || with_best_isa!(|isa| self.count_moves(isa)) > 0
    }

    fn play(&mut self, mv: Move) -> Result<(), Refusal> {
        if mv == Move::Pass {
            return self.check_pass().map(|()| self.hand_over());
        }
        let packed = self.pack(mv).ok_or_else(|| self.refusal(mv))?;
        self.apply(packed, &mut ());
        Ok(())
    }

    fn reach(&self, square: Square) -> Reach {
        let Some(from) = Cell::of(square) else { return Reach::default() };
        let token = self.at(from);
        let attacked = attacks::of(token, from, self.occupied());
        let squares = |cells: Bitboard| cells.into_iter().map(Cell::square).collect();
        Reach {
            moves: squares(attacked - self.occupied()),
            captures: squares(attacked - self.side(token.side())),
            shots: Vec::new(),
        }
    }

    fn handicap_points(&self) -> [u8; 2] {
        self.points_given()
    }

    #[inline(always)]
    fn declaration(&self, rule: EnteringKingRule, handicap_points: [u8; 2]) -> Option<Outcome> {
        self.declared(rule, handicap_points)
    }

    #[inline(always)]
    fn try_winner(&self) -> Option<Side> {
        self.side_on_throne()
    }

    fn impasse(&self, handicap_points: [u8; 2]) -> Option<Outcome> {
        self.counted_impasse(handicap_points)
    }
}

/// Evaluates an expression in a function of its own, compiled for an instruction set.
macro_rules! compiled_for {
    ($isa:expr, $body:expr) => {
        $isa.run(
            #[inline(always)]
            || $body,
        )
    };
}

impl Searchable for ShogiPosition {
    type Packed = ShogiMove;

    const CELLS: usize = CELLS;
    const MOVE_CUES: usize = crate::move_cues::COUNT;

    #[inline(always)]
    fn cell(&self, square: Square) -> usize {
        9 * usize::from(square.column()) + usize::from(square.row())
    }

    #[inline(always)]
    fn unpack(&self, mv: ShogiMove) -> Move {
        mv.unpacked()
    }

    fn pack(&self, mv: Move) -> Option<ShogiMove> {
        ShogiMove::of(mv).filter(|&packed| self.allows(packed))
    }

    #[inline]
    fn generate<I: Isa>(&self, isa: I, stage: Stage, moves: &mut Vec<ShogiMove>) {
        if stage == Stage::Checks {
            compiled_for!(
                isa,
                MoveList::append(
                    moves,
                    #[inline(always)]
                    |list| self.list_checks(list)
                )
            );
        } else {
            compiled_for!(
                isa,
                MoveList::append(
                    moves,
                    #[inline(always)]
                    |list| self.list_moves(stage, list)
                )
            );
        }
    }

    #[inline(always)]
    fn count_moves<I: Isa>(&self, isa: I) -> u64 {
        compiled_for!(isa, self.count().into())
    }

    #[inline(always)]
    fn is_legal<I: Isa>(&self, isa: I, mv: ShogiMove) -> bool {
        compiled_for!(isa, self.allows(mv))
    }

    #[inline(always)]
    fn make<I: Isa>(&mut self, isa: I, mv: ShogiMove, observer: &mut impl Observer) {
        compiled_for!(isa, self.apply(mv, observer));
    }

    #[inline(always)]
    fn describe(&self, observer: &mut impl Observer) {
        for cell in self.occupied() {
            observer.board(self.at(cell).piece(), cell.index(), true);
        }
        for side in Side::BOTH {
            for kind in (0..=GOLD.0).map(Kind) {
                for nth in 0..self.hand(side).count(kind) {
                    observer.hand(Piece { side, kind }, nth, true);
                }
            }
        }
    }

    #[inline(always)]
    fn pass<I: Isa>(&mut self, _: I) {
        self.hand_over();
    }

    #[inline(always)]
    fn gives_check<I: Isa>(&self, _: I, mv: ShogiMove) -> bool {
        self.checks(mv)
    }

    #[inline(always)]
    fn is_noisy(&self, mv: ShogiMove) -> bool {
        self.at(mv.to()) != Token::NONE || (mv.promotes() && matches!(self.mover(mv), PAWN | BISHOP | ROOK))
    }

    #[inline(always)]
    fn is_dominated(&self, mv: ShogiMove) -> bool {
        let Source::Board(from) = mv.source() else { return false };
        let (token, to) = (self.at(from), mv.to().bit());
        !mv.promotes()
            && match token.kind() {
                PAWN | BISHOP | ROOK => !promotion_targets(token, from, to).is_empty(),
                LANCE => Bitboard::far_ranks(self.turn, 2).meets(to),
                _ => false,
            }
    }

    #[inline(always)]
    fn mover(&self, mv: ShogiMove) -> Kind {
        self.moved(mv).kind()
    }

    #[inline(always)]
    fn captured(&self, mv: ShogiMove) -> Option<Kind> {
        let token = self.at(mv.to());
        (token != Token::NONE).then_some(token.kind())
    }

    #[inline(always)]
    fn gain(&self, mv: ShogiMove) -> i32 {
        self.immediate_gain(mv)
    }

    #[inline(always)]
    fn exchange_at_least<I: Isa>(&self, isa: I, mv: ShogiMove, threshold: i32) -> bool {
        compiled_for!(isa, self.wins_exchange(mv, threshold))
    }

    #[inline(always)]
    fn mate_in_one<I: Isa>(&self, isa: I) -> Option<ShogiMove> {
        compiled_for!(isa, self.find_mate())
    }

    #[inline(always)]
    fn evaluate<I: Isa>(&self, isa: I) -> i32 {
        compiled_for!(isa, self.judge())
    }

    #[inline(always)]
    fn cues<I: Isa>(&self, isa: I, cues: &mut [Cues; 2]) {
        compiled_for!(isa, self.list_cues(cues));
    }

    #[inline(always)]
    fn move_cues(&self, recent: RecentTargets, moves: &[ShogiMove], observer: &mut impl MoveObserver) {
        self.list_move_cues(recent, moves, observer);
    }

    #[inline(always)]
    fn map_attacks<I: Isa>(&self, isa: I, map: &mut AttackMap) {
        compiled_for!(isa, self.fill_attack_map(map));
    }

    /// Only by a step, and no pawn.
    #[inline(always)]
    fn threatens(&self, mv: ShogiMove) -> bool {
        attacks::steps(self.moved(mv).promoted_if(mv.promotes()), mv.to())
            .meets(self.side(!self.turn) - self.moving_as(PAWN))
    }

    /// The hands, and for each king the cells near it that each side holds.
    #[inline(always)]
    fn structures(&self) -> [u64; 3] {
        let castle = |side: Side| {
            let near = self.king(side).map_or(Bitboard::EMPTY, |king| attacks::surroundings(king).near);
            fold_key((near & self.side(side)).bits())
                ^ fold_key((near & self.side(!side)).bits()).rotate_left(7)
        };
        [self.hand_key, castle(Side::First), castle(Side::Second)]
    }

    #[inline(always)]
    fn king_cell(&self, side: Side) -> Option<usize> {
        self.king(side).map(Cell::index)
    }

    #[inline(always)]
    fn board_key(&self) -> u64 {
        self.board_key
    }

    #[inline(always)]
    fn board_key_after(&self, mv: ShogiMove) -> Option<u64> {
        Some(self.next_board_key(mv))
    }

    #[inline(always)]
    fn attacker_count<I: Isa>(&self, _: I, cell: usize, side: Side) -> u32 {
        self.attackers(Cell::clamped(cell), side, self.side(side), self.occupied()).len()
    }

    #[inline(always)]
    fn check_can_be_blocked(&self) -> bool {
        !(self.open_targets(self.turn) - self.checkers).is_empty()
    }
}
