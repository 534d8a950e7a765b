//! What can be wrong with a problem.

use gunbai_core::{Kind, Move, Square};

/// Something to be said about a problem's line.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Finding {
    /// What it is.
    pub flaw: Flaw,
    /// How many of the line's moves come before it.
    pub ply: usize,
    /// The line from there that shows it.
    pub moves: Vec<Move>,
    /// Where the [idle piece](Flaw::IdlePiece) stands.
    pub square: Option<Square>,
    /// The kinds that are [left over](Flaw::LeftOver), and how many of each.
    pub pieces: Vec<(Kind, u8)>,
}

impl Finding {
    pub(crate) fn new(flaw: Flaw, ply: usize, moves: Vec<Move>) -> Finding {
        Finding { flaw, ply, moves, square: None, pieces: Vec::new() }
    }

    /// Whether both speak of the same move at the same place.
    pub(crate) fn concerns(&self, other: &Finding) -> bool {
        (self.ply, self.moves.first(), self.square) == (other.ply, other.moves.first(), other.square)
    }
}

/// A question that the limits left open.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Doubt {
    /// What this move achieves in place of the line's, after so many of its moves.
    Move(usize, Move),
    /// Whether the problem needs the piece on this square.
    Piece(Square),
}

/// A kind of finding, the gravest first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Flaw {
    /// A move of the attacker gives no check.
    NotCheck,
    /// A move of the attacker does not lead to mate (不詰).
    NoMate,
    /// The line stops before mate.
    Unfinished,
    /// Another check mates sooner (早詰).
    Shorter,
    /// A second solution (余詰).
    Cook,
    /// Another defence holds out longer (変長).
    Longer,
    /// The attacker still holds pieces at the end (駒余り).
    LeftOver,
    /// Another defence holds out as long, and leaves no piece over (変同).
    Equal,
    /// The problem is the same without a piece (飾り駒).
    IdlePiece,
    /// The line's own moves in another order (手順前後).
    MoveOrder,
    /// A longer way to a position of the line (迂回).
    Detour,
    /// The same move, with or without promotion.
    Promotion,
    /// The same drop, nearer to the king or further off.
    DropDistance,
    /// Another way to mate in place of the last move.
    LastMove,
    /// No flaw: the mate that there is where the line went wrong.
    Correction,
}

impl Flaw {
    /// Whether it makes a problem unsound. Composers tolerate the others.
    #[must_use]
    pub fn is_fault(self) -> bool {
        self <= Flaw::LeftOver
    }

    /// Whether it is a second mate that composers tolerate.
    #[must_use]
    pub fn is_dual(self) -> bool {
        (Flaw::MoveOrder..=Flaw::LastMove).contains(&self)
    }

    /// The name in lower case with hyphens, as the output spells it.
    #[must_use]
    pub const fn as_str(self) -> &'static str {
        self.words().0
    }

    /// A sentence for a record's comment.
    #[must_use]
    pub const fn comment(self) -> &'static str {
        self.words().1
    }

    const fn words(self) -> (&'static str, &'static str) {
        match self {
            Flaw::NotCheck => ("not-check", "This gives no check."),
            Flaw::NoMate => ("no-mate", "This does not lead to mate."),
            Flaw::Unfinished => ("unfinished", "The line stopped before mate."),
            Flaw::Shorter => ("shorter", "This mates sooner."),
            Flaw::Cook => ("cook", "A cook: this mates too."),
            Flaw::Longer => ("longer", "This defence holds out longer."),
            Flaw::LeftOver => ("left-over", "Pieces are left over."),
            Flaw::Equal => ("equal", "This defence holds out as long, with no piece left over."),
            Flaw::IdlePiece => ("idle-piece", "The problem is the same without this piece."),
            Flaw::MoveOrder => ("move-order", "A minor dual: the same moves in another order."),
            Flaw::Detour => ("detour", "A minor dual: a longer way to the same position."),
            Flaw::Promotion => ("promotion", "A minor dual: promotion makes no difference."),
            Flaw::DropDistance => ("drop-distance", "A minor dual: the distance makes no difference."),
            Flaw::LastMove => ("last-move", "A minor dual: another way to finish."),
            Flaw::Correction => ("correction", "This mates instead."),
        }
    }
}
