//! Piece art and diagrams, for files, notebooks and the page.
//!
//! Everything is drawn from a game's [`Spec`](gunbai_core::Spec), so a new game needs no new art. The SVG
//! has no ids or style sheets, so any number of pictures can share one page.
//!
//! Internal to Gunbai: any release may change it. Programs use the `gunbai` crate.

mod card;
mod diagram;
mod lettering;
mod marks;
mod piece;
#[cfg(feature = "png")]
mod raster;
mod svg;

pub use card::{card_svg, dark_card_svg};
pub use diagram::Diagram;
pub use piece::{PieceSet, piece_svg};
#[cfg(feature = "png")]
pub use raster::{DrawError, has_japanese_font, svg_to_png};
