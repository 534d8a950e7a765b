//! What the engine is asked to play.

use std::fmt;
use std::str::FromStr;

use gunbai_core::excerpt;
use gunbai_games::Variant;

use super::plan::Plan;
use crate::{Name, knowledge};

/// Which part of its repertoire the engine plays. Its text is `none`, `varied` or an id.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Style {
    /// No plans: every move is the search's own.
    #[default]
    None,
    /// Any plan, drawn anew for each game.
    Varied,
    /// This opening, or any of this family. In another game than its own it is [`Style::None`].
    Only(&'static Name),
}

/// A text that names no style.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("`{text}` is not a style; the styles are {known}")]
pub struct UnknownStyle {
    text: String,
    known: String,
}

impl Style {
    /// The styles of `variant`: none, varied, the families and the openings. Without plans it has only the first.
    #[must_use]
    pub fn all(variant: Variant) -> Vec<Style> {
        let Some(repertoire) = knowledge::repertoire(variant) else { return vec![Style::None] };
        let names = Name::families(variant).chain(repertoire.plans.iter().map(|plan| plan.opening));
        [Style::None, Style::Varied].into_iter().chain(names.map(Style::Only)).collect()
    }

    /// The styles of all games, each once.
    #[must_use]
    pub fn of_every_game() -> Vec<Style> {
        let named = knowledge::TAUGHT.into_iter().flat_map(Style::all).filter(|it| it.name().is_some());
        [Style::None, Style::Varied].into_iter().chain(named).collect()
    }

    /// Whether the style means something in `variant`. `none` and `varied` suit every game.
    #[must_use]
    pub fn suits(self, variant: Variant) -> bool {
        self.name().is_none() || Style::all(variant).contains(&self)
    }

    /// Whether its opening arises only if the opponent goes along, as Side Pawn Capture does.
    #[must_use]
    pub fn needs_partner(self) -> bool {
        let plans =
            knowledge::TAUGHT.into_iter().filter_map(knowledge::repertoire).flat_map(|all| &all.plans);
        plans.filter(|plan| plan.needs_partner).any(|plan| self.name() == Some(plan.opening))
    }

    /// The opening or family.
    #[must_use]
    pub fn name(self) -> Option<&'static Name> {
        if let Style::Only(name) = self { Some(name) } else { None }
    }

    /// `none`, `varied`, or the id of the opening or family.
    #[must_use]
    pub fn id(self) -> &'static str {
        match self {
            Style::None => "none",
            Style::Varied => "varied",
            Style::Only(name) => &name.id,
        }
    }

    pub(super) fn allows(self, plan: &Plan) -> bool {
        self == Style::Varied || self.name().is_some_and(|name| plan.opening.is(&name.id))
    }
}

impl fmt::Display for Style {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.pad(self.id())
    }
}

impl FromStr for Style {
    type Err = UnknownStyle;

    fn from_str(text: &str) -> Result<Style, UnknownStyle> {
        let styles = Style::of_every_game();
        styles.iter().copied().find(|style| style.id().eq_ignore_ascii_case(text)).ok_or_else(|| {
            let known = styles.iter().map(|style| style.id()).collect::<Vec<_>>().join(", ");
            UnknownStyle { text: excerpt(text), known }
        })
    }
}
