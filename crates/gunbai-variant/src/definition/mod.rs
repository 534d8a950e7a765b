//! A definition: what the file says, checked and typed, but not yet compiled.

mod blocks;
mod movement;
mod pieces;
mod tree;

use gunbai_core::{Handicap, Kind, Notation, Square};

use crate::DefinitionError;
pub(crate) use blocks::{Breakthrough, Drops, End, Forced, Goal, HAND_SLOTS, Lions, PromotesWhen, Promotion};
pub(crate) use movement::{COMPASS, Movement, Ray, Vector};
use pieces::Roster;
pub(crate) use pieces::{Kinds, PieceDefinition};
pub(crate) use tree::{Node, Value};

pub(crate) const LONGEST_NAME: usize = 40;
const LONGEST_POSITION: usize = 1000;
const KEYS: [&str; 19] = [
    "version",
    "extends",
    "name",
    "title",
    "description",
    "start",
    "sides",
    "notation",
    "board",
    "pieces",
    "promotion",
    "drops",
    "breakthrough",
    "lions",
    "goal",
    "end",
    "repetition",
    "entering_king",
    "handicaps",
];

#[derive(Clone, Debug)]
pub(crate) struct Definition {
    pub name: String,
    pub title: String,
    pub description: String,
    pub start: String,
    pub sides: [String; 2],
    pub notation: Notation,
    pub width: u8,
    pub height: u8,
    pub checkered: bool,
    pub pieces: Vec<PieceDefinition>,
    pub promotion: Promotion,
    pub drops: Drops,
    pub breakthrough: Breakthrough,
    pub lions: Lions,
    pub goal: Goal,
    pub end: End,
    pub handicaps: Vec<Handicap>,
}

impl Definition {
    pub fn read(tree: &Node) -> Result<Definition, DefinitionError> {
        tree.with_keys(&KEYS)?;
        let name = tree.require("name")?;
        let name = checked_name(name, name.label(LONGEST_NAME)?)?;
        let board = tree.require("board")?.with_keys(&["files", "ranks", "checkered"])?;
        let width = board.require("files")?.number(1..=Square::SPAN)?;
        let height = board.require("ranks")?.number(1..=Square::SPAN)?;
        let roster = Roster::new(tree.require("pieces")?)?;
        let mut pieces = roster.read()?;
        let promotion = Promotion::read(tree, &roster, height)?;
        if promotion.when == PromotesWhen::Never {
            pieces.iter_mut().for_each(|piece| piece.promotes_to = None);
        }
        let definition = Definition {
            title: tree.label_or("title", LONGEST_NAME, &name)?,
            name,
            description: tree.label_or("description", 200, "")?,
            start: tree.require("start")?.label(LONGEST_POSITION)?,
            sides: read_sides(tree)?,
            notation: tree.choice_of("notation", &[("sfen", Notation::Sfen), ("fen", Notation::Fen)])?,
            width,
            height,
            checkered: board.flag("checkered")?,
            promotion,
            drops: Drops::read(tree, &roster, &pieces)?,
            pieces,
            breakthrough: Breakthrough::read(tree, &roster)?,
            lions: Lions::read(tree, &roster)?,
            goal: Goal::read(tree, &roster, height)?,
            end: End::read(tree, &roster)?,
            handicaps: read_handicaps(tree)?,
        };
        definition.check_combinations(tree, &roster)?;
        Ok(definition)
    }

    pub fn piece(&self, kind: Kind) -> &PieceDefinition {
        &self.pieces[kind.index()]
    }

    pub fn kinds(&self) -> impl Iterator<Item = Kind> + use<> {
        (0..self.pieces.len() as u8).map(Kind)
    }

    /// The face that `kind` has on its front, if it is a promoted one.
    pub fn front(&self, kind: Kind) -> Option<Kind> {
        let letters = &self.piece(kind).letters;
        let written =
            self.kinds().find(|&other| letters.strip_prefix('+') == Some(&self.piece(other).letters));
        let hand = &self.drops.hand;
        let held = hand.iter().copied().find(|&other| self.piece(other).promotes_to == Some(kind));
        written.or(held.filter(|_| !hand.contains(&kind)))
    }

