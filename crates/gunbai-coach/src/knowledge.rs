//! The files in `knowledge/`, each read at its first use.

use std::sync::LazyLock;

use gunbai_games::Variant;
use serde::de::DeserializeOwned;

use crate::names::Catalogue;
use crate::repertoire::Repertoire;

/// The games that have files of their own. Shakhboi shares those of Chess-Battle.
pub(crate) const TAUGHT: [Variant; 2] = [Variant::SHOGI, Variant::CHESS_BATTLE];

macro_rules! embedded {
    ($type:ident, $variant:expr, $file:literal) => {{
        static READ: LazyLock<$type> = LazyLock::new(|| {
            $type::read($variant, include_str!(concat!("../knowledge/", $file))).expect($file)
        });
        &*READ
    }};
}

macro_rules! of_variant {
    ($variant:ident, $type:ident, $shogi:literal, $battle:literal) => {
        if $variant == Variant::SHOGI {
            Some(embedded!($type, Variant::SHOGI, $shogi))
        } else if [Variant::CHESS_BATTLE, Variant::SHAKHBOI].contains(&$variant) {
            Some(embedded!($type, Variant::CHESS_BATTLE, $battle))
        } else {
            None
        }
    };
}

/// The names of `variant`, if it has any.
pub(crate) fn catalogue(variant: Variant) -> Option<&'static Catalogue> {
    of_variant!(variant, Catalogue, "shogi-names.toml", "chess-battle-names.toml")
}

/// The plans of `variant`, if it has any.
pub(crate) fn repertoire(variant: Variant) -> Option<&'static Repertoire> {
    of_variant!(variant, Repertoire, "shogi-plans.toml", "chess-battle-plans.toml")
}

/// The contents of a file, which must be of version 1.
pub(crate) fn parse<T: DeserializeOwned>(text: &str) -> Result<T, String> {
    let mut table: toml::Table = toml::from_str(text).map_err(|error| error.to_string())?;
    match table.remove("version") {
        Some(toml::Value::Integer(1)) => table.try_into().map_err(|error| error.to_string()),
        _ => Err("the file must say `version = 1`".to_owned()),
    }
}
