//! All that comes before a game's first move.

use gunbai_core::{Position, Setup, Side, Square, excerpt};
use gunbai_games::{AnyPosition, Variant};

use super::diagram;
use super::line::KifLine;
use super::moves::mentions_move;
use crate::dialect::Dialect;
use crate::notation::description::{Description, Target};
use crate::notation::japanese::{scan, take_mark};
use crate::notation::names::Names;
use crate::{Field, Headers, ReadError, starts};

/// The largest move number that a position's text may state.
const MOST_PLIES: u32 = 999_999_999;

/// A line's number and its text.
type Located<'a> = (usize, &'a str);

#[derive(Default)]
pub(super) struct Preamble<'a> {
    pub headers: Headers,
    /// The comments and bookmarks, which belong to the start position.
    pub notes: Vec<KifLine<'a>>,
    handicap: Option<Located<'a>>,
    rows: Vec<Located<'a>>,
    hands: [Option<Located<'a>>; 2],
    attacker_leaves_the_rest: bool,
    turn: Option<Side>,
    plies: u32,
    last_move: &'a str,
    /// Whether it has something that only the start of a game has.
    pub announces_game: bool,
    /// Whether it has anything at all.
    pub is_used: bool,
}

impl<'a> Preamble<'a> {
    pub(super) fn add(&mut self, number: usize, line: KifLine<'a>) {
        self.is_used = true;
        match line {
            KifLine::Header(key, value) => self.headers.push(Field::named(key), value),
            KifLine::Comment(_) | KifLine::Bookmark(_) => self.notes.push(line),
            KifLine::Handicap(name) => self.handicap = Some((number, name)),
            KifLine::Row(text) => self.rows.push((number, text)),
            KifLine::Hand(side, text, is_attacker) => {
                self.hands[side.index()] = Some((number, text));
                self.attacker_leaves_the_rest |= is_attacker;
            }
            KifLine::Turn(side) => self.turn = Some(side),
            KifLine::Plies(plies, last_move) => {
                (self.plies, self.last_move) = (plies.min(MOST_PLIES), last_move)
            }
            _ => {}
        }
        self.announces_game |= matches!(line, KifLine::Handicap(_) | KifLine::Ruler | KifLine::Row(_));
    }

    pub(super) fn has_diagram(&self) -> bool {
        !self.rows.is_empty()
    }

    /// Whether it is nothing but headers, of which one has a move in it.
    pub(super) fn hides_moves(&self) -> bool {
        let mut headers = self.headers.iter().filter(|_| !self.announces_game);
        self.handicap.is_some_and(|(_, name)| mentions_move(name))
            || headers.any(|(_, value)| mentions_move(value))
    }

    /// Whether `line` belongs to another diagram than the one that is already here.
    pub(super) fn is_full_before(&self, line: KifLine<'_>) -> bool {
        match line {
            KifLine::Hand(side, ..) => self.has_diagram() && self.hands[side.index()].is_some(),
            KifLine::Row(text) => self.has_diagram() && text.ends_with('一') && !text.ends_with("十一"),
            _ => false,
        }
    }

    /// The game, by the size of the diagram, by 手合割, or else by the look of `moves`.
    pub(super) fn variant(&self, moves: &str) -> Variant {
        let name = bare_name(self.handicap.map_or("", |(_, name)| name));
        let fits = |dialect: &Dialect| dialect.ranks() == self.rows.len();
        let drawn = Dialect::ALL.into_iter().find(fits);
        let named = Dialect::ALL[1..].iter().copied().find(|dialect| dialect.start_names().contains(&name));
        let is_chu = || moves.contains("（←") || moves.contains("(←");
        let dialect = named.filter(fits).or(drawn).or(named).or_else(|| is_chu().then_some(Dialect::Chu));
        dialect.and_then(Dialect::variant).unwrap_or(Variant::SHOGI)
    }

