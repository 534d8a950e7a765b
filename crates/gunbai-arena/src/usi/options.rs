//! The options of our engine.

use std::ops::RangeInclusive;
use std::path::Path;
use std::time::Duration;

use gunbai_coach::Style;
use gunbai_core::{EnteringKingRule, Settings, excerpt};
use gunbai_engine::{Evaluation, Level, Options};
use gunbai_games::Variant;

/// The values of `EnteringKingRule`, as other engines mean them: a handicap counts only under an H.
const ENTERING_KING_RULES: [(&str, EnteringKingRule); 6] = [
    ("CSARule27", EnteringKingRule::Uncredited27),
    ("CSARule27H", EnteringKingRule::Points27),
    ("CSARule24", EnteringKingRule::Uncredited24),
    ("CSARule24H", EnteringKingRule::Points24),
    ("TryRule", EnteringKingRule::Try),
    ("NoEnteringKing", EnteringKingRule::None),
];

/// An option that takes a whole number.
struct Spin {
    name: &'static str,
    range: RangeInclusive<u32>,
    get: fn(&Configuration) -> u32,
    set: fn(&mut Configuration, u32),
}

static SPINS: [Spin; 7] = [
    Spin {
        name: "USI_Hash",
        range: 1..=1 << 20,
        get: |all| all.engine.hash_mb as u32,
        set: |all, value| all.engine.hash_mb = value as usize,
    },
    Spin {
        name: "Threads",
        range: 1..=Options::MAX_THREADS as u32,
        get: |all| all.engine.threads as u32,
        set: |all, value| all.engine.threads = value as usize,
    },
    Spin {
        name: "MultiPV",
        range: 1..=600,
        get: |all| all.engine.multi_pv as u32,
        set: |all, value| all.engine.multi_pv = value as usize,
    },
    Spin {
        name: "Level",
        range: 1..=10,
        get: |all| all.level.number().into(),
        set: |all, value| all.set_strength(Level::new(value as u8).unwrap_or(Level::FULL), all.rating()),
    },
    Spin {
        name: "Rating",
        range: 0..=5_000,
        get: |all| all.rating().into(),
        set: |all, value| all.set_strength(all.level, value as u16),
    },
    Spin {
        name: "MoveOverhead",
        range: 0..=60_000,
        get: |all| all.engine.move_overhead.as_millis() as u32,
        set: |all, value| all.engine.move_overhead = Duration::from_millis(value.into()),
    },
    Spin {
        name: "MaxMovesToDraw",
        range: 0..=100_000,
        get: |all| all.settings.move_limit.unwrap_or(0),
        set: |all, value| all.settings.move_limit = (value > 0).then_some(value),
    },
];

/// All that `setoption` can change.
#[derive(Clone, Debug)]
pub struct Configuration {
    /// The options of the search.
    pub engine: Options,
    /// The openings that the engine plays.
    pub style: Style,
    /// The game.
    pub variant: Variant,
    /// The entering-king rule and the move limit.
    pub settings: Settings,
    /// The option `Level`, which holds whenever `Rating` is 0.
    level: Level,
}

/// Why an option was not set.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum OptionError {
    /// No option has the name.
    #[error("there is no option `{0}`")]
    Unknown(String),
    /// The option does not take the value.
    #[error("{name} is unchanged: {cause}")]
    Value {
        /// The option.
        name: String,
        /// What is wrong with the value.
        cause: String,
    },
}

impl Default for Configuration {
    fn default() -> Configuration {
        let settings = Settings { entering_king: ENTERING_KING_RULES[0].1, ..Settings::default() };
        let (engine, level) = (Options::default(), Level::FULL);
        Configuration { engine, style: Style::None, variant: Variant::SHOGI, settings, level }
    }
}

