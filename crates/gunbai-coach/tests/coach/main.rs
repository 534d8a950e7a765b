//! Names, the repertoire, puzzles and endings, through the crate's public face.

mod endings;
mod names;
mod puzzles;
mod reference;
mod repertoire;