    /// The squares that the start position marks with `*`. Reading the position finds its faults.
    pub fn missing_squares(&self) -> Vec<Square> {
        let board = self.start.split_whitespace().next().unwrap_or_default();
        let mut missing = Vec::new();
        for (row, text) in (0..self.height).zip(board.split('/')) {
            let (mut column, mut empty) = (0u8, 0u8);
            for letter in text.bytes().filter(|&letter| letter != b'+') {
                if letter.is_ascii_digit() {
                    empty = empty.saturating_mul(10).saturating_add(letter - b'0');
                    continue;
                }
                column = column.saturating_add(std::mem::take(&mut empty));
                if letter == b'*' && column < self.width {
                    missing.push(Square::new(column, row));
                }
                column = column.saturating_add(1);
            }
        }
        missing
    }

    /// Refuses rules that each make sense alone, but not together.
    fn check_combinations(&self, tree: &Node, roster: &Roster) -> Result<(), DefinitionError> {
        for (kind, entry) in self.kinds().zip(&roster.entries) {
            let piece = self.piece(kind);
            let changes_royalty = piece.promotes_to.is_some_and(|back| piece.royal || self.piece(back).royal);
            if changes_royalty && !self.end.by_capture {
                return Err(
                    entry.error("promotion from or to a royal piece needs `by = \"capture\"` in [end]")
                );
            }
            if piece.royal && (self.lions.pieces.has(kind) || self.breakthrough.pieces.has(kind)) {
                return Err(entry.error("a royal piece cannot be listed in [lions] or [breakthrough]"));
            }
        }
        let conflicts = [
            (
                "drops",
                self.lions.counter_strike_ban && !self.drops.hand.is_empty(),
                "a game with drops cannot have `counter_strike_ban`: a position's text has one field for both",
            ),
            (
                "end",
                self.end.by_capture && self.drops.no_mate.any(),
                "a game won by capture has no checkmate, so set `no_mate = []` in [drops]",
            ),
            (
                "breakthrough",
                self.breakthrough.only_if_safe && !self.breakthrough.optional,
                "`only_if_safe` needs `optional = true`",
            ),
        ];
        match conflicts.into_iter().find(|&(_, holds, _)| holds) {
            Some((table, _, cause)) => Err(tree.require(table)?.error(cause)),
            None => Ok(()),
        }
    }
}

/// A name goes into commands, addresses and USI's options, so it is one word.
fn checked_name(node: &Node, name: String) -> Result<String, DefinitionError> {
    let allowed = |letter: char| letter == '-' || letter.is_alphanumeric() && !letter.is_ascii_uppercase();
    if name.starts_with(char::is_alphanumeric) && name.chars().all(allowed) {
        return Ok(name);
    }
    Err(node.error(format!("the name `{name}` must be lower-case letters, digits and hyphens")))
}

fn read_sides(tree: &Node) -> Result<[String; 2], DefinitionError> {
    let Some(sides) = tree.get("sides") else { return Ok(["sente", "gote"].map(str::to_owned)) };
    match sides.items() {
        [first, second] => Ok([first.label(LONGEST_NAME)?, second.label(LONGEST_NAME)?]),
        _ => Err(sides.error("`sides` must be two names, such as [\"Red\", \"White\"]")),
    }
}

fn read_handicaps(tree: &Node) -> Result<Vec<Handicap>, DefinitionError> {
    let entries = tree.active("handicaps").map_or(Ok(&[][..]), Node::entries)?;
    let read = |entry: &Node| {
        entry.with_keys(&["position", "japanese"])?;
        Ok(Handicap {
            name: checked_name(entry, entry.key.clone())?,
            japanese: entry.label_or("japanese", LONGEST_NAME, "")?,
            position: entry.require("position")?.label(LONGEST_POSITION)?,
        })
    };
    entries.iter().filter(|entry| !entry.is_off()).map(read).collect()
}
