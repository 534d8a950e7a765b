//! The rules of shogi.
//!
//! Internal to Gunbai: any release may change it. Programs use the `gunbai` crate.

mod attacks;
mod bitboard;
mod checks;
mod control;
mod count;
mod cues;
mod entering;
mod evaluate;
mod exchange;
mod generate;
mod hand;
mod impls;
mod lanes;
mod legality;
mod mate;
mod move_cues;
mod packed;
mod piece;
mod position;
mod refusal;
mod setup;
mod spec;
mod threats;

pub use packed::ShogiMove;
pub use piece::{
    BISHOP, DRAGON, GOLD, HORSE, KING, KNIGHT, LANCE, PAWN, PROMOTED_KNIGHT, PROMOTED_LANCE, PROMOTED_SILVER,
    ROOK, SILVER, TOKIN,
};
pub use position::ShogiPosition;
pub use spec::spec;

/// Fills an array at compile time: `table!(filler; length; |index| entry)`.
macro_rules! table {
    ($filler:expr; $length:expr; |$index:ident| $entry:expr) => {{
        let mut table = [$filler; $length];
        let mut $index = 0;
        while $index < $length {
            table[$index] = $entry;
            $index += 1;
        }
        table
    }};
}
use table;
