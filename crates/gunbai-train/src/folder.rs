//! The folder in which training keeps its shards, its best network and its progress.

use std::path::{Path, PathBuf};
use std::time::SystemTime;
use std::{fs, io};

use gunbai_engine::Network;
use gunbai_games::Variant;

use crate::{Checkpoint, Estimate, Fitted, Shard, TrainError};

const PROGRESS_HEADER: &str = "gunbai-training 1";

/// A training folder, as one variant sees it. Several variants may share one.
#[derive(Clone, Debug)]
pub struct Folder {
    path: PathBuf,
    variant: Variant,
}

/// A sound shard on disk.
#[derive(Clone, Debug)]
pub struct ShardFile {
    /// Where it is.
    pub path: PathBuf,
    /// Its games.
    pub games: u64,
    /// Its positions.
    pub positions: u64,
    modified: Option<SystemTime>,
}

/// How far the finished rounds have come.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Progress {
    pub rounds: u32,
    /// The games in the folder when the last round ended.
    pub games: u64,
}

impl ShardFile {
    /// Its games.
    ///
    /// # Errors
    /// If the file has gone or changed for the worse.
    pub fn read(&self) -> Result<Shard, TrainError> {
        read_shard(&self.path)
    }
}

impl Folder {
    /// Opens the folder at `path`, creating it if need be.
    ///
    /// # Errors
    /// If it cannot be created.
    pub fn open(path: &Path, variant: Variant) -> Result<Folder, TrainError> {
        fs::create_dir_all(path).map_err(TrainError::io(path))?;
        Ok(Folder { path: path.to_owned(), variant })
    }

    /// The variant's shards, newest first. `on_skip` hears of each file that cannot be used; it stays where it is.
    ///
    /// # Errors
    /// If the folder cannot be listed.
    pub fn shards(&self, on_skip: &mut dyn FnMut(TrainError)) -> Result<Vec<ShardFile>, TrainError> {
        let mut files = Vec::new();
        for entry in fs::read_dir(&self.path).map_err(TrainError::io(&self.path))? {
            let path = entry.map_err(TrainError::io(&self.path))?.path();
            if path.extension().is_none_or(|extension| extension != "shard") {
                continue;
            }
            match read_shard(&path) {
                Ok(shard) if shard.variant == self.variant.name() => files.push(ShardFile {
                    games: shard.games.len() as u64,
                    positions: shard.positions() as u64,
                    modified: fs::metadata(&path).and_then(|metadata| metadata.modified()).ok(),
                    path,
                }),
                Ok(_) => {}
                Err(error) => on_skip(error),
            }
        }
        files.sort_by(|one, other| (other.modified, &other.path).cmp(&(one.modified, &one.path)));
        Ok(files)
    }

    /// Saves the shard of `seed`. Shards of different seeds have different names, so folders can be merged.
    ///
    /// # Errors
    /// If the file cannot be written.
    pub fn save_shard(&self, seed: u64, shard: &Shard) -> Result<(), TrainError> {
        write(&self.file(&format!("-{seed:016x}.shard")), &shard.to_bytes())
    }

    /// The file of the best network so far.
    #[must_use]
    pub fn best_path(&self) -> PathBuf {
        self.file(".nnue")
    }

    /// The file of the network that was fitted last, whether or not it won.
    #[must_use]
    pub fn candidate_path(&self) -> PathBuf {
        self.file("-candidate.nnue")
    }

    pub(crate) fn best(&self) -> Result<Option<Network>, TrainError> {
        let path = self.best_path();
        Ok(path.exists().then(|| Network::load(&path)).transpose()?)
    }

