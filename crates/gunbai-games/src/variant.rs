//! From a name to a game.

use gunbai_battle::{BattlePosition, Reading};
use gunbai_core::{PositionError, Setup, Spec, excerpt};
use gunbai_shogi::ShogiPosition;

use crate::AnyPosition;

/// A game that can be played.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Variant(Rules);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Rules {
    Shogi,
    Battle(Reading),
}

/// Why a name or a file is not a game.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum VariantError {
    /// No game has the name.
    #[error("unknown variant `{name}`; the built-in ones are {known}")]
    Unknown {
        /// The name asked for.
        name: String,
        /// The names that exist.
        known: String,
    },
}

impl Variant {
    /// Shogi.
    pub const SHOGI: Variant = Variant(Rules::Shogi);
    /// Chess-Battle as the English account has it.
    pub const CHESS_BATTLE: Variant = Variant(Rules::Battle(Reading::ChessBattle));
    /// Chess-Battle as it is played online in Russia.
    pub const SHAKHBOI: Variant = Variant(Rules::Battle(Reading::Shakhboi));

    /// The built-in games, in the order of a menu.
    #[must_use]
    pub fn built_in() -> Vec<Variant> {
        vec![Variant::SHOGI, Variant::CHESS_BATTLE, Variant::SHAKHBOI]
    }

    /// The built-in game called `name`. It reads no file, so the name may come from anyone.
    ///
    /// # Errors
    /// If there is none.
    pub fn named(name: &str) -> Result<Variant, VariantError> {
        let all = Variant::built_in();
        all.iter().copied().find(|variant| variant.name().eq_ignore_ascii_case(name)).ok_or_else(|| {
            let known = all.iter().map(|variant| variant.name()).collect::<Vec<_>>().join(", ");
            VariantError::Unknown { name: excerpt(name), known }
        })
    }

    /// The game that `--variant` means by `name_or_path`.
    ///
    /// # Errors
    /// If there is none.
    pub fn load(name_or_path: &str) -> Result<Variant, VariantError> {
        Variant::named(name_or_path)
    }

    /// The game that `position` belongs to.
    #[must_use]
    pub fn of(position: &AnyPosition) -> Variant {
        Variant(match position {
            AnyPosition::Shogi(_) => Rules::Shogi,
            AnyPosition::Battle(position) => Rules::Battle(position.reading()),
        })
    }

    /// The game's description.
    #[must_use]
    pub fn spec(self) -> &'static Spec {
        match self.0 {
            Rules::Shogi => gunbai_shogi::spec(),
            Rules::Battle(reading) => reading.spec(),
        }
    }

    /// The game's name.
    #[must_use]
    pub fn name(self) -> &'static str {
        &self.spec().name
    }

    /// The start position.
    #[must_use]
    pub fn start(self) -> AnyPosition {
        self.parse_position(&self.spec().start).expect("a game's start position is checked with its rules")
    }

    /// The position that `setup` describes.
    ///
    /// # Errors
    /// If play cannot go on from it.
    pub fn position(self, setup: &Setup) -> Result<AnyPosition, PositionError> {
        Ok(match self.0 {
            Rules::Shogi => ShogiPosition::from_setup(setup)?.into(),
            Rules::Battle(reading) => BattlePosition::from_setup(reading, setup)?.into(),
        })
    }

    /// Reads the bare text of a position.
    ///
    /// # Errors
    /// If it is malformed, or play cannot go on from it.
    pub fn parse_position(self, text: &str) -> Result<AnyPosition, PositionError> {
        self.position(&self.spec().parse_setup(text)?)
    }
}
