//! From a name to a game.

use std::path::{Path, PathBuf};

use gunbai_battle::{BattlePosition, Reading};
use gunbai_core::{PositionError, Setup, Spec, excerpt};
use gunbai_shogi::ShogiPosition;
use gunbai_variant::{BuiltIn, DefinedPosition, DefinitionError, likely};

use crate::data_dir::has_toml_extension;
use crate::{AnyPosition, VariantFile, default_data_dir, variant_files};

/// A game that can be played.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Variant(Rules);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Rules {
    Shogi,
    Battle(Reading),
    Defined(&'static gunbai_variant::Rules),
}

/// Why a name or a file is not a game.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum VariantError {
    /// No game has the name.
    #[error("unknown variant `{name}`; {hint}")]
    Unknown {
        /// The name asked for.
        name: String,
        /// The likely name, or all that exist.
        hint: String,
    },
    /// A definition is unreadable or faulty.
    #[error(transparent)]
    Definition(#[from] DefinitionError),
    /// Two files in the data folder give their games one name.
    #[error("{}: the name `{name}` is taken by {}", file.display(), by.display())]
    NameTaken {
        /// The name.
        name: String,
        /// The file that is refused.
        file: PathBuf,
        /// The file that keeps the name.
        by: PathBuf,
    },
}

impl VariantError {
    fn unknown(name: &str, files: &[VariantFile]) -> VariantError {
        let own = files.iter().filter_map(|file| Some(file.variant.as_ref().ok()?.name()));
        let known: Vec<&str> = Variant::built_in_names().chain(own).collect();
        let guess = likely(name, known.iter().copied()).map(|guess| format!("did you mean `{guess}`? "));
        let hint = guess.map_or("the".to_owned(), |guess| guess + "The") + " games are " + &known.join(", ");
        VariantError::Unknown { name: excerpt(name), hint }
    }
}

impl Variant {
    /// Shogi.
    pub const SHOGI: Variant = Variant(Rules::Shogi);
    /// Chess-Battle as the English account has it.
    pub const CHESS_BATTLE: Variant = Variant(Rules::Battle(Reading::ChessBattle));
    /// Chess-Battle as it is played online in Russia.
    pub const SHAKHBOI: Variant = Variant(Rules::Battle(Reading::Shakhboi));

    const TUNED: [Variant; 3] = [Variant::SHOGI, Variant::CHESS_BATTLE, Variant::SHAKHBOI];

    /// The built-in games, in the order of a menu. This reads their definitions, which takes milliseconds.
    #[must_use]
    pub fn built_in() -> Vec<Variant> {
        BuiltIn::all().iter().map(Variant::from_built_in).collect()
    }

    /// The names of the built-in games, at no cost.
    pub fn built_in_names() -> impl Iterator<Item = &'static str> {
        BuiltIn::all().iter().map(|built_in| built_in.name)
    }

    /// Tuned code plays the games that have it, and their definitions are not even read.
    fn from_built_in(built_in: &'static BuiltIn) -> Variant {
        let tuned = Variant::TUNED.into_iter().find(|variant| variant.name() == built_in.name);
        tuned.unwrap_or_else(|| Variant(Rules::Defined(built_in.rules())))
    }

    /// The built-in game called `name`. It reads no file, so the name may come from anyone.
    ///
    /// # Errors
    /// If there is none.
    pub fn named(name: &str) -> Result<Variant, VariantError> {
        BuiltIn::named(name).map(Variant::from_built_in).ok_or_else(|| VariantError::unknown(name, &[]))
    }

    /// The game that `--variant` means by `name_or_path`: a built-in one, a file, or a game in the
    /// user's data folder.
    ///
    /// # Errors
    /// If there is none, or its file is faulty.
    pub fn load(name_or_path: &str) -> Result<Variant, VariantError> {
        if let Some(built_in) = BuiltIn::named(name_or_path) {
            return Ok(Variant::from_built_in(built_in));
        }
        let path = Path::new(name_or_path);
        if has_toml_extension(path) || name_or_path.contains(std::path::is_separator) || path.is_file() {
            return Variant::from_file(path);
        }
        let files = default_data_dir().map(|folder| variant_files(&folder)).unwrap_or_default();
        let by_name = |file: &&VariantFile| {
            file.variant.as_ref().is_ok_and(|variant| variant.name().eq_ignore_ascii_case(name_or_path))
        };
        let by_stem =
            |file: &&VariantFile| file.path.file_stem().is_some_and(|stem| stem.eq_ignore_ascii_case(path));
        match files.iter().find(by_name).or_else(|| files.iter().find(by_stem)) {
            Some(file) => file.variant.clone(),
            None => Err(VariantError::unknown(name_or_path, &files)),
        }
    }

    /// The game that the file at `path` defines.
    ///
    /// # Errors
    /// If the file, or one that it extends, is unreadable or faulty.
    pub fn from_file(path: &Path) -> Result<Variant, VariantError> {
        Ok(Variant(Rules::Defined(gunbai_variant::load_file(path)?)))
    }

    /// The game that `text` defines. It reads no file, so the text may come from anyone. The text of
    /// [`Variant::definition`] gives an equal game.
    ///
    /// # Errors
    /// If the definition is faulty.
    pub fn from_definition(text: &str) -> Result<Variant, VariantError> {
        Ok(Variant(Rules::Defined(gunbai_variant::load_text(text)?)))
    }

    /// A text that defines this game without any file; `None` if its name is enough.
    #[must_use]
    pub fn definition(self) -> Option<&'static str> {
        if let Rules::Defined(rules) = self.0 { rules.definition() } else { None }
    }

    /// The game as a file to read or to start from: [`Variant::definition`], or the built-in file.
    #[must_use]
    pub fn source(self) -> &'static str {
        self.definition().or_else(|| Some(BuiltIn::named(self.name())?.text)).unwrap_or_default()
    }

    /// Whether [`Variant::named`] finds this game.
    #[must_use]
    pub fn is_built_in(self) -> bool {
        self.definition().is_none()
    }

    /// One line about the game; may be empty.
    #[must_use]
    pub fn description(self) -> &'static str {
        match self.0 {
            Rules::Defined(rules) => rules.description(),
            _ => BuiltIn::named(self.name()).map_or("", BuiltIn::description),
        }
    }

    /// The game that `position` belongs to.
    #[must_use]
    pub fn of(position: &AnyPosition) -> Variant {
        Variant(match position {
            AnyPosition::Shogi(_) => Rules::Shogi,
            AnyPosition::Battle(position) => Rules::Battle(position.reading()),
            AnyPosition::Defined(position) => Rules::Defined(position.rules()),
        })
    }

    /// The game's description.
    #[must_use]
    pub fn spec(self) -> &'static Spec {
        match self.0 {
            Rules::Shogi => gunbai_shogi::spec(),
            Rules::Battle(reading) => reading.spec(),
            Rules::Defined(rules) => rules.spec(),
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
            Rules::Defined(rules) => DefinedPosition::from_setup(rules, setup)?.into(),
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
