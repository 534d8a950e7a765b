//! The file formats by name.

use std::fmt;
use std::str::FromStr;

use gunbai_core::excerpt;
use gunbai_games::Variant;

use crate::dialect::Dialect;

/// A format of game records.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Format {
    /// Kakinoki's format with a move on each line, in Shift_JIS.
    Kif,
    /// The same in UTF-8.
    Kifu,
    /// Kakinoki's format with moves as newspapers print them, in Shift_JIS.
    Ki2,
    /// The same in UTF-8.
    Ki2u,
    /// The Computer Shogi Association's format.
    Csa,
    /// JSON Kifu Format.
    Jkf,
    /// Kakinoki's diagram of one position.
    Bod,
    /// Our PGN-style text, which holds all of a record of any game.
    #[default]
    Pgn,
    /// The main line as USI's `position` command.
    Usi,
    /// The final position's text.
    Sfen,
}

impl Format {
    /// Every format.
    pub const ALL: &'static [Format] = {
        use Format::*;
        &[Kif, Kifu, Ki2, Ki2u, Csa, Jkf, Bod, Pgn, Usi, Sfen]
    };

    /// The name in lower case.
    #[must_use]
    pub const fn name(self) -> &'static str {
        ["kif", "kifu", "ki2", "ki2u", "csa", "jkf", "bod", "pgn", "usi", "sfen"][self as usize]
    }

    /// The extension of a file, without its dot.
    #[must_use]
    pub const fn extension(self) -> &'static str {
        self.name()
    }

    /// The format with the name or extension, in either case.
    #[must_use]
    pub fn from_name(name: &str) -> Option<Format> {
        Format::ALL.iter().copied().find(|format| format.name().eq_ignore_ascii_case(name))
    }

    /// Whether the format can hold a game of `variant`.
    #[must_use]
    pub fn holds(self, variant: Variant) -> bool {
        match self {
            Format::Kif | Format::Kifu | Format::Bod => Dialect::of(variant).is_some(),
            Format::Ki2 | Format::Ki2u | Format::Csa | Format::Jkf => variant == Variant::SHOGI,
            Format::Pgn | Format::Usi | Format::Sfen => true,
        }
    }

    /// Whether one file can hold several games.
    #[must_use]
    pub const fn holds_several(self) -> bool {
        matches!(self, Format::Csa | Format::Pgn | Format::Usi | Format::Sfen)
    }

    /// Whether files are written in Shift_JIS and not in UTF-8.
    #[must_use]
    pub const fn is_shift_jis(self) -> bool {
        matches!(self, Format::Kif | Format::Ki2)
    }
}

impl fmt::Display for Format {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(self.name())
    }
}

/// A name that no format has.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("unknown format `{0}`; the formats are {known}", known = known_names())]
pub struct UnknownFormat(String);

fn known_names() -> String {
    Format::ALL.iter().map(|format| format.name()).collect::<Vec<_>>().join(", ")
}

impl FromStr for Format {
    type Err = UnknownFormat;

    fn from_str(name: &str) -> Result<Format, UnknownFormat> {
        Format::from_name(name).ok_or_else(|| UnknownFormat(excerpt(name)))
    }
}
