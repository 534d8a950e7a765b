//! The words that all games share: sides, squares, moves, a game's description, the traits that its
//! positions implement, the referee and the timed game. No I/O.
//!
//! A position has two faces. [`Position`] speaks in the shared [`Move`] and [`Square`], and serves
//! the referee, records and the page. [`Searchable`] speaks in the game's own packed moves, and
//! serves the hot loops.
//!
//! Internal to Gunbai: any release may change it. Programs use the `gunbai` crate.

mod attack_map;
mod clock;
mod cues;
mod effects;
mod endings;
mod game;
pub mod isa;
pub mod memory;
mod move_cues;
mod moves;
mod occurrences;
mod outcome;
mod perft;
mod piece;
mod position;
mod refusal;
mod searchable;
mod setup;
mod spec;
mod spelled;
mod square;
mod text;
mod timed;

pub use attack_map::AttackMap;
pub use clock::{TimeControl, TimeLeft};
pub use cues::Cues;
pub use effects::Effects;
pub use endings::{Endings, EnteringKingRule, Repetition, RepetitionResult, Settings};
pub use game::Game;
pub use isa::Isa;
pub use move_cues::{BATCH, MoveBatch, MoveObserver, RecentTargets};
pub use moves::Move;
pub use outcome::{Outcome, Reason};
pub use perft::{perft, perft_with};
pub use piece::{Kind, Piece, Side};
pub use position::{Position, Reach};
pub use refusal::{Refusal, Rule};
pub use searchable::{Observer, PackedMove, Searchable, Stage};
pub use setup::{PositionError, Setup};
pub use spec::{Action, Handicap, Notation, Path, Pattern, PieceSpec, Spec};
pub use square::Square;
pub use text::{MoveTextError, excerpt};
pub use timed::TimedGame;

/// The `index`th of a fixed series of well-mixed numbers, for position keys (SplitMix64).
#[must_use]
pub const fn hash_key(index: u64) -> u64 {
    let mut mixed = index.wrapping_add(1).wrapping_mul(0x9E37_79B9_7F4A_7C15);
    mixed = (mixed ^ (mixed >> 30)).wrapping_mul(0xBF58_476D_1CE4_E5B9);
    mixed = (mixed ^ (mixed >> 27)).wrapping_mul(0x94D0_49BB_1331_11EB);
    mixed ^ (mixed >> 31)
}

/// A set of up to 128 cells as one word. Different sets rarely meet, but the bits are not well mixed.
#[inline(always)]
#[must_use]
pub const fn fold_key(cells: u128) -> u64 {
    (cells as u64 ^ (cells as u64) >> 29)
        .wrapping_mul(0x9E37_79B9_7F4A_7C15)
        .wrapping_add((cells >> 64) as u64)
}
