//! Openings and castles.

use gunbai_coach::{Name, Names, Style};
use gunbai_core::Side;
use serde::Serialize;

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "Name"))]
pub struct NameShape {
    id: &'static str,
    #[cfg_attr(test, ts(type = r#""opening" | "castle" | "family""#))]
    kind: &'static str,
    english: &'static str,
    japanese: &'static str,
    russian: &'static str,
}

impl NameShape {
    pub fn of(name: &'static Name) -> NameShape {
        let Name { id, kind, english, japanese, russian, .. } = name;
        NameShape { id, kind: kind.as_str(), english, japanese, russian }
    }
}

/// What one side has earned so far.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Named {
    /// The opening and the castle that stand for its game, as far as it has them.
    headline: Vec<NameShape>,
    earned: Vec<EarnedName>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct EarnedName {
    name: NameShape,
    /// How many moves had been played by then.
    ply: u32,
}

impl Named {
    pub fn of(names: &Names, side: Side) -> Named {
        let earned =
            names.earned(side).iter().map(|it| EarnedName { name: NameShape::of(it.name), ply: it.ply });
        let headline = [names.opening(side), names.castle(side)].into_iter().flatten();
        Named { headline: headline.map(NameShape::of).collect(), earned: earned.collect() }
    }
}

/// An opening or family that the engine can be asked to play.
#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "Style"))]
pub struct StyleShape {
    name: NameShape,
    /// Whether it arises only if the opponent goes along.
    needs_partner: bool,
}

impl StyleShape {
    pub fn of(style: Style) -> Option<StyleShape> {
        Some(StyleShape { name: NameShape::of(style.name()?), needs_partner: style.needs_partner() })
    }
}
