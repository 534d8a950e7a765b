//! One file that carries a library to another: gzip around lines of JSON, of which the first gives the version.
//!
//! It holds no token and no key, so it is safe to hand on. Restoring only ever adds.

use std::collections::HashMap;
use std::io::{BufRead, BufReader, Read, Write};

use flate2::Compression;
use flate2::read::GzDecoder;
use flate2::write::GzEncoder;
use gunbai_engine::Level;
use rusqlite::Connection;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::cards::{self, Card};
use super::games::{self, Entry};
use super::tables::{self, Tokens};
use super::{progress, variants};
use crate::app::{Ability, App};
use crate::catalogue::id_of;
use crate::error::{Code, Error, Result};
use crate::secrets::fingerprint;
use crate::shapes::to_json;
use crate::table::{Player, PlayerKind, Sheet};

const VERSION: u64 = 1;
/// The first line is short in every version.
const LONGEST_HEAD: u64 = 1 << 10;
/// More than the largest game that any release has stored, so that only a forged file is refused.
const LONGEST_LINE: u64 = 256 << 20;
const MOST_WARNINGS: usize = 100;

#[derive(Serialize, Deserialize)]
struct Head {
    #[serde(rename = "gunbai-backup")]
    version: u64,
}

/// A line after the first. Whatever an item refers to comes before it.
#[derive(Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
enum Item {
    Variant {
        id: String,
        definition: String,
        menu: bool,
    },
    Progress {
        key: String,
        value: Value,
    },
    Game {
        id: i64,
        variant: String,
        pgn: String,
        /// The name of the file that it came from.
        #[serde(default, skip_serializing_if = "String::is_empty")]
        file: String,
    },
    /// A drill. Reviews travel in their games, and the rest is derived from those.
    Card(Card),
    /// An unfinished game, and its copy among the games if it has one.
    Table {
        game: Option<i64>,
        sheet: Box<Sheet>,
    },
}

/// How much a backup added.
#[derive(Default, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Restored {
    games: usize,
    /// The games that the library held already.
    duplicates: usize,
    /// The unfinished games.
    tables: usize,
    variants: usize,
    progress: usize,
    /// Why a game was left out.
    warnings: Vec<String>,
}

pub fn write(app: &App) -> Result<Vec<u8>> {
    let failed = |error| Code::Storage.because(format_args!("the backup could not be written: {error}"));
    let mut file = GzEncoder::new(Vec::new(), Compression::default());
    let mut put = |line: String| writeln!(file, "{line}").map_err(failed);
    put(to_json(&Head { version: VERSION }))?;
    let (mut definitions, mut menu, progress, unfinished, newest) = app.library.read(|connection| {
        let newest = connection.query_row("SELECT coalesce(max(id), 0) FROM games", [], |row| row.get(0))?;
        let (definitions, menu) = (variants::definitions(connection)?, variants::on_menu(connection)?);
        Ok((
            definitions,
            menu,
            progress::all(connection)?,
            tables::unfinished(connection, usize::MAX)?,
            newest,
        ))
    })?;
    // The other host may have no folder for these files.
    for variant in app.catalogue.learn_files(app.host.variant_files()).0 {
        definitions.insert(id_of(variant), variant.source().to_owned());
        menu.push(id_of(variant));
    }
    let mut definitions = Vec::from_iter(definitions);
    definitions.sort();
    for (id, definition) in definitions {
        put(to_json(&Item::Variant { menu: menu.contains(&id), id, definition }))?;
    }
    for (key, value) in progress {
        put(to_json(&Item::Progress { key, value }))?;
    }
    for card in app.library.read(cards::all)? {
        put(to_json(&Item::Card(card)))?;
    }
    let mut after = 0;
    while after < newest {
        for game in app.library.read(|connection| next_games(connection, &mut after, newest))? {
            put(to_json(&game))?;
        }
    }
    for row in unfinished.into_iter().rev() {
        put(to_json(&Item::Table { game: row.game, sheet: Box::new(row.sheet) }))?;
    }
    file.finish().map_err(failed)
}

/// A part of the games, so that others can read between the parts. It moves `after` past them.
fn next_games(connection: &Connection, after: &mut i64, newest: i64) -> Result<Vec<Item>> {
    let mut statement = connection.prepare_cached(
        "SELECT id, variant, pgn, file FROM games JOIN records ON game = id WHERE id > ? AND id <= ? ORDER BY id",
    )?;
    let (mut rows, mut part, mut bytes) = (statement.query([*after, newest])?, Vec::new(), 0);
    while !games::is_whole_part(part.len(), bytes) {
        let Some(row) = rows.next()? else {
            *after = newest;
            break;
        };
        let (id, variant, pgn, file): (_, _, String, _) = row.try_into()?;
        (*after, bytes) = (id, bytes + pgn.len());
        part.push(Item::Game { id, variant, pgn, file });
    }
    Ok(part)
}

fn damaged(cause: impl std::fmt::Display) -> Error {
    Code::BadRecord.because(format_args!("the backup is damaged ({cause}), and nothing was restored"))
}

/// Shows `each` every item. The file's checksum comes last, so only a whole reading proves it sound.
fn read(file: &[u8], mut each: impl FnMut(Item) -> Result<()>) -> Result<()> {
    let (mut lines, mut line) = (BufReader::new(GzDecoder::new(file)), Vec::new());
    let head = (&mut lines).take(LONGEST_HEAD).read_until(b'\n', &mut line);
    match head.ok().and_then(|_| serde_json::from_slice(&line).ok()) {
        Some(Head { version: VERSION }) => {}
        Some(Head { version }) if version > VERSION => {
            return Err(Code::BadRecord.because(format_args!(
                "a newer Gunbai wrote this backup (version {version}; this one reads up to version {VERSION})"
            )));
        }
        _ => return Err(Code::BadRecord.because("this is not a Gunbai backup, or its start is damaged")),
    }
    loop {
        line.clear();
        if (&mut lines).take(LONGEST_LINE).read_until(b'\n', &mut line).map_err(damaged)? == 0 {
            return Ok(());
        }
        each(serde_json::from_slice(&line).map_err(damaged)?)?;
    }
}

