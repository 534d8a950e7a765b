//! The user's own sets of mate problems.
//!
//! A set is a PGN-style file with a record for each problem, whose main line is the solution and whose
//! `Collection` header names the set. The library keeps that text beside the progress, so backups carry it.

use gunbai_coach::puzzles::Puzzle;
use gunbai_core::{Move, Position};
use gunbai_games::{AnyGame, AnyPosition};
use gunbai_record::{Field, Format, Record};
use gunbai_solver::{Answer, Flaw, Options, problem_attacker};
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};

use super::records::{self, Assumed};
use super::{Context, Nothing, hash_text};
use crate::app::{App, Visitor};
use crate::catalogue::id_of;
use crate::error::{Code, Result};
use crate::library::{progress, puzzles};
use crate::limits::NAME_CHARACTERS;
use crate::shapes::MoveShape;

pub const KEY_PREFIX: &str = "set:";
const VERSION: u32 = 1;
const COLLECTION: &str = "Collection";
const MOST_PROBLEMS: usize = 500;
const LARGEST_SET: usize = 1 << 20;
/// What finding the solution may cost for one position, and for one file: a few seconds.
const NODES_FOR_A_PROBLEM: u64 = 300_000;
const NODES_FOR_A_FILE: u64 = 5_000_000;
/// How far from its end a game is searched for a mate.
const LAST_PLIES: usize = 15;

/// The problems that a file of any records gave.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Gathered {
    /// As a set. Such texts can be joined.
    text: String,
    /// The name of the set that the file is, if it is one.
    name: Option<String>,
    /// How many records have no mate that could be found.
    skipped: usize,
}

pub fn gather(context: &Context<'_>, assumed: Assumed) -> Result<Gathered> {
    let records =
        records::read(context.app, context.file, assumed.variant.as_deref(), context.visitor)?.records;
    check_count(records.len())?;
    let mut finder = Finder { nodes_left: NODES_FOR_A_FILE };
    let problems = Vec::from_iter(records.iter().filter_map(|record| finder.problem(record)));
    let name = name_of(&records).map(str::to_owned);
    Ok(Gathered { text: text_of(&problems)?, name, skipped: records.len() - problems.len() })
}

struct Finder {
    nodes_left: u64,
}

impl Finder {
    /// A composed problem with its own line if that mates, or else the mate at its start or near a game's end.
    fn problem(&mut self, record: &Record) -> Option<Record> {
        let game = record.game();
        let is_composed =
            game.positions().iter().skip(1).take(2).any(Position::in_check) || game.moves().is_empty();
        let composed = (is_composed || game.start().in_check()).then(|| self.composed(&game)).flatten();
        let (mut start, mut moves) = composed.or_else(|| self.finish(&game))?;
        if moves.len() % 2 == 0 {
            // The one who solves attacks, so the problem begins after the defence.
            start.play(moves.remove(0)).ok()?;
        }
        let mut line = AnyGame::new(start);
        moves.into_iter().try_for_each(|mv| line.replay(mv)).ok()?;
        let mut problem = Record::from_game(&line);
        problem.headers = record.headers.clone();
        Some(problem)
    }

    fn composed(&mut self, game: &AnyGame) -> Option<(AnyPosition, Vec<Move>)> {
        let (start, moves) = (game.start(), game.moves());
        if !moves.is_empty() {
            // Only whether the line mates matters here, which shows early.
            let options = self.options(start, NODES_FOR_A_PROBLEM / 30);
            let checked = gunbai_solver::check(start, moves, &options, &|| false, &mut |_| {});
            self.nodes_left = self.nodes_left.saturating_sub(checked.nodes);
            if checked.answer.findings.iter().all(|finding| finding.flaw > Flaw::Unfinished) {
                return Some((start.clone(), moves.to_vec()));
            }
        }
        self.mate(start)
    }

    /// The earliest position from which a game's last mate could be forced without a break.
    fn finish(&mut self, game: &AnyGame) -> Option<(AnyPosition, Vec<Move>)> {
        let late = Vec::from_iter(game.positions()[1..].iter().rev().take(LAST_PLIES));
        let (last, mate) =
            late.iter().enumerate().take(4).find_map(|(back, end)| Some((back, self.mate(end)?)))?;
        late.iter().skip(last + 2).step_by(2).map_while(|earlier| self.mate(earlier)).last().or(Some(mate))
    }

    fn mate(&mut self, position: &AnyPosition) -> Option<(AnyPosition, Vec<Move>)> {
        let options = self.options(position, NODES_FOR_A_PROBLEM);
        let solution = gunbai_solver::solve(position, &options, &|| false, &mut |_| {});
        self.nodes_left = self.nodes_left.saturating_sub(solution.nodes);
        let Answer::Mate(mate) = solution.answer else { return None };
        Some((position.clone(), mate.book?.moves)).filter(|(_, moves)| !moves.is_empty())
    }

