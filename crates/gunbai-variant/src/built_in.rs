//! The definitions that ship with Gunbai.

use std::sync::OnceLock;

use crate::Rules;

/// A definition that ships with Gunbai. It is not read until its rules are asked for.
#[derive(Debug)]
pub struct BuiltIn {
    /// The name that `--variant` and `extends` take.
    pub name: &'static str,
    /// The file as it is written.
    pub text: &'static str,
    rules: OnceLock<Rules>,
}

macro_rules! built_in {
    ($($name:literal),*) => {
        [$(BuiltIn {
            name: $name,
            text: include_str!(concat!("../definitions/", $name, ".toml")),
            rules: OnceLock::new(),
        }),*]
    };
}

static ALL: [BuiltIn; 9] = built_in![
    "shogi",
    "chess-battle",
    "shakhboi",
    "chushogi",
    "minishogi",
    "kyotoshogi",
    "dobutsu",
    "judkins",
    "gorogoro"
];

impl BuiltIn {
    /// All of them, in the order of a menu.
    #[must_use]
    pub fn all() -> &'static [BuiltIn] {
        &ALL
    }

    /// The one called `name`, in either case.
    #[must_use]
    pub fn named(name: &str) -> Option<&'static BuiltIn> {
        ALL.iter().find(|built_in| built_in.name.eq_ignore_ascii_case(name))
    }

    /// The game that it defines.
    #[must_use]
    pub fn rules(&'static self) -> &'static Rules {
        self.rules.get_or_init(|| crate::load::compile_built_in(self).expect("a test loads each built-in"))
    }

    /// Its line of description, found without compiling the rules.
    #[must_use]
    pub fn description(&self) -> &'static str {
        let value = self.text.lines().find_map(|line| line.strip_prefix("description = "));
        value.unwrap_or_default().trim_matches('"')
    }
}
