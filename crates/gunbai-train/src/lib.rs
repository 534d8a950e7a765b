//! Self-play, the trainer, the loop in which they teach the engine, and the tuner of its search.
//!
//! Internal to Gunbai: any release may change it. Programs use the `gunbai` crate.

mod aligned;
mod checkpoint;
mod error;
mod fit;
mod folder;
mod gate;
mod model;
mod optimiser;
mod playout;
mod policy_fit;
mod policy_model;
mod rounds;
mod samples;
mod self_play;
mod shard;
mod starts;
mod survey;
mod tuning;

pub use checkpoint::Checkpoint;
pub use error::TrainError;
pub use fit::{Epoch, Fitted, Fitting, fit};
pub use folder::{Folder, ShardFile};
pub use gate::{Gate, Judgement};
pub use policy_fit::{PolicyEpoch, fit_policy};
pub use rounds::{Event, Training};
pub use self_play::{SelfPlay, play_shard};
pub use shard::{Shard, ShardGame};
pub use survey::{Survey, survey};
pub use tuning::{Estimate, Tuning};

fn pool(threads: usize) -> Result<rayon::ThreadPool, TrainError> {
    Ok(rayon::ThreadPoolBuilder::new().num_threads(threads).build()?)
}
