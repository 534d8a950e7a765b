//! The one place through which commands write their results.
//!
//! A file appears whole or not at all, also on Ctrl-C or a full disk, and a read-only one is never
//! replaced. What else is safe depends on who chose the name:
//!
//! | The name is | An existing file is |
//! |---|---|
//! | the person's ([`Output`]) | replaced, unless it is the input and would lose something |
//! | made from an input's ([`write_derived`]) | replaced only if it would lose nothing |
//! | ours ([`write_new`]) | left alone, and the new one is numbered |

use std::fs;
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, bail};
use gunbai_record::{Document, LARGEST_FILE, Reader, check_replaceable, create_atomically, write_atomically};
use same_file::Handle;

use crate::encoding::EncodingArg;
use crate::interrupt;

/// Standard output, or a file that the person named.
pub struct Output {
    path: Option<PathBuf>,
    /// What the file holds now, if it is the command's own input.
    input: Option<Document>,
}

impl Output {
    /// The file at `path`, or standard output for `None` and `-`. Make it before any long work, since
    /// it refuses a file that is read-only or has no folder.
    pub fn new(path: Option<&Path>) -> anyhow::Result<Output> {
        let path = path.filter(|&path| path != Path::new("-"));
        if let Some(path) = path {
            check_place(path).with_context(|| cannot_write(path))?;
        }
        Ok(Output { path: path.map(Path::to_owned), input: None })
    }

    /// Protects the record that the command reads, under whatever name; `-` is standard input.
    pub fn sparing(mut self, input: &Path, encoding: EncodingArg) -> anyhow::Result<Output> {
        if let Some(path) = self.path.as_deref().filter(|path| is_same_file(path, input)) {
            let reader = Reader { encoding: encoding.encoding, ..Reader::default() };
            self.input = Some(reader.read_file(path).with_context(|| is_the_input(path))?);
        }
        Ok(self)
    }

    /// The file, unless this is standard output.
    pub fn path(&self) -> Option<&Path> {
        self.path.as_deref()
    }

    /// Refuses at once, before any long work, to put so many `games` over an input that has more.
    pub fn check_games(&self, games: usize) -> anyhow::Result<()> {
        match (&self.path, &self.input) {
            (Some(path), Some(old)) if old.records.len() > games => {
                bail!("{}: it would keep {games} of its {} games", is_the_input(path), old.records.len())
            }
            _ => Ok(()),
        }
    }

    pub fn write(&self, bytes: &[u8]) -> anyhow::Result<()> {
        let Some(path) = &self.path else {
            let mut stdout = io::stdout().lock();
            stdout.write_all(bytes).and_then(|()| stdout.flush())?;
            warn_if_large("the output", bytes);
            return Ok(());
        };
        if let Some(loss) = self.input.as_ref().and_then(|old| loss(old, bytes)) {
            bail!("{}: {loss}", is_the_input(path));
        }
        save(path, bytes, write_atomically).with_context(|| cannot_write(path))
    }
}

/// Writes a file whose name the person never saw, as in converting a folder. What has that name
/// already is kept, unless the new file holds all of it.
pub fn write_derived(path: &Path, bytes: &[u8]) -> anyhow::Result<()> {
    match save(path, bytes, create_atomically) {
        Err(error) if error.kind() == ErrorKind::AlreadyExists => {}
        made => return made.with_context(|| cannot_write(path)),
    }
    let is_equal = |old: fs::Metadata| {
        old.len() == bytes.len() as u64 && fs::read(path).is_ok_and(|contents| contents == bytes)
    };
    if fs::metadata(path).is_ok_and(is_equal) {
        return Ok(());
    }
    let old = path.is_file().then(|| Reader::default().read_file(path).ok()).flatten();
    match old.map_or(Some("it holds something else".to_owned()), |old| loss(&old, bytes)) {
        Some(loss) => bail!("{} exists, and is kept: {loss}; --force replaces it", path.display()),
        None => save(path, bytes, write_atomically).with_context(|| cannot_write(path)),
    }
}

/// Makes `folder/stem.extension`, or else `stem-2.extension` and so on, and tells which.
pub fn write_new(folder: &Path, stem: &str, extension: &str, bytes: &[u8]) -> anyhow::Result<PathBuf> {
    let mut copy = 1;
    loop {
        let suffix = if copy == 1 { String::new() } else { format!("-{copy}") };
        let path = folder.join(format!("{stem}{suffix}.{extension}"));
        match save(&path, bytes, create_atomically) {
            Ok(()) => return Ok(path),
            Err(error) if error.kind() == ErrorKind::AlreadyExists => copy += 1,
            Err(error) => return Err(error).with_context(|| cannot_write(&path)),
        }
    }
}

/// Tells the person something on standard error, unless nobody listens there.
pub fn warn(message: impl std::fmt::Display) {
    let _ = writeln!(io::stderr(), "warning: {message}");
}

fn save(path: &Path, bytes: &[u8], write: fn(&Path, &[u8]) -> io::Result<()>) -> io::Result<()> {
    interrupt::watch();
    write(path, bytes).inspect(|()| warn_if_large(path.display(), bytes))
}

fn warn_if_large(name: impl std::fmt::Display, bytes: &[u8]) {
    if bytes.len() > LARGEST_FILE {
        let (size, limit) = (bytes.len().div_ceil(1 << 20), LARGEST_FILE >> 20);
        warn(format_args!("{name} has {size} MB, and Gunbai cannot read back a file larger than {limit} MB"));
    }
}

/// What would be gone if `bytes` took the place of `old`.
fn loss(old: &Document, bytes: &[u8]) -> Option<String> {
    let variants = old.records.first().map(gunbai_record::Record::variant);
    let Ok(new) = gunbai_record::read(bytes, variants.as_slice()) else {
        return Some("what would replace it cannot be read back as a record".to_owned());
    };
    if new.records.len() < old.records.len() {
        return Some(format!("it would keep {} of its {} games", new.records.len(), old.records.len()));
    }
    let lacking = old.records.iter().zip(&new.records).find_map(|(old, new)| new.lacks(old));
    let unread = old.is_partial.then(|| "not all of it could be read for certain".to_owned());
    lacking.map(|what| format!("it would lose its {what}")).or(unread)
}

fn check_place(path: &Path) -> io::Result<()> {
    let folder = path.parent().filter(|folder| !folder.as_os_str().is_empty());
    if path.is_dir() {
        Err(io::Error::new(ErrorKind::IsADirectory, "it is a folder"))
    } else if folder.is_some_and(|folder| !folder.is_dir()) {
        Err(io::Error::new(ErrorKind::NotFound, "its folder does not exist"))
    } else {
        check_replaceable(path)
    }
}

fn is_same_file(path: &Path, input: &Path) -> bool {
    // Opening a pipe to compare it would wait for its other end.
    let input = || match input {
        _ if input == Path::new("-") => Handle::stdin().ok(),
        _ => input.is_file().then(|| Handle::from_path(input).ok())?,
    };
    path.is_file() && Handle::from_path(path).is_ok_and(|output| Some(output) == input())
}

fn cannot_write(path: &Path) -> String {
    format!("cannot write {}", path.display())
}

fn is_the_input(path: &Path) -> String {
    format!("{} is the input, and is kept; name another output", path.display())
}
