//! Why a move may not be played.

use crate::Square;

/// The rule that refuses a move, in the game's words.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{message}")]
pub struct Refusal {
    /// The kind of rule, by which the page translates the message.
    pub rule: Rule,
    /// A clause that can follow "is illegal: ", such as `sente already has a pawn on file 5`.
    pub message: String,
    /// The squares to point at: the blocker, the other pawn, the piece that would give check.
    pub marks: Vec<Square>,
}

impl Refusal {
    /// A refusal that points at no square.
    #[must_use]
    pub fn new(rule: Rule, message: impl Into<String>) -> Refusal {
        Refusal { rule, message: message.into(), marks: Vec::new() }
    }

    /// The refusal of a pass where only legal moves are taken.
    #[must_use]
    pub fn of_pass() -> Refusal {
        Refusal::new(Rule::NoPiece, "a player must move, and may not pass")
    }

    /// The same refusal, pointing at `squares` too.
    #[must_use]
    pub fn marking(mut self, squares: impl IntoIterator<Item = Square>) -> Refusal {
        self.marks.extend(squares);
        self
    }
}

crate::spelled! {
    /// The kinds of rule that can refuse a move.
    #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
    #[non_exhaustive]
    pub enum Rule {
        /// The game has ended.
        GameOver = "game-over",
        /// The move names a square that the board lacks, or passes through one.
        OffBoard = "off-board",
        /// No piece stands on the first square.
        NoPiece = "no-piece",
        /// The piece is the opponent's.
        WrongSide = "wrong-side",
        /// The piece does not move that way.
        Unreachable = "unreachable",
        /// Another piece is in the way.
        Blocked = "blocked",
        /// The target holds a piece of the mover's own.
        OwnPiece = "own-piece",
        /// The piece moves that way, but does not capture that way.
        CannotCapture = "cannot-capture",
        /// This attacker cannot take that piece.
        Immune = "immune",
        /// The move would leave the mover in check.
        LeavesCheck = "leaves-check",
        /// The piece has no other face, or the move does not earn it.
        CannotPromote = "cannot-promote",
        /// The piece could never move again unless it promotes.
        MustPromote = "must-promote",
        /// The hand holds no such piece.
        NotInHand = "not-in-hand",
        /// A drop needs an empty square.
        DropOccupied = "drop-occupied",
        /// The dropped piece could never move.
        DeadDrop = "dead-drop",
        /// The file already holds the mover's pawn.
        DoubledPawn = "doubled-pawn",
        /// A dropped pawn may not checkmate.
        PawnDropMate = "pawn-drop-mate",
        /// A breakthrough must name its victim.
        VictimNeeded = "victim-needed",
        /// The named piece cannot be this move's victim.
        BadVictim = "bad-victim",
        /// The piece may break through only from a square that is not attacked.
        BreakthroughAttacked = "breakthrough-attacked",
        /// A lion may not take a protected lion from a distance.
        ProtectedLion = "protected-lion",
        /// A lion may not be taken straight after a lion was.
        CounterStrike = "counter-strike",
    }
}
