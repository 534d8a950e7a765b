//! The names of openings and castles, and an engine that plays them.

use std::fmt;

use gunbai_coach::{Names, Style};

use crate::{Engine, Error, ErrorKind, Game, Result, Side, Variant};

/// The name of an opening or a castle. It displays in English.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Name(&'static gunbai_coach::Name);

/// What a [`Name`] names. It displays as `opening` or `castle`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum NameKind {
    /// A way to begin the game.
    Opening,
    /// A shelter for the king.
    Castle,
}

/// A name that a side earned in a game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Earned {
    /// The opening or castle.
    pub name: Name,
    /// How many moves had been played by then: 0 if the start position shows it.
    pub ply: u32,
}

impl Name {
    /// Lower case with hyphens, such as `fourth-file-rook`. It stays the same in later releases.
    #[must_use]
    pub fn id(self) -> &'static str {
        &self.0.id
    }

    /// Whether it is an opening or a castle.
    #[must_use]
    pub fn kind(self) -> NameKind {
        if self.0.kind == gunbai_coach::NameKind::Castle { NameKind::Castle } else { NameKind::Opening }
    }

    /// The name in English.
    #[must_use]
    pub fn english(self) -> &'static str {
        &self.0.english
    }

    /// The name in Japanese.
    #[must_use]
    pub fn japanese(self) -> &'static str {
        &self.0.japanese
    }

    /// The name in Russian.
    #[must_use]
    pub fn russian(self) -> &'static str {
        &self.0.russian
    }
}

impl Game {
    /// The openings and castles that `side` has earned, in order. Later releases may know more of them.
    ///
    /// ```
    /// # use gunbai::{Game, Side, Variant};
    /// let game = Game::parse(Variant::SHOGI, "startpos moves 7g7f 3c3d 2h6h")?;
    /// let earned = game.openings(Side::First)[0];
    /// assert_eq!((earned.name.japanese(), earned.ply), ("四間飛車", 3));
    /// # Ok::<(), gunbai::Error>(())
    /// ```
    #[must_use]
    pub fn openings(&self, side: Side) -> Vec<Earned> {
        let names = Names::of(&self.0);
        names.earned(side.inner()).iter().map(|it| Earned { name: Name(it.name), ply: it.ply }).collect()
    }
}

impl Variant {
    /// Every opening and castle that is known in this game.
    ///
    /// ```
    /// # use gunbai::Variant;
    /// assert!(Variant::SHOGI.openings().any(|name| name.english() == "Silver Crown"));
    /// ```
    pub fn openings(self) -> impl Iterator<Item = Name> {
        gunbai_coach::Name::all(self.0).map(Name)
    }

    /// What [`Engine::with_style`] can play in this game.
    ///
    /// ```
    /// # use gunbai::Variant;
    /// assert!(Variant::SHOGI.styles().any(|style| style == "ranging-rook"));
    /// ```
    pub fn styles(self) -> impl Iterator<Item = &'static str> {
        Style::all(self.0).into_iter().map(Style::id)
    }
}

impl Engine {
    /// The same engine, opening its games in one of [`Variant::styles`]. A review, and a search for
    /// several lines or among given moves, ignore the style.
    ///
    /// ```
    /// # use gunbai::{Engine, Game, Limits, Variant};
    /// let game = Game::parse(Variant::SHOGI, "startpos moves 7g7f 3c3d 6g6f 7a6b")?;
    /// let analysis = Engine::new().with_style("fourth-file-rook")?.search(&game, &Limits::new().depth(4));
    /// assert_eq!(analysis.best_move(), Some(game.parse_move("2h6h")?));
    /// # Ok::<(), gunbai::Error>(())
    /// ```
    ///
    /// # Errors
    /// If no game has such a style.
    pub fn with_style(mut self, style: &str) -> Result<Engine> {
        self.1.set_style(style.parse().map_err(|error| Error::new(ErrorKind::Setting, error))?);
        Ok(self)
    }
}

impl fmt::Display for Name {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.pad(self.english())
    }
}

impl fmt::Debug for Name {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "Name({})", self.id())
    }
}

impl fmt::Display for NameKind {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.pad(match self {
            NameKind::Opening => "opening",
            NameKind::Castle => "castle",
        })
    }
}
