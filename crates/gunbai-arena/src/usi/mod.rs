//! USI in both directions: our engine for a GUI, and other engines for us.

mod client;
mod declared;
mod go;
mod info;
mod options;
mod session;
mod worker;

pub use client::UsiEngine;
pub use options::{Configuration, OptionError};
pub use session::serve;

/// The name that our engine gives itself.
pub const ENGINE_NAME: &str = concat!("Gunbai ", env!("CARGO_PKG_VERSION"));

/// How our engine starts the line that refuses a command.
const ERROR_PREFIX: &str = "info string error: ";
