//! The user's data folder.

use std::path::PathBuf;

/// Where the user's games and variant files live: `GUNBAI_HOME` if that is set, and otherwise the
/// system's place for a program's data. `None` if the system names no home folder.
#[must_use]
pub fn default_data_dir() -> Option<PathBuf> {
    let chosen = std::env::var_os("GUNBAI_HOME").filter(|path| !path.is_empty()).map(PathBuf::from);
    chosen.or_else(|| Some(directories::ProjectDirs::from("", "", "gunbai")?.data_dir().to_owned()))
}
