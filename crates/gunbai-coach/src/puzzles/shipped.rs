//! The puzzles that come with Gunbai: built in, or supplied by the host.

use std::sync::OnceLock;

use gunbai_games::Variant;

use super::Puzzle;

/// One game's puzzles.
struct Collection {
    variant: Variant,
    /// The file's name in `puzzles/`.
    file: &'static str,
    built_in: Option<&'static str>,
    puzzles: OnceLock<Vec<Puzzle>>,
}

macro_rules! collection {
    ($variant:expr, $file:literal) => {
        Collection {
            variant: $variant,
            file: $file,
            #[cfg(not(feature = "external-puzzles"))]
            built_in: Some(include_str!(concat!("../../puzzles/", $file))),
            #[cfg(feature = "external-puzzles")]
            built_in: None,
            puzzles: OnceLock::new(),
        }
    };
}

static COLLECTIONS: [Collection; 2] =
    [collection!(Variant::SHOGI, "shogi.tsv"), collection!(Variant::CHESS_BATTLE, "chess-battle.tsv")];

impl Collection {
    fn of(variant: Variant) -> Option<&'static Collection> {
        COLLECTIONS.iter().find(|collection| collection.variant == variant)
    }

    fn parse(&self, table: &str) -> Result<Vec<Puzzle>, String> {
        let mut rows = table.lines();
        if rows.next().is_none_or(|header| !header.split('\t').eq(Puzzle::COLUMNS)) {
            return Err(format!("{}:1: this is no table of puzzles", self.file));
        }
        let read = |(row, number)| {
            Puzzle::from_row(self.variant, row)
                .ok_or_else(|| format!("{}:{number}: this is no puzzle", self.file))
        };
        rows.zip(2..).map(read).collect()
    }

    fn puzzles(&self) -> Option<&Vec<Puzzle>> {
        let Some(table) = self.built_in else { return self.puzzles.get() };
        Some(self.puzzles.get_or_init(|| self.parse(table).expect("the tests read every row")))
    }
}

/// The shipped puzzles of a game, the mates first; none while they are [missing](missing_puzzles).
#[must_use]
pub fn puzzles(variant: Variant) -> &'static [Puzzle] {
    Collection::of(variant).and_then(Collection::puzzles).map_or(&[], Vec::as_slice)
}

/// The shipped puzzle called `id`.
#[must_use]
pub fn puzzle(id: &str) -> Option<&'static Puzzle> {
    COLLECTIONS.iter().filter_map(Collection::puzzles).flatten().find(|puzzle| puzzle.id == id)
}

/// The file of this crate's `puzzles/` that the host has yet to [supply](supply_puzzles) for `variant`.
#[must_use]
pub fn missing_puzzles(variant: Variant) -> Option<&'static str> {
    Collection::of(variant)
        .filter(|collection| collection.puzzles().is_none())
        .map(|collection| collection.file)
}

/// Takes the text of the file that is [missing](missing_puzzles). Puzzles that are there already stay.
///
/// # Errors
/// The file and line at fault, if `table` is not a table of that game's puzzles.
pub fn supply_puzzles(variant: Variant, table: &str) -> Result<(), String> {
    let collection = Collection::of(variant).ok_or_else(|| format!("{} has no puzzles", variant.name()))?;
    let supplied = collection.parse(table)?;
    if collection.puzzles().is_none() {
        _ = collection.puzzles.set(supplied);
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_supplied_table_is_read_whole_or_refused() {
        let table = include_str!("../../puzzles/shogi.tsv");
        let refusal = |table: &str| supply_puzzles(Variant::SHOGI, table).unwrap_err();
        assert_eq!(refusal("<html>"), "shogi.tsv:1: this is no table of puzzles");
        assert_eq!(refusal(&table[..90]), "shogi.tsv:2: this is no puzzle");
        supply_puzzles(Variant::SHOGI, table).unwrap();
        assert_eq!(missing_puzzles(Variant::SHOGI), None);
        assert_eq!(puzzles(Variant::SHOGI).len(), table.lines().count() - 1);
    }
}
