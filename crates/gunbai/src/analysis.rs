//! What a search finds.

use std::fmt;
use std::time::Duration;

use gunbai_engine::Report;

use crate::{Move, Variant};

/// How good a position is for the side to move.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Score {
    /// An estimate, where a pawn or soldier is worth about 100.
    Centipawns(i32),
    /// A forced win in this many plies; a forced loss if it is negative or 0.
    Mate(i32),
}

impl Score {
    /// The expected result, from 0 for a loss to 1 for a win.
    ///
    /// ```
    /// # use gunbai::Score;
    /// assert_eq!(Score::Centipawns(0).winning_chances(), 0.5);
    /// assert_eq!(Score::Mate(-4).winning_chances(), 0.0);
    /// ```
    #[must_use]
    pub fn winning_chances(self) -> f64 {
        self.inner().winning_chances()
    }

    pub(crate) fn wrap(score: gunbai_engine::Score) -> Score {
        match score {
            gunbai_engine::Score::Centipawns(value) => Score::Centipawns(value),
            gunbai_engine::Score::Mate(plies) => Score::Mate(plies),
        }
    }

    fn inner(self) -> gunbai_engine::Score {
        match self {
            Score::Centipawns(value) => gunbai_engine::Score::Centipawns(value),
            Score::Mate(plies) => gunbai_engine::Score::Mate(plies.max(-i32::MAX)),
        }
    }
}

impl fmt::Display for Score {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.inner().fmt(formatter)
    }
}

/// A way for the game to go on.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Line {
    /// Its worth to the side to move.
    pub score: Score,
    /// Its moves; at least one.
    pub moves: Vec<Move>,
}

/// What the engine would do.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Choice {
    /// Play this move.
    Play(Move),
    /// Give up, having no move.
    Resign,
    /// Declare an entering king, which wins.
    Declare,
}

/// The state of a search, at its end or after an iteration.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Analysis {
    /// What to do.
    pub choice: Choice,
    /// The best lines, best first. Empty if the choice is not a move.
    pub lines: Vec<Line>,
    /// The last iteration.
    pub depth: u32,
    /// The positions visited.
    pub nodes: u64,
    /// The time since the search began.
    pub time: Duration,
}

impl Analysis {
    /// The move to play, if the choice is one.
    ///
    /// ```
    /// # use gunbai::{Engine, Game, Limits, Variant};
    /// let game = Game::parse(Variant::SHOGI, "4k4/9/4P4/9/9/9/9/9/4K4 b G 1")?;
    /// let analysis = Engine::new().search(&game, &Limits::new().depth(3));
    /// assert_eq!(analysis.best_move(), Some(game.parse_move("G*5b")?));
    /// # Ok::<(), gunbai::Error>(())
    /// ```
    #[must_use]
    pub fn best_move(&self) -> Option<Move> {
        if let Choice::Play(mv) = self.choice { Some(mv) } else { None }
    }

    /// The score of the best line.
    ///
    /// ```
    /// # use gunbai::{Engine, Game, Limits, Score, Variant};
    /// let game = Game::parse(Variant::SHOGI, "4k4/9/4P4/9/9/9/9/9/4K4 b G 1")?;
    /// let analysis = Engine::new().search(&game, &Limits::new().depth(3));
    /// assert_eq!(analysis.score(), Some(Score::Mate(1)));
    /// # Ok::<(), gunbai::Error>(())
    /// ```
    #[must_use]
    pub fn score(&self) -> Option<Score> {
        self.lines.first().map(|line| line.score)
    }

    pub(crate) fn wrap(variant: Variant, report: &Report) -> Analysis {
        let lines: Vec<Line> = (report.lines.iter())
            .map(|line| Line { score: Score::wrap(line.score), moves: Move::wrap_all(variant, &line.moves) })
            .collect();
        let choice =
            lines.first().and_then(|line| line.moves.first()).map_or(Choice::Resign, |&mv| Choice::Play(mv));
        Analysis { choice, lines, depth: report.depth, nodes: report.nodes, time: report.time }
    }
}
