//! Self-play, the trainer, and the loop in which they teach the engine.
//!
//! Internal to Gunbai: any release may change it. Programs use the `gunbai` crate.

mod aligned;
mod error;
mod fit;
mod folder;
mod model;
mod optimiser;
mod rounds;
mod samples;
mod self_play;
mod shard;
mod survey;

pub use error::TrainError;
pub use fit::{Epoch, Fitted, Fitting, fit};
pub use folder::{Folder, ShardFile};
pub use rounds::{Event, Training};
pub use self_play::{SelfPlay, play_shard};
pub use shard::{Shard, ShardGame};
pub use survey::{Survey, survey};
