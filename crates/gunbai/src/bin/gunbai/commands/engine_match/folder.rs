//! The folder into which games are saved as they end.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::Context;
use gunbai_games::Variant;
use gunbai_record::{Format, Record};

pub struct Folder {
    pub path: PathBuf,
    format: Format,
}

impl Folder {
    /// Makes the folder now, so that a bad path is found before any game is played.
    pub fn create(path: &Path, format: Format, variant: Variant) -> anyhow::Result<Folder> {
        anyhow::ensure!(
            format.holds(variant),
            "{} cannot hold a game of {}; pgn can",
            format.name(),
            variant.name()
        );
        fs::create_dir_all(path).with_context(|| format!("cannot make the folder {}", path.display()))?;
        Ok(Folder { path: path.to_owned(), format })
    }

    /// Saves `record` under a name made from `stem`, which may come from anyone. It never replaces a file.
    pub fn save(&self, stem: &str, record: &Record) -> anyhow::Result<PathBuf> {
        let written = gunbai_record::write(record, self.format)?;
        let is_safe = |letter: char| letter.is_ascii_alphanumeric() || "+-_".contains(letter);
        let stem: String =
            stem.chars().take(150).map(|letter| if is_safe(letter) { letter } else { '_' }).collect();
        crate::output::write_new(&self.path, &stem, self.format.extension(), &written.bytes())
    }
}