    fn options(&self, position: &AnyPosition, nodes: u64) -> Options {
        let (nodes, attacker) = (Some(nodes.min(self.nodes_left)), Some(problem_attacker(position)));
        Options { time: None, nodes, attacker, memory_mb: 64, ..Options::default() }
    }
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct ProblemSet {
    /// It depends on the contents alone.
    id: String,
    name: String,
    problems: Vec<SetProblem>,
    /// The set as a file.
    text: String,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct SetProblem {
    variant: String,
    position: String,
    solution: Vec<MoveShape>,
    /// Empty if the record does not say.
    title: String,
    composer: String,
    solved: bool,
}

fn check_count(problems: usize) -> Result<()> {
    if problems > MOST_PROBLEMS {
        return Err(Code::TooLarge.because(format_args!("a set has at most {MOST_PROBLEMS} problems")));
    }
    Ok(())
}

fn name_of(records: &[Record]) -> Option<&str> {
    records.first()?.headers.get(&Field::named(COLLECTION))
}

fn text_of(records: &[Record]) -> Result<String> {
    let texts = records.iter().map(|record| Ok(records::write(record, Format::Pgn.name())?.1.text + "\n"));
    texts.collect()
}

fn read(app: &App, bytes: &[u8]) -> Result<Vec<Record>> {
    if bytes.len() > LARGEST_SET {
        return Err(Code::TooLarge.because(format_args!("a set has at most {} MB", LARGEST_SET >> 20)));
    }
    let records = records::read(app, bytes, None, Visitor::Owner)?.records;
    check_count(records.len())?;
    match records.iter().position(|record| record.main_moves().count() % 2 == 0) {
        Some(index) => Err(Code::BadRecord.because(format_args!("record {} has no solution", index + 1))),
        None => Ok(records),
    }
}

fn describe(app: &App, records: &[Record]) -> Result<ProblemSet> {
    let (text, solved) = (text_of(records)?, app.library.read(puzzles::solved)?);
    let problem = |record: &Record| {
        let (game, header) = (record.game(), |name: &str| record.headers.get(&Field::named(name)));
        let first_of = |names: [&str; 2]| names.into_iter().find_map(header).unwrap_or_default().to_owned();
        SetProblem {
            variant: id_of(record.variant()),
            position: game.start().text(),
            solution: MoveShape::line(&game, 0, game.moves()),
            title: first_of(["作品名", "Title"]),
            composer: first_of(["作者", "Composer"]),
            solved: solved.contains(&Puzzle::id_of(game.start())),
        }
    };
    let id = format!("{:016x}", hash_text(0, &text));
    let name = name_of(records).unwrap_or_default().to_owned();
    Ok(ProblemSet { id, name, problems: records.iter().map(problem).collect(), text })
}

/// Reads a set, and keeps nothing.
pub fn open(context: &Context<'_>, _: Nothing) -> Result<ProblemSet> {
    describe(context.app, &read(context.app, context.file)?)
}

#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct SetName {
    name: String,
}

/// Keeps a set under a name. Keeping the same again changes nothing.
pub fn keep(context: &Context<'_>, SetName { name }: SetName) -> Result<ProblemSet> {
    let mut records = read(context.app, context.file)?;
    let name: String = name.trim().chars().take(NAME_CHARACTERS).collect();
    records.iter_mut().for_each(|record| record.headers.set(Field::named(COLLECTION), &name));
    let set = describe(context.app, &records)?;
    // What is kept must open again.
    read(context.app, set.text.as_bytes())?;
    let stored = KeptSet { version: VERSION, name: &set.name, count: records.len(), text: &set.text };
    let stored = serde_json::to_value(stored).map_err(|error| Code::Storage.because(error))?;
    context.app.library.write(|connection| progress::keep(connection, &key(&set.id), &stored))?;
    Ok(set)
}

/// A set as the library keeps it. Every version has a name and a count, so that any release can list it.
#[derive(Serialize, Deserialize)]
struct KeptSet<'a> {
    version: u32,
    name: &'a str,
    count: usize,
    #[serde(default)]
    text: &'a str,
}

fn key(id: &str) -> String {
    format!("{KEY_PREFIX}{id}")
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct SetList {
    /// By name.
    sets: Vec<ListedSet>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct ListedSet {
    id: String,
    name: String,
    count: usize,
}

pub fn list(context: &Context<'_>, _: Nothing) -> Result<SetList> {
    let kept: Map<String, Value> = context.app.library.read(progress::all)?;
    let listed = |(key, stored): (&String, &Value)| {
        let (id, set) = (key.strip_prefix(KEY_PREFIX)?, KeptSet::deserialize(stored).ok()?);
        Some(ListedSet { id: id.to_owned(), name: set.name.to_owned(), count: set.count })
    };
    let mut sets = Vec::from_iter(kept.iter().filter_map(listed));
    sets.sort_by(|one, other| one.name.cmp(&other.name));
    Ok(SetList { sets })
}

#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct SetId {
    id: String,
}

pub fn get(context: &Context<'_>, SetId { id }: SetId) -> Result<ProblemSet> {
    let stored = context.app.library.read(|connection| progress::get(connection, &key(&id)))?;
    let stored = stored.ok_or_else(|| Code::NotFound.because("there is no such set"))?;
    let set = KeptSet::deserialize(&stored).ok().filter(|set| set.version == VERSION);
    let text = set.ok_or_else(|| Code::BadRecord.because("a newer Gunbai kept this set"))?.text;
    Ok(ProblemSet { id, ..describe(context.app, &read(context.app, text.as_bytes())?)? })
}

pub fn remove(context: &Context<'_>, SetId { id }: SetId) -> Result<Nothing> {
    context.app.library.write(|connection| progress::remove(connection, &key(&id)))?;
    Ok(Nothing {})
}
