//! All that the rules know of one side's piece of one kind.

use gunbai_core::{Kind, Piece, Side};

use super::Grid;
use super::ways::{Pool, Ways};
use super::worth::{Worth, is_short_range};
use crate::definition::{Definition, Forced, Kinds, PromotesWhen};
use crate::set::{Set, Wide};

/// The least gain that makes a promotion worth a look in quiescence.
const WEIGHTY_PROMOTION: i32 = 150;

/// A piece in a byte, and its place among the faces. 0 is an empty cell.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Code(u8);

impl Code {
    pub const NONE: Code = Code(0);

    #[inline(always)]
    pub fn new(side: Side, kind: Kind) -> Code {
        Code(2 + 2 * kind.0 + side as u8)
    }

    #[inline(always)]
    pub fn index(self) -> usize {
        usize::from(self.0)
    }

    #[inline(always)]
    pub fn side(self) -> Side {
        if self.0 & 1 == 0 { Side::First } else { Side::Second }
    }

    #[inline(always)]
    pub fn kind(self) -> Kind {
        Kind((self.0 >> 1).wrapping_sub(1))
    }

    #[inline(always)]
    pub fn piece(self) -> Option<Piece> {
        (self != Code::NONE).then(|| Piece { side: self.side(), kind: self.kind() })
    }
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Face {
    pub code: Code,
    pub ways: Ways,
    pub royal: bool,
    pub cannot_take: Kinds,
    /// Whether it has any move, or any ban on its captures, beyond plain leaps and slides.
    pub special: bool,
    pub promoted: Option<Code>,
    pub promotes_when: PromotesWhen,
    pub zone: Wide,
    /// Where it may promote however it arrives, and where it may not decline.
    pub second_chance: Wide,
    pub must_promote: Wide,
    /// Whether its promotion gains much, and whether it loses nothing.
    pub weighty: bool,
    pub outclassed: bool,
    /// Its place in the hand of its captor.
    pub slot: Option<u8>,
    pub drop_cells: Wide,
    pub short_range: bool,
    pub value: i32,
    /// What capturing it changes in the balance, the captor's hand included.
    pub prize: i32,
}

impl Face {
    pub(super) fn compile(
        definition: &Definition,
        code: Code,
        grid: &Grid,
        worth: &Worth,
        pool: &mut Pool,
    ) -> Face {
        let (side, kind) = (code.side(), code.kind());
        let (piece, promotion, hand) = (definition.piece(kind), definition.promotion, &definition.drops.hand);
        let ways = Ways::compile(&piece.movement, side, grid, pool);
        let slot_of = |kind| hand.iter().position(|&held| held == kind);
        let slot = slot_of(kind).or_else(|| slot_of(definition.front(kind)?));
        let value = worth.on_board(kind);
        let gain = piece.promotes_to.map_or(0, |back| worth.on_board(back) - value);
        Face {
            code,
            royal: piece.royal,
            cannot_take: piece.cannot_take,
            special: !ways.others.is_empty()
                || !ways.doubles.is_empty()
                || piece.cannot_take.any()
                || definition.lions.pieces.has(kind)
                || definition.breakthrough.pieces.has(kind),
            promoted: piece.promotes_to.map(|back| Code::new(side, back)),
            promotes_when: piece.promotes_to.map_or(PromotesWhen::Never, |_| promotion.when),
            zone: grid.far_ranks(promotion.ranks)[side.index()],
            second_chance: grid.far_ranks(promotion.last_rank.has(kind).into())[side.index()],
            must_promote: match promotion.forced {
                Forced::Never => Wide::EMPTY,
                Forced::WhenStuck => ways.stuck,
                Forced::Always => grid.all,
            },
            weighty: gain >= WEIGHTY_PROMOTION && promotion.when != PromotesWhen::EveryMove,
            outclassed: false,
            slot: slot.map(|slot| slot as u8),
            drop_cells: if definition.drops.allow_stuck { grid.all } else { grid.all - ways.stuck },
            short_range: is_short_range(&piece.movement),
            value,
            prize: value + slot.map_or(0, |slot| worth.in_hand(hand[slot])),
            ways,
        }
    }

    /// Whether `other` can do all that this face can, and more.
    pub(super) fn is_outclassed_by(&self, other: &Face, grid: &Grid, pool: &Pool) -> bool {
        let (mine, theirs) = (&self.ways, &other.ways);
        let covered = |cell| {
            let reach = pool.get(theirs.span, cell);
            let near = reach.filtered(|to| grid.distance(cell, to) == 1) | pool.get(theirs.leaps, cell);
            !(pool.get(mine.span, cell) - reach).any() && !(pool.get(mine.leaps, cell) - near).any()
        };
        !self.special
            && theirs.others.is_empty()
            && other.value > self.value
            && grid.all.into_iter().all(covered)
    }

    /// Those of `targets` on which the piece may promote, if it captures on those in `captures`.
    #[inline(always)]
    pub fn promotions<const W: usize>(&self, from: u8, targets: Set<W>, captures: Set<W>) -> Set<W> {
        match self.promotes_when {
            PromotesWhen::Never => Set::EMPTY,
            PromotesWhen::EveryMove => targets,
            _ if !self.zone.has(from) => targets & self.zone.narrow(),
            PromotesWhen::Touching => targets,
            PromotesWhen::EnteringOrCapturing => targets & (captures | self.second_chance.narrow()),
        }
    }

    #[inline]
    pub fn may_promote(&self, from: u8, to: u8, captures: bool) -> bool {
        self.promotions(from, Wide::of(to), if captures { Wide::FULL } else { Wide::EMPTY }).any()
    }
}
