//! Mate puzzles: the shipped ones, what makes a position one, and judging a solver's moves.

mod attempt;
mod shipped;
mod vet;

pub use attempt::{Attempt, attempt, hint};
use gunbai_core::{Move, Position};
use gunbai_games::{AnyPosition, Variant};
pub use shipped::{missing_puzzles, puzzle, puzzles, supply_puzzles};
pub use vet::vet;

/// A position with a mate by checks. In a shipped or [vetted](vet) one, only one is quickest.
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

    /// The puzzle of mating in `position`, as `solution` does.
    #[must_use]
    pub fn new(position: AnyPosition, solution: Vec<Move>) -> Puzzle {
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