    /// Where the move before the diagram ended, for a first move of 同.
    pub(super) fn last_target(&self, names: &Names) -> Option<Square> {
        match scan(names, take_mark(self.last_move)?.1)?.0.to {
            Target::At(square) => Some(square),
            Target::Same => None,
        }
    }

    /// The start position. A diagram that does not say whose turn it is takes that from `first_move`.
    pub(super) fn position(
        &self,
        variant: Variant,
        first_move: Option<&Description>,
    ) -> Result<AnyPosition, ReadError> {
        let says_nothing =
            self.rows.is_empty() && self.hands == [None; 2] && self.turn.is_none() && self.plies == 0;
        if says_nothing && variant == Variant::SHOGI && self.handicap.is_none_or(|(_, name)| name == "平手")
        {
            return Ok(starts::EVEN.clone());
        }
        let mut setup =
            if self.has_diagram() { self.drawn(variant, first_move)? } else { self.named(variant)? };
        let names = Names::of(variant.spec());
        for (side, (line, text)) in
            Side::BOTH.into_iter().filter_map(|side| Some((side, self.hands[side.index()]?)))
        {
            setup.hands[side.index()].fill(0);
            diagram::read_hand(names, text, side, &mut setup).map_err(|cause| ReadError::at(line, cause))?;
        }
        for side in Side::BOTH {
            let by_custom = side == Side::Second && self.attacker_leaves_the_rest;
            if self.hands[side.index()].map_or(by_custom, |(_, text)| diagram::is_the_rest(text)) {
                starts::give_the_rest(variant, &mut setup, side);
            }
        }
        setup.turn = self.turn.unwrap_or(setup.turn);
        setup.ply = self.plies;
        let line = self.rows.first().copied().or(self.handicap).map(|(line, _)| line);
        variant.position(&setup).map_err(|error| ReadError { line, ..ReadError::new(error) })
    }

    fn drawn(&self, variant: Variant, first_move: Option<&Description>) -> Result<Setup, ReadError> {
        let (spec, names) = (variant.spec(), Names::of(variant.spec()));
        if self.rows.len() != usize::from(spec.height) {
            let cause = format!("the diagram has {} rows, not {}", self.rows.len(), spec.height);
            return Err(ReadError::at(self.rows[0].0, cause));
        }
        let mut setup = Setup::empty(spec);
        for (row, &(line, text)) in (0..).zip(&self.rows) {
            diagram::read_row(names, text, row, &mut setup).map_err(|cause| ReadError::at(line, cause))?;
        }
        let moves_first =
            first_move.and_then(|mv| mv.side.or_else(|| Some(setup.board[mv.from?.index()]?.side)));
        let moved_last = take_mark(self.last_move).map(|(side, _)| side);
        let is_handicap = self.handicap.is_some_and(|(_, name)| name.contains('落'));
        setup.turn = moves_first.or(moved_last.map(Side::opponent)).unwrap_or(if is_handicap {
            Side::Second
        } else {
            Side::First
        });
        Ok(setup)
    }

    fn named(&self, variant: Variant) -> Result<Setup, ReadError> {
        let (line, name) = self.handicap.unwrap_or_default();
        let bare = bare_name(name);
        let is_own_name = Dialect::of(variant).is_some_and(|dialect| dialect.start_names().contains(&bare));
        if is_own_name || bare.is_empty() || bare.starts_with("平手") {
            return Ok(variant.start().setup());
        }
        starts::handicap(bare).filter(|_| variant == Variant::SHOGI).ok_or_else(|| {
            ReadError::at(
                line,
                format!("手合割 `{}` is not a start that we know, and no diagram is given", excerpt(name)),
            )
        })
    }
}

/// A start's name without the remark that may follow it, as in 平手（10分）.
fn bare_name(name: &str) -> &str {
    name.split(|letter: char| letter.is_whitespace() || matches!(letter, '(' | '（')).next().unwrap_or(name)
}
