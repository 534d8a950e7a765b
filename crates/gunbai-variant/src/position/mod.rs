//! A position of any defined game.

/// Evaluates an expression with a [`view::View`] of the width that the rules need.
macro_rules! viewed {
    ($rules:expr, $state:expr, |$view:ident| $body:expr) => {
        match $rules.words {
            1 => viewed!(1, $rules, $state, $view, $body),
            2 => viewed!(2, $rules, $state, $view, $body),
            _ => viewed!(4, $rules, $state, $view, $body),
        }
    };
    ($words:literal, $rules:expr, $state:expr, $view:ident, $body:expr) => {{
        let $view = $crate::position::view::View::<$words>::new($rules, $state);
        $body
    }};
}

mod endings;
mod entering_king;
mod evaluate;
mod explain;
mod generate;
mod packed;
mod searchable;
mod sink;
mod special;
mod state;
mod tactics;
mod validate;
mod view;
mod weights;

use std::fmt;

use gunbai_core::{
    EnteringKingRule, Kind, Move, Outcome, Piece, Position, PositionError, Reach, Refusal, Searchable, Setup,
    Side, Spec, Square, Stage,
};

use crate::Rules;
use crate::set::Wide;
pub use packed::DefinedMove;
pub(crate) use state::State;

/// A position of a defined game.
#[derive(Clone)]
pub struct DefinedPosition {
    rules: &'static Rules,
    state: State,
}

impl DefinedPosition {
    /// The position that `setup` describes.
    ///
    /// # Errors
    /// If play cannot go on from it.
    pub fn from_setup(rules: &'static Rules, setup: &Setup) -> Result<DefinedPosition, PositionError> {
        Ok(DefinedPosition { rules, state: State::from_setup(rules, setup)? })
    }

    /// Reads the bare text of a position.
    ///
    /// # Errors
    /// If it is malformed, or play cannot go on from it.
    pub fn parse(rules: &'static Rules, text: &str) -> Result<DefinedPosition, PositionError> {
        DefinedPosition::from_setup(rules, &rules.spec.parse_setup(text)?)
    }

    /// The start position.
    #[must_use]
    pub fn start(rules: &'static Rules) -> DefinedPosition {
        DefinedPosition::parse(rules, &rules.spec.start).expect("the start is checked with the rules")
    }

    /// The rules that it is played by.
    #[must_use]
    pub fn rules(&self) -> &'static Rules {
        self.rules
    }
}

impl fmt::Debug for DefinedPosition {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{} {}", self.rules.spec.name, self.text())
    }
}

impl Position for DefinedPosition {
    #[inline]
    fn spec(&self) -> &'static Spec {
        &self.rules.spec
    }

    #[inline]
    fn turn(&self) -> Side {
        self.state.turn
    }

    #[inline]
    fn ply(&self) -> u32 {
        self.state.ply
    }

    #[inline]
    fn quiet_plies(&self) -> u32 {
        let spec = &self.rules.spec;
        let is_counted =
            spec.endings.no_progress_plies.is_some() || spec.notation == gunbai_core::Notation::Fen;
        if is_counted { self.state.quiet_plies } else { 0 }
    }

    #[inline]
    fn piece_at(&self, square: Square) -> Option<Piece> {
        self.state.at(self.rules.grid.cell(square)?).piece()
    }

    fn in_hand(&self, side: Side, kind: Kind) -> u8 {
        let slot = self.rules.drops.hand.iter().position(|&held| held == kind);
        slot.map_or(0, |slot| self.state.hands[side.index()][slot])
    }

    fn marked(&self) -> Option<Square> {
        self.state.marked.map(|cell| self.rules.grid.square(cell))
    }

    #[inline]
    fn key(&self) -> u64 {
        self.state.board_key ^ self.state.hand_key
    }

    #[inline]
    fn in_check(&self) -> bool {
        self.state.in_check
    }

    fn legal_moves(&self) -> Vec<Move> {
        let mut moves = Vec::new();
        self.list(Stage::All, &mut moves);
        moves.into_iter().map(|mv| self.unpack(mv)).collect()
    }

    fn has_moves(&self) -> bool {
        viewed!(self.rules, &self.state, |view| view.has_moves())
    }

    fn play(&mut self, mv: Move) -> Result<(), Refusal> {
        if mv == Move::Pass {
            self.check_pass()?;
            self.pass(gunbai_core::isa::Portable);
            self.state.ply = self.state.ply.saturating_add(1);
            return Ok(());
        }
        let packed =
            self.pack(mv).ok_or_else(|| viewed!(self.rules, &self.state, |view| view.explain(mv)))?;
        self.state = self.state.after(self.rules, packed);
        Ok(())
    }

    #[inline]
    fn decided(&self) -> Option<Outcome> {
        self.state.decided
    }

    fn reach(&self, square: Square) -> Reach {
        let grid = &self.rules.grid;
        let (Some(from), Some(piece)) = (grid.cell(square), self.piece_at(square)) else {
            return Reach::default();
        };
        let face = self.rules.face(self.state.at(from));
        let [moves, captures, shots]: [Wide; 3] = viewed!(self.rules, &self.state, |view| {
            let bearing = view.bearing(face, from, view.armies(piece.side));
            [bearing.moves, bearing.captures, bearing.shots].map(|set| set.into_iter().collect())
        });
        let (own, enemy) = (self.state.sides[piece.side.index()], self.state.sides[(!piece.side).index()]);
        let spared = own | enemy.filtered(|cell| face.cannot_take.has(self.state.at(cell).kind()));
        let squares = |set: Wide| set.into_iter().map(|cell| grid.square(cell)).collect();
        Reach {
            moves: squares(moves - own - enemy),
            captures: squares(captures - spared),
            shots: squares(shots - spared),
        }
    }

    fn handicap_points(&self) -> [u8; 2] {
        if self.rules.spec.endings.entering_king { self.points_given() } else { [0; 2] }
    }

    #[inline]
    fn declaration(&self, rule: EnteringKingRule, handicap_points: [u8; 2]) -> Option<Outcome> {
        if self.rules.spec.endings.entering_king { self.declared(rule, handicap_points) } else { None }
    }

    fn try_winner(&self) -> Option<Side> {
        self.side_on_throne()
    }

    fn impasse(&self, handicap_points: [u8; 2]) -> Option<Outcome> {
        self.counted_impasse(handicap_points)
    }
}
