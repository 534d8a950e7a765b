//! Where the games of a match start.

use gunbai_core::hash_key;
use gunbai_engine::level_opening;
use gunbai_games::{AnyGame, LineError, Variant};

/// The openings of a match. Each is played twice, with the colours swapped.
#[derive(Clone, Debug)]
pub enum Openings {
    /// Seeded random moves that a short search finds level.
    Random {
        /// How many.
        plies: u32,
    },
    /// These, in a seeded order, and over again when they run out.
    Listed(Vec<AnyGame>),
}

/// Why a text is not a list of openings.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum OpeningError {
    /// A line is not a position with moves.
    #[error("line {0}: {1}")]
    Line(usize, LineError),
    /// A line leaves nothing to play.
    #[error("line {0}: the game is already over: {1}")]
    Over(usize, String),
    /// No line has an opening.
    #[error("it holds no opening")]
    Empty,
}

impl Openings {
    /// The length of a random opening unless another is asked for.
    pub const DEFAULT_PLIES: u32 = 8;

    /// Reads an opening from each line, in the form of `--position`. Blank lines and those that start with `#` are skipped.
    ///
    /// # Errors
    /// If a line is bad, or there is no opening.
    pub fn parse(variant: Variant, text: &str) -> Result<Openings, OpeningError> {
        let lines = (1..).zip(text.trim_start_matches('\u{feff}').lines().map(str::trim));
        let mut games = Vec::new();
        for (number, line) in lines.filter(|(_, line)| !line.is_empty() && !line.starts_with('#')) {
            let game = variant.parse_game(line).map_err(|error| OpeningError::Line(number, error))?;
            if let Some(outcome) = game.outcome() {
                return Err(OpeningError::Over(number, outcome.describe(game.spec())));
            }
            games.push(game);
        }
        if games.is_empty() { Err(OpeningError::Empty) } else { Ok(Openings::Listed(games)) }
    }

    /// The opening of a pair, which depends on nothing but the arguments.
    pub(super) fn pick(&self, variant: Variant, seed: u64, pair: u64) -> AnyGame {
        match self {
            Openings::Random { plies } => level_opening(variant, mix(seed, pair), *plies),
            Openings::Listed(games) if games.is_empty() => AnyGame::new(variant.start()),
            Openings::Listed(games) => {
                let mut order: Vec<usize> = (0..games.len()).collect();
                let place = (pair % games.len() as u64) as usize;
                let (_, &mut chosen, _) =
                    order.select_nth_unstable_by_key(place, |&line| mix(seed, line as u64));
                games[chosen].clone()
            }
        }
    }
}

/// The `index`th seed that derives from `seed`.
pub(super) fn mix(seed: u64, index: u64) -> u64 {
    hash_key(hash_key(seed).wrapping_add(index))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_listed_opening_is_used_before_any_comes_again() {
        let text: String = (1..=9).map(|file| format!("startpos moves {file}g{file}f\r\n\r\n")).collect();
        let openings = Openings::parse(Variant::SHOGI, &format!("\u{feff}# pawns\n{text}")).unwrap();
        let picks =
            |seed| (0..9).map(|pair| openings.pick(Variant::SHOGI, seed, pair).text()).collect::<Vec<_>>();
        assert_ne!(picks(1), picks(2));
        assert_eq!(picks(1).iter().collect::<std::collections::HashSet<_>>().len(), 9);
    }
}
