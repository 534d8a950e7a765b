//! Converting every record in a folder, in parallel.

use std::collections::{BTreeMap, HashMap, HashSet};
use std::ffi::OsString;
use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};

use anyhow::Context;
use gunbai::Format;
use indicatif::ProgressBar;
use rayon::prelude::*;

use super::{Job, Target, bad_usage, shown};
use crate::folders::{Contents, is_same, walk};
use crate::output::{Output, warn, write_derived};

/// Files are converted so many at a time, and then reported in order.
const BATCH: usize = 256;

struct Task {
    source: PathBuf,
    /// The output's path without its extension; `None` for standard output.
    stem: Option<PathBuf>,
}

#[derive(Default)]
struct Converted {
    warnings: Vec<String>,
    losses: Vec<String>,
    failures: Vec<anyhow::Error>,
    /// What goes to standard output.
    bytes: Vec<u8>,
    /// Whether the file proved to be no record.
    is_stray: bool,
}

pub fn run(job: &Job<'_>, output: Option<&Path>) -> anyhow::Result<()> {
    if output.is_none() && !job.target.holds_several() {
        bad_usage("this format holds one game, so a folder needs -o FOLDER");
    }
    if let Some(output) = output {
        fs::create_dir_all(output).with_context(|| format!("cannot make the folder {}", output.display()))?;
    }
    let mut tally =
        Tally { progress: ProgressBar::no_length(), converted: 0, failed: 0, losses: BTreeMap::new() };
    let tasks = plan(job, output, &mut tally);
    // No input and no other output may be overwritten, even by force or where names differ only in case.
    let taken = Mutex::new(tasks.iter().map(|task| identity(&task.source)).collect());
    tally.progress.set_length(tasks.len() as u64);
    for batch in tasks.chunks(BATCH) {
        let convert = |task| (convert(job, task, &taken), tally.progress.inc(1)).0;
        for (task, result) in batch.iter().zip(batch.par_iter().map(convert).collect::<Vec<_>>()) {
            match result {
                Ok(converted) => tally.accept(job, task, converted)?,
                Err(error) => tally.fail(format_args!("{error:#}")),
            }
        }
    }
    tally.finish(&job.args.file)
}

/// Each file to convert, with where it goes. Files that differ only in their extension keep it.
fn plan(job: &Job<'_>, output: Option<&Path>, tally: &mut Tally) -> Vec<Task> {
    let input = &job.args.file;
    let (mut sources, base) = if input.is_dir() {
        let Contents { files, failures } = walk(input, output);
        failures.iter().for_each(|failure| tally.fail(format_args!("{failure:#}")));
        (files, input.as_path())
    } else {
        (vec![input.clone()], input.parent().unwrap_or(Path::new("")))
    };
    let short = |source: &Path| source.with_extension("").to_string_lossy().to_lowercase();
    let mut namesakes: HashMap<String, usize> = HashMap::new();
    sources.iter().for_each(|source| *namesakes.entry(short(source)).or_default() += 1);
    let is_in_place = output.is_some_and(|output| is_same(output, base));
    sources.retain(|source| {
        !(is_in_place && input.is_dir() && Target::from_extension(source) == Some(job.target))
    });
    let task = |source: PathBuf| {
        let name = if source == Path::new("-") {
            Path::new("game")
        } else {
            source.strip_prefix(base).unwrap_or(&source)
        };
        let name = if namesakes[&short(&source)] > 1 { name.to_owned() } else { name.with_extension("") };
        Task { stem: output.map(|output| output.join(name)), source }
    };
    sources.into_iter().map(task).collect()
}

fn has_record_name(path: &Path) -> bool {
    matches!(Target::from_extension(path), Some(Target::Record(_)))
        || path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("psn"))
}

/// A name that two paths share if some file system would take them for one file.
fn identity(path: &Path) -> OsString {
    let in_folder = || Some(fs::canonicalize(path.parent()?).ok()?.join(path.file_name()?));
    in_folder()
        .or_else(|| fs::canonicalize(path).ok())
        .unwrap_or_else(|| path.to_owned())
        .as_os_str()
        .to_ascii_lowercase()
}

