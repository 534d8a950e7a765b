//! Names and the repertoire, through the crate's public face.

mod names;
mod reference;
mod repertoire;
