//! The game library and its backup.

use gunbai_coach::Name;
use gunbai_core::{Side, excerpt};
use gunbai_draw::Diagram;
use gunbai_record::{Format, Record};
use serde::{Deserialize, Serialize};

use super::records::{self, Assumed};
use super::{Context, File, Nothing, board};
use crate::app::{App, Visitor};
use crate::catalogue::id_of;
use crate::error::{Code, Error, Result};
use crate::library::backup::{self, Restored};
use crate::library::games::{self, Entry};
use crate::library::search::{self, Filter, folded, iso_date};
use crate::library::{names, positions};
use crate::shapes::{SentTree, Summary, Tree};

const USUAL_PAGE: usize = 50;
const LARGEST_PAGE: usize = 500;

/// The filters of `GET /api/games`, as a form gives them.
#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(optional_fields = nullable))]
pub struct GameQuery {
    player: Option<String>,
    opening: Option<String>,
    side: Option<String>,
    from: Option<String>,
    to: Option<String>,
    variant: Option<String>,
    position: Option<String>,
    before: Option<String>,
    limit: Option<String>,
}

/// The value of a filter, unless it is absent or blank, as a form leaves it.
fn given<T>(text: Option<String>, what: &str, read: impl FnOnce(&str) -> Option<T>) -> Result<Option<T>> {
    let Some(text) = text.as_deref().map(str::trim).filter(|text| !text.is_empty()) else { return Ok(None) };
    let wrong = || Code::BadRequest.because(format_args!("`{}` is not {what}", excerpt(text)));
    read(text).map(Some).ok_or_else(wrong)
}

impl GameQuery {
    fn filter(self, app: &App) -> Result<Filter> {
        let text = |text| given(text, "text", |text| Some(text.to_owned()));
        let variant = text(self.variant)?.map(|id| app.catalogue.find(&id).map(id_of)).transpose()?;
        let key = match (&variant, text(self.position)?) {
            (Some(id), Some(position)) => {
                Some(positions::key(id, app.catalogue.game(id, &position)?.position()))
            }
            (None, Some(_)) => return Err(Code::BadRequest.because("a search by position needs its variant")),
            (_, None) => None,
        };
        let limit = given(self.limit, "a number of games", |text| text.parse().ok())?;
        Ok(Filter {
            player: text(self.player)?.map(|name| folded(&name)),
            opening: given(self.opening, "the id of an opening or a castle", Name::find)?.map(names::sought),
            side: given(self.side, "first or second", |text| {
                Side::BOTH.into_iter().find(|it| it.as_str() == text)
            })?,
            from: given(self.from, "a date such as 2024-03-09", iso_date)?,
            to: given(self.to, "a date such as 2024-03-09", iso_date)?,
            variant,
            key,
            before: given(self.before, "a game's id", |text| text.parse().ok())?.unwrap_or(i64::MAX),
            // One more than is shown tells whether there is a next page.
            limit: limit.unwrap_or(USUAL_PAGE).clamp(1, LARGEST_PAGE) + 1,
        })
    }
}

/// A page of games, the last stored first.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct GameList {
    games: Vec<Summary>,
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
        let filter = query.filter(self)?;
        let mut games = self.library.read(|connection| search::find(connection, &filter))?;
        let more = games.len() == filter.limit && games.pop().is_some();
        Ok(GameList { next: games.last().and_then(|game| game.id).filter(|_| more), games })
    }

    /// Stores the games of a record file. A bare position is taken for one of the game `assumed`.
    ///
    /// # Errors
    /// If the file or one of its games is refused, and then none is stored.
    pub fn import_games(&self, file: &[u8], assumed: Option<&str>) -> Result<Imported> {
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
                entries.push(Entry::new(&record, text));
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

pub fn import(context: &Context<'_>, assumed: Assumed) -> Result<Imported> {
    context.app.import_games(context.file, assumed.variant.as_deref())
}

#[derive(Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct GameId {
    id: i64,
}

pub fn open(context: &Context<'_>, GameId { id }: GameId) -> Result<Tree> {
    Tree::of(&context.app.record(id)?)
}

#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(optional_fields = nullable))]
pub struct Save {
    tree: SentTree,
    /// The game to replace.
    id: Option<i64>,
}

pub fn save(&Context { app, .. }: &Context<'_>, Save { tree, id }: Save) -> Result<GameId> {
    let record = tree.record(&app.catalogue)?;
    let entry = Entry::new(&record, games::checked_text(&record)?);
    Ok(GameId { id: app.library.write(|connection| games::put(connection, id, &entry))? })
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
