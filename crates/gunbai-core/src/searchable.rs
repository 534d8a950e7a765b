//! The face that a position shows to the hot loops.

use std::fmt::Debug;

use crate::{AttackMap, Cues, Isa, Kind, Move, MoveObserver, Piece, Position, RecentTargets, Side, Square};

/// A move in a game's own compact form. `Option<Self>` should be no larger than `Self`.
pub trait PackedMove: Copy + Eq + Debug + Send + Sync + 'static {
    /// The move as a number other than 0, for the transposition table.
    fn to_bits(self) -> u32;

    /// The inverse of [`PackedMove::to_bits`]; `None` for 0. The table can hand back any number, so
    /// [`Searchable::is_legal`] must cope with whatever this lets through.
    fn from_bits(bits: u32) -> Option<Self>;

    /// The [cell](Searchable::cell) that the piece stands on; `None` for a drop.
    fn origin(self) -> Option<usize>;

    /// The cell that it ends on or shoots at.
    fn target(self) -> usize;
}

/// Which of the legal moves to generate. `Noisy` and `Quiet` part them exactly, in check too.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stage {
    /// All of them.
    All,
    /// Those for which [`Searchable::is_noisy`] holds.
    Noisy,
    /// The others.
    Quiet,
    /// Those that give check, under-promotions included.
    Checks,
}

/// Hears what a move changes, so that the rules need know nothing of the network.
pub trait Observer {
    /// `piece` appeared on `cell`, or left it.
    fn board(&mut self, piece: Piece, cell: usize, added: bool);

    /// The `nth` piece (from 0) of its kind entered its owner's hand, or left it.
    fn hand(&mut self, piece: Piece, nth: u8, added: bool);
}

impl Observer for () {
    #[inline(always)]
    fn board(&mut self, _: Piece, _: usize, _: bool) {}

    #[inline(always)]
    fn hand(&mut self, _: Piece, _: u8, _: bool) {}
}

/// A position that perft, the search and the solver can walk. They copy it and then make a move on
/// the copy, so it should be small and own no heap memory.
///
/// Code is compiled for an instruction set only where it is inlined into [`Isa::run`]. So a method
/// with an `isa` wraps its body in `isa.run` if it is large, and everything else on the hot path is
/// `#[inline(always)]`. A move passed in is legal here, unless a method says otherwise.
pub trait Searchable: Position {
    /// The game's own move.
    type Packed: PackedMove;

    /// Cells are numbered below this.
    const CELLS: usize;

    /// Move cues are numbered below this. A game without any has no policy.
    const MOVE_CUES: usize = 0;

    /// The game's own number for `square`, which the board has.
    fn cell(&self, square: Square) -> usize;

    /// The shared form of `mv`.
    fn unpack(&self, mv: Self::Packed) -> Move;

    /// The packed form of `mv`, if it is legal.
    fn pack(&self, mv: Move) -> Option<Self::Packed>;

    /// Appends the legal moves of `stage` to `moves`, in an order that does not depend on `isa`.
    /// Callers reuse the vector, so it stops growing at once.
    fn generate<I: Isa>(&self, isa: I, stage: Stage, moves: &mut Vec<Self::Packed>);

    /// The number of legal moves.
    fn count_moves<I: Isa>(&self, isa: I) -> u64;

    /// Whether [`Searchable::generate`] would list `mv`, which may be anything.
    fn is_legal<I: Isa>(&self, isa: I, mv: Self::Packed) -> bool;

    /// Plays `mv`.
    fn make<I: Isa>(&mut self, isa: I, mv: Self::Packed, observer: &mut impl Observer);

    /// Tells `observer` of every piece, on the board and in hand, as if it had just been added.
    fn describe(&self, observer: &mut impl Observer) {
        let spec = self.spec();
        for square in spec.squares() {
            if let Some(piece) = self.piece_at(square) {
                observer.board(piece, self.cell(square), true);
            }
        }
        for side in Side::BOTH {
            for &kind in &spec.hand_order {
                (0..self.in_hand(side, kind)).for_each(|nth| observer.hand(Piece { side, kind }, nth, true));
            }
        }
    }

