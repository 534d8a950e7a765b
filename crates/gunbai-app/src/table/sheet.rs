//! All that is stored of a game being played. The versions of the library and of a backup cover this JSON too.

use std::time::Duration;

use gunbai_core::{EnteringKingRule, Settings, TimeControl};
use gunbai_engine::Level;
use gunbai_games::Variant;
use gunbai_record::iso_date;
use serde::{Deserialize, Serialize};

use super::coaching::Hold;
use super::messages::OpenOffer;
use super::stake::Stake;
use crate::error::{Code, Result};
use crate::limits::{LONGEST_CLOCK, NAME_CHARACTERS};
use crate::shapes::{GameResult, Summary};

#[derive(Clone, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Sheet {
    pub variant: String,
    pub start: String,
    pub moves: Vec<String>,
    /// The milliseconds that each move took, but for those that came with the position.
    pub times: Vec<u64>,
    /// The milliseconds that the present turn had taken when the clock last stopped.
    pub spent: u64,
    pub players: [Player; 2],
    pub clock: Option<Terms>,
    pub entering_king: EnteringKing,
    pub move_limit: Option<u32>,
    /// Whether every player has taken their seat.
    pub begun: bool,
    /// When the game was set up, as records write it.
    pub date: String,
    pub result: Option<GameResult>,
    /// Whether the library's copy of the game lacks some of this.
    pub unfiled: bool,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub offer: Option<OpenOffer>,
    /// Whether the one who watches two engines has stopped them.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub paused: bool,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub stake: Option<Stake>,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub coached: bool,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub hold: Option<Hold>,
}

#[derive(Clone, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "PlayerChoice", optional_fields = nullable))]
pub struct Player {
    pub kind: PlayerKind,
    pub name: Option<String>,
    /// Of the built-in engine: 1 to 10.
    pub level: Option<u8>,
    /// In place of `level`, where the engine was matched to the user.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(skip))]
    pub rating: Option<u16>,
    /// The id of an outside engine.
    pub engine: Option<String>,
    /// The built-in engine's openings: `varied`, or the id of one of the variant's `styles`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub style: Option<String>,
}

impl Player {
    pub fn named(kind: PlayerKind, name: Option<String>) -> Player {
        Player { kind, name, level: None, rating: None, engine: None, style: None }
    }

    pub fn built_in(level: Level) -> Player {
        let name = format!("Gunbai level {}", level.number());
        Player { level: Some(level.number()), ..Player::named(PlayerKind::Engine, Some(name)) }
    }

    /// How strongly it plays, if it is the built-in engine.
    pub fn strength(&self) -> Option<Level> {
        self.rating.map(Level::rated).or(self.level.and_then(Level::new))
    }
}

/// A `human` is at this screen, and a `friend` comes by link.
#[derive(Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[cfg_attr(test, derive(ts_rs::TS))]
pub enum PlayerKind {
    Human,
    Friend,
    Engine,
}

/// A clock's terms in milliseconds.
#[derive(Clone, Copy, Default, Serialize, Deserialize)]
#[serde(default)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Terms {
    pub main: u64,
    pub byoyomi: u64,
    pub increment: u64,
}

impl Terms {
    pub fn checked(self) -> Result<Terms> {
        let longest = Duration::from_millis(self.main.max(self.byoyomi).max(self.increment));
        if longest > LONGEST_CLOCK {
            let hours = LONGEST_CLOCK.as_secs() / 3600;
            return Err(Code::BadRequest.because(format_args!("a clock's times are at most {hours} hours")));
        }
        if longest.is_zero() {
            return Err(Code::BadRequest.because("the clock gives no time at all"));
        }
        Ok(self)
    }
}

impl From<Terms> for TimeControl {
    fn from(terms: Terms) -> TimeControl {
        let [main, byoyomi, increment] =
            [terms.main, terms.byoyomi, terms.increment].map(Duration::from_millis);
        TimeControl { main, byoyomi, increment }
    }
}

#[derive(Clone, Copy, Default, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[cfg_attr(test, derive(ts_rs::TS))]
pub enum EnteringKing {
    #[default]
    #[serde(rename = "27")]
    Points27,
    #[serde(rename = "24")]
    Points24,
    Try,
    None,
}

impl EnteringKing {
    pub fn settings(self, move_limit: Option<u32>) -> Settings {
        let entering_king = match self {
            EnteringKing::Points27 => EnteringKingRule::Points27,
            EnteringKing::Points24 => EnteringKingRule::Points24,
            EnteringKing::Try => EnteringKingRule::Try,
            EnteringKing::None => EnteringKingRule::None,
        };
        Settings { entering_king, move_limit }
    }
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct HandicapName {
    name: &'static str,
    japanese: &'static str,
}

/// A player's name on one line, or `None` for a blank one.
pub fn checked_name(name: &str) -> Result<Option<String>> {
    if name.chars().count() > NAME_CHARACTERS {
        return Err(Code::BadRequest.because(format_args!("a name has at most {NAME_CHARACTERS} characters")));
    }
    let name = name.replace(char::is_control, " ");
    Ok(Some(name.trim().to_owned()).filter(|name| !name.is_empty()))
}

impl Sheet {
    pub fn from_json(text: &str) -> Result<Sheet> {
        serde_json::from_str(text)
            .map_err(|error| Code::Storage.because(format_args!("a damaged game: {error}")))
    }

    pub fn to_json(&self) -> Result<String> {
        serde_json::to_string(self).map_err(|error| Code::Storage.because(error))
    }

    /// Whether a sheet from outside is that of an unfinished game, but for its moves.
    pub fn can_be_resumed(&self) -> bool {
        self.result.is_none()
            && self.times.len() <= self.moves.len()
            && self.clock.is_none_or(|terms| terms.checked().is_ok())
    }

    /// Whether this is the game of `other`, as far on or further.
    pub fn includes(&self, other: &Sheet) -> bool {
        (&self.date, &self.variant, &self.start) == (&other.date, &other.variant, &other.start)
            && self.moves.starts_with(&other.moves)
    }

    pub fn is_by_link(&self) -> bool {
        self.players.iter().any(|player| player.kind == PlayerKind::Friend)
    }

    /// The handicap that the game starts from, if it is one of those of `variant`.
    pub fn handicap(&self, variant: Variant) -> Option<HandicapName> {
        let handicap = variant.spec().handicaps.iter().find(|handicap| handicap.position == self.start)?;
        Some(HandicapName { name: &handicap.name, japanese: &handicap.japanese })
    }

    pub fn summary(&self, id: Option<i64>) -> Summary {
        Summary {
            id,
            variant: self.variant.clone(),
            players: self.players.clone().map(|player| player.name.unwrap_or_default()),
            date: iso_date(&self.date),
            plies: u32::try_from(self.moves.len()).unwrap_or(u32::MAX),
            result: self.result.clone(),
            openings: Default::default(),
        }
    }
}
