//! Game records: one move tree for all games, move notation, and a module for each file format.
//!
//! ```
//! use gunbai_record::{Format, read, write};
//!
//! let document = read("▲７六歩 △３四歩".as_bytes(), &[])?;
//! let csa = write(&document.records[0], Format::Csa)?;
//! assert!(csa.text.ends_with("+7776FU\n-3334FU\n"));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! Internal to Gunbai: any release may change it. Programs use the `gunbai` crate.

mod builder;
pub mod csa;
mod dates;
mod detect;
mod dialect;
mod encoding;
mod ending;
mod error;
mod evidence;
mod files;
mod findings;
mod format;
mod headers;
mod input;
mod jkf;
mod kakinoki;
pub mod notation;
mod notes;
mod output;
mod pgn;
mod remarks;
mod starts;
mod text;
mod timed;
mod tree;
mod usi;
mod written;

pub use dates::iso_date;
pub use encoding::{Encoding, UnknownEncoding};
pub use ending::Ending;
pub use error::{ReadError, Warning, WriteError};
pub use files::{check_replaceable, create_atomically, stop_writing, write_atomically};
pub use findings::MOST_GAMES;
pub use format::{Format, UnknownFormat};
pub use headers::{Field, Headers, folded};
pub use input::{Allowance, Document, LARGEST_FILE, Reader, read, read_file};
pub use notes::{Eval, Mark, Notes};
pub use pgn::Define;
pub use starts::give_the_rest;
pub use tree::{NodeId, Record, Step, Visit};
pub use written::{Written, write, write_all};