impl Configuration {
    /// Sets an option by its USI name, in either case.
    ///
    /// # Errors
    /// If there is no such option or the value does not suit it. Nothing changes then.
    pub fn set(&mut self, name: &str, value: &str) -> Result<(), OptionError> {
        let refused = |cause: String| OptionError::Value { name: name.to_owned(), cause };
        let not = |expected: String| refused(format!("`{}` is not {expected}", excerpt(value)));
        match name.to_ascii_lowercase().as_str() {
            "usi_variant" | "uci_variant" => {
                self.variant = Variant::load(value).map_err(|error| refused(error.to_string()))?;
            }
            "style" => self.style = value.parse::<Style>().map_err(|error| refused(error.to_string()))?,
            "evalfile" => self.engine.evaluation = load_evaluation(value).map_err(refused)?,
            "enteringkingrule" => {
                let names = ENTERING_KING_RULES.map(|(name, _)| name).join(", ");
                self.settings.entering_king =
                    parse_rule(value).ok_or_else(|| not(format!("one of {names}")))?;
            }
            // The GUI decides when to ponder; the option only tells it that we can.
            "usi_ponder" | "ponder" => {
                value.to_ascii_lowercase().parse::<bool>().map_err(|_| not("true or false".into()))?;
            }
            other => {
                let wanted = match other {
                    "hash" => "usi_hash",
                    "usi_multipv" => "multipv",
                    other => other,
                };
                let spin = SPINS.iter().find(|spin| spin.name.eq_ignore_ascii_case(wanted));
                let Spin { range, set, .. } = spin.ok_or_else(|| OptionError::Unknown(excerpt(name)))?;
                let number = value.parse().ok().filter(|number| range.contains(number));
                let expected = || not(format!("a number from {} to {}", range.start(), range.end()));
                set(self, number.ok_or_else(expected)?);
            }
        }
        Ok(())
    }

    fn rating(&self) -> u16 {
        self.engine.level.chosen_rating().unwrap_or(0)
    }

    fn set_strength(&mut self, level: Level, rating: u16) {
        self.level = level;
        self.engine.level = if rating == 0 { level } else { Level::rated(rating) };
    }
}

/// The `option` lines that answer `usi`.
pub(super) fn declarations() -> Vec<String> {
    let defaults = Configuration::default();
    let combo = |name: &str, values: &[&str]| {
        format!("option name {name} type combo default {} var {}", values[0], values.join(" var "))
    };
    let spins = SPINS.iter().map(|Spin { name, range, get, .. }| {
        let (default, min, max) = (get(&defaults), range.start(), range.end());
        format!("option name {name} type spin default {default} min {min} max {max}")
    });
    let variants: Vec<&str> = Variant::built_in_names().collect();
    // Openings that need the opponent's consent can be asked for, but are not offered.
    let styles = Style::of_every_game().into_iter().filter(|style| !style.needs_partner());
    let others = [
        "option name USI_Ponder type check default false".to_owned(),
        combo("USI_Variant", &variants),
        combo("Style", &styles.map(Style::id).collect::<Vec<_>>()),
        combo("EnteringKingRule", &ENTERING_KING_RULES.map(|(name, _)| name)),
        "option name EvalFile type filename default <empty>".to_owned(),
    ];
    spins.chain(others).collect()
}

/// The value of `EnteringKingRule` that means `rule`.
pub(super) fn rule_name(rule: EnteringKingRule) -> &'static str {
    ENTERING_KING_RULES.iter().find(|(_, known)| *known == rule).map_or("NoEnteringKing", |(name, _)| name)
}

fn parse_rule(value: &str) -> Option<EnteringKingRule> {
    ENTERING_KING_RULES.iter().find(|(name, _)| name.eq_ignore_ascii_case(value)).map(|&(_, rule)| rule)
}

fn load_evaluation(value: &str) -> Result<Evaluation, String> {
    match value {
        "" | "<empty>" => Ok(Evaluation::BuiltIn),
        name => Evaluation::named(Path::new(name)).map_err(|error| error.to_string()),
    }
}
