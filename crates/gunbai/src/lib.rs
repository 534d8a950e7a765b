//! Shogi, Chess-Battle and their variants: rules, records, an engine and a mate solver.
//!
//! Depend on it with `default-features = false`, which leaves out the two programs, their server and
//! the trainer.
//!
//! # Play a move
//!
//! ```
//! use gunbai::{Game, Side, Variant};
//!
//! let mut game = Game::new(Variant::SHOGI);
//! assert_eq!(game.legal_moves().len(), 30);
//! game.play_text("7g7f")?;
//! assert_eq!(game.turn(), Side::Second);
//!
//! let refused = game.play_text("2b8h+").unwrap_err();
//! assert_eq!(refused.to_string(), "2b8h+ is illegal: the pawn on 3c is in the way");
//! # Ok::<(), gunbai::Error>(())
//! ```
//!
//! # Read and write a record
//!
//! ```
//! use gunbai::{Format, Record};
//!
//! let record = Record::parse("先手：Akiko\n▲７六歩 △３四歩")?;
//! assert_eq!(record.header("First"), Some("Akiko"));
//! assert_eq!(record.game().moves().count(), 2);
//! assert!(record.write(Format::Csa)?.text().ends_with("+7776FU\n-3334FU\n"));
//! # Ok::<(), gunbai::Error>(())
//! ```
//!
//! # Search
//!
//! ```
//! use gunbai::{Engine, Game, Limits, Variant};
//!
//! let mut game = Game::new(Variant::CHESS_BATTLE);
//! let analysis = Engine::new().search(&game, &Limits::new().depth(4));
//! game.play(analysis.best_move().expect("the game has only begun"))?;
//! # Ok::<(), gunbai::Error>(())
//! ```
//!
//! # Review a game
//!
//! ```
//! use gunbai::{Engine, Limits, Notation, Record};
//!
//! let record = Record::parse("▲７六歩 △３四歩 ▲４四角 △同角")?;
//! let review = Engine::new().review(&record.game(), &Limits::new().depth(4));
//! print!("{}", review.text(&record, Notation::Western)?);
//! # Ok::<(), gunbai::Error>(())
//! ```
//!
//! # Solve
//!
//! ```
//! use gunbai::{Game, Solution, Solver, Variant};
//!
//! let problem = Game::parse(Variant::SHOGI, "4k4/9/4P4/9/9/9/9/9/9 b G 1")?;
//! let Solution::Mate(mate) = Solver::new().solve(&problem) else { panic!("it is a mate") };
//! assert_eq!(mate.moves[0].to_string(), "G*5b");
//! # Ok::<(), gunbai::Error>(())
//! ```
//!
//! # Stability
//!
//! A program written against a release keeps working in every later one. That covers this crate alone:
//! the `gunbai-*` crates behind it are internal, and none of their types appears here. The wording of
//! messages, and the moves and scores that the engine finds, may change.

mod analysis;
mod diagram;
mod engine;
mod error;
mod game;
mod insights;
mod moves;
mod openings;
mod outcome;
mod perft;
mod record;
mod review;
mod solver;
mod variant;

pub use analysis::{Analysis, Choice, Line, Score};
pub use diagram::{Diagram, Pieces};
pub use engine::{Engine, Limits, Stop};
pub use error::{Error, ErrorKind, Result};
pub use game::{EnteringKing, Game, Notation};
pub use insights::{Chart, Group, Insights};
pub use moves::{Move, Piece};
pub use openings::{Earned, Name, NameKind};
pub use outcome::{Outcome, Side};
pub use record::{Format, Node, Reader, Record, Written};
pub use review::{Finding, Judgement, MoveReview, Review};
pub use solver::{
    Brinkmate, BrinkmateSolution, Check, Mate, Monitor, Remark, Solution, Solver, Soundness, Variation,
};
pub use variant::Variant;

/// Makes the examples in the package's README tests too.
#[cfg(doctest)]
#[doc = include_str!("../README.md")]
struct Readme;
