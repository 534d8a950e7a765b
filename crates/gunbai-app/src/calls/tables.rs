//! Setting up, listing and removing tables.

use serde::{Deserialize, Serialize};

use super::{Context, Nothing};
use crate::error::Result;
use crate::library::tables;
use crate::shapes::Summary;
use crate::table::Order;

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
}

pub fn list(context: &Context<'_>, _: Nothing) -> Result<TableList> {
    let rows = context.app.library.read(|connection| tables::unfinished(connection, MOST_LISTED))?;
    let listed = rows
        .into_iter()
        .map(|row| ListedTable { game: row.sheet.summary(row.game), token: row.tokens.owner });
    Ok(TableList { tables: listed.collect() })
}

pub fn remove(context: &Context<'_>, TableToken { token }: TableToken) -> Result<Nothing> {
    let removed = context.app.library.write(|connection| {
        let (table, _) = tables::find(connection, &token)?;
        tables::remove(connection, table).map(|()| table)
    });
    context.removed_table.set(Some(removed?));
    Ok(Nothing {})
}
