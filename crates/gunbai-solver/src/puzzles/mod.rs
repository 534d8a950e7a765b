//! Mate puzzles: the shipped ones, what makes a position one, and judging a solver's moves.

mod attempt;
mod vet;

use std::sync::LazyLock;

pub use attempt::{Attempt, attempt, hint};
use gunbai_core::{Move, Position};
use gunbai_games::{AnyPosition, Variant};
pub use vet::vet;

/// A position with exactly one quickest mate by checks.
#[derive(Clone, Debug)]
pub struct Puzzle {
    /// A name that depends on the game and the position alone, such as `shogi-3f29c01b7a`.
    pub id: String,
    /// The position, with the solver to move.
    pub position: AnyPosition,
    /// The mate against a longest defence.
    pub solution: Vec<Move>,
}

impl Puzzle {
    /// The first line of a table of puzzles.
    pub const HEADER: &str = "position\tlength\tname\tsolution";

    fn new(position: AnyPosition, solution: Vec<Move>) -> Puzzle {
        let id = format!("{}-{:010x}", position.spec().name, position.key() >> 24);
        Puzzle { id, position, solution }
    }

    /// The puzzle as a line of a table.
    #[must_use]
    pub fn row(&self) -> String {
        let solution = self.position.spec().moves_text(&self.solution);
        format!("{}\t{}\t{}\t{solution}", self.position.text(), self.solution.len(), self.id)
    }

    fn from_row(variant: Variant, row: &str) -> Option<Puzzle> {
        let [position, _, id, solution] = row.split('\t').collect::<Vec<_>>().try_into().ok()?;
        let solution = solution.split(' ').map(|text| variant.spec().parse_move(text).ok());
        Some(Puzzle {
            id: id.to_owned(),
            position: variant.parse_position(position).ok()?,
            solution: solution.collect::<Option<_>>()?,
        })
    }
}

static SHIPPED: LazyLock<[(Variant, Vec<Puzzle>); 2]> = LazyLock::new(|| {
    let tables = [
        (Variant::SHOGI, include_str!("../../puzzles/shogi.tsv")),
        (Variant::CHESS_BATTLE, include_str!("../../puzzles/chess-battle.tsv")),
    ];
    tables.map(|(variant, table)| {
        let rows = table.lines().skip(1);
        (variant, rows.map(|row| Puzzle::from_row(variant, row).expect("the tests read every row")).collect())
    })
});

/// The shipped puzzles of a game, shortest first.
#[must_use]
pub fn puzzles(variant: Variant) -> &'static [Puzzle] {
    SHIPPED.iter().find(|(game, _)| *game == variant).map_or(&[], |(_, puzzles)| puzzles)
}

/// The shipped puzzle called `id`.
#[must_use]
pub fn puzzle(id: &str) -> Option<&'static Puzzle> {
    SHIPPED.iter().flat_map(|(_, puzzles)| puzzles).find(|puzzle| puzzle.id == id)
}
