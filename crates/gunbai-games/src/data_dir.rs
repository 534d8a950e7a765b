//! The user's data folder.

use std::path::{Path, PathBuf};

use crate::{Variant, VariantError};

/// Where the user's games and variant files live: `GUNBAI_HOME` if that is set, and otherwise the
/// system's place for a program's data. `None` if the system names no home folder.
#[must_use]
pub fn default_data_dir() -> Option<PathBuf> {
    let chosen = std::env::var_os("GUNBAI_HOME").filter(|path| !path.is_empty()).map(PathBuf::from);
    chosen.or_else(|| Some(directories::ProjectDirs::from("", "", "gunbai")?.data_dir().to_owned()))
}

/// The folder inside `data_dir` that holds variant files.
#[must_use]
pub fn variants_dir(data_dir: &Path) -> PathBuf {
    data_dir.join("variants")
}

/// A variant file in a data folder.
#[derive(Clone, Debug)]
pub struct VariantFile {
    /// Where it is.
    pub path: PathBuf,
    /// Its game, or why it has none.
    pub variant: Result<Variant, VariantError>,
}

/// Reads every `variants/*.toml` in `data_dir`, in the order of their names. No two of the games
/// share a name. A folder that does not exist holds no files.
#[must_use]
pub fn variant_files(data_dir: &Path) -> Vec<VariantFile> {
    // Editors and file managers leave hidden twins beside a file.
    let is_hidden =
        |path: &Path| path.file_name().is_some_and(|name| name.as_encoded_bytes().starts_with(b"."));
    let entries = std::fs::read_dir(variants_dir(data_dir)).into_iter().flatten().flatten();
    let mut paths: Vec<PathBuf> = entries
        .map(|entry| entry.path())
        .filter(|path| has_toml_extension(path) && !is_hidden(path) && path.is_file())
        .collect();
    paths.sort();
    let mut files: Vec<VariantFile> = Vec::new();
    for path in paths {
        let variant = Variant::from_file(&path).and_then(|variant| {
            let name = variant.name();
            match files.iter().find(|file| file.variant.as_ref().is_ok_and(|other| other.name() == name)) {
                Some(first) => Err(VariantError::NameTaken {
                    name: name.to_owned(),
                    file: path.clone(),
                    by: first.path.clone(),
                }),
                None => Ok(variant),
            }
        });
        files.push(VariantFile { path, variant });
    }
    files
}

pub(crate) fn has_toml_extension(path: &Path) -> bool {
    path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("toml"))
}
