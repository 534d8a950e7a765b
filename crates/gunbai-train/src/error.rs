//! What can stop training.

use std::io;
use std::path::{Path, PathBuf};

use gunbai_engine::envelope::FormatError;

/// Why training cannot go on.
#[derive(Debug, thiserror::Error)]
pub enum TrainError {
    /// A file or folder cannot be read or written.
    #[error("{}: {cause}", path.display())]
    Io {
        /// Which.
        path: PathBuf,
        /// Why.
        cause: io::Error,
    },
    /// A shard or a checkpoint cannot be used.
    #[error("{}: {cause}", path.display())]
    Format {
        /// Which.
        path: PathBuf,
        /// Why.
        cause: FormatError,
    },
    /// The file that tells how far training has come cannot be used.
    #[error("{}: not a progress file that this release reads", .0.display())]
    Progress(PathBuf),
    /// The file of a tuning run cannot be used.
    #[error("{}: not a tuning file that this release reads", .0.display())]
    Tuning(PathBuf),
    /// A network cannot be used.
    #[error(transparent)]
    Network(#[from] gunbai_engine::NetworkError),
    /// A network of the first game cannot serve the second.
    #[error("a network of {0} cannot start one of {1}, which has another board or other pieces")]
    Unrelated(String, String),
    /// The match between two networks could not be played.
    #[error(transparent)]
    Match(#[from] gunbai_arena::MatchError),
    /// The threads could not be started.
    #[error(transparent)]
    Threads(#[from] rayon::ThreadPoolBuildError),
    /// The shards hold nothing to learn from, or nothing to hold out.
    #[error("the shards hold too few positions to learn from; play more games")]
    TooFewPositions,
}

impl TrainError {
    pub(crate) fn io(path: &Path) -> impl FnOnce(io::Error) -> TrainError {
        |cause| TrainError::Io { path: path.to_owned(), cause }
    }
}