    /// Makes the weights of `network`, which may be another game's, the best network, unless the folder has one.
    ///
    /// # Errors
    /// If the two games have other boards or pieces, or the file cannot be written.
    pub fn start_from(&self, network: &Network) -> Result<(), TrainError> {
        let own =
            Network::new(self.variant.name(), &network.weights())?.with_policy(network.policy().cloned());
        if !own.fits(self.variant.spec()) {
            return Err(TrainError::Unrelated(network.variant().to_owned(), self.variant.name().to_owned()));
        }
        if self.best_path().exists() { Ok(()) } else { write(&self.best_path(), &own.to_bytes()) }
    }

    /// Saves a network at `path`, and its checkpoint beside it.
    pub(crate) fn save_network(path: &Path, fitted: &Fitted) -> Result<(), TrainError> {
        write(&path.with_extension("checkpoint"), &fitted.checkpoint.to_bytes())?;
        write(path, &fitted.network.to_bytes())
    }

    /// The checkpoint that `network` was quantised from, if the folder has it.
    pub(crate) fn checkpoint_of(&self, network: &Network) -> Result<Option<Checkpoint>, TrainError> {
        for path in [self.best_path(), self.candidate_path()].map(|path| path.with_extension("checkpoint")) {
            let Some(bytes) = read_if_there(&path)? else { continue };
            let checkpoint =
                Checkpoint::from_bytes(&bytes).map_err(|cause| TrainError::Format { path, cause })?;
            if checkpoint.is_of(network) {
                return Ok(Some(checkpoint));
            }
        }
        Ok(None)
    }

    /// Where tuning has come to: at first, the built-in parameters.
    ///
    /// # Errors
    /// If its file is unreadable, damaged, or from a newer release.
    pub fn estimate(&self) -> Result<Estimate, TrainError> {
        let path = self.file(".tuning");
        let Some(bytes) = read_if_there(&path)? else { return Ok(Estimate::built_in(self.variant)) };
        Estimate::parse(&String::from_utf8_lossy(&bytes), self.variant).ok_or(TrainError::Tuning(path))
    }

    /// Saves where tuning has come to.
    ///
    /// # Errors
    /// If the file cannot be written.
    pub fn save_estimate(&self, estimate: &Estimate) -> Result<(), TrainError> {
        write(&self.file(".tuning"), estimate.to_string().as_bytes())
    }

    pub(crate) fn progress(&self) -> Result<Progress, TrainError> {
        let path = self.file(".progress");
        let Some(bytes) = read_if_there(&path)? else { return Ok(Progress::default()) };
        let text = String::from_utf8_lossy(&bytes);
        let parse = || {
            let mut lines = text.lines();
            lines.next().filter(|&header| header == PROGRESS_HEADER)?;
            let rounds = lines.next()?.strip_prefix("rounds ")?.parse().ok()?;
            Some(Progress { rounds, games: lines.next()?.strip_prefix("games ")?.parse().ok()? })
        };
        parse().ok_or(TrainError::Progress(path))
    }

    pub(crate) fn save_progress(&self, Progress { rounds, games }: Progress) -> Result<(), TrainError> {
        write(
            &self.file(".progress"),
            format!("{PROGRESS_HEADER}\nrounds {rounds}\ngames {games}\n").as_bytes(),
        )
    }

    fn file(&self, ending: &str) -> PathBuf {
        let stem = self.variant.name().replace(|letter: char| !letter.is_alphanumeric(), "-");
        self.path.join(stem + ending)
    }
}

/// A kill leaves either the whole file or none.
fn write(path: &Path, bytes: &[u8]) -> Result<(), TrainError> {
    gunbai_record::write_atomically(path, bytes).map_err(TrainError::io(path))
}

fn read_if_there(path: &Path) -> Result<Option<Vec<u8>>, TrainError> {
    match fs::read(path) {
        Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(None),
        other => other.map(Some).map_err(TrainError::io(path)),
    }
}

fn read_shard(path: &Path) -> Result<Shard, TrainError> {
    let bytes = fs::read(path).map_err(TrainError::io(path))?;
    Shard::from_bytes(&bytes).map_err(|cause| TrainError::Format { path: path.to_owned(), cause })
}
