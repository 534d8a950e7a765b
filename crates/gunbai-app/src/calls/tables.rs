//! Setting up, listing and removing tables.

use serde::{Deserialize, Serialize};

use super::{Context, Nothing};
use crate::error::Result;
use crate::library::tables::{self, Row};
use crate::shapes::Summary;
use crate::table::{HandicapName, Order};

const MOST_LISTED: usize = 100;

/// What opens the owner's seat at a table.
#[derive(Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct TableToken {
    token: String,
}

pub fn create(context: &Context<'_>, order: Order) -> Result<TableToken> {
    Ok(TableToken { token: order.place(context.app)? })
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct TableList {
    /// The unfinished games, newest first.
    tables: Vec<ListedTable>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct ListedTable {
    token: String,
    game: Summary,
    handicap: Option<HandicapName>,
    /// When it was set up, in local time: `2024/03/09 10:00:00`.
    started: String,
    /// Whether discarding it counts as a loss for the rating.
    forfeits: bool,
}

pub fn list(context: &Context<'_>, _: Nothing) -> Result<TableList> {
    let rows = context.app.library.read(|connection| tables::unfinished(connection, MOST_LISTED))?;
    let listed = rows.into_iter().map(|Row { tokens, game, sheet, .. }| ListedTable {
        token: tokens.owner,
        game: sheet.summary(game),
        handicap: context.app.catalogue.find(&sheet.variant).ok().and_then(|variant| sheet.handicap(variant)),
        forfeits: sheet.rated_game(String::new).is_some(),
        started: sheet.date,
    });
    Ok(TableList { tables: listed.collect() })
}

pub fn remove(context: &Context<'_>, TableToken { token }: TableToken) -> Result<Nothing> {
    let removed = context.app.library.write(|connection| {
        let (table, _) = tables::find(connection, &token)?;
        tables::remove(connection, &*context.app.host, table).map(|()| table)
    });
    context.removed_table.set(Some(removed?));
    Ok(Nothing {})
}