fn check(item: Item) -> Result<()> {
    match item {
        Item::Variant { id, definition, .. }
            if !id.ends_with(&format!("~{:016x}", fingerprint(&definition))) =>
        {
            Err(damaged("a variant's rules are not those of its id"))
        }
        Item::Table { sheet, .. } if !sheet.can_be_resumed() => {
            Err(damaged("an unfinished game is malformed"))
        }
        _ => Ok(()),
    }
}

/// Adds what the library lacks. If storage fails midway, restoring again adds the rest.
pub fn restore(app: &App, file: &[u8]) -> Result<Restored> {
    read(file, check)?;
    let mut restorer = Restorer {
        app,
        restored: Restored::default(),
        part: Vec::new(),
        part_bytes: 0,
        new_ids: HashMap::new(),
    };
    read(file, |item| restorer.take(item))?;
    restorer.flush()?;
    Ok(restorer.restored)
}

struct Restorer<'a> {
    app: &'a App,
    restored: Restored,
    /// What waits to be written together.
    part: Vec<Item>,
    part_bytes: usize,
    /// The id here of each game that was added, by its id in the backup.
    new_ids: HashMap<i64, i64>,
}

impl Restorer<'_> {
    fn take(&mut self, item: Item) -> Result<()> {
        match item {
            Item::Variant { id, definition, menu } => {
                self.restored.variants += usize::from(self.app.library.write(|connection| {
                    if menu {
                        variants::put_on_menu(connection, &id)?;
                    }
                    variants::keep_definition(connection, &id, &definition)
                })?);
                self.app.catalogue.learn_definition(&id, &definition);
            }
            Item::Table { game, sheet } => {
                self.flush()?;
                self.add_table(game, *sheet)?;
            }
            Item::Game { .. } | Item::Progress { .. } | Item::Card(_) => {
                self.part_bytes += match &item {
                    Item::Game { pgn, .. } => pgn.len(),
                    other => to_json(other).len(),
                };
                self.part.push(item);
                if games::is_whole_part(self.part.len(), self.part_bytes) {
                    self.flush()?;
                }
            }
        }
        Ok(())
    }

    fn flush(&mut self) -> Result<()> {
        let (mut old_ids, mut entries, mut marks) = (Vec::new(), Vec::new(), Vec::new());
        let mut drills = Vec::new();
        self.part_bytes = 0;
        for item in std::mem::take(&mut self.part) {
            match item {
                Item::Progress { key, value } => marks.push((key, value)),
                Item::Card(card) => drills.push(card),
                Item::Game { id, variant, pgn, file } => match self.entry(&variant, pgn) {
                    Ok(entry) => {
                        old_ids.push(id);
                        entries.push(entry.with_file(&file));
                    }
                    Err(error) => self.warn(format!("game {id} was left out: {error}")),
                },
                Item::Variant { .. } | Item::Table { .. } => {}
            }
        }
        let (ids, marked) = self.app.library.write(|connection| {
            drills.iter().try_for_each(|card| cards::put(connection, card))?;
            let marked =
                marks.iter().map(|(key, value)| progress::add(connection, key, value).map(usize::from));
            Ok((games::import(connection, &entries)?, marked.sum::<Result<usize>>()?))
        })?;
        let added = ids.iter().flatten().count();
        self.restored.games += added;
        self.restored.duplicates += ids.len() - added;
        self.restored.progress += marked;
        self.new_ids.extend(old_ids.into_iter().zip(ids).filter_map(|(old, new)| Some((old, new?))));
        Ok(())
    }

    /// The game keeps its text, so that it is known as a duplicate whichever release wrote it.
    fn entry(&self, variant: &str, pgn: String) -> Result<Entry> {
        let record = games::read_text(&pgn, self.app.catalogue.find(variant)?)?;
        Ok(Entry::new(&record, pgn))
    }

    fn warn(&mut self, warning: String) {
        if self.restored.warnings.len() < MOST_WARNINGS {
            self.restored.warnings.push(warning);
        }
    }

    fn add_table(&mut self, game: Option<i64>, mut sheet: Sheet) -> Result<()> {
        self.seat_stand_ins(&mut sheet);
        // A table overwrites its copy among the games, so it may have only one that came with it.
        let game = game.and_then(|game| self.new_ids.remove(&game));
        let tokens = Tokens::new(&*self.app.host, &sheet)?;
        self.restored.tables += usize::from(self.app.library.write(|connection| {
            let is_held =
                tables::begun_at(connection, &sheet.date)?.iter().any(|row| row.sheet.includes(&sheet));
            if !is_held {
                tables::create(connection, &tokens, game, &sheet)?;
            }
            Ok(!is_held)
        })?);
        Ok(())
    }

    /// Where this host cannot seat a player, someone at this screen or our own engine plays on.
    fn seat_stand_ins(&self, sheet: &mut Sheet) {
        for player in &mut sheet.players {
            if player.kind == PlayerKind::Friend && !self.app.can(Ability::Links) {
                player.kind = PlayerKind::Human;
            } else if player.engine.as_ref().is_some_and(|id| self.app.outside_engine(id).is_err()) {
                *player = Player::built_in(Level::FULL);
            }
        }
        sheet.begun |= !sheet.is_by_link();
    }
}
