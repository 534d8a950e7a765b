//! The table of pieces.

use gunbai_core::{Kind, excerpt};

use super::{LONGEST_NAME, Movement, Node};
use crate::DefinitionError;

/// A set of kinds. Letters allow 52 at most.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Kinds(u64);

impl Kinds {
    #[inline(always)]
    pub fn has(self, kind: Kind) -> bool {
        self.0 >> (kind.0 & 63) & 1 == 1
    }

    #[inline(always)]
    pub fn any(self) -> bool {
        self.0 != 0
    }
}

impl FromIterator<Kind> for Kinds {
    fn from_iter<I: IntoIterator<Item = Kind>>(kinds: I) -> Kinds {
        Kinds(kinds.into_iter().fold(0, |bits, kind| bits | 1 << kind.0))
    }
}

#[derive(Clone, Debug)]
pub(crate) struct PieceDefinition {
    pub letters: String,
    pub name: String,
    pub kanji: String,
    pub royal: bool,
    pub promotes_to: Option<Kind>,
    pub cannot_take: Kinds,
    pub value: Option<i32>,
    pub movement: Movement,
}

/// The pieces that are not switched off, in the order of their kinds.
pub(super) struct Roster<'a> {
    table: &'a Node,
    pub entries: Vec<&'a Node>,
}

impl<'a> Roster<'a> {
    pub fn new(table: &'a Node) -> Result<Roster<'a>, DefinitionError> {
        let entries: Vec<&Node> = table.entries()?.iter().filter(|entry| !entry.is_off()).collect();
        for entry in &entries {
            if !matches!(entry.key.as_bytes(), [b'A'..=b'Z'] | [b'+', b'A'..=b'Z']) {
                let rule = "one capital letter, after `+` for a promoted face";
                return Err(entry.error(format!("`{}` cannot name a piece: use {rule}", entry.key)));
            }
            entry.with_keys(&["name", "kanji", "moves", "royal", "promotes_to", "cannot_take", "value"])?;
        }
        if entries.is_empty() {
            Err(table.error("the game has no pieces"))
        } else {
            Ok(Roster { table, entries })
        }
    }

    fn find(&self, letters: &str) -> Option<Kind> {
        self.entries.iter().position(|entry| entry.key == letters).map(|index| Kind(index as u8))
    }

    pub fn kind(&self, node: &Node) -> Result<Kind, DefinitionError> {
        let letters = node.text()?;
        self.find(letters).ok_or_else(|| {
            let known = self.entries.iter().map(|entry| entry.key.as_str()).collect::<Vec<_>>().join(" ");
            node.error(format!("`{}` names `{}`, but the pieces are {known}", node.key, excerpt(letters)))
        })
    }

    /// The pieces that `key` of `table` lists; none if it is absent.
    pub fn kinds(&self, table: &Node, key: &str) -> Result<Kinds, DefinitionError> {
        table.active(key).map_or(&[][..], Node::items).iter().map(|item| self.kind(item)).collect()
    }

    pub fn read(&self) -> Result<Vec<PieceDefinition>, DefinitionError> {
        self.entries.iter().map(|entry| self.read_piece(entry)).collect()
    }

    fn read_piece(&self, entry: &Node) -> Result<PieceDefinition, DefinitionError> {
        let promotes_to = match entry.get("promotes_to") {
            Some(node) if node.is_off() => None,
            Some(node) if node.text()? == entry.key => {
                return Err(node.error("a piece cannot promote to itself"));
            }
            Some(node) => Some(self.kind(node)?),
            None => self.find(&format!("+{}", entry.key)),
        };
        Ok(PieceDefinition {
            letters: entry.key.clone(),
            name: entry.require("name")?.label(LONGEST_NAME)?,
            kanji: entry.label_or("kanji", 2, "")?,
            royal: entry.flag("royal")?,
            promotes_to,
            cannot_take: self.kinds(entry, "cannot_take")?,
            value: entry.active("value").map(|value| value.number(1..=5000)).transpose()?,
            movement: Movement::read(entry, self.table)?,
        })
    }
}
