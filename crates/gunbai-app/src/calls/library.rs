//! The game library and its backup.

use std::cmp::Reverse;
use std::collections::BTreeSet;

use gunbai_coach::Name;
use gunbai_core::{Side, excerpt};
use gunbai_draw::Diagram;
use gunbai_games::Variant;
use gunbai_record::{Format, Record, folded, iso_date};
use rusqlite::Connection;
use serde::{Deserialize, Serialize};

use super::{Context, File, Nothing, board, records};
use crate::app::{App, Visitor};
use crate::catalogue::id_of;
use crate::error::{Code, Error, Result};
use crate::library::backup::{self, Restored};
use crate::library::games::{self, Entry};
use crate::library::search::{self, Filter, Found};
use crate::library::{names, positions, variants};
use crate::shapes::{Kept, SentTree, Tree};

const USUAL_PAGE: usize = 50;
const LARGEST_PAGE: usize = 500;

/// The filters of `GET /api/games`, as a form gives them.
#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(optional_fields = nullable))]
pub struct GameQuery {
    player: Option<String>,
    /// Words to find in the title, the composer, the event, the file's name or the players.
    text: Option<String>,
    opening: Option<String>,
    side: Option<String>,
    from: Option<String>,
    to: Option<String>,
    variant: Option<String>,
    position: Option<String>,
    /// With commas between them.
    ids: Option<String>,
    before: Option<String>,
    limit: Option<String>,
}

/// The value of a filter, unless it is absent or blank, as a form leaves it.
fn given<T>(text: Option<String>, what: &str, read: impl FnOnce(&str) -> Option<T>) -> Result<Option<T>> {
    let Some(text) = text.as_deref().map(str::trim).filter(|text| !text.is_empty()) else { return Ok(None) };
    let wrong = || Code::BadRequest.because(format_args!("`{}` is not {what}", excerpt(text)));
    read(text).map(Some).ok_or_else(wrong)
}

/// The keys of `position` in all the library's games in which it is one.
fn keys_in_any_game(app: &App, position: &str) -> Result<Vec<i64>> {
    let mut ids = Vec::from_iter(Variant::built_in().into_iter().map(id_of));
    ids.extend(app.library.read(variants::definitions)?.into_keys());
    let (mut keys, mut refusals) = (BTreeSet::new(), Vec::new());
    for id in ids {
        match app.catalogue.game(&id, position) {
            Ok(game) => _ = keys.insert(positions::key(&id, game.position())),
            Err(refusal) => refusals.push(refusal),
        }
    }
    // A game that got as far as the moves has the most to say.
    match refusals.into_iter().min_by_key(|refusal| refusal.code != Code::IllegalMove) {
        Some(refusal) if keys.is_empty() => Err(refusal),
        _ => Ok(Vec::from_iter(keys)),
    }
}

impl GameQuery {
    /// A game is wanted if it passes any of these, which differ only in their keys.
    fn filters(self, app: &App) -> Result<Vec<Filter>> {
        let text = |text| given(text, "text", |text| Some(text.to_owned()));
        let variant = text(self.variant)?.map(|id| app.catalogue.find(&id).map(id_of)).transpose()?;
        let keys = match (&variant, text(self.position)?) {
            (Some(id), Some(position)) => {
                vec![Some(positions::key(id, app.catalogue.game(id, &position)?.position()))]
            }
            (None, Some(position)) => keys_in_any_game(app, &position)?.into_iter().map(Some).collect(),
            (_, None) => vec![None],
        };
        let limit = given(self.limit, "a number of games", |text| text.parse().ok())?;
        let filter = Filter {
            player: text(self.player)?.map(|name| folded(&name)),
            words: self.text.unwrap_or_default().split_whitespace().map(folded).collect(),
            opening: given(self.opening, "the id of an opening or a castle", Name::find)?.map(names::sought),
            side: given(self.side, "first or second", |text| {
                Side::BOTH.into_iter().find(|it| it.as_str() == text)
            })?,
            from: given(self.from, "a date such as 2024-03-09", iso_date)?,
            to: given(self.to, "a date such as 2024-03-09", iso_date)?,
            variant,
            key: None,
            ids: given(self.ids, "a list of games' ids", |text| {
                text.split(',').map(|id| id.parse().ok()).collect()
            })?,
            before: given(self.before, "a game's id", |text| text.parse().ok())?.unwrap_or(i64::MAX),
            // One more than is shown tells whether there is a next page.
            limit: limit.unwrap_or(USUAL_PAGE).clamp(1, LARGEST_PAGE) + 1,
        };
        Ok(keys.into_iter().map(|key| Filter { key, ..filter.clone() }).collect())
    }
}

/// A page of games, the last stored first.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct GameList {
    games: Vec<Found>,
    /// What to pass as `before` for more.
    next: Option<i64>,
}

/// What an import added.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Imported {
    duplicates: usize,
    ids: Vec<i64>,
    warnings: Vec<String>,
}

/// What the routes under `/api/` promise, so their answers may gain fields but never lose one.
impl App {
    /// Searches the library.
    ///
    /// # Errors
    /// If a filter is malformed.
    pub fn games(&self, query: GameQuery) -> Result<GameList> {
        let (mut games, mut limit) = (Vec::new(), 0);
        for filter in query.filters(self)? {
            games.extend(self.library.read(|connection| search::find(connection, &filter))?);
            limit = filter.limit;
        }
        games.sort_by_key(|game| Reverse(game.summary.id));
        games.truncate(limit);
        let more = games.len() == limit && games.pop().is_some();
        Ok(GameList { next: games.last().and_then(|game| game.summary.id).filter(|_| more), games })
    }

