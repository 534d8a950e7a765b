//! Many problems in parallel, into one table.

use std::collections::{BTreeMap, HashSet};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::mpsc;
use std::{fs, thread};

use anyhow::{Context, anyhow, ensure};
use gunbai::{Monitor, Record, Solver, Stop};
use indicatif::ProgressBar;
use serde_json::json;

use super::problem::Entry;
use super::{Args, Solved, json, report};
use crate::interrupt;
use crate::output::{Output, warn, write_derived};

/// The folder that `-o` names, if it names one.
pub fn folder(args: &Args) -> Option<&Path> {
    args.output
        .as_deref()
        .filter(|path| path.is_dir() || path.to_string_lossy().ends_with(std::path::is_separator))
}

pub fn run(args: &Args, stop: &Stop, entries: &[Entry]) -> anyhow::Result<()> {
    let format = args.format()?;
    let file = (args.output.is_some() && folder(args).is_none())
        .then(|| args.open_output(entries.len()))
        .transpose()?;
    ensure!(
        file.is_none() || format.holds_several(),
        "{} holds one record, so many need -o FOLDER/ or pgn",
        format.name()
    );
    let cores = || thread::available_parallelism().map_or(1, usize::from);
    let threads = args.threads.map_or_else(cores, usize::from);
    let workers = threads.min(entries.len());
    let solver = args.solver(stop).with_memory_mb((args.memory as usize / workers).max(1));
    let solver = solver.with_threads(args.threads.map_or(1, |_| threads / workers));
    let progress = ProgressBar::new(entries.len() as u64);
    let mut tally =
        Tally { args, solver: &solver, answers: BTreeMap::new(), records: Vec::new(), names: HashSet::new() };
    let (next, (sender, results)) = (AtomicUsize::new(0), mpsc::channel());
    thread::scope(|scope| {
        for sender in vec![sender; workers] {
            let (next, solver) = (&next, &solver);
            scope.spawn(move || {
                while !interrupt::happened() {
                    let index = next.fetch_add(1, Ordering::Relaxed);
                    let Some(entry) = entries.get(index) else { break };
                    let problem = entry.problem.as_ref().map_err(|error| anyhow!("{error:#}"));
                    let solved = problem.and_then(|problem| args.solve(solver, problem, &Monitor::new()));
                    if sender.send((index, solved)).is_err() {
                        break;
                    }
                }
            });
        }
        let (mut waiting, mut printed) = (BTreeMap::new(), 0);
        for (index, solved) in results {
            waiting.insert(index, solved);
            progress.inc(1);
            while let Some(solved) = waiting.remove(&printed) {
                progress.suspend(|| tally.add(&entries[printed], solved)).inspect_err(|_| stop.stop())?;
                printed += 1;
            }
        }
        anyhow::Ok(())
    })?;
    progress.finish_and_clear();
    let failed = tally.finish()?;
    if let Some(file) = file.filter(|_| !tally.records.is_empty()) {
        let written = Record::write_all(&tally.records, format)?;
        written.losses().iter().for_each(warn);
        file.write(&written.bytes())?;
    }
    ensure!(failed == 0, "{failed} of {} could not be read, solved or written", entries.len());
    Ok(())
}

struct Tally<'a> {
    args: &'a Args,
    solver: &'a Solver,
    /// How often each answer came, by its first word.
    answers: BTreeMap<String, usize>,
    /// The solutions that go into one file.
    records: Vec<Record>,
    /// The files written into the folder, in lower case.
    names: HashSet<String>,
}

impl Tally<'_> {
    fn add(&mut self, entry: &Entry, solved: anyhow::Result<Solved>) -> anyhow::Result<()> {
        let solved = solved.and_then(|solved| self.keep(entry, &solved).map(|()| solved));
        let lines = match &solved {
            Ok(solved) => report::lines(solved, self.args)?,
            Err(error) => vec!["error".to_owned(), format!("{error:#}")],
        };
        if self.args.json {
            let mut object = match &solved {
                Ok(solved) => json::of(solved, self.solver),
                Err(_) => json!({"answer": "error", "error": lines[1]}),
            };
            object["name"] = entry.name().into();
            write!(io::stdout(), "{}\n{object}", if self.answers.is_empty() { "[" } else { "," })?;
        } else if !self.args.prints_record() {
            let cell = |text: &str| text.replace(char::is_control, " ");
            writeln!(
                io::stdout(),
                "{}\t{}\t{}",
                lines[0],
                cell(&entry.name()),
                cell(&lines[1..].join("; "))
            )?;
        }
        *self.answers.entry(lines[0].split(' ').next().unwrap_or_default().to_owned()).or_default() += 1;
        Ok(())
    }

    /// Writes the solution into the folder, or keeps it for the one file.
    fn keep(&mut self, entry: &Entry, solved: &Solved) -> anyhow::Result<()> {
        let Some(record) = self.args.output.as_ref().and_then(|_| solved.record().transpose()).transpose()?
        else {
            return Ok(());
        };
        let format = self.args.format()?;
        let written = record.write(format)?;
        let Some(folder) = folder(self.args) else {
            self.records.push(record);
            return Ok(());
        };
        written.losses().iter().for_each(|loss| warn(format_args!("{}: {loss}", entry.name())));
        let number = entry.number.map_or(String::new(), |number| format!("-{number}"));
        let named = |stem: PathBuf| format!("{}{number}.{}", stem.display(), format.name());
        // Files that differ only in their extension keep it.
        let mut name = named(entry.file.with_extension(""));
        if !self.names.insert(name.to_lowercase()) {
            name = named(entry.file.clone());
        }
        let path = folder.join(name);
        let parent = path.parent().unwrap_or(folder);
        fs::create_dir_all(parent).with_context(|| format!("cannot make the folder {}", parent.display()))?;
        if self.args.force {
            Output::new(Some(&path))?.write(&written.bytes())
        } else {
            write_derived(&path, &written.bytes())
        }
    }

    /// Sums up, and returns how many failed.
    fn finish(&self) -> io::Result<usize> {
        if self.args.json {
            writeln!(io::stdout(), "{}\n]", if self.answers.is_empty() { "[" } else { "" })?;
        }
        let counts: Vec<String> =
            self.answers.iter().map(|(answer, count)| format!("{count} {answer}")).collect();
        writeln!(io::stderr(), "{}", counts.join(", "))?;
        Ok(self.answers.get("error").copied().unwrap_or(0))
    }
}
