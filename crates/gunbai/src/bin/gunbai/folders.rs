//! Finding the files of a folder.

use std::path::{Path, PathBuf};
use std::{fs, io};

/// What a folder holds.
pub struct Contents {
    /// In the order of their names.
    pub files: Vec<PathBuf>,
    /// Why some of its folders could not be read.
    pub failures: Vec<anyhow::Error>,
}

/// The files at any depth of `folder`, apart from hidden ones and those in the folder `output`.
pub fn walk(folder: &Path, output: Option<&Path>) -> Contents {
    let (mut files, mut failures, mut folders) = (Vec::new(), Vec::new(), vec![folder.to_owned()]);
    while let Some(folder) = folders.pop() {
        let entries = fs::read_dir(&folder).and_then(Iterator::collect::<io::Result<Vec<_>>>);
        let entries = entries.unwrap_or_else(|error| {
            failures.push(anyhow::Error::new(error).context(format!("cannot read {}", folder.display())));
            Vec::new()
        });
        for entry in entries.iter().filter(|entry| !entry.file_name().to_string_lossy().starts_with('.')) {
            let path = entry.path();
            // A link to a folder is not followed, since it may lead in a circle.
            if entry.file_type().is_ok_and(|kind| kind.is_dir()) {
                folders.extend((!output.is_some_and(|output| is_same(output, &path))).then_some(path));
            } else if path.is_file() {
                files.push(path);
            }
        }
    }
    files.sort();
    Contents { files, failures }
}

/// Whether both paths exist and lead to the same place.
pub fn is_same(one: &Path, other: &Path) -> bool {
    fs::canonicalize(one).ok().is_some_and(|one| fs::canonicalize(other).is_ok_and(|other| one == other))
}
