//! Playing below full strength, by a person's kinds of mistake: a short horizon and poor judgement.

mod habits;
mod scale;
mod weakness;

use std::ops::RangeInclusive;

use gunbai_core::{Position, Spec, hash_key};
use gunbai_games::AnyGame;

pub(crate) use habits::idleness;
pub(crate) use weakness::Weakness;

/// A level in hundredths, from 100 to 1,000.
type Grade = u16;

/// A strength: a number from 1, for someone who learned the rules today, to 10, which holds nothing back;
/// or a rating on the Elo scale of those.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Level(Strength);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Strength {
    Numbered(u8),
    Rated(u16),
}

impl Level {
    /// Full strength.
    pub const FULL: Level = Level(Strength::Numbered(10));

    /// The level `number`, if it is from 1 to 10.
    #[must_use]
    pub const fn new(number: u8) -> Option<Level> {
        if number >= 1 && number <= 10 { Some(Level(Strength::Numbered(number))) } else { None }
    }

    /// The strength of `rating`. One beyond a game's [`Level::ratings`] plays as the nearest of them.
    #[must_use]
    pub const fn rated(rating: u16) -> Level {
        Level(Strength::Rated(rating))
    }

    /// From 1 to 10, or 0 for a level chosen by its rating.
    #[must_use]
    pub const fn number(self) -> u8 {
        match self.0 {
            Strength::Numbered(number) => number,
            Strength::Rated(_) => 0,
        }
    }

    /// The rating by which this level was chosen, if it was.
    #[must_use]
    pub const fn chosen_rating(self) -> Option<u16> {
        match self.0 {
            Strength::Numbered(_) => None,
            Strength::Rated(rating) => Some(rating),
        }
    }

    /// Its rating in the game `spec`. That of level 10 is for a short search; a longer one is stronger.
    #[must_use]
    pub fn rating(self, spec: &Spec) -> u16 {
        let ratings = Level::ratings(spec);
        match self.0 {
            Strength::Numbered(_) => scale::rating(spec, self.grade(spec)),
            Strength::Rated(rating) => rating.clamp(*ratings.start(), *ratings.end()),
        }
    }

    /// The ratings from level 1 to level 10.
    #[must_use]
    pub fn ratings(spec: &Spec) -> RangeInclusive<u16> {
        scale::rating(spec, 100)..=scale::rating(spec, 1_000)
    }

    /// Whether the scale was measured in this game. The others borrow shogi's.
    #[must_use]
    pub fn is_calibrated(spec: &Spec) -> bool {
        scale::column(spec).is_some()
    }

    /// What a record calls an engine of this level, such as `Gunbai level 3` or `Gunbai 1450`.
    #[must_use]
    pub fn name(self, spec: &Spec) -> String {
        match self.0 {
            Strength::Numbered(number) => format!("Gunbai level {number}"),
            Strength::Rated(_) => format!("Gunbai {}", self.rating(spec)),
        }
    }

    fn grade(self, spec: &Spec) -> Grade {
        match self.0 {
            Strength::Numbered(number) => Grade::from(number) * 100,
            Strength::Rated(rating) => scale::grade(spec, rating),
        }
    }

    /// What this level holds back in the next move of `game`.
    pub(crate) fn weakness(self, game: &AnyGame, seed: u64) -> Weakness {
        if self == Level::FULL {
            return Weakness::NONE;
        }
        let luck = hash_key(!seed ^ game.position().key()) % 100;
        Weakness::at(habits::finishing_grade(game, self.grade(game.spec())), luck as u16)
    }
}

impl Default for Level {
    fn default() -> Level {
        Level::FULL
    }
}
