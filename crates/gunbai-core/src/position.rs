//! The face that a position shows to the referee, records and the page.

use crate::{EnteringKingRule, Kind, Move, Outcome, Piece, Refusal, Rule, Setup, Side, Spec, Square};

/// A valid position of some game. It knows every rule that needs no history; [`Game`](crate::Game) adds the rest.
pub trait Position: Clone + Send + Sync + 'static {
    /// The game that this is a position of.
    fn spec(&self) -> &'static Spec;

    /// The side to move.
    fn turn(&self) -> Side;

    /// How many plies came before this position, by its move number.
    fn ply(&self) -> u32;

    /// Plies since a piece left the board, in games that count them.
    fn quiet_plies(&self) -> u32 {
        0
    }

    /// The piece on `square`; `None` too for a square that the board lacks.
    fn piece_at(&self, square: Square) -> Option<Piece>;

    /// How many pieces of `kind` are in the hand of `side`.
    fn in_hand(&self, _side: Side, _kind: Kind) -> u8 {
        0
    }

    /// The square that the last move left a rule hanging on; see [`Setup::marked`].
    fn marked(&self) -> Option<Square> {
        None
    }

    /// A hash of all that a repetition compares. The game library stores it, so it never changes.
    fn key(&self) -> u64;

    /// Whether the side to move is in check.
    fn in_check(&self) -> bool;

    /// Every legal move, ignoring the drawing rules.
    fn legal_moves(&self) -> Vec<Move>;

    /// Whether there is a legal move.
    fn has_moves(&self) -> bool {
        !self.legal_moves().is_empty()
    }

    /// Plays `mv`, which may name any squares and any kind, or be a pass.
    ///
    /// # Errors
    /// The rule that refuses the move. The position is then unchanged.
    fn play(&mut self, mv: Move) -> Result<(), Refusal>;

    /// Why the side to move cannot hand the turn over, even in analysis.
    ///
    /// # Errors
    /// If it is in check or has no move.
    fn check_pass(&self) -> Result<(), Refusal> {
        if !self.has_moves() {
            Err(Refusal::new(Rule::GameOver, "the game is over"))
        } else if self.in_check() {
            let side = self.spec().side_name(self.turn());
            Err(Refusal::new(Rule::LeavesCheck, format!("{side} is in check, and so cannot pass")))
        } else {
            Ok(())
        }
    }

    /// An ending that the pieces alone show, such as a captured king or bare kings, but not checkmate.
    /// A position that is won in this way has no moves. The search asks at every node.
    fn decided(&self) -> Option<Outcome> {
        None
    }

    /// What the piece on `square` could do if it were its turn and check did not matter.
    fn reach(&self, square: Square) -> Reach;

    /// What each side adds to its count of entering-king points, if a game starts here: the handicap given.
    fn handicap_points(&self) -> [u8; 2] {
        [0; 2]
    }

    /// The win or draw that the side to move could declare now. The search asks at every node.
    fn declaration(&self, _rule: EnteringKingRule, _handicap_points: [u8; 2]) -> Option<Outcome> {
        None
    }

    /// The side whose king stands on the other king's starting square.
    fn try_winner(&self) -> Option<Side> {
        None
    }

    /// The result of counting pieces by agreement, if both kings have entered.
    fn impasse(&self, _handicap_points: [u8; 2]) -> Option<Outcome> {
        None
    }

    /// The position as free-form data.
    fn setup(&self) -> Setup {
        let spec = self.spec();
        let mut setup = Setup::empty(spec);
        for square in spec.squares() {
            setup.board[square.index()] = self.piece_at(square);
        }
        for side in Side::BOTH {
            for &kind in &spec.hand_order {
                setup.hands[side.index()][kind.index()] = self.in_hand(side, kind);
            }
        }
        Setup {
            turn: self.turn(),
            ply: self.ply(),
            quiet_plies: self.quiet_plies(),
            marked: self.marked(),
            ..setup
        }
    }

    /// The position in its game's text form.
    fn text(&self) -> String {
        self.spec().setup_text(&self.setup())
    }
}

/// The squares that one piece bears on.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Reach {
    /// The empty squares that it could move to.
    pub moves: Vec<Square>,
    /// The enemies that it could capture, and the empty squares on which it could capture one.
    pub captures: Vec<Square>,
    /// The same for shots: its field of fire.
    pub shots: Vec<Square>,
}