fn convert(job: &Job<'_>, task: &Task, taken: &Mutex<HashSet<OsString>>) -> anyhow::Result<Converted> {
    let records = match job.reader.open(&task.source) {
        // A folder holds other things too. A file counts as a record by its name, or by having moves.
        Err(error)
            if job.args.file != task.source && !has_record_name(&task.source) && error.rule().is_none() =>
        {
            return Ok(Converted {
                warnings: vec![format!("skipped {error}")],
                is_stray: true,
                ..Converted::default()
            });
        }
        records => records?,
    };
    let mut converted = Converted { warnings: records[0].warnings().to_vec(), ..Converted::default() };
    let all = job.select(&task.source, records)?;
    let games_in_a_file = if job.target.holds_several() { all.len() } else { 1 };
    for (number, records) in (1..).zip(all.chunks(games_in_a_file)) {
        let (bytes, losses) = job.render(records).with_context(|| shown(&task.source))?;
        converted.losses.extend(losses);
        let Some(stem) = &task.stem else {
            converted.bytes = bytes;
            continue;
        };
        let mut path = stem.clone();
        let number = if games_in_a_file < all.len() { format!("-{number}") } else { String::new() };
        path.as_mut_os_string().push(format!("{number}.{}", job.target.extension()));
        path.parent()
            .map_or(Ok(()), fs::create_dir_all)
            .with_context(|| format!("cannot write {}", path.display()))?;
        let is_free = taken.lock().unwrap_or_else(PoisonError::into_inner).insert(identity(&path));
        anyhow::ensure!(
            is_free,
            "{}: {} is an input or another file's output",
            shown(&task.source),
            path.display()
        );
        if job.args.force {
            Output::new(Some(&path))?.write(&bytes)?;
        } else {
            // One name that is taken does not keep the other games from theirs.
            converted
                .failures
                .extend(write_derived(&path, &bytes).with_context(|| shown(&task.source)).err());
        }
    }
    converted.losses.sort();
    converted.losses.dedup();
    Ok(converted)
}

struct Tally {
    progress: ProgressBar,
    converted: usize,
    failed: usize,
    /// Each loss with the first file that had it, and how many more did.
    losses: BTreeMap<String, (String, usize)>,
}

impl Tally {
    fn fail(&mut self, message: impl std::fmt::Display) {
        self.failed += 1;
        let _ = self.progress.suspend(|| writeln!(io::stderr(), "error: {message}"));
    }

    fn accept(&mut self, job: &Job<'_>, task: &Task, converted: Converted) -> anyhow::Result<()> {
        converted.warnings.iter().for_each(|warning| self.progress.suspend(|| warn(warning)));
        if !converted.failures.is_empty() {
            let messages: Vec<_> = converted.failures.iter().map(|error| format!("{error:#}")).collect();
            self.fail(messages.join("\nerror: "));
        }
        if converted.is_stray || !converted.failures.is_empty() {
            return Ok(());
        }
        for loss in converted.losses {
            self.losses
                .entry(loss)
                .and_modify(|(_, more)| *more += 1)
                .or_insert_with(|| (shown(&task.source), 0));
        }
        if task.stem.is_none() {
            let separator = match job.target {
                Target::Record(Format::Csa) if self.converted > 0 => "/\n",
                Target::Record(Format::Pgn) if self.converted > 0 => "\n",
                _ => "",
            };
            self.progress
                .suspend(|| Output::new(None)?.write(&[separator.as_bytes(), &converted.bytes].concat()))?;
        }
        self.converted += 1;
        Ok(())
    }

    fn finish(self, input: &Path) -> anyhow::Result<()> {
        self.progress.finish_and_clear();
        for (loss, (first, more)) in self.losses {
            warn(if more == 0 {
                format!("{first}: {loss}")
            } else {
                format!("{first} and {more} more: {loss}")
            });
        }
        let (converted, all) = (self.converted, self.converted + self.failed);
        anyhow::ensure!(all > 0, "{} holds no record", input.display());
        let summary = format!("converted {converted} of {all} {}", if all == 1 { "file" } else { "files" });
        anyhow::ensure!(self.failed == 0, summary);
        let _ = writeln!(io::stderr(), "{summary}");
        Ok(())
    }
}
