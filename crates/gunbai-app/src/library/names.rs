//! The openings and castles of the stored games.

use gunbai_coach::{Name, Names};
use gunbai_core::Side;
use gunbai_games::Variant;
use rusqlite::{Connection, OptionalExtension};

use super::games;
use crate::error::Result;
use crate::shapes::{Caption, NameShape};

pub fn add(connection: &Connection, game: i64, names: &Names) -> rusqlite::Result<()> {
    let mut insert =
        connection.prepare_cached("INSERT OR REPLACE INTO earned_names VALUES (?, ?, ?, ?, ?)")?;
    for side in Side::BOTH.into_iter().filter(|&side| !names.earned(side).is_empty()) {
        let ids = Vec::from_iter(names.earned(side).iter().map(|earned| earned.name.id.as_str())).join(" ");
        let [opening, castle] = [names.opening(side), names.castle(side)].map(|name| name.map(|it| &it.id));
        insert.execute((game, side == Side::Second, ids, opening, castle))?;
    }
    Ok(())
}

/// Names and captions every game anew. One that cannot be read keeps its place, without either.
pub fn add_all(connection: &Connection) -> rusqlite::Result<()> {
    let mut ids = connection.prepare("SELECT id FROM games")?;
    let mut caption =
        connection.prepare("UPDATE games SET title = ?, composer = ?, event = ? WHERE id = ?")?;
    for id in ids.query_map([], |row| row.get(0))?.collect::<rusqlite::Result<Vec<i64>>>()? {
        if let Ok(record) = games::load(connection, id).and_then(|stored| stored.record()) {
            add(connection, id, &Names::of(&record.game()))?;
            let Caption { title, composer, event, .. } = Caption::of(&record);
            caption.execute((title, composer, event, id))?;
        }
    }
    Ok(())
}

/// The ids that a search for `name` looks for: its own, or those of its family's openings.
pub fn sought(name: &'static Name) -> Vec<&'static str> {
    let all = [Variant::SHOGI, Variant::CHESS_BATTLE].into_iter().flat_map(Name::all);
    all.filter(|other| other.is(&name.id)).map(|other| other.id.as_str()).collect()
}

/// Whether `side` earned one of `sought` in `game`.
pub fn has_any(connection: &Connection, game: i64, side: Side, sought: &[&str]) -> Result<bool> {
    let mut statement =
        connection.prepare_cached("SELECT ids FROM earned_names WHERE game = ? AND side = ?")?;
    let ids: Option<String> =
        statement.query_row((game, side == Side::Second), |row| row.get(0)).optional()?;
    Ok(ids.is_some_and(|ids| ids.split(' ').any(|id| sought.contains(&id))))
}

/// Each side's opening and castle, as far as it has them.
pub fn headlines(connection: &Connection, game: i64) -> Result<[Vec<NameShape>; 2]> {
    let mut statement =
        connection.prepare_cached("SELECT side, opening, castle FROM earned_names WHERE game = ?")?;
    let mut headlines = [Vec::new(), Vec::new()];
    for row in statement.query_map([game], |row| row.try_into())? {
        let (is_second, opening, castle): (bool, Option<String>, Option<String>) = row?;
        let names = [opening, castle].into_iter().filter_map(|id| Name::find(&id?));
        headlines[usize::from(is_second)].extend(names.map(NameShape::of));
    }
    Ok(headlines)
}
