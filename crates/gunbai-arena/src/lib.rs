//! Engine protocols in both directions, matches and their statistics.
//!
//! A [`Player`] is any engine: ours in this process, or a program that speaks USI or the XBoard
//! protocol. A [`Match`] referees games between two of them, and [`csa`] takes one to a server.
//! [`usi::serve`] is our own engine as other programs see it.
//!
//! Internal to Gunbai: any release may change it. Programs use the `gunbai` crate.

pub mod csa;
mod lines;
mod matches;
mod played;
mod player;
mod process;
mod program;
mod stats;
pub mod usi;
mod xboard;

pub use matches::{Entrant, Match, MatchError, OpeningError, Openings, Pace};
pub use played::{PlayedGame, Thought, local_time};
pub use player::{Fault, Player, Request, Source};
pub use program::Program;
pub use stats::{Elo, Sprt, Tally};
pub use usi::UsiEngine;
pub use xboard::XBoardEngine;

/// The stack of a thread that searches, which recurses deeply with a move list in every frame.
const SEARCH_STACK: usize = 64 << 20;