    /// Stores the games of the record file `name`. A bare position is taken for one of the game `assumed`.
    ///
    /// # Errors
    /// If the file or one of its games is refused, and then none is stored.
    pub fn import_games(&self, file: &[u8], name: &str, assumed: Option<&str>) -> Result<Imported> {
        let document = records::read(self, file, assumed, Visitor::Owner)?;
        let (total, warnings) = (document.records.len(), records::warnings(&document));
        let numbered =
            |index: usize, error: Error| error.code.because(format_args!("game {}: {error}", index + 1));
        let texts = document.records.iter().enumerate();
        let texts =
            texts.map(|(index, record)| games::checked_text(record).map_err(|error| numbered(index, error)));
        let texts = texts.collect::<Result<Vec<_>>>()?;
        let (mut remaining, mut ids) = (document.records.into_iter().zip(texts), Vec::new());
        while remaining.len() > 0 {
            let (mut entries, mut bytes) = (Vec::new(), 0);
            while !games::is_whole_part(entries.len(), bytes)
                && let Some((record, text)) = remaining.next()
            {
                bytes += text.len();
                entries.push(Entry::new(&record, text).with_file(name));
            }
            ids.extend(
                self.library.write(|connection| games::import(connection, &entries))?.into_iter().flatten(),
            );
        }
        Ok(Imported { duplicates: total - ids.len(), ids, warnings })
    }

    /// A stored game as a file in a record format.
    ///
    /// # Errors
    /// If there is no such game or format, or the format cannot hold the game.
    pub fn game_file(&self, id: i64, format: &str) -> Result<File> {
        let (format, written) = records::write(&self.record(id)?, format)?;
        let is_shift_jis = matches!(format, Format::Kif | Format::Ki2);
        let media_type =
            if is_shift_jis { "text/plain; charset=shift_jis" } else { "text/plain; charset=utf-8" };
        Ok(File {
            name: format!("game-{id}.{}", format.extension()),
            media_type,
            bytes: written.bytes().to_vec(),
        })
    }

    /// The last position of a stored game.
    ///
    /// # Errors
    /// If there is no such game.
    pub fn game_diagram(&self, id: i64) -> Result<Diagram> {
        Ok(board::draw(&self.record(id)?.game(), None, false))
    }

    fn record(&self, id: i64) -> Result<Record> {
        self.library.read(|connection| games::load(connection, id))?.record()
    }
}

pub fn games(context: &Context<'_>, query: GameQuery) -> Result<GameList> {
    context.app.games(query)
}

#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(optional_fields = nullable))]
pub struct Import {
    /// The game to assume for a bare position.
    variant: Option<String>,
    /// The file's name.
    name: Option<String>,
}

pub fn import(context: &Context<'_>, Import { variant, name }: Import) -> Result<Imported> {
    context.app.import_games(context.file, &name.unwrap_or_default(), variant.as_deref())
}

#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct GameId {
    id: i64,
}

pub fn open(context: &Context<'_>, GameId { id }: GameId) -> Result<Tree> {
    let read = |connection: &Connection| Ok((games::load(connection, id)?, games::current(connection, id)?));
    let (stored, kept) = context.app.library.read(read)?;
    let mut tree = Tree::of(&stored.record()?)?;
    tree.kept = kept;
    Ok(tree)
}

#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(optional_fields = nullable))]
pub struct Save {
    tree: SentTree,
    /// The game to replace.
    id: Option<i64>,
    /// That game is replaced only if it still has this revision.
    revision: Option<String>,
    /// The name of the file that a new game came from.
    file: Option<String>,
}

/// What came of saving.
#[derive(Serialize)]
#[serde(tag = "verdict", rename_all = "lowercase")]
#[cfg_attr(test, derive(ts_rs::TS))]
pub enum Saved {
    Stored(Kept),
    /// The library has the very same game already.
    Held(Kept),
    /// The game to replace was changed meanwhile, so nothing is stored.
    Changed,
    /// It was deleted meanwhile, so nothing is stored.
    Gone,
}

fn store(connection: &Connection, entry: &Entry, id: Option<i64>, revision: Option<&str>) -> Result<Saved> {
    if let Some(id) = id {
        let Some(current) = games::current(connection, id)? else { return Ok(Saved::Gone) };
        // A save whose answer was lost may be sent again.
        if revision.is_some_and(|revision| revision != current.revision) && current != entry.kept_as(id) {
            return Ok(Saved::Changed);
        }
    } else if let Some(twin) = games::meet_twin(connection, entry)? {
        return Ok(Saved::Held(twin));
    }
    Ok(Saved::Stored(entry.kept_as(games::put(connection, id, entry)?)))
}

pub fn save(&Context { app, .. }: &Context<'_>, Save { tree, id, revision, file }: Save) -> Result<Saved> {
    let record = tree.record(&app.catalogue)?;
    let entry = Entry::new(&record, games::checked_text(&record)?).with_file(&file.unwrap_or_default());
    app.library.write(|connection| store(connection, &entry, id, revision.as_deref()))
}

pub fn remove(context: &Context<'_>, GameId { id }: GameId) -> Result<Nothing> {
    context.app.library.write(|connection| games::remove(connection, id))?;
    Ok(Nothing {})
}

pub fn backup(&Context { app, .. }: &Context<'_>, _: Nothing) -> Result<File> {
    let name = format!("gunbai-{}.gunbai-backup", iso_date(&app.host.date()).unwrap_or_default());
    Ok(File { name, media_type: "application/octet-stream", bytes: backup::write(app)? })
}

pub fn restore(context: &Context<'_>, _: Nothing) -> Result<Restored> {
    backup::restore(context.app, context.file)
}
