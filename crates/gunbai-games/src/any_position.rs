//! A position of whichever game.

use gunbai_core::{
    EnteringKingRule, Kind, Move, Outcome, Piece, Position, Reach, Refusal, Searchable, Side, Spec, Square,
};

/// A position of any game.
#[derive(Clone, Debug)]
#[allow(clippy::large_enum_variant, reason = "a box would cost an allocation for every move replayed")]
pub enum AnyPosition {
    /// Shogi.
    Shogi(gunbai_shogi::ShogiPosition),
    /// Either reading of Chess-Battle.
    Battle(gunbai_battle::BattlePosition),
    /// A game from a definition.
    Defined(gunbai_variant::DefinedPosition),
}

/// Evaluates an expression with an [`AnyPosition`] as its own type, which is [`Concrete`]:
/// `with_position!(any, |position| perft(position, 3))`.
#[macro_export]
macro_rules! with_position {
    ($any:expr, |$position:ident| $body:expr) => {
        match $any {
            $crate::AnyPosition::Shogi($position) => $body,
            $crate::AnyPosition::Battle($position) => $body,
            $crate::AnyPosition::Defined($position) => $body,
        }
    };
}

/// One of the types inside an [`AnyPosition`].
pub trait Concrete: Searchable + Into<AnyPosition> {
    /// The position inside `any`, if it has this type.
    fn inside(any: &AnyPosition) -> Option<&Self>;
}

macro_rules! concrete {
    ($variant:ident, $type:ty) => {
        impl From<$type> for AnyPosition {
            fn from(position: $type) -> AnyPosition {
                AnyPosition::$variant(position)
            }
        }

        impl Concrete for $type {
            fn inside(any: &AnyPosition) -> Option<&Self> {
                if let AnyPosition::$variant(position) = any { Some(position) } else { None }
            }
        }
    };
}

concrete!(Shogi, gunbai_shogi::ShogiPosition);
concrete!(Battle, gunbai_battle::BattlePosition);
concrete!(Defined, gunbai_variant::DefinedPosition);

impl AnyPosition {
    /// The number of legal sequences of `depth` moves.
    #[must_use]
    pub fn perft(&self, depth: u8) -> u64 {
        with_position!(self, |position| gunbai_core::perft(position, depth))
    }
}

macro_rules! forward {
    ($(fn $name:ident($($argument:ident: $type:ty),*) -> $result:ty;)*) => {
        $(
            #[inline]
            fn $name(&self, $($argument: $type),*) -> $result {
                with_position!(self, |position| Position::$name(position, $($argument),*))
            }
        )*
    };
}

impl Position for AnyPosition {
    forward! {
        fn spec() -> &'static Spec;
        fn turn() -> Side;
        fn ply() -> u32;
        fn quiet_plies() -> u32;
        fn piece_at(square: Square) -> Option<Piece>;
        fn in_hand(side: Side, kind: Kind) -> u8;
        fn marked() -> Option<Square>;
        fn key() -> u64;
        fn in_check() -> bool;
        fn legal_moves() -> Vec<Move>;
        fn has_moves() -> bool;
        fn decided() -> Option<Outcome>;
        fn reach(square: Square) -> Reach;
        fn handicap_points() -> [u8; 2];
        fn declaration(rule: EnteringKingRule, handicap_points: [u8; 2]) -> Option<Outcome>;
        fn try_winner() -> Option<Side>;
        fn impasse(handicap_points: [u8; 2]) -> Option<Outcome>;
    }

    #[inline]
    fn play(&mut self, mv: Move) -> Result<(), Refusal> {
        with_position!(self, |position| Position::play(position, mv))
    }
}
