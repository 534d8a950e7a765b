//! Games from definition files.
//!
//! A file's text becomes a tree, which is laid over the trees of the files that it extends
//! (`definition`). The tree is checked and compiled into tables (`rules`), which live as long as the
//! program. One position type plays by any such tables (`position`).
//!
//! Internal to Gunbai: any release may change it. Programs use the `gunbai` crate.

mod built_in;
mod definition;
mod error;
mod load;
mod position;
mod rules;
mod set;

pub use built_in::BuiltIn;
pub use error::{DefinitionError, likely};
pub use load::{load_file, load_text};
pub use position::{DefinedMove, DefinedPosition};
pub use rules::Rules;
