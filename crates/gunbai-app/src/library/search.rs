//! Finding games by player, caption, opening, date, variant and position.

use std::collections::BTreeSet;

use gunbai_core::Side;
use gunbai_record::folded;
use rusqlite::{Connection, Row};
use serde::Serialize;

use super::{names, positions};
use crate::error::Result;
use crate::shapes::{Caption, GameResult, SideName, Summary};

#[derive(Clone)]
pub struct Filter {
    /// Part of either name, as [`folded`] gives it.
    pub player: Option<String>,
    /// Each of these, folded too, is part of the caption or of a name.
    pub words: Vec<String>,
    /// The ids of openings or castles, of which that player earned one.
    pub opening: Option<Vec<&'static str>>,
    /// The side that had that player and that opening.
    pub side: Option<Side>,
    pub from: Option<String>,
    pub to: Option<String>,
    pub variant: Option<String>,
    pub key: Option<i64>,
    /// Only these games.
    pub ids: Option<BTreeSet<i64>>,
    pub before: i64,
    pub limit: usize,
}

/// A game of the library in a list.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Found {
    #[serde(flatten)]
    pub summary: Summary,
    #[serde(flatten)]
    caption: Caption,
}

const MATCHING: &str = "SELECT id, variant, first, second, date, plies, winner, reason,
    title, composer, event, file FROM games
    WHERE (?1 IS NULL OR date >= ?1) AND (?2 IS NULL OR date <= ?2) AND (?3 IS NULL OR variant = ?3)";

impl Filter {
    /// Lets every game pass.
    pub const ALL: Filter = Filter {
        player: None,
        words: Vec::new(),
        opening: None,
        side: None,
        from: None,
        to: None,
        variant: None,
        key: None,
        ids: None,
        before: i64::MAX,
        limit: usize::MAX,
    };

    fn has_words(&self, row: &Row<'_>) -> Result<bool> {
        if self.words.is_empty() {
            return Ok(true);
        }
        let mut texts = Vec::new();
        for column in [2, 3, 8, 9, 10, 11] {
            texts.push(folded(row.get_ref(column)?.as_str().unwrap_or_default()));
        }
        Ok(self.words.iter().all(|word| texts.iter().any(|text| text.contains(word))))
    }

    /// Whether one side of the game has all that is asked of a side.
    fn has_side(&self, connection: &Connection, row: &Row<'_>) -> Result<bool> {
        for side in Side::BOTH.into_iter().filter(|&side| self.side.is_none_or(|wanted| wanted == side)) {
            let name = row.get_ref(2 + side.index())?.as_str().unwrap_or_default();
            if self.player.as_ref().is_some_and(|part| !folded(name).contains(part)) {
                continue;
            }
            let Some(sought) = &self.opening else { return Ok(true) };
            if names::has_any(connection, row.get(0)?, side, sought)? {
                return Ok(true);
            }
        }
        Ok(false)
    }
}

fn summary(connection: &Connection, row: &Row<'_>) -> Result<Summary> {
    let winner =
        row.get::<_, Option<bool>>(6)?.map(|second| if second { SideName::Second } else { SideName::First });
    Ok(Summary {
        id: row.get(0)?,
        variant: row.get(1)?,
        players: [row.get(2)?, row.get(3)?],
        date: row.get(4)?,
        plies: row.get(5)?,
        result: row.get::<_, Option<String>>(7)?.map(|reason| GameResult { winner, reason }),
        openings: names::headlines(connection, row.get(0)?)?,
    })
}

fn caption(row: &Row<'_>) -> Result<Caption> {
    Ok(Caption { title: row.get(8)?, composer: row.get(9)?, event: row.get(10)?, file: row.get(11)? })
}

/// The games that pass `filter`, the last stored first.
pub fn find(connection: &Connection, filter: &Filter) -> Result<Vec<Found>> {
    let which =
        if filter.key.is_some() || filter.ids.is_some() { "id = ?4" } else { "id < ?4 ORDER BY id DESC" };
    let mut statement = connection.prepare_cached(&format!("{MATCHING} AND {which}"))?;
    let mut found = Vec::new();
    let mut collect = |id: i64| {
        let mut rows = statement.query((&filter.from, &filter.to, &filter.variant, id))?;
        while found.len() < filter.limit
            && let Some(row) = rows.next()?
        {
            if filter.has_words(row)? && filter.has_side(connection, row)? {
                found.push(Found { summary: summary(connection, row)?, caption: caption(row)? });
            }
        }
        Ok(found.len() < filter.limit)
    };
    match (filter.key, &filter.ids) {
        (Some(key), ids) => positions::games(connection, key, filter.before, |id| {
            if ids.as_ref().is_none_or(|ids| ids.contains(&id)) { collect(id) } else { Ok(true) }
        })?,
        (None, Some(ids)) => {
            for &id in ids.range(..filter.before).rev() {
                if !collect(id)? {
                    break;
                }
            }
        }
        (None, None) => _ = collect(filter.before)?,
    }
    Ok(found)
}
