//! The one place where a variant's name or file becomes a game.
//!
//! Most code holds an [`AnyPosition`] or an [`AnyGame`] and never learns which game it is. A hot loop
//! asks for the position's own type once, with [`with_position!`].
//!
//! Internal to Gunbai: any release may change it. Programs use the `gunbai` crate.

mod any_position;
mod data_dir;
mod line;
mod link;
mod variant;

pub use any_position::{AnyPosition, Concrete};
pub use data_dir::{VariantFile, default_data_dir, variant_files, variants_dir};
pub use gunbai_variant::DefinitionError;
pub use line::{LineError, MoveError, line_words, parse_legal_move};
pub use link::Link;
pub use variant::{Variant, VariantError};

/// A game of any variant, with its history.
pub type AnyGame = gunbai_core::Game<AnyPosition>;