    /// Hands the turn over without a move, for null-move pruning. The side to move is not in check.
    fn pass<I: Isa>(&mut self, isa: I);

    /// Whether `mv` leaves the opponent in check.
    fn gives_check<I: Isa>(&self, isa: I, mv: Self::Packed) -> bool;

    /// Whether quiescence should look at `mv`: a capture, a shot, a breakthrough, a weighty promotion.
    fn is_noisy(&self, mv: Self::Packed) -> bool;

    /// Whether `mv` is all but never better than a twin, as when a rook declines to promote. The search skips it.
    fn is_dominated(&self, _mv: Self::Packed) -> bool {
        false
    }

    /// The piece that moves, before any promotion, or that is dropped.
    fn mover(&self, mv: Self::Packed) -> Kind;

    /// The most valuable enemy piece that `mv` removes.
    fn captured(&self, mv: Self::Packed) -> Option<Kind>;

    /// The material that `mv` wins at once, in the units of [`Searchable::evaluate`].
    fn gain(&self, mv: Self::Packed) -> i32;

    /// Whether `mv`, quiet or not, wins at least `threshold` once the exchanges that it starts are over.
    fn exchange_at_least<I: Isa>(&self, isa: I, mv: Self::Packed, threshold: i32) -> bool;

    /// A move that mates at once, if one is cheap to find. The side to move is not in check.
    fn mate_in_one<I: Isa>(&self, _isa: I) -> Option<Self::Packed> {
        None
    }

    /// The hand-made evaluation for the side to move, where a pawn or soldier is worth about 100.
    fn evaluate<I: Isa>(&self, isa: I) -> i32;

    /// Adds each side's cues to its list.
    fn cues<I: Isa>(&self, _isa: I, _cues: &mut [Cues; 2]) {}

    /// Tells `observer` the cues of each of `moves`, in order.
    fn move_cues(&self, _recent: RecentTargets, _moves: &[Self::Packed], _observer: &mut impl MoveObserver) {}

    /// Tells who bears on each cell, in four bits. The lowest bit should say that the enemy does.
    fn map_attacks<I: Isa>(&self, _isa: I, _map: &mut AttackMap) {}

    /// Whether the piece that `mv` moves seems to attack something of worth from its target.
    fn threatens(&self, _mv: Self::Packed) -> bool {
        false
    }

    /// Three numbers, each of which stands for a part of the position that changes slowly, such as the
    /// pawns. The search learns how far the evaluation errs wherever that part recurs.
    fn structures(&self) -> [u64; 3] {
        let king = |side| self.king_cell(side).unwrap_or(0) as u64;
        [self.key() ^ self.board_key(), king(Side::First), king(Side::Second)]
    }

    /// Whether the side to move has nothing but its royal piece. A game may leave this false.
    fn has_bare_king(&self) -> bool {
        false
    }

    /// The cell of the royal piece of `side`, if it has one.
    fn king_cell(&self, side: Side) -> Option<usize>;

    /// [`Position::key`] without the hands.
    fn board_key(&self) -> u64 {
        self.key()
    }

    /// [`Searchable::board_key`] after `mv`, without making it. A game that answers also promises that
    /// its pieces never leave play and that more in hand never hurts, on which hand dominance rests.
    fn board_key_after(&self, _mv: Self::Packed) -> Option<u64> {
        None
    }

    /// A quick guess at [`Position::key`] after `mv`, so that the table's entry can load while the move is judged and made.
    fn likely_key_after(&self, _mv: Self::Packed) -> Option<u64> {
        None
    }

    /// How many pieces of `side` bear on `cell`, ignoring pins; 0 if the game does not tell.
    fn attacker_count<I: Isa>(&self, _isa: I, _cell: usize, _side: Side) -> u32 {
        0
    }

    /// Whether a piece might be put in the way of the present check.
    fn check_can_be_blocked(&self) -> bool {
        true
    }
}
