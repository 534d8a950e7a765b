//! Writing a file whole or not at all.

use std::fs::{self, File, OpenOptions};
use std::io::{self, ErrorKind, Write};
use std::path::Path;
use std::sync::{PoisonError, RwLock};

use tempfile::NamedTempFile;

/// Shared by whoever has a temporary file.
static WRITING: RwLock<()> = RwLock::new(());

/// Replaces the file at `path` in one step, so that a failure leaves the old one whole. A link is
/// followed and permissions are kept. A device or a pipe is written to as it is.
///
/// # Errors
/// If the file is read-only or cannot be written.
pub fn write_atomically(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let old = fs::metadata(path).ok();
    if old.as_ref().is_some_and(|old| !old.is_file()) {
        return fs::write(path, bytes);
    }
    check_replaceable(path)?;
    let path = fs::canonicalize(path).unwrap_or_else(|_| path.to_owned());
    let _writing = WRITING.read().unwrap_or_else(PoisonError::into_inner);
    let file = write_beside(&path, bytes, old.map(|old| old.permissions()))?;
    file.persist(path).map(drop).map_err(|failure| failure.error)
}

/// Makes the file at `path` in one step.
///
/// # Errors
/// If it cannot be written, or with [`ErrorKind::AlreadyExists`] if something has that name.
pub fn create_atomically(path: &Path, bytes: &[u8]) -> io::Result<()> {
    if fs::symlink_metadata(path).is_ok() {
        return Err(ErrorKind::AlreadyExists.into());
    }
    let _writing = WRITING.read().unwrap_or_else(PoisonError::into_inner);
    let file = write_beside(path, bytes, None)?;
    match file.persist_noclobber(path) {
        // Some file systems, as on memory cards and network drives, can only rename over whatever is there.
        Err(failure) if fs::symlink_metadata(path).is_err() => failure.file.persist(path),
        made => made,
    }
    .map(drop)
    .map_err(|failure| failure.error)
}

/// Refuses a file that its owner has protected, which renaming another over it would not notice.
///
/// # Errors
/// If there is a file at `path` that is read-only.
pub fn check_replaceable(path: &Path) -> io::Result<()> {
    match fs::metadata(path) {
        Ok(old) if old.is_file() && old.permissions().readonly() => {
            Err(io::Error::new(ErrorKind::PermissionDenied, "the file is read-only"))
        }
        Ok(old) if old.is_file() => OpenOptions::new().write(true).open(path).map(drop),
        _ => Ok(()),
    }
}

/// Waits for the files that are being written, and lets no other begin. The program can then end
/// without leaving a temporary file.
pub fn stop_writing() {
    std::mem::forget(WRITING.write());
}

fn write_beside(
    path: &Path,
    bytes: &[u8],
    permissions: Option<fs::Permissions>,
) -> io::Result<NamedTempFile> {
    let folder = path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
    // Created as any new file is, since a temporary file's own permissions are private.
    let mut file =
        tempfile::Builder::new().prefix(".gunbai-").make_in(folder, |path| File::create_new(path))?;
    if let Some(permissions) = permissions {
        file.as_file().set_permissions(permissions)?;
    }
    // Through the bare file, so that an error does not name the temporary one.
    file.as_file_mut().write_all(bytes)?;
    file.as_file().sync_all()?;
    Ok(file)
}
