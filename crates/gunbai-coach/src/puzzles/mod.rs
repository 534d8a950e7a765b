//! Puzzles: the shipped ones, mining more from self-play, and judging a solver's moves.

mod confirm;
mod difficulty;
mod judge;
mod mine;
mod shipped;
mod theme;

use gunbai_core::{Move, Position};
use gunbai_games::{AnyPosition, Variant};

pub use confirm::distinct_moves;
pub use judge::{Failing, Judgement};
pub use mine::{Miner, plain_game};
pub use shipped::{missing_puzzles, puzzle, puzzles, supply_puzzles};
pub use theme::{Task, Theme, UnknownTheme};

use crate::findings::Tactic;

/// A position in which the side to move has one clearly best move at each turn.
#[derive(Clone, Debug)]
pub struct Puzzle {
    /// A name that depends on the game and the position alone, such as `shogi-3f29c01b7a`.
    pub id: String,
    /// The position, with the solver to move.
    pub position: AnyPosition,
    /// The moves to find, with the best replies between them.
    pub solution: Vec<Move>,
    /// What it is about. The first theme sets the [task](Puzzle::task).
    pub themes: Vec<Theme>,
    /// An estimate of its difficulty, on the Elo scale of puzzles.
    pub rating: u16,
    /// What explains the solution. After a gain it is the engine's line to the end of the exchanges, after a
    /// brinkmate the mate that is threatened, and for a defence the mate that was threatened at the start.
    pub evidence: Vec<Move>,
}

impl Puzzle {
    /// The columns of a table of puzzles.
    pub const COLUMNS: [&str; 7] = ["position", "length", "name", "solution", "themes", "rating", "evidence"];

    /// The puzzle of mating in `position`, as `solution` does. It has no rating.
    #[must_use]
    pub fn mate(position: AnyPosition, solution: Vec<Move>) -> Puzzle {
        let id = Puzzle::id_of(&position);
        Puzzle { id, position, solution, themes: vec![Theme::Mate], rating: 0, evidence: Vec::new() }
    }

    /// The id of a puzzle in `position`.
    #[must_use]
    pub fn id_of(position: &AnyPosition) -> String {
        format!("{}-{:010x}", position.spec().name, position.key() >> 24)
    }

    /// What the solver is asked to do.
    #[must_use]
    pub fn task(&self) -> Task {
        self.themes[0].task()
    }

    /// How the solution wins material, if that is the task.
    #[must_use]
    pub fn tactic(&self) -> Option<Tactic> {
        let line = (self.task() == Task::Gain).then(|| [&self.solution[..], &self.evidence].concat())?;
        Tactic::in_line(&self.position, &line)
    }

    /// Its text in each of the [columns](Puzzle::COLUMNS).
    #[must_use]
    pub fn row(&self) -> [String; 7] {
        let spec = self.position.spec();
        [
            self.position.text(),
            self.solution.len().to_string(),
            self.id.clone(),
            spec.moves_text(&self.solution),
            Vec::from_iter(self.themes.iter().map(|theme| theme.as_str())).join(","),
            self.rating.to_string(),
            spec.moves_text(&self.evidence),
        ]
    }

    fn from_row(variant: Variant, row: &str) -> Option<Puzzle> {
        let [position, _, id, solution, themes, rating, evidence] =
            row.split('\t').collect::<Vec<_>>().try_into().ok()?;
        let moves = |text: &str| -> Option<Vec<Move>> {
            text.split_whitespace().map(|word| variant.spec().parse_move(word).ok()).collect()
        };
        Some(Puzzle {
            id: id.to_owned(),
            position: variant.parse_position(position).ok()?,
            solution: moves(solution).filter(|moves| moves.len() % 2 == 1)?,
            themes: themes.split(',').map(|name| name.parse().ok()).collect::<Option<_>>()?,
            rating: rating.parse().ok()?,
            evidence: moves(evidence)?,
        })
    }
}
