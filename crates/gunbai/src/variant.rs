//! Which game is played.

use std::fmt;

use crate::{Error, ErrorKind, Result, Side};

/// A set of rules: shogi, Chess-Battle, another built-in game, or one defined by a file.
///
/// ```
/// let variant = gunbai::Variant::named("minishogi")?;
/// assert_eq!((variant.width(), variant.height()), (5, 5));
/// # Ok::<(), gunbai::Error>(())
/// ```
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Variant(pub(crate) gunbai_games::Variant);

impl Variant {
    /// Shogi.
    pub const SHOGI: Variant = Variant(gunbai_games::Variant::SHOGI);
    /// Chess-Battle as the English account has it.
    pub const CHESS_BATTLE: Variant = Variant(gunbai_games::Variant::CHESS_BATTLE);
    /// Chess-Battle as it is played online in Russia.
    pub const SHAKHBOI: Variant = Variant(gunbai_games::Variant::SHAKHBOI);

    /// The names that [`Variant::named`] knows.
    ///
    /// ```
    /// # use gunbai::Variant;
    /// assert!(Variant::names().any(|name| name == "minishogi"));
    /// ```
    pub fn names() -> impl Iterator<Item = &'static str> {
        gunbai_games::Variant::built_in_names()
    }

    /// The built-in game called `name`. It reads no file, so the name may come from anyone.
    ///
    /// ```
    /// # use gunbai::Variant;
    /// assert_eq!(Variant::named("chess-battle")?, Variant::CHESS_BATTLE);
    /// # Ok::<(), gunbai::Error>(())
    /// ```
    ///
    /// # Errors
    /// If there is none.
    pub fn named(name: &str) -> Result<Variant> {
        Variant::wrap(gunbai_games::Variant::named(name))
    }

    /// The game that the variant file at `path` defines.
    ///
    /// ```
    /// # use gunbai::{ErrorKind, Variant};
    /// let error = Variant::open("no-such-game.toml").unwrap_err();
    /// assert_eq!(error.kind(), ErrorKind::Variant);
    /// ```
    ///
    /// # Errors
    /// If the file is unreadable or faulty.
    pub fn open(path: impl AsRef<std::path::Path>) -> Result<Variant> {
        Variant::wrap(gunbai_games::Variant::from_file(path.as_ref()))
    }

    /// The game that `--variant` means: a built-in one, the variant file at this path, or one of the
    /// variant files in the user's data folder.
    ///
    /// ```
    /// # use gunbai::Variant;
    /// assert_eq!(Variant::load("shogi")?, Variant::SHOGI);
    /// # Ok::<(), gunbai::Error>(())
    /// ```
    ///
    /// # Errors
    /// If there is none, or its file is unreadable or faulty.
    pub fn load(name_or_path: &str) -> Result<Variant> {
        Variant::wrap(gunbai_games::Variant::load(name_or_path))
    }

    /// The game that the text of a variant file defines.
    ///
    /// # Errors
    /// If the definition is faulty.
    pub fn from_definition(text: &str) -> Result<Variant> {
        Variant::wrap(gunbai_games::Variant::from_definition(text))
    }

    /// The name that `--variant` takes, such as `chess-battle`. A variant displays as this.
    ///
    /// ```
    /// # use gunbai::Variant;
    /// assert_eq!(Variant::CHESS_BATTLE.name(), "chess-battle");
    /// ```
    #[must_use]
    pub fn name(self) -> &'static str {
        self.0.name()
    }

    /// What a sentence calls `side`.
    ///
    /// ```
    /// # use gunbai::{Side, Variant};
    /// assert_eq!(Variant::SHOGI.side_name(Side::Second), "gote");
    /// assert_eq!(Variant::CHESS_BATTLE.side_name(Side::First), "Red");
    /// ```
    #[must_use]
    pub fn side_name(self, side: Side) -> &'static str {
        self.0.spec().side_name(side.inner())
    }

    /// The number of files.
    #[must_use]
    pub fn width(self) -> usize {
        self.0.spec().width.into()
    }

    /// The number of ranks.
    #[must_use]
    pub fn height(self) -> usize {
        self.0.spec().height.into()
    }

    /// The names of the board's squares, row by row from the top left of a diagram.
    ///
    /// ```
    /// # use gunbai::Variant;
    /// assert_eq!(Variant::SHOGI.squares().next().as_deref(), Some("9a"));
    /// assert_eq!(Variant::CHESS_BATTLE.squares().count(), 128);
    /// ```
    pub fn squares(self) -> impl Iterator<Item = String> {
        let spec = self.0.spec();
        spec.squares().map(|square| spec.square_name(square))
    }

    fn wrap(loaded: Result<gunbai_games::Variant, gunbai_games::VariantError>) -> Result<Variant> {
        loaded.map(Variant).map_err(|error| Error::new(ErrorKind::Variant, error))
    }
}

impl fmt::Display for Variant {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.pad(self.name())
    }
}

impl fmt::Debug for Variant {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "Variant({self})")
    }
}
