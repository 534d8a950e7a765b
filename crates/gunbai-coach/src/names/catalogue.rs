//! The definitions of one game's names, read from its knowledge file.

use gunbai_core::Square;
use gunbai_games::Variant;
use serde::Deserialize;

use crate::knowledge;
use crate::pattern::{Pattern, Viewpoint};

/// What a [`Name`] names.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum NameKind {
    /// A way to begin the game.
    Opening,
    /// A shelter for the king.
    Castle,
    /// A group of openings, such as Ranging Rook. A side earns only its members.
    Family,
}

impl NameKind {
    /// `opening`, `castle` or `family`.
    #[must_use]
    pub const fn as_str(self) -> &'static str {
        match self {
            NameKind::Opening => "opening",
            NameKind::Castle => "castle",
            NameKind::Family => "family",
        }
    }
}

/// An opening or a castle.
#[derive(Debug, PartialEq, Eq, Hash)]
pub struct Name {
    /// Lower case with hyphens, and unique among all games. Libraries store it, so it never changes.
    pub id: String,
    /// What it names.
    pub kind: NameKind,
    /// The id of an opening's family.
    pub family: Option<String>,
    /// The name in English.
    pub english: String,
    /// The name in Japanese.
    pub japanese: String,
    /// The name in Russian.
    pub russian: String,
}

impl Name {
    /// The openings and then the castles of `variant`; none for most variants.
    pub fn all(variant: Variant) -> impl Iterator<Item = &'static Name> {
        knowledge::catalogue(variant)
            .into_iter()
            .flat_map(|all| &all.definitions)
            .map(|definition| &definition.name)
    }

    /// The families of the openings of `variant`.
    pub fn families(variant: Variant) -> impl Iterator<Item = &'static Name> {
        knowledge::catalogue(variant).into_iter().flat_map(|all| &all.families)
    }

    /// The opening, castle or family of any game that has this id.
    #[must_use]
    pub fn find(id: &str) -> Option<&'static Name> {
        let names = |variant| Name::all(variant).chain(Name::families(variant));
        knowledge::TAUGHT.into_iter().flat_map(names).find(|name| name.id == id)
    }

    /// Whether this is `id`, or belongs to the family `id`.
    #[must_use]
    pub fn is(&self, id: &str) -> bool {
        self.id == id || self.family.as_deref() == Some(id)
    }
}

#[derive(Debug)]
pub(crate) struct Catalogue {
    pub viewpoints: [Viewpoint; 2],
    /// Once a position has matched this, the opening is over.
    pub middlegame: Option<Pattern>,
    pub opening_plies: u32,
    pub definitions: Vec<Definition>,
    /// By [`Square::index`], as the first player sees it: the definitions that depend on that square.
    pub watchers: Vec<Vec<usize>>,
    families: Vec<Name>,
}

/// What earns a name. docs/programmers/content.md explains the fields.
#[derive(Debug)]
pub(crate) struct Definition {
    pub name: Name,
    pub when: Vec<Pattern>,
    pub earlier: Option<Pattern>,
    pub after: Vec<String>,
    pub against: Vec<String>,
    pub unless: Vec<String>,
    pub by: Option<u32>,
    /// Whether it can be earned only in the opening.
    pub early: bool,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct NamesFile {
    middlegame: Option<String>,
    opening_plies: u32,
    #[serde(default)]
    family: Vec<NameEntry>,
    opening: Vec<NameEntry>,
    #[serde(default)]
    castle: Vec<NameEntry>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct NameEntry {
    id: String,
    english: String,
    japanese: String,
    russian: String,
    family: Option<String>,
    #[serde(default)]
    when: Vec<String>,
    earlier: Option<String>,
    #[serde(default)]
    after: Vec<String>,
    #[serde(default)]
    against: Vec<String>,
    #[serde(default)]
    unless: Vec<String>,
    by: Option<u32>,
    #[serde(default)]
    early: bool,
}

impl Catalogue {
    /// Whether the opening `id` is a form of the opening `general`.
    pub fn refines(&self, id: &str, general: &str) -> bool {
        let mut forerunners = self.definition(id).into_iter().flat_map(|definition| &definition.after);
        forerunners.any(|forerunner| forerunner == general || self.refines(forerunner, general))
    }

    fn definition(&self, id: &str) -> Option<&Definition> {
        self.definitions.iter().find(|definition| definition.name.id == id)
    }

    pub fn read(variant: Variant, text: &str) -> Result<Catalogue, String> {
        let file: NamesFile = knowledge::parse(text)?;
        let pattern = |text: &String| Pattern::parse(variant.spec(), text);
        let define = |entries: Vec<NameEntry>, kind| {
            let definition = |entry: NameEntry| {
                let NameEntry { id, english, japanese, russian, family, .. } = entry;
                Ok(Definition {
                    name: Name { id, kind, family, english, japanese, russian },
                    when: entry.when.iter().map(pattern).collect::<Result<_, _>>()?,
                    earlier: entry.earlier.as_ref().map(pattern).transpose()?,
                    after: entry.after,
                    against: entry.against,
                    unless: entry.unless,
                    by: entry.by,
                    early: entry.early || kind == NameKind::Opening,
                })
            };
            entries.into_iter().map(definition).collect::<Result<Vec<_>, String>>()
        };
        let mut definitions = define(file.opening, NameKind::Opening)?;
        definitions.extend(define(file.castle, NameKind::Castle)?);
        let watchers = |square| {
            let depends = |it: &Definition| it.when.iter().chain(&it.earlier).any(|it| it.depends_on(square));
            (0..definitions.len()).filter(|&index| depends(&definitions[index])).collect()
        };
        let catalogue = Catalogue {
            watchers: (0..=u8::MAX).map(Square::from_index).map(watchers).collect(),
            viewpoints: Viewpoint::both(variant),
            middlegame: file.middlegame.as_ref().map(pattern).transpose()?,
            opening_plies: file.opening_plies,
            definitions,
            families: define(file.family, NameKind::Family)?.into_iter().map(|family| family.name).collect(),
        };
        catalogue.check_references()?;
        Ok(catalogue)
    }

    fn check_references(&self) -> Result<(), String> {
        for Definition { name, after, against, unless, .. } in &self.definitions {
            for id in after.iter().chain(against).chain(unless).chain(&name.family) {
                if self.definition(id).is_none() && self.families.iter().all(|family| family.id != *id) {
                    return Err(format!("{} refers to `{id}`, which is not defined", name.id));
                }
            }
        }
        Ok(())
    }
}
